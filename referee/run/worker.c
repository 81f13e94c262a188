#include "referee/run/job.h"

#include "replays/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool receive(int socket, game_job *job) {
    for (size_t have = 0; have < sizeof *job;) {
        ssize_t got = read(socket, (char *)job + have, sizeof *job - have);
        if (got > 0)
            have += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return false;
    }
    return true;
}

static bool play(supervisor *overseer, const worker_setup *setup, game_job *job, record *result,
                 failure *why) {
    const roster *field = setup->field;
    const entrant *entrants[SEATS] = {&field->at[job->bots[0]], &field->at[job->bots[1]]};
    const entrant *varied = entrants[job->variant_seat];
    entrant variant = {.name = varied->name, .command = job->variant, .folder = varied->folder};
    if (job->variant[0])
        entrants[job->variant_seat] = &variant;
    bool ok =
        (!job->variant[0] ||
         (entrant_resolve(&variant, why) && roster_confine(field, &variant, why))) &&
        match_play(overseer, &setup->terms, &job->order,
                   (contender[]){{entrants[0]->name, entrants[0]->command, entrants[0]->launch},
                                 {entrants[1]->name, entrants[1]->command, entrants[1]->launch}},
                   result, why);
    launch_destroy(&variant.launch);
    return ok;
}

static void write_report(const game_job *job, const record *result, buffer *message) {
    job_report report;
    memset(&report, 0, sizeof report);
    report.outcome = outcome_of(result);
    for (int seat = 0; seat < SEATS; seat++) {
        report.bots[seat] = job->bots[seat];
        for (int kind = 0; kind < WARNING_KINDS; kind++)
            report.warnings[seat] |= (unsigned)(result->bots[seat].warnings[kind][0] != '\0')
                                     << kind;
    }
    buffer_add(message, &report, sizeof report);
    if (job->wants_whole || report.outcome.status == STATUS_FORFEIT) {
        replay_write(result, JSON_ONE_LINE, message);
        buffer_add_char(message, '\0');
    }
    report.whole_size = message->length - sizeof report;
    if (job->wants_short) {
        replay_write_short(result, message);
        buffer_add_char(message, '\0');
    }
    report.short_size = message->length - sizeof report - report.whole_size;
    if (!message->failed)
        memcpy(message->data, &report, sizeof report);
}

// Needs no memory, which may be what ran out.
static int report_failure(int socket, const failure *why) {
    job_report report = {.failed = true, .whole_size = sizeof *why};
    bool sent =
        write_fully(socket, &report, sizeof report) && write_fully(socket, why, sizeof *why);
    return sent ? EXIT_SUCCESS : EXIT_FAILURE;
}

int worker_serve(int socket, const void *setup) {
    supervisor overseer;
    failure why = {0};
    game_job job;
    if (!supervisor_init(&overseer, socket, &why))
        return receive(socket, &job) ? report_failure(socket, &why) : EXIT_FAILURE;

    buffer message = {0};
    bool ok = true;
    while (ok && receive(socket, &job)) {
        record result;
        record_init(&result, NULL);
        buffer_resize(&message, 0);
        ok = play(&overseer, setup, &job, &result, &why);
        if (ok)
            write_report(&job, &result, &message);
        record_destroy(&result);
        ok = ok && buffer_check(&message, &why);
        if (ok && !write_fully(socket, message.data, message.length))
            break; // the front has gone
    }
    buffer_destroy(&message);
    failure closing;
    bool closed = supervisor_destroy(&overseer, &closing);
    return !ok ? report_failure(socket, &why) : closed ? EXIT_SUCCESS : EXIT_FAILURE;
}
