#include "referee/tune/candidate_build.h"

#include "referee/tune/diff.h"
#include "referee/tune/rewrite.h"

#include <stdlib.h>
#include <string.h>

#define READING_HEADER "ref-values.h"

const bot_entry *candidate_own_bot(const candidates *self) {
    return &self->task->setup.field.at[0];
}

const search_parameter *candidate_parameter(const candidates *self, int index) {
    return &self->task->search.parameters[index];
}

bool candidate_is_read(const candidates *self, int index) {
    return self->is_compiled[index] && !self->is_built_in[index];
}

static void choose_settings(const candidates *self, const double values[], bool reads,
                            setting settings[]) {
    for (int i = 0; i < self->task->search.count; i++)
        settings[i] = (setting){self->places[i], reads && candidate_is_read(self, i),
                                tuning_round(candidate_parameter(self, i), values[i])};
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
    const bot_entry *own = candidate_own_bot(self);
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

bool candidate_lay_out(candidates *self, bot_entry *bot, const double values[], bool reads,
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

static void keep_output(void *context, const char *text) {
    buffer *said = context;
    if (said->length == 0)
        buffer_add_text(said, text);
}

bool candidate_compile(candidates *self, int readers, bool has_plain, failure *why) {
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
    shop->show_note = NULL;
    bool ok = builds_run(builds, count, shop, &(int){0}, why);
    shop->show_output = NULL;
    if (!ok)
        set_message(why->evidence, "%s", buffer_text(&self->said));
    return ok;
}
