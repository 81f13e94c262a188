#include "referee/cli/pooled.h"

#include "referee/cli/batch.h"
#include "referee/view/league_view.h"
#include "referee/view/notes.h"
#include "replays/ruling.h"
#include "support/files/path.h"

#include <stdlib.h>
#include <string.h>

// Whether the path is no run, but may have been meant as one. Loading it then says best what is
// wrong.
static bool is_broken_run(const char *path) {
    if (path_is_standard(path) || archive_holds_games(path))
        return false;
    return !path_exists(path) || path_holds(path, DRAFT_FILE) || path_holds(path, TUNING_FILE) ||
           path_holds(path, JOURNAL_GAMES);
}

static bool read_rules(const invocation *call, const game_rules **rules, failure *why) {
    const char *name = call->given.value[OPT_RULES];
    if (!name)
        return true;
    *rules = strcmp(name, judged_rules.name) == 0 ? &judged_rules : rules_named(name);
    if (!*rules)
        return fail(why, "--rules: ref knows no game called '%s'", name);
    return true;
}

// Whether reading the operands comes to the path anyway.
static bool is_reached(const string_list *operands, const char *path) {
    char *place = path_real(path);
    bool is_within = string_list_has(operands, path);
    for (int i = 0; place && !is_within && i < operands->count; i++) {
        char *operand = path_real(operands->at[i]);
        is_within = operand && path_is_within(operand, place);
        free(operand);
    }
    free(place);
    return is_within;
}

// Adds the claimed folders, or else the claimed files, unless the operands lead to them already.
static void add_operands(arguments *given, bool wants_folders) {
    string_list more = {0};
    for (int seat = 0; seat < SEATS; seat++) {
        const string_list *own = &given->values[OPT_AS_FIRST + seat];
        for (int i = 0; i < own->count; i++) {
            const char *path = own->at[i];
            if (path_is_folder(path) != wants_folders || is_reached(&given->operands, path))
                continue;
            string_list_add(wants_folders ? &given->operands : &more, path);
        }
    }
    string_list_add_all(&given->operands, &more, 0);
    string_list_destroy(&more);
}

static bool claim_seats(invocation *call, failure *why) {
    for (int seat = 0; seat < SEATS; seat++) {
        const string_list *own = &call->given.values[OPT_AS_FIRST + seat];
        for (int i = 0; i < own->count; i++)
            if (!selection_claim(&call->selection, own->at[i], seat, why))
                return false;
    }
    // Folders come first, so that a file which is picked out of one is not read twice.
    add_operands(&call->given, true);
    add_operands(&call->given, false);
    return true;
}

bool pooled_select(invocation *call, failure *why) {
    const arguments *given = &call->given;
    game_selection *self = &call->selection;
    self->bot = given->value[OPT_REPLACE] ? given->value[OPT_REPLACE] : given->value[OPT_BOT];
    self->opponent = given->value[OPT_OPPONENT];
    self->has_seat = given->value[OPT_SEAT] != NULL;
    if (!option_choice(given, OPT_SEAT, seat_names, SEATS, &self->seat, why))
        return false;
    if (!read_rules(call, &self->rules, why))
        return false;
    return claim_seats(call, why);
}

bool pooled_load(const invocation *call, game_origin origin, record *target, failure *why) {
    const game_rules *wanted = call->selection.rules;
    if (!archive_load(origin.path, origin.id, wanted, target, why))
        return false;
    if (wanted && target->rules != wanted)
        return fail(why, "%s holds a game of %s, and not of %s", path_label(origin.path),
                    target->rules->name, wanted->name);
    int own_seat = selection_own_seat(&call->selection, origin.path);
    sides_name(target, own_seat);
    if (own_seat != NO_SEAT && sides_own_seat(target) != own_seat)
        term_note(&call->err, "note: this game has the names of its bots, so --as-first and "
                              "--as-second change nothing");
    return true;
}

bool pooled_check_no_side(const invocation *call, failure *why) {
    if (!call->given.value[OPT_BOT] || selection_filters(&call->selection))
        return true;
    return fail(why, "in this command, --bot works only together with --seat or --opponent");
}

static void warn(const invocation *call, buffer *notes) {
    fflush(stdout); // This keeps the order where both streams go to one place.
    notes_print(notes, &call->err, WARY);
}

bool pooled_check_unreadable(invocation *call, const archive_walk *walk, const string_list *paths,
                             failure *why) {
    if (!archive_check_any_read(walk, paths->at[0], why))
        return false;
    if (walk->unreadable)
        call->status = EXIT_TROUBLE;
    buffer notes = {0};
    notes_on_unreadable(&notes, walk);
    warn(call, &notes);
    return true;
}

// One run or file that is named by itself has no rest to show, so it need not be read twice.
static bool may_hold_several(const string_list *paths) {
    const char *first = paths->at[0];
    return paths->count > 1 || (path_is_folder(first) && !archive_holds_games(first));
}

bool pooled_add(results *pooled, const string_list *paths, bool each_needs_games, failure *why) {
    archive_walk *walk = &pooled->walk;
    progress_span whole = progress_begin(pooled->line, "finding games");
    for (int i = 0; i < paths->count; i++) {
        int64_t before = walk->found + walk->unreadable;
        walk->shown = progress_part(whole, i, i + 1, paths->count);
        if (!results_add(pooled, paths->at[i], why))
            return false;
        if (each_needs_games && walk->found + walk->unreadable == before)
            return fail(why, "%s is not a run directory or a league, and holds no recorded game",
                        paths->at[i]);
    }
    progress_clear(pooled->line);
    return true;
}

bool pooled_gather(invocation *call, results *pooled, const string_list *paths, failure *why) {
    if (!pooled_check_no_side(call, why))
        return false;
    pooled->selection = &call->selection;
    pooled->line = call->line;
    pooled->only = call->selection.rules;
    if (paths->count == 1 && is_broken_run(paths->at[0]))
        return results_add_folder(pooled, paths->at[0], why);
    pooled->skips_damaged = may_hold_several(paths);
    if (!pooled_add(pooled, paths, true, why))
        return false;
    if (!pooled_check_unreadable(call, &pooled->walk, paths, why))
        return false;
    for (int i = 0; i < pooled->part_count; i++)
        setup_warn_of_doubt(call, pooled->parts[i].setup);
    if (pooled->part_count == 0)
        return fail(why, "found no game%s%s", pooled->only ? " of " : "",
                    pooled->only ? pooled->only->name : "");
    return true;
}

bool pooled_gather_any(invocation *call, results *pooled, const string_list *paths,
                       const char *verb, failure *why) {
    pooled->selection = &call->selection;
    pooled->line = call->line;
    pooled->only = call->selection.rules;
    pooled->skips_damaged = may_hold_several(paths);
    if (!pooled_add(pooled, paths, false, why))
        return false;
    if (!pooled_check_unreadable(call, &pooled->walk, paths, why))
        return false;
    if (pooled->rules == &judged_rules)
        return ruling_refuse(pooled->parts[0].path, why);
    if (pooled->part_count > 0)
        return true;
    if (path_holds(paths->at[0], TUNING_FILE)) {
        failure_set(why, "%s is a tuning, which keeps no games to %s", paths->at[0], verb);
        return fail_hint(why, "ref report and ref view show a tuning");
    }
    return fail(why, "found no replay, log or run%s%s to %s%s", pooled->only ? " of " : "",
                pooled->only ? pooled->only->name : "", verb,
                archive_passed_over(&pooled->walk).text);
}

// Whether the name is that of a seat, in logs that name no bots.
static bool names_a_seat(const results *pooled, const char *name) {
    for (int i = 0; name && i < pooled->part_count; i++) {
        const results_part *part = &pooled->parts[i];
        for (int seat = 0; part->lone.is_nameless && seat < SEATS; seat++)
            if (strcmp(part->setup->field.at[seat].name, name) == 0)
                return true;
    }
    return false;
}

bool pooled_take_side(const invocation *call, results *pooled, option_id naming, viewpoint *side,
                      failure *why) {
    const char *name = call->given.value[naming];
    int only = ONLY_KINDS;
    if (!option_choice(&call->given, OPT_ONLY, game_filter_names, ONLY_KINDS, &only, why))
        return false;
    bool goes_by_row = pooled->is_for_list || call->given.value[OPT_CSV];
    bool counts_results = only == ONLY_WINS || only == ONLY_LOSSES;
    bool needs_side = counts_results || selection_filters(&call->selection);
    pooled->joins_by_name = true;
    pooled->keeps_nameless = names_a_seat(pooled, name) || (goes_by_row && !needs_side);
    // The losses of a bot that ref has picked would pass for all the losses that there are.
    pooled->needs_names = counts_results && !name;
    if (!results_read(pooled, &(analyst){0}, NULL, why))
        return false;
    pooled_remark(call, pooled);
    if (viewpoint_init(side, pooled, name, (game_filter)only))
        return true;
    pooled->matches_nothing = true;
    return results_refuse_name(pooled, name, viewpoint_busiest(pooled), why);
}

void pooled_remark(const invocation *call, const results *pooled) {
    buffer notes = {0};
    notes_on_pool(&notes, pooled);
    warn(call, &notes);
}

void pooled_note_stand_ins(const invocation *call, const results *pooled) {
    buffer notes = {0};
    notes_on_stand_ins(&notes, pooled);
    warn(call, &notes);
}

void pooled_note_passed_over(const invocation *call, const archive_walk *walk) {
    buffer notes = {0};
    notes_on_passed_over(&notes, walk);
    warn(call, &notes);
}

void pooled_remark_on_standings(const invocation *call, const results *pooled) {
    buffer notes = {0};
    notes_on_ranked_pool(&notes, pooled);
    warn(call, &notes);
}

// With --luck, this opens `study`.
static bool read_for_standings(invocation *call, const string_list *paths, results *pooled,
                               analyst *study, failure *why) {
    if (!pooled_gather(call, pooled, paths, why))
        return false;
    if (call->given.value[OPT_LUCK] &&
        !setup_analyst(call, pooled->rules, "the luck-adjusted margin", study, why))
        return false;
    if (!results_read(pooled, study, NULL, why))
        return false;
    pooled_remark_on_standings(call, pooled);
    return true;
}

static bool print_pooled(const invocation *call, const results *pooled, bool as_ladder,
                         failure *why) {
    const char *folder = pooled->parts[0].path;
    standings ranking;
    standings_init_read(&ranking, pooled);
    bool ok = true;
    if (as_ladder && !options_first_given(&call->given, OPTIONS(OPT_JSON, OPT_CSV))) {
        char *quoted = shell_quoted(folder);
        view_ladder(&call->out, &ranking, quoted);
        free(quoted);
    } else {
        ok = batch_print_standings(call, &ranking, folder, why);
    }
    standings_destroy(&ranking);
    return ok;
}

bool pooled_show(invocation *call, const string_list *paths, bool as_ladder, failure *why) {
    if (!options_exclusive(&call->given, OPTIONS(OPT_JSON, OPT_CSV), why))
        return false;
    results pooled = {0};
    analyst study = {0};
    bool ok = read_for_standings(call, paths, &pooled, &study, why) &&
              print_pooled(call, &pooled, as_ladder, why);
    analyst_close(&study);
    results_destroy(&pooled);
    return ok;
}
