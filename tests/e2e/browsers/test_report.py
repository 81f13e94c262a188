"""The report, in a real browser and against the run it was made from."""

import re
import shlex
from pathlib import Path

import pytest

from browser import figure
from collections import Counter
from pages import HOSTILE, HOSTILE_SHOWN, PLAYERS, crasher, play, report, totals
from support import SLOW_CLOCK, game_lines, mock, ref, ref_json, wait_until, write_log


def named_apart(*bots):
    """The options for a field in which bots of one version all play."""
    sections = (f"[bot{number}]\ncommand = {bot}\n" for number, bot in enumerate(bots, 1))
    Path("field.ini").write_text("".join(sections))
    return ["--roster", "field.ini"]


def test_timeouts_at_the_start_are_marked(page):
    bots = ["-a", "cat >/dev/null", "-b", "cat >/dev/null"]
    ref(*bots, "--ready-ms", 50, "--games", 2, "--out", "run")
    ref("report", "run", "--html", "report.html")
    page.open("report.html")
    assert page.texts(".times .alarm") == ["✕ 2 timeouts at the start"] * 2


def test_crashes_are_grouped_by_their_exception_and_a_phone_keeps_its_place(page):
    report("-a", crasher(), "-b", "sample", "--games", 8)
    errors = Counter(
        game["result"]["faults"][0]["stderr"].split("\n")[-1][:3] for game in game_lines("run")
    )
    page.open("report.html", width=360, height=600)
    counts = dict(zip(page.texts(".faults code"), page.texts(".faults td:nth-child(3)")))
    assert counts == {
        "KeyError at bug.py:4": str(errors["Key"]),
        "IndexError at bug.py:5": str(errors["Ind"]),
    }

    page.evaluate("document.querySelector('.faults').scrollIntoView()")
    assert page.shows(".faults a")
    page.click(".faults tr:last-child a")
    page.press("ESCAPE")
    wait_until(lambda: page.texts(".report"))
    for _ in ("on coming back", "after a reload"):
        assert page.shows(".faults a:focus") and page.text(":focus") == page.texts(".faults a")[1]
        page.reload()
    page.click(".standings")
    page.each(".scroller", "e.scrollLeft = 999")
    assert page.shows(".standings .entrant, .standings td:last-child")


def test_an_undecided_test_is_charted_and_long_names_stay_whole(page):
    new, old = (f"a_bot_with_a_long_name_that_says_all_it_does_v{n}" for n in (13, 12))
    bots = ["-a", "greedy", "-b", "weighted", "--name-a", new, "--name-b", old]
    standings = report(*bots, "--sprt", "0,10", "--games", 6, "--luck")
    assert standings["sprt"]["accepted"] is None and standings["bots"][0]["name"] == old
    (line,) = re.findall("^SPRT.*", ref("standings", "run").stdout, re.M)
    page.open("report.html")
    assert page.text(".answer") == standings["answer"] and page.text("h1") == f"{new} against {old}"
    assert page.text(".verdict .sprt") == line.replace("-", "−") + "."
    assert page.each(".test .line", "e.getAttribute('d').split('L').length") == [8]
    assert page.texts(".trend .entrant") == [new] and page.clipped("main *") == []
    page.open("report.html", width=360)
    assert page.clipped("main :not(.scroller)") == [] and not page.overflows()
    page.click(".losses a")
    assert page.clipped("main *") == [] and not page.overflows()


def test_a_comparison_is_charted(page):
    result = report("compare", "weighted", "sample", "--games", 100)
    page.open("report.html")
    assert page.text(".answer").startswith(f"weighted is {result['verdict']} than sample")
    shown = [figure(text) for text in re.findall(r"[+−][\d,]+", page.texts(".grounds li")[0])]
    assert shown == pytest.approx([result["difference"], *result["difference_interval"]], abs=1)
    assert page.texts(".test .band") and page.text(".test h2") == "Gain in luck-adjusted margin"
    assert f"on {result['deals']} deals" in page.text(".standings-notes")
    assert "paired" not in page.text(".facts")
    assert not re.search(r"\d{4}", page.text(".verdict")), "a figure lacks its separators"
    parts = {row[0]: figure(row[1]) for row in page.rows(".parts")}
    assert parts == pytest.approx(
        {key: result["parts"][key] for key in ("auctions", "puts")}, abs=1
    )
    page.click(".why a")
    assert page.texts(".back")


def test_a_run_under_a_judge_has_results_and_no_games(page):
    Path("judge.sh").write_text(
        "read n < next; echo $((n + 1)) > next\n"
        'case $n in 0) exit 3;; 2) echo "ABORT 1 TLE";; *) echo "2 1";; esac > "$1"\n'
    )
    Path("next").write_text("0")
    bots = ["-a", "true a", "-b", "true b", "--judge", "sh judge.sh {log} {a} {b}"]
    standings = ref_json(*bots, "--games", 6, "--jobs", 1, "--out", "run")
    ref("report", "run", "--html", "report.html")
    page.open("report.html")
    assert page.text(".answer") == standings["answer"] and page.texts("a, .times") == []
    assert page.text(".callout") in ref("standings", "run").stdout
    assert "judge failed in 1 game" in page.text(".callout")
    assert "ABORT" in Path(page.text(".faults .command")).read_text()
    assert {text.split(":")[0] for text in page.texts(".scores .bin")} == {"1", "2"}
    assert not re.search("NaN|undefined|null|Infinity", page.text("main"))


def test_byes_a_fixed_rating_and_scores_that_can_occur(page):
    bots = named_apart("stones-solver", "stones-random", "stones-random")
    standings = report("tournament", *bots, "--rules", "stones", "--format", "swiss", "--games", 4)
    page.open("report.html")
    assert page.texts(".standings thead th")[2:4] == ["Points", "Byes"]
    assert [int(row[3]) for row in page.rows(".standings")] == [
        bot["byes"] for bot in standings["bots"]
    ]
    for kind, values in [("scores", {"0", "1"}), ("margins", {"−1", "1"})]:
        assert {text.split(":")[0] for text in page.texts(f".{kind} .bin")} == values

    Path("run").rename("swiss")
    report("-a", "greedy", "-b", "sample", "--games", 2)
    page.open("report.html")
    assert page.texts(".standings thead th")[-1] == "Margin"

    Path("run").rename("match")
    report("tournament", "greedy", "random", "sample", "--games", 2)
    page.open("report.html")
    assert {row[1]: row[-1] for row in page.rows(".standings")}["sample"] == "1,500 fixed"


def test_the_report_agrees_with_the_run(page):
    report("tournament", "weighted", "greedy", mock("crash-on-sixes"), "--games", 40)
    ref("report", "run", "--luck", "--html", "report.html")
    standings, games = ref_json("standings", "run", "--luck"), game_lines("run")
    names = [bot["name"] for bot in standings["bots"]]
    page.open("report.html")
    for row, bot in zip(page.rows(".standings"), standings["bots"], strict=True):
        assert row[1:3] == [bot["name"], f"{bot['points']:g}"]
        low, high = (f"{100 * end:.1f}" for end in bot["score_interval"])
        assert row[3].endswith(f"% ({low}–{high})")
        assert row[4:6] == [f"{bot['wins']}–{bot['draws']}–{bot['losses']}", str(bot["faults"])]
        keys = ["mean_score", "mean_margin", "adjusted_margin", "rating"]
        shown = [figure(cell.split(" ± ")[0]) for cell in row[6:]]
        assert shown == pytest.approx([bot[key] for key in keys], abs=0.51)
    heat = page.rows(".heat")
    for pair in standings["crosstable"]:
        cell = heat[names.index(pair["bot"])][1 + names.index(pair["opponent"])]
        assert figure(cell) == pytest.approx((pair["wins"] + pair["draws"] / 2) / 0.4, abs=0.51)
    assert len(page.texts(".trend .chart .line")) == 3 and page.texts(".band") == []

    finished = [game for game in games if game["result"]["status"] == "finished"]
    scores = [score for game in finished for score in game["result"]["scores"]]
    bins = [[*map(figure, re.split(" to |: ", text))] for text in page.texts(".scores .bin")]
    assert sum(row[-1] for row in bins) == len(scores)
    least, most = (sum(row[end] * row[-1] for row in bins) for end in (0, -2))
    assert least <= sum(scores) <= most

    habits = {bot["name"]: bot for bot in ref_json("analyze", "run")["bots"]}
    shown = [figure(text) for text in page.texts(".figures li:first-child strong")]
    assert shown == [habits[name]["put_loss"] for name in names]

    forfeits = [game for game in games if game["result"]["faults"]]
    ((cause, name, count, _, _),) = page.rows(".faults")
    assert (cause[:5], name, int(count)) == ("Crash", "mock", len(forfeits))
    page.click(".faults a")
    assert page.address().startswith(f"#game={forfeits[0]['id']}&step=")
    assert "crash" in page.text(".fault") and totals(page) == forfeits[0]["result"]["scores"]

    page.click(".back")
    page.click(".mistakes a")
    worst = habits[names[0]]["worst"][0]
    assert any(
        text.endswith(f"{worst['loss']:,}Better: {worst['best']}")
        for text in page.texts(".judgement")
    )

    def deficit(game):
        a, b = game["result"]["scores"]
        return {game["bots"][0]["name"]: b - a, game["bots"][1]["name"]: a - b}.get(names[-1], 0)

    page.press("ESCAPE")
    page.settle()
    page.click("details:last-child summary")
    page.click("details:last-child .losses a")
    assert totals(page) == max(finished, key=deficit)["result"]["scores"]
    page.reload()
    page.back()
    assert page.each("details", "e.open") == [False, True] and page.shows(".losses a:focus")


def test_reports_of_short_lines_a_live_run_and_an_empty_one(page):
    report("-a", mock("exit"), "-b", "sample", "--games", 10, "--shard", "2/2")
    journal = Path("run/games.jsonl")
    journal.write_text(re.sub(',"deal":.*', "}", journal.read_text()))  # short lines
    ref("report", "run", "--html", "report.html")
    page.open("report.html")
    first = f"Game {game_lines('run')[0]['id']}, not kept"
    assert page.rows(".faults") == [["Crash", "mock", "5", "2", first]]
    assert "shard 2/2" in page.text(".facts")

    Path("run").rename("shard")
    report("-a", "greedy", "-b", "sample", "--games", 10, "--keep", "faults")
    for size, games in [(None, "10 games"), (-20, "9 games of 10"), (0, "0 games of 10")]:
        journal.write_text(journal.read_text()[:size])
        ref("report", "run", "--html", "report.html")
        page.open("report.html")
        assert page.text(".games") == games and page.texts("a") == []
        assert not re.search("NaN|undefined|null|Infinity", page.text("main"))


def test_the_report_compares_candidates_and_marks_a_bot_that_never_started(page):
    bots = ["weighted", "random", "false", "greedy"]
    standings = report("tournament", *bots, "--candidates", 3, "--games", 12)
    page.open("report.html")
    assert page.text(".answer") == standings["answer"] == "weighted is the best candidate."
    for row, pair in zip(page.rows(".candidates"), standings["candidates"], strict=True):
        names = [pair[key].replace("false", "false 12 forfeits") for key in ("bot", "rival")]
        assert row[:3] == [*names, pair["answer"]]
        assert figure(row[3].split(" ± ")[0]) == pytest.approx(100 * pair["score"], abs=0.51)
    assert page.text("h1") == "3 candidates against 1 opponent"
    assert page.texts(".trend .entrant") == bots[:3] and "Ranked by rating" in page.text("main")
    marked = [row[1] for row in page.rows(".standings") if "never started" in row[1]]
    assert marked == ["false never started"]

    page.open("report.html", width=360)
    page.evaluate("document.querySelector('.candidates').scrollIntoView()")
    page.each(".scroller", "e.scrollLeft = 999")
    assert page.shows(".candidates .entrant, .candidates td:not(.blank)")


def test_a_crowd_of_noisy_bots_stays_under_2_mb(page):
    bots = named_apart(*[mock("stderr-each", 2000)] * 260)
    report("tournament", *bots, "--format", "swiss", "--rounds", 1, "--games", 1)
    journal = Path("run/games.jsonl")
    journal.write_text(journal.read_text().replace("xxxx", "<é<"))  # the dearest to embed
    ref("report", "run", "--html", "report.html")
    assert Path("report.html").stat().st_size < 2_000_000
    page.open("report.html")
    assert page.texts(".heat") == [], "after one round it would be nearly empty"
    assert "200 of the 260 bots" in page.text("main")
    page.each(".scroller:has(.standings)", "(e.scrollIntoView(), e.scrollTop = 3000)")
    assert page.shows(".standings thead th")
    page.click(".mistakes a")
    assert re.fullmatch(r"begin \d+\n[<é]+ \[…\] [<é]+\nend \d+\n", page.texts("pre")[0])
    page.back()
    page.settle()
    assert page.each(".scroller:has(.standings)", "e.scrollTop") == [3000]


def test_a_league_is_drawn_and_its_games_are_told_apart(page):
    ref("-a", "greedy", "-b", "sample", "--games", 4, "--seed", 1, "--out", "run", *SLOW_CLOCK)
    ref("league", "add", "run", "--seed", 1)
    ref("league", "add", "weighted", "--note", HOSTILE)
    standings = ref_json("league", "play", "--games", 4, "--jobs", 1)
    ref("report", "league", "--html", "report.html")
    page.open("report.html")
    assert page.text(".answer") == standings["answer"]
    assert page.texts(".versions .entrant") == ["weighted", "sample", "greedy"]
    assert page.texts(".versions .remark")[0] == HOSTILE_SHOWN
    newest = standings["newest"]
    assert page.texts(".grounds strong")[::2] == [f"{newest['score']:.1%}", str(newest["games"])]
    assert len(page.texts(".league circle")) == 3 and len(page.texts(".heat tbody tr")) == 3
    page.each("details", "e.open = true")
    page.click("a[href*='part=1']")
    assert "greedy" in page.text(PLAYERS[0]) and "sample" in page.text(PLAYERS[1])


def test_a_league_of_two_shows_the_newest_versions_figures_and_its_change(page):
    ref("league", "add", "random", "--seed", 1, *SLOW_CLOCK)
    ref("league", "add", "weighted", "--note", "weighs each category by what it is worth later")
    standings = ref_json("league", "play", "--games", 30, "--jobs", 1)
    ref("report", "league", "--html", "report.html")
    page.open("report.html", width=360)
    first = f"Win rate of weighted{standings['newest']['score']:.1%}"
    assert page.texts(".verdict.is-better .grounds li")[0].startswith(first)
    assert page.texts(".versions .edit") == ["helped"]
    assert page.each(".versions .remark", "e.clientWidth")[0] > 280 and not page.overflows()


def test_a_teams_logs_are_about_the_team(page):
    for number in range(26):
        bots = ("greedy", "weighted") if number < 24 else ("weighted", "sample")
        write_log(f"logs/{number}.log", "us", f"team {number}", number, bots)
    Path("logs/broken.log").write_text(Path("logs/0.log").read_text().replace("BID", "BAD", 1))
    warnings = ref("report", "logs", "--html", "report.html", status=2).stderr
    standings = ref_json("standings", "logs", status=2)
    (us,) = (bot for bot in standings["bots"] if bot["name"] == "us")
    page.open("report.html", width=360)
    assert us["rank"] > 12 and page.text("h1") == "us against 26 opponents"
    assert page.text(".answer") == f"us won {us['wins']} of its 26 games."
    assert page.texts(".grounds strong")[0] == f"{us['wins']}–0–{us['losses']}"
    for section in ".standings", ".scores", ".margins", ".leading h2":
        assert page.texts(f"{section} .entrant")[0] == "us"
    assert len(page.texts(".summary")) == 1 and len(page.texts(".losses a")) == 3
    assert page.texts(".heat, .times, .faults") == []

    table = ref("analyze", "logs", status=2).stdout
    split = re.search(r"(?m)^us +26 .*", table)[0].split()[-4:]
    assert [figure(text) for text in page.texts(".margin-split strong")] == [*map(int, split)]
    victors = [bot for bot in standings["bots"] if bot["wins"] and bot is not us]
    victors.sort(key=lambda bot: -bot["mean_margin"])
    expected = [f"{bot['name']}−{bot['mean_margin']:,.0f}" for bot in victors]
    assert page.texts(".victors li") == expected
    assert "broken.log" in warnings and page.texts(".warnings li") == warnings.splitlines()
    assert "no time limit" not in page.text(".facts") and not page.overflows()
    assert not re.search(r"\d{4}|[A-Z]{3}", " ".join(page.texts(".findings, .kind")))

    assert ref(*shlex.split(page.texts(".report > .note code")[-1])[1:])
    name = page.texts(".losses a")[0]
    page.click(".losses a")
    assert re.fullmatch(r"\d+\.log", name) and f"logs/{name}" in page.text(".facts")


def test_a_report_on_reruns_counts_the_takeovers(page):
    play("greedy", mock("exit", 1, "at", 6))
    ref("rerun", "game.json", "-a", "greedy", "--stand-in", "sample", "--replay", "again.json")
    ref("report", "game.json", "again.json", "--html", "report.html")
    page.open("report.html")
    assert "a bundled bot took over in 1 of the 2 games" in page.text(".warnings")


def test_the_page_has_the_figures_and_notes_of_the_text(page):
    bots = named_apart("stones-solver", "stones-random", "stones-random")
    report("tournament", *bots, "--rules", "stones", "--games", 16)
    table, cross = (part.splitlines() for part in ref("standings", "run").stdout.split("\n\n")[1:])
    page.open("report.html")

    def figures(text):
        return re.findall(r"\d[\d.]*", text.replace(",", ""))

    rows = page.rows(".standings") + page.rows(".heat")
    for line, row in zip(table[1:4] + cross[1:], rows, strict=True):
        # The page has no column for forfeits where there are none.
        missing = Counter(figures(line)) - Counter(figures(" ".join(row)))
        assert missing == Counter(["0"] if line in table else [])
        assert not Counter(figures(" ".join(row))) - Counter(figures(line))
    assert page.text(".standings-notes") == " ".join(table[4:])


@pytest.mark.parametrize(
    "a, b, games, verdict, look",
    [
        ("weighted", "sample", 12, "better", ["verdict is-better", "▲"]),
        ("sample", "weighted", 12, "worse", ["verdict is-worse", "▼"]),
        ("greedy", "weighted", 2, "unknown", ["verdict is-unsure", "?"]),
    ],
)
def test_a_verdict_has_its_colour_and_sign_whatever_the_names_say(page, a, b, games, verdict, look):
    names = ["--name-a", "is better than", "--name-b", "is worse than"]
    match = report("-a", a, "-b", b, *names, "--games", games)["match"]
    page.open("report.html")
    assert match["verdict"] == verdict
    assert page.each(".verdict", "[e.className, e.firstChild.dataset.sign]") == [look]
    assert page.texts(".grounds strong")[0] == f"{match['score']:.1%}"
    assert page.texts(".heat, .faults") == []


def test_tables_sort_by_their_figures_and_stay_sorted(page):
    bots = report("tournament", "greedy", "weighted", "false", "sample", "--games", 2)["bots"]
    page.open("report.html")
    assert page.texts(".standings [aria-sort=ascending]") == ["#"]
    scored = [bot for bot in bots if bot["name"] != "false"]
    falling = [bot["name"] for bot in sorted(scored, key=lambda bot: -bot["mean_margin"])]
    for expected in falling, falling[::-1]:
        page.click(".standings [data-heading=Margin] button")
        assert page.texts(".standings .entrant") == [*expected, "false"], "it has no margin"
    page.click(".standings [data-heading=Bot] button")
    page.reload()
    assert page.texts(".standings .entrant") == ["false", "greedy", "sample", "weighted"]
    assert page.texts(".standings [aria-sort]:not([aria-sort=none])") == ["Bot"]
