"""The solved game: analysis, luck, the optimal bot and tuning."""

import csv
import json
import os
import shlex
import statistics
from pathlib import Path

import pytest

from support import BIN, CONTEST_DATA, EXAMPLE_DEAL, MOCK, SLOW_CLOCK
from support import game_lines, mock, own_and_contest_data, ref, ref_json, refusal
from support import start, wait_until


def luck_run(first, second, games, folder="run"):
    arguments = ["--games", games, "--luck", "--seed", 1, "--out", folder, *SLOW_CLOCK]
    ref("-a", first, "-b", second, *arguments)
    return game_lines(folder)


def adjusted(game):
    first, second = game["result"]["scores"]
    return first - second - game["luck"]


def within_sampling_error(values, expected):
    error = statistics.stdev(values) / len(values) ** 0.5
    return abs(statistics.mean(values) - expected) < 3 * error


@own_and_contest_data
def test_server_logs_have_the_known_analysis(data):
    with open(data / "server-logs" / "analysis.tsv") as table:
        rows = list(csv.reader(table, delimiter="\t"))[1:]
    assert len(rows) == (40 if data == CONTEST_DATA else 2)
    for name, *known in rows:
        found = ref_json("analyze", data / "server-logs" / name)
        split = [found["margin"], found["luck"], found["auction"], *found["put_loss"]]
        assert split == pytest.approx(list(map(int, known)), abs=100)


def test_only_the_dearest_moves_are_marked():
    ref("-a", "random", "-b", "weighted", "--seed", 7, "--replay", "game.json", *SLOW_CLOCK)
    decisions = ref_json("analyze", "game.json")["decisions"]
    rows = ref("analyze", "game.json").stdout.split("Every decision")[1].splitlines()[2:]
    grades = [(25000, "blunder", 2), (15000, "mistake", 1), (26, "slip", 0), (-25, "best", 0)]
    for made, row in zip(decisions, rows):
        expected = next((name, marks) for least, name, marks in grades if made["loss"] >= least)
        assert (made["grade"], row.count("?")) == expected
    assert len({made["grade"] for made in decisions}) == 4


def test_a_game_splits_exactly():
    ref("-a", "sample", "-b", "sample", "-i", EXAMPLE_DEAL, "-l", "game.log")
    found = ref_json("analyze", "game.log")
    own, other = found["put_loss"]
    assert found["margin"] == 19000 - 30372
    assert found["luck"] + found["auction"] - own + other == pytest.approx(found["margin"], abs=3)
    puts = [d["loss"] for d in found["decisions"] if d["kind"] == "put" and d["seat"] == "a"]
    assert len(puts) == 12 and sum(puts) == pytest.approx(own, abs=6)
    first_bid = found["decisions"][0]
    assert int(first_bid["best"].removeprefix("BID A ")) == pytest.approx(701, abs=3)
    assert first_bid["loss"] == pytest.approx(2 * 701, abs=6)
    shown = ref("analyze", "game.log").stdout
    assert shown.index("luck") < shown.index("Worst decisions") < shown.index("Every decision")


def test_optimal_against_itself():
    games = luck_run("optimal", "optimal", 400)
    assert within_sampling_error([sum(game["result"]["scores"]) / 2 for game in games], 268838)
    assert max(abs(adjusted(game)) for game in games) <= 60


@pytest.mark.parametrize("other", ["sample", "random", "greedy", "weighted", "optimal --noise 300"])
def test_optimal_is_never_behind_once_luck_is_taken_out(other):
    assert min(map(adjusted, luck_run("optimal", other, 60))) >= -60


def test_luck_has_a_mean_of_zero_whoever_plays():
    games = luck_run("weighted", "sample", 600)
    assert within_sampling_error([game["luck"] for game in games], 0)
    assert statistics.stdev(game["luck"] for game in games) > 5000


def test_luck_can_be_added_afterwards_and_survives_short_lines():
    bots = ["-a", "weighted", "-b", "greedy", "--games", 30, "--seed", 1, *SLOW_CLOCK]
    live = ref_json(*bots, "--luck", "--keep", 0, "--out", "short")
    assert "adjusted_margin" not in ref_json(*bots, "--out", "plain")["bots"][0]
    assert ref_json("standings", "plain", "--luck") == live == ref_json("standings", "short")


def test_luck_can_decide_what_wins_cannot_yet():
    bots = ["-a", "optimal", "-b", "optimal --bid-scale 0.9", "--games", 20, "--seed", 1]
    out = ref(*bots, "--luck", *SLOW_CLOCK).stdout
    assert "on margin, though on wins it is not yet known" in out and "--luck" not in out


def test_an_sprt_on_margins():
    bots = ["-a", "optimal", "-b", "optimal --bid-scale 0.8", "--seed", 1, *SLOW_CLOCK]
    table = ref_json(*bots, "--sprt-margin", "0,2000")
    assert table["sprt"]["accepted"] == "H1" and table["games"] < 60
    assert table["match"]["verdict"] == "better"
    out = ref("-a", mock("exit"), "-b", "greedy", "--sprt-margin", "0,1").stdout
    assert out.startswith("mock is worse than greedy.\n")
    assert "stopped, as most games are forfeits" in out and "more games" not in out


def test_two_real_bugs_are_obvious():
    luck_run(mock(), "optimal --bid-scale 3", 20)
    shown = ref("analyze", "run").stdout
    assert "always names group B" in shown and "overbids: it offers 3.00 times" in shown
    habit, spendthrift = ref_json("analyze", "run")["bots"]
    assert habit["bids"]["named_b"] == 1 and spendthrift["put_loss"] == 0
    losses = [move["loss"] for move in habit["worst"]]
    assert len(losses) == 10 and losses == sorted(losses, reverse=True)
    worst = habit["worst"][0]
    assert f"Round {worst['round']} " in ref(*shlex.split(worst["command"])[1:]).stdout
    decisions = ref_json("analyze", "run", "--id", worst["id"])["decisions"]
    assert worst["loss"] == max(d["loss"] for d in decisions if d["seat"] == "a")


def test_the_table_is_made_only_when_needed_and_mended_when_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    ref("-a", "greedy", "-b", "weighted")
    assert not os.path.exists("cache")
    game = ["-a", BIN / "optimal", "-b", "greedy", "--seed", 1, *SLOW_CLOCK]
    rivals = [start(*game, "--json") for _ in range(2)]
    results = [json.loads(process.communicate()[0])["result"] for process in rivals]
    assert results[0] == results[1] and results[0]["status"] == "finished"

    table = max(Path("cache/yacht-ref").iterdir(), key=os.path.getsize)
    with open(table, "r+b") as file:
        file.seek(30 << 20)
        file.write(b"rot")
    assert "damaged" in ref(*game).stderr
    assert "268838" in ref("solve").stdout and ref("solve").stderr == ""
    table.unlink()


TUNING = ["tune", "weighted --share={share} --count4={n}", "--against", "greedy", "--seed", 1]
TUNING += ["--param", "share=0.8:0:1", "n=0:0:9000", "--games", 600, *SLOW_CLOCK]


def test_tuning_gains_and_resumes_to_the_same_result():
    whole = ref_json(*TUNING, "--jobs", 1)
    assert whole["verdict"] == "better" and whole["gain_interval"][0] > 0
    assert whole["values"]["share"] < 0.5 and isinstance(whole["values"]["n"], int)

    process = start(*TUNING, "--out", "tuning")
    steps = Path("tuning/steps.jsonl")
    wait_until(lambda: steps.exists() and steps.stat().st_size > 0)
    process.kill()
    process.communicate()
    os.truncate(steps, steps.stat().st_size - 5)
    assert ref_json("resume", "tuning") == whole


def test_tuning_reports_no_gain_when_there_is_none():
    arguments = ["--param", "x=1:0:9", "--against", "sample", "--for", "1s", "--seed", 1]
    assert "No gain is confirmed" in ref("tune", "optimal --seed={x}", *arguments).stdout


def test_tuning_steers_away_from_forfeits():
    bot = f"[ {{x}} -lt 50 ] && exec {MOCK} || exec {MOCK} exit"
    arguments = ["--param", "x=50:0:100", "--against", "sample", "--games", 400, *SLOW_CLOCK]
    result = ref_json("tune", bot, *arguments, "--seed", 1)
    assert result["values"]["x"] < 50 and result["search_forfeits"] > 0
    assert result["verdict"] == "better"


@pytest.mark.parametrize(
    "bot, parameter, said",
    [
        ("greedy", "x=1:0:2", "has no {x}"),
        ("greedy {x} {y}", "x=1:0:2", "no --param of that name"),
        ("greedy {x}", "x=3:0:2", "MIN <= START <= MAX"),
        ("greedy {x}", "x=1:2", "NAME=START:MIN:MAX"),
    ],
)
def test_mistakes_in_a_tuning(bot, parameter, said):
    assert said in refusal("tune", bot, "--param", parameter, "--against", "sample")
