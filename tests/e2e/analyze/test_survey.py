"""Learning from many games: what ref analyze says of a folder."""

import csv
import json
import math
import shlex
import statistics
from pathlib import Path

import pytest

from support import CONTEST_DATA, SLOW_CLOCK, csv_rows, fits_a_screen, needs_contest_data, ref
from support import ref_json, refusal, write_log

LOGS = CONTEST_DATA / "server-logs"
TEAM = "Team 613"


def team_logs():
    """The name, the team's seat and the words of each line, for each of the real logs."""
    for path in sorted(LOGS.glob("*.log")):
        text = path.read_text()
        yield path.name, int(f'[SECOND "{TEAM}"]' in text), [x.split() for x in text.splitlines()]


@needs_contest_data
def test_a_teams_logs_come_to_the_known_means():
    with open(LOGS / "analysis.tsv") as table:
        known = {
            row[0]: list(map(int, row[1:])) for row in list(csv.reader(table, "excel-tab"))[1:]
        }
    games, bids = [], []
    for name, seat, lines in team_logs():
        margin, luck, auction, *puts = known[name]
        sign = -1 if seat else 1
        games.append(
            (seat, sign * margin, sign * luck, sign * auction, -puts[seat], puts[1 - seat])
        )
        other = ["SECOND", "FIRST"][seat]
        bids.append([int(line[3]) for line in lines if line[:2] == ["BID", other]])

    found = ref_json("analyze", LOGS)
    assert (found["games"], found["copies"], found["bot"], len(found["bots"])) == (40, 3, TEAM, 41)
    team = found["records"][0]
    for sums, seats in (team, (0, 1)), (team["seats"][0], (0,)), (team["seats"][1], (1,)):
        own = [game[1:] for game in games if game[0] in seats]
        assert sums["wins"] == sum(game[0] > 0 for game in own) and sums["games"] == len(own)
        means = [statistics.mean(column) for column in zip(*own)]
        assert list(sums["means"].values()) == pytest.approx(means, abs=20)
    for spread, amounts in zip(found["opponent_bids"]["by_round"], map(sorted, zip(*bids))):
        assert (spread["median"], spread["p90"]) == (statistics.median(amounts), amounts[35])
        assert [spread["share_0"], spread["share_1"]] == [amounts.count(n) / 40 for n in (0, 1)]

    Path("logs").symlink_to(LOGS)
    shown = ref("analyze", "logs").stdout
    assert shown.startswith(f"{TEAM} won 23 of 40 games, and loses most on its puts")
    assert all(f" {mean:+}" in shown for mean in team["means"].values())
    assert "underbids" not in shown  # it does, and gains by it
    assert all(fits_a_screen(ref(verb, "logs").stdout) for verb in ("analyze", "list"))
    shown = ref("standings", "logs").stdout
    assert shown.startswith(f"{TEAM} played the most games, and is 23-0-17") and fits_a_screen(
        shown
    )
    assert f" {TEAM} " in shown


def test_a_folder_of_several_games():
    write_log("logs/yacht.log", "us", "them")
    bots = ["-a", "yut-random", "-b", "yut-solver", "--rules", "yut", *SLOW_CLOCK]
    ref(*bots, "--seed", 1, "--replay", "logs/yut.json")
    assert [game["rules"] for game in ref_json("list", "logs")["games"]] == ["yacht", "yut"]
    assert len(ref_json("list", "logs", "--bot", "yut-random")["games"]) == 1
    assert "--rules yacht or --rules yut" in refusal("standings", "logs")
    assert ref_json("standings", "logs", "--rules", "yut")["rules"] == "yut"
    assert ref_json("analyze", "logs", "--rules", "yacht")["games"] == 1
    again = ["--replace", "yut-random", "--with", "yut-solver", "--rules", "yut"]
    assert ref_json("rerun", "logs", *again)["games"] == 1


def test_decisions_as_data_and_one_by_one():
    write_log("logs/a.log", "=us", "them, too")
    write_log("logs/b.log", "others", "=us", seed=2)
    rows = csv_rows("analyze", "logs")
    decisions = ref_json("analyze", "logs/a.log")["decisions"]
    assert len(rows) == 96 and rows[1]["bot"] == "them, too" and not rows[0]["bot"].startswith("=")
    for row, decision in zip(rows, decisions):
        assert all(row[key] == str(decision[key]) for key in decision if key != "bot")
        if row["kind"] == "put":  # the position is the one before the move
            _, category, dice = row["played"].split()
            assert category in row["open"].split()
            assert all(row["hand"].count(face) >= dice.count(face) for face in dice)
        else:
            assert int(row["best"].split()[2]) == pytest.approx(int(row["stake"]) / 4, abs=1)
    assert len(csv_rows("analyze", "logs", "--bot", "=us", "--round", 5)) == 4

    found = ref_json("analyze", "logs")
    own = [row for row in rows if row["kind"] == "bid" and "=us" in row["opponent"]]
    for band in found["opponent_bids"]["by_stake"]:
        inside = [r for r in own if band["from"] <= int(r["stake"]) < (band["below"] or math.inf)]
        amounts = [int(row["played"].split()[2]) for row in inside]
        assert band["median"] == (statistics.median(amounts) if amounts else None)
    assert all(bot["findings"] == [] for bot in found["bots"])
    assert "!" not in ref("analyze", "logs").stdout
    for kind in "put", "bid":
        worst = found["bots"][0][f"worst_{kind}s"][0]
        shown = ref(*shlex.split(worst["command"])[1:]).stdout
        assert worst["played"].startswith(kind.upper())
        assert any(
            worst["best"] in x and x.endswith(f" {worst['loss']}") for x in shown.split("\n")
        )
    for arguments in ["logs/a.log"], ["logs"], ["logs", "--csv"]:
        assert "1 to 13" in refusal("analyze", *arguments, "--round", 14)


def test_a_total_of_seven_digits_keeps_its_distance():
    ref("-a", "sample", "-b", "sample", "--seed", 1, "--replay", "sample.json", *SLOW_CLOCK)
    game = json.loads(Path("sample.json").read_text())
    moves = ["OK"]
    for step in game["rounds"]:  # the same dice, at the highest price
        moves += [f"BID {bid['got']} 100000" for bid in (step.get("bids") or [])[:1]]
        moves += [f"PUT {put['category']} {put['dice']}" for put in (step.get("puts") or [])[:1]]
    Path("moves").write_text("\n".join(moves) + "\n")
    ref("rerun", "sample.json", "-a", "cat moves; cat >/dev/null", "--replay", "game.json")
    lines = [line for line in ref("replay", "game.json").stdout.splitlines() if " = " in line]
    totals = [int(line.split(" = ")[1].split()[0]) for line in lines]
    assert -1300000 < min(totals) <= -1000000
