#include "tests/mock.h"

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

void sleep_ms(long ms) {
    Sleep((DWORD)ms);
}

static DWORD WINAPI end_in_time(void *unused) {
    sleep_ms(1000 * LIFETIME_S);
    return (DWORD)TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
}

void system_begin(const mock_flags *self) {
    if (!CreateThread(NULL, 0, end_in_time, NULL, 0, NULL))
        abort();
}

void system_habit(mock_flags *self) {
}

// The child holds the bot's pipes, in a process group of its own.
static void leave_child(void) {
    wchar_t program[MAX_PATH], line[] = L"mock never-read";
    PROCESS_INFORMATION made;
    if (!GetModuleFileNameW(NULL, program, MAX_PATH) ||
        !CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL, NULL,
                        &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &made))
        abort();
}

void system_strike(mock_flags *self) {
    if (strncmp(self->fault, "child", strlen("child")) == 0)
        leave_child();
    if (is(self, "null"))
        *(volatile char *)(intptr_t)self->value = 0; // NOLINT(performance-no-int-to-ptr)
    if (is(self, "raise"))
        RaiseException(strtoul(self->text, NULL, 0), 0, 0, NULL);
    if (is(self, "abort"))
        abort();
    if (is(self, "status"))
        ExitProcess(strtoul(self->text, NULL, 0));
}
