#include "referee/league/league_entry.h"

#include "referee/bot/command.h"
#include "referee/bot/copy.h"
#include "referee/bot/version.h"
#include "referee/store/files.h"
#include "referee/store/stored_bots.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/files/tree.h"
#include "support/system/clock.h"
#include "support/text/escape.h"
#include "support/text/text_map.h"

#include <stdlib.h>
#include <string.h>

static bool is_name_taken(const void *self, const char *name) {
    return league_find_owner(self, name) >= 0;
}

static void set_note(league_member *member, const char *note) {
    if (note)
        replace_string(&member->note, escape_bytes_copy(note, strlen(note)));
}

// Adds a member, which has no copy yet.
static bool add_member(league *self, const bot_entry *bot, const char *note, failure *why) {
    roster *field = &self->setup.field;
    char *name = name_make_unique(bot->name, is_name_taken, self);
    if (!roster_add(field, bot->command, NULL, NULL, why)) {
        free(name);
        return false;
    }
    bot_entry *own = &field->at[field->count - 1];
    own->name = name;
    stored_bot_copy_identity(own, bot);

    league_member *member = &self->members[field->count - 1];
    buffer now = {0};
    clock_add_time(&now);
    member->added = buffer_release(&now);
    set_note(member, note);
    return true;
}

// A bundled bot needs no copy: its bare name means the same in every folder.
char *league_kept_command(const bot_entry *bot) {
    if (!bot->bundled.name[0])
        return xstrdup(bot->command);
    command_head head = command_head_of(bot->command, bot->folder);
    char *command = xsprintf("%s%s", bot->bundled.name, head.rest);
    command_head_destroy(&head);
    return command;
}

// Keeps a resolved bot, or else a copy that is already made.
static bool keep(league *self, int member, const bot_entry *bot, const char *copy, failure *why) {
    bot_entry *own = &self->setup.field.at[member];
    if (bot && bot->bundled.name[0]) {
        replace_string(&own->command, league_kept_command(bot));
        return true;
    }
    char *path = stored_bots_place(self->folder, member + 1, own->name);
    bool ok = bot ? copy_freeze(bot, path, why) : tree_copy(copy, path, COPY_DURABLE, why);
    if (ok) {
        replace_string(&own->copy, path);
        return true;
    }
    tree_remove(path);
    free(path);
    return false;
}

void league_remove_strays(const league *self) {
    char *folder = path_join(self->folder, SOURCES_FOLDER);
    string_list copies = {0};
    if (path_is_folder(folder))
        (void)folder_list(folder, &copies, &(failure){0});
    text_map kept = {0};
    for (int member = 0; member < self->setup.field.count; member++)
        if (self->setup.field.at[member].copy)
            text_map_add(&kept, path_base(self->setup.field.at[member].copy), member);
    for (int i = 0; i < copies.count; i++) {
        const char *name = path_base(copies.at[i]);
        if (text_map_find(&kept, name) != TEXT_MAP_NONE)
            continue;
        // Only a folder that is named as ref names them can be one of its own.
        size_t digits = strspn(name, "0123456789");
        bool is_named_by_ref = digits > 0 && name[digits] == '-' && path_is_folder(copies.at[i]);
        bool is_past_members = strtol(name, NULL, 10) > self->setup.field.count;
        if (is_named_by_ref && (is_past_members || !path_holds(copies.at[i], "bot.txt")))
            tree_remove(copies.at[i]);
    }
    text_map_destroy(&kept);
    string_list_destroy(&copies);
    free(folder);
}

// If it fails, the league is as it was.
static bool add_and_keep(league *self, const bot_entry *bot, const char *note, failure *why) {
    roster *field = &self->setup.field;
    int member = field->count;
    if (!add_member(self, bot, note, why))
        return false;
    if (keep(self, member, bot, NULL, why))
        return true;
    free(self->members[member].note);
    free(self->members[member].added);
    self->members[member] = (league_member){0};
    bot_destroy(&field->at[--field->count]);
    return false;
}

bool league_add_bot(league *self, bot_entry *bot, const char *note, int *member, entry_kind *kind,
                    failure *why) {
    const roster *field = &self->setup.field;
    int place = 0;
    while (place < field->count && !version_equals(field->at[place].version, bot->version))
        place++;
    *member = place;
    if (place == field->count) {
        *kind = ENTRY_NEW;
        return add_and_keep(self, bot, note, why);
    }
    league_member *known = &self->members[place];
    bool can_play = league_can_play(self, place);
    *kind = known->is_retired || known->is_removed || !can_play ? ENTRY_BACK : ENTRY_KNOWN;
    known->is_retired = false;
    known->is_removed = false;
    set_note(known, note);
    return can_play || keep(self, place, bot, NULL, why);
}

// A command that has changed since, or cannot be frozen, leaves the league just its results.
static bool take_bot(league *self, const results_part *part, int index, const char *note,
                     failure *why) {
    const play_setup *setup = part->setup;
    const bot_entry *bot = &setup->field.at[index];
    int member = part->bots[index];
    if (member == self->setup.field.count && !add_member(self, bot, note, why))
        return false;
    if (league_can_play(self, member))
        return true;
    if (bot->copy)
        return keep(self, member, NULL, bot->copy, why);

    roster found;
    if (stored_bot_find_again(bot, setup->home, &found))
        (void)keep(self, member, &found.at[0], NULL, &(failure){0});
    roster_destroy(&found);
    return true;
}

static bool copy_run(const char *from, const char *to, failure *why) {
    static const char *const names[] = {PLAN_FILE, JOURNAL_GAMES, VERIFIED_FILE, MOVES_FILE};
    tree_remove(to); // A ref that was killed may have left a part of it.
    for (int i = 0; i < COUNT_OF(names); i++)
        if (!tree_carry(from, to, names[i], COPY_DURABLE, why))
            return false;
    return tree_carry(from, to, LOGS_FOLDER, COPY_QUICK, why);
}

static bool take_games(league *self, const results_part *part, failure *why) {
    const play_setup *setup = part->setup;
    self->runs = array_extend(self->runs, self->run_count, sizeof *self->runs);
    league_run *run = &self->runs[self->run_count++];
    buffer name = {0};
    buffer_format(&name, "%d-", self->run_count);
    escape_file_name(&name, path_base(setup->found_in));
    run->folder = buffer_release(&name);
    run->count = setup->field.count;
    run->members = xcalloc((size_t)run->count, sizeof *run->members);
    memcpy(run->members, part->bots, (size_t)run->count * sizeof *run->members);

    char *path = league_run_path(self, self->run_count - 1);
    bool ok = copy_run(part->path, path, why);
    free(path);
    return ok;
}

bool league_add_run(league *self, const char *path, const char *note, results *pooled, int *games,
                    failure *why) {
    pooled->keeps_removed = true;
    if (league_is_at(self->folder) && !results_add_folder(pooled, self->folder, why))
        return false;
    if (!results_add_folder(pooled, path, why))
        return false;
    results_part *part = &pooled->parts[pooled->part_count - 1];
    play_setup *setup = part->setup;
    if (!play_setup_check_game(&self->setup, self->folder, setup, path, why))
        return false;
    if (!stored_bots_find_copies(&setup->field, setup->found_in, why))
        return false;
    if (!results_read(pooled, &(analyst){0}, NULL, why))
        return false;
    for (int i = 0; i < setup->field.count; i++)
        if (!take_bot(self, part, i, note, why))
            return false;

    *games = 0;
    for (int i = 0; i < pooled->game_count; i++)
        *games += pooled->games[i].number >= part->first;
    return *games == 0 || take_games(self, part, why);
}
