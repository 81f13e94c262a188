#include "referee/cli/command.h"
#include "referee/cli/spelling.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool prepare_process(failure *why) {
    // A closed standard stream would lend its number to the first file that is opened.
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return fail_errno(why, "cannot open /dev/null");
    if (!setlocale(LC_CTYPE, "C.UTF-8")) // for the widths of characters only
        (void)setlocale(LC_CTYPE, "");
    // Failed writes are to come back as errors.
    return (signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR &&
            signal(SIGCHLD, SIG_DFL) != SIG_ERR) ||
           fail_errno(why, "cannot set up signals");
}

static const command *find_command(const char *name, failure *why) {
    spelling guess = {.typed = name};
    const command *each;
    for (int i = 1; (each = command_at(i)); i++) {
        if (strcmp(each->name, name) == 0)
            return each;
        spelling_consider(&guess, each->name);
    }
    failure_set(why, "unknown command '%s'", name);
    if (guess.best)
        failure_hint(why, "did you mean ref %s?", guess.best);
    else
        failure_hint(why, "to play a game: ref --bot-a CMD --bot-b CMD; for the rest: ref --help");
    return NULL;
}

static bool check_operands(const command *chosen, const path_list *operands, failure *why) {
    if (operands->count > chosen->max_operands) {
        failure_set(why, "unexpected argument '%s'", operands->paths[chosen->max_operands]);
        return fail_hint(why,
                         "a bot's command goes in one pair of quotes, as in \"python3 bot.py\"");
    }
    return operands->count >= chosen->min_operands ||
           fail(why, "usage: %.*s", (int)strcspn(chosen->usage, "\n"), chosen->usage);
}

static bool dispatch(invocation *call, int count, char **texts, failure *why) {
    bool wants_help = count > 0 && strcmp(texts[0], "help") == 0;
    count -= wants_help;
    texts += wants_help;
    const command *chosen = command_at(0);
    if (count == 0 && !wants_help) {
        command_print_help(chosen, stderr);
        call->status = EXIT_TROUBLE;
        return true;
    }
    bool named = count > 0 && texts[0][0] != '-';
    if (named && !(chosen = find_command(texts[0], why)))
        return false;

    arguments *given = &call->given;
    bool ok = arguments_parse(given, count - named, texts + named, chosen->options, why);
    if (ok && (wants_help || given->value[OPT_HELP]))
        command_print_help(chosen, stdout);
    else if (ok && given->value[OPT_VERSION])
        printf("ref " REF_VERSION "\n");
    else if (ok && check_operands(chosen, &given->operands, why))
        return chosen->run(call, why);
    else if (!why->hint[0])
        ok = fail_hint(why, "see ref %s%s--help", chosen->name, named ? " " : "");
    else
        ok = false;
    return ok;
}

int main(int argc, char **argv) {
    failure why = {0};
    bool ok = prepare_process(&why);
    invocation call = {.out = terminal_of(stdout), .err = terminal_of(stderr)};
    ok = ok && dispatch(&call, argc - 1, argv + 1, &why);
    arguments_destroy(&call.given);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (errno == EPIPE) // the reader has seen enough, as with `| head`
            return EXIT_SIGNAL_BASE + SIGPIPE;
        ok = ok && fail_errno(&why, "cannot write to standard output");
    }
    if (!ok)
        term_failure(&call.err, &why);
    return ok ? call.status : EXIT_TROUBLE;
}
