"""Who plays in a league, and what is said of its games."""

import os
import re
import resource
import shutil
import signal
from pathlib import Path

import pytest

from support import MOCK, SLOW_CLOCK, game_lines, mock, ref, ref_json, refusal, start, wait_until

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


def add_built_bot(name):
    """A version whose build runs the script marks/NAME, which is no part of it."""
    Path("marks").mkdir(exist_ok=True)
    Path("marks", name).write_text("")
    Path(name).mkdir()
    shutil.copy(MOCK, name)
    Path("field.ini").write_text(
        f"[{name}]\ndir = {name}\nbuild = cd; . marks/{name}\ncommand = ./mock\n"
    )
    add("field.ini")


@pytest.fixture
def without_builds(monkeypatch, tmp_path):
    """A cache that has the solver's table and no builds. The result empties it of those again."""
    ref("solve")
    cache = tmp_path / "cache"
    shutil.copytree(
        os.environ["XDG_CACHE_HOME"],
        cache,
        copy_function=os.symlink,
        ignore=shutil.ignore_patterns("builds"),
    )
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda: shutil.rmtree(next(cache.glob("*/builds")))


def test_a_version_is_built_only_when_its_game_comes_up(without_builds):
    names = [f"v{number}" for number in range(6)]
    for name in names:
        add_built_bot(name)
        Path("marks", name).write_text(f"echo {name} >> built")
    without_builds()
    play(1)
    (game,) = game_lines("league")
    assert sorted(Path("built").read_text().split()) == sorted(bot["name"] for bot in game["bots"])


def test_a_version_that_no_longer_builds_is_left_out_without_a_forfeit(without_builds):
    add("greedy")
    add_built_bot("broken")
    add_built_bot("sound")
    Path("marks/broken").write_text("echo no such header; exit 1")
    without_builds()
    said = play(12)
    assert said.count("broken does not play this time") == said.count("no such header") == 1
    assert record_of("broken") == (0, 0) and record_of("sound") == (12, 0)


def test_ctrl_c_ends_a_build_in_the_course_of_play(without_builds):
    add("greedy")
    add_built_bot("slow")
    Path("marks/slow").write_text("touch building; sleep 60")
    without_builds()
    process = start("league", "play")
    wait_until(Path("building").exists)
    process.send_signal(signal.SIGINT)
    said = process.communicate()[1]
    assert process.returncode == 130 and "does not play" not in said and "Played 0 games" in said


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
