// The reader's step for --opponent and --seat. It looks through all the games once, works out which
// bots are meant, and gives each part the filter. Bots that have no game left leave the pool, so
// that all that follows sees the pool that it would see had the other games never been played.
#include "referee/results/results.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { NAMES_SHOWN = 6 };

typedef struct {
    int part;
    int bots[SEATS];
} meeting;

typedef struct {
    meeting *at;
    int count;
    int part;                  // that is being read
    int64_t games[ROSTER_MAX]; // of each bot
} census;

static bool note_meeting(void *context, const history_entry *entry, failure *why) {
    census *self = context;
    const int *bots = entry->fixture.bots;
    self->at = array_extend(self->at, self->count, sizeof *self->at);
    self->at[self->count++] = (meeting){self->part, {bots[0], bots[1]}};
    self->games[bots[0]]++;
    self->games[bots[1]]++;
    return true;
}

static bool take_census(const results *self, census *seen, failure *why) {
    for (int i = 0; i < self->part_count; i++) {
        history past = {0};
        part_reading reading = {
            {seen, .visit = note_meeting}, self->only, self->is_for_list, .past = &past};
        seen->part = i;
        if (!results_part_read(&self->parts[i], &reading, why))
            return false;
    }
    return true;
}

bool results_refuse_name(const results *self, const char *name, int busiest, failure *why) {
    const roster *field = &self->setup->field;
    phrase names;
    phrase_set(&names, "%s", field->at[busiest].name);
    int shown = 1;
    for (int bot = 0; bot < field->count && shown < NAMES_SHOWN; bot++) {
        if (bot == busiest)
            continue;
        phrase_add(&names, ", %s", field->at[bot].name);
        shown++;
    }
    if (field->count > shown)
        phrase_add(&names, ", ...");
    failure_set(why, "no bot in these games is called '%s'", name);
    return fail_hint(why, "the bots are: %s", names.text);
}

int results_find_bot(const results *self, const char *name) {
    const roster *field = &self->setup->field;
    for (int i = 0; i < field->count; i++)
        if (strcmp(field->at[i].name, name) == 0)
            return i;
    return ANY_BOT;
}

static int busiest_bot(const results *self, const census *seen) {
    int busiest = 0;
    for (int bot = 1; bot < self->joined.field.count; bot++)
        if (seen->games[bot] > seen->games[busiest])
            busiest = bot;
    return busiest;
}

// With `name` NULL, `bot` becomes ANY_BOT.
static bool find_named(results *self, const census *seen, const char *name, int *bot,
                       failure *why) {
    *bot = name ? results_find_bot(self, name) : ANY_BOT;
    if (!name || *bot != ANY_BOT)
        return true;
    self->matches_nothing = true;
    return results_refuse_name(self, name, busiest_bot(self, seen), why);
}

bool results_are_about_first_bot(const results *self) {
    for (int i = 0; i < self->part_count; i++) {
        const results_part *part = &self->parts[i];
        // A run that is read by itself has no `bots`, as its roster is the pool's.
        if (part->kind != FROM_RUN || (part->bots && part->bots[0] != 0))
            return false;
        if (part->setup->field.count != SEATS && !part->run->compare.is_wanted)
            return false;
    }
    return true;
}

// The bot whose games these plainly are, or ANY_BOT.
static int plain_subject(const results *self, const census *seen) {
    if (self->claimed > 0)
        return results_find_bot(self, SIDE_OWN);
    if (results_are_about_first_bot(self))
        return 0;
    int busiest = busiest_bot(self, seen);
    for (int bot = 0; bot < self->joined.field.count; bot++)
        if (bot != busiest && seen->games[bot] == seen->games[busiest])
            return ANY_BOT;
    return 2 * seen->games[busiest] > seen->count ? busiest : ANY_BOT;
}

static bool settle_filter(results *self, const census *seen, failure *why) {
    const game_selection *asked = self->selection;
    pairing_filter *filter = &self->filter;
    *filter = (pairing_filter){.is_on = true, .seat = asked->has_seat ? asked->seat : NO_SEAT};
    if (!find_named(self, seen, asked->bot, &filter->bot, why))
        return false;
    if (!find_named(self, seen, asked->opponent, &filter->opponent, why))
        return false;
    if (asked->bot || asked->opponent)
        return true;
    filter->bot = plain_subject(self, seen);
    if (filter->bot != ANY_BOT)
        return true;
    failure_set(why,
                "ref cannot tell whose seat --seat %s means, as no bot played in most of the games",
                seat_names[filter->seat]);
    return fail_hint(why, "name the bot, as in --bot \"%s\"",
                     self->joined.field.at[busiest_bot(self, seen)].name);
}

// `places` has the new place of each bot, or BOT_REMOVED.
static void renumber(int *bot, const int places[]) {
    if (*bot >= 0)
        *bot = places[*bot];
}

static void keep_only(results *self, const bool has_game[]) {
    roster *field = &self->joined.field;
    int places[ROSTER_MAX] = {0};
    int kept = 0;
    for (int bot = 0; bot < field->count; bot++) {
        places[bot] = has_game[bot] ? kept : BOT_REMOVED;
        if (!has_game[bot]) {
            if (self->other_command == field->at[bot].command)
                self->namesake = NULL;
            bot_destroy(&field->at[bot]);
            continue;
        }
        self->members[kept] = self->members[bot];
        field->at[kept++] = field->at[bot];
    }
    field->count = kept;
    renumber(&self->filter.bot, places);
    renumber(&self->filter.opponent, places);
    for (int i = 0; i < self->part_count; i++) {
        results_part *part = &self->parts[i];
        part->filter = self->filter;
        for (int bot = 0; bot < part->setup->field.count; bot++)
            renumber(&part->bots[bot], places);
    }
}

phrase results_describe_filter(const results *self) {
    const bot_entry *bots = self->setup->field.at;
    pairing_filter filter = self->filter;
    phrase text = {0};
    if (filter.bot != ANY_BOT)
        phrase_add(&text, " of %s", bots[filter.bot].name);
    if (filter.bot != ANY_BOT && filter.seat != NO_SEAT)
        phrase_add(&text, " in seat %s", seat_names[filter.seat]);
    if (filter.bot == ANY_BOT && filter.seat != NO_SEAT)
        phrase_add(&text, " from seat %s", seat_names[filter.seat]);
    if (filter.opponent != ANY_BOT)
        phrase_add(&text, " against %s", bots[filter.opponent].name);
    if (filter.bot == ANY_BOT && filter.seat != NO_SEAT)
        phrase_add(&text, " in seat %s", seat_names[1 - filter.seat]);
    return text;
}

static bool apply_filter(results *self, const census *seen, failure *why) {
    bool has_game[ROSTER_MAX] = {false};
    for (const meeting *each = seen->at; each < seen->at + seen->count; each++) {
        if (pairing_filter_passes(self->filter, each->bots)) {
            has_game[each->bots[0]] = true;
            has_game[each->bots[1]] = true;
        } else {
            self->parts[each->part].is_cut = true;
            self->filtered_out++;
        }
    }
    if (self->filtered_out == seen->count) {
        self->matches_nothing = true;
        return fail(why, "there is no game%s", results_describe_filter(self).text);
    }
    keep_only(self, has_game);
    return true;
}

bool results_filter(results *self, failure *why) {
    census *seen = xcalloc(1, sizeof *seen);
    bool ok = take_census(self, seen, why) && settle_filter(self, seen, why) &&
              apply_filter(self, seen, why);
    free(seen->at);
    free(seen);
    return ok;
}
