"""--as-first and --as-second name the bots of logs, and --opponent and --seat choose games."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from support import SLOW_CLOCK, csv_rows, ref, ref_json, refusal, write_log

SIDES = ["--as-first", "logs/first", "--as-second", "logs/second"]


def scores_in(path):
    return [int(score) for score in re.findall(r"SCORE\w+ (-?\d+)", Path(path).read_text())]


@pytest.fixture
def logs():
    """A team that lost twice from each seat, and won once as the first."""
    Path("logs").mkdir()
    for seed in 1, 2:
        write_log(f"logs/first/{seed}.txt", None, None, seed, ("sample", "weighted"))
        write_log(f"logs/second/{seed}.txt", None, None, 10 + seed, ("weighted", "sample"))
        assert scores_in(f"logs/first/{seed}.txt")[0] < scores_in(f"logs/first/{seed}.txt")[1]
        assert scores_in(f"logs/second/{seed}.txt")[0] > scores_in(f"logs/second/{seed}.txt")[1]
    write_log("logs/first/won.txt", None, None, 3, ("weighted", "sample"))


def records(*arguments):
    bots = ref_json("standings", *arguments)["bots"]
    return {bot["name"]: (bot["wins"], bot["losses"]) for bot in bots}


def test_seats_are_never_taken_for_bots(logs):
    for command in (
        ["standings"],
        ["analyze"],
        ["report", "--html", "page.html"],
        ["list", "--only", "losses"],
        ["list", "--seat", "a"],
        ["verify", "--seat", "a"],
        ["rerun", "--replace", "me", "--with", "greedy"],
    ):
        said = refusal(*command, "logs")
        assert "no bots are named in 5 logs" in said and "--as-first" in said
    done = ref("list", "logs")
    assert "--as-first" in done.stderr and "W-D-L" not in done.stdout
    assert len(ref_json("list", "logs", "--bot", "FIRST", "--only", "losses")["games"]) == 2

    write_log("logs/named.log", "us", "them", 7, ("weighted", "sample"))
    assert records("logs") == {"us": (1, 0), "them": (0, 1)}
    assert "left out" in ref("standings", "logs").stderr
    assert "--as-first" in refusal("list", "logs", "--only", "losses")


def test_every_reader_calls_the_claimed_seat_me(logs):
    assert records(*SIDES) == {"me": (1, 4), "opponent": (4, 1)}
    assert records("--as-first", "logs", "--as-second", "logs/second")["me"] == (1, 4)
    assert ref("standings", "logs", *SIDES).stderr == ""
    assert ref_json("standings", "--as-second", "logs/second")["match"]["bot"] == "me"
    assert "me at yacht, losses: 4." in ref("list", *SIDES, "--only", "losses").stdout
    assert ref_json("analyze", *SIDES)["bot"] == "me"
    assert ref_json("analyze", "--as-second", "logs/first/1.txt")["bots"] == ["opponent", "me"]
    assert "me against opponent" in ref("replay", "--as-first", "logs/first/1.txt").stdout
    assert "2 games of me in seat b verified" in ref("verify", *SIDES, "--seat", "b").stdout
    ref("rerun", *SIDES, "--with", "greedy", "--seat", "b", "--out", "again", *SLOW_CLOCK)
    assert len(list(Path("again").iterdir())) == 2
    assert "both" in refusal("list", "--as-first", "logs", "--as-second", "./logs/")
    assert "no such" in refusal("list", "--as-first", "nowhere")


def test_printed_commands_keep_the_flag(logs):
    Path("logs/second/late.txt").write_text("ROUND 1\nROLL 11111 22222\nABORT SECOND TLE\n")
    assert "--as-second logs/second/1.txt" in ref("list", *SIDES).stdout
    for verb in "standings", "analyze":
        commands = re.findall(r"ref ((?:replay|analyze) .*)", ref(verb, *SIDES).stdout)
        assert commands and all("--as-" in command for command in commands)
        assert "FIRST" not in ref(*shlex.split(commands[0])).stdout
    ref("report", *SIDES, "--html", "page.html")
    assert "ref replay --as-second logs/second/late.txt" in Path("page.html").read_text()


def test_a_log_with_names_keeps_them():
    write_log("logs/a.log", "us", "them", 1, ("weighted", "sample"))
    write_log("logs/b.log", None, None, 1, ("weighted", "sample"))
    done = ref("standings", "--as-second", "logs", "--json")
    assert [bot["name"] for bot in json.loads(done.stdout)["bots"]] == ["us", "them"]
    assert "do nothing to the 1 file" in done.stderr


def test_filters_choose_the_same_games_everywhere():
    bots = ["mushroom-sample", "mushroom-random", "mushroom-random --seed 1"]
    ref("tournament", *bots, "--rules", "mushroom", "--games", 4, "--out", "run", *SLOW_CLOCK)
    assert "--bot" in refusal("standings", "run", "--seat", "a")
    assert "the bots are: " in refusal("list", "run", "--opponent", "nobody")
    assert "there is no game" in refusal("list", "run", "--bot", bots[0], "--opponent", bots[0])
    assert "works only together with" in refusal("standings", "run", "--bot", bots[0])
    whole = [game["bots"] for game in ref_json("list", "run")["games"]]
    for flags, is_chosen in [
        (["--opponent", bots[0]], lambda pair: bots[0] in pair),
        (["--opponent", bots[0], "--seat", "b"], lambda pair: pair[0] == bots[0]),
        (["--bot", bots[0], "--seat", "b"], lambda pair: pair[1] == bots[0]),
        (["--bot", bots[0], "--opponent", bots[2]], lambda pair: {*pair} == {bots[0], bots[2]}),
    ]:
        chosen = sorted(filter(is_chosen, whole))
        assert sorted(game["bots"] for game in ref_json("list", "run", *flags)["games"]) == chosen
        table = ref_json("standings", "run", *flags)
        assert table["games"] == len(chosen) > 0
        assert {bot["name"] for bot in table["bots"]} == {bot for pair in chosen for bot in pair}
        assert ref("verify", "run", *flags).stdout.startswith(f"{len(chosen)} games ")
    assert all(row["opponent"] == bots[0] for row in csv_rows("list", "run", "--opponent", bots[0]))


def test_one_seat_of_a_paired_test_gives_no_verdict():
    bots = ["-a", "stones-solver", "-b", "stones-random", "--rules", "stones", *SLOW_CLOCK]
    ref(*bots, "--sprt", "0,50", "--seed", 1, "--out", "run")
    whole = ref_json("standings", "run")
    assert whole["match"]["verdict"] == "better" and "sprt" in whole
    half = ref_json("standings", "run", "--seat", "a")
    assert (half["match"]["verdict"], half["match"]["reason"]) == ("unknown", "one-seat")
    assert "sprt" not in half and half["filter"] == "of stones-solver in seat a"
    assert ref_json("standings", "run", "--opponent", "stones-random")["match"] == whole["match"]


def test_a_filtered_pool_does_not_borrow_the_figures_of_a_run_with_as_many_games():
    for name, opponent in ("a", "sample"), ("b", "weighted"):
        ref("-a", "greedy", "-b", opponent, "--games", 4, "--seed", 1, "--out", name, *SLOW_CLOCK)
    for name, opponent in ("a", "sample"), ("b", "weighted"):
        alone = {bot["name"]: bot["mean_margin"] for bot in ref_json("standings", name)["bots"]}
        chosen = ref_json("standings", "a", "b", "--opponent", opponent)["bots"]
        assert {bot["name"]: bot["mean_margin"] for bot in chosen} == alone


def test_half_of_two_runs_is_not_taken_for_the_whole_of_one():
    bots = ["-a", "greedy", "-b", "weighted", "--games", 4, "--paired", *SLOW_CLOCK]
    for seed in 1, 2:
        ref(*bots, "--seed", seed, "--out", f"runs/{seed}")
    margins = [game["margin"] for game in ref_json("list", "runs", "--seat", "b")["games"]]
    table = ref_json("standings", "runs", "--seat", "b")
    (own,) = [bot for bot in table["bots"] if bot["name"] == "greedy"]
    assert len(margins) == 4 and own["mean_margin"] == pytest.approx(sum(margins) / 4)
    ref("report", "runs", "--seat", "b", "--html", "page.html")
    assert "only the games of greedy in seat b count" in Path("page.html").read_text()


def test_verify_counts_a_copy_of_a_run_once():
    ref("-a", "greedy", "-b", "sample", "--games", 4, "--out", "runs/a", *SLOW_CLOCK)
    shutil.copytree("runs/a", "runs/b")
    assert ref_json("standings", "runs")["games"] == 4
    assert ref("verify", "runs").stdout.startswith("4 games verified; 4 given twice")
