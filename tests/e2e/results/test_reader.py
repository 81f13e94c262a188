"""One set of games has one answer and one interval, by whatever path and command it is read."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support import csv_rows, write_log
from small_bots import python_bot
from support import SLOW_CLOCK, ref, ref_json, refusal

CLOSE = ["weighted", "weighted --share 0.3"]
APART = ["weighted", "greedy"]
# The first bot always wins, but the judge fails on the seeds that end as the pattern says.
JUDGE = ": {{a}} {{b}}; case {{seed}} in {}) exit 3;; esac; echo 2 1"


def page_of(*paths, **how):
    ref("report", *paths, "--html", "page.html", **how)
    text = Path("page.html").read_text()
    return json.loads(re.search(r'type="application/json"[^>]*>(.*?)</script>', text, re.S)[1])


def match(bots, seed, *more, **how):
    names = ["--name-a", "first", "--name-b", "second"]
    game = ["-a", bots[0], "-b", bots[1], *names, "--seed", seed, "--out", "runs/a"]
    return ref_json(*game, *more, **how)


def judged(failing, *more):
    judge = ["--judge", JUDGE.format(failing), "--unpaired"]
    return match(["echo 2", "echo 1"], 1, *judge, *more, status=None)


def play_fixed(seed):
    return match(APART if seed % 2 else CLOSE, seed, "--games", 10 * seed, *SLOW_CLOCK)


def play_paired(seed):
    return match(CLOSE, seed, "--games", 12 * seed, "--paired", *SLOW_CLOCK)


def play_extended(seed):
    play_fixed(seed)
    return ref_json("resume", "runs/a", "--games", 20 * seed)


def play_sprt(seed):
    return match(APART if seed % 2 else CLOSE, seed, "--sprt", "0,100", "--games", 60, *SLOW_CLOCK)


def play_judged(seed):
    return judged(f"*[0-{seed}]", "--games", 30)


def play_comparison(seed):
    bots = [APART, CLOSE, [crasher(), "greedy"]][seed % 3]
    more = ["--games", 12 * seed, "--seed", seed, "--out", "runs/a", *SLOW_CLOCK]
    compared = ref_json("compare", *bots, *more, status=None)
    found = ref_json("standings", "runs/a")
    assert (found["forfeits"] > 0) == ("crasher.py" in bots)
    assert found["match"]["verdict"] == compared["verdict"]
    ends = [end - 0.5 for end in found["match"]["score_interval"]]
    assert ends == pytest.approx(compared["score_difference_interval"], abs=1e-4)
    margin = first_of(found)["adjusted_margin"], *first_of(found)["adjusted_margin_interval"]
    told = compared["margin_difference"], *compared["margin_difference_interval"]
    assert margin == pytest.approx(told, abs=0.01)
    return found


def crasher():
    start = "def bid():\n    if groups['A'].count('6') >= 3: sys.exit(1)\n    return 0"
    path = Path(python_bot("crasher.py", start))
    path.write_text(path.read_text().replace('"BID A", bid,', '"BID A", bid(),'))
    return str(path)


def first_of(found):
    return next(bot for bot in found["bots"] if bot["name"] == found["match"]["bot"])


def essence(found):
    keys = "verdict", "on", "margin_verdict", "reason", "score", "score_interval"
    margins = "mean_margin", "mean_margin_interval"
    return [found["match"][key] for key in keys] + [first_of(found)[key] for key in margins]


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "play", [play_fixed, play_paired, play_extended, play_sprt, play_judged, play_comparison]
)
def test_every_command_gives_one_answer_and_one_interval(play, seed):
    played = play(seed)
    duel, name = played["match"], played["match"]["bot"]
    low, high = duel["score_interval"]
    assert first_of(played)["score_interval"] == [low, high]
    if duel["on"] == "score" and duel["verdict"] == "unknown":
        assert low <= 0.5 <= high
    elif duel["on"] == "score":
        assert low >= 0.5 if duel["verdict"] == "better" else high <= 0.5

    shutil.copytree("runs/a", "copy")
    ref("league", "add", "runs/a")
    for paths in ["runs/a"], ["runs"], ["copy", "runs"], ["league"]:
        found = ref_json("standings", *paths)
        assert essence(found) == essence(played) == essence(page_of(*paths)["standings"])
        assert found["answer"] == played["answer"] or paths == ["league"]
        row = next(row for row in csv_rows("standings", *paths) if row["name"] == name)
        ends = [float(row["score_low"]), float(row["score_high"])]
        assert ends == pytest.approx([low, high], abs=1e-4)
        text = ref("standings", *paths).stdout
        assert text.startswith(found["answer"]) and "win rate" in text and "rating" not in text
        assert text.count(first_of(page_of(*paths)["standings"])["score_text"]) >= 1
    assert ref_json("list")["runs"][0]["answer"] == played["answer"]
    assert csv_rows("list")[0]["answer"] == played["answer"]

    # The ladder asks about the newest version, which is the second.
    newest = ref_json("league", "show")["newest"]
    turned = {"better": "worse", "worse": "better"}
    assert newest["verdict"] == turned.get(duel["verdict"], duel["verdict"])
    assert newest["score_interval"] == pytest.approx([1 - high, 1 - low], abs=1e-5)

    if play is not play_judged:
        for path in "runs/a", "runs", "league":
            record = ref_json("analyze", path, "--bot", name)["records"][0]
            margin = first_of(played)["mean_margin_interval"]
            assert record["intervals"]["margin"] == pytest.approx(margin, abs=1)


def test_a_run_that_has_not_reached_its_length_gets_the_wider_interval():
    fixed = match(APART, 1, "--games", 30, *SLOW_CLOCK)["match"]["score_interval"]
    plan = json.loads(Path("runs/a/run.json").read_text())
    Path("runs/a/run.json").write_text(json.dumps(plan | {"games": 60}))
    assert ref_json("standings", "runs/a")["match"]["score_interval"][0] < fixed[0] - 0.05


def test_a_verdict_stands_only_if_it_would_with_the_void_games_lost():
    found = judged("*[0-4]", "--games", 40)
    assert found["match"]["verdict"] == "unknown" and found["bots"][0]["losses"] == 0
    assert f"{found['judge_failures']} games with no result" in found["answer"]
    assert "no forfeits" not in found["match"]["sentence"]
    shutil.rmtree("runs")
    found = judged("*0", "--games", 40)
    assert found["match"]["verdict"] == "better"
    assert re.search(rf"{found['judge_failures']} games? with no result", found["answer"])


@pytest.mark.parametrize("against", [[], ["--against", "echo 1.0"]])
def test_void_games_count_against_the_winner_of_a_comparison(against):
    scores = '"$(sh -c {a}) $(sh -c {b})"'
    digits = "[1-9]" if against else "[5-9]"
    judge = f"s={scores}; case {{seed}}:$s in *{digits}:*9*) exit 3;; esac; echo $s"
    more = ["--judge", judge, "--seed", 1, "--games", 800, *against]
    found = ref_json("compare", "echo 9", "echo 1", *more, status=None)
    assert (found["verdict"], found["reason"]) == ("unknown", "void-games")


def test_games_are_repeats_only_if_their_moves_and_limits_are_the_same():
    python_bot("dice.py", "import random; bid = random.randrange(10**5)")
    for out in "monday", "tuesday":
        ref("-a", "dice.py", "-b", "sample", "--games", 4, "--seed", 1, "--out", out, *SLOW_CLOCK)
    assert ref_json("standings", "monday", "tuesday")["games"] == 8

    for out, games, limit in ("one", 4, 50000), ("more", 6, 50000), ("other", 4, 60000):
        more = ["--games", games, "--move-ms", limit, "--ready-ms", 60000, "--out", out]
        ref("-a", "weighted", "-b", "greedy", "--seed", 1, *more)
    assert ref_json("standings", "one", "other")["games"] == 8
    alone = essence(ref_json("standings", "more"))
    assert essence(ref_json("standings", "one", "more")) == alone
    assert essence(ref_json("standings", "more", "one")) == alone


def test_an_exported_game_and_a_path_given_twice_count_once():
    played = play_fixed(1)
    Path("runs/3.json").write_text(ref("replay", "runs/a", "--id", 3, "--json").stdout)
    ref("replay", "runs/a", "--id", 4, "--log", "runs/4.log")
    for paths in ["runs"], ["runs/a", "runs"]:
        assert ref_json("standings", *paths) == played
        assert ref_json("analyze", *paths)["games"] == 10
    assert len(ref_json("list", "runs", "--bot", "first")["games"]) == 10
    assert len(ref_json("list", "runs", "runs")["runs"]) == 1
    verified = ref("verify", "runs", "runs/a", "./runs/3.json", "runs").stdout
    assert verified == "10 games verified; 2 given twice, and counted once.\n"


@pytest.mark.parametrize("paths", [["logs"], ["logs/bad.log", "logs/good.log"]])
def test_every_reader_shows_the_rest_and_fails_on_an_unreadable_log(paths):
    write_log("logs/good.log", "us", "them")
    Path("logs/bad.log").write_text(Path("logs/good.log").read_text()[:200])
    again = ["rerun", "--replace", "us", "--with", "greedy", *SLOW_CLOCK]
    for verb, *more in ["list"], ["standings"], ["analyze"], again:
        done = ref(verb, *paths, *more, "--json", status=2)
        assert json.loads(done.stdout)["games"] and "bad.log" in done.stderr
    assert page_of(*paths, status=2)["standings"]["games"] == 1


def test_rules_apply_to_a_single_run_too():
    play_fixed(1)
    assert "no game of mushroom" in refusal("standings", "runs/a", "--rules", "mushroom")
    assert "no game of" in refusal("report", "runs/a", "--rules", "mushroom", "--html", "a.html")


def test_the_headline_of_an_analysis_agrees_with_its_advice():
    Path("deal.txt").write_text(ref("replay", *one_game(), "--deal").stdout)
    match(["sample", "greedy"], 1, "--deals", "deal.txt", "--games", 10, *SLOW_CLOCK)
    headline, advice, *_ = ref("analyze", "runs/a").stdout.splitlines()
    assert "a game on puts" in advice and "loses most on" in headline


def one_game():
    ref("-a", "sample", "-b", "greedy", "--seed", 1, "--replay", "game.json", *SLOW_CLOCK)
    return ["game.json"]


def test_a_report_counts_each_game_once_in_a_bots_habits():
    play_fixed(1)
    assert page_of("runs/a")["bots"][0]["habits"]["games"] == 10


@pytest.mark.parametrize("damaged", ["games.jsonl", "run.json"])
@pytest.mark.parametrize("paths", [["runs"], ["runs/b", "runs/a"]])
def test_every_reader_shows_the_rest_and_fails_on_a_damaged_run(paths, damaged):
    played = play_fixed(1)
    shutil.copytree("runs/a", "runs/b")
    with open(f"runs/b/{damaged}", "a") as file:
        file.write("junk\n")
    for verb, *more in ["list", "--bot", "first"], ["standings"], ["analyze"]:
        done = ref(verb, *paths, *more, "--json", status=2)
        found = json.loads(done.stdout)
        assert (len(found["games"]) if verb == "list" else found["games"]) == 10
        assert found["unreadable"] == 1 and f"runs/b/{damaged}" in done.stderr
    assert essence(page_of(*paths, status=2)["standings"]) == essence(played)


def test_a_damaged_file_of_lines_does_not_hide_a_run():
    play_fixed(1)
    Path("bad.jsonl").write_text(Path("runs/a/games.jsonl").read_text() + "junk\n")
    for verb in "list", "standings", "analyze":
        done = ref(verb, "bad.jsonl", "runs/a", status=2)
        assert "10 games" in done.stdout and "bad.jsonl:11" in done.stderr


def test_an_analysis_shows_the_margin_of_the_standings_and_names_its_own_mean():
    more = ["--games", 60, "--seed", 1, "--out", "runs/a", *SLOW_CLOCK]
    ref("compare", crasher(), "greedy", *more, status=None)
    standings = ref_json("standings", "runs/a")
    name = standings["match"]["bot"]
    margin = re.search(r"with a margin of (.*?), luck", standings["match"]["sentence"])[1]
    text = ref("analyze", "runs/a", "--bot", name).stdout
    assert f"The margin of {name} is {margin}, counting a forfeit" in text
    assert "margin =" not in text and re.search("analysed +mean =", text)
    record = ref_json("analyze", "runs/a", "--bot", name)["records"][0]
    assert record["analysed"] == standings["games"] - standings["forfeits"]
    assert record["means"].pop("margin") == pytest.approx(first_of(standings)["mean_margin"], abs=1)
    assert sum(record["means"].values()) == pytest.approx(record["analysed_mean"], abs=20)


def test_an_analysis_shows_both_ends_of_an_interval_that_leans():
    sentence = play_extended(2)["match"]["sentence"]
    margin = re.search(r"with a margin of (\S+ \(.*?\))", sentence)[1]
    assert f"The margin of first is {margin}." in ref("analyze", "runs/a", "--bot", "first").stdout


def test_the_copy_of_a_game_that_knows_most_counts():
    played = play_fixed(1)
    shutil.move("runs/a", "whole")
    match(APART, 1, "--games", 10, "--keep", 2, *SLOW_CLOCK)
    alone = first_of(ref_json("standings", "whole", "--luck"))
    for paths in ["runs/a", "whole"], ["whole", "runs/a"]:
        assert ref_json("analyze", *paths)["games"] == played["games"]
        assert first_of(ref_json("standings", *paths, "--luck")) == alone | {"source": None}


def test_a_copy_without_the_length_of_its_game_does_not_hide_the_margin():
    bots = "next-nation-sample", "next-nation-search"
    more = ["--rules", "next-nation", "--games", 4, *SLOW_CLOCK]
    alone = essence(match(bots, 1, *more))
    shutil.move("runs/a", "whole")
    match(bots, 1, *more, "--keep", 1)
    lines = Path("runs/a/games.jsonl")
    lines.write_text(re.sub(r',"last_round":\d+', "", lines.read_text()))
    assert essence(ref_json("standings", "runs/a")) != alone
    for paths in ["runs/a", "whole"], ["whole", "runs/a"]:
        assert essence(ref_json("standings", *paths)) == alone


def test_a_ladder_shows_the_margin_that_its_verdict_rests_on():
    compared = ref_json("compare", *APART, "--seed", 1, "--out", "runs/a", *SLOW_CLOCK)
    ref("league", "add", "runs/a")
    answer, evidence, *_ = ref("league", "show").stdout.splitlines()
    assert answer.endswith("on margin.")
    assert evidence.startswith(f"Its luck-adjusted margin is {-compared['difference']:+.0f} ")
    newest = ref_json("league", "show")["newest"]
    assert newest["margin"] == pytest.approx(-compared["difference"], abs=0.01)


def test_a_win_rate_that_is_not_wins_over_games_is_explained():
    bots = "weighted", "weighted --share=0.2"
    ref("compare", *bots, "--games", 40, "--seed", 1, "--out", "runs/a", *SLOW_CLOCK, status=None)
    ref("league", "add", "runs/a")
    for command in ["standings", "runs/a"], ["standings", "league"], ["league", "show"]:
        assert "each deal counts equally" in ref(*command).stdout
    shutil.rmtree("runs")
    play_fixed(1)
    assert "counts equally" not in ref("standings", "runs/a").stdout


def test_a_list_of_runs_counts_the_void_games_once():
    failures = judged("*[0-4]", "--games", 20)["judge_failures"]
    text = ref("list").stdout
    assert f"({failures} games with no result)" in text and "judge failed in" not in text


def test_a_report_shows_a_game_that_came_through_a_pipe():
    write_log("a.log", "us", "them")
    piped = page_of("-", input=Path("a.log").read_text())
    assert piped["replays"][0]["frames"] == page_of("a.log")["replays"][0]["frames"]


def test_a_pipe_is_refused_where_it_would_be_read_twice():
    write_log("a.log", "us", "them")
    write_log("b.log", "us", "them", seed=2)
    Path("piped.jsonl").symlink_to("/dev/stdin")
    ref("-a", "sample", "-b", "greedy", "--games", 2, "--out", "run")
    log, lines = Path("a.log").read_text(), Path("run/games.jsonl").read_text()
    for command, text in [
        (["list", "/dev/stdin"], log),
        (["list", "/dev/stdin", "b.log"], log),
        (["verify", "/dev/stdin", "b.log", "--opponent", "them"], log),
        (["standings", "piped.jsonl"], lines),
    ]:
        assert "can be read only once" in refusal(*command, input=text), command
    assert ref("verify", "piped.jsonl", input=lines).stdout.startswith("2 games verified")
