#include "replays/games/yacht/analysis_text.h"

#include "support/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { WORST_SHOWN = 5 };

static double whole(double points) {
    return round(points) + 0.0; // which turns -0 into 0
}

static void print_split(const terminal *out, const record *source, const analysis *result) {
    const char *first = record_label(source, 0);
    bool finished = record_status(source) == STATUS_FINISHED;
    grid split = {.alignment = "lr"};
    grid_add(&split, PLAIN, "luck");
    grid_add(&split, PLAIN, "%+.0f", whole(result->luck));
    grid_add(&split, PLAIN, "auctions");
    grid_add(&split, PLAIN, "%+.0f", whole(result->auction));
    for (int seat = 0; seat < SEATS; seat++) {
        grid_add(&split, PLAIN, "put loss of %s", record_label(source, seat));
        grid_add(&split, PLAIN, "%+.0f",
                 whole(seat ? result->put_loss[seat] : -result->put_loss[seat]));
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
    const ranked_decision *a = left, *b = right;
    return a->loss != b->loss ? (a->loss < b->loss) - (a->loss > b->loss)
                              : (a->step - b->step) * SEATS + a->seat - b->seat;
}

static void print_decisions(const terminal *out, const char *title, const record *source,
                            const analysis *result, const ranked_decision list[], int count) {
    grid rows = {.alignment = "rlllr"};
    grid_add_headings(&rows, "round|bot|played|best|loss");
    for (int i = 0; i < count; i++) {
        bool mistaken = list[i].loss > ANALYSIS_TOLERANCE;
        grid_add(&rows, DIM, "%d", yacht_step_round(list[i].step));
        grid_add(&rows, PLAIN, "%s", record_label(source, list[i].seat));
        grid_add(&rows, PLAIN, "%s", analysis_played(result, list[i].step, list[i].seat).text);
        grid_add(&rows, mistaken ? PLAIN : DIM, "%s",
                 mistaken ? analysis_best(result, list[i].step, list[i].seat).text : "(as played)");
        grid_add(&rows,
                 !mistaken              ? DIM
                 : list[i].loss >= 5000 ? BAD
                                        : PLAIN,
                 "%.0f", whole(list[i].loss));
    }
    term_newline(out);
    term_line(out, BOLD, "%s", title);
    grid_print(&rows, out);
}

void view_analysis(const terminal *out, const record *source, const analysis *result) {
    ranked_decision all[YACHT_STEPS * SEATS], worst[YACHT_STEPS * SEATS];
    int count = result->story.steps * SEATS, mistakes = 0;
    for (int i = 0; i < count; i++) {
        all[i] =
            (ranked_decision){i / SEATS, i % SEATS, result->steps[i / SEATS].of[i % SEATS].loss};
        if (all[i].loss > ANALYSIS_TOLERANCE)
            worst[mistakes++] = all[i];
    }
    qsort(worst, (size_t)mistakes, sizeof *worst, worst_first);
    print_split(out, source, result);
    if (mistakes > 0)
        print_decisions(out, "Worst decisions", source, result, worst,
                        mistakes < WORST_SHOWN ? mistakes : WORST_SHOWN);
    if (count > 0)
        print_decisions(out, "Every decision", source, result, all, count);
    term_line(
        out, DIM,
        "A bid's loss is what it gives up against the best reply, whatever the opponent did bid.");
}

static void print_bids(const terminal *out, const bot_profile *bot) {
    double bids = (double)bot->games * YACHT_AUCTIONS, percent = 100 / bids;
    term_field(out, "groups", "names A %.0f%%, B %.0f%%; the worse one %.0f%%",
               percent * (double)bot->named[0], percent * (double)bot->named[1],
               percent * (double)bot->wrong_group);
    term_field(out, "amounts", "%.0f on average, where %.0f is right; over %.0f%%, under %.0f%%",
               bot->amount / bids, bot->best_amount / bids, percent * (double)bot->overbids,
               percent * (double)bot->underbids);
    term_field(out, "bonus", "in %.0f%% of games", 100 * (double)bot->bonuses / (double)bot->games);
}

// Rounds and categories side by side, as there are about as many of each.
static void print_breakdown(const terminal *out, const bot_profile *bot) {
    double games = (double)bot->games;
    grid rows = {.alignment = "rrrlrrr"};
    grid_add_headings(&rows, "  round|put loss|bid loss|    category|points|put loss|zeroed");
    for (int round = 1; round <= YACHT_AUCTIONS; round++) { // round 13 has no choice in it
        const category_profile *category = &bot->categories[round - 1];
        grid_add(&rows, DIM, "%d", round);
        grid_add(&rows, PLAIN, "%.0f", whole(bot->put_loss[round] / games));
        grid_add(&rows, PLAIN, "%.0f", whole(bot->bid_loss[round] / games));
        grid_add(&rows, PLAIN, "    %s", yacht_category_names[round - 1]);
        grid_add(&rows, PLAIN, "%.0f", category->points / games);
        grid_add(&rows, PLAIN, "%.0f", whole(category->loss / games));
        grid_add(&rows, PLAIN, "%.0f%%", 100 * (double)category->zeroed / games);
    }
    term_newline(out);
    grid_print(&rows, out);
}

static void print_worst(const terminal *out, const bot_profile *bot) {
    grid rows = {.alignment = "rlll"};
    grid_add_headings(&rows, "   loss|played|best|see it with");
    for (int i = 0; i < bot->worst_count; i++) {
        buffer command = {0};
        blunder_command(&bot->worst[i], &command);
        grid_add(&rows, PLAIN, "%.0f", bot->worst[i].loss);
        grid_add(&rows, PLAIN, "%s", bot->worst[i].played.text);
        grid_add(&rows, PLAIN, "%s", bot->worst[i].best.text);
        grid_add(&rows, DIM, "%s", buffer_text(&command));
        rows.failed |= command.failed;
        buffer_destroy(&command);
    }
    term_newline(out);
    grid_print(&rows, out);
}

void view_profile(const terminal *out, const bot_profile *bot) {
    double games = (double)bot->games;
    term_line(out, BOLD,
              "%s loses %.0f points a game on puts and risks %.0f on bids (%" PRId64 " game%s)",
              bot->label, whole(bot->put_loss[0] / games), bot->bid_loss[0] / games, bot->games,
              plural(bot->games));
    phrase findings[PROFILE_FINDINGS_MAX];
    for (int i = 0, count = profile_findings(bot, findings); i < count; i++)
        term_line(out, WARY, "  ! %s", findings[i].text);
    print_bids(out, bot);
    print_breakdown(out, bot);
    if (bot->worst_count > 0)
        print_worst(out, bot);
}
