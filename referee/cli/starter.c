#include "referee/cli/setup.h"

#include "referee/entrant/command.h"
#include "support/escape.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *names; // by which a user may ask for it
    const char *source;
    const char *target;
    const char *compiler; // or NULL
} starter;

static const starter starters[] = {
    {"c", "starter.c", "mybot.c", "cc"},
    {"cpp c++", "starter.cpp", "mybot.cpp", "c++"},
    {"python py", "starter.py", "mybot.py", NULL},
};

static const starter *find_starter(const char *language) {
    for (int i = 0; i < COUNT_OF(starters); i++) {
        words names = words_of(starters[i].names);
        for (int k = 0; k < names.count; k++)
            if (word_is(names.at[k], language))
                return &starters[i];
    }
    return NULL;
}

static bool say_next_step(const invocation *call, const starter *chosen, const char *target,
                          failure *why) {
    buffer bot = {0}, line = {0};
    if (chosen->compiler) {
        buffer_format(&line, "%s -O2 -o mybot ", chosen->compiler);
        escape_shell(&line, target);
        buffer_add_text(&line, " && ");
    }
    buffer_add_text(&bot, chosen->compiler ? "./mybot" : "python3 ");
    if (!chosen->compiler)
        escape_shell(&bot, target);
    buffer_add_text(&line, "ref --bot-a ");
    escape_shell(&line, buffer_text(&bot));
    bool ok = buffer_check(&bot, why) && buffer_check(&line, why);
    if (ok) {
        term_line(&call->out, PLAIN,
                  "Wrote %s. Edit choose_bid and choose_put, and play it with:", target);
        term_line(&call->out, BOLD, "  %s --bot-b sample", line.data);
    }
    buffer_destroy(&bot);
    buffer_destroy(&line);
    return ok;
}

bool starter_main(invocation *call, failure *why) {
    const path_list *operands = &call->given.operands;
    const starter *chosen = find_starter(operands->paths[0]);
    if (!chosen)
        return fail(why, "there are starters in c, cpp and python, but none in '%s'",
                    operands->paths[0]);
    const char *target = operands->count > 1 ? operands->paths[1] : chosen->target;
    if (access(target, F_OK) == 0) {
        failure_set(why, "%s exists, and is left as it is", target);
        return fail_hint(why, "name another file: ref starter %s FILE", operands->paths[0]);
    }
    char *source =
        launch_find_own_file("../starters", REF_DATA_FROM_BIN "/starters", chosen->source);
    buffer text = {0};
    bool ok = (source || fail(why, "%s is missing from this installation", chosen->source)) &&
              file_read(source, MIB, &text, why) && file_check_writable(target, why) &&
              file_write(target, &text, why) &&
              (path_is_standard(target) || say_next_step(call, chosen, target, why));
    buffer_destroy(&text);
    free(source);
    return ok;
}
