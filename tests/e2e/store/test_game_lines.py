"""Games are read on several threads, and that must never show."""

import json
import shutil
from pathlib import Path

import pytest
from support import SLOW_CLOCK, game_lines, ref, ref_json

GAMES = 120  # enough that the batches go round their ring more than once


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played") / "run"
    ref("-a", "greedy", "-b", "random", "--games", GAMES, "--luck", "--out", folder, *SLOW_CLOCK)
    return folder


@pytest.fixture
def run(played):
    shutil.copytree(played, "run")
    return Path("run/games.jsonl")


def said(*command, status=0):
    """What a command says, which must be the same for any number of threads."""
    done = [ref(*command, "--jobs", jobs, status=status) for jobs in (1, 2, 5)]
    assert len({(each.stdout, each.stderr) for each in done}) == 1
    return done[0].stdout + done[0].stderr


def test_every_reader_says_the_same_on_any_number_of_threads(run):
    assert said("verify", "run").startswith(f"{GAMES} games verified")
    assert json.loads(said("analyze", "run", "--json"))["bots"][0]["games"] == GAMES
    assert said("list", "run", "--csv").count("\n") == GAMES + 1
    assert "greedy" in said("report", "run", "--html", "-")


@pytest.mark.parametrize(
    "old, new, status, cause",
    [
        ('"points":', '"points":1', 1, "put scores"),
        ('"rounds":[', '"rounds":[[', 2, "JSON"),
        ('"luck":', '"luck":7e6,"x":', 1, ".luck"),
        ("ONE", "O\0E", 2, "NUL"),
    ],
)
def test_the_first_bad_line_is_the_one_that_is_named(run, old, new, status, cause):
    lines = run.read_text().splitlines(keepends=True)
    lines[69] = lines[69].replace(old, new, 1)
    lines[70] = "{\0}\n"
    run.write_text("".join(lines))
    complaint = said("verify", "run", status=status)
    assert "games.jsonl:70:" in complaint and cause in complaint and ":71" not in complaint
    assert "69 games verified" in complaint


def test_a_comparison_trusts_noted_moves_only_for_the_same_line():
    def compare(new, out):
        options = ["--games", 8, "--seed", 1, "--out", out, *SLOW_CLOCK]
        ref("compare", new, "weighted", *options, status=None)
        return ref_json("standings", out), ref_json("resume", out, status=None)["identical_deals"]

    alike, unlike = compare("weighted --count1=1e-9", "alike"), compare("greedy", "unlike")
    assert alike[1] > 0 == unlike[1]
    noted = Path("unlike/.moves").read_bytes()
    for foreign in Path("alike/.moves").read_bytes(), b"":
        Path("unlike/.moves").write_bytes(foreign)
        assert ref_json("standings", "unlike") == unlike[0]
        assert ref_json("resume", "unlike", status=None)["identical_deals"] == 0
        assert Path("unlike/.moves").read_bytes() == noted


def test_a_long_game_counts_alike_in_any_spelling():
    """Its margin depends on its last round, which is found without parsing ref's own spelling."""
    bots = ["-a", "next-nation-search", "-b", "next-nation-random"]
    played = ref_json(
        "--rules", "next-nation", *bots, "--games", 4, "--seed", 1, "--out", "run", *SLOW_CLOCK
    )
    assert len({len(game["rounds"]) for game in game_lines("run")}) > 1
    assert ref_json("standings", "run") == played
    spaced = "".join(json.dumps(game) + "\n" for game in game_lines("run"))
    Path("run/games.jsonl").write_text(spaced)
    assert ref_json("standings", "run") == played
