// The CPU quota of a container or a service, under either version of Linux's control groups.
#pragma once

// How many of `cores` the quotas can keep busy, and at least 1. `membership` is a file in the form
// of /proc/self/cgroup, and `mount` the folder of the groups. What cannot be read is no quota.
int cgroup_cores(const char *membership, const char *mount, int cores);
