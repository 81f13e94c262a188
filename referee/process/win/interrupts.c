#include "referee/process/win/interrupts.h"

static void on_signal(uv_signal_t *handle, int number) {
    interrupts *self = handle->loop->data;
    if (self->count < INTERRUPTS_KEPT)
        self->signals[self->count++] = number == SIGBREAK ? SIGTERM : number;
}

bool interrupts_listen(interrupts *self, failure *why) {
    static const int numbers[INTERRUPT_KINDS] = {SIGINT, SIGBREAK, SIGHUP};
    *self = (interrupts){0};
    int error = uv_loop_init(&self->loop);
    bool has_loop = !error;
    self->loop.data = self;
    for (int i = 0; !error && i < INTERRUPT_KINDS; i++)
        if (!(error = uv_signal_init(&self->loop, &self->listeners[i])))
            error = uv_signal_start(&self->listeners[i], on_signal, numbers[i]);
    if (error && has_loop)
        interrupts_stop(self);
    return !error || fail(why, "cannot listen for Ctrl-C: %s", uv_strerror(error));
}

int interrupts_take(interrupts *self) {
    uv_run(&self->loop, UV_RUN_NOWAIT);
    if (self->count == 0)
        return 0;
    int number = self->signals[0];
    self->signals[0] = self->signals[--self->count];
    return number;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    uv_close(handle, NULL);
}

void interrupts_stop(interrupts *self) {
    uv_walk(&self->loop, close_handle, NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    (void)uv_loop_close(&self->loop); // nothing is lost with a loop that will not close
}
