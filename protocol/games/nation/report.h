// A day's news in words: as the players are told it, and as the log has it.
#pragma once

#include "protocol/games/nation/day.h"

typedef enum {
    NATION_UPGRADES,
    NATION_RECRUITS,
    NATION_MOVES,
    NATION_DAMAGE,
    NATION_SIEGES,
    NATION_SECTIONS
} nation_section;

extern const char *const nation_section_names[NATION_SECTIONS];

// The sections, each under a heading with its count.
void nation_report_tell(const nation_news *news, buffer *out);
// Each line after the name of its section.
void nation_report_log(const nation_news *news, buffer *out);

// Adds the events in a line that was told under that heading.
bool nation_report_read(nation_news *news, nation_section section, const words *line);
