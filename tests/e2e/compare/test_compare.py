"""ref compare: the verdict, the reason for it, and the run that it leaves."""

import json
import shlex
import signal
from pathlib import Path

import pytest
from support import SLOW_CLOCK, game_lines, mock, ref, ref_json, refusal, start, wait_until

SMALL_EDIT = ["weighted --count5=10000", "weighted"]


def compare(*arguments, status=1, out="run", seed=1):
    return ref_json("compare", *arguments, *SLOW_CLOCK, "--seed", seed, "--out", out, status=status)


def lead(game, seat):
    scores = game["result"]["scores"]
    return (-1) ** seat * (scores[0] - scores[1] - game["luck"])


def test_a_better_bot_is_found_and_every_view_agrees():
    answer = compare("weighted", "sample", status=0)
    assert (answer["verdict"], answer["on"], answer["complete"]) == ("better", "margin", True)
    assert 0 < answer["difference_interval"][0] < answer["difference"]
    assert answer["score_difference"] > 0 and not answer["measures_disagree"]
    assert answer["games"] == len(game_lines("run")) < 100
    assert ref_json("resume", "run") == answer

    text = ref("resume", "run").stdout.splitlines()
    assert text[0] == "weighted is better than sample on margin." and len(text) <= 24
    assert f"{answer['difference']:+.0f} (" in text[1]
    assert ref("standings", "run").stdout.splitlines()[0] == text[0]
    assert ref_json("standings", "run")["match"]["verdict"] == "better"
    ref("verify", "run")
    ref("analyze", "run")


def test_a_mirror_that_only_repeats_the_game_is_given_up():
    answer = compare("greedy", "weighted", "--on", "score")
    seeds = [game["seed"] for game in game_lines("run")]
    assert (answer["verdict"], answer["on"], answer["twinned_deals"]) == ("worse", "score", 8)
    assert seeds[0:16:2] == seeds[1:16:2] and len(set(seeds)) == answer["deals"] == len(seeds) - 8


@pytest.mark.parametrize("kept", [5, 16, 19])
def test_a_comparison_resumes_as_if_it_had_not_stopped(kept):
    whole = compare("weighted", "sample", status=0)
    lines = Path("run/games.jsonl").read_text().splitlines(keepends=True)
    Path("run/games.jsonl").write_text("".join(lines[:kept]))
    assert ref_json("resume", "run") == whole


def test_a_repair_plays_the_same_deals_again():
    whole = compare("weighted", "sample", status=0)
    lines = Path("run/games.jsonl").read_text().splitlines(keepends=True)
    Path("run/games.jsonl").write_text("".join(lines[:2] + lines[3:17] + lines[18:]))
    assert ref_json("resume", "run", "--repair") == whole


def test_measures_that_point_different_ways_are_pointed_out():
    answer = compare("weighted --upper=2.5", "weighted", "--games", 8, seed=6)
    assert answer["difference"] < 0 < answer["score_difference"] and answer["measures_disagree"]
    assert "the win rate disagree" in ref("resume", "run", status=1).stdout


def test_an_edit_that_changes_no_move_is_identical():
    answer = compare("sample P1", "sample", "--tolerance", 50000, "--games", 60)
    assert (answer["verdict"], answer["deals"], answer["identical_deals"]) == ("identical", 30, 30)
    assert (answer["difference"], answer["divergences"]) == (0, [])
    assert "fewer than 1 deal in 10 " in ref("resume", "run", status=1).stdout
    assert ref_json("standings", "run")["match"]["verdict"] == "identical"


def test_a_difference_within_the_tolerance_is_equal():
    answer = compare("weighted --count5=15000", "weighted", "--tolerance", 20000)
    low, high = answer["difference_interval"]
    assert answer["verdict"] == "equal" and -20000 < low < 0 < high < 20000


def test_the_partings_add_up_and_the_example_shows_both_moves():
    answer = compare(*SMALL_EDIT, "--games", 41, out="my run")
    games = game_lines("my run")
    assert (answer["verdict"], answer["games"], answer["deals"]) == ("unknown", 40, 20)
    mean = sum(lead(game, index % 2) for index, game in enumerate(games)) / 40
    assert answer["difference"] == pytest.approx(mean, abs=0.01)
    assert answer["repeatable"] and 0 < answer["identical_deals"] < 20
    assert answer["identical_deals"] + sum(each["deals"] for each in answer["divergences"]) == 20

    group = answer["divergences"][0]
    example, text = group["example"], ref("resume", "my run", status=1).stdout
    assert example["new"]["move"] != example["old"]["move"] and "More games are needed" in text
    assert "first differ" not in text
    for side in example["new"], example["old"]:
        decisions = ref_json("analyze", "my run", "--id", side["id"])["decisions"]
        place = {"round": example["round"], "seat": example["seat"], "kind": group["kind"]}
        (priced,) = [each for each in decisions if place.items() <= each.items()]
        assert (priced["played"], priced["loss"]) == (side["move"], side["loss"])
        assert side["move"].split()[-1] in ref(*shlex.split(side["command"])[1:]).stdout


def test_other_opponents_meet_both_versions_on_the_same_deals():
    answer = compare(*SMALL_EDIT, "--against", "greedy", "sample", "--games", 40)
    games = game_lines("run")
    assert (answer["games"], answer["deals"], len(answer["against"])) == (40, 10, 2)
    mean = sum(lead(new, 0) - lead(old, 0) for new, old in zip(games[::2], games[1::2])) / 20
    assert answer["difference"] == pytest.approx(mean, abs=0.01)
    assert answer["identical_deals"] + sum(each["deals"] for each in answer["divergences"]) == 10


def test_a_forfeit_is_a_heavy_loss_even_beside_a_hopeless_bot():
    answer = compare(mock("exit", 1), "sample", "--against", "weighted")
    assert (answer["verdict"], answer["difference"]) == ("worse", -100000)
    assert answer["new"]["forfeits"] == answer["deals"]
    assert answer["divergences"][0]["example"]["new"]["move"] == "forfeits: crash"
    assert ref("standings", "run").stdout.startswith(f"{answer['new']['name']} is worse than")


def test_bots_that_always_forfeit_are_neither_identical_nor_equal():
    answer = compare(mock("exit", 1), mock("exit", 2), "--games", 80)
    assert (answer["verdict"], answer["difference"]) == ("unknown", None)


def test_one_version_is_identical_at_once():
    answer = compare(mock("unsteady"), mock("unsteady"))
    assert (answer["verdict"], answer["games"]) == ("identical", 0)
    assert ref_json("standings", "run")["match"]["verdict"] == "identical"


def test_a_bot_with_dice_of_its_own_gets_no_explanation():
    answer = compare(mock("unsteady"), "OTHER=1 " + mock("unsteady"), "--games", 20)
    assert answer["identical_deals"] < 10
    assert (answer["repeatable"], answer["divergences"]) == (False, [])


def test_a_game_without_a_solver_gets_the_parting_alone():
    answer = compare("stones-solver", "stones-random", "--rules", "stones", status=0)
    (group,) = answer["divergences"]
    assert (answer["on"], group["kind"], group["new_loss"]) == ("score", "move", None)
    assert answer["games"] == 2 * answer["deals"] and answer["parts"] is None
    text = ref("resume", "run").stdout
    assert "first differ at" in text and group["example"]["old"]["command"] in text
    ref(*shlex.split(group["example"]["old"]["command"])[1:])


def test_ctrl_c_gives_the_verdict_so_far():
    never_ends = ["weighted --count5=15999", "weighted", "--tolerance", 0]
    process = start("compare", *never_ends, *SLOW_CLOCK, "--seed", 1, "--out", "run", "--json")
    wait_until(lambda: Path("run/games.jsonl").exists() and Path("run/games.jsonl").stat().st_size)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    assert process.returncode == 130 and "ref resume run" in errors
    assert json.loads(output)["games"] == len(game_lines("run"))


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["--on", "wins"], "--on"),
        (["--tolerance", "-1"], "--tolerance must be a margin from 0"),
        (["--rules", "stones", "--on", "margin"], "stones has no margin"),
        (["--on", "score", "--tolerance", "500"], "--tolerance must be a score from 0 to 1"),
        (["--games", "3", "--against", "greedy", "random"], "at least 4"),
        (["--games", "10", "--for", "1s"], "--for"),
    ],
)
def test_bad_options_are_refused(arguments, complaint):
    assert complaint in refusal("compare", "weighted", "sample", *arguments)


def test_standings_take_games_that_were_dealt_apart_as_samples():
    answer = compare("weighted", "greedy", "--games", 40, status=0)
    deals = len({game["seed"] for game in game_lines("run")})
    assert answer["games"] / 2 < deals == answer["deals"]
    assert ref_json("standings", "run")["match"]["samples"] == deals
    text = ref("standings", "run").stdout
    assert "paired" not in text and f"{answer['games']} games are on {deals} deals" in text


def test_no_more_games_are_advised_between_the_same_files():
    text = ref("compare", "greedy", "greedy", "--games", 4, *SLOW_CLOCK, status=1).stdout
    assert "exactly the same files" in text and "More games" not in text


def test_forfeits_that_only_the_new_version_has_come_right_after_the_answer():
    def second_line(*bots):
        options = ["--against", "greedy", "--games", 4, "--seed", 1, *SLOW_CLOCK]
        return ref("compare", *bots, *options, status=1).stdout.splitlines()[1]

    crasher = mock("signal", 11, "at", 5)
    assert second_line(crasher, mock()) == (
        "But it forfeits 2 games, and the old version forfeits none."
    )
    assert "forfeits" not in second_line(mock(), crasher)
