#include "referee/rerun/fault_commands.h"

#include "referee/bot/command.h"
#include "referee/bot/revision.h"
#include "replays/descriptor.h"
#include "replays/sides.h"
#include "support/files/path.h"
#include "support/system/shell.h"
#include "support/text/escape.h"

#include <stdlib.h>

// Whether the command leads to a source file, or to programs and scripts that are all there.
static bool is_found(const char *command, const char *folder) {
    if (words_of(command).count == 0 || (folder && !path_is_folder(folder)))
        return false;
    command_head head = command_head_of(command, folder);
    char *path = command_locate(folder, head.first);
    bool found = path_is_file(path);
    if (!language_of(path)) {
        launch how;
        found = command_launch(command, folder, &how, &(bundled_bot){0}, &(failure){0}) &&
                !how.missing_script;
        launch_destroy(&how);
    }
    free(path);
    command_head_destroy(&head);
    return found;
}

// The command that starts the bot as the user has it now: for one from git, that is the file of
// the work tree. It is owned, or NULL if there is no such bot here.
static char *present_bot(const char *command, const char *folder) {
    if (!command)
        return NULL;
    buffer present = {0};
    revision_command typed = revision_command_of(command, folder);
    if (typed.revision) {
        buffer_format(&present, "%s%s", typed.variables, path_guard(typed.path));
        shell_quote(&present, typed.path);
        buffer_add_text(&present, typed.rest);
    } else {
        buffer_add_text(&present, command);
    }
    revision_command_destroy(&typed);
    if (is_found(buffer_text(&present), folder))
        return buffer_release(&present);
    buffer_destroy(&present);
    return NULL;
}

static void add_option(buffer *line, const char *option, const char *value) {
    buffer_format(line, " %s ", option);
    escape_shell(line, value);
}

// Adds those of the paths that lead somewhere for this bot. The others were its opponent's.
static void add_includes(buffer *line, const string_list *paths, const char *bot,
                         const char *folder) {
    command_head head = command_head_of(bot, folder);
    char *program = command_locate(folder, head.first);
    char *home = path_folder(program);
    for (int i = 0; i < paths->count; i++)
        if (path_exists(paths->at[i]) || path_holds(home, paths->at[i]))
            add_option(line, "--include", paths->at[i]);
    free(home);
    free(program);
    command_head_destroy(&head);
}

// The result is owned.
static char *rerun_line(const char *place, int seat, const char *bot, const char *folder,
                        const char *includes) {
    buffer line = {0};
    buffer_format(&line, "ref rerun %s", place);
    add_option(&line, seat == 0 ? "--bot-a" : "--bot-b", bot);
    if (folder)
        add_option(&line, seat == 0 ? "--dir-a" : "--dir-b", folder);
    buffer_add_text(&line, includes);
    return buffer_release(&line);
}

static void add(fault_commands *self, const char *label, const char *purpose, char *line) {
    self->at[self->count++] = (fault_command){label, purpose, line};
}

// What names the very version that played, whatever has been edited since; or NULL.
static const char *past_bot(const archived_bot *bot, const char *present) {
    if (bot->folder && !path_is_folder(bot->folder))
        return NULL;
    if (bot->copy)
        return bot->copy;
    // The work tree's file shows that the repository is here.
    return present && revision_is_named(bot->command, bot->folder) ? bot->command : NULL;
}

static void add_reruns(fault_commands *self, const record *source, int seat, const char *place,
                       const archived_bot *bot) {
    char *present = present_bot(bot->command, bot->folder);
    const char *past = past_bot(bot, present);
    buffer options = {0};
    if (present)
        add_includes(&options, &bot->includes, present, bot->folder);
    const char *includes = buffer_text(&options);
    if (past) // A copy has its included files within it.
        add(self, "again", "Reproduce it",
            rerun_line(place, seat, past, bot->folder, bot->copy ? "" : includes));
    if (present && past)
        add(self, "fixed", "Test a fix", rerun_line(place, seat, present, bot->folder, includes));
    else if (present)
        add(self, "again", "Reproduce it, or test a fix",
            rerun_line(place, seat, present, bot->folder, includes));
    else
        add(self, "try", "Play another bot in its seat, such as yours",
            rerun_line(place, seat, descriptor_of(source->rules)->sparring_partners[0], NULL, ""));
    buffer_destroy(&options);
    free(present);
}

char *fault_locate_game(const record *source, const char *path) {
    if (!path || path_is_standard(path) || !(path_is_file(path) || path_is_folder(path)))
        return NULL;
    buffer place = {0};
    bool is_one_of_many = path_is_folder(path) || text_ends_like(path, ".jsonl");
    archive_locate((game_origin){path, is_one_of_many ? source->id : 0, sides_flag(source)},
                   &place);
    return buffer_release(&place);
}

char *fault_command_to_replay(const record *source, int seat, const char *path) {
    char *place = fault_locate_game(source, path);
    if (!place)
        return NULL;
    char *line = xsprintf("ref replay %s --round %d", place, source->bots[seat].fault.round);
    free(place);
    return line;
}

fault_commands fault_commands_for(const record *source, int seat, const char *path) {
    fault_commands self = {0};
    char *place = fault_locate_game(source, path);
    if (!place)
        return self;
    add(&self, "replay", "See its last round", fault_command_to_replay(source, seat, path));
    add(&self, "input", "Save its input",
        xsprintf("ref replay %s --stdin %s > input.txt", place, seat_names[seat]));
    archived_bot bot = archive_find_bot(path, source, seat);
    add_reruns(&self, source, seat, place, &bot);
    archived_bot_destroy(&bot);
    free(place);
    return self;
}

void fault_commands_destroy(fault_commands *self) {
    for (int i = 0; i < self->count; i++)
        free(self->at[i].line);
    self->count = 0;
}

char *fault_command_for_run(const char *path, const bot_entry *bot) {
    if (bot->folder || bot_has_own_build(bot)) // --with takes neither.
        return NULL;
    char *present = present_bot(bot->command, NULL);
    if (!present)
        return NULL;
    buffer line = {0};
    buffer_add_text(&line, "ref rerun ");
    archive_locate((game_origin){.path = path}, &line);
    add_option(&line, "--replace", bot->name);
    add_option(&line, "--with", present);
    add_includes(&line, &bot->included, present, NULL);
    buffer_add_text(&line, " --only forfeits");
    free(present);
    return buffer_release(&line);
}
