#include "replays/games/yacht/profile.h"

#include "support/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void profiles_destroy(profiles *self) {
    for (int i = 0; i < self->count; i++) {
        for (int k = 0; k < self->at[i].worst_count; k++)
            free(self->at[i].worst[k].path);
        free(self->at[i].name);
        free(self->at[i].label);
    }
    free(self->at);
    *self = (profiles){0};
}

static bot_profile *find_or_add(profiles *self, const char *name, const char *label) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->at[i].name, name) == 0)
            return &self->at[i];
    bot_profile *grown = array_extend(self->at, self->count, sizeof *grown);
    if (!grown)
        return NULL;
    self->at = grown;
    bot_profile *added = &grown[self->count++];
    added->name = strdup(name);
    added->label = strdup(label);
    return added->name && added->label ? added : NULL;
}

static bool consider_blunder(bot_profile *self, const analysis *result, int step, int seat,
                             const char *path, int64_t id) {
    double loss = result->steps[step].of[seat].loss;
    int place = self->worst_count;
    while (place > 0 && loss > self->worst[place - 1].loss)
        place--;
    if (place == PROFILE_WORST || loss <= ANALYSIS_TOLERANCE)
        return true;
    if (self->worst_count == PROFILE_WORST)
        free(self->worst[--self->worst_count].path);
    memmove(&self->worst[place + 1], &self->worst[place],
            (size_t)(self->worst_count++ - place) * sizeof(blunder));
    self->worst[place] = (blunder){loss,
                                   yacht_step_round(step),
                                   seat,
                                   analysis_played(result, step, seat),
                                   analysis_best(result, step, seat),
                                   strdup(path),
                                   id};
    return self->worst[place].path != NULL;
}

static void add_bid(bot_profile *self, yacht_bid bid, const decision *made) {
    yacht_bid best = made->best_bid;
    self->named[bid.group]++;
    self->amount += bid.amount;
    self->best_amount += best.amount;
    if (made->loss <= ANALYSIS_TOLERANCE)
        return;
    if (bid.group != best.group && best.amount > 0)
        self->wrong_group++;
    else if (bid.amount > 1.1 * best.amount)
        self->overbids++;
    else if (bid.amount < 0.9 * best.amount)
        self->underbids++;
}

static void add_step(bot_profile *self, const analysis *result, int step, int seat) {
    const yacht_game *after = &result->story.at[step + 1];
    const decision *made = &result->steps[step].of[seat];
    double *losses = yacht_step_is_auction(step) ? self->bid_loss : self->put_loss;
    losses[0] += made->loss;
    losses[yacht_step_round(step)] += made->loss;
    if (yacht_step_is_auction(step)) {
        add_bid(self, after->bids[seat], made);
        return;
    }
    yacht_category used = after->puts[seat].category;
    int points = after->players[seat].points[used];
    self->categories[used].zeroed += points == 0;
    self->categories[used].points += points;
    self->categories[used].loss += made->loss;
}

bool profiles_add(profiles *self, const record *source, const analysis *result, const char *path,
                  int64_t id, failure *why) {
    self->games++;
    for (int seat = 0; seat < SEATS; seat++) {
        bot_profile *bot = find_or_add(self, source->bots[seat].name, record_label(source, seat));
        if (!bot)
            return fail_memory(why);
        bot->games++;
        bot->bonuses += yacht_player_bonus(&result->story.at[YACHT_STEPS].players[seat]) > 0;
        for (int step = 0; step < YACHT_STEPS; step++) {
            add_step(bot, result, step, seat);
            if (!consider_blunder(bot, result, step, seat, path, id))
                return fail_memory(why);
        }
    }
    return true;
}

int profile_findings(const bot_profile *self, phrase findings[PROFILE_FINDINGS_MAX]) {
    int count = 0;
    double games = (double)self->games, bids = games * YACHT_AUCTIONS;
    int favourite = self->named[1] > self->named[0];
    double bias = (double)self->named[favourite] / bids, ratio = self->amount / self->best_amount;
    if (bias >= 0.85 && bids >= 24)
        phrase_set(&findings[count++], "%s names group %s (%.0f%% of its bids), whatever the dice",
                   bias == 1 ? "always" : "nearly always", yacht_group_names[favourite],
                   100 * bias);
    if ((double)self->wrong_group / bids >= 0.25)
        phrase_set(&findings[count++], "names the worse group in %.0f%% of auctions",
                   100 * (double)self->wrong_group / bids);
    if (self->amount == 0)
        phrase_set(&findings[count++], "underbids: it never offers anything");
    else if (isfinite(ratio) && (ratio >= 1.3 || ratio <= 0.7))
        phrase_set(&findings[count++], "%s: it offers %.2f times the right amount",
                   ratio > 1 ? "overbids" : "underbids", ratio);

    int costliest = 0;
    for (int category = 1; category < YACHT_CATEGORIES; category++)
        if (self->categories[category].loss > self->categories[costliest].loss)
            costliest = category;
    if (self->categories[costliest].loss / games >= 1000)
        phrase_set(&findings[count++], "loses most on its %s puts: %.0f points a game",
                   yacht_category_names[costliest], self->categories[costliest].loss / games);
    if (games >= 10 && self->bonuses == 0)
        phrase_set(&findings[count++], "never earns the bonus");
    else if (games >= 10 && (double)self->bonuses / games < 0.5)
        phrase_set(&findings[count++], "earns the bonus in only %.0f%% of games",
                   round(100 * (double)self->bonuses / games));
    return count;
}

void blunder_command(const blunder *self, buffer *command) {
    buffer_add_text(command, "ref replay ");
    escape_shell(command, self->path);
    if (self->id)
        buffer_format(command, " --id %" PRId64, self->id);
    buffer_format(command, " --round %d", self->round);
}

static void write_bids(const bot_profile *self, json_node node) {
    double bids = (double)self->games * YACHT_AUCTIONS;
    json_add_rounded(node, "named_a", (double)self->named[YACHT_GROUP_A] / bids, 4);
    json_add_rounded(node, "named_b", (double)self->named[YACHT_GROUP_B] / bids, 4);
    json_add_rounded(node, "wrong_group", (double)self->wrong_group / bids, 4);
    json_add_rounded(node, "over", (double)self->overbids / bids, 4);
    json_add_rounded(node, "under", (double)self->underbids / bids, 4);
    json_add_rounded(node, "mean_amount", self->amount / bids, 0);
    json_add_rounded(node, "mean_best_amount", self->best_amount / bids, 0);
}

static void write_blunder(const blunder *move, json_node node) {
    buffer command = {0};
    blunder_command(move, &command);
    json_add_rounded(node, "loss", move->loss, 0);
    json_add_int(node, "round", move->round);
    json_add_string(node, "seat", seat_names[move->seat]);
    json_add_string(node, "played", move->played.text);
    json_add_string(node, "best", move->best.text);
    json_add_string(node, "path", move->path);
    if (move->id)
        json_add_int(node, "id", move->id);
    json_add_string(node, "command", buffer_text(&command));
    node.document->failed |= command.failed;
    buffer_destroy(&command);
}

void profile_write(const bot_profile *self, json_node node) {
    double games = (double)self->games;
    json_add_string(node, "name", self->name);
    json_add_string(node, "label", self->label);
    json_add_int(node, "games", self->games);
    json_add_rounded(node, "put_loss", self->put_loss[0] / games, 0);
    json_add_rounded(node, "bid_loss", self->bid_loss[0] / games, 0);
    json_add_rounded(node, "bonus_rate", (double)self->bonuses / games, 4);
    write_bids(self, json_add_object(node, "bids"));

    phrase findings[PROFILE_FINDINGS_MAX];
    json_node list = json_add_array(node, "findings");
    for (int i = 0, count = profile_findings(self, findings); i < count; i++)
        json_add_string(list, NULL, findings[i].text);

    list = json_add_array(node, "rounds");
    for (int round = 1; round <= YACHT_ROUNDS; round++) {
        json_node item = json_add_object(list, NULL);
        json_add_int(item, "round", round);
        json_add_rounded(item, "put_loss", self->put_loss[round] / games, 0);
        json_add_rounded(item, "bid_loss", self->bid_loss[round] / games, 0);
    }
    list = json_add_array(node, "categories");
    for (int category = 0; category < YACHT_CATEGORIES; category++) {
        json_node item = json_add_object(list, NULL);
        json_add_string(item, "category", yacht_category_names[category]);
        json_add_rounded(item, "points", self->categories[category].points / games, 0);
        json_add_rounded(item, "loss", self->categories[category].loss / games, 0);
        json_add_rounded(item, "zeroed", (double)self->categories[category].zeroed / games, 4);
    }
    list = json_add_array(node, "worst");
    for (int i = 0; i < self->worst_count; i++)
        write_blunder(&self->worst[i], json_add_object(list, NULL));
}
