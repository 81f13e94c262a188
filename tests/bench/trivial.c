// The cheapest bot that plays legally: it bids nothing, and puts its oldest dice in card order.
//
//   trivial [MS]   computes for so long before its OK
#include "protocol/games/yacht/dice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void compute(long ms) {
    for (clock_t end = clock() + (clock_t)ms * (CLOCKS_PER_SEC / 1000); clock() < end;)
        continue;
}

int main(int argc, char **argv) {
    char line[64], groups[2][YACHT_DICE] = {{0}}, dice[YACHT_CATEGORIES][YACHT_DICE];
    int taken = 0, spent = 0;
    while (fgets(line, sizeof line, stdin) && line[0] != 'F') {
        if (line[0] == 'G' && taken < YACHT_CATEGORIES) {
            memcpy(dice[taken++], groups[line[4] == 'B'], YACHT_DICE);
        } else if (line[1] == 'O') {
            memcpy(groups[0], line + 5, YACHT_DICE);
            memcpy(groups[1], line + 11, YACHT_DICE);
            fputs("BID A 0\n", stdout);
        } else if (line[1] == 'C' && spent < taken) {
            printf("PUT %s %.5s\n", yacht_category_names[spent], dice[spent]);
            spent++;
        } else if (line[0] == 'R') {
            if (argc > 1)
                compute(strtol(argv[1], NULL, 10));
            fputs("OK\n", stdout);
        }
        fflush(stdout);
    }
    return 0;
}
