#include "referee/process/tool.h"

#include "referee/process/diagnosis.h"
#include "referee/process/supervisor.h"
#include "support/files/disk.h"
#include "support/system/memory.h"
#include "support/system/message.h"

#include <stdlib.h>

#define TEMPORARY_FOLDER "tool-files"

void tool_run_destroy(tool_run *self) {
    launch_destroy(&self->how);
    free(self->log);
    free(self->error_log);
    *self = (tool_run){0};
}

// A worker's side.

typedef struct {
    bool has_failed;
    int status;
    failure why;
} tool_answer;

typedef struct {
    const char *path;
    int file;
    int error_file; // or DISK_CLOSED, if errors go to `file` too
    tool_answer *answer;
} tool_log;

static void write_log(void *context, child_pipe pipe, const char *bytes, size_t size) {
    tool_log *log = context;
    int file = pipe == CHILD_ERRORS && log->error_file != DISK_CLOSED ? log->error_file : log->file;
    if (log->answer->has_failed || disk_write(file, bytes, size, DISK_HERE))
        return;
    failure_set_errno(&log->answer->why, "cannot write %s", log->path);
    log->answer->has_failed = true;
}

static bool run_to_end(supervisor *overseer, const launch *how, tool_log *log, failure *why) {
    child *tool = &overseer->children[0];
    tool->tap = (child_tap){write_log, log};
    if (!child_start(tool, overseer, how, &(bool){false}, why))
        return fail_prefix(why, "cannot run a tool");
    child_close_input(tool);
    child_discard_overflow(tool);
    while (!tool->has_exited && !overseer->cancelled)
        supervisor_wait(overseer);
    supervisor_end_children(overseer);
    child_drain_all(tool);
    log->answer->status = ending_of(tool->wait_status, false).shell_status;
    return child_check(tool, why);
}

static bool run_with_log(supervisor *overseer, const launch *how, const char *path,
                         const char *error_path, tool_answer *answer) {
    tool_log log = {path, disk_open(path, DISK_REWRITE), DISK_CLOSED, answer};
    if (log.file == DISK_CLOSED)
        return fail_errno(&answer->why, "cannot write %s", path);
    if (error_path[0])
        log.error_file = disk_open(error_path, DISK_REWRITE);
    bool ok = error_path[0] && log.error_file == DISK_CLOSED
                  ? fail_errno(&answer->why, "cannot write %s", error_path)
                  : run_to_end(overseer, how, &log, &answer->why);
    supervisor_reset(overseer);
    disk_close(log.error_file);
    disk_close(log.file);
    return ok;
}

static void answer_request(supervisor *overseer, const buffer *request, tool_answer *answer) {
    message_reader in = message_read(request);
    launch how = launch_get(&in);
    const char *log = message_get_text(&in);
    const char *error_log = message_get_text(&in);
    if (!run_with_log(overseer, &how, log, error_log, answer))
        answer->has_failed = true;
    launch_destroy(&how);
}

static int serve_tools(channel *front) {
    supervisor overseer;
    tool_answer answer = {0};
    bool has_loop = supervisor_init(&overseer, front, &answer.why);
    answer.has_failed = !has_loop;
    buffer message = {0};
    while (channel_receive(front, &message)) {
        if (!answer.has_failed)
            answer_request(&overseer, &message, &answer);
        buffer_resize(&message, 0);
        message_put(&message, answer);
        if (!channel_send(front, &message))
            break;
    }
    buffer_destroy(&message);
    if (has_loop)
        (void)supervisor_destroy(&overseer, &answer.why);
    return EXIT_SUCCESS;
}

// The front's side.

typedef struct {
    const tool_batch *batch;
    char *temporary_folder; // owned
    crew *workers;
    tool_run *in_hand[CREW_MAX]; // of each worker
    int next;
    int done;
    int total;
    int signal;
} running_batch;

// The launch's own variables come last, so that they count.
static void send_run(running_batch *self, int worker, tool_run *run) {
    static const char *const names[] = {"TMPDIR", "TMP", "TEMP"};
    launch how = run->how;
    how.variables = (string_list){0};
    for (int i = 0; i < COUNT_OF(names); i++)
        string_list_take(&how.variables, xsprintf("%s=%s", names[i], self->temporary_folder));
    string_list_add_all(&how.variables, &run->how.variables, 0);

    buffer request = {0};
    launch_put(&request, &how);
    message_put_text(&request, run->log);
    message_put_text(&request, run->error_log ? run->error_log : "");
    crew_send(self->workers, worker, &request);
    self->in_hand[worker] = run;
    buffer_destroy(&request);
    string_list_destroy(&how.variables);
}

static void send_next(running_batch *self, int worker) {
    while (self->next < self->batch->count) {
        tool_run *run = &self->batch->runs[self->next++];
        if (run->how.program) {
            send_run(self, worker, run);
            return;
        }
    }
}

static bool take_answer(running_batch *self, int worker, const buffer *message, failure *why) {
    tool_answer answer;
    message_reader in = message_read(message);
    message_get(&in, answer);
    if (answer.has_failed) {
        *why = answer.why;
        return false;
    }
    self->in_hand[worker]->status = answer.status;
    self->done++;
    send_next(self, worker);
    return true;
}

static bool take_event(running_batch *self, const crew_event *event, failure *why) {
    switch (event->kind) {
    case CREW_MESSAGE:
        return take_answer(self, event->worker, &event->message, why);
    case CREW_TICK:
        progress_reach(self->batch->shown, (double)self->done / self->total);
        return true;
    case CREW_SIGNAL:
        self->signal = event->signal;
        return fail(why, "interrupted");
    case CREW_OUT_OF_MEMORY:
        out_of_memory();
    default:
        return fail(why, "a worker process ended unexpectedly while it ran a tool");
    }
}

static bool run_on_crew(running_batch *self, failure *why) {
    int workers = self->batch->at_once > 1 ? self->batch->at_once : 1;
    if (workers > self->total)
        workers = self->total;
    if (workers > CREW_MAX)
        workers = CREW_MAX;
    self->workers = crew_start(workers, serve_tools, self->batch->work->path, why);
    if (!self->workers)
        return false;

    for (int worker = 0; worker < workers; worker++)
        send_next(self, worker);
    bool ok = true;
    while (ok && self->done < self->total) {
        crew_event event = crew_wait(self->workers);
        ok = take_event(self, &event, why);
        buffer_destroy(&event.message);
    }
    crew_stop(self->workers);
    return ok;
}

bool tools_run(const tool_batch *batch, failure *why) {
    running_batch self = {.batch = batch};
    for (int i = 0; i < batch->count; i++)
        self.total += batch->runs[i].how.program != NULL;
    if (self.total == 0)
        return true;
    if (!scratch_open(batch->work, why))
        return false;

    self.temporary_folder = path_join(batch->work->path, TEMPORARY_FOLDER);
    bool ok = folder_make(self.temporary_folder, why) && run_on_crew(&self, why);
    free(self.temporary_folder);
    if (self.signal) {
        scratch_destroy(batch->work);
        crew_pass_on_signal(self.signal);
    }
    return ok;
}
