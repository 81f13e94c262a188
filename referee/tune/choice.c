#include "referee/tune/choice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RANGE_NUMBERS_MAX = 3, CANDIDATES_SHOWN = 30 };

// What the user has typed, as in "WEIGHTS[2]@14=0:5".
typedef struct {
    const char *text;
    word name;    // WEIGHTS
    word element; // WEIGHTS[2]
    word whole;   // WEIGHTS[2]@14
    int line;     // or 0
    double numbers[RANGE_NUMBERS_MAX];
    int count;
} request;

// False unless the text is numbers with colons between them.
static bool read_range(request *self, const char *text) {
    while (self->count < RANGE_NUMBERS_MAX) {
        char *end;
        double number = strtod(text, &end);
        if (end == text || !isfinite(number))
            return false;
        self->numbers[self->count++] = number;
        if (*end != ':')
            return *end == '\0' && self->count > 1;
        text = end + 1;
    }
    return false;
}

static bool read_request(request *self, const char *text) {
    *self = (request){text, .name = {text, (int)strcspn(text, "[@=")},
                      .element = {text, (int)strcspn(text, "@=")},
                      .whole = {text, (int)strcspn(text, "=")}};
    word line = {text + self->element.length + 1, self->whole.length - self->element.length - 1};
    if (line.length >= 0 && !word_to_int_within(line, 1, INT32_MAX, &self->line))
        return false;
    const char *equals = text + self->whole.length;
    return self->name.length > 0 && (!*equals || read_range(self, equals + 1));
}

bool choice_is_in_command(const tuning *task, const char *text) {
    return tuning_has_placeholder(task, (word){text, (int)strcspn(text, "=")});
}

bool choice_add_to_command(tuning *task, const char *text, failure *why) {
    request asked;
    if (!read_request(&asked, text) || asked.count != 3 || asked.whole.length >= SEARCH_NAME_SIZE)
        return fail(why, "--param must be NAME=START:MIN:MAX, as in share=0.5:0:1, not '%s'", text);
    search_parameter parameter = {.start = asked.numbers[0],
                                  .min = asked.numbers[1],
                                  .max = asked.numbers[2],
                                  .is_integer = !strpbrk(text + asked.whole.length, ".eE")};
    format_into(parameter.name, sizeof parameter.name, "%.*s", asked.whole.length, text);
    return tuning_add_parameter(task, &parameter, (number_place){0}, why);
}

// A file that the bot only names, as in a string, is not its code.
static bool is_own_code(const bot_source *source, int file) {
    return source->names->at[file].role != FILE_MENTIONED;
}

bool choice_is_offered(const bot_source *source, int file, const constant *each) {
    return is_own_code(source, file) && each->numbers.count > 0 &&
           each->numbers.largest <= TUNING_VALUE_MAX &&
           !constant_is_state(&source->files[file], each);
}

search_parameter choice_default(const constant *owner, const source_number *number) {
    double value = number->written.value;
    search_parameter found = {.start = value,
                              .min = fmin(value / 2, value * 2),
                              .max = fmax(value / 2, value * 2),
                              .is_integer = number->written.is_integer};
    if (value == 0) {
        double largest = owner->numbers.largest;
        found.max = largest > 0 ? largest : 1;
        found.min = -found.max;
    }
    if (found.is_integer) {
        found.min = floor(found.min);
        found.max = ceil(found.max) + 0.0; // Adding 0 turns -0 into 0.
    }
    found.min = fmax(found.min, fmax(fmin(number->least, value), -TUNING_VALUE_MAX));
    found.max = fmin(found.max, fmin(fmax(number->most, value), TUNING_VALUE_MAX));
    return found;
}

// Finding the constant.

static bool fits(const bot_source *source, int file, const constant *each, const request *asked) {
    const source_file *text = &source->files[file];
    bool is_computed_local = each->scope == SCOPE_FUNCTION && each->numbers.count == 0;
    return is_own_code(source, file) && each->kind != CONSTANT_FUNCTION && !is_computed_local &&
           tokens_are_same(constant_name(text, each), asked->name) &&
           (asked->line == 0 || asked->line == constant_line(text, each));
}

// Gives the failure a line for each constant that fits, or with no request for each that is
// offered.
static int list_candidates(const bot_source *source, const request *asked, failure *why) {
    buffer list = {0};
    int count = 0;
    for (int file = 0; file < source->count; file++) {
        const source_file *text = &source->files[file];
        for (int i = 0; i < text->count; i++) {
            const constant *each = &text->constants[i];
            if (asked ? !fits(source, file, each, asked) : !choice_is_offered(source, file, each))
                continue;
            word name = constant_name(text, each);
            if (++count <= CANDIDATES_SHOWN)
                buffer_format(&list, "%s:%d: %.*s\n", source->names->at[file].name,
                              constant_line(text, each), name.length, name.text);
        }
    }
    if (count > CANDIDATES_SHOWN)
        buffer_format(&list, "and %d more\n", count - CANDIDATES_SHOWN);
    set_message(why->evidence, "%s", buffer_text(&list));
    buffer_destroy(&list);
    return count;
}

static bool fail_missing(const bot_source *source, const request *asked, failure *why) {
    failure_set(why, "%s has no constant %.*s, and the command has no {%.*s}",
                source->names->at[0].name, asked->whole.length, asked->text, asked->whole.length,
                asked->text);
    if (list_candidates(source, NULL, why) == 0)
        return fail_hint(why, "give the number a name at the top of the file");
    return fail_hint(why, "choose from these; ref tune BOT without --param shows their values");
}

static bool find_constant(const bot_source *source, const request *asked, found_number *found,
                          failure *why) {
    int count = 0;
    for (int file = 0; file < source->count; file++) {
        for (int i = 0; i < source->files[file].count; i++) {
            const constant *each = &source->files[file].constants[i];
            if (fits(source, file, each, asked) && count++ == 0)
                *found = (found_number){file, .owner = each};
        }
    }
    if (count == 0)
        return fail_missing(source, asked, why);
    if (count == 1)
        return true;
    failure_set(why, "%.*s is given a value in %d places", asked->name.length, asked->text, count);
    list_candidates(source, asked, why);
    return fail_hint(why, "choose one by its line, as in --param %.*s@%d", asked->element.length,
                     asked->text, constant_line(&source->files[found->file], found->owner));
}

// Taking its numbers.

static bool take_range(const request *asked, const source_number *number,
                       search_parameter *parameter, failure *why) {
    if (fabs(parameter->start) > TUNING_VALUE_MAX)
        return fail(why, "%s is beyond ±%g, and cannot be tuned", number->name, TUNING_VALUE_MAX);
    if (asked->count == 0)
        return true;
    for (int i = 0; i < asked->count; i++) {
        double each = asked->numbers[i];
        if (parameter->is_integer && each != round(each)) {
            failure_set(why, "%s is a whole number, so it cannot be %g", number->name, each);
            return fail_hint(
                why, "for fractions, give it a floating-point type and a decimal point, as in 2.0");
        }
        if (each < number->least || each > number->most)
            return fail(why, "the type of %s cannot hold %.15g", number->name, each);
    }
    parameter->min = asked->numbers[asked->count - 2];
    parameter->max = asked->numbers[asked->count - 1];
    double nearest = fmin(parameter->max, fmax(parameter->min, parameter->start));
    parameter->start = asked->count == 3 ? asked->numbers[0] : nearest;
    return true;
}

static bool add_number(tuning *task, const request *asked, const found_number *found,
                       number_place place, failure *why) {
    search_parameter parameter = choice_default(found->owner, found->number);
    int line_length = asked->whole.length - asked->element.length;
    if (strlen(found->number->name) + (size_t)line_length >= SEARCH_NAME_SIZE)
        return fail(why, "the name %s is longer than the limit of %d bytes", found->number->name,
                    SEARCH_NAME_SIZE - 1);
    format_into(parameter.name, sizeof parameter.name, "%s%.*s", found->number->name, line_length,
                asked->text + asked->element.length);
    if (!take_range(asked, found->number, &parameter, why))
        return false;

    // In "W W[2]=0:5" the range is for that element, whichever comes first.
    int earlier = tuning_find_place(task, place);
    if (earlier >= 0 && asked->count == 0)
        return true;
    if (earlier < 0)
        return tuning_add_parameter(task, &parameter, place, why);
    task->search.parameters[earlier] = parameter;
    return tuning_check_range(&parameter, why);
}

static bool is_asked_for(const request *asked, const char *name) {
    size_t length = (size_t)asked->element.length;
    return strncmp(name, asked->text, length) == 0 && (!name[length] || name[length] == '[');
}

static bool add_numbers(tuning *task, const bot_source *source, const request *asked,
                        found_number found, failure *why) {
    const number_list *numbers = &found.owner->numbers;
    if (numbers->count == 0) {
        failure_set(why, "%.*s is not a plain number or a table of numbers", asked->name.length,
                    asked->text);
        return fail_hint(why, "write its value as one number, or tune what it is computed from");
    }
    for (int i = 0; i < numbers->count; i++) {
        if (!is_asked_for(asked, numbers->at[i].name))
            continue;
        found.number = &numbers->at[i];
        if (!add_number(task, asked, &found, bot_source_place(source, found.file, found.number),
                        why))
            return false;
    }
    if (found.number)
        return true;
    failure_set(why, "there is no plain number at %.*s", asked->element.length, asked->text);
    return fail_hint(why, "its numbers are from %s to %s", numbers->at[0].name,
                     numbers->at[numbers->count - 1].name);
}

// "#ifndef DEPTH" lets the command's macro take the place of the source's.
static bool is_defined_by_command(const tuning *task, word name) {
    const string_list *defines = &task->setup.field.at[0].build.defines;
    for (int i = 0; i < defines->count; i++) {
        const char *own = defines->at[i] + strlen("-D");
        if (tokens_are_same(name, (word){own, (int)strcspn(own, "=")}))
            return true;
    }
    return false;
}

bool choice_add_constant(tuning *task, const bot_source *source, const char *text, failure *why) {
    request asked;
    if (!read_request(&asked, text))
        return fail(why, "--param must be NAME or NAME=MIN:MAX, as in BONUS=0:5000, not '%s'",
                    text);
    if (is_defined_by_command(task, asked.name)) {
        failure_set(why, "the command sets %.*s with -D", asked.name.length, text);
        return fail_hint(why, "take that -D out, or tune it in the command, as in -D%.*s={%.*s}",
                         asked.name.length, text, asked.name.length, text);
    }
    found_number found = {0};
    if (!find_constant(source, &asked, &found, why))
        return false;
    if (!add_numbers(task, source, &asked, found, why))
        return fail_prefix(why, "%s:%d", source->names->at[found.file].name,
                           constant_line(&source->files[found.file], found.owner));
    format_into(task->main_file, sizeof task->main_file, "%s%s%s", file_set_depth(source->names),
                file_set_depth(source->names)[0] ? "/" : "", source->names->at[0].name);
    return true;
}
