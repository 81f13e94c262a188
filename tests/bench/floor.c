// The least that any referee must do: one blocking loop for each core that starts two bots a game
// and exchanges the messages. No rules, clocks, stderr or record.
//
//   floor GAMES JOBS BOT INPUT_A INPUT_B
//
// The inputs are what each seat is sent in one game, as `ref replay --stdin` prints them.
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEATS = 2, SCRIPT_SIZE = 4096, WRITES_MAX = 64 };

// What a seat is sent, cut after each request.
typedef struct {
    char text[SCRIPT_SIZE];
    size_t ends[WRITES_MAX];
    int writes;
} script;

static void check(bool ok, const char *what) {
    if (!ok) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

static void load(script *self, const char *path) {
    FILE *file = fopen(path, "r");
    check(file, path);
    size_t length = 0;
    for (char *line = self->text;
         self->writes < WRITES_MAX && fgets(line, (int)(SCRIPT_SIZE - length), file);
         line = self->text + length) {
        length += strlen(line);
        if (strncmp(line, "GET", 3) != 0 && strncmp(line, "SET", 3) != 0)
            self->ends[self->writes++] = length;
    }
    check(fclose(file) == 0, path);
}

static pid_t start(char *bot, int *input, int *output) {
    int in[2], out[2];
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    check(pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0, "pipe");
    check(posix_spawn_file_actions_init(&actions) == 0 &&
              posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO) == 0 &&
              posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO) == 0 &&
              posix_spawn(&pid, bot, &actions, NULL, (char *[]){bot, NULL}, environ) == 0,
          bot);
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    *input = in[1];
    *output = out[0];
    return pid;
}

static void play(char *bot, const script scripts[SEATS]) {
    int input[SEATS], output[SEATS];
    pid_t pids[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        pids[seat] = start(bot, &input[seat], &output[seat]);
    for (int i = 0; i < scripts[0].writes; i++) {
        for (int seat = 0; seat < SEATS; seat++) {
            size_t from = i ? scripts[seat].ends[i - 1] : 0;
            check(write(input[seat], scripts[seat].text + from, scripts[seat].ends[i] - from) > 0,
                  "write");
        }
        char reply[64];
        for (int seat = 0; seat < SEATS && i + 1 < scripts[0].writes; seat++)
            check(read(output[seat], reply, sizeof reply) > 0, "read");
    }
    for (int seat = 0; seat < SEATS; seat++) {
        close(input[seat]);
        close(output[seat]);
        check(waitpid(pids[seat], NULL, 0) > 0, "waitpid");
    }
}

int main(int argc, char **argv) {
    if (argc != 6) {
        fputs("usage: floor GAMES JOBS BOT INPUT_A INPUT_B\n", stderr);
        return EXIT_FAILURE;
    }
    long games = strtol(argv[1], NULL, 10), jobs = strtol(argv[2], NULL, 10);
    script scripts[SEATS] = {0};
    for (int seat = 0; seat < SEATS; seat++)
        load(&scripts[seat], argv[4 + seat]);
    for (long job = 0; job < jobs; job++) {
        pid_t pid = fork();
        check(pid >= 0, "fork");
        for (long index = job; pid == 0 && index < games; index += jobs)
            play(argv[3], scripts);
        if (pid == 0)
            return EXIT_SUCCESS;
    }
    bool ok = true;
    for (int status; wait(&status) > 0;)
        ok = ok && status == 0;
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
