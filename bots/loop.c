#include "bots/loop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool say(const char *line) {
    return puts(line) != EOF && fflush(stdout) == 0;
}

static bool answer(const bot *self, game_move reply) {
    words line = words_of(reply.text);
    return self->commit(self->state, &line) && say(reply.text);
}

int bot_run(const bot *self) {
    uint64_t history = self->seed;
    game_move dictated = {""};
    char line[PHRASE_SIZE];
    while (fgets(line, sizeof line, stdin)) {
        size_t length = strcspn(line, "\r\n");
        line[length] = '\0';
        words message = words_split(line, length);
        history = rng_absorb(history, line, length);

        bool ok = true;
        if (words_match(&message, "FINISH", 1))
            break;
        if (words_match(&message, "READY", 1)) {
            ok = say("OK");
        } else if (message.count > 1 && word_is(message.at[0], GAME_FOLLOW)) {
            format_into(dictated.text, sizeof dictated.text, "%s", message.at[1].text);
        } else {
            bot_hearing hearing = self->hear(self->state, &message);
            ok = hearing != BOT_CONFUSED;
            if (hearing == BOT_ASKED) {
                rng random = {history};
                ok = answer(self, dictated.text[0] ? dictated : self->choose(self->state, &random));
                dictated.text[0] = '\0';
            }
        }
        if (!ok) {
            fprintf(stderr, "cannot deal with the message: %s\n", line);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
