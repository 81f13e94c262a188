#include "referee/compare/version_stats.h"

#include "referee/run/history.h"
#include "replays/replay.h"

typedef struct {
    stat_means *stats;
    int64_t games_left;
} stats_reader;

static bool read_game(void *context, const history_entry *entry, failure *why) {
    stats_reader *self = context;
    self->games_left--;
    if (self->games_left < 0 || !history_may_have_stats(entry))
        return true;
    record played;
    bool ok = history_record(entry, NULL, &played, why);
    for (int seat = 0; ok && seat < SEATS; seat++)
        if (entry->fixture.bots[seat] < VERSIONS)
            stat_means_add(&self->stats[entry->fixture.bots[seat]], &played.bots[seat]);
    record_destroy(&played);
    return ok;
}

bool version_stats_find(stat_means stats[VERSIONS], const tally *sums, const char *folder,
                        progress *line, failure *why) {
    if (sums->setup->judge.command)
        return true;
    stats_reader reader = {stats, sums->games};
    history past = {.shown = progress_begin(line, "reading stats")};
    bool ok = history_read_run(&past, folder, sums->plan,
                               &(history_visitor){&reader, .visit = read_game}, why);
    progress_clear(line);
    return ok;
}
