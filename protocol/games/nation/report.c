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

static bool has_value(nation_section section) {
    return section == NATION_MOVES || section == NATION_DAMAGE || section == NATION_SIEGES;
}

static void add_event(nation_event event, buffer *out) {
    nation_section section = section_of[event.kind];
    if (section == NATION_DAMAGE)
        buffer_format(out, "%s ", harm_names[event.kind - NATION_SHOT]);
    buffer_add_char(out, nation_letter(event.seat));
    if (is_about_area(section))
        buffer_add_char(out, ' ');
    buffer_add_int(out, event.subject);
    if (has_value(section)) {
        buffer_add_char(out, ' ');
        buffer_add_int(out, event.value);
    }
}

static void add_heading(nation_section section, int count, buffer *out) {
    buffer_add_text(out, nation_section_names[section]);
    buffer_add_char(out, ' ');
    buffer_add_int(out, count);
    buffer_add_char(out, '\n');
}

static void add_sections(const nation_news *news, bool has_headings, buffer *out) {
    int end = 0;
    for (nation_section section = 0; section < NATION_SECTIONS; section++) {
        int start = end;
        while (end < news->count && section_of[news->events[end].kind] == section)
            end++;
        if (has_headings)
            add_heading(section, end - start, out);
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

static bool take_kind(word *text, nation_section section, nation_event_kind *kind) {
    if (section == NATION_DAMAGE) {
        int harm = word_find(word_take(text), harm_names, COUNT_OF(harm_names));
        *kind = (nation_event_kind)(NATION_SHOT + harm);
        return harm >= 0;
    }
    static const nation_event_kind kinds[NATION_SECTIONS] = {
        [NATION_UPGRADES] = NATION_UPGRADED,
        [NATION_RECRUITS] = NATION_TRAINED,
        [NATION_MOVES] = NATION_MOVED,
        [NATION_SIEGES] = NATION_BESIEGED,
    };
    *kind = kinds[section];
    return true;
}

// A building is written as "A 12", and a warrior as "A12".
static bool take_subject(word *text, nation_section section, nation_event *event) {
    word name = word_take(text);
    if (name.length == 0)
        return false;
    event->seat = name.text[0] == nation_letter(1) ? 1 : 0;
    if (is_about_area(section))
        return word_to_int_within(word_take(text), 0, NATION_AREAS_MAX - 1, &event->subject);
    word number = {name.text + 1, name.length - 1};
    return word_to_int_within(number, 1, NATION_WARRIORS_MAX, &event->subject);
}

static bool take_event(word *text, nation_section section, nation_event *event) {
    *event = (nation_event){0};
    if (!take_kind(text, section, &event->kind))
        return false;
    if (!take_subject(text, section, event))
        return false;
    if (has_value(section))
        return word_to_int_within(word_take(text), 0, NATION_AREAS_MAX - 1, &event->value);
    return true;
}

bool nation_report_read(nation_news *news, nation_section section, const words *line) {
    word text = line->all;
    int count = section == NATION_RECRUITS ? line->count : 1; // All recruits share one line.
    for (int i = 0; i < count; i++) {
        if (news->count == NATION_EVENTS_MAX)
            return false;
        if (!take_event(&text, section, &news->events[news->count]))
            return false;
        news->count++;
    }
    return true;
}
