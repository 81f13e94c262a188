"""ref analyze: a bot that has changed between its folders or versions."""

import os
import shutil
from pathlib import Path

from support import SLOW_CLOCK, fits_a_screen, ref, ref_json


def play(out, bot, seed, opponent="greedy", games=12, rules="yacht"):
    bots = ["-a", bot, "--name-a", "us", "-b", opponent, "--rules", rules]
    ref(*bots, "--games", games, "--seed", seed, "--out", out, *SLOW_CLOCK)


def keep(folder, bot, seed, **options):
    """A folder of replays, which have no versions."""
    play(f"run{seed}", bot, seed, **options)
    Path(folder).mkdir(parents=True)
    for index, line in enumerate(Path(f"run{seed}/games.jsonl").read_text().splitlines()):
        Path(f"{folder}/{index}.json").write_text(line)


def age(folder, days):
    for path in Path(folder).iterdir():
        os.utime(path, (0, 1.7e9 - 86400 * days))


def test_dated_folders_are_shown_apart_and_the_advice_is_on_the_newest():
    keep("logs/8-10", "optimal", 1)
    keep("logs/8-9", "sample", 2)
    keep("logs/8-11", "optimal", 3)
    Path("logs/notes.txt").write_text("no game\n")
    found = ref_json("analyze", "logs")
    old, new = found["periods"]
    assert (old["folders"], new["folders"]) == (["logs/8-9"], ["logs/8-10", "logs/8-11"])
    assert (old["games"], new["games"], new["put_loss"]) == (12, 24, 0)
    assert old["put_loss"] == ref_json("analyze", "logs/8-9")["bots"][0]["put_loss"]
    assert (found["periods_order"], found["newest_only"], found["other_files"]) == ("name", True, 1)
    alone = ref_json("analyze", "logs/8-10", "logs/8-11")
    assert alone["periods"] == [] and alone["records"] == found["records"]
    assert found["bots"][0]["findings"] == []

    text = ref("analyze", "logs").stdout
    assert "advice is on the newest" in text.splitlines()[0] and fits_a_screen(text)
    assert f" {old['put_loss']}\n" in text and " of 24 games" in text
    ref("report", "logs", "--html", "report.html")
    assert "this page mixes them" in Path("report.html").read_text()


def test_without_a_solver_results_count_and_an_unknown_order_is_not_guessed():
    stones = {"opponent": "stones-random", "rules": "stones", "games": 40}
    keep("logs/fixed", "stones-solver", 1, **stones)
    keep("logs/trial", "stones-random", 2, **stones)
    found = ref_json("analyze", "logs", "--bot", "us")
    fixed, trial = found["periods"]
    assert (found["periods_order"], found["newest_only"]) == (None, False)
    assert found["games"] == fixed["games"] + trial["games"]
    assert fixed["score"] > trial["score"]
    assert "cannot tell which is the newest" in ref("analyze", "logs", "--bot", "us").stdout

    age("logs/fixed", 1)
    age("logs/trial", 2)
    found = ref_json("analyze", "logs", "--bot", "us")
    assert (found["periods_order"], found["games"]) == ("time", fixed["games"])
    assert found["periods"][1]["folders"] == ["logs/fixed"]


def test_versions_are_shown_apart_but_not_the_runs_of_one_version():
    play("runs/v9", "sample", 1)
    play("runs/v10", "optimal", 2, games=10)
    found = ref_json("analyze", "runs")
    assert [each["versions"] for each in found["periods"]] == [["us@v9"], ["us@v10"]]
    assert found["bot"] == "us@v10"
    assert ref_json("analyze", "runs", "--bot", "us@v9")["periods"] == []

    play("other/v11", "sample", 3, opponent="optimal")
    assert ref_json("analyze", "runs/v9", "other")["periods"] == []


def sort_into(parent, key, names):
    """Moves the replays of `keep` into folders by that key of their list."""
    for game in ref_json("list", "kept", "--bot", "us")["games"]:
        folder = Path(parent, names.get(game[key], "unused"))
        folder.mkdir(parents=True, exist_ok=True)
        Path(game["path"]).rename(folder / Path(game["path"]).name)
    shutil.rmtree("kept")


def test_folders_by_result_are_not_taken_for_a_change():
    keep("kept", "stones-random", 1, opponent="stones-random --seed 2", games=40, rules="stones")
    sort_into("logs", "result", {"win": "my wins", "loss": "패배", "draw": "패배"})
    age("logs/my wins", 1)
    found = ref_json("analyze", "logs", "--bot", "us")
    assert found["periods"] == [] and found["record"]["wins"] > 10 < found["record"]["losses"]


def test_folders_by_seat_are_not_taken_for_a_change():
    # It is as if the first seat were by far the better one.
    keep("kept", "stones-solver", 1, opponent="stones-random", games=40, rules="stones")
    sort_into(".", "seat", {"a": "logs/first"})
    keep("kept", "stones-random", 2, opponent="stones-solver", games=40, rules="stones")
    sort_into(".", "seat", {"b": "logs/second"})
    age("logs/first", 1)
    found = ref_json("analyze", "logs", "--bot", "us")
    assert (found["periods"], [seat["name"] for seat in found["by_seat"]]) == ([], ["a", "b"])


def test_folders_that_all_hold_losses_are_still_compared():
    keep("logs/0801_losses", "sample", 1)
    keep("logs/0805_losses", "optimal", 2)
    assert len(ref_json("analyze", "logs", "--bot", "us")["periods"]) == 2


def test_a_crowded_analysis_fits_the_screen():
    keep("logs/v1", "optimal", 1, opponent="random")
    keep("logs/v2", "weighted", 2, opponent="random")
    keep("logs/v3", "random", 3, opponent="optimal --bid-scale 90")
    text = ref("analyze", "logs", "--bot", "us").stdout
    assert "logs/v1" in text and "kinds of mistake" in text and "the right bid" in text
    assert fits_a_screen(text), text
    assert fits_a_screen(ref("analyze", "logs/v3", "--bot", "us").stdout)
