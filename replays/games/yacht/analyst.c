#include "replays/games/yacht/analyst.h"

#include "replays/games/yacht/analysis_text.h"
#include "replays/games/yacht/descriptor.h"
#include "replays/games/yacht/solver/values.h"
#include "support/progress.h"

#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 30 };

static void show_solving(void *line, double fraction) {
    int done = (int)(fraction * BAR_WIDTH);
    progress_show(line, "solving [%.*s%*s] %3.0f%%", done, "##############################",
                  BAR_WIDTH - done, "", 100 * fraction);
}

static bool prepare(const terminal *notes, bool force, int threads, failure *why) {
    solver_table_state state = force ? SOLVER_TABLE_MISSING : solver_table_check();
    if (state == SOLVER_TABLE_SOUND)
        return true;
    term_note(notes, state == SOLVER_TABLE_DAMAGED
                         ? "note: the solver's table is damaged, so it is being rebuilt"
                         : "note: solving Yacht Auction; the table is kept for next time");
    progress line = progress_on(notes);
    phrase problem;
    bool ok = solver_table_build(force, threads, show_solving, &line, &problem);
    progress_clear(&line);
    if (ok)
        return true;
    failure_set(why, "%s", problem.text);
    return fail_hint(why, "XDG_CACHE_HOME chooses where the table is kept");
}

static void *open_analyst(failure *why) {
    yacht_analyst *self = calloc(1, sizeof *self);
    phrase problem;
    if (self && solver_table_open(&self->table, &problem))
        return self;
    failure_set(why, "%s", self ? problem.text : "out of memory");
    free(self);
    return NULL;
}

static void close_analyst(void *state) {
    yacht_analyst *self = state;
    solver_table_close(&self->table);
    profiles_destroy(&self->bots);
    free(self);
}

static void print_solution(const void *state, const terminal *out) {
    const yacht_analyst *self = state;
    char path[SOLVER_PATH_SIZE];
    term_line(out, PLAIN, "Yacht Auction is solved: perfect play scores %.0f on average.",
              solver_value(&self->table, &(yacht_player){0}));
    if (solver_table_path(path, sizeof path, &(phrase){0}))
        term_field(out, "table", "%s (%s)", path, format_bytes((double)self->table.size).text);
}

static void find_worst_move(const analysis *study, int seat, worst_move *worst) {
    for (int step = 0; step < study->story.steps; step++) {
        double loss = study->steps[step].of[seat].loss;
        if (loss > ANALYSIS_TOLERANCE && loss > worst->loss) {
            worst->loss = loss;
            worst->step = step + 1;
        }
    }
    if (worst->loss > 0) {
        phrase_set(&worst->played, "%s", analysis_played(study, worst->step - 1, seat).text);
        phrase_set(&worst->best, "%s", analysis_best(study, worst->step - 1, seat).text);
    }
}

static assessment assess(void *state, const record *source) {
    yacht_analyst *self = state;
    analyse(&self->table, source, &self->latest);
    assessment result = {.luck = self->latest.luck};
    for (int seat = 0; seat < SEATS; seat++)
        find_worst_move(&self->latest, seat, &result.worst[seat]);
    return result;
}

static priced_move price(const void *state, int step, int seat) {
    const analysis *study = &((const yacht_analyst *)state)->latest;
    double loss = study->steps[step - 1].of[seat].loss;
    if (yacht_step_is_auction(step - 1))
        return (priced_move){"bid", NULL, loss};
    return (priced_move){"put", yacht_category_names[study->story.at[step].puts[seat].category],
                         loss};
}

static void print_game(const void *state, const record *source, const terminal *out) {
    const yacht_analyst *self = state;
    view_analysis(out, source, &self->latest);
}

static void write_game(const void *state, json_node parent) {
    const yacht_analyst *self = state;
    analysis_write(&self->latest, parent);
}

static bool add_to_profiles(void *state, const record *source, const char *path, int64_t id,
                            failure *why) {
    yacht_analyst *self = state;
    return profiles_add(&self->bots, source, &self->latest, path, id, why);
}

static void print_profiles(const void *state, const terminal *out) {
    const yacht_analyst *self = state;
    for (int i = 0; i < self->bots.count; i++) {
        view_profile(out, &self->bots.at[i]);
        term_newline(out);
    }
}

static void write_profiles(const void *state, json_node list) {
    const yacht_analyst *self = state;
    for (int i = 0; i < self->bots.count; i++)
        profile_write(&self->bots.at[i], json_add_object(list, NULL));
}

static void write_habits(const void *state, const char *name, json_node parent) {
    const yacht_analyst *self = state;
    for (int i = 0; i < self->bots.count; i++) {
        if (strcmp(self->bots.at[i].name, name) != 0)
            continue;
        bot_profile brief = self->bots.at[i];
        brief.worst_count = 0; // the report's exhibits stand in for these
        profile_write(&brief, json_add_object(parent, "habits"));
    }
}

const game_analysis yacht_analysis = {
    .tolerance = ANALYSIS_TOLERANCE,
    .prepare = prepare,
    .open = open_analyst,
    .close = close_analyst,
    .print_solution = print_solution,
    .assess = assess,
    .price = price,
    .print_game = print_game,
    .write_game = write_game,
    .add_to_profiles = add_to_profiles,
    .print_profiles = print_profiles,
    .write_profiles = write_profiles,
    .write_habits = write_habits,
};
