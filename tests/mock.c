// The one misbehaving bot behind the tests. It plays legal moves until its flags say otherwise, and
// ends by itself within a minute whatever they say.
//
//   mock [FAULT [VALUE]] [at N] [pids FILE] [ignore-term]
//
// Requests count from 0, which is READY. A fault strikes at request N, by default 2.
#include "tests/mock.h"

#include "bots/yacht/strategy.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    yacht_player me;
    yacht_dice groups[YACHT_GROUPS];
} mock_game;

void note_pid(const mock_flags *self) {
    FILE *file = self->pid_file ? fopen(self->pid_file, "a") : NULL;
    if (file) {
        fprintf(file, "%ld\n", (long)getpid());
        fclose(file);
    }
}

_Noreturn void linger(void) {
    sleep_ms(1000 * LIFETIME_S);
    _exit(0);
}

void fill_memory(long megabytes) {
    static volatile char *held;
    held = held ? held : malloc((size_t)megabytes * MEGABYTE);
    for (long at = 0; held && at < megabytes * MEGABYTE; at += 4096)
        held[at] = 1;
}

static void write_stderr(int request, long size) {
    static char filler[MEGABYTE];
    memset(filler, 'x', sizeof filler);
    fprintf(stderr, "begin %d\n", request);
    fwrite(filler, 1, (size_t)size, stderr);
    fprintf(stderr, "\nend %d\n", request);
}

// What happens before every reply.
static void habit(mock_flags *self, int request) {
    if (request > 0)
        system_habit(self);
    if (is(self, "sleep-each") && request > 0)
        sleep_ms(self->value);
    if (is(self, "stderr-each"))
        write_stderr(request, self->value);
}

static void use_resources(mock_flags *self) {
    if (is(self, "sleep"))
        sleep_ms(self->value);
    while (is(self, "await") && access(self->text, F_OK) != 0)
        sleep_ms(5);
    if (is(self, "memory"))
        fill_memory(self->value);
    system_strike(self);
}

// Returns whether the proper reply should still be sent.
static bool strike(mock_flags *self, const char *reply) {
    use_resources(self);
    if (is(self, "exit") || is(self, "child-then-exit") || is(self, "child-setsid-then-exit")) {
        fputs("last words\n", stderr);
        _exit((int)self->value);
    }
    if (is(self, "say") || is(self, "debug"))
        puts(self->text);
    if (is(self, "stderr"))
        fprintf(stderr, "%s\n", self->text);
    if (is(self, "twice"))
        puts(reply);
    if (is(self, "no-newline"))
        fputs(reply, stdout);
    if (is(self, "nul") || is(self, "not-utf8"))
        printf("%s%c\n", reply, is(self, "nul") ? '\0' : '\xFF');
    if (is(self, "close-stdout") || is(self, "close-stdin"))
        close(is(self, "close-stdin") ? STDIN_FILENO : STDOUT_FILENO);
    if (is(self, "close-stdout") || is(self, "hang"))
        linger();
    while (is(self, "drip") && putchar('B') != EOF && fflush(stdout) == 0)
        sleep_ms(20);
    while (is(self, "endless-line") || is(self, "endless-lines"))
        fputs(is(self, "endless-line") ? "blah" : "blah\n", stdout);
    while (is(self, "endless-stderr"))
        write_stderr(0, MEGABYTE);
    return !is(self, "say") && !is(self, "no-newline") && !is(self, "nul") && !is(self, "not-utf8");
}

static double points_now(void *context, const yacht_player *player, yacht_category category,
                         const yacht_split *split) {
    return yacht_points(category, split->spent);
}

static game_move choose_put(const mock_flags *self, mock_game *state) {
    double points;
    yacht_put put = yacht_best_put(&state->me, points_now, NULL, &points);
    yacht_player_put(&state->me, put);
    if (is(self, "straight-bug") && put.category == YACHT_SMALL_STRAIGHT)
        put.dice.face[4] = put.dice.face[0];
    return yacht_put_format(put);
}

// Returns the reply, or an empty one to a notice.
static game_move hear(const mock_flags *self, mock_game *state, const words *message) {
    if (words_match(message, "READY", 1))
        return (game_move){"OK"};
    if (words_match(message, "SCORE", 1))
        return choose_put(self, state);
    if (words_match(message, "GET", 4))
        yacht_player_take(&state->me, state->groups[word_is(message->at[1], "B")], (yacht_bid){0},
                          0);
    if (!words_match(message, "ROLL", 3))
        return (game_move){""};
    for (int group = 0; group < YACHT_GROUPS; group++)
        yacht_dice_parse(message->at[1 + group], &state->groups[group]);
    if (is(self, "crash-on-sixes") && yacht_pips(state->groups[0]) >= 27)
        _exit(1);
    return yacht_bid_format((yacht_bid){YACHT_GROUP_B, is(self, "unsteady") ? getpid() % 9973 : 0});
}

static mock_flags read_flags(int count, char **texts) {
    mock_flags self = {.fault = "", .text = "", .at = 2};
    for (int i = 1; i < count; i++) {
        if (strcmp(texts[i], "ignore-term") == 0)
            signal(SIGTERM, SIG_IGN);
        else if (strcmp(texts[i], "at") == 0 && i + 1 < count)
            self.at = (int)strtol(texts[++i], NULL, 10);
        else if (strcmp(texts[i], "pids") == 0 && i + 1 < count)
            self.pid_file = texts[++i];
        else
            *(self.fault[0] ? &self.text : &self.fault) = texts[i];
    }
    self.value = strtol(self.text, NULL, 10);
    return self;
}

int main(int argc, char **argv) {
    mock_flags self = read_flags(argc, argv);
    system_begin(&self);
    note_pid(&self);
    if (is(&self, "never-read"))
        linger();
    if (is(&self, "dev-stdin") &&
        (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout)))
        return 1;

    mock_game state = {0};
    char line[PHRASE_SIZE];
    for (int request = 0; fgets(line, sizeof line, stdin);) {
        if (is(&self, "echo"))
            fputs(line, stderr);
        words message = words_of(line);
        if (words_match(&message, "FINISH", 1) && is(&self, "ignore-finish"))
            linger();
        if (words_match(&message, "FINISH", 1) && !is(&self, "wait-for-eof") &&
            !is(&self, "never-end"))
            return fflush(stdout) != 0 || is(&self, "fail-at-finish"); // a sanitizer's exit is slow
        game_move reply = hear(&self, &state, &message);
        if (!reply.text[0])
            continue;
        habit(&self, request);
        if (request != self.at || strike(&self, reply.text))
            puts(reply.text);
        if (!is(&self, "no-flush"))
            fflush(stdout);
        if (request++ == self.at && is(&self, "reply-then-exit"))
            _exit((int)self.value);
    }
    while (is(&self, "spin-on-eof") || is(&self, "never-end") || is(&self, "close-stdin"))
        clearerr(stdin);
    return 0;
}
