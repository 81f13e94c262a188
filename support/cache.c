#include "support/cache.h"

#include <stdio.h>
#include <stdlib.h>

bool cache_folder(char *path, size_t size, phrase *problem) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool is_named = cache && cache[0] == '/';
    if (!is_named && !(home && home[0])) {
        phrase_set(problem, "there is no cache folder; set HOME, or XDG_CACHE_HOME to a full path");
        return false;
    }
    int length =
        snprintf(path, size, "%s%s/yacht-ref", is_named ? cache : home, is_named ? "" : "/.cache");
    if (length >= 0 && (size_t)length < size)
        return true;
    phrase_set(problem, "the cache folder's path is too long; set XDG_CACHE_HOME to a shorter one");
    return false;
}
