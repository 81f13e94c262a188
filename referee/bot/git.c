#include "referee/bot/git.h"

#include "support/system/shell.h"
#include "support/system/system.h"

#include <stdlib.h>
#include <string.h>

// With these, git writes nothing into the repository, and starts no hook or watcher.
#define QUIET_SETTINGS                                                                             \
    "-c core.splitIndex=false -c core.fsmonitor= -c core.hooksPath=/dev/null "                     \
    "-c core.sparseCheckout=false -c index.sparse=false"
#define QUIET_VARIABLES "GIT_OPTIONAL_LOCKS=0 GIT_LITERAL_PATHSPECS=1 GIT_TERMINAL_PROMPT=0"

enum { OUTPUT_SIZE_MAX = 1024 * MIB };

static tool_run prepare_run(git_call call, const char *scratch) {
    tool_run run = {.log = path_join(scratch, "git.out"),
                    .error_log = path_join(scratch, "git.err")};
    launch *how = &run.how;
    how->program = system_find_program("git");
    how->folder = xstrdup(call.folder);
    shell_words_split("git " QUIET_SETTINGS, &how->argv);
    shell_words_split(call.arguments, &how->argv);
    if (call.operands)
        string_list_add_all(&how->argv, call.operands, 0);
    shell_words_split(QUIET_VARIABLES, &how->variables);
    if (call.index)
        string_list_take(&how->variables, xsprintf("GIT_INDEX_FILE=%s", call.index));
    return run;
}

static bool fail_with_its_words(const tool_run *run, const char *arguments, failure *why) {
    buffer errors = {0};
    (void)file_read(run->error_log, OUTPUT_SIZE_MAX, &errors, why); // The status says enough.
    failure_set(why, "git %.*s ended with status %d", (int)strcspn(arguments, " "), arguments,
                run->status);
    set_message(why->evidence, "%s", buffer_text(&errors));
    buffer_destroy(&errors);
    return false;
}

static bool finish_run(tool_run *run, git_call call, workshop *shop, buffer *output, failure *why) {
    if (!run->how.program) {
        failure_set(why, "a version from git needs the program git, which is not installed");
        return fail_hint(why, "install git, or name a copy of the old file");
    }
    if (!tools_run(&(tool_batch){run, 1, .work = &shop->scratch}, why))
        return false;
    if (run->status != 0)
        return fail_with_its_words(run, call.arguments, why);
    buffer printed = {0};
    bool ok = file_read(run->log, OUTPUT_SIZE_MAX, &printed, why);
    buffer_add(output, buffer_text(&printed), printed.length);
    buffer_destroy(&printed);
    return ok;
}

bool git_run(git_call call, workshop *shop, buffer *output, failure *why) {
    if (!scratch_open(&shop->scratch, why))
        return false;
    tool_run run = prepare_run(call, shop->scratch.path);
    bool ok = finish_run(&run, call, shop, output, why);
    tool_run_destroy(&run);
    return ok;
}

bool git_ask(git_call call, const char *operand, workshop *shop, char **line, failure *why) {
    string_list operands = {0};
    if (operand)
        string_list_add(&operands, operand);
    call.operands = &operands;
    buffer output = {0};
    bool ok = git_run(call, shop, &output, why);
    const char *text = buffer_text(&output);
    *line = ok ? xstrndup(text, strcspn(text, "\n")) : NULL;
    buffer_destroy(&output);
    string_list_destroy(&operands);
    return ok;
}

string_list git_split(const buffer *output) {
    string_list parts = {0};
    for (size_t at = 0; at < output->length; at += strlen(output->data + at) + 1)
        string_list_add(&parts, output->data + at);
    return parts;
}

void git_place_destroy(git_place *self) {
    free(self->top);
    free(self->commit);
    free(self->path);
    *self = (git_place){0};
}

bool git_find_top(const char *folder, workshop *shop, char **top, failure *why) {
    if (!git_ask((git_call){folder, .arguments = "rev-parse --show-toplevel"}, NULL, shop, top,
                 why)) {
        if (why->evidence[0]) // Git has run, and says why.
            set_message(why->message, "%s is not in a git repository that can be read", folder);
        return false;
    }
    replace_string(top, path_real(*top));
    return *top || fail_errno(why, "cannot find the repository of %s", folder);
}

// Whether git answers yes: by its status, and by printing anything but "false".
static bool git_confirms(const char *top, const char *arguments, const char *operand,
                         workshop *shop) {
    char *line;
    bool is_answered =
        git_ask((git_call){top, .arguments = arguments}, operand, shop, &line, &(failure){0});
    bool is_true = is_answered && strcmp(line, "false") != 0;
    free(line);
    return is_true;
}

bool git_is_shallow(const char *top, workshop *shop) {
    return git_confirms(top, "rev-parse --is-shallow-repository", NULL, shop);
}

bool git_has(const git_place *place, workshop *shop) {
    char *object = xsprintf("%s:%s", place->commit, place->path);
    bool has_it = git_confirms(place->top, "rev-parse --verify --quiet", object, shop);
    free(object);
    return has_it;
}

static bool fail_unknown(const char *top, const char *revision, workshop *shop, failure *why) {
    if (!git_confirms(top, "rev-parse --verify --quiet HEAD", NULL, shop)) {
        failure_set(why, "the git repository in %s has no commit yet", top);
        return fail_hint(why, "commit the bot first, with git add and git commit");
    }
    failure_set(why, "git knows no commit '%s' in %s", revision, top);
    if (git_is_shallow(top, shop))
        return fail_hint(why, GIT_SHALLOW_ADVICE);
    return fail_hint(why, "git log --oneline lists the commits");
}

bool git_find_commit(const char *top, const char *revision, workshop *shop, char **commit,
                     failure *why) {
    if (strchr("-^", revision[0])) // Git would take it for an option, or for "all but".
        return fail(why, "'%s' is not a git commit, as it starts with %c", revision, revision[0]);
    char *wanted = xsprintf("%s^{commit}", revision);
    bool is_found = git_ask((git_call){top, .arguments = "rev-parse --verify --quiet"}, wanted,
                            shop, commit, why);
    free(wanted);
    return is_found || fail_unknown(top, revision, shop, why);
}

const char *git_path_from(const char *top, const char *path) {
    if (!path_is_within(top, path))
        return NULL;
    const char *rest = path + strlen(top);
    return *rest == '/' ? rest + 1 : rest;
}
