"""Pooled figures agree with the games, whichever command shows them."""

import json
import shutil
import statistics
from pathlib import Path

import pytest

from support import FIXTURES, SLOW_CLOCK, csv_rows, ref, ref_json, refusal, write_log


def records(*paths):
    bots = ref_json("standings", *paths)["bots"]
    return {bot["name"]: (bot["wins"], bot["draws"], bot["losses"]) for bot in bots}


def test_two_illegal_lists_are_a_draw_everywhere():
    Path("says").write_text("OK\nCOMMAND\nX\nEND\n")
    game = ["--rules", "next-nation", *SLOW_CLOCK]
    for seat in "ab":
        game += [f"-{seat}", f"cat says; : {seat}; cat >/dev/null", f"--name-{seat}", seat]
    ref(*game, "--replay", "game.json")
    assert records("game.json") == {"a": (0, 1, 0), "b": (0, 1, 0)}
    assert ref_json("list", "game.json")["games"][0]["result"] == "draw"
    assert " draw " in ref("list", "game.json").stdout

    ref(*game, "--games", 2, "--unpaired", "--keep", 0, "--out", "runs/one")
    ref("league", "add", "runs/one")
    for path in "runs/one", "runs", "league":
        assert records(path) == {"a": (0, 2, 0), "b": (0, 2, 0)}


def test_deals_that_were_played_unequally_often_count_by_the_game():
    write_log("logs/lost.log", "us", "them", 2, ("sample", "greedy"))
    for number in range(3):  # one deal, which is won three times
        write_log(
            f"logs/{number}.log", "us", "them", 1, (f"weighted --share 0.{number + 1}", "sample")
        )
    games = ref_json("list", "logs")["games"]
    found = ref_json("standings", "logs")
    us = next(bot for bot in found["bots"] if bot["name"] == "us")
    assert (us["wins"], us["losses"]) == (3, 1)
    assert us["score"] == found["match"]["score"] == 0.75
    assert us["mean_margin"] == pytest.approx(
        statistics.mean(game["margin"] for game in games), abs=1
    )


def test_a_stand_ins_win_is_not_the_recorded_bots():
    write_log("logs/game.log", "us", "them", bots=("greedy", "weighted"))
    again = ["logs/game.log", "-a", "sample", "--stand-in", "optimal", *SLOW_CLOCK]
    assert "\nthem then optimal wins" in ref("rerun", *again, "--replay", "new.json").stdout
    assert "them then optimal wins" in ref("replay", "new.json").stdout
    listed = ref_json("list", "new.json", "logs", "--bot", "them")["games"]
    assert [game["path"] for game in listed] == [str(Path("logs/game.log"))]
    (game,) = ref_json("list", "new.json")["games"]
    assert (game["bot"], game["winner_name"]) == ("sample", "them then optimal")
    found = records("new.json", "logs")
    assert found["them then optimal"] == (1, 0, 0) and sum(found["them"]) == 1
    ref("report", "new.json", "logs", "--html", "page.html")
    assert "them then optimal" in Path("page.html").read_text()


def test_a_bots_losses_are_over_the_games_of_its_record():
    write_log("logs/game.log", "us", "them", bots=("sample", "optimal"))
    ref("rerun", "logs", "--replace", "us", "--with", "greedy", "--out", "new", *SLOW_CLOCK)
    found = ref_json("analyze", "new", "logs")
    profiles = {bot["name"]: bot for bot in found["bots"]}
    means = {each["name"]: each["means"] for each in found["records"]}
    for name in "greedy", "them":
        assert (profiles[name]["games"], profiles[name]["put_loss"]) == (
            1,
            -means[name]["own_puts"],
        )
        assert profiles[f"{name} (in shared seats)"]["shared_games"] == 1
    assert "add --bot" not in ref("analyze", "new").stdout


def test_a_mistake_made_in_both_seats_is_listed_once():
    write_log("logs/game.log", "us", "us", bots=("greedy", "greedy"))
    (bot,) = ref_json("analyze", "logs")["bots"]
    worst = [(each["command"], each["played"], each["loss"]) for each in bot["worst_bids"]]
    assert len(set(worst)) == len(worst) > 0


def test_a_folders_unreadable_files_are_left_out_with_a_warning():
    write_log("logs/good.log", "us", "them")
    Path("bad").mkdir()
    for name in "abcd":
        Path(f"bad/{name}.log").write_text(Path("logs/good.log").read_text()[:200])
    shutil.copytree("bad", "logs/more")
    again = ["--replace", "us", "--with", "greedy", *SLOW_CLOCK]
    for verb, *more in ["list"], ["standings"], ["rerun", *again], ["analyze"]:
        done = ref(verb, "logs", *more, "--json", status=2)
        found = json.loads(done.stdout)
        assert found["unreadable"] == 4 and found["games"]
        assert "left out 4 files" in done.stderr and "and 1 more" in done.stderr
        assert done.stderr.count("a.log:") == 1 and "d.log" not in done.stderr
        assert "no game in bad can be read" in refusal(verb, "bad", *more)
        assert ref(verb, "bad/a.log", *more, status=2).stdout == ""
    assert "left out 4 files" in refusal("report", "logs", "--html", "page.html")


def judged(judge, *more, **options):
    bots = ["-a", "echo 2", "-b", "echo 1", "--name-a", "two", "--name-b", "one", "--seed", 1]
    return ref(*bots, "--judge", f": {{a}} {{b}} {{seed}}; {judge}", *more, **options)


def test_the_log_of_a_lone_judged_game_does_not_hide_the_runs():
    judged("echo 2 1", "--games", 2, "--out", "runs/match")
    judged('printf \'[FIRST "a"]\\n[RESULT "1-0"]\\n\' > {log}')
    done = ref("list", "--json", status=2)
    assert len(json.loads(done.stdout)["runs"]) == 1 and ".txt:" in done.stderr


def test_runs_under_several_judges_are_listed_with_their_failures():
    judged("echo 2 1", "--games", 2, "--out", "runs/a")
    judged("echo 1 2", "--games", 2, "--out", "runs/b")
    judged("echo no result", "--games", 2, "--out", "runs/dead", status=None)
    assert len(ref_json("list", "runs", "--bot", "two")["games"]) == 4
    assert "cannot be combined" in refusal("standings", "runs")
    assert "(2 games with no result)." in ref("list").stdout
    assert [run["judge_failures"] for run in ref_json("list")["runs"]] == [0, 0, 2]
    assert [row["judge_failures"] for row in csv_rows("list")] == ["0", "0", "2"]


def test_the_judged_forfeit_that_stopped_a_run_is_listed():
    more = ["--games", 4, "--stop-on-fault", "--out", "runs/a"]
    judged("echo RESULT LEFT_WIN WA", *more, status=1)
    assert [game["status"] for game in ref_json("list", "runs/a")["games"]] == ["forfeit"]
    for command in ["list"], ["standings", "runs/a"]:
        assert "1 more game will count" in ref(*command).stdout


@pytest.mark.parametrize("rules", ["mushroom", "connexion", "next-nation"])
def test_a_log_is_rerun_under_its_own_games_limits(rules):
    bot = f"{rules}-sample"
    game = ["--rules", rules, "-a", bot, "--seed", 1]
    usual = ref_json(*game, "-b", "echo nonsense")["limits"]
    ref(*game, "-b", bot, "-l", "game.log", *SLOW_CLOCK)
    done = ref("rerun", "game.log", "-a", "echo nonsense", "--json")
    assert json.loads(done.stdout)["limits"] == usual and "tie bits" not in done.stderr
    name = ref_json("list", "game.log")["games"][0]["bots"][0]
    found = ref_json("rerun", "game.log", "--replace", name, "--with", "echo nonsense")
    assert json.loads(Path(found["reruns"][0]["replay"]).read_text())["limits"] == usual


def test_a_tuning_is_named_where_games_are_needed():
    assert "is a tuning" in refusal("analyze", FIXTURES / "v4" / "tuning")
