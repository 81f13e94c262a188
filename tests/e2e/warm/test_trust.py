"""Copies play only when all of their checks are over, so no stored game is ever in doubt."""

import json
import os
import shutil
from pathlib import Path

import pytest

from small_bots import c_bot
from support import SLOW_CLOCK, game_lines, needs_linux, ref, refusal, run, start, wait_until

pytestmark = needs_linux
CHECKS = 72
MEASURED_STARTS = 4

# It counts its starts where --warm cannot see, and bids 1 in the start whose number is ODD.
COUNTS_ITS_STARTS = """
#include <stdlib.h>
static int is_odd(void) {
    FILE *starts = fopen(getenv("STARTS"), "a");
    fputc('.', starts);
    long number = ftell(starts);
    fclose(starts);
    return number == atol(getenv("ODD"));
}
#define BID is_odd()
"""


@pytest.fixture(autouse=True)
def counter(in_a_fresh_folder, monkeypatch):
    run(["gcc", "-o", "counter", c_bot("counter.c", COUNTS_ITS_STARTS)])
    run(["gcc", "-o", "plain", c_bot("plain.c")])
    monkeypatch.setenv("STARTS", os.path.abspath("starts.log"))
    monkeypatch.setenv("ODD", "0")


MATCH = ["-a", "./counter", "-b", "./plain", "--seed", 1, *SLOW_CLOCK]


def copied(folder, name="counter"):
    """Whether a copy played, for each of the bot's games."""
    bots = (bot for game in game_lines(folder) for bot in game["bots"])
    return ["copied" in bot for bot in bots if bot["name"] == name]


def assert_no_doubt():
    assert not any(b"warm_doubt" in path.read_bytes() for path in Path().rglob("*.json"))


@pytest.mark.parametrize("jobs", [1, 3])
def test_no_copy_plays_before_the_last_check(jobs):
    ref(*MATCH, "--games", 120, "--jobs", jobs, "--warm", "--out", "run")
    assert copied("run").index(True) >= CHECKS and copied("run")[-1]


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("kind", ["match", "compare", "league", "tune"])
def test_a_difference_in_a_late_check_leaves_no_game_of_a_copy(kind, jobs, monkeypatch):
    monkeypatch.setenv("ODD", str(CHECKS))
    ref("league", "add", "./counter", "./plain", *SLOW_CLOCK)
    Path("starts.log").write_text("")
    compared = ["./counter", "./plain", "--against", "./plain other", "--tolerance", 0.0001]
    tuned = ["./plain {x}", "--param", "x=1:0:2", "--against", "./counter"]
    command = {
        "match": [*MATCH, "--out", "out"],
        "compare": ["compare", *compared, *SLOW_CLOCK, "--out", "out"],
        "league": ["league", "play"],
        "tune": ["tune", *tuned, *SLOW_CLOCK],
    }[kind]
    said = ref(*command, "--games", 400, "--jobs", jobs, "--warm", status=None).stderr
    assert "counter plays without --warm: it played game" in said
    assert_no_doubt()
    if kind == "tune":
        assert os.path.getsize("starts.log") > 200
    else:
        assert not any(copied("league" if kind == "league" else "out"))


def test_the_checks_are_made_once_for_a_run_even_if_it_is_killed():
    process = start(*MATCH, "--games", 100000, "--jobs", 1, "--warm", "--out", "run")
    try:
        wait_until(lambda: os.path.exists("run/games.jsonl"))
        wait_until(lambda: Path("run/games.jsonl").read_text().count("\n") > CHECKS + 10)
    finally:
        process.kill()
    process.communicate()
    before = Path("run/games.jsonl").read_text().count("\n")
    process = start("resume", "run", "--jobs", 1)
    try:
        wait_until(lambda: Path("run/games.jsonl").read_text().count("\n") > before + 10)
    finally:
        process.terminate()
    process.communicate()
    assert all(copied("run")[CHECKS:])


def test_a_run_remembers_that_copies_differed(monkeypatch):
    monkeypatch.setenv("ODD", "10")
    ref(*MATCH, "--games", 20, "--jobs", 1, "--warm", "--out", "run")
    said = ref("resume", "run", "--games", 120, "--jobs", 1).stderr
    assert "counter plays without --warm" in said
    assert not any(copied("run")) and copied("run", "plain")[-1]


def test_a_shard_of_copies_is_not_merged_with_one_in_which_they_differed(monkeypatch):
    monkeypatch.setenv("ODD", "1000")
    match = [*MATCH, "--games", 160, "--jobs", 1]
    ref(*match, "--warm", "--shard", "1/2", "--out", "one")
    ref(*match, "--warm", "--shard", "2/2", "--out", "two")
    ref("merge", "--out", "alike", "one", "two")
    ref("resume", "alike", "--games", 170)
    assert all(copied("alike")[160:])

    Path("starts.log").write_text("." * 990)
    ref(*match, "--warm", "--shard", "2/2", "--out", "odd")
    for shards in (["one", "odd"], ["odd", "one"]):
        said = refusal("merge", "--out", "mixed", *shards)
        assert "counter played with --warm in one" in said and "without --warm" in said


def test_a_doubt_that_release_1_stored_is_still_said():
    ref(*MATCH, "--games", 2, "--warm", "--out", "run")
    plan = json.loads(Path("run/run.json").read_text())
    plan["warm_doubt"] = "warning: copies have played about 9 of its games, which may differ too"
    Path("run/run.json").write_text(json.dumps(plan))
    shutil.copytree("run", "again")
    assert plan["warm_doubt"] in ref("resume", "run", "--games", 100).stderr
    assert not any(copied("run"))
    for folder in ("run", "again"):
        assert plan["warm_doubt"] in ref("standings", folder).stderr


def test_a_run_that_is_over_before_the_checks_has_none(monkeypatch):
    monkeypatch.delenv("REF_WARM_ALWAYS")
    result = ref(*MATCH, "--games", 10, "--jobs", 1, "--warm", "--out", "run")
    assert result.stderr.count("counter plays without --warm") == 1
    assert "copies" in result.stderr and not any(copied("run"))
    assert len(Path("starts.log").read_text()) == 10 + 1  # with its trial start


@pytest.mark.parametrize("command", ["league", "tune"])
def test_a_short_league_or_tuning_has_no_checks_either(command, monkeypatch):
    """Copies would save this bot nearly all its time, if it had more games."""
    monkeypatch.delenv("REF_WARM_ALWAYS")
    slow = Path(c_bot("slow.c", "#include <unistd.h>\n#define BID 0"))
    slow.write_text(slow.read_text().replace('puts("OK")', 'usleep(30000), puts("OK")'))
    run(["gcc", "-o", "slow", slow])
    if command == "league":
        ref("league", "add", "./slow", "./plain", *SLOW_CLOCK)
        words = ["league", "play", "--games", 12]
    else:
        words = ["tune", "./plain {x}", "--param", "x=1:0:2", "--against", "./slow", "--games", 100]
        words += SLOW_CLOCK
    said = ref(*words, "--warm", status=None).stderr
    assert "slow plays without --warm: it has too few games" in said


def test_the_new_version_of_a_large_league_is_copied(monkeypatch):
    """An equal share of these games would be too few to pay for its checks."""
    monkeypatch.delenv("REF_WARM_ALWAYS")
    old = [f"random --seed={seed}" for seed in range(12)]
    ref("league", "add", *old, "--seed", 1, *SLOW_CLOCK)
    ref("league", "play", "--games", 1200, "--jobs", 1)
    slow = Path(c_bot("slow.c", "#include <unistd.h>\n#define BID 0"))
    slow.write_text(slow.read_text().replace('puts("OK")', 'usleep(30000), puts("OK")'))
    run(["gcc", "-o", "slow", slow])
    ref("league", "add", "./slow")
    said = ref("league", "play", "--games", 500, "--jobs", 1, "--warm").stderr
    assert copied("league", "slow")[-1]
    assert said.count("without --warm") <= 4


def test_only_the_first_bots_that_copies_cannot_help_are_named(monkeypatch):
    monkeypatch.delenv("REF_WARM_ALWAYS")
    bots = [f"random --seed={seed}" for seed in range(6)]
    said = ref("tournament", *bots, "--games", 2, "--jobs", 1, "--warm", *SLOW_CLOCK).stderr
    assert said.count("plays without --warm") == 3
    assert said.count("more bots play without --warm") == 1


def test_a_slow_start_is_measured_then_built_and_checked_and_then_copied(monkeypatch):
    monkeypatch.delenv("REF_WARM_ALWAYS")
    source = Path(c_bot("slow.c", "#include <unistd.h>\n#define BID 0"))
    source.write_text(source.read_text().replace('puts("OK")', 'usleep(40000), puts("OK")'))
    ref("-a", source, *MATCH[2:], "--games", 400, "--jobs", 2, "--warm", "--out", "run")
    kinds = copied("run", "slow")
    assert kinds.index(True) >= MEASURED_STARTS + CHECKS and kinds[-1]
    assert {game["result"]["status"] for game in game_lines("run")} == {"finished"}
