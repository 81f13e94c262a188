#include "referee/study/survey.h"

#include "referee/store/journal.h"
#include "referee/store/line_reader.h"
#include "replays/replay.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FAULT_GROUPS_MAX = 4096 };

typedef struct {
    bookmark place;
    game_outcome outcome;
    fixture played;
    const record *source;  // NULL for a short line
    const analysis *study; // NULL if there is none
} sighting;

static fault_group *find_fault_group(survey *self, int bot, fault_kind kind, const char *cause) {
    for (int i = 0; i < self->fault_count; i++) {
        fault_group *group = &self->faults[i];
        if (group->bot == bot && group->kind == kind && strcmp(group->cause, cause) == 0)
            return group;
    }
    return NULL;
}

static bool add_fault(survey *self, const sighting *seen, int seat, failure *why) {
    const record_fault *fault = seen->source ? &seen->source->bots[seat].fault : &(record_fault){0};
    int bot = seen->played.bots[seat], round = seen->outcome.fault_rounds[seat];
    fault_group *group = find_fault_group(self, bot, seen->outcome.faults[seat], fault->cause);
    if (!group) {
        if (self->fault_count == FAULT_GROUPS_MAX)
            return true; // the tally still counts it
        fault_group *grown = array_extend(self->faults, self->fault_count, sizeof *grown);
        if (!grown)
            return fail_memory(why);
        self->faults = grown;
        group = &grown[self->fault_count++];
        *group = (fault_group){.bot = bot,
                               .kind = seen->outcome.faults[seat],
                               .first_round = round,
                               .example = seen->place,
                               .is_whole = seen->source != NULL,
                               .step = seen->source ? seen->source->step_count : 0};
        memcpy(group->cause, fault->cause, sizeof group->cause);
        memcpy(group->detail, fault->detail, sizeof group->detail);
    }
    group->count++;
    group->first_round = round < group->first_round ? round : group->first_round;
    group->last_round = round > group->last_round ? round : group->last_round;
    return true;
}

static bool add_seat(survey *self, const sighting *seen, int seat, failure *why) {
    int bot = seen->played.bots[seat];
    const char *name = self->run->setup.field.at[bot].name;
    const game_rules *rules = self->run->setup.rules;
    if (seen->source &&
        (seen->source->rules != rules || strcmp(seen->source->bots[seat].name, name) != 0))
        return fail(why, "the plan has %s play %s from seat %s", name, rules->name,
                    seat_names[seat]);
    bot_summary_add_outcome(&self->bots[bot], &seen->outcome, seat,
                            &self->sums.bots[bot].mean[MEASURE_SHARE], self->sums.games);
    if (seen->source)
        bot_summary_add_replay(&self->bots[bot], seen->source, seen->study, seat, seen->place,
                               seen->played.bots[1 - seat]);
    return seen->outcome.faults[seat] == FAULT_NONE || add_fault(self, seen, seat, why);
}

// The one analysis serves for the luck, the habits and the mistakes.
static bool add_game(survey *self, sighting seen, failure *why) {
    analysis study;
    if (self->table && seen.source) {
        if (!analyse(self->table, seen.source, &study, why))
            return false;
        seen.study = &study;
    }
    bool is_judged = seen.study && record_status(seen.source) == STATUS_FINISHED;
    if (is_judged && !seen.outcome.has_luck) {
        seen.outcome.has_luck = true;
        seen.outcome.luck = llround(study.luck);
    }
    return tally_add(&self->sums, &seen.outcome, &seen.played, why) &&
           add_seat(self, &seen, 0, why) && add_seat(self, &seen, 1, why) &&
           (!is_judged ||
            profiles_add(&self->habits, seen.source, &study, self->folder, seen.place.id, why));
}

// It can be nearly all of a line, and only the few games that are recalled show it. Quotes within
// a string are escaped, so these marks can only be keys.
static void drop_stderr(char *line) {
    static const char opening[] = ",\"stderr\":[", closing[] = "],\"warnings\":[";
    char *start = strstr(line, opening);
    const char *end = start ? strstr(start, closing) : NULL;
    if (end)
        memmove(start + strlen(opening), end, strlen(end) + 1);
}

static bool take_line(survey *self, json_source line, int64_t offset, failure *why) {
    game_outcome outcome;
    bool is_whole;
    drop_stderr(line.text);
    if (!outcome_parse_line(line, &outcome, &is_whole, why))
        return false;
    self->short_lines += !is_whole;
    record source;
    record_init(&source, NULL);
    sighting seen = {
        .place = {outcome.id, offset}, .outcome = outcome, .source = is_whole ? &source : NULL};
    bool ok =
        (!is_whole || replay_parse(line, &source, why)) &&
        (add_game(self, seen, why) || fail_prefix(why, "%s:%" PRId64, line.name, line.first_line));
    record_destroy(&source);
    return ok;
}

static bool take_lines(survey *self, failure *why) {
    line_reader lines;
    json_source line;
    bool ok = line_reader_open(&lines, self->folder, JOURNAL_GAMES, why);
    for (int64_t offset = 0; ok && (ok = line_reader_next(&lines, &line, why)) && line.text;
         offset = lines.whole_size)
        ok = take_line(self, line, offset, why);
    line_reader_close(&lines);
    return ok;
}

static int commonest_first(const void *left, const void *right) {
    const fault_group *a = left, *b = right;
    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    if (a->example.id != b->example.id)
        return a->example.id > b->example.id ? 1 : -1;
    return a->bot - b->bot;
}

bool survey_take(survey *self, failure *why) {
    int bots = self->run->setup.field.count;
    if (!(self->bots = calloc((size_t)bots, sizeof *self->bots)))
        return fail_memory(why);
    for (int bot = 0; bot < bots; bot++)
        bot_summary_init(&self->bots[bot], self->run->setup.rules);
    if (!tally_init(&self->sums, self->run, why) || !take_lines(self, why))
        return false;
    for (int bot = 0; bot < bots; bot++) {
        histogram_smooth(&self->bots[bot].scores);
        histogram_smooth(&self->bots[bot].margins);
    }
    if (self->faults)
        qsort(self->faults, (size_t)self->fault_count, sizeof *self->faults, commonest_first);
    return journal_read_elapsed(self->folder, &self->elapsed_ms, why);
}

void survey_destroy(survey *self) {
    tally_destroy(&self->sums);
    profiles_destroy(&self->habits);
    free(self->bots);
    free(self->faults);
    *self = (survey){0};
}

bool survey_recall(const survey *self, bookmark place, record *target, failure *why) {
    record_init(target, NULL);
    line_reader lines;
    json_source line;
    bool ok = line_reader_open(&lines, self->folder, JOURNAL_GAMES, why) &&
              (lseek(lines.descriptor, place.offset, SEEK_SET) >= 0 ||
               fail_errno(why, "cannot go back in %s", lines.path)) &&
              line_reader_next(&lines, &line, why);
    if (ok && (!line.text || !replay_parse(line, target, why) || target->id != place.id ||
               target->rules != self->run->setup.rules))
        ok = fail(why, "%s was rewritten while it was being read", lines.path);
    line_reader_close(&lines);
    return ok;
}
