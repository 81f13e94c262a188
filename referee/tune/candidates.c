#include "referee/tune/candidates.h"

#include "referee/tune/candidate_build.h"
#include "referee/tune/rewrite.h"
#include "referee/tune/tuned_source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// The readers.

static double count_values(const search_parameter *parameter) {
    return parameter->max > parameter->min ? parameter->max - parameter->min + 1 : 1;
}

// The readers are numbered through the values that are built in, as a counter runs through digits.
static int reader_for(const candidates *self, const double values[]) {
    int reader = 0;
    for (int i = self->task->search.count - 1; i >= 0; i--) {
        const search_parameter *each = candidate_parameter(self, i);
        if (self->is_built_in[i] && each->max > each->min)
            reader = reader * (int)count_values(each) + (int)(round(values[i]) - each->min);
    }
    return reader;
}

static void values_of_reader(const candidates *self, int reader, double values[]) {
    tuning_start_values(self->task, values);
    for (int i = 0; i < self->task->search.count; i++) {
        if (!self->is_built_in[i])
            continue;
        int count = (int)count_values(candidate_parameter(self, i));
        values[i] = candidate_parameter(self, i)->min + reader % count;
        reader /= count;
    }
}

static bool count_readers(candidates *self, failure *why) {
    double count = 1;
    phrase names = {0};
    for (int i = 0; i < self->task->search.count; i++) {
        if (!self->is_built_in[i] || count_values(candidate_parameter(self, i)) == 1)
            continue;
        count *= count_values(candidate_parameter(self, i));
        phrase_add(&names, "%s%s", names.length ? " and " : "", candidate_parameter(self, i)->name);
    }
    if (count <= READERS_MAX) {
        self->reader_count = (int)count;
        return true;
    }
    failure_set(
        why,
        "the compiler needs the value of %s, so tuning would take %.0f builds; the limit is %d",
        names.text, count, READERS_MAX);
    set_message(why->evidence, "%s", buffer_text(&self->said));
    return fail_hint(why, "give a narrower range, as in --param NAME=2:6");
}

// Values far from the start, so that a build which does not heed one is found out. They are no
// round numbers: with those, a compiler's own rounding can tip int(0.1 * x) either way.
static void choose_test_values(candidates *self) {
    for (int i = 0; i < self->task->search.count; i++) {
        const search_parameter *each = candidate_parameter(self, i);
        // They go up and down by turns, unless they start at that end.
        bool goes_up = i % 2 == 0 ? each->start < each->max : each->start == each->min;
        double share = 0.7 + 0.15 * sin(i + 1);
        double step = share * ((goes_up ? each->max : each->min) - each->start);
        self->plain_values[i] = tuning_round(each, each->start + step);
    }
}

static bool reads_any(const candidates *self) {
    for (int i = 0; i < self->task->search.count; i++)
        if (candidate_is_read(self, i))
            return true;
    return false;
}

static bool build_readers(candidates *self, failure *why) {
    for (int i = 0; i < self->reader_count; i++) {
        double values[SEARCH_PARAMETERS_MAX];
        values_of_reader(self, i, values);
        if (!candidate_lay_out(self, &self->readers[i], values, reads_any(self), NULL, why))
            return false;
    }
    if (!candidate_lay_out(self, &self->plain, self->plain_values, false, NULL, why))
        return false;
    return candidate_compile(self, self->reader_count, reads_any(self), why);
}

static bool has_said(const candidates *self, word name) {
    for (const char *at = buffer_text(&self->said); *at;) {
        word said = {at, (int)strspn(at, WORD_CHARACTERS)};
        if (tokens_are_same(said, name))
            return true;
        at += said.length > 0 ? said.length : 1;
    }
    return false;
}

// Whether the compiler's errors name the parameter's constant or macro.
static bool is_blamed(const candidates *self, int index) {
    const found_number *place = &self->places[index];
    if (place->number)
        return has_said(self, constant_name(&self->source.files[place->file], place->owner));
    string_list macros = tuning_macros(self->task);
    char *placeholder = xsprintf("{%s}", candidate_parameter(self, index)->name);
    bool is_found = false;
    for (int i = 0; i < macros.count; i++) {
        const char *name = macros.at[i] + strlen("-D");
        if (strstr(name, placeholder))
            is_found |= has_said(self, (word){name, (int)strcspn(name, "=(")});
    }
    free(placeholder);
    string_list_destroy(&macros);
    return is_found;
}

// Builds in the blamed integer that has the fewest values. Returns false if there is none.
static bool build_one_more_in(candidates *self) {
    int best = -1;
    for (int i = 0; i < self->task->search.count; i++) {
        const search_parameter *each = candidate_parameter(self, i);
        if (!candidate_is_read(self, i) || !each->is_integer || !is_blamed(self, i))
            continue;
        if (best < 0 || count_values(each) < count_values(candidate_parameter(self, best)))
            best = i;
    }
    if (best >= 0)
        self->is_built_in[best] = true;
    return best >= 0;
}

static bool fail_to_build(const candidates *self, failure *why) {
    phrase names = {0};
    for (int i = 0; i < self->task->search.count; i++)
        if (self->is_compiled[i] && is_blamed(self, i))
            phrase_add(&names, "%s%s", names.length ? ", " : "",
                       candidate_parameter(self, i)->name);
    failure_set(why,
                "cannot tune %s: %s does not compile when ref turns the constants into variables",
                names.length ? names.text : "these constants", candidate_own_bot(self)->name);
    set_message(why->evidence, "%s", buffer_text(&self->said));
    return fail_hint(
        why,
        "leave that constant out of --param, or change the line that needs it at compile time");
}

static bool find_places(candidates *self, failure *why) {
    const tuning *task = self->task;
    for (int i = 0; i < task->search.count; i++) {
        const search_parameter *each = candidate_parameter(self, i);
        if (task->places[i].offset > 0)
            self->places[i] = bot_source_find(&self->source, task->places[i]);
        if (task->places[i].offset > 0 && !self->places[i].number)
            return fail(why, "the tuning's copy of the bot has no constant %s", each->name);
        bool is_enumerator =
            self->places[i].number && self->places[i].owner->kind == CONSTANT_ENUMERATOR;
        self->is_compiled[i] = self->places[i].number || tuning_is_in_macro(task, i);
        self->is_built_in[i] = self->is_compiled[i] && (each->min == each->max || is_enumerator);
    }
    return true;
}

static bool needs_builds(const tuning *task) {
    const language *own = task->setup.field.at[0].files.language;
    for (int i = 0; own && i < task->search.count; i++)
        if (task->places[i].offset > 0 || (own->syntax == SYNTAX_C && tuning_is_in_macro(task, i)))
            return true;
    return false;
}

bool candidates_open(tuning *task, failure *why) {
    const file_set *files = &task->setup.field.at[0].files;
    if (task->main_file[0] && !bot_source_can_read(files))
        return fail(why, "the tuning has constants, but its bot is not a source file");
    if (!needs_builds(task))
        return true;
    candidates *self = xcalloc(1, sizeof *self);
    self->task = task;
    task->builds = self;
    if (!bot_source_read(&self->source, files, why) || !find_places(self, why))
        return false;
    choose_test_values(self);
    while (count_readers(self, why)) {
        if (build_readers(self, why))
            return true;
        if (self->said.length == 0)
            return false;
        if (!build_one_more_in(self))
            return fail_to_build(self, why);
    }
    return false;
}

void candidates_close(tuning *task) {
    candidates *self = task->builds;
    if (!self)
        return;
    for (int i = 0; i < READERS_MAX; i++)
        bot_destroy(&self->readers[i]);
    bot_destroy(&self->plain);
    bot_source_destroy(&self->source);
    buffer_destroy(&self->said);
    free(self);
    task->builds = NULL;
}

// Playing.

static void order_command(const tuning *task, const double values[], game_order *order) {
    char command[TUNING_COMMAND_SIZE];
    tuning_command(task, values, command);
    buffer_add_text(&order->variant, command);
}

static void order_reader(candidates *self, const double values[], game_order *order) {
    order_command(self->task, values, order);
    order->other_build = &self->readers[reader_for(self, values)];
    for (int i = 0; i < self->task->search.count; i++)
        if (candidate_is_read(self, i))
            string_list_take(&order->variables,
                             xsprintf(VALUE_VARIABLE "=%.17g", i,
                                      tuning_round(candidate_parameter(self, i), values[i])));
}

static bool are_same(const tuning *task, const double a[], const double b[]) {
    for (int i = 0; i < task->search.count; i++) {
        const search_parameter *each = &task->search.parameters[i];
        if (tuning_round(each, a[i]) != tuning_round(each, b[i]))
            return false;
    }
    return true;
}

void candidates_order(tuning *task, const double values[], game_order *order) {
    candidates *self = task->builds;
    bool is_adopted = self && self->has_adopted && are_same(task, values, self->plain_values);
    if (self && !is_adopted) {
        order_reader(self, values, order);
        return;
    }
    order_command(task, values, order);
    order->other_build = is_adopted ? &self->plain : NULL;
}

void candidates_order_own(const tuning *task, game_order *order) {
    double start[SEARCH_PARAMETERS_MAX];
    tuning_start_values(task, start);
    order_command(task, start, order);
}

bool candidates_is_unchanged(const tuning *task, const double values[]) {
    double own[SEARCH_PARAMETERS_MAX];
    tuning_start_values(task, own);
    for (int i = 0; task->builds && i < task->search.count; i++) {
        const source_number *number = task->builds->places[i].number;
        if (number && number->written.value != own[i])
            own[i] = NAN;
    }
    return are_same(task, values, own);
}

static void order_test(void *context, int side, game_order *order) {
    candidates *self = context;
    if (side == 0) {
        order_reader(self, self->plain_values, order);
        return;
    }
    order_command(self->task, self->plain_values, order);
    order->other_build = &self->plain;
}

bool candidates_test(tuning *task, worker_group *workers, likeness *answer, failure *why) {
    *answer = LIKENESS_ALIKE;
    if (!task->builds || !reads_any(task->builds))
        return true;
    if (!likeness_test(workers, order_test, task->builds, answer, why))
        return false;
    if (workers->signal || *answer != LIKENESS_DIFFERENT)
        return true;
    failure_set(
        why, "cannot tune %s: it plays differently when ref turns these constants into variables",
        candidate_own_bot(task->builds)->name);
    return fail_hint(why, "a constant may be used as text, or before it is set (by a global of "
                          "another file, for example); try each --param alone to find which");
}

bool candidates_adopt(tuning *task, const double values[], const char *folder, failure *why) {
    candidates *self = task->builds;
    if (!self)
        return true;
    memcpy(self->plain_values, values, (size_t)task->search.count * sizeof *values);
    self->has_adopted = true;
    buffer diff = {0};
    bool ok = candidate_lay_out(self, &self->plain, values, false, &diff, why);
    if (ok && task->main_file[0])
        ok = tuned_source_save(&self->plain.files, &diff, folder, why);
    buffer_destroy(&diff);
    if (!ok)
        return false;
    return candidate_compile(self, 0, true, why) || fail_prefix(why, "the tuned source");
}
