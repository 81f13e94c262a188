#include "referee/league/lineup.h"

#include "referee/store/stored_bots.h"
#include "support/system/memory.h"

bool lineup_load(lineup *self, const char *folder, failure *why) {
    for (int member = 0; member < ROSTER_MAX; member++)
        self->places[member] = NOT_READY;
    if (!league_load(&self->stored, folder, why))
        return false;
    play_setup_copy_terms(&self->setup, &self->stored.setup);
    self->setup.found_in = xstrdup_or_null(self->stored.setup.found_in);
    return true;
}

void lineup_destroy(lineup *self) {
    play_setup_destroy(&self->setup);
    league_destroy(&self->stored);
}

bool lineup_is_active(const lineup *self, int member) {
    const league_member *own = &self->stored.members[member];
    return !own->is_removed && !own->is_retired && league_can_play(&self->stored, member);
}

static bool add_stored_bot(roster *field, const bot_entry *stored, failure *why) {
    if (!roster_add_exact(field, stored->command, NULL, why))
        return false;
    bot_entry *bot = &field->at[field->count - 1];
    bot->is_named = true;
    bot->name = xstrdup(stored->name);
    bot->copy = xstrdup_or_null(stored->copy);
    stored_bot_copy_identity(bot, stored);
    string_list_add_all(&bot->stored.former_names, &stored->stored.former_names, 0);
    return true;
}

static bool prepare_members(lineup *self, const int members[], int count, failure *why) {
    roster *field = &self->setup.field;
    for (int i = 0; i < count; i++)
        if (!add_stored_bot(field, &self->stored.setup.field.at[members[i]], why))
            return false;
    self->has_damaged_copy = !stored_bots_find_copies(field, self->setup.found_in, why);
    return !self->has_damaged_copy && self->prepare_bots(self->context, &self->setup, why);
}

static void move_in(lineup *self, roster *newcomers, const int members[]) {
    roster *field = &self->setup.field;
    for (int i = 0; i < newcomers->count; i++) {
        self->members[field->count] = members[i];
        self->places[members[i]] = field->count;
        field->at = array_extend(field->at, field->count, sizeof *field->at);
        field->at[field->count++] = newcomers->at[i];
    }
    newcomers->count = 0;
    // A build points into its bot, which may have moved.
    for (int place = 0; place < field->count; place++)
        bot_prepare_build(&field->at[place]);
}

// Adds all of them or none. A roster is resolved as a whole, so they get one of their own, which
// borrows the workshop and stands in the set-up meanwhile.
static bool add_together(lineup *self, const int members[], int count, bool is_quiet,
                         failure *why) {
    roster ready = self->setup.field;
    self->setup.field = (roster){.sandboxed = ready.sandboxed,
                                 .is_quiet = is_quiet,
                                 .first_folder = self->folders,
                                 .shop = ready.shop};
    self->folders += count;
    bool ok = prepare_members(self, members, count, why);

    roster newcomers = self->setup.field;
    ready.shop = newcomers.shop;
    newcomers.shop = (workshop){0};
    self->setup.field = ready;
    if (ok)
        move_in(self, &newcomers, members);
    roster_destroy(&newcomers);
    return ok;
}

// A signal that ends a build removes the scratch folder.
static bool can_go_on(const lineup *self) {
    return !self->has_damaged_copy && self->setup.field.shop.scratch.path;
}

bool lineup_add(lineup *self, const int members[], int count, failure *why) {
    if (add_together(self, members, count, false, why))
        return true;
    // One by one, it shows which are at fault. A compiler's words are not shown a second time.
    for (int i = 0; i < count && can_go_on(self); i++)
        if (!add_together(self, &members[i], 1, true, why) && can_go_on(self))
            self->leave_out(self->context, members[i], why);
    return can_go_on(self);
}
