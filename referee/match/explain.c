// Much of what explains a fault shows only afterwards: the exit status, the last of stderr, and the
// reply that was stuck in a buffer.
#include "referee/match/live_game.h"

#include "referee/match/other_game.h"
#include "referee/process/diagnosis.h"
#include "support/system/memory.h"
#include "support/system/shell.h"
#include "support/text/escape.h"

#include <ctype.h>
#include <string.h>

enum { FLUSH_ON_EXIT_US = 150000 };

static process_end ending_at(const live_seat *at) {
    const launch *how = &at->bot->launch;
    return ending_of(at->process->wait_status, how->uses_shell || how->is_sandboxed);
}

static void note_ending(const live_seat *at, record_fault *fault) {
    process_end end = ending_at(at);
    fault->exit_status = end.exit_status == NO_EXIT_STATUS ? UNMEASURED : end.exit_status;
    set_message(fault->signal, "%s", end.signal);
}

static void explain_crash(const live_seat *at, record_fault *fault) {
    note_ending(at, fault);
    set_message(fault->detail, "%s", ending_at(at).text.text);
    if (fault->signal[0])
        set_message(fault->cause, "%s", fault->signal);
    else
        set_message(fault->cause, "exit-%d", fault->exit_status);
    if (fault->round == 0 && at->bot->launch.is_sandboxed)
        set_message(
            fault->hint,
            "in the sandbox, the bot sees only its own folder; choose it with --dir-a or --dir-b");
    else if (fault->exit_status == 0)
        set_message(fault->hint, "a bot must keep reading requests until FINISH");
    else if (strcmp(fault->signal, "SIGKILL") == 0)
        set_message(fault->hint,
                    "ref did not send this signal; the system may have run out of memory");
}

static void explain_late_reply(const live_game *self, int seat, record_fault *fault) {
    const live_seat *at = &self->seats[seat];
    replace_string(&fault->sent, escape_output_copy(buffer_text(&at->reply), at->reply.length));
    int64_t after_farewell_us = at->answered_at_us - self->farewell_at_us;
    if (!at->was_at_work && after_farewell_us >= 0 && after_farewell_us < FLUSH_ON_EXIT_US) {
        set_message(fault->cause, "no-flush");
        set_message(fault->hint, "its reply came out only when it was told to finish: flush "
                                 "standard output after each reply");
        return;
    }
    set_message(fault->cause, "timeout");
    fault->is_answered = true;
    fault->late_us = stopwatch_elapsed(&at->watch, at->answered_at_us);
    // If earlier moves took most of its bank, the hint that says so is the better one.
    if (2 * self->record->position.times.bank_ms[seat] >= at->bot->time.bank_ms)
        set_message(fault->hint, "its reply came after %.0f ms", (double)fault->late_us / 1000);
}

static void explain_missing_reply(const live_seat *at, record_fault *fault) {
    bool has_begun = at->reply.length > 0;
    if (has_begun && strcmp(fault->cause, "no-newline") != 0) {
        set_message(fault->cause, "no-last-line");
        replace_string(&fault->sent, escape_output_copy(at->reply.data, at->reply.length - 1));
        set_message(fault->hint, "%s",
                    at->was_at_work ? "it began its reply, but was too slow to end it"
                                    : "it began its reply but did not end it: print the last line "
                                      "too, and flush standard output after that");
    }
    if (fault->hint[0])
        return;
    if (at->was_at_work)
        set_message(fault->hint,
                    "it is slow or stuck, as it was not waiting for input: to see which, turn the "
                    "limit off with %s 0",
                    fault->round == 0 ? "--ready-ms" : "--move-ms");
    else
        set_message(fault->hint, "it may be slow, or waiting for input that never comes; if it did "
                                 "print a reply, flush standard output after each reply");
}

static void explain_timeout(live_game *self, int seat, record_fault *fault) {
    live_hear_late_reply(self, seat);
    if (self->seats[seat].answered_at_us)
        explain_late_reply(self, seat, fault);
    else
        explain_missing_reply(&self->seats[seat], fault);
}

// A bot of another game fails at the greeting, or else at its first move.
static void suspect_other_game(const live_game *self, int seat, record_fault *fault) {
    const record *played = self->record;
    for (int step = 1; step < played->step_count; step++)
        if (record_move(played, step, seat)[0])
            return;
    phrase hint = other_game_hint(played->rules, &self->seats[seat].bot->launch);
    if (hint.length > 0)
        set_message(fault->hint, "%s", hint.text);
}

static bool is_well_formed(const game *position, int seat, word line) {
    return game_judge(position, seat, line.text, (size_t)line.length, NULL).kind != FAULT_BAD_REPLY;
}

static bool answers_last_request(const record *source, int seat, word line) {
    int last = source->step_count - 1;
    while (last >= 0 && !record_move(source, last, seat)[0])
        last--;
    if (last < 0)
        return false;
    game before;
    record_rewind(source, &before);
    while (before.step < last)
        record_advance(source, &before);
    bool answers = is_well_formed(&before, seat, line);
    game_destroy(&before);
    return answers;
}

// No keyword has small letters or punctuation. An early digit suggests a broken move.
static bool looks_like_prose(word first) {
    bool is_like_keyword = (int)strspn(first.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") >= first.length;
    bool has_early_digit = isdigit((unsigned char)first.text[0]) ||
                           (first.length > 1 && isdigit((unsigned char)first.text[1]));
    return !is_like_keyword && !has_early_digit;
}

static bool next_line_is_reply(const live_game *self, int seat) {
    word next;
    return child_peek_line(self->seats[seat].process, &next) &&
           is_well_formed(&self->record->position, seat, next);
}

static void explain_bad_reply(const live_game *self, int seat, record_fault *fault) {
    const game *position = &self->record->position;
    word sent = {fault->sent, (int)strlen(fault->sent)};
    phrase upper;
    phrase_set(&upper, "%s", fault->sent);
    for (char *c = upper.text; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    word first = words_of(fault->sent).at[0];

    if (first.length == 0)
        set_message(fault->hint, "the line is blank: look for a newline printed twice");
    else if (answers_last_request(self->record, seat, sent))
        set_message(fault->hint, "this answers the previous request: was a reply sent twice?");
    else if (is_well_formed(position, seat, (word){upper.text, (int)upper.length}))
        set_message(fault->hint, "keywords are upper case");
    else if (looks_like_prose(first) || next_line_is_reply(self, seat))
        set_message(fault->hint,
                    "standard output is for replies only: print debug text to standard "
                    "error (stderr)");
}

static const char *missing_file(const launch *how) {
    for (int i = 0; i < how->files.count; i++)
        if (!path_is_file(how->files.at[i]))
            return how->files.at[i];
    return how->missing_script;
}

// After "2>&1", the shell's complaint arrives as if it were the bot's first reply.
static bool is_shells_complaint(const launch *how, const record_fault *fault) {
    if (!how->uses_shell || fault->round != 0 || !fault->sent)
        return false;
    if (!host_shell.complaint)
        return how->missing_script != NULL;
    return strncmp(fault->sent, host_shell.complaint, strlen(host_shell.complaint)) == 0;
}

static const char *last_line_of(const char *text) {
    const char *newline = strrchr(text, '\n');
    return newline ? newline + 1 : text;
}

static void explain_not_run(const launch *how, int exit_status, const char *said, failure *why) {
    failure_set(why, "%s (exit status %d)", said[0] ? said : "it could not be run", exit_status);
    if (how->is_sandboxed)
        failure_hint(why, "the sandbox shows only the system's programs and the bot's own folder");
    else if (how->uses_shell)
        failure_hint(why,
                     "check the path; a program in the current folder needs ./ before its name");
    diagnose_files(&how->files, why);
}

// Returns whether something kept the bot from running, and then `why` says what.
static bool find_start_trouble(const live_seat *at, int exit_status, const char *said,
                               failure *why) {
    const launch *how = &at->bot->launch;
    process_end end = ending_at(at);
    if (how->is_sandboxed &&
        strncmp(said, SANDBOX_ERROR_PREFIX, strlen(SANDBOX_ERROR_PREFIX)) == 0) {
        failure_set(why, "the sandbox cannot be set up: %s", last_line_of(said));
        failure_hint(why, "bubblewrap needs unprivileged user namespaces. Where AppArmor forbids "
                          "them, as on Ubuntu 24.04, this allows them until the next boot: sudo "
                          "sysctl kernel.apparmor_restrict_unprivileged_userns=0");
    } else if (missing_file(how)) {
        failure_set(why, "%s: no such file", missing_file(how));
    } else if (end.start_hint) {
        failure_set(why, "it %s", end.text.text);
        failure_hint(why, "%s", end.start_hint);
    } else if (exit_status == SHELL_CANNOT_RUN || exit_status == SHELL_NOT_FOUND) {
        explain_not_run(how, exit_status, last_line_of(said), why);
    } else {
        return false;
    }
    return true;
}

// A bot that never ran has done nothing to forfeit for.
static bool check_started(const live_seat *at, const record_fault *fault, failure *why) {
    const char *said;
    if (is_shells_complaint(&at->bot->launch, fault))
        said = fault->sent;
    else if (fault->kind == FAULT_CRASH && at->process->output_bytes == 0)
        said = fault->last_words ? fault->last_words : "";
    else
        return true;
    if (!find_start_trouble(at, fault->exit_status, said, why))
        return true;
    why->may_pass = true;
    return fail_prefix(why, "cannot start %s", at->bot->name);
}

static void warn_of_manners(const live_game *self, int seat) {
    const live_seat *at = &self->seats[seat];
    record_bot *bot = &self->record->bots[seat];
    if (at->process->was_killed) {
        set_message(bot->warnings[WARNING_HANG],
                    "was still running 1 s after the game, and was ended");
    } else if (at->process->wait_status != 0) {
        set_message(bot->warnings[WARNING_EXIT], "%s after its last reply",
                    ending_at(at).text.text);
    }
    if (game_is_over(&self->record->position) &&
        words_split(at->process->inbox, at->process->inbox_length).count > 0)
        set_message(bot->warnings[WARNING_OUTPUT],
                    "printed more than its replies on standard output");
    int limit_mb = self->terms->limits.memory_mb;
    if (limit_is_near((double)bot->peak_kb / KIB, limit_mb))
        set_message(bot->warnings[WARNING_MEMORY], "came close to its memory limit: %.0f of %d MB",
                    (double)bot->peak_kb / KIB, limit_mb);
}

// Whether the text has the path here, and not as the end of a longer one.
static bool is_path_at(const char *text, const char *at, const char *path) {
    bool starts_word = at == text || strchr(" \t\n\"'([:=/", at[-1]);
    return starts_word && path_starts_alike(at, path, strlen(path));
}

// A traceback names the copy from which the bot played, and that will be gone.
static void name_users_files(const contender *bot, char **text) {
    if (!bot->seen_root || !*text)
        return;
    buffer named = {0};
    for (const char *at = *text; *at;) {
        if (is_path_at(*text, at, bot->seen_root)) {
            buffer_add_text(&named, bot->shown_root);
            at += strlen(bot->seen_root);
        } else {
            buffer_add_char(&named, *at++);
        }
    }
    replace_string(text, buffer_release(&named));
}

bool live_examine(live_game *self, int seat, failure *why) {
    const live_seat *at = &self->seats[seat];
    record_bot *bot = &self->record->bots[seat];
    record_fault *fault = &bot->fault;
    bot->is_copy = at->bot->is_copy;
    bot->cpu_us = at->process->cpu_us;
    bot->peak_kb = at->process->peak_kb;
    excerpt_store(&at->process->said, self->record, seat);
    for (int i = 0; i < self->record->remark_count; i++)
        if (self->record->remarks[i].seat == seat)
            name_users_files(at->bot, &self->record->remarks[i].text);
    if (fault->kind == FAULT_NONE) {
        if (!self->overseer->cancelled)
            warn_of_manners(self, seat);
        return true;
    }

    fault->last_words = excerpt_last_lines(&at->process->said);
    name_users_files(at->bot, &fault->last_words);
    if (strcmp(fault->cause, "exit") == 0)
        explain_crash(at, fault);
    else if (!at->process->was_killed && at->process->wait_status != 0)
        note_ending(at, fault);
    if (fault->kind == FAULT_BAD_REPLY && !fault->hint[0])
        explain_bad_reply(self, seat, fault);
    if (fault->kind == FAULT_TIMEOUT)
        explain_timeout(self, seat, fault);
    suspect_other_game(self, seat, fault);
    return check_started(at, fault, why);
}
