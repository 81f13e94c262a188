#include "referee/cli/judge_options.h"

#include "replays/outcome.h"
#include "support/system/memory.h"

#include <string.h>

#define OPTIONS_OF_REFEREE                                                                         \
    OPTIONS_OF_LIMITS, OPT_READY_MS_A, OPT_READY_MS_B, OPT_MOVE_MS_A, OPT_MOVE_MS_B, OPT_WARM,     \
        OPT_TRACE
#define OPTIONS_OF_RULES                                                                           \
    OPT_RULES, OPT_NP, OPT_KP, OPT_LUCK, OPT_SPRT_MARGIN, OPT_DEALS, OPT_INPUT, OPT_STDIO

static bool refuse_limit(const char *what, failure *why) {
    failure_set(why, "%s cannot go with --judge, as the judge runs the bots and ref does not",
                what);
    return fail_hint(
        why, "set this in the judge's own command; --judge-ms limits the time of a whole game");
}

static void note_gaps(const invocation *call, const char *line) {
    if (!strstr(line, "{a}") || !strstr(line, "{b}"))
        term_note(&call->err,
                  "warning: --judge lacks {a} or {b}, so the judge is not told which bots play");
    else if (!strstr(line, "{seed}"))
        term_note(&call->err, "note: --judge has no {seed}; unless the judge deals at random, the "
                              "games repeat and intervals are too narrow");
}

bool judge_read_options(const invocation *call, play_setup *setup, failure *why) {
    const arguments *given = &call->given;
    outside_judge *judge = &setup->judge;
    if (given->value[OPT_JUDGE]) {
        if (!judge->command) {
            judge->limit_ms = JUDGE_MS_DEFAULT;
            judge->has_short_seeds = true;
        }
        replace_string(&judge->command, xstrdup(given->value[OPT_JUDGE]));
        if (!judge->version.text[0])
            note_gaps(call, judge->command);
    }
    if (!judge->command)
        return !given->value[OPT_JUDGE_MS] || fail(why, "--judge-ms works only with --judge");
    setup->rules = &judged_rules;
    setup->limits = (game_limits){0};
    const char *stray = options_first_given(given, OPTIONS(OPTIONS_OF_REFEREE));
    if (stray)
        return refuse_limit(stray, why);
    stray = options_first_given(given, OPTIONS(OPTIONS_OF_RULES));
    if (stray)
        return fail(why,
                    "%s cannot go with --judge: it needs the rules, which only the judge knows",
                    stray);
    return option_int(given, OPT_JUDGE_MS, 0, LIMIT_MS_MAX, &judge->limit_ms, why);
}

// Only the judge knows how to greet a bot, so there are no trial starts to find a mistake.
static bool check_bot(const invocation *call, const bot_entry *bot, failure *why) {
    const char *missing = bot->launch.missing_script;
    if (bot->ready_ms != LIMIT_UNSET || bot->move_ms != LIMIT_UNSET) {
        refuse_limit("a time limit for one bot", why);
        return bot_fail(bot, why);
    }
    if (bot->launch.is_human)
        return fail(why, "a human cannot play under --judge");
    if (missing && !bot->launch.uses_shell) {
        failure_set(why, "%s: no such file", missing);
        return bot_fail(bot, why);
    }
    if (missing)
        term_note(&call->err, "warning: the command of %s names %s, which does not exist",
                  bot->name, missing);
    return true;
}

bool judge_prepare(const invocation *call, play_setup *setup, failure *why) {
    if (!setup->judge.command)
        return true;
    for (int i = 0; i < setup->field.count; i++)
        if (!check_bot(call, &setup->field.at[i], why))
            return false;
    return setup->judge.folder || judge_resolve(&setup->judge, ".", why);
}
