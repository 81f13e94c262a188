// A worker process: plays the jobs that come over its channel, one game at a time.
#pragma once

// A worker_main.
int worker_serve(int channel);
