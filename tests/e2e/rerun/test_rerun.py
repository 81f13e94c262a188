"""Recorded games that are played again with another bot in one seat."""

import json
import os
import re
import signal
import tempfile
from pathlib import Path

import pytest

from support import EXAMPLE_DEAL, ROOT, SLOW_CLOCK, game_lines, mock, ref, ref_json, refusal
from support import start, wait_until, write_log

FINISHED = ROOT / "replays" / "examples" / "finished.json"


def test_the_same_bot_reruns_the_same_game():
    done = ref("rerun", FINISHED, "--bot-a", "weighted", "--json")
    assert "no move differs" in done.stderr and "takes over" not in done.stderr
    assert json.loads(done.stdout)["result"] == json.loads(FINISHED.read_text())["result"]


def test_a_fixed_bot_plays_on_where_the_record_ends():
    out = ref("rerun", FINISHED.with_name("forfeit.json"), "--bot-a", mock()).stdout
    assert "mock first differs in round 7" in out
    assert re.search(r"before +PUT SMALL_STRAIGHT 12231 \(illegal-move\)\n +now +PUT SMALL", out)
    assert "the recorded moves of sample end, so the bundled bot sample takes over" in out
    assert "Recorded: sample wins by forfeit" in out and re.search(r"wins, \d+ to", out)


def test_a_stand_in_takes_over_in_a_contest_log():
    log = ref("replay", FINISHED, "-l", "-").stdout.replace("COMMAND: ", "Team ")
    Path("server.log").write_text(log.replace("FINISH\n", ""))
    bot = "random --min-bid 90000"
    done = ref("rerun", "server.log", "-b", bot, "--stand-in", "optimal", "--seed", 4, "--json")
    assert "--seed 4" in done.stderr and "no longer legal" in done.stderr
    assert "the bundled bot optimal takes over" in done.stderr
    rerun, recorded = json.loads(done.stdout), json.loads(FINISHED.read_text())
    assert rerun["result"]["status"] == "finished"
    assert [roll["A"] for roll in rerun["deal"]] == [roll["A"] for roll in recorded["deal"]]
    assert rerun["rounds"][0]["bids"][0]["amount"] == recorded["rounds"][0]["bids"][0]["amount"]
    assert "bundled bot" in refusal("rerun", "server.log", "-b", bot, "--stand-in", mock())


def test_one_rerun_is_the_same_game_as_in_a_rerun_of_many():
    opponent = "the opponent with a long name, " * 3 + "in full"
    names = ["--name-a", "old", "--name-b", opponent, "--move-ms-a", 60001, "--move-ms", 60000]
    ref("-a", "greedy", "-b", "weighted", "--seed", 3, *names, "--replay", "game.json")
    one = ref_json("rerun", "game.json", "-a", "sample")
    many = ref_json("rerun", "game.json", "--replace", "old", "--with", "sample")
    with open(many["reruns"][0]["replay"], encoding="utf-8") as file:
        of_many = json.load(file)
    for key in "deal", "limits", "result":
        assert one[key] == of_many[key]
    for replay in one, of_many:
        assert [bot["name"] for bot in replay["bots"]] == ["sample", opponent]
    assert one["bots"][1].get("takeover") == of_many["bots"][1].get("takeover")


def test_a_command_in_a_replay_is_never_run():
    replay = json.loads(FINISHED.with_name("forfeit.json").read_text())
    replay["bots"][1]["command"] = "sample; touch ran"
    out = ref("rerun", "-", "-a", mock(), input=json.dumps(replay)).stdout
    assert "the bundled bot greedy" in out and not os.path.exists("ran")


def test_the_printed_deal_is_the_deal():
    ref(
        "-a", "sample", "-b", mock("exit"), "-i", EXAMPLE_DEAL, "--replay", "game.json", "-l", "log"
    )
    assert ref("replay", "game.json", "--deal").stdout == EXAMPLE_DEAL.read_text()
    partial = ref("replay", "log", "--deal")
    assert "filled in" in partial.stderr and re.match(r"35561 15336 .\n31452 33164", partial.stdout)
    ref("-a", "sample", "-b", "sample", "-i", "-", input=partial.stdout)


def test_a_fix_is_tried_on_all_of_a_runs_crashes():
    ref("tournament", mock("exit"), "greedy", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    fix = ["rerun", "run", "--replace", "mock", "--only", "forfeits", "--with"]
    found = ref_json(*fix, mock(), "--out", "fixed")
    assert (found["games"], found["before"]["forfeits"], found["after"]["forfeits"]) == (4, 4, 0)
    for each in found["reruns"]:
        replay, line = (
            json.loads(Path(each["replay"]).read_text()),
            game_lines("run")[each["id"] - 1],
        )
        assert all(replay[key] == line[key] for key in ("deal", "limits"))
        assert [bot["name"] for bot in replay["bots"]] == [bot["name"] for bot in line["bots"]]
    assert "4 games verified" in ref("verify", "fixed").stdout
    assert "no move differs" in ref(*fix, mock("exit")).stdout
    assert "fixed" in refusal(*fix, mock(), "--out", "fixed")
    assert "no recorded forfeits" in refusal(
        "rerun", "run", "--replace", "greedy", *fix[4:], "sample"
    )
    assert "--replace" in refusal("rerun", "run", "--with", "sample")


def test_the_number_of_jobs_changes_nothing():
    """The two runs have other limits, which each game must bring along to its worker."""
    for seed, limit in ((1, 50000), (2, 60000)):
        limits = ["--move-ms", limit, "--ready-ms", 60000, "--seed", seed]
        ref("-a", "sample", "-b", "greedy", "--games", 6, "--out", f"runs/{seed}", *limits)
    said = []
    for jobs in (1, 3):
        again = ["rerun", "runs", "--replace", "sample", "--with", "weighted", "--jobs", jobs]
        said.append(ref(*again, "--json", "--out", "new").stdout)
        os.rename("new", f"new-{jobs}")
    assert said[0] == said[1] and json.loads(said[0])["games"] == 12
    for name, limit in (("1-6", 50000), ("2-1", 60000)):
        assert json.loads(Path(f"new-3/{name}.json").read_text())["limits"]["move_ms"] == limit


def test_ctrl_c_stops_a_rerun_of_many():
    ref("-a", "sample", "-b", "greedy", "--games", 40, "--out", "run", *SLOW_CLOCK)
    # From its fifth start on, the bot waits until it is let go, for a minute at most.
    Path("held.sh").write_text(
        'echo >> "$1/starts"\n'
        "for _ in $(seq 6000); do\n"
        '  [ "$(wc -l < "$1/starts")" -lt 5 ] || [ -e "$1/go" ] && break; sleep 0.01\n'
        "done\n"
        f"exec {mock()}\n"
    )
    with tempfile.TemporaryDirectory() as marks:
        bot = f"sh held.sh {marks}"
        process = start(
            "rerun", "run", "--replace", "sample", "--with", bot, "--out", "new", "--jobs", 2
        )
        starts = Path(marks, "starts")
        wait_until(lambda: starts.exists() and starts.read_text().count("\n") >= 5)
        process.send_signal(signal.SIGINT)
        Path(marks, "go").touch()
        said = process.communicate()[1]
    saved = len(os.listdir("new"))
    assert process.returncode == 130 and 0 < saved < 40
    assert f"Stopped after {saved} of 40 games" in said


def test_a_stand_ins_moves_are_its_own():
    write_log("logs/game.log", "us", "them", bots=("sample", "optimal"))
    ref("rerun", "logs", "--replace", "us", "--with", "weighted", "--out", "new", *SLOW_CLOCK)
    replay = json.loads(Path("new/game.json").read_text())
    takeover = replay["bots"][1]["takeover"]
    assert (replay["bots"][1]["name"], takeover["by"]) == ("them", "greedy")
    one = ref_json("analyze", "new/game.json")
    movers = [each["bot"] for each in one["decisions"] if each["seat"] == "b"]
    assert movers == ["them"] * (takeover["step"] - 1) + ["greedy"] * (25 - takeover["step"])

    many = ref_json("analyze", "new", "--bot", "greedy")
    losses = {bot["name"]: bot["put_loss"] for bot in many["bots"]}
    assert losses["greedy"] == one["takeovers"][0]["put_loss"] > 0
    assert losses["them"] + losses["greedy"] == pytest.approx(one["put_loss"][1], abs=1)
    records = {each["name"]: each["games"] for each in many["records"]}
    assert records == {"weighted": 1, "them then greedy": 1}
    assert "only parts of games" in ref("analyze", "new", "--bot", "them").stdout
    assert "bundled bot greedy takes over from them" in ref("replay", "new/game.json").stdout

    again = ref_json("rerun", "new/game.json", "-a", "weighted")
    assert again["bots"][1]["takeover"] == takeover
    takeover["round"] += 1
    assert "takeover" in ref("verify", "-", input=json.dumps(replay), status=1).stdout
