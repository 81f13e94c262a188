#include "referee/cli/bot_help.h"
#include "referee/cli/help.h"
#include "referee/cli/pooled.h"
#include "referee/cli/spelling.h"
#include "support/system/program.h"

#include <string.h>

static const command *find_command(const char *name, failure *why) {
    spelling guess = {.typed = name};
    for (int i = 1; command_at(i); i++) {
        const command *each = command_at(i);
        if (command_is_subcommand(each))
            continue;
        if (strcmp(each->name, name) == 0)
            return each;
        spelling_consider(&guess, each->name);
    }
    failure_set(why, "unknown command '%s'", name);
    if (guess.best)
        failure_hint(why, "did you mean ref %s?", guess.best);
    else
        failure_hint(why, "to play a game: ref --bot-a CMD --bot-b CMD; for the rest: ref --help");
    return NULL;
}

static bool check_operands(const command *chosen, const string_list *operands, failure *why) {
    int usage_length = (int)strcspn(chosen->usage, "\n");
    if (operands->count < chosen->min_operands)
        return fail(why, "usage: %.*s", usage_length, chosen->usage);
    if (operands->count <= chosen->max_operands)
        return true;
    failure_set(why, "unexpected argument '%s'", operands->at[chosen->max_operands]);
    bool plays_bots = options_include(chosen->options, OPT_MOVE_MS);
    if (plays_bots)
        return fail_hint(why,
                         "a bot's command goes in one pair of quotes, as in \"python3 bot.py\"");
    return fail_hint(why, "usage: %.*s", usage_length, chosen->usage);
}

// Gives a mistake in the usage a hint, unless it has a better one. Returns false.
static bool point_to_help(const command *chosen, failure *why) {
    if (!why->hint[0])
        failure_hint(why, "see ref %s%s--help", chosen->name, chosen->name[0] ? " " : "");
    return false;
}

// `texts` are the arguments after the command's name.
static bool run_command(invocation *call, const command *chosen, bool wants_help, int count,
                        char **texts, failure *why) {
    arguments *given = &call->given;
    if (!arguments_parse(given, count, texts, chosen->options, why))
        return point_to_help(chosen, why);
    if (wants_help || given->value[OPT_HELP]) {
        const command *subcommand = command_find_subcommand(chosen->name, &given->operands);
        help_print(subcommand ? subcommand : chosen, stdout);
        return true;
    }
    if (given->value[OPT_VERSION]) {
        printf("ref " REF_VERSION "\n");
        return true;
    }
    bundled_bot bot;
    if (bot_help_is_asked(given, &bot))
        return bot_help_print(call, &bot, why);
    if (options_include(chosen->options, OPT_AS_FIRST) && !pooled_select(call, why))
        return false;
    if (!check_operands(chosen, &given->operands, why))
        return point_to_help(chosen, why);
    int jobs;
    if (!setup_jobs(call, &jobs, why))
        return false;
    game_lines_use_threads(jobs);
    return chosen->run(call, why);
}

// Returns whether the name is one of those, besides commands and bots, that `ref help` knows.
static bool print_topic(const char *name) {
    const game_rules *rules = rules_named(name);
    if (rules) {
        help_print_game(descriptor_of(rules), stdout);
        return true;
    }
    if (strcmp(name, "options") == 0) {
        help_print_options(command_at(0), stdout);
        return true;
    }
    return false;
}

static bool is_help_flag(const char *text) {
    return strcmp(text, "--help") == 0 || strcmp(text, "-h") == 0;
}

static bool dispatch(invocation *call, int count, char **texts, failure *why) {
    if (count == 0) {
        help_print(command_at(0), stderr);
        call->status = EXIT_TROUBLE;
        return true;
    }
    bool wants_help = strcmp(texts[0], "help") == 0;
    if (wants_help) {
        count--;
        texts++;
    }
    if (count == 0 || texts[0][0] == '-')
        return run_command(call, command_at(0), wants_help, count, texts, why);

    const char *name = texts[0];
    bool asks_about_name = wants_help || (count == 2 && is_help_flag(texts[1]));
    bundled_bot bot;
    if (asks_about_name && catalogue_find(words_of(name).all, &bot))
        return bot_help_print(call, &bot, why);
    if (wants_help && print_topic(name))
        return true;
    const command *chosen = find_command(name, why);
    if (!chosen)
        return false;
    return run_command(call, chosen, wants_help, count - 1, texts + 1, why);
}

int main(int argc, char **argv) {
    failure why = {0};
    bool ok = program_prepare(&argc, &argv, &why);
    invocation call = {.out = terminal_of(stdout), .err = terminal_of(stderr)};
    progress line = progress_on(&call.err);
    call.line = &line;
    if (ok)
        ok = dispatch(&call, argc - 1, argv + 1, &why);
    progress_clear(&line);
    arguments_destroy(&call.given);
    selection_destroy(&call.selection);

    // Output that cannot be written is a failure too, but it does not replace an earlier one.
    int signal_number;
    failure later_failure;
    if (!program_flush(&signal_number, ok ? &why : &later_failure))
        ok = false;
    if (signal_number)
        return status_after_signal(signal_number);
    if (!ok) {
        term_failure(&call.err, &why);
        return EXIT_TROUBLE;
    }
    return call.status;
}
