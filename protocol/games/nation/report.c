#include "protocol/games/nation/report.h"

const char *const nation_section_names[NATION_SECTIONS] = {"UPGRADE", "TRAIN", "MOVE", "DAMAGE",
                                                           "SIEGE"};
static const char *const harm_names[] = {"TURRET", "COMBAT", "HUNGER"}; // from NATION_SHOT on

static const nation_section section_of[NATION_EVENT_KINDS] = {
    NATION_UPGRADES, NATION_RECRUITS, NATION_MOVES,  NATION_DAMAGE,
    NATION_DAMAGE,   NATION_DAMAGE,   NATION_SIEGES,
};

static bool is_about_area(nation_section section) {
    return section == NATION_UPGRADES || section == NATION_SIEGES;
}

static void add_event(nation_event event, buffer *out) {
    nation_section section = section_of[event.kind];
    if (section == NATION_DAMAGE)
        buffer_format(out, "%s ", harm_names[event.kind - NATION_SHOT]);
    buffer_format(out, is_about_area(section) ? "%c %d" : "%c%d", nation_letter(event.seat),
                  event.subject);
    if (section >= NATION_MOVES)
        buffer_format(out, " %d", event.value);
}

static void add_sections(const nation_news *news, bool has_headings, buffer *out) {
    int end = 0;
    for (nation_section section = 0; section < NATION_SECTIONS; section++) {
        int start = end;
        while (end < news->count && section_of[news->events[end].kind] == section)
            end++;
        if (has_headings)
            buffer_format(out, "%s %d\n", nation_section_names[section], end - start);
        bool is_one_line = section == NATION_RECRUITS;
        for (int i = start; i < end; i++) {
            if (!has_headings && (i == start || !is_one_line))
                buffer_format(out, "%s ", nation_section_names[section]);
            add_event(news->events[i], out);
            buffer_add_char(out, is_one_line && i + 1 < end ? ' ' : '\n');
        }
    }
}

void nation_report_tell(const nation_news *news, buffer *out) {
    add_sections(news, true, out);
}

void nation_report_log(const nation_news *news, buffer *out) {
    add_sections(news, false, out);
}

static bool take_event(word *text, nation_section section, nation_event *event) {
    *event = (nation_event){.kind = section == NATION_SIEGES ? NATION_BESIEGED
                                                             : (nation_event_kind)section};
    if (section == NATION_DAMAGE) {
        int harm = word_find(word_take(text), harm_names, COUNT_OF(harm_names));
        if (harm < 0)
            return false;
        event->kind = (nation_event_kind)(NATION_SHOT + harm);
    }
    word name = word_take(text);
    if (name.length == 0)
        return false;
    event->seat = name.text[0] == nation_letter(1);
    bool has_subject =
        is_about_area(section)
            ? word_to_int_within(word_take(text), 0, NATION_AREAS_MAX - 1, &event->subject)
            : word_to_int_within((word){name.text + 1, name.length - 1}, 1, NATION_WARRIORS_MAX,
                                 &event->subject);
    return has_subject &&
           (section < NATION_MOVES ||
            word_to_int_within(word_take(text), 0, NATION_AREAS_MAX - 1, &event->value));
}

bool nation_report_read(nation_news *news, nation_section section, const words *line) {
    word text = line->all;
    for (int left = section == NATION_RECRUITS ? line->count : 1; left > 0; left--)
        if (news->count == NATION_EVENTS_MAX ||
            !take_event(&text, section, &news->events[news->count++]))
            return false;
    return true;
}
