// A Yacht Auction bot of the kind that teams write: it bids by playing hands out at random, with
// a table of values. The argument says how it uses memory:
//
//   search   It has no table, and so starts at once.
//   memo     It clears a table of 32 MB as it starts, and writes all over that in play.
//   lookup   It computes a table of 8 MB as it starts, and only reads that in play.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace {

std::mt19937 chance(1);
std::vector<std::int32_t> table;
bool writes_table = false;
int playouts = 2000;

// Dice are counted by face, in 3 bits each.
int points(std::uint32_t counts) {
    int pips = 0;
    int most = 0;
    for (int face = 1; face <= 6; face++, counts >>= 3) {
        pips += face * int(counts & 7);
        most = std::max(most, int(counts & 7));
    }
    return 100 * pips + 400 * most * most;
}

int value(std::uint32_t counts, std::uint32_t position) {
    if (table.empty())
        return points(counts);
    if (!writes_table)
        return table[(position % 8) << 18 | counts];
    std::int32_t &known = table[(counts * 2654435761U + position * 40503U) % table.size()];
    if (known < 0)
        known = points(counts);
    return known;
}

// What the group is worth when two more dice are thrown in with it.
int worth(const std::string &group) {
    std::uint32_t own = 0;
    for (char die : group)
        own += 1U << 3 * (die - '1');
    std::int64_t sum = 0;
    for (int i = 0; i < playouts; i++) {
        std::uint32_t counts = own;
        for (int die = 0; die < 2; die++)
            counts += 1U << 3 * (chance() % 6);
        sum += value(counts, std::uint32_t(chance()));
    }
    return int(sum / playouts);
}

void prepare(const std::string &kind) {
    if (kind == "memo") {
        table.assign(8 << 20, -1);
        writes_table = true;
    } else if (kind == "lookup") {
        table.resize(2 << 20);
        for (std::size_t i = 0; i < table.size(); i++)
            table[i] = points(std::uint32_t(i)) + int(i >> 18);
    } else {
        playouts = 20000;
    }
}

} // namespace

int main(int argc, char **argv) {
    prepare(argc > 1 ? argv[1] : "");
    std::vector<std::string> card = {"ONE",        "TWO",   "THREE",          "FOUR",
                                     "FIVE",       "SIX",   "CHOICE",         "FOUR_OF_A_KIND",
                                     "FULL_HOUSE", "YACHT", "SMALL_STRAIGHT", "LARGE_STRAIGHT"};
    std::vector<std::string> taken;
    std::array<std::string, 2> groups;
    std::string word;
    std::string rest;
    while (std::cin >> word && word != "FINISH") {
        if (word == "READY") {
            std::cout << "OK" << std::endl;
        } else if (word == "ROLL") {
            std::cin >> groups[0] >> groups[1];
            int first = worth(groups[0]);
            int lead = first - worth(groups[1]);
            std::cout << "BID " << (lead > 0 ? "A " : "B ") << std::abs(lead) / 2 << std::endl;
        } else if (word == "GET") {
            std::cin >> word;
            taken.push_back(groups[word == "B"]);
        } else if (word == "SCORE") {
            std::cout << "PUT " << card.back() << ' ' << taken.back() << std::endl;
            card.pop_back();
            taken.pop_back();
        }
        std::getline(std::cin, rest);
    }
}
