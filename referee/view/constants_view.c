#include "referee/view/constants_view.h"

#include "referee/tune/choice.h"
#include "support/terminal/grid.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

enum { NUMBERS_SHOWN = 4 };

static phrase describe_values(const number_list *numbers) {
    phrase text = {0};
    for (int i = 0; i < numbers->count && i < NUMBERS_SHOWN; i++) {
        literal plain = numbers->at[i].written;
        plain.suffix[0] = '\0';
        buffer number = {0};
        literal_write(&plain, &number);
        phrase_add(&text, "%s%s", i ? ", " : "", number.data);
        buffer_destroy(&number);
    }
    if (numbers->count > NUMBERS_SHOWN)
        phrase_add(&text, "...");
    return text;
}

static void add_row(grid *rows, const bot_source *source, int file, const constant *each) {
    word name = constant_name(&source->files[file], each);
    search_parameter first = choice_default(each, &each->numbers.at[0]);
    grid_add(rows, BOLD, "%.*s", name.length, name.text);
    grid_add(rows, PLAIN, "%s", describe_values(&each->numbers).text);
    if (each->numbers.count > 1)
        grid_add(rows, DIM, "%d numbers, each from half to twice its value", each->numbers.count);
    else
        grid_add(rows, DIM, "%.15g to %.15g%s", first.min, first.max,
                 first.is_integer ? ", whole numbers" : "");
    grid_add(rows, DIM, "%s:%d", source->names->at[file].name,
             constant_line(&source->files[file], each));
}

void view_constants(const terminal *out, const bot_source *source, const char *bot) {
    grid rows = {.alignment = "llll"};
    int count = 0;
    for (int file = 0; file < source->count; file++) {
        for (int i = 0; i < source->files[file].count; i++) {
            const constant *each = &source->files[file].constants[i];
            if (!choice_is_offered(source, file, each))
                continue;
            if (count++ == 0)
                grid_add_headings(&rows, "name|value|default range|where");
            add_row(&rows, source, file, each);
        }
    }
    const char *main = source->names->at[0].name;
    if (count == 0) {
        term_line(out, BOLD, "%s has no constant to tune.", main);
        term_line(out, PLAIN, "Give a number a name at the top of the file, and use that name.");
        return;
    }
    term_line(out, BOLD, "%s has %d constant%s to tune.", main, count, plural(count));
    term_newline(out);
    grid_print(&rows, out);
    term_newline(out);
    term_field(out, "next", "ref tune %s --param NAME...", bot);
}

static void write_numbers(const bot_source *source, int file, const constant *each,
                          json_node list) {
    for (int i = 0; i < each->numbers.count; i++) {
        search_parameter found = choice_default(each, &each->numbers.at[i]);
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "name", each->numbers.at[i].name);
        json_add_string(node, "file", source->names->at[file].name);
        json_add_int(node, "line", constant_line(&source->files[file], each));
        json_add_exact(node, "value", found.start);
        json_add_exact(node, "min", found.min);
        json_add_exact(node, "max", found.max);
        json_add_bool(node, "integer", found.is_integer);
    }
}

void constants_write(const bot_source *source, json_node root) {
    json_node list = json_add_array(root, "constants");
    for (int file = 0; file < source->count; file++)
        for (int i = 0; i < source->files[file].count; i++)
            if (choice_is_offered(source, file, &source->files[file].constants[i]))
                write_numbers(source, file, &source->files[file].constants[i], list);
}

static void print_diff_line(const terminal *out, const char *bytes, size_t size) {
    char *line = escape_output_copy(bytes, size);
    for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t'))
        *tab = ' ';
    if (line[0] == '-')
        term_line(out, BAD, "%s", line);
    else
        term_line(out, line[0] == '+' ? GOOD : DIM, "%s", line);
    free(line);
}

// Its lines may come from files of several encodings.
static void print_diff(const terminal *out, const char *path, const char *diff) {
    term_field(out, "diff", "%s", path);
    term_newline(out);
    while (*diff) {
        size_t length = strcspn(diff, "\r\n");
        print_diff_line(out, diff, length);
        diff += length;
        diff += strspn(diff, "\r\n");
    }
}

static bool tunes_other_files(const tuning *task) {
    for (int i = 0; i < task->search.count; i++)
        if (task->places[i].file > 0)
            return true;
    return false;
}

void view_tuned_source(const terminal *out, const tuning *task, const char *folder) {
    char *source = tuning_source_path(task, folder);
    if (!source)
        return;
    term_field(out, "source", "%s", source);
    if (tunes_other_files(task))
        term_field(out, "hint",
                   "some values are in other files, so copy all the files in %s/" TUNED_FOLDER,
                   folder);
    char *path = path_join(folder, TUNED_DIFF_FILE);
    buffer diff = {0};
    if (file_read(path, SOURCE_TEXT_MAX, &diff, &(failure){0}) && diff.length > 0)
        print_diff(out, path, diff.data);
    buffer_destroy(&diff);
    free(path);
    free(source);
}

void tuned_source_write(const tuning *task, const char *folder, json_node root) {
    char *source = tuning_source_path(task, folder);
    if (!source)
        return;
    char *diff = path_join(folder, TUNED_DIFF_FILE);
    json_add_string(root, "source", source);
    json_add_string(root, "diff", diff);
    free(diff);
    free(source);
}
