#include "replays/outcome_line.h"

#include "replays/descriptor.h"
#include "replays/names.h"
#include "replays/replay.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

// A place in a line. Once something does not match, `failed` stays set, and what was taken is not
// to be used. The place never passes the end of the line.
typedef struct {
    const char *at;
    bool failed;
} matcher;

typedef char name_text[NAME_SIZE_MAX + 1];

// Moves past the text if it comes next.
static inline bool take_if(matcher *line, const char *text) {
    size_t length = strlen(text);
    if (strncmp(line->at, text, length) != 0)
        return false;
    line->at += length;
    return true;
}

static inline void expect(matcher *line, const char *text) {
    if (!take_if(line, text))
        line->failed = true;
}

// Moves to the text, wherever it comes next.
static void skip_to(matcher *line, const char *text) {
    const char *found = strstr(line->at, text);
    if (found)
        line->at = found;
}

static uint64_t take_digits(matcher *line) {
    const char *first = line->at;
    uint64_t value = 0;
    for (; *line->at >= '0' && *line->at <= '9'; line->at++) {
        unsigned digit = (unsigned)(*line->at - '0');
        if (__builtin_mul_overflow(value, 10U, &value) ||
            __builtin_add_overflow(value, digit, &value))
            line->failed = true;
    }
    bool has_leading_zero = *first == '0' && line->at > first + 1;
    if (line->at == first || has_leading_zero)
        line->failed = true;
    return value;
}

static int64_t take_integer(matcher *line) {
    bool is_negative = take_if(line, "-");
    uint64_t size = take_digits(line);
    if (size > JSON_INT_MAX) {
        line->failed = true;
        return 0;
    }
    return is_negative ? -(int64_t)size : (int64_t)size;
}

static int take_round(matcher *line) {
    uint64_t round = take_digits(line);
    if (round < 1 || round > INT32_MAX) {
        line->failed = true;
        return 0;
    }
    return (int)round;
}

// Takes a string that has no escapes.
static void take_name(matcher *line, name_text name) {
    expect(line, "\"");
    size_t length = 0;
    for (; length < NAME_SIZE_MAX; length++) {
        char c = line->at[length];
        if (c == '"' || c == '\\' || (unsigned char)c < ' ')
            break;
        name[length] = c;
    }
    name[length] = '\0';
    line->at += length;
    expect(line, "\"");
    if (!utf8_is_text(name, length))
        line->failed = true;
}

// A replay says more about each bot. The texts that are skipped to have a bare quote, so they
// cannot lie within one of its strings.
static void match_bots(matcher *line, bool is_whole, name_text names[SEATS]) {
    expect(line, ",\"bots\":[{\"name\":");
    take_name(line, names[0]);
    if (is_whole)
        skip_to(line, "},{\"name\":\"");
    expect(line, "},{\"name\":");
    take_name(line, names[1]);
    if (is_whole)
        skip_to(line, "}],\"result\":{");
    expect(line, "}]");
}

static void match_result(matcher *line, game_outcome *outcome) {
    expect(line, ",\"result\":{\"status\":\"finished\",\"winner\":");
    if (take_if(line, "null,\"winner_name\":null")) {
        outcome->winner = NO_SEAT;
    } else {
        outcome->winner = take_if(line, "\"a\"") ? 0 : 1;
        if (outcome->winner == 1)
            expect(line, "\"b\"");
        expect(line, ",\"winner_name\":");
        name_text unused;
        take_name(line, unused);
    }
    expect(line, ",\"scores\":[");
    outcome->scores[0] = take_integer(line);
    expect(line, ",");
    outcome->scores[1] = take_integer(line);
    expect(line, "],\"faults\":[]}");
}

// Finds the number of the last of a replay's rounds, and stays where it is.
static int find_last_round(matcher *line) {
    static const char opening[] = "{\"round\":";
    const char *end = strstr(line->at, "}],\"limits\":{");
    matcher last = {end, .failed = !end};
    while (!last.failed && !take_if(&last, opening)) {
        last.failed = last.at == line->at;
        last.at--;
    }
    int round = last.failed ? 0 : take_round(&last);
    line->failed |= last.failed;
    return round;
}

// Returns false for all but a finished game in ref's own spelling.
static bool match_line(const char *text, game_outcome *outcome, bool *is_whole,
                       name_text names[SEATS]) {
    matcher line = {text, false};
    *outcome = (game_outcome){.has_seed = true, .status = STATUS_FINISHED};
    expect(&line, "{");
    *is_whole = take_if(&line, "\"version\":1,\"rules\":");
    if (*is_whole) {
        name_text rules;
        take_name(&line, rules);
        expect(&line, ",");
        if (outcome_needs_last_round(rules_named(rules)))
            outcome->last_round = find_last_round(&line);
    }
    expect(&line, "\"id\":");
    outcome->id = take_integer(&line);
    expect(&line, ",\"seed\":\"");
    outcome->seed = take_digits(&line);
    expect(&line, "\"");
    match_bots(&line, *is_whole, names);
    match_result(&line, outcome);
    if (!*is_whole && take_if(&line, ",\"last_round\":"))
        outcome->last_round = take_round(&line);
    outcome->has_luck = take_if(&line, ",\"luck\":");
    if (outcome->has_luck)
        outcome->luck = take_integer(&line);

    if (line.failed || outcome->id < 1)
        return false;
    if (outcome->winner != winner_of(outcome->faults, outcome->scores))
        return false;
    if (!*is_whole)
        return strcmp(line.at, "}") == 0;
    // A replay that is not cut short ends with its list of warnings.
    return take_if(&line, ",\"deal\":") && text_ends_with(line.at, "]}");
}

static bool find_players(outcome_players *players, name_text names[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++) {
        players->bots[seat] = players->find(players->context, names[seat]);
        if (players->bots[seat] < 0)
            return false;
    }
    return true;
}

// Whether the status and the winner follow from the scores and the faults.
static bool is_consistent(const game_outcome *outcome) {
    const fault_kind *faults = outcome->faults;
    bool both_illegal = faults[0] == FAULT_ILLEGAL_MOVE && faults[1] == FAULT_ILLEGAL_MOVE;
    if (outcome->faults_draw && !both_illegal)
        return false;
    bool has_right_winner = outcome->winner == winner_of(faults, outcome->scores);
    if (faults[0] || faults[1])
        return outcome->status == STATUS_FORFEIT && has_right_winner;
    if (outcome->status == STATUS_VOID)
        return outcome->lacks_scores && has_right_winner;
    // An outside judge may name any winner.
    return outcome->status == STATUS_FINISHED && (outcome->is_judged || has_right_winner);
}

static void read_players(json_in *in, outcome_players *players) {
    const cJSON *bots[SEATS];
    json_pair(in, json_get(in, in->root, "bots"), bots);
    for (int seat = 0; seat < SEATS; seat++) {
        const cJSON *name = json_get(in, bots[seat], "name");
        players->bots[seat] = players->find(players->context, json_string(in, name));
        if (players->bots[seat] < 0)
            json_dispute(in, name, "there is no bot of this name");
    }
}

static bool parse_json(json_source line, game_outcome *outcome, bool *is_whole,
                       outcome_players *players, failure *why) {
    line.text = xstrdup(line.text); // Parsing may change the text.
    json_in in;
    if (json_in_open(&in, line, why)) {
        if (json_find(&in, in.root, "version"))
            json_version(&in, REPLAY_VERSION);
        *outcome = outcome_read(&in);
        *is_whole = json_find(&in, in.root, "deal") != NULL;
        if (!is_consistent(outcome))
            json_dispute(&in, json_get(&in, in.root, "result"),
                         "the status and winner do not follow from the scores and faults");
        if (players)
            read_players(&in, players);
    }
    bool ok = json_in_close(&in);
    free(line.text);
    return ok;
}

bool outcome_parse_players(json_source line, game_outcome *outcome, bool *is_whole,
                           outcome_players *players, failure *why) {
    name_text names[SEATS];
    if (match_line(line.text, outcome, is_whole, names) &&
        (!players || find_players(players, names)))
        return true;
    return parse_json(line, outcome, is_whole, players, why);
}

bool outcome_parse_line(json_source line, game_outcome *outcome, bool *is_whole, failure *why) {
    return outcome_parse_players(line, outcome, is_whole, NULL, why);
}
