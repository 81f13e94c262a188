// `ref starter`: copies a complete bot into the current folder.
#include "referee/cli/setup.h"

#include "referee/bot/command.h"
#include "referee/store/output_guard.h"
#include "support/files/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *names; // by which a user may ask for it
    const char *source;
    const char *target;
} starter;

static const starter starters[] = {
    {"c", "starter.c", "mybot.c"},
    {"cpp c++", "starter.cpp", "mybot.cpp"},
    {"python py", "starter.py", "mybot.py"},
};

static const starter *find_starter(const char *name) {
    for (int i = 0; i < COUNT_OF(starters); i++) {
        words names = words_of(starters[i].names);
        for (int k = 0; k < names.count; k++)
            if (word_is(names.at[k], name))
                return &starters[i];
    }
    return NULL;
}

static void say_next_step(const invocation *call, const starter *chosen, const char *target) {
    if (language_of(target) != language_of(chosen->target)) {
        term_line(&call->out, PLAIN, "Wrote %s. To play it, give it a name that ends in %s.",
                  target, strrchr(chosen->target, '.'));
        return;
    }
    char *bot = shell_quoted(target);
    term_line(&call->out, PLAIN,
              "Wrote %s, a bot for %s. Edit choose_bid and choose_put, and play it with:", target,
              descriptor_at(0)->title);
    term_line(&call->out, BOLD, "  ref --bot-a %s --bot-b sample", bot);
    free(bot);
}

static bool copy_starter(const starter *chosen, const char *target, failure *why) {
    if (!output_guard_check(&(output_file){.path = target}, 1, &(string_list){0}, NULL, why))
        return false;
    char *source =
        command_find_own_file("../starters", REF_DATA_FROM_BIN "/starters", chosen->source);
    if (!source)
        return fail(why, "%s is missing from this installation", chosen->source);
    buffer text = {0};
    bool ok = file_read(source, MIB, &text, why) && file_write(target, &text, why);
    buffer_destroy(&text);
    free(source);
    return ok;
}

// The starters play the default game. Another may be named with --rules, or in place of a language.
static bool check_game(const arguments *given, failure *why) {
    const char *name = given->value[OPT_RULES];
    if (!name && given->operands.count > 0 && rules_named(given->operands.at[0]))
        name = given->operands.at[0];
    if (!name || rules_named(name) == descriptor_at(0)->rules)
        return true;
    if (!rules_named(name))
        return fail(why, "--rules: ref knows no game called '%s'", name);
    const game_descriptor *asked = descriptor_of(rules_named(name));
    if (!asked->log) { // It has no contest's tool, and so no sample code.
        failure_set(why, "there is no starter for %s", asked->title);
        return fail_hint(why, "docs/reference/small-games.md describes the game's messages");
    }
    failure_set(why,
                "there is no starter for %s: start from the contest's sample code, which comes "
                "with the problem",
                asked->title);
    return fail_hint(why, "ref plays it as it is: ref --rules %s --bot-a sample-code.py --bot-b %s",
                     name, asked->sparring_partners[0]);
}

bool starter_main(invocation *call, failure *why) {
    const string_list *operands = &call->given.operands;
    if (!check_game(&call->given, why))
        return false;
    if (operands->count == 0)
        return fail(why, "usage: ref starter c|cpp|python [FILE]");
    const starter *chosen = find_starter(operands->at[0]);
    if (!chosen)
        return fail(why, "there are starters in c, cpp and python, but none in '%s'",
                    operands->at[0]);
    const char *target = operands->count > 1 ? operands->at[1] : chosen->target;
    if (path_exists(target)) {
        failure_set(why, "%s already exists, so nothing was written", target);
        return fail_hint(why, "name another file: ref starter %s FILE", operands->at[0]);
    }
    if (!copy_starter(chosen, target, why))
        return false;
    if (!path_is_standard(target))
        say_next_step(call, chosen, target);
    return true;
}
