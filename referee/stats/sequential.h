// A mean whose 95% interval holds at every moment at once, so that it may be watched as the samples
// come in and stopped on, by a rule or by a whim.
//
// No interval can do that for just any data: a disaster that has not happened yet may be of any
// size. So the caller names a `reach`, the size of a rare difference to allow for. The interval
// holds for samples that stay within that of their mean, however skewed or sparse; and for samples
// that are symmetric, as those between equal bots are, however heavy their tails.
#pragma once

#include "referee/stats/estimate.h"

// The reach for a game's results is this share of a heavy loss. It has slack enough for losses of
// twice its size, as the unit tests show, and a longer reach would delay every verdict.
#define REACH_OF_LOSS 0.5

// The ends are NAN until there are enough samples to say anything.
estimate sequence_estimate(const sequence *self, double reach);

// For scores, or differences of two, from `least` to 1. The ends stay within those, and are known.
estimate sequence_share(const sequence *self, double least);

// For margins. A game that names no heavy loss, and gives 0, gets no ends.
estimate sequence_margin(const sequence *self, double heavy_loss);

// The same two for games in groups. The value is the mean of the games, as their counts have it.
// The interval is that of the groups' means. Where groups differ in size the two means differ, and
// then it is stretched to leave as much room around either, so it still holds.
estimate grouped_anytime_share(const grouped_mean *self, double least);
estimate grouped_anytime_margin(const grouped_mean *self, double heavy_loss);
