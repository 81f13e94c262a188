// The one misbehaving bot behind the tests. It plays legal moves until its flags say otherwise, and
// ends by itself within a minute whatever they say.
//
//   mock [FAULT [VALUE]] [at N] [pids FILE] [ignore-term]
//
// Requests count from 0, which is READY. A fault strikes at request N, by default 2.
#include "bots/yacht/strategy.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LIFETIME_S = 60, MEGABYTE = 1 << 20 };

typedef struct {
    const char *fault;
    const char *text;
    long value;
    int at;
    const char *pid_file;
    yacht_player me;
    yacht_dice groups[YACHT_GROUPS];
} mock;

static bool is(const mock *self, const char *fault) {
    return strcmp(self->fault, fault) == 0;
}

static void note_pid(const mock *self) {
    FILE *file = self->pid_file ? fopen(self->pid_file, "a") : NULL;
    if (file) {
        fprintf(file, "%ld\n", (long)getpid());
        fclose(file);
    }
}

static void sleep_ms(long ms) {
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000}, NULL);
}

static long cpu_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void *burn(void *ms) {
    for (long end = cpu_us() + 1000 * *(long *)ms; cpu_us() < end;)
        continue;
    return NULL;
}

static void burn_in_child(long ms) {
    if (fork() == 0) {
        burn(&ms);
        _exit(0);
    }
    wait(NULL);
}

// A series of threads or children, each of which is gone before the referee can ask after it.
static void burn_in_relay(long ms, bool in_threads) {
    long leg_ms = 4;
    for (pthread_t thread; ms > 0; ms -= leg_ms) {
        if (!in_threads)
            burn_in_child(leg_ms);
        else if (pthread_create(&thread, NULL, burn, &leg_ms) == 0)
            pthread_join(thread, NULL);
    }
}

static _Noreturn void linger(void) {
    sleep(LIFETIME_S);
    _exit(0);
}

static void leave_child(const mock *self, bool in_new_session) {
    int ready[2];
    char byte;
    if (pipe(ready) != 0)
        abort();
    if (fork() == 0) {
        if (in_new_session)
            setsid();
        note_pid(self);
        close(ready[1]);
        linger();
    }
    close(ready[1]);
    if (read(ready[0], &byte, 1) != 0)
        abort();
}

static void fill_memory(long megabytes) {
    static volatile char *held;
    held = held ? held : malloc((size_t)megabytes * MEGABYTE);
    for (long at = 0; held && at < megabytes * MEGABYTE; at += 4096)
        held[at] = 1;
}

// Three children inherit a table. Writing to it gives each a copy, with no change in its size.
static void share_memory(long megabytes, bool writes) {
    fill_memory(megabytes);
    for (int i = 0; i < 3; i++) {
        if (fork() != 0)
            continue;
        if (writes)
            fill_memory(megabytes);
        linger();
    }
    sleep_ms(writes ? 1000 * LIFETIME_S : 200);
}

// As a child does that is slow to reach its exec.
static void lend_memory(long megabytes) {
    fill_memory(megabytes);
    if (vfork() == 0) { // NOLINT(clang-analyzer-security.insecureAPI.vfork)
        sleep_ms(200);  // NOLINT(clang-analyzer-unix.Vfork)
        _exit(0);
    }
}

static void write_stderr(int request, long size) {
    static char filler[MEGABYTE];
    memset(filler, 'x', sizeof filler);
    fprintf(stderr, "begin %d\n", request);
    fwrite(filler, 1, (size_t)size, stderr);
    fprintf(stderr, "\nend %d\n", request);
}

static void list_descriptors(void) {
    for (int descriptor = 0; descriptor < 256; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0)
            fprintf(stderr, "%d ", descriptor);
}

// What happens before every reply.
static void habit(mock *self, int request) {
    if (is(self, "burn-each") && request > 0)
        burn(&self->value);
    if (is(self, "burn-child-each") && request > 0)
        burn_in_child(self->value);
    if (is(self, "sleep-each") && request > 0)
        sleep_ms(self->value);
    if (is(self, "stderr-each"))
        write_stderr(request, self->value);
}

static void use_resources(mock *self) {
    pthread_t thread;
    if (is(self, "sleep"))
        sleep_ms(self->value);
    while (is(self, "await") && access(self->text, F_OK) != 0)
        sleep_ms(5);
    if (is(self, "memory"))
        fill_memory(self->value);
    if (is(self, "burn"))
        burn(&self->value);
    if (is(self, "burn-threads") && pthread_create(&thread, NULL, burn, &self->value) == 0) {
        burn(&self->value);
        pthread_join(thread, NULL);
    }
    if (is(self, "burn-child"))
        burn_in_child(self->value);
    if (is(self, "relay-unwaited"))
        signal(SIGCHLD, SIG_IGN);
    if (strncmp(self->fault, "relay", 5) == 0)
        burn_in_relay(self->value, is(self, "relay-threads"));
    if (is(self, "memory-shared") || is(self, "memory-copied"))
        share_memory(self->value, is(self, "memory-copied"));
    if (is(self, "memory-lent"))
        lend_memory(self->value);
    if (strncmp(self->fault, "child", 5) == 0)
        leave_child(self, strstr(self->fault, "setsid") != NULL);
}

// Returns whether the proper reply should still be sent.
static bool strike(mock *self, const char *reply) {
    use_resources(self);
    if (is(self, "exit") || is(self, "child-then-exit") || is(self, "child-setsid-then-exit")) {
        fputs("last words\n", stderr);
        _exit((int)self->value);
    }
    if (is(self, "signal") && self->value == SIGSEGV) // which a sanitizer would catch
        signal(SIGSEGV, SIG_DFL);
    if (is(self, "signal"))
        raise((int)self->value);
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
    if (is(self, "descriptors"))
        list_descriptors();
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

static game_move choose_put(mock *self) {
    double points;
    yacht_put put = yacht_best_put(&self->me, points_now, NULL, &points);
    yacht_player_put(&self->me, put);
    if (is(self, "straight-bug") && put.category == YACHT_SMALL_STRAIGHT)
        put.dice.face[4] = put.dice.face[0];
    return yacht_put_format(put);
}

// Returns the reply, or an empty one to a notice.
static game_move hear(mock *self, const words *message) {
    if (words_match(message, "READY", 1))
        return (game_move){"OK"};
    if (words_match(message, "SCORE", 1))
        return choose_put(self);
    if (words_match(message, "GET", 4))
        yacht_player_take(&self->me, self->groups[word_is(message->at[1], "B")], (yacht_bid){0}, 0);
    if (!words_match(message, "ROLL", 3))
        return (game_move){""};
    for (int group = 0; group < YACHT_GROUPS; group++)
        yacht_dice_parse(message->at[1 + group], &self->groups[group]);
    if (is(self, "crash-on-sixes") && yacht_pips(self->groups[0]) >= 27)
        _exit(1);
    return yacht_bid_format((yacht_bid){YACHT_GROUP_B, is(self, "unsteady") ? getpid() % 9973 : 0});
}

static mock read_flags(int count, char **texts) {
    mock self = {.fault = "", .text = "", .at = 2};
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
    alarm(LIFETIME_S);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    mock self = read_flags(argc, argv);
    note_pid(&self);
    if (is(&self, "never-read"))
        linger();
    if (is(&self, "dev-stdin") &&
        (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout)))
        return 1;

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
        game_move reply = hear(&self, &message);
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
