#include "referee/view/steps_csv.h"

#include "referee/view/track_view.h"
#include "replays/timeline.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void steps_csv_add_heading(const steps_csv *self, buffer *out) {
    buffer_format(out, "path,id,round,seat,bot,opponent,%s,step,result,margin",
                  self->study->part ? self->study->part->csv_columns : "move");
    timeline_number numbers[GAME_NUMBERS_MAX];
    int count = timeline_describe(self->rules, numbers);
    for (int i = 0; i < count; i++)
        buffer_format(out, ",%s", numbers[i].name);
    for (int i = 0; i < count; i++)
        buffer_format(out, ",opponent_%s", numbers[i].name);
    for (int i = 0; i < self->stats->count; i++) {
        char *name = xsprintf("stat_%s", self->stats->at[i].name);
        buffer_add_char(out, ',');
        escape_csv(out, name);
        free(name);
    }
    buffer_add_char(out, '\n');
}

// What all the rows of one game need.
typedef struct {
    const record *source;
    game_origin origin;
    game_outcome outcome;
    timeline line;
    const timeline_number *stats[SEATS][STAT_MEANS_MAX]; // by column; NULL if the seat has none
    int first_moves[SEATS];
} csv_game;

static void add_number(double value, buffer *out) {
    buffer_add_char(out, ',');
    if (isnan(value))
        return;
    // Nearly all are whole, or are times in thousandths, and printf is slow.
    if (fabs(value) < 1e18 && value == floor(value))
        buffer_add_text(out, format_int((int64_t)value).text);
    else if (fabs(value) < 1e12 && value == round(value * 1000) / 1000)
        buffer_add_text(out, format_fixed(llround(value * 1000), 3).text);
    else
        buffer_format(out, "%.15g", value);
}

// A move of several lines goes on one, with a slash between them.
static void add_move(const char *move, buffer *out) {
    buffer line = {0};
    for (const char *c = move; *c; c++) {
        if (*c == '\n')
            buffer_add_text(&line, " / ");
        else
            buffer_add_char(&line, *c);
    }
    escape_csv(out, buffer_text(&line));
    buffer_destroy(&line);
}

static void add_mover(const csv_game *played, int step, int seat, buffer *out) {
    escape_csv(out, played->origin.path);
    buffer_add_char(out, ',');
    if (played->origin.id)
        buffer_format(out, "%" PRId64, played->origin.id);
    buffer_format(out, ",%d,%s,", played->source->steps[step].round, seat_names[seat]);
    escape_csv(out, record_mover(played->source, step, seat));
    buffer_add_char(out, ',');
    escape_csv(out, record_mover(played->source, step, 1 - seat));
    buffer_add_char(out, ',');
}

// READY has no row, so what the bot said there goes with its first move.
static double stat_value(const csv_game *played, int step, int seat, int column) {
    const timeline_number *stat = played->stats[seat][column];
    if (!stat)
        return NAN;
    return step == played->first_moves[seat] ? timeline_latest(stat, step) : stat->at[step];
}

static void add_row(const steps_csv *self, const csv_game *played, int step, int seat,
                    buffer *out) {
    add_mover(played, step, seat, out);
    if (self->study->part)
        self->study->part->add_csv(self->study->state, step, seat, out);
    else
        add_move(record_move(played->source, step, seat), out);
    bool has_result = played->outcome.status != STATUS_INTERRUPTED;
    buffer_format(out, ",%d,%s", step, has_result ? result_word(&played->outcome, seat) : "");
    add_number(outcome_margin(&played->outcome, seat, self->rules), out);
    for (int i = 0; i < played->line.game_count; i++)
        add_number(played->line.numbers[seat][i].at[step], out);
    for (int i = 0; i < played->line.game_count; i++)
        add_number(played->line.numbers[1 - seat][i].at[step], out);
    for (int column = 0; column < self->stats->count; column++)
        add_number(stat_value(played, step, seat, column), out);
    buffer_add_char(out, '\n');
}

static void prepare_seat(const steps_csv *self, csv_game *played, int seat) {
    const timeline *line = &played->line;
    for (int i = line->game_count; i < line->counts[seat]; i++) {
        int column = stat_means_find(self->stats, line->numbers[seat][i].name);
        if (column >= 0)
            played->stats[seat][column] = &line->numbers[seat][i];
    }
    int step = 1;
    while (step < line->length && !line->is_asked[seat][step])
        step++;
    played->first_moves[seat] = step;
}

void steps_csv_add_game(const steps_csv *self, const record *source, game_origin origin,
                        buffer *out) {
    csv_game played = {source, origin, .outcome = outcome_of(source)};
    timeline_init(&played.line, source);
    for (int seat = 0; seat < SEATS; seat++)
        prepare_seat(self, &played, seat);
    if (self->study->part)
        self->study->part->assess(self->study->state, source);
    for (int step = 1; step < source->step_count; step++)
        for (int seat = 0; seat < SEATS; seat++)
            if (move_is_chosen(self->shown, source, step, seat))
                add_row(self, &played, step, seat, out);
    timeline_destroy(&played.line);
}
