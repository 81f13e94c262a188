#include "referee/bot/bot.h"

#include "support/files/path.h"
#include "support/system/host.h"

#include <stdlib.h>

void bot_destroy(bot_entry *self) {
    free(self->command);
    free(self->name);
    free(self->folder);
    free(self->base);
    free(self->copy);
    string_list_destroy(&self->includes);
    string_list_destroy(&self->included);
    build_destroy(&self->build);
    string_list_destroy(&self->stored.environment);
    watch_list_destroy(&self->stored.watched);
    string_list_destroy(&self->stored.interpreters);
    string_list_destroy(&self->stored.former_names);

    checkout_destroy(&self->checkout);
    file_set_destroy(&self->files);
    string_list_destroy(&self->variables);
    string_list_destroy(&self->arguments);
    string_list_destroy(&self->environment);
    free(self->absolute_file);

    launch_destroy(&self->launch);
    watch_list_destroy(&self->watched);
    free(self->work);
    free(self->shown_root);
    for (int i = 0; i < self->game_folder_count; i++)
        game_folder_destroy(&self->game_folders[i]);
    free(self->game_folders);
    *self = (bot_entry){0};
}

bool bot_fail(const bot_entry *self, failure *why) {
    return fail_prefix(why, "cannot start %.200s", self->name ? self->name : self->command);
}

time_control bot_time(const bot_entry *self, const game_limits *limits) {
    time_control time = limits_time(limits);
    if (self->ready_ms != LIMIT_UNSET)
        time.ready_ms = self->ready_ms;
    if (self->move_ms != LIMIT_UNSET)
        time.move_ms = self->move_ms;
    if (self->move_ms == 0) // That asks for no limit at all.
        time.bank_ms = 0;
    return time;
}

const char *bot_first_name(const bot_entry *self) {
    return self->stored.former_names.count ? self->stored.former_names.at[0] : self->name;
}

const char *bot_shown_version(const bot_entry *self) {
    return self->lacks_version || !self->version.text[0] ? NULL : self->version.text;
}

bool bot_has_own_build(const bot_entry *self) {
    return self->build.command || self->stored.has_own_build;
}

void bot_prepare_build(bot_entry *self) {
    self->build.files = &self->files;
    self->build.folder = self->work;
    self->build.working_folder = self->folder;
    self->build.variables = &self->variables;
}

bool bot_needs_dynamic_build(const bot_entry *self) {
    return string_list_has(&self->build.tools.options, "-static") && !self->launch.dynamic_program;
}

bool bot_has_game_folders(const bot_entry *self) {
    return self->plays_from_copy && !self->folder;
}

char *bot_copy_root(const bot_entry *self) {
    // A roster's build command may leave anything anywhere in its copy, and all of that plays.
    return self->build.command ? xstrdup(self->build.product) : path_join(self->work, "source");
}

static bool point_to_temporary_folder(failure *why) {
    return fail_hint(why, "bots run in the temporary folder; set %s to use another folder",
                     host.temporary_variable);
}

bool bot_enter_game_folder(bot_entry *self, int job, launch *borrowed, failure *why) {
    if (!bot_has_game_folders(self))
        return true;
    while (self->game_folder_count <= job) {
        self->game_folders =
            array_extend(self->game_folders, self->game_folder_count, sizeof *self->game_folders);
        self->game_folder_count++;
    }
    game_folder *folder = &self->game_folders[job];
    if (!folder->root) {
        folder->model = bot_copy_root(self);
        folder->root = xsprintf("%s/job-%d", self->work, job);
        const char *depth = file_set_depth(&self->files);
        folder->working = depth[0] ? path_join(folder->root, depth) : xstrdup(folder->root);
        if (!game_folder_renew(folder, &(phrase){0}, why))
            return point_to_temporary_folder(why);
    }
    // A sandbox is entered at the root: whatever lies below, the bot could have made a link.
    borrowed->folder = borrowed->is_sandboxed ? folder->root : folder->working;
    return true;
}

char *bot_seen_root(const bot_entry *self, int job) {
    if (!self->plays_from_copy)
        return NULL;
    if (bot_has_game_folders(self))
        return xsprintf("%s/",
                        self->launch.is_sandboxed ? SANDBOX_ROOT : self->game_folders[job].root);
    char *root = bot_copy_root(self);
    replace_string(&root, xsprintf("%s/", root));
    return root;
}

bool bot_leave_game_folder(bot_entry *self, int job, phrase *written, failure *why) {
    phrase_clear(written);
    if (job >= self->game_folder_count || !self->game_folders[job].root)
        return true;
    if (!game_folder_renew(&self->game_folders[job], written, why))
        return point_to_temporary_folder(why);
    if (self->has_written)
        phrase_clear(written);
    self->has_written |= written->length > 0;
    return true;
}

bool bot_check_unchanged(bot_entry *self, failure *why) {
    const char *changed = watch_list_find_change(&self->watched);
    if (!changed)
        return true;
    failure_set(why, "%s has changed since the run began, and is part of %s", changed, self->name);
    return fail_hint(why, "put the old version back to resume, or start a new run; if the bot only "
                          "writes this file, call it NAME.log, and ref ignores it");
}
