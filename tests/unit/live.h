// What the tests that play games over real processes share.
#pragma once

#include "tests/unit/games.h"

#include "referee/match/match.h"

#include <signal.h>
#include <stdlib.h>

// Far beyond what any step needs, so that a busy machine fails no test.
#define PATIENT_MS 60000

// Plays a game between two shell commands, for which the bundled bots are on PATH.
static inline bool play_live(const match_terms *terms, uint64_t seed, const char *deal,
                             const char *const commands[SEATS], record *result, failure *why) {
    contender bots[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        scoped_buffer line = {0};
        buffer_format(&line, "PATH='" REF_BIN_DIR "':$PATH; %s", commands[seat]);
        bots[seat] = (contender){seat_names[seat], seat_names[seat], commands[seat],
                                 .time = limits_time(&terms->limits),
                                 .launch = {.program = strdup("/bin/sh"), .uses_shell = true}};
        path_list argv = {0};
        assert_true(path_list_add(&argv, "sh", why) && path_list_add(&argv, "-c", why) &&
                    path_list_add(&argv, line.data, why) &&
                    launch_set_argv(&bots[seat].launch, argv, why));
    }
    sigset_t blocked; // as in a worker
    assert_true(sigemptyset(&blocked) == 0 && sigaddset(&blocked, SIGPIPE) == 0 &&
                sigprocmask(SIG_BLOCK, &blocked, NULL) == 0);

    supervisor overseer;
    assert_true(supervisor_init(&overseer, NULL, why));
    match_order order = {.id = 1, .has_seed = !deal[0], .seed = seed};
    bool ok = match_play(&overseer, terms, &order, deal, bots, result, why);
    assert_true(supervisor_destroy(&overseer, &(failure){0}));
    for (int seat = 0; seat < SEATS; seat++)
        launch_destroy(&bots[seat].launch);
    return ok;
}
