"""ref check, the test before submitting."""

import shlex

from support import SLOW_CLOCK, mock, ref, ref_json


def check(bot, status=0, games=24):
    return ref_json("check", bot, "--games", games, "--seed", 1, *SLOW_CLOCK, status=status)


def test_a_sound_bot_passes():
    out = ref("check", "greedy", *SLOW_CLOCK).stdout
    assert "over 310 games" in out and "headroom" in out and out.endswith("greedy passed.\n")


def test_a_die_spent_twice_in_a_small_straight_is_found_and_reproduced():
    (fault,) = check(mock("straight-bug"), status=1)["faults"]
    assert fault["cause"] == "missing-dice" and fault["sent"].startswith("PUT SMALL_STRAIGHT")
    again = ref_json(*shlex.split(fault["command"])[1:])["result"]["faults"][0]
    assert again["sent"] == fault["sent"]
    shown = ref("check", mock("straight-bug"), "--games", 24, "--seed", 1, *SLOW_CLOCK, status=1)
    assert fault["sent"] in shown.stdout and fault["command"] in shown.stdout


def test_awkward_deals_find_what_fair_ones_rarely_do():
    (fault,) = check(mock("crash-on-sixes"), status=1, games=72)["faults"]
    assert fault["kind"] == "crash" and fault["count"] >= 12
    assert "--input" in fault["command"]
    assert ref_json(*shlex.split(fault["command"])[1:])["result"]["status"] == "forfeit"


def test_a_bot_that_always_fails_is_not_tried_for_long():
    assert check(mock("exit"), status=1, games=300)["games"] == 12


def test_determinism_and_manners():
    sound = check(mock())
    assert (sound["deterministic"], sound["on_finish"], sound["on_eof"]) == (True, "clean", "clean")
    assert check(mock("unsteady"))["deterministic"] is False
    assert check(mock("spin-on-eof"))["on_eof"] == "hangs"
    assert check(mock("fail-at-finish"))["on_finish"] == "error"
    assert check(mock("wait-for-eof"), status=1)["on_finish"] == "hangs"
