#include "referee/cli/single.h"

#include "referee/run/judging.h"
#include "referee/run/single_game.h"
#include "referee/store/logs.h"
#include "referee/view/game_view.h"
#include "referee/view/judged_view.h"
#include "replays/replay.h"
#include "support/files/path.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_output(const char *path) {
    return path && (path_is_standard(path) || strcmp(path, "/dev/stdout") == 0);
}

static bool prints_replay(const invocation *call) {
    return call->given.value[OPT_JSON] || is_standard_output(call->given.value[OPT_REPLAY]);
}

static bool prints_log(const invocation *call) {
    return is_standard_output(call->given.value[OPT_LOG]);
}

const terminal *single_screen(const invocation *call) {
    return prints_replay(call) || prints_log(call) ? &call->err : &call->out;
}

// Writes a file such as runs/mybot-vs-sample-1.json, and puts its path in `path`.
static bool write_under_runs(const char *const names[SEATS], const char *ending, const buffer *text,
                             buffer *path, failure *why) {
    buffer_add_text(path, RUNS_FOLDER "/");
    escape_file_name(path, names[0]);
    buffer_add_text(path, "-vs-");
    escape_file_name(path, names[1]);
    return file_write_numbered(path, ending, text, why);
}

static bool check_outputs(const invocation *call, play_setup *setup, failure *why) {
    const char *const *value = call->given.value;
    if (prints_replay(call) && prints_log(call))
        return fail(why, "the replay and the log cannot both go to standard output");
    if (value[OPT_LOG] &&
        !descriptor_require(setup->rules, PART_LOG, "the contest's log format", why))
        return false;
    if (!setup_outputs(call, setup, why))
        return false;
    if (!value[OPT_REPLAY] && !file_check_writable(RUNS_FOLDER "/game.json", why))
        return fail_hint(why, "choose another place for the replay with --replay FILE");
    return true;
}

// Each of these files would tell a sandboxed bot the deal.
static void hide_files(const invocation *call, roster *field) {
    static const option_id files[] = {OPT_INPUT, OPT_CONFIG, OPT_REPLAY, OPT_LOG};
    for (int i = 0; i < COUNT_OF(files); i++)
        if (call->given.value[files[i]])
            string_list_add(&field->secrets, call->given.value[files[i]]);
}

bool single_prepare(const invocation *call, play_setup *setup, failure *why) {
    if (!setup_bots(call, setup, false, true, why) || !check_outputs(call, setup, why))
        return false;
    hide_files(call, &setup->field);
    const string_list *operands = &call->given.operands;
    const char *recorded_game = operands->count > 0 ? operands->at[0] : NULL;
    return setup_confinement(setup, recorded_game, why);
}

// `path` stays empty if the replay goes to standard output alone.
static bool write_replay_file(const invocation *call, const record *played, const buffer *text,
                              buffer *path, failure *why) {
    const char *named = call->given.value[OPT_REPLAY];
    if (is_standard_output(named))
        return true;
    if (!named) {
        const char *names[SEATS] = {played->bots[0].name, played->bots[1].name};
        return write_under_runs(names, ".json", text, path, why);
    }
    buffer_add_text(path, named);
    return file_write(named, text, why);
}

static bool save_replay(const invocation *call, const record *played, buffer *path, failure *why) {
    buffer text = {0};
    replay_write(played, JSON_READABLE, &text);
    bool is_printed = !prints_replay(call) || file_write("-", &text, why);
    bool is_written = write_replay_file(call, played, &text, path, why);
    buffer_destroy(&text);
    return is_printed && is_written;
}

static bool save_log(const invocation *call, const record *played, failure *why) {
    const char *path = call->given.value[OPT_LOG];
    if (!path)
        return true;
    buffer text = {0};
    descriptor_of(played->rules)->log->write(played, &text);
    return file_write_in(NULL, path, &text, why);
}

// `path` is that of the replay, or NULL.
static void show_result(const invocation *call, const record *played, const char *path) {
    const terminal *screen = single_screen(call);
    if (screen == &call->out) {
        view_scorecard(screen, played, &played->position, true);
        term_newline(screen);
    }
    view_result(screen, played, path);
    if (played->has_seed)
        term_field(screen, "seed", "%" PRIu64, played->seed);
    else if (call->given.value[OPT_INPUT])
        term_field(screen, "deal", "%s", path_label(call->given.value[OPT_INPUT]));
    if (path)
        term_field(screen, "replay", "%s", path);
    view_warnings(&call->err, played);
}

// The game has been played, so one output that fails does not hold back the others.
bool single_report(const invocation *call, const record *played, failure *why) {
    record noted = *played; // It only borrows what it holds.
    noted.includes = call->given.values[OPT_INCLUDE];
    buffer path = {0};
    bool has_replay = save_replay(call, &noted, &path, why);
    bool has_log = save_log(call, played, why);
    show_result(call, &noted, has_replay ? path.data : NULL);
    buffer_destroy(&path);
    return has_replay && has_log;
}

typedef struct {
    const invocation *call;
    const char *names[SEATS];
} judged_report;

// One of the files that a judge leaves in its game's folder.
typedef struct {
    const char *name;
    const char *label;  // on screen
    const char *ending; // under runs/
    const char *wanted; // the path that the user gave for it, or NULL
} judge_file;

static bool write_judge_file(const judged_report *self, const judge_file *file, const buffer *text,
                             failure *why) {
    buffer path = {0};
    bool ok;
    if (file->wanted) {
        buffer_add_text(&path, file->wanted);
        ok = file_write(file->wanted, text, why);
    } else {
        ok = write_under_runs(self->names, file->ending, text, &path, why);
    }
    if (ok && !path_is_standard(buffer_text(&path)))
        term_field(single_screen(self->call), file->label, "%s", buffer_text(&path));
    buffer_destroy(&path);
    return ok;
}

static bool keep_judge_file(const judged_report *self, const char *folder, const judge_file *file,
                            failure *why) {
    char *source = path_join(folder, file->name);
    buffer text = {0};
    bool ok = true;
    if (path_is_file(source))
        ok = file_read(source, 2 * (size_t)JUDGED_FILE_MAX, &text, why) &&
             write_judge_file(self, file, &text, why);
    buffer_destroy(&text);
    free(source);
    return ok;
}

static bool report_judged(void *context, const job_result *result, failure *why) {
    const judged_report *self = context;
    const char *const *value = self->call->given.value;
    const terminal *screen = single_screen(self->call);
    const judged_result *said = &result->judged;
    view_ruling(screen, &said->ruling, self->names);
    term_field(screen, "seed", "%" PRIu64, result->outcome.seed);

    // The log does not end in .log, since that would promise a game that ref can read.
    judge_file log = {JUDGED_LOG, "log", ".txt", value[OPT_LOG]};
    judge_file output = {JUDGED_OUTPUT, "output", OUTPUT_ENDING, NULL};
    if (!keep_judge_file(self, said->folder, &log, why) ||
        !keep_judge_file(self, said->folder, &output, why))
        return false;
    if (!value[OPT_JSON])
        return true;
    json_out document;
    json_node root = json_out_open(&document);
    json_add_int(root, "version", REPLAY_VERSION);
    json_add_string(root, "rules", judged_rules.name);
    ruling_write(&said->ruling, self->names, root);
    return print_json(&document, why);
}

static bool prepare_judged(const invocation *call, play_setup *setup, failure *why) {
    const char *const *value = call->given.value;
    if (value[OPT_REPLAY]) {
        failure_set(why, "--replay cannot go with --judge, as ref sees no moves");
        return fail_hint(why, "--log FILE keeps the judge's log, and --json prints the result");
    }
    if (value[OPT_JSON] && prints_log(call))
        return fail(why, "the result and the log cannot both go to standard output");
    if (!setup_bots(call, setup, false, false, why) || !setup_outputs(call, setup, why))
        return false;
    if (!value[OPT_LOG] && !file_check_writable(RUNS_FOLDER "/game.txt", why))
        return fail_hint(why, "choose another place for the log with --log FILE");
    return true;
}

bool single_play_judged(invocation *call, play_setup *setup, failure *why) {
    if (!prepare_judged(call, setup, why))
        return false;
    if (!call->given.value[OPT_SEED])
        setup->seed = judge_fit_seed(&setup->judge, setup->seed);
    judged_report report = {call, {setup->field.at[0].name, setup->field.at[1].name}};
    single_game single = {.setup = setup, .bots = {0, 1}, .has_seed = true, .seed = setup->seed};
    bool ok = single_game_play(&single, report_judged, &report, why);
    call->status = status_after_signal(single.signal);
    return ok;
}
