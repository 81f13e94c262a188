#include "referee/cli/command.h"

#include "bots/catalogue.h"
#include "replays/descriptor.h"

#include <string.h>

enum { SPELLING_WIDTH = 27 };

static void print_lines(FILE *out, const char *first_prefix, const char *prefix,
                        const char *lines) {
    for (const char *line = lines; *line; line += strcspn(line, "\n") + 1)
        fprintf(out, "%s%.*s\n", line == lines ? first_prefix : prefix, (int)strcspn(line, "\n"),
                line);
}

static void print_option(const option *self, FILE *out) {
    phrase spellings;
    phrase_set(&spellings, "%s%s%s", self->letter ? self->letter : "  ", self->letter ? ", " : "  ",
               self->name);
    if (self->value)
        phrase_add(&spellings, " %s", self->value);
    if (spellings.length >= SPELLING_WIDTH)
        fprintf(out, "  %s\n  %*s", spellings.text, SPELLING_WIDTH, "");
    else
        fprintf(out, "  %-*s", SPELLING_WIDTH, spellings.text);
    fprintf(out, "%s%s%s\n", self->help, self->alias ? "; also " : "",
            self->alias ? self->alias : "");
}

static void print_overview(FILE *out) {
    fputs("\nCommands, each with its own --help:\n", out);
    const command *each;
    for (int i = 1; (each = command_at(i)); i++)
        fprintf(out, "  %-12s%s\n", each->name, each->summary);

    fputs("\nA bot is a source file, a program, a command line, or one of these (see ref help "
          "NAME):\n ",
          out);
    bundled_bot bot;
    for (int i = 0; catalogue_at(i, &bot) && bot.rules == descriptor_at(0)->rules; i++)
        fprintf(out, " %s", bot.name);
    fputs("\nOther --rules, each with the bots NAME-solver and NAME-random:\n ", out);
    for (int i = 1; descriptor_at(i); i++)
        fprintf(out, " %s", descriptor_at(i)->rules->name);
    fputc('\n', out);
}

void command_print_help(const command *self, FILE *out) {
    print_lines(out, "Usage: ", "       ", self->usage);
    fprintf(out, "\n%s.\n\nExamples:\n", self->summary);
    print_lines(out, "  ", "  ", self->examples);
    if (!self->name[0])
        print_overview(out);
    fputs("\nOptions:\n", out);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (options_include(self->options, (option_id)id))
            print_option(&options[id], out);
}
