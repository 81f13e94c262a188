#include "referee/cli/setup.h"

#include "referee/store/journal.h"
#include "referee/study/checkup.h"
#include "referee/view/game_view.h"
#include "replays/layout.h"
#include "replays/replay.h"
#include "support/escape.h"
#include "support/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_GAMES = 300 };

typedef struct {
    invocation *call;
    checkup result;
    progress line;
    char *folder;
    buffer reproduce[CHECKUP_CAUSES_MAX];
    buffer replay_path[CHECKUP_CAUSES_MAX];
} check_command;

static void show_progress(void *context, const checkup *result) {
    check_command *self = context;
    progress_show(&self->line, "%" PRId64 "/%" PRId64 " games  %" PRId64 " forfeited",
                  result->games < result->planned ? result->games : result->planned,
                  result->planned, result->forfeited);
}

static void add_option(buffer *line, option_id id, const char *value) {
    buffer_format(line, " %s", options[id].name);
    if (options[id].arity != TAKES_NOTHING) {
        buffer_add_char(line, ' ');
        escape_shell(line, value);
    }
}

static void write_command(const invocation *call, const record *example, const char *deal_path,
                          buffer *line) {
    const char *const *value = call->given.value;
    buffer_add_text(line, "ref");
    for (int seat = 0; seat < SEATS; seat++) {
        add_option(line, (option_id)(OPT_BOT_A + seat), example->bots[seat].command);
        if (value[OPT_DIR_A] &&
            strcmp(example->bots[seat].command, call->given.operands.paths[0]) == 0)
            add_option(line, (option_id)(OPT_DIR_A + seat), value[OPT_DIR_A]);
    }
    if (example->has_seed)
        buffer_format(line, " --seed %" PRIu64, example->seed);
    else
        add_option(line, OPT_INPUT, deal_path);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (options_include(OPTIONS(OPTIONS_OF_LIMITS, OPT_RULES), id) && value[id])
            add_option(line, id, value[id]);
}

static bool save_example(check_command *self, int index, failure *why) {
    const record *example = &self->result.examples[index];
    buffer replay = {0}, deal = {0}, deal_path = {0};
    buffer_format(&self->replay_path[index], "%s/fault-%d.json", self->folder, index + 1);
    buffer_format(&deal_path, "%s/fault-%d.deal", self->folder, index + 1);
    write_command(self->call, example, buffer_text(&deal_path), &self->reproduce[index]);
    replay_write(example, JSON_READABLE, &replay);
    buffer_add_text(&deal, example->deal.data);
    bool ok = buffer_check(&self->replay_path[index], why) && buffer_check(&deal_path, why) &&
              buffer_check(&self->reproduce[index], why) &&
              file_write(self->replay_path[index].data, &replay, why) &&
              (example->has_seed || file_write(deal_path.data, &deal, why));
    buffer_destroy(&replay);
    buffer_destroy(&deal);
    buffer_destroy(&deal_path);
    return ok;
}

static bool has_problem(const checkup *result) {
    return result->forfeited > 0 || result->on_finish == MANNERS_HANGS;
}

static void print_time(const terminal *out, const char *label, int64_t slowest_us, int limit_ms) {
    double share = limit_ms ? (double)slowest_us / (1000.0 * limit_ms) : 0;
    if (slowest_us == UNMEASURED || limit_ms == 0)
        term_field(out, label, "slowest %s", format_ms(slowest_us).text);
    else
        term_field(out, label, "slowest %s of %d ms: %.0f%% headroom%s", format_ms(slowest_us).text,
                   limit_ms, share < 1 ? floor(100 * (1 - share)) : 0,
                   limit_is_near(share, 1) ? ", which is too little for a slower judge" : "");
}

static void print_text(const check_command *self) {
    static const char *const endings[] = {"not tested", "exits cleanly", "exits with an error",
                                          "does not exit"};
    const terminal *out = &self->call->out;
    const checkup *result = &self->result;
    const char *name = result->workers.setup->field.at[0].name;
    for (int i = 0; i < result->faults.count; i++) {
        const fault_group *group = &result->faults.at[i];
        char *locator = shell_quoted(self->replay_path[i].data);
        term_print(out, BOLD, "In %" PRId64 " game%s, such as this: ", group->count,
                   plural(group->count));
        view_fault(out, &result->examples[i], group->seat, locator);
        if (result->awkwardness[i])
            term_field(out, "deal", "%s", result->awkwardness[i]);
        term_field(out, "again", "%s", self->reproduce[i].data);
        term_newline(out);
        free(locator);
    }
    term_line(out, BOLD, "%s, over %" PRId64 " games from seed %" PRIu64 "%s", name, result->games,
              result->workers.setup->seed,
              result->gave_up ? " (cut short, as it forfeits them all)" : "");
    term_field(out, "faults", "%" PRId64, result->forfeited);
    print_time(out, "start", result->slowest_ready_us, result->workers.setup->limits.ready_ms);
    print_time(out, "moves", result->slowest_move_us, result->workers.setup->limits.move_ms);
    term_field(out, "memory", "at most %.1f MB", (double)result->peak_kb / KIB);
    term_field(
        out, "repeats", "%s",
        !result->repeated ? "not tested"
        : result->repeated_differently
            ? "not deterministic: the same game went differently, so a fault may not show again"
            : "deterministic");
    term_field(out, "FINISH", "%s", endings[result->on_finish]);
    term_field(out, "EOF", "%s", endings[result->on_eof]);
    term_newline(out);
    if (has_problem(result))
        term_line(out, BAD, "%s is not ready: it %s.", name,
                  result->forfeited ? "forfeits games"
                                    : "ignores FINISH, which hangs the contest's tool");
    else if (result->workers.signal)
        term_line(out, WARY, "Interrupted before the check was complete.");
    else
        term_line(out, GOOD, "%s passed.", name);
}

static bool print_as_json(const check_command *self, failure *why) {
    static const char *const endings[] = {NULL, "clean", "error", "hangs"};
    const checkup *result = &self->result;
    json_out document;
    json_node root = json_out_open(&document);
    json_add_bool(root, "passed", !has_problem(result) && !result->workers.signal);
    json_add_u64(root, "seed", result->workers.setup->seed);
    json_add_int(root, "games", result->games);
    json_add_int(root, "forfeits", result->forfeited);
    layout_write_ms(root, "slowest_ready_ms", result->slowest_ready_us);
    layout_write_ms(root, "slowest_move_ms", result->slowest_move_us);
    json_add_int(root, "peak_kb", result->peak_kb);
    if (result->repeated)
        json_add_bool(root, "deterministic", !result->repeated_differently);
    else
        json_add_null(root, "deterministic");
    json_add_string(root, "on_finish", endings[result->on_finish]);
    json_add_string(root, "on_eof", endings[result->on_eof]);
    json_node list = json_add_array(root, "faults");
    for (int i = 0; i < result->faults.count; i++) {
        const record_fault *fault = &result->examples[i].bots[result->faults.at[i].seat].fault;
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "kind", fault_kind_names[fault->kind]);
        json_add_string(node, "cause", fault->cause);
        json_add_int(node, "count", result->faults.at[i].count);
        json_add_string(node, "detail", fault->detail);
        json_add_string(node, "sent", fault->sent);
        json_add_string(node, "replay", self->replay_path[i].data);
        json_add_string(node, "command", self->reproduce[i].data);
    }
    return print_json(&document, why);
}

static bool run_check(check_command *self, play_setup *setup, failure *why) {
    invocation *call = self->call;

    if (!setup_options(call, setup, why) || !setup_jobs(call, &self->result.workers.jobs, why) ||
        !option_int64(&call->given, OPT_GAMES, 1, PLAN_GAMES_MAX, &self->result.planned, why) ||
        !roster_add(&setup->field, call->given.operands.paths[0], NULL,
                    call->given.value[OPT_DIR_A], why) ||
        !checkup_add_partners(setup, why) || !setup_bots(call, setup, false, false, why) ||
        !(self->folder = journal_make_folder(call->given.value[OPT_OUT], "check", why)) ||
        !setup_confinement(setup, self->folder, why))
        return false;
    bool ok = checkup_run(&self->result, why);
    progress_clear(&self->line);
    for (int i = 0; ok && i < self->result.faults.count; i++)
        ok = save_example(self, i, why);
    call->status = self->result.workers.signal ? EXIT_SIGNAL_BASE + self->result.workers.signal
                                               : has_problem(&self->result);
    if (ok && !call->given.value[OPT_JSON])
        print_text(self);
    return ok && (!call->given.value[OPT_JSON] || print_as_json(self, why));
}

bool check_main(invocation *call, failure *why) {
    play_setup setup;
    setup_defaults(&setup);
    check_command *self = calloc(1, sizeof *self);
    if (!self)
        return fail_memory(why);
    self->call = call;
    self->line = progress_on(&call->err);
    self->result.workers.setup = &setup;
    self->result.planned = DEFAULT_GAMES;
    self->result.context = self;
    self->result.show_progress = show_progress;
    bool ok = run_check(self, &setup, why);

    if (self->folder)
        (void)rmdir(self->folder); // which goes only if there was no fault to save
    for (int i = 0; i < CHECKUP_CAUSES_MAX; i++) {
        buffer_destroy(&self->reproduce[i]);
        buffer_destroy(&self->replay_path[i]);
    }
    free(self->folder);
    checkup_destroy(&self->result);
    free(self);
    play_setup_destroy(&setup);
    return ok;
}
