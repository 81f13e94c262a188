#include "referee/compile/toolchain.h"

#include "support/files/path.h"
#include "support/system/shell.h"
#include "support/system/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void toolchain_destroy(toolchain *self) {
    free(self->program);
    free(self->headers);
    string_list_destroy(&self->lead);
    string_list_destroy(&self->runner);
    string_list_destroy(&self->options);
    string_list_destroy(&self->variables);
    *self = (toolchain){0};
}

void toolchain_add_arguments(const toolchain *self, const char *arguments, tool_operands operands,
                             string_list *argv) {
    string_list pattern = {0};
    shell_words_split(arguments, &pattern);
    for (int i = 0; i < pattern.count; i++) {
        const char *text = pattern.at[i];
        if (strcmp(text, "{options}") == 0) {
            string_list_add_all(argv, &self->options, 0);
            if (self->headers) // The compiler's own folders come before this one.
                string_list_take(argv, xsprintf("-idirafter%s", self->headers));
            if (operands.more_options)
                string_list_add_all(argv, operands.more_options, 0);
        } else if (strcmp(text, "{sources}") == 0) {
            string_list_add_all(argv, operands.sources, 0);
        } else if (strcmp(text, "{main}") == 0) {
            string_list_add(argv, operands.main);
        } else if (strcmp(text, "{product}") == 0) {
            string_list_add(argv, operands.product);
        } else {
            string_list_add(argv, text);
        }
    }
    string_list_destroy(&pattern);
}

tool_run toolchain_prepare_run(const toolchain *self, const char *arguments, tool_operands operands,
                               const char *folder, const char *log) {
    tool_run run = {.how = {.program = xstrdup(self->program), .folder = xstrdup(folder)},
                    .log = xstrdup(log)};
    string_list_add(&run.how.argv, self->program);
    string_list_add_all(&run.how.argv, &self->lead, 0);
    toolchain_add_arguments(self, arguments, operands, &run.how.argv);
    return run;
}

void toolchain_digest_program(const char *path, digest *sum) {
    phrase stamp;
    phrase_set(&stamp, "%" PRId64 " %f", path_size(path), path_modified(path));
    digest_add(sum, path);
    digest_add(sum, stamp.text);
}

// In "ccache g++", it is the second word that is the compiler.
static void digest_lead(const string_list *lead, digest *sum) {
    for (int i = 0; i < lead->count; i++) {
        const char *text = lead->at[i];
        char *program = path_has_folder(text) ? system_program_at(text) : system_find_program(text);
        digest_add(sum, text);
        if (program)
            toolchain_digest_program(program, sum);
        free(program);
    }
}

void toolchain_digest(const toolchain *self, digest *sum) {
    // These make one program on PATH into another tool, or change what it builds.
    static const char *const variables[] = {
        "RUSTUP_TOOLCHAIN", "PYENV_VERSION",      "JAVA_HOME",   "CLASSPATH", "GOFLAGS", "CPATH",
        "C_INCLUDE_PATH",   "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"};
    toolchain_digest_program(self->program, sum);
    digest_lead(&self->lead, sum);
    digest_add(sum, self->language->build);
    for (int i = 0; i < self->options.count; i++)
        digest_add(sum, self->options.at[i]);
    for (int i = 0; i < COUNT_OF(variables); i++)
        digest_add(sum, system_variable(variables[i], ""));
}
