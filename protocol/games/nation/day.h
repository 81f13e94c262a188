// Playing out a day, once both sides have given their orders.
#pragma once

#include "protocol/games/nation/world.h"

// An area is upgraded and besieged once at most. A warrior appears or moves, and is hurt three
// ways.
enum { NATION_EVENTS_MAX = 2 * NATION_AREAS_MAX + SEATS * 4 * NATION_WARRIORS_MAX };

typedef struct {
    int count;
    nation_event events[NATION_EVENTS_MAX]; // in the order in which they are reported
} nation_news;

void nation_day_play(nation_world *world, nation_news *news);

// The same for a player, who knows only its own orders but has been told the news. The other
// side's gold and goals are then not true.
void nation_day_follow(nation_world *world, int seat, const nation_news *news);
