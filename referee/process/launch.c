#include "referee/process/launch.h"

#include "support/files/path.h"
#include "support/system/host.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

void launch_destroy(launch *self) {
    free(self->program);
    free(self->folder);
    free(self->missing_script);
    free(self->source);
    free(self->dynamic_program);
    string_list_destroy(&self->argv);
    string_list_destroy(&self->variables);
    string_list_destroy(&self->files);
    *self = (launch){0};
}

void launch_put(buffer *out, const launch *self) {
    message_put_text(out, self->program);
    message_put_text(out, self->folder);
    message_put_text(out, self->missing_script);
    message_put_text(out, self->source);
    message_put_text(out, self->dynamic_program);
    message_put_list(out, &self->argv);
    message_put_list(out, &self->variables);
    message_put_list(out, &self->files);
    message_put(out, self->core);
    message_put(out, self->uses_shell);
    message_put(out, self->is_sandboxed);
    message_put(out, self->is_human);
    message_put(out, self->starts_no_program);
}

launch launch_get(message_reader *in) {
    launch self = {0};
    self.program = message_copy_text(in);
    self.folder = message_copy_text(in);
    self.missing_script = message_copy_text(in);
    self.source = message_copy_text(in);
    self.dynamic_program = message_copy_text(in);
    self.argv = message_copy_list(in);
    self.variables = message_copy_list(in);
    self.files = message_copy_list(in);
    message_get(in, self.core);
    message_get(in, self.uses_shell);
    message_get(in, self.is_sandboxed);
    message_get(in, self.is_human);
    message_get(in, self.starts_no_program);
    return self;
}

bool launch_changes_environment(const launch *self) {
    return self->folder || self->variables.count > 0;
}

static bool is_named(const char *variable, const char *name, size_t length) {
    int order =
        host.ignores_case ? strncasecmp(variable, name, length) : strncmp(variable, name, length);
    return order == 0 && (variable[length] == '=' || variable[length] == '\0');
}

// Whether one of the launch's variables, from its `first` on, has the name.
static bool sets_variable(const launch *self, int first, const char *name, size_t length) {
    for (int i = first; i < self->variables.count; i++)
        if (is_named(self->variables.at[i], name, length))
            return true;
    return false;
}

// Windows keeps the current folder of each drive under a name such as "=C:".
static bool tells_folder(const char *variable) {
    return is_named(variable, "PWD", strlen("PWD")) ||
           is_named(variable, "OLDPWD", strlen("OLDPWD")) || variable[0] == '=';
}

bool launch_inherits(const launch *self, const char *variable) {
    if (self->folder && tells_folder(variable))
        return false;
    return self->variables.count == 0 || !sets_variable(self, 0, variable, strcspn(variable, "="));
}

static void add_inherited(const launch *self, string_list *environment) {
    uv_env_item_t *items;
    int count;
    if (uv_os_environ(&items, &count) != 0)
        out_of_memory();
    for (int i = 0; i < count; i++)
        if (launch_inherits(self, items[i].name))
            string_list_take(environment, xsprintf("%s=%s", items[i].name, items[i].value));
    uv_os_free_environ(items, count);
}

static void add_folder(const launch *self, string_list *environment) {
    if (!self->folder || sets_variable(self, 0, "PWD", strlen("PWD")))
        return;
    char *folder = path_is_absolute(self->folder) ? xstrdup(self->folder) : path_real(self->folder);
    if (folder) // Without the folder, the start fails anyway.
        string_list_take(environment, xsprintf("PWD=%s", folder));
    free(folder);
}

void launch_add_own_variables(const launch *self, string_list *environment) {
    add_folder(self, environment);
    for (int i = 0; i < self->variables.count; i++) {
        const char *variable = self->variables.at[i];
        size_t length = strcspn(variable, "=");
        if (variable[length] && !sets_variable(self, i + 1, variable, length))
            string_list_add(environment, variable);
    }
}

void launch_list_environment(const launch *self, string_list *environment) {
    add_inherited(self, environment);
    launch_add_own_variables(self, environment);
}
