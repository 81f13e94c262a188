"""What happens at a terminal: colour, progress, stepping and a human player."""

import os
import pty
import re
import select

import pytest

from small_bots import c_bot, write
from support import EXAMPLE_DEAL, ROOT, SLOW_CLOCK, mock, ref_json, refusal, start

FINISHED = ROOT / "replays" / "examples" / "finished.json"


class Terminal:
    def __init__(self, *arguments, **environment):
        self.keys, far = pty.openpty()
        streams = dict(stdin=far, stdout=far, stderr=far)
        self.process = start(*arguments, **streams, env={**os.environ, **environment})
        os.close(far)
        self.unread = b""

    def read_until(self, text):
        while text.encode() not in self.unread:
            assert select.select([self.keys], [], [], 60)[0], self.unread
            self.unread += os.read(self.keys, 65536)
        seen, _, self.unread = self.unread.partition(text.encode())
        return seen.decode() + text

    def type(self, keys, until):
        os.write(self.keys, keys.encode())
        return self.read_until(until)

    def finish(self, status=0):
        assert self.process.wait(60) == status
        os.close(self.keys)


@pytest.mark.parametrize("environment, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(environment, coloured):
    terminal = Terminal("-a", "sample", "-b", "greedy", **environment)
    assert ("\x1b[1" in terminal.read_until(".json")) == coloured
    terminal.finish()


def test_progress_on_a_terminal():
    terminal = Terminal("-a", mock("sleep", 300), "-b", "greedy", "--games", 6, *SLOW_CLOCK)
    seen = terminal.read_until("Played")
    assert re.search(r"\r\S*\d/6 games +[\d.]+/s +\S+ left +final size .* +mock \d", seen)
    terminal.read_until("no forfeits")
    terminal.finish()


def test_a_slow_build_and_a_league_show_their_progress():
    write("bots.ini", "[slow]\ndir = slow\nbuild = sleep 1.2; gcc bot.c\ncommand = ./a.out\n")
    c_bot("slow/bot.c", "#include <unistd.h>\n#define BID (usleep(300000), 0)")
    empty_cache = {"XDG_CACHE_HOME": os.path.abspath("cache")}
    terminal = Terminal("league", "add", "bots.ini", "greedy", *SLOW_CLOCK, **empty_cache)
    assert "building  0%" in terminal.read_until("Added")
    terminal.finish()
    terminal = Terminal("league", "play", "--games", 4, "--jobs", 1)
    assert re.search(r"\d/4 games in \S+  \S+ left", terminal.read_until("Played"))
    terminal.read_until("Intervals")
    terminal.finish()


def test_the_progress_of_a_comparison_has_the_win_rate_that_it_ends_with():
    judge = ": {seed}; sleep 0.3; echo $(sh -c {a}) $(sh -c {b})"
    terminal = Terminal("compare", "echo 2", "echo 1", "--judge", judge, "--games", 6, "--jobs", 1)
    seen = terminal.read_until("intervals are")
    assert seen.count("win rate 100.0%") > 1 and "win rate +" not in seen
    terminal.read_until("sees no moves")
    terminal.finish(status=1)  # six games give no verdict


def test_stepping_through_a_game():
    terminal = Terminal("replay", FINISHED, "--step")
    assert "round 1 of 13" in terminal.read_until("quit")
    assert "round 2 of 13" in terminal.type("\x1b[C", "quit")
    assert " wins, " in terminal.type("G", "quit")
    assert "round 12 of 13" in terminal.type("p", "quit")
    os.write(terminal.keys, b"q")
    terminal.finish()
    assert "needs a terminal" in refusal("replay", FINISHED, "--step")


def test_a_human_plays_a_whole_game():
    game = ["-b", "sample", "-i", EXAMPLE_DEAL, "--move-ms", 2000, "--replay", "game.json"]
    terminal = Terminal("-a", "human", *game)
    assert "A 35561   B 15336" in terminal.read_until("bid> ")
    select.select([], [], [], 2.5)  # longer than a bot may take
    assert "Try again" in terminal.type("C 5\n", "bid> ")
    assert "Try again" in terminal.type("a 100001\n", "bid> ")
    assert re.search(r"Hint: BID A (69|70)\d", terminal.type("hint\n", "bid> "))
    assert "You got A, and paid 700" in terminal.type("bid a 700\n", "bid> ")
    scoring = terminal.type("a 0\n", "put> ")
    assert re.search(r"LARGE_STRAIGHT +- +- +30000 with 12345", scoring)
    assert "the move needs five 6s" in terminal.type("yacht 66666\n", "put> ")
    terminal.type("large\n", "bid> ")
    for turn in range(21):
        prompt = "put> " if turn % 2 or turn == 20 else "bid> "
        hint = re.search(r"Hint: (.*)\r", terminal.type("?\n", prompt))[1]
        terminal.type(hint + "\n", "game.json" if turn == 20 else "> ")
    terminal.finish()
    replay = ref_json("replay", "game.json")
    assert replay["result"]["winner_name"] == "human" and replay["result"]["faults"] == []
    assert replay["rounds"][1]["puts"][0]["points"] == 30000
