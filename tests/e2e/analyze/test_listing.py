"""ref list: games and runs, a line each."""

import json
from pathlib import Path

from support import SLOW_CLOCK, csv_rows, game_lines, mock, ref, ref_json, refusal


def test_a_judges_games_are_listed():
    for number, log in enumerate(["1.5 2", "RESULT RIGHT_WIN TURN_LIMIT", "no result", "3 1"]):
        Path(f"{number}.in").write_text(log + "\n")
    Path("next").write_text("0")
    judge = ": {a} {b}; read n < next; echo $((n + 1)) > next; cp $n.in {log}"
    bots = ["-a", "echo 2", "-b", "echo 1", "--name-a", "two", "--judge", judge]
    ref(*bots, "--games", 4, "--unpaired", "-j", 1, "--out", "runs/judged")
    done = ref("list", "runs/judged", "--json")
    games = {game["id"]: game for game in json.loads(done.stdout)["games"]}
    assert games.keys() == {1, 2, 4} and "left out 1 game" in done.stderr
    assert (games[1]["scores"], games[1]["margin"]) == ([1.5, 2], -0.5)
    assert (games[2]["scores"], games[2]["margin"], games[2]["winner"]) == ([None] * 2, None, "b")
    assert [row["score"] for row in csv_rows("list", "runs/judged")] == ["1.5", "", "3"]
    assert ref_json("list")["runs"][0]["games"] == 3
    assert "judge" in refusal("rerun", "runs", "--replace", "two", "--with", "greedy")


def test_games_are_listed_heaviest_loss_first():
    ref(
        "tournament",
        "greedy",
        "weighted",
        mock("exit"),
        "--games",
        4,
        "--seed",
        1,
        "--out",
        "runs/all",
        *SLOW_CLOCK,
    )
    games = ref_json("list", "runs/all", "--bot", "greedy")["games"]
    margins = [game["margin"] for game in games[:4]]
    assert (
        margins == sorted(margins)
        and [game["result"] for game in games[4:]] == ["win by forfeit"] * 4
    )
    for game in games:
        line = game_lines("runs/all")[game["id"] - 1]
        assert game["bots"] == [bot["name"] for bot in line["bots"]]
        assert all(game[key] == line["result"][key] for key in ("winner", "scores"))
    losses = csv_rows("list", "runs", "--bot", "greedy", "--only", "losses")
    assert [int(row["margin"]) for row in losses] == [margin for margin in margins if margin < 0]
    assert [row["bot"] for row in csv_rows("list", "runs", "--only", "forfeits")] == ["mock"] * 8
    assert len(ref_json("list", "runs/all")["games"]) == 12
    assert "the bots are: greedy, weighted, mock" in refusal("list", "runs", "--bot", "nobody")
    assert "wins" in refusal("list", "runs", "--only", "draws")


def test_runs_are_listed_with_their_verdicts():
    said = {}
    for name, command in {
        "compare": ["compare", "weighted", "weighted --share 0.1", "--games", 4],
        "match": ["-a", "greedy", "-b", "sample", "--games", 12],
        "yut": ["-a", "yut-random", "-b", "yut-solver", "--rules", "yut", "--games", 2],
    }.items():
        done = ref(*command, "--seed", 1, "--out", f"runs/{name}", *SLOW_CLOCK, status=None)
        said[f"runs/{name}"] = done.stdout.splitlines()[0]
    ref("-a", "greedy", "-b", "sample", *SLOW_CLOCK)
    found = ref_json("list")
    assert {run["path"]: run["answer"] for run in found["runs"]} == said
    match = found["runs"][1]
    assert (match["bots"], match["games"], match["complete"]) == (["greedy", "sample"], 12, True)
    assert len(found["games"]) == 1

    Path("runs/yut/games.jsonl").write_text("nonsense\n")
    done = ref("list", status=2)
    assert "runs/yut/games.jsonl:1" in done.stderr and said["runs/match"] in done.stdout
