#include "referee/cli/options.h"

#include "referee/cli/spelling.h"
#include "support/json/json_in.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NO_OPTION = -1 };

static bool has(option_set set, int id) {
    for (int i = 0; set[i] != OPTION_COUNT; i++)
        if ((int)set[i] == id)
            return true;
    return false;
}

bool options_include(option_set set, option_id id) {
    return id == OPT_HELP || has(set, (int)id);
}

// "-" is standard input or output, and "-5" is a number.
static bool looks_like_option(const char *text) {
    return text[0] == '-' && text[1] != '\0' && !strchr("0123456789.", text[1]);
}

// Whether the text is this spelling of an option, alone or with "=VALUE". `spelled` may be NULL.
static bool is_spelled(const char *text, const char *spelled) {
    if (!spelled)
        return false;
    size_t length = strlen(spelled);
    return strncmp(text, spelled, length) == 0 && (text[length] == '\0' || text[length] == '=');
}

typedef struct {
    int id;               // or NO_OPTION
    const char *attached; // the value in "--jobs=4" or "-j4"; or NULL
} found_option;

static found_option find_option(const char *text) {
    for (int id = 0; id < OPTION_COUNT; id++) {
        const option *each = &options[id];
        if (is_spelled(text, each->name) || is_spelled(text, each->alias) ||
            is_spelled(text, each->letter)) {
            const char *equals = strchr(text, '=');
            return (found_option){id, equals ? equals + 1 : NULL};
        }
    }
    // "-bot-a" lacks a dash. It is not -b with the value "ot-a".
    for (int id = 0; id < OPTION_COUNT; id++)
        if (is_spelled(text, options[id].name + 1))
            return (found_option){NO_OPTION, NULL};
    for (int id = 0; id < OPTION_COUNT; id++) {
        const option *each = &options[id];
        if (each->letter && each->arity == TAKES_ONE && strncmp(text, each->letter, 2) == 0)
            return (found_option){id, text + 2};
    }
    return (found_option){NO_OPTION, NULL};
}

static bool refuse_unknown(const char *text, option_set accepted, failure *why) {
    spelling guess = {.typed = text};
    for (int id = 0; id < OPTION_COUNT; id++)
        if (options_include(accepted, (option_id)id))
            spelling_consider(&guess, options[id].name);
    failure_set(why, "unknown option %s", text);
    if (guess.best)
        failure_hint(why, "did you mean %s?", guess.best);
    return false;
}

// The arguments that have not been taken yet.
typedef struct {
    char *const *texts;
    int count;
} remaining;

// NULL at the end.
static const char *peek(const remaining *rest) {
    return rest->count > 0 ? rest->texts[0] : NULL;
}

static const char *take(remaining *rest) {
    const char *text = rest->texts[0];
    rest->texts++;
    rest->count--;
    return text;
}

// Returns whether the text, which may be NULL, is a word for true or for false.
static bool parse_truth(const char *text, bool *truth) {
    static const char *const spellings[] = {"false", "true", "no", "yes", "0", "1"};
    for (int i = 0; text && i < COUNT_OF(spellings); i++) {
        if (strcasecmp(text, spellings[i]) == 0) {
            *truth = i % 2 == 1;
            return true;
        }
    }
    return false;
}

static bool take_truth(arguments *self, found_option found, remaining *rest, failure *why) {
    bool truth = true;
    if (found.attached && !parse_truth(found.attached, &truth))
        return fail(why, "%s must be true or false", options[found.id].name);
    if (!found.attached && parse_truth(peek(rest), &truth))
        take(rest);
    self->value[found.id] = truth ? "" : NULL;
    return true;
}

// A value may start with a dash. But if it is one of the long options, the value was forgotten.
static bool can_be_value(const char *text) {
    if (!text)
        return false;
    return strncmp(text, "--", 2) != 0 || find_option(text).id == NO_OPTION;
}

static bool take_values(arguments *self, found_option found, remaining *rest, failure *why) {
    int id = found.id;
    const option *taken = &options[id];
    if (taken->arity == TAKES_TRUTH)
        return take_truth(self, found, rest, why);
    if (taken->arity == TAKES_NOTHING) {
        if (found.attached)
            return fail(why, "%s takes no value", taken->name);
        self->value[id] = "";
        return true;
    }
    if (!found.attached && !can_be_value(peek(rest)))
        return fail(why, "%s needs a value: %s %s", taken->name, taken->name, taken->value);
    self->value[id] = found.attached ? found.attached : take(rest);
    if (taken->arity == TAKES_ONE)
        return true;
    string_list_add(&self->values[id], self->value[id]);
    while (rest->count > 0 && !looks_like_option(peek(rest)))
        string_list_add(&self->values[id], take(rest));
    return true;
}

static bool take_option(arguments *self, remaining *rest, option_set accepted, failure *why) {
    const char *text = take(rest);
    found_option found = find_option(text);
    if (found.id == NO_OPTION)
        return refuse_unknown(text, accepted, why);
    if (!options_include(accepted, (option_id)found.id))
        return fail(why, "%s does not go with this command", options[found.id].name);
    return take_values(self, found, rest, why);
}

bool arguments_parse(arguments *self, int count, char *const texts[], option_set accepted,
                     failure *why) {
    *self = (arguments){0};
    remaining rest = {texts, count};
    while (rest.count > 0 && strcmp(peek(&rest), "--") != 0) {
        if (!looks_like_option(peek(&rest)))
            string_list_add(&self->operands, take(&rest));
        else if (!take_option(self, &rest, accepted, why))
            return false;
    }
    // All that follows "--" is an operand.
    for (int i = 1; i < rest.count; i++)
        string_list_add(&self->operands, rest.texts[i]);
    return true;
}

void arguments_destroy(arguments *self) {
    for (int id = 0; id < OPTION_COUNT; id++)
        string_list_destroy(&self->values[id]);
    string_list_destroy(&self->operands);
}

bool option_int64(const arguments *self, option_id id, int64_t min, int64_t max, int64_t *result,
                  failure *why) {
    const char *text = self->value[id];
    uint64_t number;
    if (!text)
        return true;
    if (!parse_u64(text, &number) || number < (uint64_t)min || number > (uint64_t)max)
        return fail(why, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                    options[id].name, min, max, text);
    *result = (int64_t)number;
    return true;
}

bool option_int(const arguments *self, option_id id, int min, int max, int *result, failure *why) {
    int64_t wide = *result;
    bool ok = option_int64(self, id, min, max, &wide, why);
    *result = (int)wide;
    return ok;
}

bool option_choice(const arguments *self, option_id id, const char *const names[], int count,
                   int *result, failure *why) {
    spelling guess = {.typed = self->value[id]};
    phrase choices = {0};
    if (!guess.typed)
        return true;
    for (int i = 0; i < count; i++) {
        if (strcmp(guess.typed, names[i]) == 0) {
            *result = i;
            return true;
        }
        spelling_consider(&guess, names[i]);
        if (i > 0)
            phrase_add(&choices, "%s", i + 1 < count ? ", " : " or ");
        phrase_add(&choices, "%s", names[i]);
    }
    failure_set(why, "%s must be %s, not '%s'", options[id].name, choices.text, guess.typed);
    if (guess.best)
        failure_hint(why, "did you mean %s?", guess.best);
    return false;
}

// The milliseconds in a time such as "1h30m", or 0 if the text is not one.
static double parse_duration_ms(const char *text) {
    static const char units[] = "smhd";
    static const double unit_ms[] = {1e3, 60e3, 3600e3, 86400e3};
    double total = 0;
    while (*text) {
        size_t digits = strspn(text, "0123456789.");
        const char *unit = text[digits] ? strchr(units, text[digits]) : NULL;
        double number;
        if (!unit || !parse_number(text, *unit, &number))
            return 0;
        total += number * unit_ms[unit - units];
        text += digits + 1;
    }
    return total;
}

bool option_duration(const arguments *self, option_id id, int64_t max_ms, int64_t *result_ms,
                     failure *why) {
    if (!self->value[id])
        return true;
    double total = parse_duration_ms(self->value[id]);
    if (total < 1 || total > (double)max_ms)
        return fail(why, "%s must be a time such as 90s, 20m, 1h30m or 2d, up to a year, not '%s'",
                    options[id].name, self->value[id]);
    *result_ms = (int64_t)total;
    return true;
}

const char *options_first_given(const arguments *self, option_set set) {
    for (int id = 0; id < OPTION_COUNT; id++)
        if (has(set, id) && self->value[id])
            return options[id].name;
    return NULL;
}

bool options_exclusive(const arguments *self, option_set set, failure *why) {
    const char *first = options_first_given(self, set);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (has(set, id) && self->value[id] && options[id].name != first)
            return fail(why, "%s and %s cannot go together", first, options[id].name);
    return true;
}

bool parse_number(const char *text, char end, double *number) {
    char *stop;
    *number = strtod(text, &stop);
    return stop != text && *stop == end && isfinite(*number);
}
