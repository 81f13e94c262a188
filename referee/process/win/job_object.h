// A program and all that it starts, in a Job Object. The process is born inside the job, and only
// ref has a handle to that, so the system ends them all when ref ends, however it does.
#pragma once

#include "referee/process/launch.h"

#include <windows.h>

enum { STANDARD_STREAMS = 3, JOB_STREAMS_MAX = 5 };

// All zeros is closed.
typedef struct {
    HANDLE job;
    HANDLE leader;
} job_object;

// The program gets copies of `streams` as its descriptors from 0, and no other handle. On failure,
// `is_at_fault` tells a program that cannot run from a machine that is out of something.
bool job_object_start(job_object *self, const launch *how, const HANDLE streams[], int count,
                      bool *is_at_fault, failure *why);

// Of a leader that has ended.
int job_object_status(const job_object *self);

bool job_object_kill(const job_object *self);

// Kills them, and waits until they have gone and have let go of their files.
void job_object_end(const job_object *self);

void job_object_close(job_object *self);
