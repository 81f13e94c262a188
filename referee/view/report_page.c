#include "referee/view/report_page.h"

#include "referee/rerun/fault_commands.h"
#include "referee/results/archive.h"
#include "referee/results/recall.h"
#include "referee/view/comparison_view.h"
#include "referee/view/estimate_view.h"
#include "referee/view/game_page.h"
#include "referee/view/headline.h"
#include "referee/view/judged_view.h"
#include "referee/view/notes.h"
#include "referee/view/periods_view.h"
#include "referee/view/standings_view.h"
#include "referee/view/team_view.h"
#include "replays/descriptor.h"
#include "replays/replay.h"
#include "support/files/file.h"

#include <inttypes.h>
#include <stdlib.h>

// These bound the size of the page.
enum {
    GAMES_SIZE_MAX = 1200 * 1000,
    SUMMARIES_MAX = 12,
    FAULT_ROWS_MAX = 40,
    EXHIBITS_PER_KIND = SUMMARIES_MAX,
    EXHIBIT_KINDS = 3, // faults, mistakes and losses
};

typedef struct {
    const survey *found;
    standings ranking;
    const standing *protagonist; // comes first in every section; or NULL
    bookmark games[EXHIBIT_KINDS * EXHIBITS_PER_KIND + VERSIONS]; // to embed
    int game_count;
} reporter;

static void write_name(const reporter *self, int bot, json_node parent, const char *key) {
    page_add_text(parent, key, standings_row(&self->ranking, bot)->name, PAGE_NAME_SIZE);
}

static void write_ranks(const standings *ranking, const selection *chosen, json_node list) {
    for (int i = 0; i < chosen->count; i++)
        json_add_int(list, NULL, chosen->at[i] - ranking->rows + 1);
}

static void write_standings(const standings *ranking, json_node root) {
    buffer answer = {0};
    const standing *team = standings_protagonist(ranking);
    if (team) // The terminal's sentence would repeat the figures that stand below it.
        buffer_format(&answer, "%s won %" PRId64 " of its %" PRId64 " games.", team->name,
                      team->tally->wins, tally_game_count(team->tally));
    else
        headline_add_answer(&answer, ranking);
    headline_write(ranking, buffer_text(&answer), json_add_object(root, "headline"));
    buffer_destroy(&answer);
    standings_write_for_page(ranking, json_add_object(root, "standings"));
    crossing sides = standings_cross(ranking, PAGE_CROSSTABLE_MAX);
    write_ranks(ranking, &sides.rows, json_add_array(root, "crosstable_rows"));
    write_ranks(ranking, &sides.columns, json_add_array(root, "crosstable_columns"));
    buffer notes = {0};
    notes_on_standings(&notes, ranking);
    notes_write_for_page(&notes, root, "standings_notes");
}

// Frees the text. An empty one is written as null.
static void write_words(json_node node, const char *key, buffer *text) {
    page_add_text(node, key, buffer_text(text), PAGE_ANY_SIZE);
    buffer_destroy(text);
}

static buffer quoted(const results_part *part) {
    buffer text = {0};
    archive_locate((game_origin){.path = part->path, .flag = part->lone.flag}, &text);
    return text;
}

static void write_place(const reporter *self, bookmark place, json_node node) {
    json_add_int(node, "id", place.id);
    if (self->ranking.tally->pooled) // there, an id is not enough to tell which game is meant
        json_add_int(node, "part", place.part);
    if (self->ranking.tally->pooled && self->ranking.tally->pooled->parts[place.part].lone.deal)
        page_add_text(node, "file", path_base(survey_path(self->found, place)), PAGE_NAME_SIZE);
    buffer folder = quoted(&self->found->source->parts[place.part]);
    buffer locator = {0};
    judged_add_locator(&locator, self->found->source->rules, buffer_text(&folder), place.id);
    write_words(node, "locator", &locator);
    buffer_destroy(&folder);
}

// Notes a game whose replay is to go into the page, if there is a place for it.
static void embed(reporter *self, bookmark place) {
    for (int i = 0; i < self->game_count; i++)
        if (self->games[i].id == place.id && self->games[i].part == place.part)
            return;
    if (self->game_count < COUNT_OF(self->games))
        self->games[self->game_count++] = place;
}

static void write_exhibits(reporter *self, const shortlist *best, int most, json_node list) {
    for (int i = 0; i < best->count && i < most; i++) {
        const exhibit *shown = &best->at[i];
        json_node node = json_add_object(list, NULL);
        write_place(self, shown->game, node);
        json_add_int(node, "step", shown->step);
        json_add_int(node, "round", shown->round);
        write_name(self, shown->opponent, node, "opponent");
        json_add_rounded(node, "points", shown->points, shown->played.text[0] ? 0 : 6);
        json_add_if_any(node, "played", shown->played.text);
        json_add_if_any(node, "best", shown->best.text);
        embed(self, shown->game);
    }
}

// The line ends at `now`, which need not fall on one of its strides.
static void write_trend(const reporter *self, const trend *line, estimate now, json_node list) {
    trend_point last = {self->ranking.tally->games, now};
    for (int i = 0; i <= line->count; i++) {
        trend_point point = i < line->count ? line->at[i] : last;
        json_node node = json_add_object(list, NULL);
        json_add_int(node, "games", point.games);
        estimate_write(node, "value", "value_interval", point.value, 6);
    }
}

static void write_times(const bot_summary *bot, json_node node) {
    histogram_write(&bot->times, TIME_BINS_PER_DECADE, node, "log_us");
    histogram_write(&bot->late_times, TIME_BINS_PER_DECADE, node, "late_log_us");
    json_add_int(node, "timeouts", bot->timeouts);
    json_add_int(node, "ready_timeouts", bot->ready_timeouts);
    layout_write_ms(node, "latest_ms", bot->latest_us);
    layout_write_ms(node, "passed_ms", bot->passed_us);
    layout_write_ms(node, "slowest_ms", bot->slowest_us);
    json_add_int(node, "slowest_id", bot->slowest_id);
}

static void write_summary(reporter *self, const standing *row, int exhibits, json_node node) {
    const bot_summary *bot = &self->found->bots[row->bot];
    double unit = (double)self->found->source->rules->score_unit;
    write_name(self, row->bot, node, "name");
    json_add_int(node, "rank", row - self->ranking.rows + 1);
    histogram scores = histogram_smoothed(bot->scores);
    histogram margins = histogram_smoothed(bot->margins);
    histogram_write(&scores, unit, node, "scores");
    histogram_write(&margins, unit, node, "margins");
    write_times(bot, node);
    json_node points = json_add_array(node, "trend");
    if (!self->ranking.tally->pooled) // pooled games have no order
        write_trend(self, &bot->progress, row->mean[MEASURE_SHARE], points);
    const analyst *study = &self->found->study;
    if (study->part)
        study->part->write_habits(study->state, row->name, node);
    write_exhibits(self, &bot->mistakes, exhibits, json_add_array(node, "mistakes"));
    write_exhibits(self, &bot->losses, exhibits, json_add_array(node, "losses"));
}

static void write_summaries(reporter *self, json_node list) {
    selection chosen = standings_select(&self->ranking, SUMMARIES_MAX);
    for (int i = 0; i < chosen.count; i++) {
        const standing *row = chosen.at[i];
        if (self->protagonist && row == self->protagonist) {
            write_summary(self, row, SHORTLIST_SIZE, json_add_object(list, NULL));
            continue;
        }
        // One game against the protagonist says nothing of a bot.
        if (!self->protagonist || tally_game_count(row->tally) > 1)
            write_summary(self, row, EXHIBITS_PER_KIND / chosen.count, json_add_object(list, NULL));
    }
}

static void write_fault(reporter *self, const fault_group *group, json_node node) {
    write_name(self, group->bot, node, "name");
    json_add_string(node, "kind", fault_kind_names[group->kind]);
    page_add_text(node, "cause", group->cause, PAGE_NAME_SIZE);
    page_add_text(node, "error", group->error, PAGE_NAME_SIZE);
    page_add_text(node, "detail", group->detail, PAGE_LINE_SIZE);
    json_add_int(node, "count", group->count);
    json_add_int(node, "first_round", group->first_round);
    json_add_int(node, "last_round", group->last_round);
    write_place(self, group->game, node);
    json_add_int(node, "step", group->step);
    json_add_bool(node, "kept", group->is_whole);
    if (group->is_whole && self->game_count < EXHIBITS_PER_KIND)
        embed(self, group->game);
}

// Gives the groups that there is room for, the protagonist's first. Returns how many they are.
static int choose_faults(const reporter *self, const fault_group *chosen[FAULT_ROWS_MAX]) {
    const fault_groups *faults = &self->found->faults;
    int protagonist = self->protagonist ? self->protagonist->bot : -1;
    int count = 0;
    for (int i = 0; i < faults->count && count < FAULT_ROWS_MAX; i++)
        if (faults->at[i].bot == protagonist)
            chosen[count++] = &faults->at[i];
    for (int i = 0; i < faults->count && count < FAULT_ROWS_MAX; i++)
        if (faults->at[i].bot != protagonist)
            chosen[count++] = &faults->at[i];
    return count;
}

static void write_faults(reporter *self, json_node root) {
    const fault_groups *faults = &self->found->faults;
    int64_t unlisted = 0;
    for (int rank = 0; rank < self->ranking.count; rank++)
        unlisted += tally_fault_count(self->ranking.rows[rank].tally);
    json_node list = json_add_array(root, "faults");
    const fault_group *chosen[FAULT_ROWS_MAX];
    int count = choose_faults(self, chosen);
    for (int i = 0; i < count; i++) {
        write_fault(self, chosen[i], json_add_object(list, NULL));
        unlisted -= chosen[i]->count;
    }
    json_add_int(root, "unlisted_faults", unlisted);
    const fault_group *commonest = faults->at;
    if (!commonest || !commonest->is_whole || self->ranking.tally->pooled)
        return;
    const results *source = self->found->source;
    const bot_entry *bot = &source->setup->field.at[commonest->bot];
    char *command = fault_command_for_run(source->parts[0].path, bot);
    page_add_text(root, "fix_command", command, PAGE_ANY_SIZE);
    free(command);
}

// The bots that the answer is about, as it names them: the two of a match, the candidates, the
// protagonist, or a league's newest version.
static void write_subjects(const reporter *self, json_node list) {
    const standings *ranking = &self->ranking;
    if (self->protagonist)
        json_add_int(list, NULL, self->protagonist - ranking->rows + 1);
    int newest = ranking->is_league ? standings_challenge(ranking).bot : -1;
    if (newest >= 0)
        json_add_int(list, NULL, ranking->places[newest] + 1);
    int count = ranking->count == 2 && !ranking->is_league ? 2 : ranking->candidates;
    for (int bot = 0; bot < count; bot++)
        json_add_int(list, NULL, ranking->places[bot] + 1);
}

static void write_test(const reporter *self, json_node root) {
    const survey *found = self->found;
    const plan *run = self->ranking.tally->plan;
    if (!run || (!run->sprt.kind && !run->compare.is_wanted))
        return;
    write_trend(self, &found->test, survey_test(self->ranking.tally), json_add_array(root, "test"));
    if (!run->compare.is_wanted)
        return;
    const char *margin = run->luck ? "luck-adjusted margin" : "margin";
    json_add_string(root, "compared_on", run->compare.on_margin ? margin : "score");
}

// Each move of the example gets a link.
static void write_why_text(reporter *self, const why_text *text, json_node node) {
    why_write_for_page(text, node);
    json_node list = json_add_array(node, "moves");
    for (int version = 0; version < VERSIONS; version++) {
        const why_move *shown = &text->moves[version];
        if (!shown->game.id)
            continue;
        json_node item = json_add_object(list, NULL);
        write_place(self, shown->game, item);
        json_add_int(item, "step", shown->step);
        json_add_string(item, "version", version_keys[version]);
        page_add_text(item, "move", shown->move.text, PAGE_LINE_SIZE);
        json_add_string(item, "result", shown->result.text);
        embed(self, shown->game);
    }
}

// Says why the versions of a comparison differ.
static bool write_why(reporter *self, json_node root, failure *why) {
    const tally *sums = self->ranking.tally;
    if (!tally_is_comparison(sums))
        return true;
    const char *folder = self->found->source->parts[0].path;
    const analyst *study = &self->found->study;
    progress *line = self->found->source->line;
    reasons split = {0};
    divergences partings = {0};
    bool ok = sums->plan->luck ? reasons_find(&split, sums, folder, study, line, why)
                               : divergences_find(&partings, sums->plan, folder, study, line, why);
    why_text text;
    why_text_init(&text, sums, &split, &partings);
    if (text.title.length)
        write_why_text(self, &text, json_add_object(root, "why"));
    reasons_destroy(&split);
    divergences_destroy(&partings);
    return ok;
}

static bool write_warnings(const survey *found, bool reads_again, json_node root, failure *why) {
    const results *pooled = found->source;
    viewpoint side;
    viewpoint_init(&side, pooled, NULL, ONLY_KINDS);
    periods changes = {pooled, .study = &found->study};
    bool ok = !reads_again || periods_find(&changes, &side, why);
    buffer notes = {0};
    notes_on_unreadable(&notes, &pooled->walk);
    notes_on_ranked_pool(&notes, pooled);
    periods_add_warning(&notes, &changes);
    notes_write_for_page(&notes, root, "warnings");
    periods_destroy(&changes);
    return ok;
}

static void write_run(const reporter *self, json_node root) {
    const survey *found = self->found;
    const results *source = found->source;
    const plan *run = source->sums->plan;
    buffer folder = quoted(source->parts);
    buffer failures = {0};
    judged_add_failures(&failures, source->sums, buffer_text(&folder));
    write_words(root, "judge_trouble", &failures);
    write_words(root, "folder", &folder);
    json_add_bool(root, "paired", self->ranking.is_paired);
    json_add_int(root, "shard", run ? run->shard : 1);
    json_add_int(root, "shards", run ? run->shards : 1);
    if (!source->usual_part->lone.is_log) // logs do not say
        limits_write(root, &source->setup->limits);
    json_add_int(root, "bot_count", self->ranking.count);
    json_add_bool(root, "shows_ratings", standings_show_ratings(&self->ranking));
    json_add_int(root, "candidate_count", self->ranking.candidates);
    if (run && !schedule_is_open_ended(run))
        json_add_int(root, "planned", schedule_length(run));
    json_add_int(root, "short_lines", found->short_lines);
    json_add_bool(root, "lacks_table",
                  descriptor_of(source->rules)->analysis && !found->study.part);
}

// The page gives the command that shows a game for which there was no room.
static bool write_games(const reporter *self, json_node list, failure *why) {
    const survey *found = self->found;
    size_t room = GAMES_SIZE_MAX;
    bool ok = true;
    for (int i = 0; ok && i < self->game_count; i++) {
        bookmark place = self->games[i];
        record source;
        shown_game shown = {&source, survey_path(found, place), &found->study, PAGE_ABRIDGED};
        json_out document;
        json_node node = json_out_open(&document);
        ok = results_recall(found->source, place, &source, why);
        if (ok)
            game_data_write(&shown, node);
        if (self->ranking.tally->pooled)
            json_add_int(node, "part", place.part);
        page_add_within(list, &document, &room);
        record_destroy(&source);
    }
    return ok;
}

// With `holds_games`, the games that it points to are put in too.
static bool write_report(const survey *found, report_request asked, bool holds_games,
                         json_node root, failure *why) {
    reporter self = {.found = found};
    standings_init_read(&self.ranking, asked.counted);
    self.protagonist = standings_protagonist(&self.ranking);
    write_run(&self, root);
    bool ok = write_warnings(found, asked.reads_again, root, why);
    write_standings(&self.ranking, root);
    write_subjects(&self, json_add_array(root, "subject_ranks"));
    team_write(found, &self.ranking, root);
    write_test(&self, root);
    if (ok && asked.reads_again)
        ok = write_why(&self, root, why);
    write_faults(&self, root);
    write_summaries(&self, json_add_array(root, "bots"));
    json_node games = json_add_array(root, "replays");
    if (ok && holds_games)
        ok = write_games(&self, games, why);
    standings_destroy(&self.ranking);
    return ok;
}

bool report_write(const survey *found, report_request asked, json_node root, failure *why) {
    return write_report(found, asked, false, root, why);
}

bool report_page_write(const survey *found, buffer *out, failure *why) {
    json_out document;
    report_request all = {found->source, .reads_again = true};
    bool ok = write_report(found, all, true, json_out_open(&document), why);
    page_write(board_for(found->source->rules)->report_page, &document, out);
    return ok;
}
