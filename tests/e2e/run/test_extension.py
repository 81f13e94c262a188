"""Runs, comparisons and tunings that are made longer than they were planned."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from support import FIXTURES, SLOW_CLOCK
from support import game_lines, ref, ref_json, refusal, start, wait_until

SAME = ["--seed", 1, *SLOW_CLOCK]
MATCH = ["-a", "greedy", "-b", "weighted", *SAME]
FIELD = ["tournament", "greedy", "weighted", "sample", *SAME]
COMPARE = ["compare", "weighted --face1=100", "weighted", *SAME]
TUNE = ["tune", "weighted --share {x}", "--param", "x=0.9:0:1", *SAME]


def games(folder):
    return [
        (game["id"], game.get("seed"), [bot["name"] for bot in game["bots"]], game["result"])
        + ("rounds" in game,)
        for game in game_lines(folder)
    ]


def plan(folder, name="run.json"):
    return json.loads(Path(folder, name).read_text())


def suggestion(out):
    return shlex.split(re.search(r": ref (resume .*)", out).group(1))


@pytest.mark.parametrize(
    "command, first, then",
    [
        ([*MATCH, "--paired", "--keep", 5], 2, 7),
        ([*FIELD, "--candidates", 2], 1, 3),
        ([*FIELD, "--shard", "2/2"], 1, 4),
        ([*MATCH, "--deals", FIXTURES / "v2" / "match"], 1, 2),
        ([*MATCH, "--sprt", "0,5"], 2, 5),
        (COMPARE, 6, 21),
    ],
)
def test_a_run_grows_into_the_one_planned_so(command, first, then):
    ref(*command, "--games", then, "--out", "planned", status=None)
    ref(*command, "--games", first, "--out", "grown", status=None)
    before = Path("grown/games.jsonl").read_bytes()
    assert ref_json("resume", "grown", "--games", then, status=None)["complete"]
    assert games("grown") == games("planned")
    assert Path("grown/games.jsonl").read_bytes().startswith(before)
    assert plan("grown")["version"] == 4
    ref("verify", "grown")


def test_an_extended_run_has_one_wider_interval_everywhere():
    planned = ref_json(*MATCH, "--games", 30, "--out", "planned")
    before = plan("planned")
    assert ref_json("resume", "planned", "--games", 30) == planned
    assert plan("planned") == before

    ref(*MATCH, "--games", 2, "--out", "grown")
    assert not re.search("nan|inf", ref("resume", "grown", "--games", 3).stdout)
    out = ref("resume", "grown", "--games", 30).stdout
    grown = ref_json("standings", "grown")
    low, high = grown["match"]["score_interval"]
    assert grown["extended"] and high > planned["match"]["score_interval"][1]
    assert [low, high] in [bot["score_interval"] for bot in grown["bots"]]
    assert f"({100 * low:.1f}-{100 * high:.1f})" in out and "was extended" in out
    ref("report", "grown", "--html", "page.html")
    assert f'"score_interval":[{low},{high}]' in Path("page.html").read_text()


def test_the_command_for_more_games_runs_as_it_stands():
    folder = "-a 'run'"
    out = ref(*MATCH, "--games", 4, "--paired", f"--out={folder}").stdout
    match = ref_json("standings", f"./{folder}")["match"]
    grown = ref_json(*suggestion(out))
    assert grown["games"] == match["resume_games"] >= 4 + match["more_games"]

    out = ref(*COMPARE, "--games", 4, "--out", "compared", status=1).stdout
    assert ref_json(*suggestion(out), status=1)["games"] == 8


def test_time_is_added_and_a_count_replaces_it():
    ref(*MATCH, "--games", 2, "--out", "run")
    process = start("resume", "run", "--for", "1h", "-j1")
    wait_until(lambda: Path("run/games.jsonl").read_text().count("\n") > 2)
    assert "another ref is writing" in refusal("resume", "run", "--games", 10**6)
    process.terminate()
    process.communicate()
    assert (plan("run")["games"], plan("run")["duration_ms"]) == (None, 3600000)

    played = len(games("run"))
    assert "fewer" in refusal("resume", "run", "--games", played - 1)
    assert ref_json("resume", "run", "--games", played + 1)["games"] == played + 1
    Path("run/elapsed.txt").write_text("5000\n")
    assert ref_json("resume", "run", "--for", "0.1s")["complete"]
    assert plan("run")["duration_ms"] == 5100


@pytest.mark.parametrize(
    "command, more, said",
    [
        ([*FIELD, "--rounds", 1], ["--games", 4], "Swiss tournament cannot be extended"),
        ([*FIELD, "--rounds", 1], ["--for", "1s"], "Swiss tournament cannot be extended"),
        (MATCH, ["--games", 1], "new total"),
        (MATCH, ["--games", 4, "--for", "1s"], "--for"),
        ([*MATCH, "--shard", "1/2"], ["--for", "1s"], "known in advance"),
        (
            [*MATCH, "--deals", FIXTURES / "v2" / "match"],
            ["--games", 6],
            "--games 2 already plays all",
        ),
    ],
)
def test_a_refused_extension_changes_nothing(command, more, said):
    out = ref(*command, "--games", 2, "--out", "run").stdout
    assert ("ref resume" in out) == (command is MATCH)
    before = plan("run")
    assert said in refusal("resume", "run", *more)
    assert plan("run") == before


def test_a_test_that_has_ended_is_not_extended():
    ref(*MATCH, "--sprt", "0,400", "--games", 200, "--out", "run")
    before = plan("run")
    assert "already has its answer" in ref("resume", "run", "--games", 400).stderr
    assert plan("run") == before


def test_one_extended_shard_makes_an_extended_whole():
    ref(*MATCH, "--games", 4, "--shard", "1/2", "--out", "one")
    ref(*MATCH, "--games", 2, "--shard", "2/2", "--out", "two")
    ref("resume", "two", "--games", 4)
    assert ref_json("merge", "--out", "all", "one", "two")["extended"]


def test_a_tuning_grows_and_keeps_its_verdict():
    Path("field.txt").write_text("greedy\nsample\n")
    planned = ref_json(*TUNE, "--against", "greedy", "sample", "--games", 160)
    first = ref_json(*TUNE, "--against", "field.txt", "--games", 100, "--out", "run")
    assert first["field_gain_interval"][0] > 0 and first["field_games"] == 30
    assert ref_json("resume", "run", "--trace", "trace") == first and not Path("trace").exists()
    Path("run/verdict.json").write_text("{oops")
    assert ref_json("resume", "run") == first

    assert "new total" in refusal("resume", "run", "--games", 99)
    grown = ref_json("resume", "run", "--games", 160)
    for key in ("values", "search_games", "gain", "field_gain"):
        assert grown[key] == planned[key] != first[key]
    assert grown["gain_interval"][0] < planned["gain_interval"][0]
    assert plan("run", "tune.json")["version"] == 4

    process = start("resume", "run", "--for", "1h")
    wait_until(lambda: Path("run/steps.jsonl").read_text().count("\n") > grown["search_games"] / 16)
    process.terminate()
    process.communicate()
    assert plan("run", "tune.json")["duration_ms"] >= 3600000


def test_a_tuning_says_at_once_which_numbers_are_whole():
    said = refusal(
        "tune", "false {n} {x}", "--param", "n=1:0:2", "x=1:0:2.0", "--against", "sample"
    )
    assert "only whole numbers are tried for n;" in said


def test_version_1_directories_can_be_extended():
    shutil.copytree(FIXTURES / "v1", "old")
    assert ref_json("resume", "old/tuning", "--games", 130)["search_games"] == 128
    assert plan("old/tuning", "tune.json")["version"] == 4


def test_the_version_2_fixtures_open_whole():
    shutil.copytree(FIXTURES / "v2", "old")
    extended = ref_json("standings", "old/extended")
    assert extended["extended"] and extended["games"] == 24
    assert extended["match"]["score_interval"] == [0, 0.286579]
    assert ref_json("resume", "old/extended", "--games", 25)["games"] == 25

    compared = ref_json("resume", "old/comparison", status=1)
    assert (compared["verdict"], compared["deals"]) == ("unknown", 2)
    assert compared["difference"] == -5211.75

    tuned = ref_json("resume", "old/tuning", "--trace", "trace")
    assert (tuned["verdict"], tuned["field_gain"]) == ("better", 46078.3333)
    assert not Path("trace").exists()


def test_an_interval_that_leans_is_shown_by_its_ends():
    ref("-a", "greedy", "-b", "sample", "--games", 20, "--seed", 3, "--out", "run", *SLOW_CLOCK)
    grown = ref_json("resume", "run", "--games", 60)
    low, high = next(bot for bot in grown["bots"] if bot["name"] == "greedy")[
        "mean_margin_interval"
    ]
    assert f"({low:+.0f} to {high:+.0f})" in grown["match"]["sentence"]
