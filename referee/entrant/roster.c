#include "referee/entrant/roster.h"

#include "referee/entrant/command.h"
#include "referee/entrant/sandbox.h"
#include "replays/names.h"
#include "support/escape.h"

#include <stdlib.h>
#include <string.h>

enum { COMMAND_AS_NAME_MAX = 40 };

void roster_destroy(roster *self) {
    for (int i = 0; i < self->count; i++) {
        free(self->at[i].name);
        free(self->at[i].command);
        free(self->at[i].folder);
        launch_destroy(&self->at[i].launch);
    }
    free(self->at);
    path_list_destroy(&self->secrets);
    *self = (roster){0};
}

bool roster_add(roster *self, const char *command, const char *name, const char *folder,
                failure *why) {
    if (self->count == ROSTER_MAX)
        return fail(why, "more than the limit of %d bots", ROSTER_MAX);
    if (name && (name[0] == '\0' || strlen(name) > NAME_SIZE_MAX))
        return fail(why, "a bot's name must have from 1 to %d bytes", NAME_SIZE_MAX);
    entrant *grown = array_extend(self->at, self->count, sizeof *grown);
    if (!grown)
        return fail_memory(why);
    self->at = grown;
    entrant *bot = &grown[self->count++];
    bot->command = strdup(command);
    bot->name = name ? escape_bytes_copy(name, strlen(name)) : NULL;
    bot->folder = folder ? strdup(folder) : NULL;
    return (bot->command && !bot->name == !name && !bot->folder == !folder) || fail_memory(why);
}

bool entrant_resolve(entrant *self, failure *why) {
    return command_resolve(self, why) ||
           fail_prefix(why, "cannot start %.200s", self->name ? self->name : self->command);
}

// Where two commands suggest one name, as with "optimal" and "optimal --noise 500", the commands
// themselves tell the bots apart better than a number would.
static bool is_better_named_by_command(const roster *self, char *const guesses[], int index) {
    const char *command = self->at[index].command;
    if (strlen(command) > COMMAND_AS_NAME_MAX || self->at[index].launch.uses_shell)
        return false;
    for (int other = 0; other < self->count; other++)
        if (guesses[other] && strcmp(guesses[other], guesses[index]) == 0 &&
            strcmp(self->at[other].command, command) != 0)
            return true;
    return false;
}

static bool guess_names(roster *self, failure *why) {
    char *guesses[ROSTER_MAX] = {NULL};
    bool ok = true;
    for (int i = 0; ok && i < self->count; i++)
        if (!self->at[i].name)
            ok = (guesses[i] = name_from_command(self->at[i].command, self->at[i].is_one_path));
    for (int i = 0; ok && i < self->count; i++) {
        if (!guesses[i])
            continue;
        const char *name = guesses[i];
        if (is_better_named_by_command(self, guesses, i))
            name = self->at[i].command + (strncmp(self->at[i].command, "./", 2) == 0 ? 2 : 0);
        ok = (self->at[i].name = escape_bytes_copy(name, strlen(name)));
    }
    for (int i = 0; i < self->count; i++)
        free(guesses[i]);
    return ok || fail_memory(why);
}

static bool is_taken(const void *context, const char *name) {
    const roster *earlier = context;
    for (int i = 0; i < earlier->count; i++)
        if (strcmp(earlier->at[i].name, name) == 0)
            return true;
    return false;
}

bool roster_resolve(roster *self, failure *why) {
    for (int i = 0; i < self->count; i++)
        if (!entrant_resolve(&self->at[i], why))
            return false;
    if (!guess_names(self, why))
        return false;
    for (int i = 0; i < self->count; i++) {
        char *unique =
            name_make_unique(self->at[i].name, is_taken, &(roster){.at = self->at, .count = i});
        if (!unique)
            return fail_memory(why);
        free(self->at[i].name);
        self->at[i].name = unique;
    }
    return true;
}

bool roster_confine(const roster *self, entrant *bot, failure *why) {
    return !self->sandboxed || bot->launch.is_human || sandbox_wrap(bot, &self->secrets, why);
}

bool roster_confine_all(roster *self, failure *why) {
    for (int i = 0; i < self->count; i++)
        if (!roster_confine(self, &self->at[i], why))
            return false;
    return true;
}
