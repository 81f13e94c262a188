#include "referee/view/game_view.h"

#include <fcntl.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { QUIT = -1 };

static bool draw(const terminal *out, const record *source, int round, failure *why) {
    game position;
    fputs("\033[H\033[2J", out->file);
    bool ok =
        record_rewind(source, &position, why) && view_round(out, source, round, &position, why);
    term_newline(out);
    if (ok)
        view_scorecard(out, source, &position, false);
    game_destroy(&position);
    if (!ok)
        return false;
    term_newline(out);
    if (round == view_last_round(source))
        view_result(out, source, NULL);
    term_line(out, DIM,
              "round %d of %d   n or right: next   p or left: back   g, G: first, last   q: quit",
              round, view_last_round(source));
    return fflush(out->file) == 0 || fail_errno(why, "cannot write to the terminal");
}

// An arrow key ends in a letter from A to D, and the bytes before it mean nothing here.
static int next_round(int keyboard, int round, int last) {
    for (char key; read(keyboard, &key, 1) == 1;) {
        if (key == '\0')
            continue;
        if (strchr("q\003\004", key))
            break;
        if (strchr("nl \n\rBC", key))
            return round < last ? round + 1 : last;
        if (strchr("phb\177AD", key))
            return round > 0 ? round - 1 : 0;
        if (key == 'g' || key == 'G')
            return key == 'g' ? 0 : last;
    }
    return QUIT;
}

bool view_step_through(const terminal *out, const record *source, int round, failure *why) {
    int keyboard =
        isatty(STDIN_FILENO) ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    struct termios before;
    bool ok = (out->is_interactive && keyboard >= 0 && tcgetattr(keyboard, &before) == 0) ||
              fail(why, "--step needs a terminal");
    if (ok) {
        struct termios raw = before;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG); // Ctrl-C too must put the terminal back
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        ok = tcsetattr(keyboard, TCSANOW, &raw) == 0 ||
             fail_errno(why, "cannot set up the terminal");
        while (ok && round != QUIT && (ok = draw(out, source, round, why)))
            round = next_round(keyboard, round, view_last_round(source));
        if (tcsetattr(keyboard, TCSANOW, &before) != 0 && ok)
            ok = fail_errno(why, "cannot restore the terminal");
    }
    if (keyboard >= 0)
        close(keyboard);
    return ok;
}
