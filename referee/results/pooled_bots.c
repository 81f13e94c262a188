// Who is who among the parts of pooled results. Bots of one version are one bot, wherever they
// played. A replay or a log has no versions, so its bots are known by their names and commands.
#include "referee/results/results.h"
#include "referee/store/files.h"
#include "referee/store/stored_bots.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/text/escape.h"
#include "support/text/text_map.h"

#include <stdlib.h>
#include <string.h>

static const roster *bots_of(const results_part *part) {
    return &part->setup->field;
}

static digest_text version_of(const bot_entry *bot) {
    if (bot->version.text[0])
        return bot->version;
    digest sum = {0};
    digest_add(&sum, bot->command);
    digest_add(&sum, bot->name);
    return digest_finish(sum);
}

// Adds a part's bot to the pool's roster.
static bool admit(results *self, const results_part *part, int index, failure *why) {
    roster *field = &self->joined.field;
    const bot_entry *own = &bots_of(part)->at[index];
    if (!roster_add(field, own->command, NULL, NULL, why))
        return false;
    bot_entry *bot = &field->at[field->count - 1];
    stored_bot_copy_identity(bot, own);
    bot->lacks_version |= !own->version.text[0];
    bot->version = version_of(own);
    bot->name = xstrdup(own->name);
    // A league that comes first keeps its names.
    bot->is_named = part == self->parts && part->kind == FROM_LEAGUE;
    if (own->copy)
        bot->copy = xsprintf("%s/" SOURCES_FOLDER "/%s", part->path, path_base(own->copy));
    if (part->kind == FROM_LEAGUE)
        self->members[field->count - 1] = part->stored->members[index];
    return true;
}

// `places` has those of the pool's bots, by their versions.
static bool join_by_version(results *self, results_part *part, int index, text_map *places,
                            failure *why) {
    const bot_entry *own = &bots_of(part)->at[index];
    const roster *field = &self->joined.field;
    if (part->kind == FROM_LEAGUE && part->stored->members[index].is_removed &&
        !self->keeps_removed) {
        part->bots[index] = BOT_REMOVED;
        return true;
    }
    digest_text version = version_of(own);
    int place = text_map_add(places, version.text, field->count);
    part->bots[index] = place;
    if (place == field->count)
        return admit(self, part, index, why);
    self->rests_on_checksums |= own->lacks_version && part->kind == FROM_RUN;
    return true;
}

// A league says who the bots of its runs are.
static bool join_as_listed(results_part *part, const results_part *owner, failure *why) {
    const league_run *listed = &owner->stored->runs[part - owner - 1];
    if (listed->count != bots_of(part)->count)
        return fail(why, "%s is not the same run that was added to the league", part->path);
    for (int i = 0; i < listed->count; i++)
        part->bots[i] = owner->bots[listed->members[i]];
    return true;
}

static int find_name(const roster *field, const char *name, int except) {
    for (int i = 0; i < field->count; i++)
        if (i != except && strcmp(field->at[i].name, name) == 0)
            return i;
    return -1;
}

static bool is_name_taken(const void *field, const char *name) {
    return find_name(field, name, -1) >= 0;
}

static bool ends_like_another_part(const results *self, const char *path) {
    for (int i = 0; i < self->part_count; i++) {
        const char *other = self->parts[i].path;
        if (other != path && strcmp(path_base(other), path_base(path)) == 0)
            return true;
    }
    return false;
}

// The bot that was first met in runs/v3 becomes "bot@v3".
static void name_after_part(results *self, int index, const char *path) {
    roster *field = &self->joined.field;
    bot_entry *bot = &field->at[index];
    char *tidy = path_tidy(path);
    const char *place = ends_like_another_part(self, path) ? tidy : path_base(tidy);
    buffer wanted = {0};
    buffer_format(&wanted, "%s@", bot->name);
    escape_bytes(&wanted, place, strlen(place));
    replace_string(&bot->name, name_make_unique(wanted.data, is_name_taken, field));
    buffer_destroy(&wanted);
    free(tidy);
}

static bool is_joined_by_name(const results *self, const results_part *part) {
    return self->joins_by_name && part->kind == FROM_FILE;
}

// Gives different names to the versions that came with the same one.
static void part_namesakes(results *self) {
    const roster *field = &self->joined.field;
    bool needs_name[ROSTER_MAX] = {false};
    for (int i = 0; i < field->count; i++)
        needs_name[i] = !field->at[i].is_named && find_name(field, field->at[i].name, i) >= 0;
    for (int i = 0; i < self->part_count; i++) {
        const results_part *part = &self->parts[i];
        for (int k = 0; !is_joined_by_name(self, part) && k < bots_of(part)->count; k++) {
            if (part->bots[k] == BOT_REMOVED)
                continue;
            if (needs_name[part->bots[k]])
                name_after_part(self, part->bots[k], part->path);
            needs_name[part->bots[k]] = false;
        }
    }
}

// A stand-in's command is not that of the bot whose name it bears.
static bool is_own_command(const results *self, const char *command) {
    return command[0] && !string_list_has(&self->stand_ins, command);
}

static bool join_by_name(results *self, results_part *part, int index, failure *why) {
    const bot_entry *own = &bots_of(part)->at[index];
    const roster *field = &self->joined.field;
    int place = find_name(field, own->name, -1);
    part->bots[index] = place < 0 ? field->count : place;
    if (place < 0)
        return admit(self, part, index, why);

    const bot_entry *known = &field->at[place];
    bool commands_differ = is_own_command(self, known->command) &&
                           is_own_command(self, own->command) &&
                           strcmp(known->command, own->command) != 0;
    if (commands_differ && known->lacks_version && !self->namesake) {
        self->namesake = own;
        self->other_command = known->command;
    }
    return true;
}

static bool join_part(results *self, results_part *part, const results_part *owner,
                      text_map *places, failure *why) {
    if (part->kind == FROM_OF_LEAGUE)
        return join_as_listed(part, owner, why);
    for (int i = 0; i < bots_of(part)->count; i++) {
        bool ok = is_joined_by_name(self, part) ? join_by_name(self, part, i, why)
                                                : join_by_version(self, part, i, places, why);
        if (!ok)
            return false;
    }
    return true;
}

static bool join_parts(results *self, text_map *places, failure *why) {
    const results_part *owner = self->parts;
    for (int i = 0; i < self->part_count; i++) {
        results_part *part = &self->parts[i];
        part->bots = xcalloc((size_t)bots_of(part)->count, sizeof *part->bots);
        if (part->kind == FROM_LEAGUE)
            owner = part;
        if (!is_joined_by_name(self, part) && !join_part(self, part, owner, places, why))
            return false;
    }
    // Files are joined by name only now, when each name is one bot.
    part_namesakes(self);
    for (int i = 0; i < self->part_count; i++)
        if (is_joined_by_name(self, &self->parts[i]) &&
            !join_part(self, &self->parts[i], owner, places, why))
            return false;
    return true;
}

bool results_join_bots(results *self, failure *why) {
    self->members = xcalloc(ROSTER_MAX, sizeof *self->members);
    text_map places = {0};
    bool ok = join_parts(self, &places, why);
    text_map_destroy(&places);
    return ok;
}
