"""The frozen optional parts of version 4 open whole, and go on as they began."""

import json
import shutil
from pathlib import Path

import pytest

from small_bots import bids_in
from support import FIXTURES, essence, game_lines, needs_linux, ref, ref_json, refusal

FROZEN = FIXTURES / "v4"


@pytest.fixture(autouse=True)
def frozen(in_a_fresh_folder, monkeypatch):
    shutil.copytree(FROZEN, "old")
    monkeypatch.chdir("old")


def keep_lines(path, count):
    Path(path).write_text("".join(Path(path).read_text().splitlines(True)[:count]))


def column(table, key):
    return {bot["name"]: bot[key] for bot in table["bots"]}


def steps(folder):
    lines = Path(folder, "steps.jsonl").read_text().splitlines()
    return [{**json.loads(line), "elapsed_ms": 0} for line in lines]


def test_every_game_verifies():
    said = ref("verify", "comparison", "history", "swiss", "timed", "warm", "stats.json").stdout
    assert "15 games verified; skipped 95 games with no replay kept" in said


def test_a_comparison_is_the_same_with_its_caches_and_without():
    whole = ref_json("resume", "comparison", status=1)
    assert (whole["games"], whole["difference"]) == (8, 123082.75)
    assert (whole["parts"]["auctions"], whole["parts"]["puts"]) == (138195.25, -15112.5)
    for cache in (".moves", ".verified"):
        assert (FROZEN / "comparison" / cache).stat().st_size > 0
        Path("comparison", cache).unlink()
    assert ref_json("resume", "comparison", status=1) == whole


def test_a_comparison_resumes_with_the_same_games():
    keep_lines("comparison/games.jsonl", 5)
    assert ref_json("resume", "comparison", status=1)["difference"] == 123082.75
    assert essence("comparison") == essence(FROZEN / "comparison")


def test_a_swiss_resumes_with_the_same_pairs_and_seats():
    whole = ref_json("standings", "swiss")
    assert column(whole, "wins") == {"weighted": 6, "greedy": 3, "sample": 3, "random": 0}
    keep_lines("swiss/games.jsonl", 1)
    assert ref_json("resume", "swiss") == whole
    assert game_lines("swiss") == game_lines(FROZEN / "swiss")


def test_a_timed_run_remembers_how_long_it_has_played():
    assert column(ref_json("standings", "timed"), "wins") == {"greedy": 3, "random": 0}
    keep_lines("timed/games.jsonl", 1)
    # It has played for 8 ms, so with this limit its time is up.
    plan = Path("timed/run.json")
    plan.write_text(plan.read_text().replace('"duration_ms": 1000', '"duration_ms": 8'))
    assert ref_json("resume", "timed")["games"] == 1
    ref("resume", "timed", "--for", "1h")  # Its plan still ends it after three games.
    assert game_lines("timed") == game_lines(FROZEN / "timed")


@needs_linux
def test_a_warm_run_goes_on_with_its_python_bot_and_needs_no_new_checks():
    assert column(ref_json("standings", "warm"), "wins") == {"sample": 48, "bidder": 32}
    # Only a whole replay shows the bids, and whether a copy played.
    plan = Path("warm/run.json")
    plan.write_text(plan.read_text().replace('"keep": 0', '"keep": 100'))
    ref("resume", "warm", "--games", 88, "--jobs", 1)
    last = game_lines("warm")[-1]
    assert last["bots"][0]["copied"] and last["rounds"][0]["bids"][0]["amount"] == 7


def test_a_judged_run_resumes_with_its_judge():
    whole = ref_json("standings", "judged-match")
    assert column(whole, "mean_score") == {"high": 20, "low": 10}
    keep_lines("judged-match/games.jsonl", 1)
    assert ref_json("resume", "judged-match") == whole
    assert game_lines("judged-match") == game_lines(FROZEN / "judged-match")
    Path("judge.sh").write_text("echo 1 2\n")
    assert "judge" in refusal("resume", "judged-match", "--games", 4)


def test_a_judged_league_plays_on():
    league = ["--league", "judged-league"]
    assert column(ref_json("league", "show", *league), "wins") == {"high": 4, "low": 0}
    after = ref_json("league", "play", "--games", 2, *league)
    assert column(after, "wins") == {"high": 6, "low": 0}


@pytest.mark.parametrize(
    "folder, values, gain",
    [("judged-tuning", {"number": 63}, 23), ("constants", {"BID": 4998}, 166376.2667)],
)
def test_a_tuning_opens_and_comes_to_the_same_end(folder, values, gain):
    whole = ref_json("resume", folder)
    assert (whole["verdict"], whole["values"], whole["gain"]) == ("better", values, gain)
    Path(folder, "verdict.json").unlink()
    keep_lines(f"{folder}/steps.jsonl", len(steps(folder)) - 1)
    assert ref_json("resume", folder) == whole
    assert steps(folder) == steps(FROZEN / folder)


def test_a_tuning_of_constants_writes_the_same_files_again():
    shutil.rmtree("constants/tuned")
    Path("constants/tuned.diff").unlink()
    ref("resume", "constants")
    for path in ("constants/tuned/old.c", "constants/tuned.diff"):
        assert Path(path).read_bytes() == (FROZEN / path).read_bytes()


def test_a_league_from_git_keeps_what_was_renamed_removed_and_retired():
    league = ["--league", "history"]
    before = ref_json("league", "show", *league)
    assert column(before, "games") == {"best": 2, "bot@ecc3cc2": 2, "greedy": 0}
    change = column(before, "change")["best"]
    assert (change["from"], change["difference"]) == ("bot@ecc3cc2", 71191.5)

    after = ref_json("league", "play", "--games", 2, *league)
    assert column(after, "games") == {"best": 4, "bot@ecc3cc2": 4, "greedy": 0}
    assert bids_in("history", "best") == [0, 0]

    assert "Back in" in ref("league", "add", "history/sources/1-bot-fa92f92", *league).stdout
    assert column(ref_json("league", "show", *league), "games")["bot@fa92f92"] == 4


def test_a_replay_keeps_its_bots_own_numbers():
    replay = ref_json("replay", "stats.json")
    assert replay == json.loads((FROZEN / "stats.json").read_text())
    assert replay["stats"] == [{"seat": "a", "name": "depth", "values": [4]}]
    assert [warning["kind"] for warning in replay["warnings"]] == ["stat"]
