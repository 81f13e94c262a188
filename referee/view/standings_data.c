#include "referee/view/standings_view.h"

#include "referee/stats/triangle.h"
#include "referee/view/verdict.h"
#include "support/escape.h"

#include <inttypes.h>
#include <math.h>

enum { CROSSTABLE_MAX = 100, DECIMALS = 6 };

static const char *const measure_keys[MEASURES][2] = {
    [MEASURE_SHARE] = {"score", "score_interval"},
    [MEASURE_MARGIN] = {"mean_margin", "mean_margin_interval"},
    [MEASURE_ADJUSTED] = {"adjusted_margin", "adjusted_margin_interval"},
    [MEASURE_SCORE] = {"mean_score", "mean_score_interval"},
};

static bool is_shown(const standings *ranking, int kind) {
    return kind != MEASURE_ADJUSTED || ranking->shows_luck;
}

void estimate_write(json_node parent, const char *key, const char *interval_key, estimate value,
                    int decimals) {
    json_add_rounded(parent, key, value.value, decimals);
    json_node ends = json_add_array(parent, interval_key);
    json_add_rounded(ends, NULL, value.low, decimals);
    json_add_rounded(ends, NULL, value.high, decimals);
}

static void write_bot(const standings *ranking, int rank, json_node node) {
    const standing *row = &ranking->rows[rank];
    const bot_tally *bot = row->tally;
    json_add_string(node, "name", row->name);
    json_add_int(node, "rank", rank + 1);
    json_add_rounded(node, "points", row->points, 1);
    json_add_int(node, "games", bot->wins + bot->draws + bot->losses);
    json_add_int(node, "wins", bot->wins);
    json_add_int(node, "draws", bot->draws);
    json_add_int(node, "losses", bot->losses);
    json_add_int(node, "byes", row->byes);
    json_add_int(node, "faults", tally_fault_count(bot));
    json_node kinds = json_add_object(node, "faults_by_kind");
    for (int kind = FAULT_NONE + 1; kind < FAULT_KINDS; kind++)
        if (bot->faults[kind])
            json_add_int(kinds, fault_kind_names[kind], bot->faults[kind]);
    for (int kind = 0; kind < MEASURES; kind++)
        if (is_shown(ranking, kind))
            estimate_write(node, measure_keys[kind][0], measure_keys[kind][1], row->mean[kind],
                           DECIMALS);
    estimate_write(node, "rating", "rating_interval", row->rating, 3);
    json_node tie_breaks = json_add_array(node, "tie_breaks");
    for (int i = 0; i < (ranking->tally->plan->format == FORMAT_SWISS ? SWISS_TIE_BREAKS : 1); i++)
        json_add_rounded(tie_breaks, NULL, row->tie_breaks[i], 2);
}

static void write_crosstable(const standings *ranking, json_node list) {
    for (int i = 0; i < ranking->count && i < CROSSTABLE_MAX; i++) {
        for (int j = i + 1; j < ranking->count && j < CROSSTABLE_MAX; j++) {
            pair_tally pair =
                tally_between(ranking->tally, ranking->rows[i].bot, ranking->rows[j].bot);
            if (!pair.wins && !pair.draws && !pair.losses && !pair.both_failed)
                continue;
            json_node node = json_add_object(list, NULL);
            json_add_string(node, "bot", ranking->rows[i].name);
            json_add_string(node, "opponent", ranking->rows[j].name);
            json_add_int(node, "wins", pair.wins);
            json_add_int(node, "draws", pair.draws);
            json_add_int(node, "losses", pair.losses);
            json_add_int(node, "both_failed", pair.both_failed);
        }
    }
}

static void write_rivalries(const standings *ranking, json_node list) {
    const plan *run = ranking->tally->plan;
    for (int first = 0; first < run->candidates; first++) {
        for (int second = first + 1; second < run->candidates; second++) {
            const grouped_mean *gap =
                ranking->tally->rivalries[triangle_index(first, second)].difference;
            json_node node = json_add_object(list, NULL);
            json_add_string(node, "bot", run->setup.field.at[first].name);
            json_add_string(node, "rival", run->setup.field.at[second].name);
            json_add_string(node, "verdict",
                            verdict_kind_names[rivalry_verdict(&gap[MEASURE_SHARE])]);
            for (int kind = 0; kind < MEASURES; kind++)
                if (is_shown(ranking, kind))
                    estimate_write(node, measure_keys[kind][0], measure_keys[kind][1],
                                   grouped_estimate(&gap[kind]), DECIMALS);
        }
    }
}

static void write_duel(const standings *ranking, json_node node) {
    duel_verdict result = duel_judge(ranking);
    json_add_string(node, "bot", ranking->tally->plan->setup.field.at[0].name);
    json_add_string(node, "verdict", verdict_kind_names[result.kind]);
    json_add_int(node, "samples", result.strength.samples);
    estimate_write(node, "score", "score_interval", result.strength.score, DECIMALS);
    estimate_write(node, "elo", "elo_interval", result.strength.elo, 2);
    json_add_rounded(node, "elo_error", result.strength.error, 2);
    json_add_rounded(node, "los", result.strength.superiority, DECIMALS);
    json_add_rounded(node, "more_games", result.more_games, 0);
    json_add_string(node, "sentence", result.sentence);
}

static void write_test(const tally *sums, json_node node) {
    static const char *const decisions[] = {NULL, "H0", "H1"};
    const sprt_test *test = &sums->plan->sprt;
    json_add_string(node, "on", sprt_kind_names[test->kind]);
    json_add_exact(node, "h0", test->h0);
    json_add_exact(node, "h1", test->h1);
    json_add_rounded(node, "llr", tally_llr(sums), 4);
    json_add_rounded(node, "lower", sprt_lower_bound(test), 4);
    json_add_rounded(node, "upper", sprt_upper_bound(test), 4);
    json_add_string(node, "accepted", decisions[tally_decision(sums)]);
}

void standings_write(const standings *ranking, json_node root) {
    const tally *sums = ranking->tally;
    json_add_int(root, "games", sums->games);
    json_add_int(root, "forfeits", sums->forfeits);
    json_add_bool(root, "complete", ranking->complete);
    json_add_string(root, "rules", sums->plan->setup.rules->name);
    json_add_string(root, "format", run_format_names[sums->plan->format]);
    json_add_u64(root, "seed", sums->plan->setup.seed);
    if (ranking->shows_luck)
        json_add_int(root, "games_without_luck", sums->without_luck);
    json_node bots = json_add_array(root, "bots");
    for (int rank = 0; rank < ranking->count; rank++)
        write_bot(ranking, rank, json_add_object(bots, NULL));
    write_crosstable(ranking, json_add_array(root, "crosstable"));
    if (sums->rivalries)
        write_rivalries(ranking, json_add_array(root, "candidates"));
    if (ranking->count == 2)
        write_duel(ranking, json_add_object(root, "match"));
    if (sums->plan->sprt.kind)
        write_test(sums, json_add_object(root, "sprt"));
}

static void add_csv_estimate(buffer *out, estimate value) {
    const double parts[] = {value.value, value.low, value.high};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        buffer_add_char(out, ',');
        if (isfinite(parts[i]))
            buffer_format(out, "%.4f", parts[i]);
    }
}

void standings_write_csv(const standings *ranking, buffer *out) {
    buffer_add_text(out, "rank,name,points,wins,draws,losses,faults");
    for (int kind = FAULT_NONE + 1; kind < FAULT_KINDS; kind++)
        buffer_format(out, ",%s", fault_kind_names[kind]);
    for (int kind = 0; kind < MEASURES; kind++) {
        const char *key = measure_keys[kind][0];
        buffer_format(out, ",%s,%s_low,%s_high", key, key, key);
    }
    buffer_add_text(out, ",rating,rating_low,rating_high\n");

    for (int rank = 0; rank < ranking->count; rank++) {
        const standing *row = &ranking->rows[rank];
        buffer_format(out, "%d,", rank + 1);
        escape_csv(out, row->name);
        buffer_format(out, ",%.15g,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, row->points,
                      row->tally->wins, row->tally->draws, row->tally->losses,
                      tally_fault_count(row->tally));
        for (int kind = FAULT_NONE + 1; kind < FAULT_KINDS; kind++)
            buffer_format(out, ",%" PRId64, row->tally->faults[kind]);
        for (int kind = 0; kind < MEASURES; kind++)
            add_csv_estimate(out, row->mean[kind]);
        add_csv_estimate(out, row->rating);
        buffer_add_char(out, '\n');
    }
}
