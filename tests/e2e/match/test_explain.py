"""A forfeit is put down to what really caused it."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from small_bots import python_bot, write
from stalls import despite_stalls
from support import BIN, SLOW_CLOCK, needs_linux, ref, ref_json, refusal

CLOCK = ["--ready-ms", 60000, "--move-ms-a", 500, "--move-ms-b", 60000]
NATION = ["--rules", "next-nation", "-b", "next-nation-sample", "--bank-ms", 0]
ORDERS = "COMMAND\nTRAIN 1\nEND"


def fault_of(name, request, reply, *options):
    """The fault of a bot that runs the Python `reply` when it reads the word `request`."""
    Path(name).mkdir()
    lines = [
        "import sys, time",
        "for line in sys.stdin:",
        "    if line.startswith('READY'): print('OK', flush=True)",
        f"    if line.startswith('{request}'): {reply}",
    ]
    write(f"{name}/bot.py", "\n".join(lines))
    command = f"env -u PYTHONUNBUFFERED python3 {name}/bot.py"
    game = ref_json("-a", command, *CLOCK, *options, "--replay", f"{name}.json")
    (fault,) = game["result"]["faults"]
    assert fault["kind"] == "timeout"
    return fault


def sweep(delays, flushes):
    def play(delay):
        reply = f"time.sleep({delay / 1000}); print('BID A 0', flush={flushes})"
        return fault_of(f"bot{delay}", "ROLL", reply, "-b", "sample")

    with ThreadPoolExecutor(4) as pool:
        return dict(zip(delays, pool.map(play, delays)))


@needs_linux
@despite_stalls
def test_a_bot_that_flushes_is_told_that_it_is_slow_however_long_it_takes():
    faults = sweep([600, 660, 700, 720, 750, 780, 810, 850, 900, 1200, 2000, 3000], True)
    for delay, fault in faults.items():
        assert fault["cause"] == "timeout" and "flush" not in fault["hint"], (delay, fault)
        assert "slow" in fault["hint"] or "came after" in fault["hint"], (delay, fault)
        if fault.get("answered"):
            assert fault["ms"] > 500 and fault["sent"] == "BID A 0"
    assert faults[780]["answered"] and "slow" in faults[3000]["hint"]


@despite_stalls
def test_a_bot_that_is_in_time_and_does_not_flush_is_told_to():
    for fault in sweep([0, 200, 400], False).values():
        assert (fault["cause"], fault["sent"]) == ("no-flush", "BID A 0")


@pytest.mark.parametrize(
    "reply, cause",
    [
        (f"time.sleep(0.6); print({ORDERS!r}, flush=True)", "timeout"),
        (f"time.sleep(1.1); print({ORDERS!r}, flush=True)", "timeout"),
        (
            "print('COMMAND', flush=True); time.sleep(1); print('TRAIN 1\\nEND', flush=True)",
            "timeout",
        ),
        (f"print({ORDERS!r})", "no-flush"),
        ("print('COMMAND\\nTRAIN 1', flush=True); print('END')", "no-flush"),
    ],
)
@despite_stalls
def test_a_late_list_of_orders_is_shown_whole(reply, cause):
    fault = fault_of("bot", "START", reply, *NATION)
    assert (fault["cause"], fault["sent"]) == (cause, ORDERS)
    assert fault.get("answered", False) == (cause == "timeout")


# It holds ref still while it computes, so that ref finds the reply before it looks at the clock.
OVERSPENDER = """
import os, signal, time
input()
print("OK", flush=True)
input()
os.kill(os.getppid(), signal.SIGSTOP)
began = time.process_time()
while time.process_time() - began < 0.3:
    pass
print("BID A 0", flush=True)
os.kill(os.getppid(), signal.SIGCONT)
input()
"""


@needs_linux
def test_a_whole_reply_that_took_too_much_cpu_time_lacks_no_line():
    clock = ["--clock", "cpu", "--ready-ms", 60000, "--move-ms-a", 200, "--move-ms-b", 60000]
    game = ref_json("-a", write("bot.py", OVERSPENDER), "-b", "sample", *clock)
    (fault,) = game["result"]["faults"]
    assert (fault["cause"], fault["sent"]) == ("timeout", "BID A 0")


NATION_PYTHON = """
side = input().split()[1]
print("OK", flush=True)
print("COMMAND\\nEND", flush=True)
"""
NATION_CPP = """
#include <iostream>
#include <string>
int main() {
    std::string word, side;
    if (!(std::cin >> word >> side)) return 1;
    std::cout << "OK" << std::endl;
    while (std::cin >> word)
        if (word == "START") std::cout << "COMMAND" << std::endl << "END" << std::endl;
}
"""
LIKELY = (
    "this game was Yacht Auction, but the bot seems to play NEXT NATION: add --rules next-nation"
)


@pytest.mark.parametrize("bot", ["bot.py", "python3 bot.py", "bot.cpp"])
def test_a_bot_of_another_game_is_told_its_rules(bot):
    write("bot.py", NATION_PYTHON)
    write("bot.cpp", NATION_CPP)
    clock = SLOW_CLOCK if ".py" in bot else ["--ready-ms", 300, "--move-ms", 300]
    assert LIKELY in ref("-a", bot, "-b", "sample", *clock).stdout


def test_so_is_a_config_of_such_bots_and_a_match():
    write("bot.py", NATION_PYTHON)
    write("config.ini", "LOG=log.txt\nEXEC1=python3 bot.py\nEXEC2=python3 bot.py\n")
    assert LIKELY in ref("-c", "config.ini", *SLOW_CLOCK).stdout
    assert LIKELY in refusal("-a", "bot.py", "-b", "sample", "--games", 2, *SLOW_CLOCK)


@pytest.mark.parametrize(
    "played, meant", [("yacht", "mushroom"), ("yacht", "connexion"), ("next-nation", "yacht")]
)
def test_a_bot_that_gets_past_the_greeting_is_told_too(played, meant):
    known = {"mushroom": "INIT TIME OPP", "connexion": "INIT TIME GET OPP PUT"}
    if meant == "yacht":
        bot = python_bot("bot.py")
    else:
        start = "input(); print('OK', flush=True)"
        bot = write("bot.py", f"{start}\nassert input().split()[0] in {known[meant].split()}\n")
    clock = ["--ready-ms", 60000, "--move-ms", 100]
    shown = ref("--rules", played, "-a", bot, "-b", bot, *clock).stdout
    assert f"add --rules {meant}" in shown


def test_a_broken_bot_hears_which_game_was_played_and_is_not_sent_elsewhere():
    bot = python_bot("bot.py", "raise SystemExit(3)")
    shown = ref("-a", bot, "-b", "sample", *SLOW_CLOCK, "--replay", "game.json").stdout
    assert (
        "Yacht Auction; for another game, add --rules mushroom, connexion or next-nation" in shown
    )
    assert "hint" not in json.loads(Path("game.json").read_text())["result"]["faults"][0]
    assert "Yacht Auction" in refusal("-a", bot, "-b", "sample", "--games", 2, *SLOW_CLOCK)


@pytest.mark.parametrize(
    "command, status",
    [
        ("-a ./nb -b greedy --games 4", 0),
        ("compare ./nb greedy --games 20", 1),
        ("tournament greedy ./nb sample --games 2", 0),
        ("tune weighted_--share={x} --param x=0.5:0:1 --against ./nb --games 200", 0),
    ],
)
def test_many_games_warn_once_of_a_bot_of_another_game(command, status):
    shutil.copy(BIN / "next-nation-sample", "nb")
    words = [word.replace("_", " ") for word in command.split()]
    said = ref(*words, "--jobs", 1, *SLOW_CLOCK, status=status).stderr
    assert "warning: nb forfeits before its first move" in said and said.count(LIKELY) == 1


def test_a_config_with_a_size_is_told_which_game_has_one():
    write("config.ini", "EXEC1=sample\nEXEC2=sample\nNP=30\nKP=5\n")
    assert "these options are for NEXT NATION: add --rules next-nation" in refusal(
        "-c", "config.ini"
    )
