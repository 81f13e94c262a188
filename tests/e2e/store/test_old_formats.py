"""The frozen directories of version 4 open, verify and go on as they began."""

import json
import shutil
from pathlib import Path

import pytest

from small_bots import bids_in, write
from support import FIXTURES, game_lines, ref, ref_json, refusal

# The source bot adds up a file that it names, a macro and a variable that it is given. The command
# adds up a file and a variable from around ref.
BIDS = {"mine": {100 + 20 + 3}, "player": {40 + 5}}


@pytest.fixture(autouse=True)
def frozen(in_a_fresh_folder, monkeypatch):
    shutil.copytree(FIXTURES / "v4", "old")
    monkeypatch.chdir("old")
    monkeypatch.setenv("BOLDNESS", "5")


def versions(table):
    return {bot["name"]: bot["version"] for bot in table["bots"]}


def stored_versions(path):
    return versions(json.loads((FIXTURES / "v4" / path).read_text()))


def bids(folder):
    return {name: set(bids_in(folder, name)) for name in BIDS}


def test_a_run_opens_and_resumes_with_its_bots_as_they_were():
    whole, games = ref_json("standings", "match"), game_lines("match")
    assert whole["games"] == 2 and versions(whole) == stored_versions("match/run.json")
    ref("verify", "match")
    write("match/games.jsonl", Path("match/games.jsonl").read_text().splitlines(True)[0])
    assert ref_json("resume", "match") == whole
    assert game_lines("match")[1]["deal"] == games[1]["deal"]

    longer = ref_json("resume", "match", "--games", 4)
    assert longer["games"] == 4 and versions(longer) == versions(whole)
    assert bids("match") == BIDS


def test_a_run_still_notices_that_its_command_has_changed(monkeypatch):
    monkeypatch.setenv("BOLDNESS", "6")
    assert "environment variable BOLDNESS" in refusal("resume", "match", "--games", 4)
    monkeypatch.setenv("BOLDNESS", "5")
    write("bid.txt", 41)
    assert "bid.txt has changed" in refusal("resume", "match", "--games", 4)


def test_a_tuning_opens_and_resumes_with_the_same_steps():
    def steps():
        lines = Path("tuning/steps.jsonl").read_text().splitlines()
        return [{**json.loads(line), "elapsed_ms": 0} for line in lines]

    before = steps()
    whole = ref_json("resume", "tuning")
    Path("tuning/verdict.json").unlink()
    write("tuning/steps.jsonl", json.dumps(before[0]) + "\n")
    assert ref_json("resume", "tuning") == whole
    assert steps() == before
    ref("resume", "tuning", "--games", 200)
    assert steps()[: len(before)] == before and len(steps()) > len(before)


def test_a_league_opens_and_plays_on_and_knows_its_bots():
    before = ref_json("league", "show")
    assert versions(before) == stored_versions("league/league.json")
    ref("verify", "league")
    assert "Already" in ref("league", "add", "./player").stdout
    Path("bid.txt").unlink()

    after = ref_json("league", "play", "--games", 12)
    assert after["games"] == before["games"] + 12 and after["forfeits"] == 0
    assert versions(after) == versions(before) and bids("league") == BIDS
