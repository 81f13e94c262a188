#include "referee/entrant/sandbox.h"

#include "referee/entrant/command.h"
#include "referee/process/platform.h"
#include "support/cache.h"

#include <glob.h>
#include <limits.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    path_list argv;
    path_list shown; // the folders that the bot can read
    bool ok;
    failure *why;
} builder;

__attribute__((sentinel)) static void add(builder *self, ...) {
    va_list arguments;
    va_start(arguments, self);
    for (const char *text; (text = va_arg(arguments, const char *));)
        self->ok = self->ok && path_list_add(&self->argv, text, self->why);
    va_end(arguments);
}

static bool contains(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 &&
           (length == 1 || path[length] == '/' || path[length] == '\0');
}

static bool is_shown(const builder *self, const char *path) {
    for (int i = 0; i < self->shown.count; i++)
        if (contains(self->shown.paths[i], path))
            return true;
    return false;
}

static void show(builder *self, const char *path) {
    if (is_shown(self, path))
        return;
    add(self, "--ro-bind-try", path, path, NULL);
    self->ok = self->ok && path_list_add(&self->shown, path, self->why);
}

static void show_system(builder *self) {
    // Of /etc, only what programs need in order to start.
    static const char *const patterns[] = {
        "/usr",
        "/bin",
        "/sbin",
        "/lib*",
        "/opt",
        "/etc/alternatives",
        "/etc/ld.so.*",
        "/etc/java*",
        "/etc/python*",
        "/etc/localtime",
        "/etc/ssl/openssl.cnf",
        "/etc/mono",
        "/sys/devices/system/cpu",
    };
    for (int i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found;
        int status = glob(patterns[i], 0, NULL, &found);
        for (size_t k = 0; status == 0 && k < found.gl_pathc; k++)
            show(self, found.gl_pathv[k]);
        globfree(&found);
        if (status == GLOB_NOSPACE)
            self->ok = fail_memory(self->why);
    }
    add(self, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", NULL);
}

static bool holds_home(const char *folder, const char *home) {
    char real[PATH_MAX];
    return home && realpath(home, real) && contains(folder, real);
}

// A bot that lies loose in such a folder has none of its own.
static bool is_shared_folder(const char *folder) {
    const struct passwd *user = getpwuid(getuid());
    return holds_home(folder, getenv("HOME")) || holds_home(folder, user ? user->pw_dir : NULL) ||
           contains(folder, "/tmp") || contains(folder, "/var/tmp") || contains(folder, "/home");
}

static void show_own_file(builder *self, const char *path) {
    char real[PATH_MAX], folder[PATH_MAX];
    if (!realpath(path, real))
        return;
    format_into(folder, sizeof folder, "%.*s", (int)(path_base(real) - real - 1), real);
    show(self, !folder[0] || is_shared_folder(folder) ? real : folder);
}

// A program found on PATH belongs to the system: inside, PATH is searched again.
static bool is_from_path(const entrant *bot) {
    return !bot->launch.uses_shell && !bot->is_bundled && !bot->is_one_path &&
           !strchr(bot->launch.argv.paths[0], '/');
}

static void show_own_files(builder *self, const entrant *bot, const char *working) {
    if (bot->launch.folder && !is_shared_folder(bot->launch.folder))
        show(self, bot->launch.folder);
    for (int i = is_from_path(bot); i < bot->launch.files.count; i++)
        show_own_file(self, bot->launch.files.paths[i]);

    char path[PATH_MAX + 16];
    if (!is_shown(self, working))
        add(self, "--dir", working, NULL);
    format_into(path, sizeof path, "%s/data.bin", working);
    show(self, path);

    phrase problem;
    if (bot->is_bundled && cache_folder(path, sizeof path, &problem)) {
        show(self, path);
        *strrchr(path, '/') = '\0';
        add(self, "--setenv", "XDG_CACHE_HOME", path, NULL);
    }
}

static void hide(builder *self, const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real) || !is_shown(self, real))
        return;
    if (path_is_folder(real))
        add(self, "--tmpfs", real, "--remount-ro", real, NULL);
    else
        add(self, "--ro-bind", "/dev/null", real, NULL);
}

static void add_command(builder *self, const entrant *bot) {
    // Process 1 is deaf to its own signals, so a shell takes that place and waits for the bot.
    add(self, "--", "/bin/sh", "-c", "\"$@\"; exit $?", "sh", NULL);
    for (int i = 0; i < bot->launch.argv.count; i++) {
        const char *text =
            i == 0 && !is_from_path(bot) ? bot->launch.program : bot->launch.argv.paths[i];
        char real[PATH_MAX];
        bool is_path = text[0] == '/' || (i == 0 && !is_from_path(bot));
        add(self, is_path && realpath(text, real) && is_shown(self, real) ? real : text, NULL);
    }
}

bool sandbox_wrap(entrant *self, const path_list *secrets, failure *why) {
    char here[PATH_MAX];
    if (!platform_is_full)
        return fail(why, "--sandbox needs Linux");
    if (!self->launch.folder && !getcwd(here, sizeof here))
        return fail_errno(why, "cannot find the current folder");
    char *bubblewrap = launch_search_path("bwrap");
    if (!bubblewrap) {
        failure_set(why, "--sandbox needs bubblewrap (bwrap), which is not on PATH");
        return fail_hint(why, "on Debian or Ubuntu: sudo apt-get install bubblewrap");
    }

    const char *working = self->launch.folder ? self->launch.folder : here, *path = getenv("PATH");
    builder build = {.ok = true, .why = why};
    add(&build, "bwrap", "--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL",
        "--clearenv", "--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8", "--setenv", "PATH",
        path ? path : "/usr/bin:/bin", NULL);
    show_system(&build);
    show_own_files(&build, self, working);
    for (int i = 0; i < secrets->count; i++)
        hide(&build, secrets->paths[i]);
    add(&build, "--remount-ro", "/", "--chdir", working, NULL);
    add_command(&build, self);
    path_list_destroy(&build.shown);

    free(self->launch.program);
    self->launch.program = bubblewrap;
    self->launch.is_sandboxed = true;
    return launch_set_argv(&self->launch, build.argv, why) && build.ok;
}
