"""A verdict is one value: the text, the JSON and the report's data all say the same."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from support import SLOW_CLOCK, mock, ref, ref_json


def play(*arguments, seed=1, out="run"):
    """The standings as lines of text and as JSON, which the report must hold as well."""
    text = ref(*arguments, "--seed", seed, "--out", out, *SLOW_CLOCK).stdout
    table = ref_json("standings", out)
    page = ref("report", out, "--html", "-").stdout
    data = json.loads(re.search(r'type="application/json"[^>]*>(.*?)</script>', page, re.S)[1])
    shown = data["standings"]
    for row in shown["bots"] + shown["crosstable"] + shown.get("candidates", []):
        worded = {key: row.pop(key) for key in list(row) if key.endswith("_text")}
        if "rival" in row:
            del worded["mean_score_text"]  # which neither shows
        if "opponent" in row:  # A gauntlet's opponents have no rows in the crosstable.
            sides = zip(row["ranks"], ["score_text", "opponent_score_text"])
            worded = {key: worded[key] for rank, key in sides if rank in data["crosstable_rows"]}
        if not data["shows_ratings"]:
            worded.pop("rating_text", None)
        assert all(figure in text for figure in worded.values())
    assert shown == table
    return text.splitlines(), table


def side_of(interval, even):
    low, high = interval
    return "better" if low > even else "worse" if high < even else "unknown"


def test_text_json_and_page_agree_on_matches():
    verdicts = set()
    for seed in range(24):
        rules = ["stones", "yut", "expansion"][seed % 3]
        first, second = [("solver", "random"), ("random", "solver"), ("random", "random")][
            seed // 8
        ]
        bots = [
            "-a",
            f"{rules}-{first}",
            "-b",
            f"{rules}-{second}",
            "--name-a",
            "a",
            "--name-b",
            "b",
        ]
        games = [2, 8, 20, 40][seed % 4]
        lines, table = play(*bots, "--rules", rules, "--games", games, seed=seed, out=f"run{seed}")
        match, (own,) = table["match"], [bot for bot in table["bots"] if bot["name"] == "a"]
        verdicts.add(match["verdict"])

        assert own["score_interval"] == match["score_interval"]
        assert match["verdict"] == side_of(match["score_interval"], 0.5)
        assert match["verdict"] == side_of([end or 0 for end in match["elo_interval"]], 0)
        assert (match["reason"] is None) == (match["verdict"] != "unknown")
        assert (lines[0], lines[-1]) == (table["answer"], match["sentence"])
        if match["verdict"] != "unknown":
            assert lines[0] == f"a is {match['verdict']} than b."
        elif match["margin_verdict"] != "unknown":
            assert lines[0].startswith(f"a is {match['margin_verdict']} than b on margin")
        else:
            assert lines[0] == "It is not yet known if a is better than b."
        shown = re.search(r" a .* \(([\d.]+)-([\d.]+)\)", "\n".join(lines[2:6])).groups()
        assert [float(end) / 100 for end in shown] == pytest.approx(own["score_interval"], abs=6e-4)
    assert verdicts == {"better", "worse", "unknown"}


def test_four_decisive_pairs_show_nothing():
    _, table = play(
        "--rules", "stones", "-a", "stones-solver", "-b", "stones-random", "--games", 20
    )
    match = table["match"]
    assert (match["score"], match["verdict"], match["margin_verdict"]) == (
        0.7,
        "unknown",
        "unknown",
    )
    assert table["bots"][0]["score_interval"] == match["score_interval"]


def test_candidates_can_differ_on_margin_alone():
    bots = [f"optimal --noise {noise}" for noise in (1000, 2000, 3000)]
    lines, table = play("tournament", *bots, "weighted", "--candidates", 3, "--games", 30, "--luck")
    pairs = table["candidates"]
    assert [pair["verdict"] for pair in pairs] == ["unknown"] * 3
    assert [pair["margin_verdict"] for pair in pairs] == ["better", "better", "unknown"]
    assert [line.split("  ")[-1] for line in lines[-3:]] == [pair["answer"] for pair in pairs]
    assert pairs[0]["answer"] == "better on margin"
    assert lines[0] == table["answer"] and "1000 is the best candidate on margin" in lines[0]


def test_a_test_of_margins_goes_by_forfeits_when_there_are_no_margins():
    lines, table = play("-a", mock("exit"), "-b", "greedy", "--sprt-margin", "0,1000")
    match = table["match"]
    assert (match["verdict"], match["on"], match["more_games"]) == ("worse", "score", None)
    assert lines[0] == "mock is worse than greedy."


def test_two_bots_that_always_forfeit_get_no_score_and_no_call_for_games():
    lines, table = play("-a", mock("exit"), "-b", mock("exit"), "--games", 6)
    match = table["match"]
    assert (match["verdict"], match["reason"]) == ("unknown", "both-forfeit")
    assert match["score"] is match["elo"] is match["more_games"] is None
    assert lines[0] == "Cannot tell which bot is better, as both forfeit every game."
    assert "%" not in lines[-1] and "more games" not in lines[-1]


def test_a_tuning_that_changes_nothing_confirms_nothing():
    options = ["--param", "x=1:0:2", "--against", "greedy", "--games", 100, "--seed", 15]
    out = ref("tune", "weighted --face1 {x}", *options, "--out", "tuning", *SLOW_CLOCK).stdout
    assert out.startswith("Unchanged") and "new games" not in out
    result = ref_json("resume", "tuning")
    assert (result["verdict"], result["reason"]) == ("unknown", "unchanged")
    assert result["confirmation_games"] == 0 and result["gain"] is None


def test_a_bot_that_never_started_is_marked():
    bots = ["greedy", mock("exit"), "false"]
    lines, table = play("tournament", *bots, "--games", 2)
    assert [bot["name"] for bot in table["bots"] if bot["never_started"]] == ["false"]
    assert [line.split()[1] for line in lines if "(never started)" in line] == ["false"]


def test_a_swiss_shows_its_byes_and_its_order():
    bots = ["greedy", "sample", "random"]
    lines, table = play("tournament", *bots, "--format", "swiss", "--rounds", 1, "--games", 2)
    byes = [str(bot["byes"]) for bot in table["bots"]]
    top = next(at for at, line in enumerate(lines) if line.startswith("#"))
    assert [line.split()[3] for line in lines[top : top + 4]] == ["byes", *byes]
    rows = csv.reader(io.StringIO(ref("standings", "run", "--csv").stdout))
    assert [row[-1] for row in rows] == ["byes", *byes]
    assert "Ranked by points, then by tie-breaks." in lines


def test_the_sentence_says_how_it_counts_a_game_that_both_forfeit():
    for name, other in ("both", mock("exit")), ("one", "sample"):
        log = ref("-a", other, "-b", mock("exit"), *SLOW_CLOCK, "--log", "-").stdout
        Path(f"{name}.log").write_text(re.sub(r"\[(FIRST|SECOND) .*\n", "", log))
    text = ref("standings", "--as-first", "both.log", "one.log").stdout
    assert " 50.0 (0.0-100.0)" in text and "have wider intervals" in text
    assert "75.0% (0.0-100.0) in 2 games (both forfeit in 1, counted as half a win)" in text


def test_the_csv_has_the_names_of_the_json():
    _, table = play("-a", "greedy", "-b", "sample", "--games", 2)
    heading, *rows = csv.reader(io.StringIO(ref("standings", "run", "--csv").stdout))
    assert heading[:2] == ["rank", "name"] and "label" not in heading
    assert [row[1] for row in rows] == [bot["name"] for bot in table["bots"]]
