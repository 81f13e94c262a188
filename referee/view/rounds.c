#include "referee/view/game_view.h"

#include "protocol/games/yacht/rules.h"

#include <inttypes.h>

int view_last_round(const record *source) {
    return record_step_round(source, source->step_count);
}

static void print_name(const terminal *out, const record *source, int seat) {
    int widths[SEATS] = {term_width(source->bots[0].name), term_width(source->bots[1].name)};
    term_print(out, PLAIN, "  ");
    term_column(out, PLAIN, -(widths[widths[1] > widths[0]] + 2), source->bots[seat].name);
}

static void print_yacht_move(const terminal *out, const yacht_game *after, int seat) {
    const yacht_player *player = &after->players[seat];
    phrase move, hand = {0};
    if (yacht_step_is_auction(after->played - 1)) {
        yacht_bid bid = after->bids[seat];
        phrase_set(&move, "bids %s %-6d gets %s", yacht_group_names[bid.group], bid.amount,
                   yacht_group_names[after->got[seat]]);
        term_print(out, PLAIN, "%-26s%+7d", move.text,
                   after->got[seat] == bid.group ? -bid.amount : bid.amount);
    } else {
        yacht_put put = after->puts[seat];
        phrase_set(&move, "puts %s %s", yacht_category_names[put.category],
                   yacht_dice_format(put.dice).text);
        term_print(out, PLAIN, "%-26s%+7d", move.text, player->points[put.category]);
    }
    yacht_player_describe(player, &hand);
    term_print(out, BOLD, " = %-8d", yacht_player_total(player));
    term_print(out, PLAIN, "%-20s", hand.text);
}

static void print_step(const terminal *out, const record *source, const game *after) {
    const record_step *step = &source->steps[after->step - 1];
    for (int seat = 0; seat < SEATS; seat++) {
        if (!step->moves[seat].text[0])
            continue;
        print_name(out, source, seat);
        phrase holds;
        game_describe(after, seat, &holds);
        if (after->step == 1)
            term_print(out, PLAIN, "OK  ");
        else if (source->rules == &yacht_rules)
            print_yacht_move(out, yacht_state(after), seat);
        else
            term_print(out, PLAIN, "%-22s  %s  ", step->moves[seat].text, holds.text);
        term_line(out, DIM, "%s",
                  step->wall_us[seat] == UNMEASURED ? "" : format_ms(step->wall_us[seat]).text);
    }
}

static void print_remarks(const terminal *out, const record *source, int step) {
    for (int i = 0; i < source->remark_count; i++) {
        const record_remark *remark = &source->remarks[i];
        if (remark->step != step)
            continue;
        phrase prefix;
        phrase_set(&prefix, "    %s | ", source->bots[remark->seat].name);
        if (remark->omitted)
            term_line(out, DIM, "%s(%" PRId64 " bytes left out)", prefix.text, remark->omitted);
        term_quote(out, prefix.text, remark->text);
    }
}

static void print_heading(const terminal *out, const record *source, int round) {
    if (round == 0)
        term_print(out, BOLD, "Start");
    else
        term_print(out, BOLD, "Round %d", round);
    if (source->rules == &yacht_rules && round >= 1 && round <= YACHT_AUCTIONS) {
        const yacht_dice *groups = yacht_state(&source->position)->rolls[round - 1].groups;
        term_print(out, PLAIN, "   A %s   B %s", yacht_dice_format(groups[0]).text,
                   yacht_dice_format(groups[1]).text);
    } else if (source->rules != &yacht_rules && round == 0) {
        term_print(out, PLAIN, "   %s %.*s", source->rules->name, (int)source->deal.length - 1,
                   source->deal.text);
    }
    term_newline(out);
}

bool view_round(const terminal *out, const record *source, int round, game *position,
                failure *why) {
    print_heading(out, source, round);
    while (position->step < source->step_count && source->steps[position->step].round <= round) {
        bool is_shown = source->steps[position->step].round == round;
        if (!record_advance(source, position, why))
            return false;
        if (is_shown) {
            print_step(out, source, position);
            print_remarks(out, source, position->step - 1);
        }
    }
    if (round == view_last_round(source))
        print_remarks(out, source, source->step_count);
    return true;
}
