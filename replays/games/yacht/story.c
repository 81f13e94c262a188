#include "replays/games/yacht/story.h"

#include <stdlib.h>

void yacht_story_tell(yacht_story *self, const record *source) {
    game position;
    failure why;
    // These rules never allocate and the record has been played once, so it plays again.
    if (!record_rewind(source, &position, &why))
        abort();
    self->steps = source->step_count > 0 ? source->step_count - 1 : 0;
    self->at[0] = *yacht_state(&position);
    for (int i = 0; i < source->step_count; i++) {
        if (!record_advance(source, &position, &why))
            abort();
        self->at[i] = *yacht_state(&position);
    }
}

bool yacht_only(const game_rules *rules, const char *feature, failure *why) {
    return rules == &yacht_rules ||
           fail(why, "%s is for Yacht Auction only, and this game is %s", feature, rules->name);
}
