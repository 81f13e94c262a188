"""ref compare: the parts of the difference, on pairs whose truth is known."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from support import SLOW_CLOCK, mock, ref

PARTS = ["auctions", "puts", "forfeits"]
TIMID = "optimal --bid-scale=0.1"  # puts perfectly
SLOPPY = "optimal --noise=6000"


def compare(*arguments):
    options = [*SLOW_CLOCK, "--seed", 1, "--out", "run", "--json"]
    answer = json.loads(ref("compare", *arguments, *options, status=None).stdout)
    parts = answer["parts"]
    assert sum(parts[key] for key in PARTS) == pytest.approx(answer["margin_difference"], abs=1e-6)
    return answer


def text_of_run():
    return ref("resume", "run", status=None).stdout


@pytest.mark.parametrize("field", [[], ["--against", "optimal --seed=1", "optimal --bid-scale=2"]])
def test_an_edit_of_the_bids_alone_is_put_down_to_auctions(field):
    answer = compare(TIMID, "optimal", *field, "--games", 60)
    parts, main = answer["parts"], answer["main_part"]
    assert parts["auctions"] == answer["margin_difference"] and parts["puts"] == 0
    assert parts["auctions_interval"] == answer["margin_difference_interval"]
    assert (main["part"], main["favours"], main["categories"]) == ("auctions", "old", [])
    assert sum(each["difference"] for each in main["rounds"]) == pytest.approx(
        parts["auctions"], abs=5
    )
    new, old = main["example"]["new"], main["example"]["old"]
    assert new["gain"] < old["gain"] and old["move"].startswith(old["best"])


def test_parts_with_opposite_signs_are_pointed_out_and_the_page_says_the_same():
    answer = compare(TIMID, SLOPPY, "--games", 80)
    parts, main = answer["parts"], answer["main_part"]
    assert parts["auctions"] < 0 < answer["margin_difference"] < parts["puts"]
    assert (main["part"], main["favours"]) == ("puts", "new")
    text = text_of_run()
    assert "gains most on puts" in text and "But on auctions, the new version" in text
    assert f"by category: {main['categories'][0]['category']} (+" in text
    assert len(text.splitlines()) <= 24
    shown = [int(re.search(rf"^  {key} +(\S+)", text, re.M)[1]) for key in PARTS[:2]]
    for line in re.findall(r"by (?:category|round): .*", text):
        assert sum(map(int, re.findall(r"\(([-+]\d+)\)", line))) == shown[1]
    assert sum(shown) == int(re.search(r"margin  (\S+)", text)[1])

    old = main["example"]["old"]
    assert old["gain"] < 0 and old["command"] in text
    assert old["move"].split()[-1] in ref(*shlex.split(old["command"])[1:]).stdout

    ref("report", "run", "--html", "report.html")
    data = re.search(r'id="data"[^>]*>(.*?)</script>', Path("report.html").read_text(), re.S)
    page = json.loads(data[1])
    why = page["why"]
    assert all(line in text for line in [why["title"], *why["lines"], why["example"]])
    assert [int(row[1]) for row in why["rows"][1:]] == shown
    assert old["id"] == why["moves"][-1]["id"] in [game["id"] for game in page["replays"]]


def test_against_a_field_the_puts_are_those_that_analyze_prices():
    answer = compare("weighted --upper=1", "weighted", "--against", "greedy", "--games", 24)
    new = answer["new"]["name"]
    own = theirs = 0
    for row in csv.DictReader(ref("analyze", "run", "--csv").stdout.splitlines()):
        loss = int(row["loss"]) / answer["deals"] if row["kind"] == "put" else 0
        if row["bot"] == "greedy":
            theirs += loss if row["opponent"] == new else -loss
        else:
            own += -loss if row["bot"] == new else loss
    main = answer["main_part"]
    assert answer["parts"]["puts"] == pytest.approx(own + theirs, abs=1)
    assert main["part"] == "puts" and main["by_opponents"] == pytest.approx(theirs, abs=1)
    for changes in main["categories"], main["rounds"]:
        assert sum(each["difference"] for each in changes) == pytest.approx(own, abs=1)


@pytest.mark.parametrize("field", [[], ["--against", "greedy"]])
def test_a_rare_crash_is_put_down_to_forfeits(field):
    answer = compare(mock("crash-on-sixes"), mock(), *field, "--games", 20)
    parts, main = answer["parts"], answer["main_part"]
    assert (parts["auctions"], parts["puts"]) == (0, 0) and parts["forfeits"] < 0
    assert main["categories"] == [{"category": "crash", "difference": parts["forfeits"]}]
    assert (main["example"]["new"]["move"], main["example"]["old"]) == ("forfeits: crash", None)


def test_no_more_games_are_advised_for_a_bot_that_forfeits_them_all():
    compare(mock("exit", 1), "sample", "--games", 4)
    text = text_of_run()
    assert "forfeits every game" in text and "ref resume" not in text
