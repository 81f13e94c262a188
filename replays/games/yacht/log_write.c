#include "replays/games/yacht/log.h"
#include "replays/games/yacht/story.h"
#include "replays/logs/writer.h"

static void write_opening(const yacht_game *before, buffer *out) {
    int step = before->played, round = yacht_step_round(step);
    if (step == YACHT_STEPS - 1)
        buffer_format(out, "ROUND %d\n", round);
    if (yacht_step_is_auction(step) && yacht_roll_is_known(&before->rolls[round - 1])) {
        const yacht_dice *groups = before->rolls[round - 1].groups;
        buffer_format(out, "ROUND %d\nROLL %s %s\n", round, yacht_dice_format(groups[0]).text,
                      yacht_dice_format(groups[1]).text);
    }
}

static void write_moves(const record *source, int step, const yacht_game *after, buffer *out) {
    for (int seat = 0; seat < SEATS; seat++) // "BID A 5" is logged as "BID FIRST A 5"
        buffer_format(out, "%.3s %s%s\n", record_move(source, step, seat), seat_order_names[seat],
                      record_move(source, step, seat) + 3);
    for (int seat = 0; seat < SEATS && yacht_step_is_auction(after->played - 1); seat++)
        buffer_format(out, "GET %s %s\n", seat_order_names[seat],
                      yacht_group_names[after->got[seat]]);
}

void yacht_log_write(const record *source, buffer *out) {
    log_write_headers(&yacht_dialect, source, out);
    yacht_story story;
    yacht_story_tell(&story, source);
    log_write_remarks(&yacht_dialect, source, 0, out);
    for (int step = 0; step < source->step_count; step++) {
        if (step < YACHT_STEPS)
            write_opening(&story.at[step], out);
        log_write_remarks(&yacht_dialect, source, step + 1, out);
        if (step < story.steps)
            write_moves(source, step + 1, &story.at[step + 1], out);
    }
    log_write_ending(&yacht_dialect, source, !log_is_from_server(source), out);
}
