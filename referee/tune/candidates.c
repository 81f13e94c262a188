#include "referee/tune/candidates.h"

#include "referee/tune/diff.h"
#include "referee/tune/rewrite.h"
#include "referee/tune/tuned_source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define READING_HEADER "ref-values.h"
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { READERS_MAX = 32 };

struct candidates {
    tuning *task;
    bot_source source;
    found_number places[SEARCH_PARAMETERS_MAX];
    bool is_compiled[SEARCH_PARAMETERS_MAX]; // It is a constant, or is in a -D macro.
    bool is_built_in[SEARCH_PARAMETERS_MAX];

    bot_entry readers[READERS_MAX];
    int reader_count;
    bot_entry plain; // the source with these values: first for the test, and then the tuned one
    double plain_values[SEARCH_PARAMETERS_MAX];
    bool has_adopted;

    int folders; // that have been made for builds
    buffer said; // by the compiler whose build has failed
};

static const bot_entry *own_bot(const candidates *self) {
    return &self->task->setup.field.at[0];
}

static const search_parameter *parameter_at(const candidates *self, int index) {
    return &self->task->search.parameters[index];
}

static bool is_read(const candidates *self, int index) {
    return self->is_compiled[index] && !self->is_built_in[index];
}

// Making a build.

static void choose_settings(const candidates *self, const double values[], bool reads,
                            setting settings[]) {
    for (int i = 0; i < self->task->search.count; i++)
        settings[i] = (setting){self->places[i], reads && is_read(self, i),
                                tuning_round(parameter_at(self, i), values[i])};
}

// The pattern's macros, with the settings put in. `varying` is given the names of those that read.
static string_list fill_macros(const tuning *task, const setting settings[], string_list *varying) {
    string_list texts = {0};
    for (int i = 0; i < task->search.count; i++) {
        literal value = {settings[i].value, .is_integer = task->search.parameters[i].is_integer};
        buffer text = {0};
        if (settings[i].is_read)
            rewrite_add_c_reading(&value, i, &text);
        else
            literal_write(&value, &text);
        string_list_take(&texts, buffer_release(&text));
    }
    string_list macros = tuning_macros(task);
    for (int i = 0; i < macros.count; i++) {
        replace_string(&macros.at[i], tuning_fill(task, macros.at[i], &texts));
        const char *name = macros.at[i] + strlen("-D");
        if (strstr(name, "ref_values"))
            string_list_take(varying, xstrndup(name, strcspn(name, "=(")));
    }
    string_list_destroy(&texts);
    return macros;
}

// Makes `bot` a bot like the user's, with a copy of its files.
static bool copy_bot(candidates *self, bot_entry *bot, failure *why) {
    const bot_entry *own = own_bot(self);
    *bot = (bot_entry){.command = xstrdup(own->command),
                       .name = xstrdup(own->name),
                       .folder = xstrdup_or_null(own->folder),
                       .build.flavour = own->build.flavour,
                       .ready_ms = own->ready_ms,
                       .move_ms = own->move_ms,
                       .plays_from_copy = true,
                       .work = xsprintf("%s-tuned-%d", own->work, ++self->folders),
                       .has_written = true};
    string_list_add_all(&bot->variables, &own->variables, 0); // They may choose its interpreter.
    for (int i = 0; i < own->watched.count; i++)              // A sandbox shows it these.
        watch_list_add(&bot->watched, own->watched.at[i].path, own->watched.at[i].checksum);
    if (!file_set_open(&bot->files, own->files.folder, why))
        return false;
    bot->files.language = own->files.language;
    for (int i = 0; i < own->files.count; i++) {
        const bot_file *file = &own->files.at[i];
        if (!file_set_add(&bot->files, file->name, file->path, file->role, why))
            return false;
    }
    char *root = bot_copy_root(bot);
    bool ok = file_set_move_to_copy(&bot->files, root, why);
    free(root);
    return ok;
}

// `diff`, unless it is NULL, is given the changes.
static bool write_changes(const candidates *self, const bot_entry *bot, const setting settings[],
                          const string_list *macros, buffer *diff, failure *why) {
    buffer *texts = xcalloc((size_t)self->source.count, sizeof *texts);
    rewrite_source(&self->source, settings, self->task->search.count, macros, texts);
    bool ok = true;
    for (int i = 0; i < self->source.count; i++) {
        if (ok && texts[i].length > 0) {
            disk_remove(bot->files.at[i].path); // It may be read-only.
            ok = file_write(bot->files.at[i].path, &texts[i], why);
        }
        if (diff && texts[i].length > 0)
            diff_add(bot->files.at[i].name, &self->source.files[i].text, &texts[i], diff);
        buffer_destroy(&texts[i]);
    }
    free(texts);
    return ok;
}

static bool add_c_header(bot_entry *bot, const setting settings[], int count, failure *why) {
    string_list_add(&bot->build.defines, "-include" READING_HEADER);
    buffer text = {0};
    rewrite_add_c_header(settings, count, &text);
    return file_write_in(bot->files.folder, READING_HEADER, &text, why) &&
           file_set_add(&bot->files, READING_HEADER, NULL, FILE_IMPORTED, why);
}

// Lays out the files of a build, which either `reads` its values or is the plain source.
static bool lay_out(candidates *self, bot_entry *bot, const double values[], bool reads,
                    buffer *diff, failure *why) {
    bot_destroy(bot);
    if (!copy_bot(self, bot, why))
        return false;
    setting settings[SEARCH_PARAMETERS_MAX];
    choose_settings(self, values, reads, settings);
    bool is_c = bot->files.language->syntax == SYNTAX_C;
    string_list varying = {0};
    if (is_c)
        bot->build.defines = fill_macros(self->task, settings, &varying);
    bool ok = write_changes(self, bot, settings, &varying, diff, why);
    string_list_destroy(&varying);
    if (!ok || !is_c || !reads)
        return ok;
    return add_c_header(bot, settings, self->task->search.count, why);
}

static void keep_output(void *said, const char *text) {
    if (((buffer *)said)->length == 0)
        buffer_add_text(said, text);
}

// Builds the plain source, and so many of the readers.
static bool compile(candidates *self, int readers, bool has_plain, failure *why) {
    build *builds[READERS_MAX + 1];
    int count = readers + has_plain;
    for (int i = 0; i < count; i++) {
        bot_entry *bot = i < readers ? &self->readers[i] : &self->plain;
        bot_prepare_build(bot);
        builds[i] = &bot->build;
    }
    buffer_destroy(&self->said);
    workshop *shop = &self->task->setup.field.shop;
    shop->context = &self->said;
    shop->show_output = keep_output;
    shop->show_progress = NULL;
    shop->show_note = NULL;
    bool ok = builds_run(builds, count, shop, &(int){0}, why);
    shop->show_output = NULL;
    if (!ok)
        set_message(why->evidence, "%s", buffer_text(&self->said));
    return ok;
}

// The readers.

static double count_values(const search_parameter *parameter) {
    return parameter->max > parameter->min ? parameter->max - parameter->min + 1 : 1;
}

// The readers are numbered through the values that are built in, as a counter runs through digits.
static int reader_for(const candidates *self, const double values[]) {
    int reader = 0;
    for (int i = self->task->search.count - 1; i >= 0; i--) {
        const search_parameter *each = parameter_at(self, i);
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
        int count = (int)count_values(parameter_at(self, i));
        values[i] = parameter_at(self, i)->min + reader % count;
        reader /= count;
    }
}

static bool count_readers(candidates *self, failure *why) {
    double count = 1;
    phrase names = {0};
    for (int i = 0; i < self->task->search.count; i++) {
        if (!self->is_built_in[i] || count_values(parameter_at(self, i)) == 1)
            continue;
        count *= count_values(parameter_at(self, i));
        phrase_add(&names, "%s%s", names.length ? " and " : "", parameter_at(self, i)->name);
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
        const search_parameter *each = parameter_at(self, i);
        bool goes_up = i % 2 == 0 ? each->start < each->max : each->start == each->min;
        double share = 0.7 + 0.15 * sin(i + 1);
        double step = share * ((goes_up ? each->max : each->min) - each->start);
        self->plain_values[i] = tuning_round(each, each->start + step);
    }
}

static bool reads_any(const candidates *self) {
    for (int i = 0; i < self->task->search.count; i++)
        if (is_read(self, i))
            return true;
    return false;
}

static bool build_readers(candidates *self, failure *why) {
    for (int i = 0; i < self->reader_count; i++) {
        double values[SEARCH_PARAMETERS_MAX];
        values_of_reader(self, i, values);
        if (!lay_out(self, &self->readers[i], values, reads_any(self), NULL, why))
            return false;
    }
    if (!lay_out(self, &self->plain, self->plain_values, false, NULL, why))
        return false;
    return compile(self, self->reader_count, reads_any(self), why);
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
    char *placeholder = xsprintf("{%s}", parameter_at(self, index)->name);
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
        const search_parameter *each = parameter_at(self, i);
        if (!is_read(self, i) || !each->is_integer || !is_blamed(self, i))
            continue;
        if (best < 0 || count_values(each) < count_values(parameter_at(self, best)))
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
            phrase_add(&names, "%s%s", names.length ? ", " : "", parameter_at(self, i)->name);
    failure_set(why,
                "cannot tune %s: %s does not compile when ref turns the constants into variables",
                names.length ? names.text : "these constants", own_bot(self)->name);
    set_message(why->evidence, "%s", buffer_text(&self->said));
    return fail_hint(
        why,
        "leave that constant out of --param, or change the line that needs it at compile time");
}

static bool find_places(candidates *self, failure *why) {
    const tuning *task = self->task;
    for (int i = 0; i < task->search.count; i++) {
        const search_parameter *each = parameter_at(self, i);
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
        if (is_read(self, i))
            string_list_take(&order->variables,
                             xsprintf(VALUE_VARIABLE "=%.17g", i,
                                      tuning_round(parameter_at(self, i), values[i])));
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
        own_bot(task->builds)->name);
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
    bool ok = lay_out(self, &self->plain, values, false, &diff, why);
    if (ok && task->main_file[0])
        ok = tuned_source_save(&self->plain.files, &diff, folder, why);
    buffer_destroy(&diff);
    if (!ok)
        return false;
    return compile(self, 0, true, why) || fail_prefix(why, "the tuned source");
}
