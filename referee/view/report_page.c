#include "referee/view/report_page.h"

#include "referee/view/verdict.h"
#include "replays/descriptor.h"
#include "replays/replay.h"
#include "support/escape.h"

// These bound the size of the page. An abridged game takes up to about 35 KB.
enum {
    STANDINGS_MAX = 200,
    CROSSTABLE_MAX = 24,
    SUMMARIES_MAX = 12,
    FAULT_ROWS_MAX = 40,
    EXHIBITS_PER_KIND = SUMMARIES_MAX,
    EXHIBIT_KINDS = 3, // faults, mistakes and losses
};

typedef struct {
    const survey *found;
    const game_board *board; // or NULL
    standings ranking;
    bookmark games[EXHIBIT_KINDS * EXHIBITS_PER_KIND]; // to embed
    int game_count;
} reporter;

typedef struct {
    const standing *at[STANDINGS_MAX];
    int count;
} selection;

// The leaders, in order of rank; but a gauntlet's candidates get a place wherever they stand.
static selection select_bots(const standings *ranking, int most) {
    const plan *run = ranking->tally->plan;
    int candidates = run->format == FORMAT_GAUNTLET ? run->candidates : 0;
    int free_places = most - candidates;
    selection chosen = {0};
    for (int rank = 0; rank < ranking->count && chosen.count < most; rank++)
        if (ranking->rows[rank].bot < candidates || free_places-- > 0)
            chosen.at[chosen.count++] = &ranking->rows[rank];
    return chosen;
}

static void write_name(const reporter *self, int bot, json_node parent, const char *key) {
    page_add_text(parent, key, self->found->run->setup.field.at[bot].name, PAGE_NAME_SIZE);
}

static json_node write_entrant(const reporter *self, const standing *row, json_node list) {
    json_node node = json_add_object(list, NULL);
    write_name(self, row->bot, node, "name");
    json_add_int(node, "rank", row - self->ranking.rows + 1);
    return node;
}

static void write_estimate(json_node parent, const char *key, estimate value) {
    json_node node = json_add_object(parent, key);
    json_add_rounded(node, "value", value.value, 6);
    json_add_rounded(node, "low", value.low, 6);
    json_add_rounded(node, "high", value.high, 6);
}

static void write_standings(const reporter *self, json_node list) {
    selection chosen = select_bots(&self->ranking, STANDINGS_MAX);
    for (int i = 0; i < chosen.count; i++) {
        const standing *row = chosen.at[i];
        json_node node = write_entrant(self, row, list);
        json_add_rounded(node, "points", row->points, 1);
        json_add_int(node, "wins", row->tally->wins);
        json_add_int(node, "draws", row->tally->draws);
        json_add_int(node, "losses", row->tally->losses);
        json_add_int(node, "faults", tally_fault_count(row->tally));
        write_estimate(node, "share", row->mean[MEASURE_SHARE]);
        write_estimate(node, "score", row->mean[MEASURE_SCORE]);
        write_estimate(node, "margin", row->mean[MEASURE_MARGIN]);
        if (self->ranking.shows_luck)
            write_estimate(node, "adjusted", row->mean[MEASURE_ADJUSTED]);
        write_estimate(node, "rating", row->rating);
    }
}

static void write_crosstable(const reporter *self, json_node list) {
    selection chosen = select_bots(&self->ranking, CROSSTABLE_MAX);
    for (int i = 0; i < chosen.count; i++) {
        json_node cells = json_add_array(write_entrant(self, chosen.at[i], list), "against");
        for (int j = 0; j < chosen.count; j++) {
            pair_tally pair =
                tally_between(&self->found->sums, chosen.at[i]->bot, chosen.at[j]->bot);
            int64_t losses = (int64_t)pair.losses + pair.both_failed;
            double games = (double)losses + pair.wins + pair.draws;
            if (games == 0) {
                json_add_null(cells, NULL);
                continue;
            }
            json_node cell = json_add_object(cells, NULL);
            json_add_int(cell, "wins", pair.wins);
            json_add_int(cell, "draws", pair.draws);
            json_add_int(cell, "losses", losses);
            json_add_rounded(cell, "share", (pair.wins + pair.draws / 2.0) / games, 6);
        }
    }
}

static void embed(reporter *self, bookmark place) {
    for (int i = 0; i < self->game_count; i++)
        if (self->games[i].id == place.id)
            return;
    if (self->board && self->game_count < COUNT_OF(self->games))
        self->games[self->game_count++] = place;
}

static void write_exhibits(reporter *self, const shortlist *best, int most, json_node list) {
    for (int i = 0; i < best->count && i < most; i++) {
        const exhibit *shown = &best->at[i];
        json_node node = json_add_object(list, NULL);
        json_add_int(node, "id", shown->game.id);
        json_add_int(node, "step", shown->step);
        json_add_int(node, "round", shown->round);
        write_name(self, shown->opponent, node, "opponent");
        json_add_rounded(node, "points", shown->points, shown->played.text[0] ? 0 : 6);
        json_add_if_any(node, "played", shown->played.text);
        json_add_if_any(node, "best", shown->best.text);
        embed(self, shown->game);
    }
}

static void write_trend_point(json_node list, trend_point point) {
    json_node node = json_add_object(list, NULL);
    json_add_int(node, "games", point.games);
    write_estimate(node, "share", point.share);
}

static void write_summary(reporter *self, const standing *row, int exhibits, json_node node) {
    const bot_summary *bot = &self->found->bots[row->bot];
    double unit = (double)self->found->run->setup.rules->score_unit;
    histogram_write(&bot->scores, unit, node, "scores");
    histogram_write(&bot->margins, unit, node, "margins");
    histogram_write(&bot->times, TIME_BINS_PER_DECADE, node, "log_us");
    if (bot->slowest_us != UNMEASURED) {
        json_node slowest = json_add_object(node, "slowest");
        json_add_fixed(slowest, "ms", bot->slowest_us, 3);
        json_add_int(slowest, "id", bot->slowest_id);
    }
    json_node points = json_add_array(node, "trend");
    for (int i = 0; i < bot->progress.count; i++)
        write_trend_point(points, bot->progress.at[i]);
    if (bot->progress.count > 0)
        write_trend_point(points, (trend_point){self->found->sums.games, row->mean[MEASURE_SHARE]});
    const analyst *study = &self->found->study;
    if (study->part)
        study->part->write_habits(study->state, row->name, node);
    write_exhibits(self, &bot->mistakes, exhibits, json_add_array(node, "mistakes"));
    write_exhibits(self, &bot->losses, exhibits, json_add_array(node, "losses"));
}

static void write_summaries(reporter *self, json_node list) {
    selection chosen = select_bots(&self->ranking, SUMMARIES_MAX);
    for (int i = 0; i < chosen.count; i++)
        write_summary(self, chosen.at[i], EXHIBITS_PER_KIND / chosen.count,
                      write_entrant(self, chosen.at[i], list));
}

static void write_faults(reporter *self, json_node root) {
    int64_t unlisted = 0;
    for (int rank = 0; rank < self->ranking.count; rank++)
        unlisted += tally_fault_count(self->ranking.rows[rank].tally);
    json_node list = json_add_array(root, "faults");
    for (int i = 0, embedded = 0; i < self->found->faults.count && i < FAULT_ROWS_MAX; i++) {
        const fault_group *group = &self->found->faults.at[i];
        json_node node = json_add_object(list, NULL);
        write_name(self, group->bot, node, "name");
        json_add_string(node, "kind", fault_kind_names[group->kind]);
        page_add_text(node, "cause", group->cause, PAGE_NAME_SIZE);
        page_add_text(node, "detail", group->detail, PAGE_LINE_SIZE);
        json_add_int(node, "count", group->count);
        json_add_int(node, "first_round", group->first_round);
        json_add_int(node, "last_round", group->last_round);
        json_add_int(node, "id", group->game.id);
        json_add_int(node, "step", group->step);
        json_add_bool(node, "kept", group->is_whole);
        if (group->is_whole && embedded++ < EXHIBITS_PER_KIND)
            embed(self, group->game);
        unlisted -= group->count;
    }
    json_add_int(root, "unlisted_faults", unlisted);
}

static void write_run(const reporter *self, json_node root) {
    const survey *found = self->found;
    const plan *run = found->run;
    buffer folder = {0};
    escape_shell(&folder, found->folder);
    page_add_text(root, "folder", buffer_text(&folder), PAGE_LINE_SIZE);
    root.document->failed |= folder.failed;
    buffer_destroy(&folder);

    bool is_match = self->ranking.count == 2 && run->format != FORMAT_SWISS;
    json_add_string(root, "rules", run->setup.rules->name);
    json_add_string(root, "format", is_match ? "match" : run_format_names[run->format]);
    json_add_u64(root, "seed", run->setup.seed);
    json_add_bool(root, "paired", run->paired);
    json_add_int(root, "shard", run->shard);
    json_add_int(root, "shards", run->shards);
    limits_write(root, &run->setup.limits);
    json_add_int(root, "bot_count", self->ranking.count);
    json_add_int(root, "games", found->sums.games);
    if (!schedule_is_open_ended(run))
        json_add_int(root, "planned", schedule_length(run));
    json_add_bool(root, "complete", self->ranking.complete);
    json_add_int(root, "forfeits", found->sums.forfeits);
    json_add_int(root, "short_lines", found->short_lines);
    json_add_int(root, "without_luck", self->ranking.shows_luck ? found->sums.without_luck : 0);
    json_add_bool(root, "lacks_table",
                  descriptor_of(run->setup.rules)->analysis && !found->study.part);
    if (self->ranking.count == 2) {
        duel_verdict result = duel_judge(&self->ranking);
        page_add_text(root, "verdict", result.sentence, PAGE_ANY_SIZE);
    }
}

static bool write_game(const reporter *self, bookmark place, json_node node, failure *why) {
    const analyst *study = &self->found->study;
    record source;
    bool ok = survey_recall(self->found, place, &source, why);
    if (ok && study->part)
        study->part->assess(study->state, &source);
    if (ok)
        self->board->write(&source, study, PAGE_ABRIDGED, node);
    record_destroy(&source);
    return ok;
}

bool report_page_write(const survey *found, bool shows_luck, buffer *out, failure *why) {
    reporter self = {.found = found, .board = descriptor_of(found->run->setup.rules)->board};
    bool ok = standings_init(&self.ranking, &found->sums, found->elapsed_ms, shows_luck, why);
    if (ok) {
        json_out document;
        json_node root = json_out_open(&document);
        write_run(&self, root);
        write_standings(&self, json_add_array(root, "standings"));
        write_crosstable(&self, json_add_array(root, "crosstable"));
        write_faults(&self, root);
        write_summaries(&self, json_add_array(root, "bots"));
        json_node games = json_add_array(root, "replays");
        for (int i = 0; ok && i < self.game_count; i++)
            ok = write_game(&self, self.games[i], json_add_object(games, NULL), why);
        page_write(self.board ? self.board->report_page : plain_report_page, &document, out);
    }
    standings_destroy(&self.ranking);
    return ok;
}
