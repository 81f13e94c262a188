#include "referee/view/game_view.h"

#include "referee/rerun/fault_commands.h"
#include "referee/results/crash_report.h"
#include "replays/descriptor.h"
#include "support/terminal/grid.h"

#include <inttypes.h>
#include <string.h>

enum { SENT_SHOWN_MAX = 160 };

static short_text peak_text(int64_t peak_kb) {
    short_text result = {"-"};
    if (peak_kb != UNMEASURED)
        format_into(result.text, sizeof result.text, "%.1f MB", (double)peak_kb / 1024);
    return result;
}

static void add_usage_rows(grid *card, const record *source) {
    if (source->source != SOURCE_REF)
        return;
    int round;
    grid_add(card, DIM, "slowest move");
    for (int seat = 0; seat < SEATS; seat++)
        grid_add(card, DIM, "%s", format_ms(record_slowest_us(source, seat, &round)).text);
    grid_add(card, DIM, "CPU time");
    for (int seat = 0; seat < SEATS; seat++)
        grid_add(card, DIM, "%s", format_ms(source->bots[seat].cpu_us).text);
    grid_add(card, DIM, "peak memory");
    for (int seat = 0; seat < SEATS; seat++)
        grid_add(card, DIM, "%s", peak_text(source->bots[seat].peak_kb).text);
}

// Two scores that differ get as many decimals as it takes to show that.
static short_text score_text(const game *position, int seat) {
    int64_t unit = position->rules->score_unit;
    double own = (double)game_score(position, seat) / (double)unit;
    double other = (double)game_score(position, 1 - seat) / (double)unit;
    short_text text = format_points(own, unit, false);
    short_text other_text = format_points(other, unit, false);
    for (int decimals = 5; own != other && strcmp(text.text, other_text.text) == 0; decimals++) {
        format_into(text.text, sizeof text.text, "%.*f", decimals, own);
        format_into(other_text.text, sizeof other_text.text, "%.*f", decimals, other);
    }
    return text;
}

void view_scorecard(const terminal *out, const record *source, const game *position,
                    bool with_usage) {
    grid card = {.alignment = "lrr"};
    grid_add(&card, PLAIN, "%s", "");
    for (int seat = 0; seat < SEATS; seat++)
        grid_add(&card, BOLD, "%8s", source->bots[seat].name);
    const game_text *own = descriptor_of(source->rules)->text;
    if (own && own->print_position)
        own->print_position(out, position);
    if (own && own->add_card_rows)
        own->add_card_rows(&card, position);
    grid_add(&card, BOLD, "total");
    for (int seat = 0; seat < SEATS; seat++)
        grid_add(&card, BOLD, "%s", score_text(position, seat).text);
    if (with_usage)
        add_usage_rows(&card, source);
    grid_print(&card, out);
}

phrase view_reply(const char *lines) {
    phrase text = {0};
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        phrase_add(&text, "%.*s", (int)length, lines);
        lines += length;
        if (*lines == '\n') {
            phrase_add(&text, " / ");
            lines++;
        }
    }
    return text;
}

void view_fault_evidence(const terminal *out, const record_fault *fault) {
    phrase sent = view_reply(fault->sent ? fault->sent : "");
    if (fault->sent)
        term_field(out, "sent", "%.*s%s", SENT_SHOWN_MAX,
                   sent.length ? sent.text : "(an empty line)",
                   sent.length > SENT_SHOWN_MAX ? "..." : "");
    term_field(out, "cause", "%s", fault->detail);
    if (fault->holds && fault->holds[0])
        term_field(out, "holds", "%s", fault->holds);
    if (fault->kind != FAULT_CRASH && fault->signal[0])
        term_field(out, "then", "was killed by %s", fault->signal);
    else if (fault->kind != FAULT_CRASH && fault->exit_status != UNMEASURED)
        term_field(out, "then", "exited with status %d", fault->exit_status);
    if (fault->last_words)
        term_quote(out, "  stderr  ", fault->last_words);
    if (fault->hint[0])
        term_field(out, "hint", "%s", fault->hint);
}

void view_fault(const terminal *out, const record *source, int seat, const char *path) {
    static const char *const kinds[FAULT_KINDS] = {
        "", "timeout", "crash", "bad reply", "illegal move", "too much memory", "flood of output"};
    const record_fault *fault = &source->bots[seat].fault;
    if (fault->round == 0)
        term_line(out, BAD, "%s forfeits at READY: %s", source->bots[seat].name,
                  kinds[fault->kind]);
    else
        term_line(out, BAD, "%s forfeits in round %d: %s", source->bots[seat].name, fault->round,
                  kinds[fault->kind]);
    crash_report report;
    if (fault->kind != FAULT_CRASH && crash_report_of(source, seat, &report))
        term_field(out, "likely", "it crashed: %s", report.name.text);
    view_fault_evidence(out, fault);
    if (fault->round == 0 && source->source == SOURCE_REF && !strstr(fault->hint, "--rules"))
        term_field(out, "game", "%s; for another game, add --rules %s",
                   descriptor_of(source->rules)->title, descriptor_list_others(source->rules).text);
    fault_commands commands = fault_commands_for(source, seat, path);
    for (int i = 0; i < commands.count; i++)
        term_field(out, commands.at[i].label, "%s", commands.at[i].line);
    fault_commands_destroy(&commands);
}

void view_result(const terminal *out, const record *source, const char *path) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (source->bots[seat].fault.kind) {
            view_fault(out, source, seat, path);
            term_newline(out);
        }
    }
    view_winner(out, source);
}

static const char *credited(const record *source, int seat, phrase *space) {
    return record_credit(source, seat, source->bots[seat].name, space);
}

void view_winner(const terminal *out, const record *source) {
    int winner = record_winner(source);
    game_status status = record_status(source);
    if (status == STATUS_INTERRUPTED)
        term_line(out, WARY, "Interrupted in round %d: no result.", view_last_round(source));
    else if (record_faults_draw(source))
        term_line(out, BAD, "Both moves are illegal, which is a draw.");
    else if (status == STATUS_FORFEIT && winner == NO_SEAT)
        term_line(out, BAD, "Both forfeit, so both lose.");
    else if (status == STATUS_FORFEIT)
        term_line(out, GOOD, "%s wins by forfeit.", credited(source, winner, &(phrase){0}));
    else if (winner == NO_SEAT)
        term_line(out, BOLD, "A draw at %s.", score_text(&source->position, 0).text);
    else
        term_line(out, GOOD, "%s wins, %s to %s.", credited(source, winner, &(phrase){0}),
                  score_text(&source->position, winner).text,
                  score_text(&source->position, 1 - winner).text);
}

void view_warnings(const terminal *out, const record *source) {
    for (int seat = 0; seat < SEATS; seat++)
        for (int kind = 0; kind < WARNING_KINDS; kind++)
            if (source->bots[seat].warnings[kind][0])
                term_note(out, "warning: %s %s", source->bots[seat].name,
                          source->bots[seat].warnings[kind]);
}

int view_last_round(const record *source) {
    return record_step_round(source, source->step_count);
}

// The width of the longest name of whoever holds a seat at this step.
static int names_width(const record *source, int step) {
    int first = term_width(record_mover(source, step, 0));
    int second = term_width(record_mover(source, step, 1));
    return first > second ? first : second;
}

static void print_name(const terminal *out, const record *source, int step, int seat) {
    int at_start = names_width(source, 0), at_end = names_width(source, source->step_count);
    int width = at_start > at_end ? at_start : at_end;
    if (record_stand_in(source, step, seat) && step == source->bots[seat].takeover.step)
        term_line(out, WARY, "  (the bundled bot %s takes over from %s)",
                  record_mover(source, step, seat), source->bots[seat].name);
    term_print(out, PLAIN, "  ");
    term_column(out, PLAIN, -(width + 2), record_mover(source, step, seat));
}

static void print_step(const terminal *out, const record *source, const game *after) {
    const game_text *own = descriptor_of(source->rules)->text;
    int step = after->step - 1;
    for (int seat = 0; seat < SEATS; seat++) {
        const char *move = record_move(source, step, seat);
        int64_t wall_us = source->steps[step].wall_us[seat];
        if (!move[0])
            continue;
        print_name(out, source, step, seat);
        buffer holds = {0};
        game_describe(after, seat, &holds);
        if (step == 0)
            term_print(out, PLAIN, "%s  ", move);
        else if (own && own->print_move)
            own->print_move(out, after, seat);
        else
            term_print(out, PLAIN, "%-22s  %s  ", move, buffer_text(&holds));
        term_line(out, DIM, "%s", wall_us == UNMEASURED ? "" : format_ms(wall_us).text);
        buffer_destroy(&holds);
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
    const game_text *own = descriptor_of(source->rules)->text;
    if (own && own->print_heading)
        own->print_heading(out, source, round);
    else if (!own && round == 0)
        term_print(out, PLAIN, "   %s %.*s", source->rules->name, (int)source->deal.length - 1,
                   source->deal.data);
    term_newline(out);
}

void view_round(const terminal *out, const record *source, int round, game *position) {
    print_heading(out, source, round);
    while (position->step < source->step_count && source->steps[position->step].round <= round) {
        bool is_shown = source->steps[position->step].round == round;
        record_advance(source, position);
        if (is_shown) {
            print_step(out, source, position);
            print_remarks(out, source, position->step - 1);
        }
    }
    if (round == view_last_round(source))
        print_remarks(out, source, source->step_count);
}
