#include "replays/games/yacht/analysis_text.h"

#include "support/terminal/grid.h"

#include <math.h>
#include <stdlib.h>

enum { WORST_SHOWN = 5 };

static double whole(double points) {
    return round(points) + 0.0; // which turns -0 into 0
}

static void print_split(const terminal *out, const record *source, const analysis *result) {
    const char *first = record_credit(source, 0, source->bots[0].name, &(phrase){0});
    bool finished = record_status(source) == STATUS_FINISHED;
    grid split = {.alignment = "lr"};
    grid_add(&split, PLAIN, "luck");
    grid_add(&split, PLAIN, "%+.0f", whole(result->luck));
    grid_add(&split, PLAIN, "auctions");
    grid_add(&split, PLAIN, "%+.0f", whole(result->auction));
    for (int seat = 0; seat < SEATS; seat++) {
        const record_takeover *takeover = &source->bots[seat].takeover;
        double sign = seat ? 1 : -1;
        double later = analysis_stand_in_loss(result, source, seat, false);
        grid_add(&split, PLAIN, "put loss of %s", source->bots[seat].name);
        grid_add(&split, PLAIN, "%+.0f", whole(sign * (result->put_loss[seat] - later)));
        if (!takeover->by)
            continue;
        grid_add(&split, PLAIN, "put loss of %s, which took over in round %d", takeover->by,
                 record_step_round(source, takeover->step));
        grid_add(&split, PLAIN, "%+.0f", whole(sign * later));
    }
    grid_add(&split, BOLD,
             finished ? "margin for %s" : "expected margin for %s, where the game stopped", first);
    grid_add(&split, BOLD, "%+.0f", whole(result->margin));
    grid_print(&split, out);
}

typedef struct {
    int step;
    int seat;
    double loss;
} ranked_decision;

static int worst_first(const void *left, const void *right) {
    const ranked_decision *a = left;
    const ranked_decision *b = right;
    if (a->loss != b->loss)
        return a->loss > b->loss ? -1 : 1;
    if (a->step != b->step)
        return a->step - b->step;
    return a->seat - b->seat;
}

static text_style style_of_loss(double loss) {
    static const text_style styles[GRADES] = {DIM, PLAIN, WARY, BAD};
    return styles[analysis_grade(loss)];
}

static void print_decisions(const terminal *out, const char *title, const record *source,
                            const analysis *result, const ranked_decision list[], int count) {
    grid rows = {.alignment = "rlllr"};
    grid_add_headings(&rows, "round|bot|played|best|loss");
    for (int i = 0; i < count; i++) {
        bool mistaken = list[i].loss > ANALYSIS_TOLERANCE;
        grid_add(&rows, DIM, "%d", yacht_step_round(list[i].step));
        grid_add(&rows, PLAIN, "%s", record_mover(source, list[i].step + 1, list[i].seat));
        const char *mark = move_grade_marks[analysis_grade(list[i].loss)];
        grid_add(&rows, mark[0] ? style_of_loss(list[i].loss) : PLAIN, "%s%s%s",
                 analysis_played(result, list[i].step, list[i].seat).text, mark[0] ? " " : "",
                 mark);
        grid_add(&rows, mistaken ? PLAIN : DIM, "%s",
                 mistaken ? analysis_best(result, list[i].step, list[i].seat).text : "(as played)");
        grid_add(&rows, style_of_loss(list[i].loss), "%.0f", whole(list[i].loss));
    }
    if (title) {
        term_newline(out);
        term_line(out, BOLD, "%s", title);
    }
    grid_print(&rows, out);
}

static void print_best_moves(const terminal *out, const record *source, const analysis *result,
                             const ranked_decision list[], int count) {
    if (count == 0)
        return;
    grid rows = {.alignment = "lllr"};
    grid_add_headings(&rows, "bot|holds");
    grid_add(&rows, DIM, "best moves (bids %d apart)", BID_SPACING);
    grid_add_headings(&rows, "loss");
    for (int i = 0; i < count; i++) {
        int step = list[i].step;
        int seat = list[i].seat;
        ranked_move best[BEST_MOVES];
        int moves = analysis_best_moves(result, step, seat, best);
        for (int rank = 0; rank < moves; rank++) {
            grid_add(&rows, PLAIN, "%s", rank ? "" : record_mover(source, step + 1, seat));
            grid_add(&rows, PLAIN, "%s", rank ? "" : analysis_hand(result, step, seat).text);
            grid_add(&rows, PLAIN, "%s", best[rank].move.text);
            grid_add(&rows, style_of_loss(best[rank].loss), "%.0f", whole(best[rank].loss));
        }
    }
    term_newline(out);
    grid_print(&rows, out);
}

void view_analysis(const terminal *out, const record *source, const analysis *result,
                   move_choice shown) {
    ranked_decision all[YACHT_STEPS * SEATS], worst[YACHT_STEPS * SEATS];
    int count = 0;
    int mistakes = 0;
    for (int step = 0; step < result->story.steps; step++) {
        for (int seat = 0; seat < SEATS; seat++) {
            if (!move_is_chosen(shown, source, step + 1, seat))
                continue;
            ranked_decision each = {step, seat, result->steps[step].of[seat].loss};
            all[count++] = each;
            if (each.loss > ANALYSIS_TOLERANCE)
                worst[mistakes++] = each;
        }
    }
    qsort(worst, (size_t)mistakes, sizeof *worst, worst_first);
    if (!shown.round)
        print_split(out, source, result);
    if (!shown.round && mistakes > 0)
        print_decisions(out, "Worst decisions", source, result, worst,
                        mistakes < WORST_SHOWN ? mistakes : WORST_SHOWN);
    if (count > 0)
        print_decisions(out, shown.round ? NULL : "Every decision", source, result, all, count);
    term_line(out, DIM,
              "A bid's loss is measured against the opponent's best reply, and not against its "
              "real bid.");
    if (shown.round)
        print_best_moves(out, source, result, all, count);
}

typedef enum { SPREAD_MEDIAN, SPREAD_NINETIETH, SPREAD_ZERO, SPREAD_ONE, SPREAD_ROWS } spread_row;

// With five places for each, twelve rounds fit the screen.
static void add_amount(grid *rows, double amount) {
    if (round(amount) >= 100000)
        grid_add(rows, PLAIN, "%.0fk", amount / 1000);
    else
        grid_add(rows, PLAIN, "%s", format_points(round(amount), 1, false).text);
}

static void add_spread_cell(grid *rows, const bid_spread *spread, spread_row row) {
    if (isnan(spread->median))
        grid_add(rows, DIM, "-");
    else if (row == SPREAD_MEDIAN)
        add_amount(rows, spread->median);
    else if (row == SPREAD_NINETIETH)
        add_amount(rows, spread->ninetieth);
    else
        grid_add(rows, PLAIN, "%.0f%%", round(100 * spread->shares[row == SPREAD_ONE]));
}

// Completes and prints a grid that has its row of headings, one for each list.
static void print_spreads(const terminal *out, grid *rows, bid_list lists[], int count) {
    static const char *const labels[SPREAD_ROWS] = {"opponent median", "  90% are up to",
                                                    "  bids of 0", "  bids of 1"};
    bid_spread spreads[YACHT_AUCTIONS];
    for (int i = 0; i < count; i++)
        spreads[i] = bid_list_spread(&lists[i]);
    for (spread_row row = 0; row < SPREAD_ROWS; row++) {
        grid_add(rows, PLAIN, "%s", labels[row]);
        for (int i = 0; i < count; i++)
            add_spread_cell(rows, &spreads[i], row);
    }
    grid_print(rows, out);
}

// `census` may be NULL, to leave out the opponents.
static void print_bids_by_round(const terminal *out, const bot_profile *bot, bid_census *census) {
    term_newline(out);
    grid rows = {.alignment = "lrrrrrrrrrrrr"};
    grid_add(&rows, BOLD, "Bids in round");
    for (int round = 1; round <= YACHT_AUCTIONS; round++)
        grid_add(&rows, DIM, "%d", round);
    grid_add(&rows, PLAIN, "its mean bid");
    for (int round = 1; round <= YACHT_AUCTIONS; round++)
        add_amount(&rows, profile_mean_bid(bot, round));
    grid_add(&rows, PLAIN, "the right bid");
    for (int round = 1; round <= YACHT_AUCTIONS; round++)
        add_amount(&rows, profile_mean_best_bid(bot, round));
    if (census)
        print_spreads(out, &rows, census->by_round, YACHT_AUCTIONS);
    else
        grid_print(&rows, out);
}

static void print_bids_by_stake(const terminal *out, bid_census *census) {
    grid rows = {.alignment = "lrrrrrr"};
    grid_add(&rows, BOLD, "Points at stake");
    for (int band = 0; band + 1 < STAKE_BANDS; band++)
        grid_add(&rows, DIM, "%d-%d", stake_band_starts[band], stake_band_starts[band + 1] - 1);
    grid_add(&rows, DIM, "%d+", stake_band_starts[STAKE_BANDS - 1]);
    print_spreads(out, &rows, census->by_stake, STAKE_BANDS);
}

static void print_bids(const terminal *out, const bot_profile *bot, bid_census *census,
                       bool is_brief) {
    if (bot->bids[0] == 0)
        return;
    bool has_opponents = census->by_round[0].count > 0;
    print_bids_by_round(out, bot, has_opponents && !is_brief ? census : NULL);
    if (has_opponents && is_brief)
        term_line(out, DIM, "--json has the opponents' bids too.");
    else if (has_opponents)
        print_bids_by_stake(out, census);
}

static void print_kinds(const terminal *out, const bot_profile *bot, int only_round, int most) {
    const mistake_kind *ranked[MISTAKE_KINDS_MAX];
    int count = mistake_kinds_rank(&bot->kinds, ranked);
    if (count == 0)
        return;
    term_newline(out);
    term_print(out, BOLD, "Its costliest kinds of mistake");
    if (only_round)
        term_print(out, BOLD, " in round %d", only_round);
    if (count > most)
        term_print(out, DIM, " (--json has all %d)", count);
    term_newline(out);
    for (int i = 0; i < count && i < most; i++) {
        buffer command = {0};
        blunder_command(&ranked[i]->example, &command);
        term_line(out, PLAIN, "  %s", mistake_kind_describe(ranked[i], bot->games).text);
        term_line(out, DIM, "    %s: %s", mistake_kind_example(ranked[i]).text,
                  buffer_text(&command));
        buffer_destroy(&command);
    }
}

void view_habits(const terminal *out, const bot_profile *bot, bid_census *opponents, int only_round,
                 int most_lines) {
    // The opponents' bids are left out first, and then all kinds but one.
    int kinds = MISTAKE_KINDS_SHOWN;
    bool is_brief = false;
    while (kinds > 1) {
        int lines = 0;
        terminal counter = {.counted_lines = &lines};
        print_kinds(&counter, bot, only_round, kinds);
        print_bids(&counter, bot, opponents, is_brief);
        if (lines <= most_lines)
            break;
        if (is_brief)
            kinds--;
        is_brief = true;
    }
    print_kinds(out, bot, only_round, kinds);
    print_bids(out, bot, opponents, is_brief);
}
