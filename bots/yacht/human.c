// A person at the terminal, as a bot. The referee lends it the keyboard and the screen.
#include "bots/settings.h"
#include "bots/yacht/human_screen.h"
#include "replays/games/yacht/solver/solve.h"
#include "replays/games/yacht/solver/values.h"
#include "support/system/clock.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { INTERRUPT_GRACE_MS = 250 };

typedef struct {
    FILE *keyboard;
    FILE *screen;
    solver_table table; // opened at the first hint
} console;

_Noreturn static void leave(const console *self) {
    fputs("\n", self->screen);
    fputs("the player left the game\n", stderr);
    exit(EXIT_FAILURE);
}

// Returns the answer's words in upper case, less a leading keyword such as BID.
static words ask(const console *self, const char *prompt, const char *keyword,
                 char line[PHRASE_SIZE]) {
    fprintf(self->screen, "%s> ", prompt);
    fflush(self->screen);
    if (!fgets(line, PHRASE_SIZE, self->keyboard)) {
        // On some consoles Ctrl-C ends a read too, and the referee must learn of that first.
        clock_pause_ms(INTERRUPT_GRACE_MS);
        leave(self);
    }
    for (char *c = line; *c; c++)
        *c = (char)(isprint((unsigned char)*c) ? toupper((unsigned char)*c) : ' ');
    words answer = words_of(line);
    if (words_match(&answer, "QUIT", 1))
        leave(self);
    if (answer.count > 1 && word_is(answer.at[0], keyword))
        return words_of(answer.at[1].text);
    return answer;
}

static bool wants_hint(const words *answer) {
    return words_match(answer, "HINT", 1) || words_match(answer, "?", 1);
}

static bool build_and_open(solver_table *table, phrase *problem) {
    bool is_built = solver_table_check() == SOLVER_TABLE_SOUND;
    if (!is_built && !solver_table_build(false, 2, NULL, NULL, problem))
        return false;
    return solver_table_open(table, problem);
}

static bool open_table(console *self) {
    phrase problem;
    if (self->table.mapping || build_and_open(&self->table, &problem))
        return true;
    fprintf(self->screen, "There is no hint: %s\n", problem.text);
    return false;
}

static void hint_at_bid(console *self, const yacht_view *view) {
    if (!open_table(self))
        return;
    yacht_bid best = solver_best_bid(&self->table, &view->me, &view->opponent, view->groups);
    fprintf(self->screen, "Hint: %s\n", yacht_bid_format(best).text);
}

static bool read_bid(const console *self, const words *answer, yacht_bid *choice) {
    bool is_bid = answer->count == 2 && yacht_bid_parse(answer->at, choice);
    if (is_bid && choice->amount >= 0 && choice->amount <= YACHT_BID_MAX)
        return true;
    fprintf(self->screen, "Try again: a group and an amount from 0 to %d, as in A 500.\n",
            YACHT_BID_MAX);
    return false;
}

static yacht_bid bid(void *context, const yacht_view *view, rng *random) {
    console *self = context;
    screen_show_auction(self->screen, view);
    for (;;) {
        char line[PHRASE_SIZE];
        words answer = ask(self, "bid", "BID", line);
        yacht_bid choice;
        if (wants_hint(&answer))
            hint_at_bid(self, view);
        else if (read_bid(self, &answer, &choice))
            return choice;
    }
}

// By name, by the start of a name, or by its number on the card.
static int find_category(word name) {
    int found = word_find(name, yacht_category_names, YACHT_CATEGORIES);
    int number;
    int matches = 0;
    if (found >= 0)
        return found;
    if (word_to_int_within(name, 1, YACHT_CATEGORIES, &number))
        return number - 1;
    for (int category = 0; name.length > 0 && category < YACHT_CATEGORIES; category++) {
        if (strncmp(yacht_category_names[category], name.text, (size_t)name.length) == 0) {
            found = category;
            matches++;
        }
    }
    return matches == 1 ? found : -1;
}

static void hint_at_put(console *self, const yacht_view *view) {
    if (!open_table(self))
        return;
    yacht_put best;
    solver_best_put(&self->table, &view->me, &best);
    fprintf(self->screen, "Hint: %s\n", yacht_put_format(best).text);
}

// A category alone stands for the dice that the card suggests for it.
static bool parse_put(const yacht_player *me, const words *answer, yacht_put *choice) {
    int category = find_category(answer->at[0]);
    if (category < 0 || answer->count > 2)
        return false;
    *choice = screen_suggested_put(me, (yacht_category)category);
    return answer->count == 1 || yacht_dice_parse(answer->at[1], &choice->dice);
}

static bool read_put(const console *self, const yacht_player *me, const words *answer,
                     yacht_put *choice) {
    if (!parse_put(me, answer, choice)) {
        fputs("Try again: a category's name or number, then five dice (or none, to use the dice "
              "shown).\n",
              self->screen);
        return false;
    }
    game_verdict verdict;
    if (!yacht_player_judge_put(me, *choice, &verdict)) {
        fprintf(self->screen, "Try again: %s.\n", verdict.detail.text);
        return false;
    }
    return true;
}

static yacht_put put(void *context, const yacht_view *view, rng *random) {
    console *self = context;
    screen_show_scoring(self->screen, view);
    for (;;) {
        char line[PHRASE_SIZE];
        words answer = ask(self, "put", "PUT", line);
        yacht_put choice;
        if (wants_hint(&answer))
            hint_at_put(self, view);
        else if (read_put(self, &view->me, &answer, &choice))
            return choice;
    }
}

int main(int argc, char **argv) {
    if (!bot_read_settings(argc, argv, NULL, 0))
        return BOT_BAD_USAGE;
    console self = {.keyboard = fdopen(HUMAN_KEYBOARD, "r"), .screen = fdopen(HUMAN_SCREEN, "w")};
    if (!self.keyboard || !self.screen) {
        fputs("this bot runs only under ref, as --bot-a human\n", stderr);
        return BOT_BAD_USAGE;
    }
    fputs("You are playing Yacht Auction. At any prompt, type hint for the best move, or quit.\n",
          self.screen);
    int status = yacht_strategy_run(&(yacht_strategy){&self, 0, bid, put});
    fputs("\n", self.screen);
    solver_table_close(&self.table);
    return status;
}
