// Grows by rule of thumb, and fights by looking ahead: it plays each possible raid out by the
// rules, against an enemy that stands still, and sets off on the best one that succeeds.
#include "bots/nation/player.h"
#include "bots/settings.h"

enum {
    RAID_DAYS = 20,    // that it looks ahead
    LAST_GROWTH = 150, // after this day, nothing new would pay for itself
    ALARM_DISTANCE = 7000,
};

typedef struct {
    int wanted[NATION_AREAS_MAX];   // warriors that each area lacks, after those there or due
    int spare[NATION_WARRIORS_MAX]; // the idle warriors that are not needed where they are
    int spare_count;
    int threat; // enemies near the HQ
} staffing;

static staffing take_stock(const nation_plan *plan) {
    const nation_world *world = &plan->world;
    const nation_side *side = &world->sides[plan->seat];
    int home = nation_home(world->map, plan->seat), enemies[NATION_AREAS_MAX];
    staffing staff = {.threat = 0};
    nation_muster(world, 1 - plan->seat, enemies);
    for (int area = 0; area < world->map->size; area++) {
        staff.threat += world->map->distance[home][area] < ALARM_DISTANCE ? enemies[area] : 0;
        if (nation_owns(world, plan->seat, area))
            staff.wanted[area] = nation_level_at(world, area)->slots;
        else if (world->map->areas[area].is_stronghold && !world->buildings[area].level)
            staff.wanted[area] = !enemies[area] && world->day < LAST_GROWTH;
    }
    if (staff.wanted[home] < staff.threat)
        staff.wanted[home] = staff.threat;
    for (int number = 1; number <= side->last; number++) {
        const nation_warrior *warrior = &side->warriors[number];
        bool is_idle = nation_plan_is_idle(plan, number);
        if (warrior->hp > 0 && staff.wanted[is_idle ? warrior->area : warrior->goal]-- <= 0 &&
            is_idle && !nation_owns(world, 1 - plan->seat, warrior->area))
            staff.spare[staff.spare_count++] = number;
    }
    return staff;
}

// Sends spare warriors to the nearest work. Returns the gold to set aside for the bases to come.
static int employ(nation_plan *plan, staffing *staff) {
    const nation_world *world = &plan->world;
    const nation_side *side = &world->sides[plan->seat];
    int promised = 0, left = 0;
    for (int area = 0; area < world->map->size; area++)
        if (world->map->areas[area].is_stronghold && !world->buildings[area].level &&
            staff->wanted[area] <= 0 && world->day < LAST_GROWTH)
            promised = nation_level_at(world, area)->upgrade_price;
    for (int i = 0; i < staff->spare_count; i++) {
        const int *distance = world->map->distance[side->warriors[staff->spare[i]].area];
        int best = NATION_NO_AREA;
        for (int area = 0; area < world->map->size; area++)
            if (staff->wanted[area] > 0 && (best < 0 || distance[area] < distance[best]))
                best = area;
        if (best >= 0 && nation_plan_try(plan, NATION_MOVE, best, staff->spare[i]))
            staff->wanted[best]--;
        else
            staff->spare[left++] = staff->spare[i];
    }
    staff->spare_count = left;
    return promised;
}

// The days that the spare warriors would take to destroy the building; more if they would not.
static int raid_days(const nation_plan *plan, const staffing *staff, int target) {
    nation_world future = plan->world;
    nation_news news;
    future.sides[1 - plan->seat].gold = RAID_DAYS * NATION_MEAL * NATION_WARRIORS_MAX;
    for (int i = 0; i < staff->spare_count; i++)
        nation_order_give(&future, plan->seat, (nation_order){NATION_MOVE, target, staff->spare[i]},
                          NULL);
    while (future.day < plan->world.day + RAID_DAYS && !nation_world_is_over(&future) &&
           future.buildings[target].level)
        nation_day_play(&future, &news);
    return future.buildings[target].level ? RAID_DAYS + 1 : future.day - plan->world.day;
}

static void raid(nation_plan *plan, const staffing *staff) {
    int best = NATION_NO_AREA, fewest = RAID_DAYS + 1;
    for (int area = 0; staff->spare_count > 0 && area < plan->world.map->size; area++) {
        if (!nation_owns(&plan->world, 1 - plan->seat, area))
            continue;
        int days = raid_days(plan, staff, area);
        if (days < fewest) {
            fewest = days;
            best = area;
        }
    }
    for (int i = 0; best != NATION_NO_AREA && i < staff->spare_count; i++)
        nation_plan_try(plan, NATION_MOVE, best, staff->spare[i]);
}

static void play(nation_plan *plan, rng *random) {
    const nation_world *world = &plan->world;
    const nation_side *side = &world->sides[plan->seat];
    int home = nation_home(world->map, plan->seat), counts[NATION_AREAS_MAX];
    int food = 2 * NATION_MEAL * nation_muster(world, plan->seat, counts);
    for (int area = 0; area < world->map->size; area++) {
        bool is_due = area == home
                          ? !nation_is_top_level(world, home) ||
                                nation_home_hp(world, plan->seat) < nation_level_at(world, home)->hp
                          : !world->buildings[area].level && world->day < LAST_GROWTH;
        if (is_due && side->gold >= nation_level_at(world, area)->upgrade_price + food)
            nation_plan_try(plan, NATION_UPGRADE, area, 0);
    }
    staffing staff = take_stock(plan);
    int savings = food + employ(plan, &staff);
    raid(plan, &staff);

    // The HQ's HP decides a game that runs its length, so the last days' gold goes there.
    if (counts[home] < staff.threat)
        savings = 0;
    else if (world->day >= LAST_GROWTH)
        return;
    for (int count = NATION_RECRUITS_MAX; count > 0; count--)
        if (side->gold >= savings + count * NATION_RECRUIT_PRICE)
            nation_plan_try(plan, NATION_TRAIN, 0, count);
}

int main(int argc, char **argv) {
    return bot_read_settings(argc, argv, NULL, 0) ? nation_player_run(play, 0) : BOT_BAD_USAGE;
}
