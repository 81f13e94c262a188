// Numbers and events by step: those of one game, and a bot's own over many.
#pragma once

#include "referee/results/stat_means.h"
#include "replays/analyst.h"
#include "replays/timeline.h"

enum { STATS_SHOWN = 8 }; // at most, in a table

// Short, and with at least three figures; "-" for NAN.
short_text format_number(double value);
// The same, with as many figures as it takes to tell it from the other.
short_text format_number_beside(double value, double other);

// How the game ended, a table of its numbers, and its events. With a round, they are those near it.
void view_timeline(const terminal *out, const record *source, move_choice shown, int most_stats);
// Only the table of the bots' own numbers, if they gave any.
void view_timeline_stats(const terminal *out, const record *source, move_choice shown,
                         int most_stats);
// Adds `steps`, `ending`, `rounds`, `seats` and `events`.
void timeline_write(const record *source, move_choice shown, json_node root);

// As in "6.2 (1 to 9)".
phrase format_stat_mean(const stat_mean *self);
// Says so if some of the bot's numbers are missing.
void view_stat_limits(const terminal *out, const stat_means *self, const char *bot);
// A table of the numbers of a new and an old version, side by side, if either has any.
void view_stats_of_two(const terminal *out, const stat_means both[2], const char *const names[2]);
// Adds an object with `mean`, `min`, `max` and `count` for each name.
void stat_means_write(const stat_means *self, json_node parent, const char *key);
