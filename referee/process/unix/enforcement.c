#include "referee/process/unix/enforcement.h"

static void warn(phrase *warning, const char *file, const char *effect) {
    phrase_add(warning, "%s/proc has no '%s' here, so %s", warning->length ? "; " : "", file,
               effect);
}

// The option that cannot be kept without a full view of the bot's processes, or NULL.
static const char *strict_option(const game_limits *limits) {
    if (limits->memory_mb)
        return "--memory";
    return limits->clock == CLOCK_CPU ? "--clock cpu" : NULL;
}

bool enforcement_with(const game_limits *limits, kernel_sight sight, phrase *warning,
                      failure *why) {
    const char *strict = strict_option(limits);
    phrase_clear(warning);
    if (!platform_is_full)
        return !strict || fail(why, "%s needs Linux", strict);
    if (strict && !sight.children) {
        failure_set(why, "%s cannot be enforced here: /proc does not list a process's children",
                    strict);
        return fail_hint(why, "leave it out, or use a kernel built with CONFIG_PROC_CHILDREN");
    }
    if (!sight.children)
        warn(
            warning, "children",
            "programs that a bot starts are not measured, and may keep running after the bot ends");
    if (!sight.core_waits && limits->clock == CLOCK_WALL && (limits->ready_ms || limits->move_ms))
        warn(warning, "schedstat",
             "a bot that waits for a core can time out: keep the machine quiet, or lower --jobs");
    if (!sight.shared_pages && limits->memory_mb)
        warn(warning, "smaps_rollup",
             "memory that a bot's processes share is counted once for each process");
    return true;
}

bool enforcement_check(const game_limits *limits, phrase *warning, failure *why) {
    return enforcement_with(limits, kernel_probe(), warning, why);
}
