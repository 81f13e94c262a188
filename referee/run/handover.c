#include "referee/run/handover.h"

#include "referee/bot/command.h"
#include "referee/match/judged_game.h"
#include "referee/process/diagnosis.h"
#include "support/files/path.h"
#include "support/files/tree.h"
#include "support/system/host.h"
#include "support/system/shell.h"
#include "support/system/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TRY_US = 1000000 };

void handover_destroy(handover *self) {
    launch_destroy(&self->judge);
    for (int i = 0; i < self->needed_count; i++)
        free(self->needed[i].path);
    free(self->needed);
}

static bool fail_for_now(const handover *self, int seat, const char *path, const char *trouble,
                         failure *why) {
    failure_set(why, "cannot start %s: %s %s", self->bots[seat].name, path, trouble);
    why->may_pass = true;
    return false;
}

static bool need_file(handover *self, int seat, const char *path, failure *why) {
    disk_stamp stamp;
    if (!disk_stamp_path(path, &stamp))
        return fail_for_now(self, seat, path, "no longer exists", why);
    self->needed = array_extend(self->needed, self->needed_count, sizeof *self->needed);
    self->needed[self->needed_count++] = (needed_file){xstrdup(path), stamp, seat};
    return true;
}

static bool need_files_of_bot(handover *self, int seat, const char *folder, failure *why) {
    const launch *bot = &self->bots[seat].launch;
    if (!need_file(self, seat, folder, why))
        return false;
    if (path_is_absolute(bot->program) && !need_file(self, seat, bot->program, why))
        return false;
    for (int i = 0; i < bot->files.count; i++)
        if (!need_file(self, seat, bot->files.at[i], why))
            return false;
    return true;
}

static bool write_script(handover *self, int seat, const char *folder, const char *path,
                         failure *why) {
    static const char *const prefixes[SEATS] = {"REF_BOT_A", "REF_BOT_B"};
    const launch *bot = &self->bots[seat].launch;
    shell_start start = {bot->program, &bot->argv, &bot->variables, folder};
    buffer text = {0};
    shell_write_script(&text, start, prefixes[seat], &self->judge.variables);
    bool is_written = file_write(path, &text, why);
    buffer_destroy(&text);
    return is_written && tree_make_executable(path, why) && need_file(self, seat, path, why);
}

static bool hand_over_bot(handover *self, int seat, const char *script, failure *why) {
    const char *own_folder = self->bots[seat].launch.folder;
    char *folder = path_absolute(own_folder ? own_folder : ".");
    if (!folder)
        return fail_errno(why, "cannot find the current folder");
    bool ok =
        need_files_of_bot(self, seat, folder, why) && write_script(self, seat, folder, script, why);
    free(folder);
    return ok;
}

static bool put_folder_on_path(handover *self, failure *why) {
    if (strstr(self->folder, host.list_separator)) {
        failure_set(why, "cannot give the bots to the judge from the folder %s", self->folder);
        return fail_hint(why, "set %s to a folder with no special characters in its path",
                         host.temporary_variable);
    }
    string_list_take(
        &self->judge.variables,
        xsprintf("PATH=%s%s%s", self->folder, host.list_separator, system_variable("PATH", "")));
    return true;
}

static bool write_command(handover *self, char *const scripts[SEATS], failure *why) {
    const char *names[SEATS] = {scripts[0], scripts[1]};
    if (!shell_is_plain_word(scripts[0]) || strchr(scripts[0], '=')) {
        if (!put_folder_on_path(self, why))
            return false;
        names[0] = path_base(scripts[0]);
        names[1] = path_base(scripts[1]);
    }
    phrase seed;
    phrase_set(&seed, "%" PRIu64, self->seed);
    char *log = path_join(self->folder, JUDGED_LOG);
    const shell_blank blanks[] = {
        {"{a}", names[0]}, {"{b}", names[1]}, {"{seed}", seed.text}, {"{log}", log}};
    buffer line = {0};
    shell_fill_blanks(&line, self->command, blanks, COUNT_OF(blanks));
    command_use_shell(&self->judge, buffer_text(&line));
    buffer_destroy(&line);
    free(log);
    return true;
}

// cmd.exe would take a / in the word for the start of an option.
static char *script_path(const handover *self, int seat) {
    char *path =
        xsprintf("%s/ref-bot-%s%s", self->folder, seat_names[seat], host_shell.script_ending);
    for (char *c = path; *c; c++)
        if (*c == '/' && !host_shell.backslash_escapes)
            *c = '\\';
    return path;
}

bool handover_prepare(handover *self, failure *why) {
    tree_remove(self->folder); // An earlier try, or an earlier worker, may have left it.
    if (!folder_make(self->folder, why))
        return false;
    self->judge.folder = xstrdup(self->judge_folder);
    char *scripts[SEATS] = {script_path(self, 0), script_path(self, 1)};
    bool ok = hand_over_bot(self, 0, scripts[0], why) && hand_over_bot(self, 1, scripts[1], why) &&
              write_command(self, scripts, why);
    free(scripts[0]);
    free(scripts[1]);
    return ok;
}

bool handover_check(const handover *self, failure *why) {
    for (int i = 0; i < self->needed_count; i++) {
        const needed_file *file = &self->needed[i];
        disk_stamp now;
        if (!disk_stamp_path(file->path, &now))
            return fail_for_now(self, file->seat, file->path, "no longer exists", why);
        // A bot may write in its folder.
        if (!path_is_folder(file->path) && !disk_is_unchanged(now, file->stamp))
            return fail_for_now(self, file->seat, file->path, "changed during the game", why);
    }
    return true;
}

bool handover_looks_unfit(const contender *bot) {
    failure found = {0};
    diagnose_files(&bot->launch.files, &found);
    return found.hint[0] != '\0';
}

// A bot that has begun to print has started.
static void await_sign_of_life(supervisor *overseer, const child *process) {
    supervisor_set_alarm(overseer, clock_now_us(), TRY_US);
    while (!process->has_exited && process->output_bytes == 0 && !overseer->cancelled)
        if (supervisor_wait(overseer))
            return;
}

// Any other end is the bot's own answer to having no input.
static bool check_ending(const launch *bot, const child *process, failure *why) {
    process_end end = ending_of(process->wait_status, bot->uses_shell);
    char *said = excerpt_last_lines(&process->said);
    bool lacks_script = bot->missing_script && said && strstr(said, path_base(bot->missing_script));
    bool was_not_run = end.exit_status == SHELL_CANNOT_RUN || end.exit_status == SHELL_NOT_FOUND;
    bool ok = !lacks_script && !was_not_run && !end.start_hint;
    if (!ok) {
        if (lacks_script)
            failure_set(why, "%s: no such file", bot->missing_script);
        else
            failure_set(why, "it %s", end.text.text);
        set_message(why->evidence, "%s", said ? said : "");
        failure_hint(why, "%s", end.start_hint ? end.start_hint : "");
        diagnose_files(&bot->files, why);
    }
    free(said);
    return ok;
}

static bool try_launch(supervisor *overseer, const launch *bot, failure *why) {
    child *process = &overseer->children[0];
    if (!child_start(process, overseer, bot, &(bool){false}, why))
        return false;
    child_close_input(process);
    await_sign_of_life(overseer, process);
    bool has_ended_by_itself = process->has_exited;
    supervisor_end_children(overseer);
    child_drain_all(process);
    return !has_ended_by_itself || process->output_bytes > 0 || check_ending(bot, process, why);
}

bool handover_try_bot(supervisor *overseer, const contender *bot, failure *why) {
    if (overseer->cancelled)
        return true;
    bool ok = try_launch(overseer, &bot->launch, why);
    supervisor_reset(overseer);
    return ok || fail_prefix(why, "cannot start %s", bot->name);
}
