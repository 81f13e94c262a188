#include "referee/study/submission.h"

#include "support/path.h"

// A command such as "python3 bot.py" names its source too.
static int64_t script_size(const launch *how) {
    for (int i = 0; i < how->files.count; i++)
        if (language_of(how->files.paths[i]))
            return path_size(how->files.paths[i]);
    return -1;
}

submission submission_of(const entrant *bot) {
    submission self = {source_main_size(&bot->source), source_data_size(&bot->source), 0};
    if (self.source_size >= 0)
        self.other_files = bot->source.count - 1 - (self.data_size >= 0);
    else
        self.source_size = script_size(&bot->launch);
    if (bot->is_bundled)
        self.data_size = -1;
    return self;
}
