#include "referee/view/breakdown_view.h"

#include "referee/view/numbers_view.h"
#include "referee/view/track_view.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { FINDINGS_SHOWN = 4, FINDINGS_SHOWN_BRIEFLY = 1, GROUPS_SHOWN = 5 };

// The command that shows a round of a game, or all of it if the round is 0. The result is owned.
static char *command_for(game_origin origin, int round) {
    buffer text = {0};
    buffer_add_text(&text, "ref analyze ");
    archive_locate(origin, &text);
    if (round > 0)
        buffer_format(&text, " --round %d", round);
    return buffer_release(&text);
}

static void print_command(const terminal *out, game_origin origin, int round) {
    char *command = command_for(origin, round);
    term_line(out, DIM, "      %s", command);
    free(command);
}

// A list that takes one line, and says how many items it had no room for.
typedef struct {
    phrase text;
    int shown;
    int left_out;
} short_list;

static void short_list_add(short_list *self, const char *item) {
    int width = term_width(self->text.text) + term_width(item) + (int)sizeof ", , and 999 more.";
    if (self->left_out > 0 || (self->shown > 0 && width > SCREEN_WIDTH)) {
        self->left_out++;
        return;
    }
    phrase_add(&self->text, "%s%s", self->shown ? ", " : " ", item);
    self->shown++;
}

static void short_list_print(const short_list *self, const terminal *out, text_style style) {
    if (self->left_out > 0)
        term_line(out, style, "%s, and %d more.", self->text.text, self->left_out);
    else if (self->shown > 0)
        term_line(out, style, "%s.", self->text.text);
}

// As in "its lead in income".
static phrase subject_of(const finding *found) {
    static const char *const owners[NUMBER_SIDES] = {"its", "the opponent's", "its lead in"};
    phrase text;
    phrase_set(&text, "%s %s%s", owners[found->side], found->is_stat ? "stat " : "", found->name);
    return text;
}

static phrase finding_text(const finding *found, bool is_against_winner) {
    const loss_sign *sign = &found->sign;
    phrase text;
    phrase_set(&text, "round %d: %s, on average: %s in lost games, and %s %s", sign->round,
               subject_of(found).text, format_number_beside(sign->lost_mean, sign->won_mean).text,
               format_number_beside(sign->won_mean, sign->lost_mean).text,
               is_against_winner ? "for the winner" : "in won games");
    return text;
}

// Numbers that move together, as an HQ's level and its HP do, lead to the very same moment.
static bool repeats_earlier(const finding_list *self, int index) {
    const finding *own = &self->at[index];
    for (int i = 0; i < index; i++) {
        const loss_sign *earlier = &self->at[i].sign;
        if (!own->is_stat && earlier->round == own->sign.round &&
            earlier->example == own->sign.example)
            return true;
    }
    return false;
}

static void print_list(const terminal *out, const finding_list *self, bool is_against_winner,
                       int most) {
    short_list later = {0};
    phrase_set(&later.text, "  They also differ in");
    int shown = 0;
    for (int i = 0; i < self->count; i++) {
        const finding *found = &self->at[i];
        if (shown < most && !repeats_earlier(self, i)) {
            shown++;
            term_line(out, WARY, "  ! %s", finding_text(found, is_against_winner).text);
            print_command(out, found->example, found->sign.round);
            continue;
        }
        phrase item;
        phrase_set(&item, "%s (round %d)", found->name, found->sign.round);
        short_list_add(&later, item.text);
    }
    short_list_print(&later, out, PLAIN);
}

static void print_findings(const terminal *out, const findings *self, int most) {
    print_list(out, &self->against_wins, false, most);
    print_list(out, &self->against_winners, true, most);
    if (self->against_wins.count > 0 && self->has_rare_opponents)
        term_line(out, DIM,
                  "  Opponents that it met only once or twice are counted as one opponent.");
}

static void print_answer(const terminal *out, const breakdown *self, const char *bot) {
    const track_record *all = &self->record;
    term_print(out, BOLD, "%s won %" PRId64 " of %" PRId64 " game%s", bot, all->wins, all->games,
               plural(all->games));
    if (all->forfeits)
        term_print(out, BAD, ", forfeited %" PRId64, all->forfeits);
    if (self->found.against_wins.count > 0) {
        term_line(out, BOLD, ", and its losses start to differ from its wins in round %d.",
                  self->found.against_wins.at[0].sign.round);
    } else if (self->found.against_winners.count > 0) {
        term_line(out, BOLD, ", and starts to differ from the bots that beat it in round %d.",
                  self->found.against_winners.at[0].sign.round);
    } else if (all->losses == 0) {
        term_line(out, BOLD, ", and lost none.");
    } else if (2 * all->forfeits > all->losses) {
        term_line(out, BOLD, ". Fix the forfeits first: \"By ending\" below says what went wrong.");
    } else if (self->found.has_enough_games) {
        term_line(out, BOLD, ".");
        term_line(out, PLAIN,
                  "Before the last round, ref finds no clear difference between its losses and its "
                  "wins.");
    } else {
        term_line(out, BOLD, ".");
        term_line(out, PLAIN,
                  "To say why it loses, ref needs %d finished losses and %d wins with the same "
                  "opponents and seats.",
                  SIGN_GAMES_MIN, SIGN_GAMES_MIN);
    }
}

static void add_group(grid *rows, const char *prefix, const game_group *group) {
    buffer place = {0};
    if (group->worst_loss.path)
        archive_locate(group->worst_loss, &place);
    grid_add(rows, PLAIN, "%s%s", prefix, group->name);
    grid_add(rows, PLAIN, "%" PRId64, group->record.games);
    grid_add(rows, PLAIN, "%s", format_track_record(&group->record).text);
    grid_add(rows, DIM, "%s", buffer_text(&place));
    buffer_destroy(&place);
}

static void print_groups(const terminal *out, const breakdown *self) {
    static const char *const prefixes[GROUPINGS] = {"against ", "in seat ", "ending: ", ""};
    grid rows = {.alignment = "lrrl"};
    grid_add_headings(&rows, "|games|W-D-L|worst loss (give this to ref analyze)");
    for (int by = 0; by < GROUPINGS; by++) {
        const group_list *list = &self->groups[by];
        int shown = by == BY_OPPONENT && list->count > GROUPS_SHOWN ? GROUPS_SHOWN : list->count;
        for (int i = 0; i < shown; i++)
            add_group(&rows, prefixes[by], &list->at[i]);
        if (shown < list->count) {
            grid_add(&rows, DIM, "and %d more, in --json", list->count - shown);
            grid_add_headings(&rows, "||");
        }
    }
    term_newline(out);
    grid_print(&rows, out);
}

static void print_groups_briefly(const terminal *out, const group_list *groups,
                                 const char *heading) {
    short_list list = {0};
    phrase_set(&list.text, "%s", heading);
    for (int i = 0; groups->count > 1 && i < groups->count; i++) {
        phrase item;
        phrase_set(&item, "%s %s", groups->at[i].name,
                   format_track_record(&groups->at[i].record).text);
        short_list_add(&list, item.text);
    }
    short_list_print(&list, out, PLAIN);
}

static double mean_bank_share(const time_use *self) {
    return self->games_with_bank ? self->bank_shares / (double)self->games_with_bank : NAN;
}

static double share_of_limit(const time_peak *peak) {
    return peak->limit_ms ? (double)peak->used_us / 1000 / peak->limit_ms : 0;
}

// The game is named only if the bot came near to losing on time.
static void print_time(const terminal *out, const time_use *self) {
    if (self->moves == 0)
        return;
    const time_peak *tightest = self->games_with_bank ? &self->emptiest_bank : &self->slowest_move;
    bool is_tight = limit_is_near(share_of_limit(tightest), 1);
    text_style style = is_tight ? WARY : PLAIN;
    term_print(out, style, "Time for a move: %s on average, %s at most",
               format_ms(self->total_us / self->moves).text,
               format_ms(self->slowest_move.used_us).text);
    if (self->games_with_bank) {
        term_line(out, style, ".");
        term_print(out, style, "Time used of its %d ms bank: %.0f%% on average, %.0f%% at most",
                   tightest->limit_ms, 100 * mean_bank_share(self), 100 * share_of_limit(tightest));
    } else if (tightest->limit_ms) {
        term_print(out, style, "; the limit is %d ms", tightest->limit_ms);
    }
    term_line(out, style, ".");
    if (is_tight)
        print_command(out, tightest->game, self->games_with_bank ? 0 : tightest->round);
}

static void print_stats(const terminal *out, const stat_means *self, const char *bot) {
    short_list list = {0};
    phrase_set(&list.text, "Its stats, on average:");
    for (int i = 0; i < self->count; i++) {
        phrase item;
        phrase_set(&item, "%s %s", self->at[i].name, format_stat_mean(&self->at[i]).text);
        short_list_add(&list, item.text);
    }
    short_list_print(&list, out, PLAIN);
    view_stat_limits(out, self, bot);
}

void view_breakdown(const terminal *out, const breakdown *self, const char *bot) {
    print_answer(out, self, bot);
    print_findings(out, &self->found, FINDINGS_SHOWN);
    print_groups(out, self);
    term_newline(out);
    print_time(out, &self->time);
    print_stats(out, &self->stats, bot);
}

void view_breakdown_briefly(const terminal *out, const breakdown *self, const char *bot) {
    print_groups_briefly(out, &self->groups[BY_OPPONENT], "By opponent:");
    print_groups_briefly(out, &self->groups[BY_ENDING], "By ending:");
    print_groups_briefly(out, &self->groups[BY_DEAL_KIND], "By deal:");
    print_time(out, &self->time);
    print_stats(out, &self->stats, bot);
    print_findings(out, &self->found, FINDINGS_SHOWN_BRIEFLY);
}

static void write_example(json_node parent, const char *key, game_origin origin, int round) {
    if (!origin.path) {
        json_add_null(parent, key);
        return;
    }
    json_node node = json_add_object(parent, key);
    char *command = command_for(origin, round);
    origin_write(origin, node);
    json_add_string(node, "command", command);
    free(command);
}

static void write_finding(const finding *found, bool is_against_winner, json_node node) {
    json_add_int(node, "round", found->sign.round);
    json_add_string(node, "number", found->name);
    json_add_bool(node, "is_stat", found->is_stat);
    json_add_string(node, "side", number_side_names[found->side]);
    json_add_exact(node, "lost_mean", found->sign.lost_mean);
    json_add_exact(node, "won_mean", found->sign.won_mean);
    json_add_int(node, "lost_games", found->sign.lost);
    json_add_int(node, "won_games", found->sign.won);
    json_add_string(node, "text", finding_text(found, is_against_winner).text);
    write_example(node, "example", found->example, found->sign.round);
}

static void write_time(const time_use *self, json_node node) {
    const time_peak *move = &self->slowest_move;
    const time_peak *bank = &self->emptiest_bank;
    json_add_int(node, "moves", self->moves);
    json_add_rounded(node, "mean_ms",
                     self->moves ? (double)self->total_us / 1000 / (double)self->moves : NAN, 3);
    json_add_rounded(node, "slowest_ms", self->moves ? (double)move->used_us / 1000 : NAN, 3);
    json_add_int(node, "move_limit_ms", move->limit_ms);
    write_example(node, "slowest_game", move->game, move->round);
    json_add_int(node, "bank_ms", bank->limit_ms);
    json_add_rounded(node, "mean_bank_share", mean_bank_share(self), 4);
    json_add_rounded(node, "most_bank_share", bank->limit_ms ? share_of_limit(bank) : NAN, 4);
    write_example(node, "most_bank_game", bank->game, 0);
}

void breakdown_write(const breakdown *self, json_node root) {
    static const char *const keys[GROUPINGS] = {"by_opponent", "by_seat", "by_ending", "by_deal"};
    track_record_write(&self->record, json_add_object(root, "record"));
    for (int by = 0; by < GROUPINGS; by++) {
        json_node list = json_add_array(root, keys[by]);
        for (int i = 0; i < self->groups[by].count; i++) {
            const game_group *group = &self->groups[by].at[i];
            json_node node = json_add_object(list, NULL);
            json_add_string(node, "name", group->name);
            track_record_write(&group->record, node);
            write_example(node, "heaviest_loss", group->worst_loss, 0);
        }
    }
    write_time(&self->time, json_add_object(root, "time"));
    stat_means_write(&self->stats, root, "stats");
    json_add_int(root, "stat_warnings", self->stats.warned_games);
    json_add_bool(root, "has_more_stats", self->stats.has_more);
    json_add_bool(root, "enough_games", self->found.has_enough_games);
    json_node list = json_add_array(root, "findings");
    for (int i = 0; i < self->found.against_wins.count; i++)
        write_finding(&self->found.against_wins.at[i], false, json_add_object(list, NULL));
    list = json_add_array(root, "against_winners");
    for (int i = 0; i < self->found.against_winners.count; i++)
        write_finding(&self->found.against_winners.at[i], true, json_add_object(list, NULL));
}
