#include "replays/games/yacht/analyst.h"

#include "replays/games/yacht/analysis_data.h"
#include "replays/games/yacht/analysis_text.h"
#include "replays/games/yacht/descriptor.h"
#include "replays/games/yacht/solver/solve.h"
#include "replays/games/yacht/solver/values.h"
#include "support/system/memory.h"
#include "support/system/rng.h"
#include "support/terminal/progress.h"

#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 30 };
enum { KIND_BID, KIND_PUT };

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
    return fail_hint(why, "set XDG_CACHE_HOME to keep the table in another place");
}

static void *open_analyst(failure *why) {
    yacht_analyst *self = xcalloc(1, sizeof *self);
    phrase problem;
    if (solver_table_open(&self->table, &problem))
        return self;
    failure_set(why, "%s", problem.text);
    free(self);
    return NULL;
}

static void close_analyst(void *state) {
    yacht_analyst *self = state;
    solver_table_close(&self->table);
    profiles_destroy(&self->bots);
    bid_census_destroy(&self->opponents);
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

static void find_worst_move(const analysis *study, const record *source, int seat,
                            worst_move *worst) {
    for (int step = 0; step < study->story.steps; step++) {
        if (record_stand_in(source, step + 1, seat))
            break;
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

static void *work_ahead(const void *state, const record *source) {
    const yacht_analyst *self = state;
    analysis *result = xmalloc(sizeof *result);
    analyse(&self->table, source, result);
    return result;
}

static assessment assess(void *state, const record *source) {
    yacht_analyst *self = state;
    if (source->analysis)
        self->latest = *(const analysis *)source->analysis;
    else
        analyse(&self->table, source, &self->latest);
    self->latest.table = &self->table; // Another analyst may have worked ahead.
    const analysis *study = &self->latest;
    const double *puts = study->put_loss;
    assessment result = {.luck = study->luck,
                         .parts = {{study->luck, study->auction, -puts[0], puts[1]},
                                   {-study->luck, -study->auction, -puts[1], puts[0]}}};
    for (int seat = 0; seat < SEATS; seat++)
        find_worst_move(study, source, seat, &result.worst[seat]);
    return result;
}

// Stirs in all that matters of a player for the rest of the game.
static uint64_t stir_player(uint64_t checksum, const yacht_player *player) {
    uint64_t state[] = {solver_hand_of(player->hand, player->held), player->used,
                        (uint64_t)yacht_player_upper(player)};
    return rng_absorb(checksum, state, sizeof state);
}

static priced_move price(const void *state, int step, int seat) {
    const yacht_analyst *self = state;
    const analysis *study = &self->latest;
    const analysed_step *priced = &study->steps[step - 1];
    const yacht_player *players = study->story.at[step - 1].players;
    double loss = priced->of[seat].loss;
    uint64_t position = stir_player(0, &players[seat]);
    if (yacht_step_is_auction(step - 1)) {
        double gain = seat == 0 ? priced->auction : -priced->auction;
        position = stir_player(position, &players[1 - seat]);
        return (priced_move){"bid", NULL, loss, KIND_BID, gain, position};
    }
    yacht_category category = study->story.at[step].puts[seat].category;
    return (priced_move){"put", yacht_category_names[category], loss, KIND_PUT, -loss, position};
}

static move_story tell(const void *state, int step, int seat) {
    const yacht_analyst *self = state;
    const analysis *study = &self->latest;
    const yacht_game *before = &study->story.at[step - 1];
    move_story story;
    phrase_set(&story.played, "%s", analysis_played(study, step - 1, seat).text);
    phrase_set(&story.best, "%s", analysis_best(study, step - 1, seat).text);
    if (!yacht_step_is_auction(step - 1)) {
        phrase_set(&story.setting, "holding %s", analysis_hand(study, step - 1, seat).text);
        return story;
    }
    const yacht_dice *groups = before->rolls[yacht_step_round(step - 1) - 1].groups;
    phrase_set(&story.setting, "choosing between A %s and B %s",
               yacht_dice_format(groups[YACHT_GROUP_A]).text,
               yacht_dice_format(groups[YACHT_GROUP_B]).text);
    yacht_bid other = study->story.at[step].bids[1 - seat];
    phrase_add(&story.played, " against %s", yacht_bid_format(other).text);
    return story;
}

static void add_csv(const void *state, int step, int seat, buffer *row) {
    const yacht_analyst *self = state;
    analysis_add_csv(&self->latest, step - 1, seat, row);
}

static void print_game(const void *state, const record *source, move_choice shown,
                       const terminal *out) {
    const yacht_analyst *self = state;
    view_analysis(out, source, &self->latest, shown);
}

static void write_game(const void *state, const record *source, move_choice shown,
                       json_node parent) {
    const yacht_analyst *self = state;
    analysis_write(&self->latest, source, shown, parent);
}

static void focus(void *state, move_choice on) {
    yacht_analyst *self = state;
    self->focus = on.name;
    self->bots.worst_round = on.round;
}

static void add_to_profiles(void *state, const record *source, const char *path, int64_t id) {
    yacht_analyst *self = state;
    for (int seat = 0; seat < SEATS; seat++)
        if (self->focus && strcmp(source->bots[seat].name, self->focus) == 0)
            bid_census_add(&self->opponents, source, &self->latest, 1 - seat);
    profiles_add(&self->bots, source, &self->latest, path, id);
}

static int advise(const void *state, const char *name, phrase advice[ADVICE_MAX]) {
    const yacht_analyst *self = state;
    const bot_profile *bot = profiles_find(&self->bots, name);
    return bot ? profile_advise(bot, advice) : 0;
}

static void print_focus(void *state, const terminal *out, int most_lines) {
    yacht_analyst *self = state;
    const bot_profile *bot = profiles_find(&self->bots, self->focus);
    if (bot)
        view_habits(out, bot, &self->opponents, self->bots.worst_round, most_lines);
}

static void write_profiles(void *state, json_node root) {
    yacht_analyst *self = state;
    bid_census_write(&self->opponents, json_add_object(root, "opponent_bids"));
    json_node list = json_add_array(root, "bots");
    for (int i = 0; i < self->bots.count; i++) {
        json_node node = json_add_object(list, NULL);
        bot_profile bot = self->bots.at[i];
        phrase other_name;
        phrase_set(&other_name, "%s (in shared seats)", bot.name);
        bool is_second_profile = profiles_find(&self->bots, bot.name) != &self->bots.at[i];
        if (is_second_profile)
            bot.name = other_name.text;
        profile_write(&bot, node);
        profile_write_kinds(&bot, MISTAKE_KINDS_MAX, node);
        profile_write_worst(&bot, node);
    }
}

static void write_habits(const void *state, const char *name, json_node parent) {
    const yacht_analyst *self = state;
    const bot_profile *bot = profiles_find(&self->bots, name);
    if (!bot)
        return;
    // The report's exhibits stand in for its worst moves.
    json_node node = json_add_object(parent, "habits");
    profile_write(bot, node);
    profile_write_kinds(bot, MISTAKE_KINDS_SHOWN, node);
}

const game_analysis yacht_analysis = {
    .tolerance = ANALYSIS_TOLERANCE,
    .rounds = YACHT_ROUNDS,
    .parts = {{"luck", "luck"},
              {"auction", "auctions"},
              {"own_puts", "its puts"},
              {"opponent_puts", "their puts"}},
    .move_kinds = {[KIND_BID] = {"auctions", "auctions_interval", "bid_loss", "bid risk", true},
                   [KIND_PUT] = {"puts", "puts_interval", "put_loss", "put loss", false}},
    .csv_columns = ANALYSIS_CSV_COLUMNS,
    .prepare = prepare,
    .open = open_analyst,
    .close = close_analyst,
    .print_solution = print_solution,
    .work_ahead = work_ahead,
    .assess = assess,
    .price = price,
    .tell = tell,
    .add_csv = add_csv,
    .print_game = print_game,
    .write_game = write_game,
    .focus = focus,
    .add_to_profiles = add_to_profiles,
    .advise = advise,
    .print_focus = print_focus,
    .write_profiles = write_profiles,
    .write_habits = write_habits,
};
