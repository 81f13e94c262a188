"""Who plays in a league, and what is said of its games."""

import re
import resource

import pytest

from support import SLOW_CLOCK, game_lines, mock, ref, ref_json, refusal

CRASHER = mock("exit", 3)


def add(*bots):
    ref("league", "add", *bots, "--seed", 1, *SLOW_CLOCK)


def play(games):
    return ref("league", "play", "--games", games, "--jobs", 1).stderr


def record_of(name):
    (bot,) = (bot for bot in ref_json("league", "show")["bots"] if bot["name"] == name)
    return bot["games"], bot["faults"]


def test_a_version_that_only_forfeits_sits_out():
    add("greedy", "sample")
    add(CRASHER, "--name", "crasher")
    said = play(100)
    assert (
        said.count("crasher has forfeited at least 10 games") == 1 and "ref league remove" in said
    )
    games, faults = record_of("crasher")
    # The next game may have begun before a forfeit is counted.
    assert games == faults and games in (10, 11) and len(game_lines("league")) == 100
    play(100)
    assert record_of("crasher")[0] - games in (1, 2)


def test_a_version_that_sometimes_forfeits_plays_on():
    add("greedy")
    add(mock("crash-on-sixes"), "--name", "shaky")
    assert "does not play this time" not in play(200)
    games, faults = record_of("shaky")
    assert games == 200 and faults > 10


def test_play_stops_when_only_one_version_is_left():
    add("greedy", CRASHER)
    assert "two versions that can play" in refusal("league", "play", "--jobs", 1)
    assert len(game_lines("league")) in (10, 11)


def small_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (600000, 600000))


def test_only_stored_games_are_reported():
    add("greedy", "sample")
    said = refusal("league", "play", "--games", 1000, preexec_fn=small_files)
    assert "cannot write" in said
    assert re.findall(r"Played (\d+) game", said) == [str(len(game_lines("league")))]


@pytest.mark.parametrize(
    "command",
    [
        ["-a", "greedy", "-b", "sample", "--games", 1000],
        [
            "tune",
            "weighted --share={share}",
            "--param",
            "share=0.1:0:1",
            "--against",
            "greedy",
            "--games",
            4000,
        ],
    ],
)
def test_a_run_or_a_tuning_that_cannot_store_its_games_reports_none(command):
    def tiny_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    done = ref(*command, "--out", "out", *SLOW_CLOCK, status=2, preexec_fn=tiny_files)
    assert "cannot write" in done.stderr and ".jsonl" in done.stderr
    assert "Played" not in done.stderr and done.stdout == ""
