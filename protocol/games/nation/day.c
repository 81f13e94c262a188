#include "protocol/games/nation/day.h"

static void happen(nation_world *world, nation_news *news, nation_event event) {
    nation_world_apply(world, event);
    news->events[news->count++] = event;
}

static void recruit(nation_world *world, int seat, nation_news *news) {
    nation_side *side = &world->sides[seat];
    for (int i = 0; side->ordered_on == world->day && i < side->recruits; i++)
        happen(world, news, (nation_event){NATION_TRAINED, seat, side->last + 1, 0});
}

static void march(nation_world *world, int seat, const int enemies[], nation_news *news) {
    for (int number = 1; number <= world->sides[seat].last; number++) {
        const nation_warrior *warrior = &world->sides[seat].warriors[number];
        if (warrior->hp == 0 || warrior->goal == NATION_NO_AREA || warrior->goal == warrior->area ||
            enemies[warrior->area] > 0)
            continue;
        int next = nation_map_step(world->map, warrior->area, warrior->goal);
        happen(world, news, (nation_event){NATION_MOVED, seat, number, next});
    }
}

// The seat takes hits[area] in each area, on its weakest warrior first. Those that find no warrior
// are added to spare[area].
static void suffer(nation_world *world, int seat, nation_event_kind kind, const int hits[],
                   int spare[], nation_news *news) {
    const nation_side *side = &world->sides[seat];
    int present[NATION_AREAS_MAX], lost[1 + NATION_WARRIORS_MAX] = {0};
    nation_muster(world, seat, present);
    for (int area = 0; area < world->map->size; area++) {
        int left = hits[area];
        for (; left > 0 && present[area] > 0; present[area]--) {
            int weakest = 0;
            for (int number = 1; number <= side->last; number++) {
                const nation_warrior *each = &side->warriors[number];
                if (each->area == area && each->hp > lost[number] &&
                    (weakest == 0 || each->hp < side->warriors[weakest].hp))
                    weakest = number;
            }
            lost[weakest] = left < side->warriors[weakest].hp ? left : side->warriors[weakest].hp;
            left -= lost[weakest];
        }
        spare[area] += left;
    }
    for (int number = 1; number <= side->last; number++)
        if (lost[number] > 0)
            happen(world, news, (nation_event){kind, seat, number, lost[number]});
}

// Returns the number of sieges, which take effect now but are reported last.
static int fight(nation_world *world, nation_news *news, nation_event sieges[]) {
    int warriors[SEATS][NATION_AREAS_MAX], turrets[SEATS][NATION_AREAS_MAX] = {{0}};
    int spare[SEATS][NATION_AREAS_MAX] = {{0}}, count = 0;
    for (int seat = 0; seat < SEATS; seat++)
        nation_muster(world, seat, warriors[seat]);
    bool is_contested = false;
    for (int area = 0; area < world->map->size; area++) {
        nation_building building = world->buildings[area];
        if (warriors[1 - building.owner][area] == 0 ||
            (building.level == 0 && warriors[building.owner][area] == 0))
            continue;
        is_contested = true;
        turrets[building.owner][area] = nation_level_at(world, area)->turret;
    }
    if (!is_contested)
        return 0;
    for (int seat = 0; seat < SEATS; seat++)
        suffer(world, seat, NATION_SHOT, turrets[1 - seat], spare[seat], news);
    for (int seat = 0; seat < SEATS; seat++)
        suffer(world, seat, NATION_STRUCK, warriors[1 - seat], spare[seat], news);
    for (int area = 0; area < world->map->size; area++) {
        nation_building building = world->buildings[area];
        int hits = spare[building.owner][area], lost = hits < building.hp ? hits : building.hp;
        if (lost == 0)
            continue;
        sieges[count] = (nation_event){NATION_BESIEGED, building.owner, area, lost};
        nation_world_apply(world, sieges[count++]);
    }
    return count;
}

// Work, and then food. With `news`, those who get none starve.
static void provide(nation_world *world, int seat, nation_news *news) {
    nation_side *side = &world->sides[seat];
    side->gold += nation_income(world, seat);
    for (int number = 1; number <= side->last; number++) {
        nation_warrior *warrior = &side->warriors[number];
        if (warrior->goal == warrior->area)
            warrior->goal = NATION_NO_AREA;
        if (warrior->hp > 0 && side->gold >= NATION_MEAL)
            side->gold -= NATION_MEAL;
        else if (warrior->hp > 0 && news)
            happen(world, news, (nation_event){NATION_STARVED, seat, number, 1});
    }
}

void nation_day_play(nation_world *world, nation_news *news) {
    int before[SEATS][NATION_AREAS_MAX];
    nation_event sieges[NATION_AREAS_MAX];
    news->count = 0;
    for (int area = 0; area < world->map->size; area++) // they took effect with their orders
        if (world->buildings[area].ordered_on == world->day)
            news->events[news->count++] =
                (nation_event){NATION_UPGRADED, world->buildings[area].owner, area, 0};
    for (int seat = 0; seat < SEATS; seat++) {
        nation_muster(world, seat, before[seat]); // today's recruits hold nobody back
        recruit(world, seat, news);
    }
    for (int seat = 0; seat < SEATS; seat++)
        march(world, seat, before[1 - seat], news);
    int siege_count = fight(world, news, sieges);
    for (int seat = 0; seat < SEATS; seat++)
        provide(world, seat, news);
    for (int i = 0; i < siege_count; i++)
        news->events[news->count++] = sieges[i];
    world->day++;
}

void nation_day_follow(nation_world *world, int seat, const nation_news *news) {
    const nation_event *end = news->events + news->count;
    for (const nation_event *event = news->events; event < end; event++)
        if (event->kind != NATION_STARVED &&
            (event->kind != NATION_UPGRADED || event->seat != seat))
            nation_world_apply(world, *event);
    provide(world, seat, NULL);
    for (const nation_event *event = news->events; event < end; event++)
        if (event->kind == NATION_STARVED)
            nation_world_apply(world, *event);
    world->day++;
}
