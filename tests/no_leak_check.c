// Linked into bots in the sanitized build. A bot lives for one game, and the search for leaks at
// its exit would take half of that game's time. The unit tests search the bots' shared code for
// leaks.
const char *__asan_default_options(void);

const char *__asan_default_options(void) {
    return "detect_leaks=0";
}
