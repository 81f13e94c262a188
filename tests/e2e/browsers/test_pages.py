"""The viewer and the report, in a real browser and against the records they were made from."""

import json
import os
import re
import shlex
import sys
from collections import Counter
from pathlib import Path

import pytest

from browser import Browser, figure
from support import SLOW_CLOCK, game_lines, mock, ref, ref_json, refusal, wait_until
from test_folders import write_log

HOSTILE = "</script><img src=x onerror=alert(1)><!--\x1b[31m\u202e&lt;"
HOSTILE_SHOWN = r"</script><img src=x onerror=alert(1)><!--\x1b[31m\xe2\x80\xae&lt;"
PLAYERS = [".player.seat-a", ".player.seat-b"]


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium):
    yield chromium
    assert chromium.complaints() == []


def play(a, b, *options):
    """Plays a game, writes game.html, and returns the replay."""
    ref("-a", a, "-b", b, "--seed", 7, "--replay", "game.json", *SLOW_CLOCK, *options)
    ref("replay", "game.json", "--html", "game.html")
    return json.loads(Path("game.json").read_text())


def report(*command):
    """Plays a run, writes report.html, and returns the standings."""
    standings = ref_json(*command, "--seed", 1, "--out", "run", *SLOW_CLOCK)
    ref("report", "run", "--html", "report.html")
    return standings


def faces(dice):
    return sorted(map(int, dice))


def totals(page):
    return [figure(text) for text in page.texts(".scorecard .total td")]


def test_every_step_shows_what_the_record_holds(page):
    game = play("weighted", "random")
    decisions = iter(ref_json("analyze", "game.json")["decisions"])
    steps = [(r, kind) for r in game["rounds"] for kind in ("bids", "puts") if kind in r]
    hands, cards = [Counter(), Counter()], [Counter(), Counter()]
    page.open("game.html")
    for number, (played, kind) in enumerate(steps, 1):
        page.press("ARROW_RIGHT")
        assert page.address() == f"#step={number}"
        assert page.text(".scene h2").startswith(f"Round {played['round']} ")
        rows = page.rows(".scorecard")
        for seat, move in enumerate(played[kind]):
            player, hand, card = PLAYERS[seat], hands[seat], cards[seat]
            if kind == "bids":
                got = faces(game["deal"][played["round"] - 1][move["got"]])
                pays = move["got"] == move["group"]
                assert page.dice(f".lot:nth-child({'AB'.index(move['got']) + 1})") == got
                sentence = f"Bids {move['amount']:,} on {move['group']}, gets {move['got']}"
                if move["amount"]:
                    sentence += f" and {'pays' if pays else 'gains'} {move['amount']:,}"
                assert page.text(f"{player} .move") == sentence
                hand.update(got)
                card["AUCTIONS"] += -move["amount"] if pays else move["amount"]
            else:
                assert page.dice(f"{player} .spent") == faces(move["dice"])
                hand.subtract(faces(move["dice"]))
                card[move["category"]] = move["points"]
            assert page.dice(f"{player} .dice:not(.spent)") == sorted(hand.elements())

            shown = {row[0].upper().replace(" ", "_"): row[1 + seat] for row in rows}
            shown = {label: figure(text) for label, text in shown.items() if text != "·"}
            upper = sum(card[name] for name in "ONE TWO THREE FOUR FIVE SIX".split())
            assert shown.pop("TOWARDS_63,000") == upper
            bonus = shown.pop("BONUS", 0)
            assert bonus == (35000 if upper >= 63000 else 0)
            assert shown.pop("TOTAL") == sum(card.values()) + bonus
            assert shown == dict(card)

            decision, verdict = next(decisions), page.text(f"{player} .callout")
            if decision["loss"] > 25:
                assert verdict.endswith(f" {decision['loss']:,}Better: {decision['best']}")
            else:
                assert "best move" in verdict
    assert len(steps) == 24 and totals(page) == game["result"]["scores"]


def test_the_margin_is_split_as_by_the_analysis(page):
    play("weighted", "greedy")
    study = ref_json("analyze", "game.json")
    page.open("game.html", "#step=25")
    losses = [-study["put_loss"][0], study["put_loss"][1]]
    parts = [study["luck"], study["auction"], *losses, study["margin"]]
    assert [figure(row[2]) for row in page.rows(".split")] == parts
    assert [figure(text) for text in page.texts(".margin .legend strong")] == [study["margin"]] * 2
    assert len(page.texts(".times text.mark")) == 48

    worst = max(study["decisions"], key=lambda decision: decision["loss"])
    assert page.texts(".costliest code")[:2] == [worst["played"], worst["best"]]
    page.click(".costliest button")
    assert worst["best"] in page.texts(".player code") and page.shows(".scene, .player")
    page.back()
    assert page.address() == "#step=25" and page.text(".scene h2") == "Result"
    page.click(".marks .alarm")
    assert page.texts(".grave") and page.clipped(".costliest *") == []
    scene, a, b, card = page.each(".stage > *", "e.getBoundingClientRect().toJSON()")
    assert scene["bottom"] < a["top"] == b["top"] and scene["right"] == b["right"] < card["left"]


def test_keys_mouse_and_address_move_through_the_game(page):
    play("optimal", "weighted")
    decisions = ref_json("analyze", "game.json")["decisions"]
    mistakes = sorted({1 + i // 2 for i, made in enumerate(decisions) if made["loss"] > 25})
    later = next(step for step, last in zip(mistakes[1:], mistakes) if step > last + 1)
    earlier = mistakes[mistakes.index(later) - 1]

    def step():
        return int(page.address().split("=")[1])

    page.open("game.html", f"#step={earlier}")
    for key, expected in [("m", later), ("M", earlier), ("END", 25), ("ARROW_LEFT", 24)]:
        page.press(key)
        assert step() == expected
    for button, expected in [("last", 25), ("back", 24), ("first", 0), ("mistake", mistakes[0])]:
        page.click(f"#{button}")
        assert step() == expected
    for scrubber in [".timeline input", ".margin .chart"]:
        page.press("HOME")
        page.click(scrubber)
        assert 10 <= step() <= 14

    page.evaluate("location.hash = 'step=23'")
    wait_until(lambda: page.text(".scene h2") == "Round 12 · Scoring")
    page.press(" ")
    wait_until(lambda: step() == 25)
    assert page.text("#play") == "Play"

    for address, expected in [("#step=999", 25), ("#step=-3", 0), ("#step=x", 0)]:
        page.open("game.html", address)
        assert step() == expected


def test_a_forfeit_is_shown_where_it_happened(page):
    game = play(mock("say", "PUT YACHT 66666", "at", 7), "greedy")
    (fault,) = game["result"]["faults"]
    page.open("game.html", "#step=6")
    assert page.texts(".fault") == []
    page.press("END")
    assert page.text(".scene h2") == f"Round {fault['round']}: illegal move"
    shown = page.text(".fault")
    assert "illegal move" in shown and fault["detail"] in shown and "PUT YACHT 66666" in shown
    assert page.dice(PLAYERS[0]) == faces(fault["holds"].split())
    assert page.text(".result") == f"greedy wins: mock forfeits in round {fault['round']}"
    assert totals(page) == game["result"]["scores"]


def test_both_bots_can_fail_before_the_first_move(page):
    play(mock("exit", 3, "at", 0), mock("say", "NO", "at", 0))
    page.open("game.html")
    assert page.text(".result") == "Both forfeit at the start"
    assert len(page.texts(".fault")) == 2 and "last words" in page.text(".fault .tail")


def test_a_contest_log_that_stops_before_a_roll(page):
    play("sample", "greedy", "--log", "whole.log")
    log = Path("whole.log").read_text()
    Path("cut.log").write_text(re.sub(r'RESULT ".*"', 'RESULT "*"', log[: log.index("ROUND 4")]))
    Path("log.html").write_text(ref("replay", "cut.log", "--html", "-").stdout)
    page.open("log.html", "#step=99")
    assert page.text(".result") == "Interrupted in round 4, with no result"
    assert page.dice(".scene") == [0] * 10 and page.text(".scene h2") == "Round 4: interrupted"
    assert page.texts(".time") == [] and "No move was timed" in page.text(".times")


def crasher():
    """A bot that chatters, and then dies of one of two bugs, as its first roll has it."""
    Path("bug.py").write_text(
        "import sys\n"
        "input(); print('OK', flush=True); roll = input()\n"
        "print('thinking\\n' * 40, file=sys.stderr)\n"
        "if int(roll[5]) % 2: {}[roll]\n"
        "[][0]\n"
    )
    return f"{shlex.quote(sys.executable)} bug.py"


def test_a_forfeit_opens_at_its_fault_and_says_what_to_do(page):
    game = play(crasher(), "greedy")
    (fault,) = game["result"]["faults"]
    page.open("game.html", width=360, height=700)
    assert page.address() == "#step=1" and page.text(".fault pre") == fault["stderr"]
    at_end = "e.scrollTop > 0 && e.scrollTop + e.clientHeight >= e.scrollHeight - 1"
    assert page.each(".player pre", at_end) == [True] and page.shows(".fault pre")

    again, save, fix = (shlex.split(text)[1:] for text in page.texts(".fault .command"))
    assert ref_json(*again)["result"]["faults"][0]["stderr"] == fault["stderr"]
    assert ref(*save[:-2]).stdout.startswith("READY\nROLL ")
    assert ref_json(*fix[:-1], "weighted")["result"]["status"] == "finished"

    page.click(".player pre")
    page.press("HOME")
    wait_until(lambda: page.each(".player pre", "e.scrollTop") == [0])
    assert page.address() == "#step=1"


def test_a_gap_in_stderr_is_told_where_it_begins(page):
    game = play(mock("stderr-each", 20000), "greedy")
    after = next(at for at, remark in enumerate(game["stderr"]) if remark.get("omitted"))
    last, resumed = game["stderr"][after - 1 : after + 1]
    page.open("game.html", f"#step={last['step'] - 1}")
    assert page.texts(".gap") == []
    page.press("ARROW_RIGHT")
    assert page.text(".gap").startswith(f"From here, {resumed['omitted']:,} bytes")
    page.press("ARROW_RIGHT")
    assert page.text(".gap").startswith("Any stderr of this step is left out")


def test_a_stand_in_is_credited_with_its_moves(page):
    play("greedy", mock("exit", 1, "at", 6))
    rerun = ["rerun", "game.json", "-a", "greedy", "--stand-in", "sample", "--replay", "again.json"]
    takeover = ref_json(*rerun)["bots"][1]["takeover"]
    ref("replay", "again.json", "--html", "game.html")
    page.open("game.html", f"#step={takeover['step'] - 1}")
    assert f"sample takes over from mock in round {takeover['round']}" in page.text(".facts")
    assert page.text(f"{PLAYERS[1]} h2") == "mock"
    page.press("ARROW_RIGHT")
    assert page.text(f"{PLAYERS[1]} h2") == "sample for mock"
    assert "sample for mock" in page.texts(".costliest .bot")


@pytest.mark.parametrize("rules", ["yacht", "mushroom", "connexion", "next-nation", "yut"])
def test_a_forfeit_is_titled_with_its_fault(page, rules):
    other = "sample" if rules == "yacht" else f"{rules}-random"
    play("read x; echo OK; echo '?'; echo END; cat >/dev/null", other, "--rules", rules)
    page.open("game.html")
    assert re.fullmatch(r"(Round|Day) \d+: bad reply", page.text(".scene h2"))


@pytest.mark.parametrize("known, time", [({"answered": True}, "at 61 s"), ({}, "over 60 s")])
def test_timeouts_are_marked_on_both_pages(page, known, time):
    report("-a", mock("exit", 1, "at", 4), "-b", "sample", "--games", 1)
    (game,) = game_lines("run")
    late = {"seat": "a", "kind": "timeout", "round": 3, "detail": "late", "ms": 61000, **known}
    game["result"]["faults"] = [late]
    Path("run/games.jsonl").write_text(json.dumps(game, separators=(",", ":")) + "\n")
    ref("report", "run", "--html", "report.html")
    page.open("report.html")
    assert page.text(".times p .alarm") == f"✕ 1 timeout, {time}" and page.text(".times .cross")
    page.click(".faults a")
    assert page.text(".times .legend .alarm") == f"✕ timed out, {time}"
    assert page.text(".times .cross") == "✕"
    assert page.text(f"{PLAYERS[0]} .time") == time.removeprefix("at ")


def test_timeouts_at_the_start_are_marked(page):
    bots = ["-a", "cat >/dev/null", "-b", "cat >/dev/null"]
    ref(*bots, "--ready-ms", 50, "--games", 2, "--out", "run")
    ref("report", "run", "--html", "report.html")
    page.open("report.html")
    assert page.texts(".times .alarm") == ["✕ 2 timeouts at the start"] * 2


def test_a_logged_time_of_0_is_under_1_ms(page):
    play("mushroom-random", "mushroom-sample", "--rules", "mushroom", "--log", "game.log")
    log = Path("game.log")
    log.write_text(re.sub(r"(?m)^((FIRST|SECOND)( -?\d+){4}) \d+$", r"\1 0", log.read_text()))
    for command in "replay", "report":
        ref(command, log, "--html", "page.html")
        page.open("page.html", "#step=1")
        assert "under 1 ms" in page.text(".times")
        assert not re.search(r"\b[01] µs", " ".join(page.texts(".time, .times :is(li, p, text)")))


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
    assert page.texts(".test p")[0] == line.replace("-", "−") + "."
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
    shown = [figure(text) for text in re.findall(r"[+−][\d,]+", page.texts(".test p")[0])]
    assert shown == pytest.approx([result["difference"], *result["difference_interval"]], abs=1)
    assert page.texts(".test .band")
    assert "gain in luck-adjusted margin" in page.texts(".test p")[0]
    assert f"on {result['deals']} deals" in page.text(".standings-notes")
    assert "paired" not in page.text(".facts")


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


@pytest.mark.parametrize("rules", ["mushroom", "connexion", "next-nation"])
def test_a_board_draws_every_step(page, rules):
    play(f"{rules}-random", f"{rules}-sample", "--rules", rules)
    page.open("game.html", width=360)
    titles = page.evaluate(
        "[...Array(+document.querySelector('.timeline input').max)].map(() => {"
        "  dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', repeat: true}));"
        "  return document.querySelector('.scene:has(svg) h2').textContent})"
    )
    assert titles.index("Result") == len(titles) - 1 and not page.overflows()
    assert not re.search("NaN|undefined|null|Infinity", page.text("main"))


def test_a_map_shows_buildings_warriors_moves_and_gold(page):
    Path("map").write_text("4 1\n0 10 10 20\n0 10 -10 0\n1\n2 1 2\n2 0 3\n2 0 3\n2 1 2\n")
    Path("a").write_text("OK\nCOMMAND\nMOVE A1 1\nMOVE A2 3\nEND\nCOMMAND\nUPGRADE 1\nEND\n\n")
    Path("b").write_text("OK\n" + "COMMAND\nEND\n" * 3)
    bots = ["-a", "cat a; cat >/dev/null", "-b", "cat b; cat >/dev/null", *SLOW_CLOCK]
    ref("--rules", "next-nation", *bots, "--input", "map", "--log", "game.log")
    ref("replay", "game.log", "--html", "game.html")
    page.open("game.html", "#step=1", width=360)
    assert page.texts(".army.seat-a") == ["2", "1"] and len(page.texts(".step")) == 1
    assert "A2: 4 HP, bound for 3" in page.texts(".cell")[1]
    page.press("ARROW_RIGHT")
    assert page.texts(".building.seat-a") == ["1", "1"]
    assert page.texts(".loss") == ["−4", "−1"]
    assert page.texts(".player.seat-a .means strong") == ["215", "30", "2", "1", "5"]
    assert "It built its base in 1; lost A2." in page.text(".player.seat-a")
    assert not page.overflows()
    assert "ring" in page.text(".scene .note")
    assert page.evaluate("document.querySelector('.glow ~ .site') !== null")  # numbers lie on top


def test_a_whole_map_is_legible_on_a_phone_and_its_result_is_in_hp(page):
    game = play("next-nation-search", "next-nation-sample", "--rules", "next-nation")
    page.open("game.html", "#step=1", width=360)
    assert min(page.each(".nation", "e.getScreenCTM().a")) > 0.69 and not page.overflows()
    page.each(".scene .scroller", "e.scrollLeft = 50")
    page.settle()
    page.press("ARROW_RIGHT")
    assert page.each(".scene .scroller", "e.scrollLeft") == [50]
    low, high = sorted(game["result"]["scores"])
    assert f", {high} HP to {low}" in page.text(".result")
    assert page.text(".result").endswith(" fell") == (low == 0)


def test_byes_a_fixed_rating_and_scores_that_can_occur(page):
    bots = ["stones-solver", "stones-random", "stones-random"]
    standings = report("tournament", *bots, "--rules", "stones", "--format", "swiss", "--games", 4)
    page.open("report.html")
    assert page.texts(".standings thead th")[2:4] == ["Points ▾", "Byes"]
    assert [int(row[3]) for row in page.rows(".standings")] == [
        bot["byes"] for bot in standings["bots"]
    ]
    for kind, values in [("scores", {"0", "1"}), ("margins", {"−1", "1"})]:
        assert {text.split(":")[0] for text in page.texts(f".{kind} .bin")} == values

    Path("run").rename("swiss")
    report("-a", "greedy", "-b", "sample", "--games", 2)
    page.open("report.html")
    assert page.rows(".standings")[1][-1] == "1,500 fixed"


def test_names_and_stderr_stay_text(page):
    play(mock("stderr", HOSTILE, "at", 3), "sample", "--name-a", HOSTILE)
    page.open("game.html", "#step=2")
    assert page.texts(".transcript") == []
    page.press("ARROW_RIGHT")
    assert page.text(f"{PLAYERS[0]} pre") == HOSTILE_SHOWN + "\n"
    assert page.text("h1 .seat-a") == HOSTILE_SHOWN and page.texts("img") == []

    report("-a", mock("say", HOSTILE), "-b", "sample", "--name-a", HOSTILE, "--games", 2)
    page.open("report.html")
    assert page.texts(".standings bdi") == ["sample", HOSTILE_SHOWN]
    assert not re.search("[\x1b\u202e]", page.text("main")) and page.texts("img") == []
    page.click(".faults a")
    assert page.text(".fault pre") == HOSTILE_SHOWN and page.texts("img") == []


def test_the_page_may_not_use_the_network(page):
    play("sample", "sample")
    page.open("game.html")
    # A data: address would load but for the policy, and reaches no host if the policy is lost.
    assert page.evaluate("fetch('data:,x').then(() => 'loaded', () => 'refused')") == "refused"
    assert any("Content Security Policy" in message for message in page.complaints())


def test_themes_and_phone_width(page):
    def is_dark():
        return page.each("body", "parseInt(getComputedStyle(e).backgroundColor.slice(4)) < 128")[0]

    play("weighted", mock("stderr-each", 500), "--name-b", "w" * 150)
    report("tournament", "greedy", "sample", mock("exit"), "--games", 2)
    for path, scheme in [("game.html", "dark"), ("report.html", "light")]:
        page.open(path, "#step=9", width=360, scheme=scheme)
        assert not page.overflows() and is_dark() == (scheme == "dark")
        page.click(".masthead button")
        assert is_dark() != (scheme == "dark")
        page.reload()
        assert is_dark() != (scheme == "dark")
        page.click(".masthead button")


def test_without_the_table_there_is_no_analysis(page):
    game = play("sample", "greedy")
    report("-a", "sample", "-b", "greedy", "--games", 2)
    blocked = {**os.environ, "XDG_CACHE_HOME": str(Path("game.json").resolve())}
    for command in [("replay", "game.json"), ("report", "run", "--luck")]:
        assert "no analysis" in ref(*command, "--html", f"{command[0]}.html", env=blocked).stderr
    page.open("replay.html", "#step=25")
    assert totals(page) == game["result"]["scores"] and page.texts(".split, .mistake") == []
    page.open("report.html")
    assert "no analysis" in page.text(".callout") and page.texts(".mistakes, .figures") == []


def test_the_report_agrees_with_the_run(page):
    report("tournament", "weighted", "greedy", mock("crash-on-sixes"), "--games", 40)
    ref("report", "run", "--luck", "--html", "report.html")
    standings, games = ref_json("standings", "run", "--luck"), game_lines("run")
    names = [bot["name"] for bot in standings["bots"]]
    page.open("report.html")
    for row, bot in zip(page.rows(".standings"), standings["bots"], strict=True):
        assert row[1:3] == [bot["name"], f"{bot['points']:g}"]
        low, high = (f"{100 * end:.1f}" for end in bot["score_interval"])
        assert row[3].endswith(f"% {low}–{high}")
        assert row[5:7] == [f"{bot['wins']}–{bot['draws']}–{bot['losses']}", str(bot["faults"])]
        keys = ["mean_score", "mean_margin", "adjusted_margin", "rating"]
        shown = [figure(cell.split(" ± ")[0]) for cell in row[7:]]
        assert shown == pytest.approx([bot[key] for key in keys], abs=0.51)
    heat = page.rows(".heat")
    for pair in standings["crosstable"]:
        cell = heat[names.index(pair["bot"])][1 + names.index(pair["opponent"])]
        assert figure(cell) == pytest.approx((pair["wins"] + pair["draws"] / 2) / 0.4, abs=0.51)
    assert len(page.texts(".band")) == 3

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
        for text in page.texts(".mistake")
    )

    def deficit(game):
        a, b = game["result"]["scores"]
        return {game["bots"][0]["name"]: b - a, game["bots"][1]["name"]: a - b}.get(names[-1], 0)

    page.press("ESCAPE")
    page.settle()
    page.click(".summary:last-child .losses a")
    assert totals(page) == max(finished, key=deficit)["result"]["scores"]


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


def test_a_game_with_no_board_is_shown_as_text(page):
    standings = report("-a", "yut-solver", "-b", "yut-random", "--rules", "yut", "--games", 6)
    page.open("report.html")
    assert page.text(".answer") == standings["answer"]
    claim, evidence = standings["match"]["sentence"].split(": it ")
    assert f"{claim}." == standings["answer"] and page.text(".verdict") == f"It {evidence}"
    page.click(".losses a")
    game = game_lines("run")[int(re.search(r"game=(\d+)", page.address())[1]) - 1]
    assert [figure(text) for text in page.texts(".score")] == game["result"]["scores"]

    ref("replay", "run", "--id", game["id"], "--html", "game.html")
    page.open("game.html", "#step=1")
    told = ref("replay", "run", "--id", game["id"], "--stdin", "a").stdout
    heard, move, _ = page.texts(f"{PLAYERS[0]} pre")
    assert told.startswith(f"READY\n{heard}") and page.texts(".moves pre")[0] == move
    assert f'"{move}"' in json.dumps(game["rounds"][:2])
    assert "Yacht Auction only" in refusal("report", "run", "--luck", "--html", "report.html")


def test_the_report_compares_candidates_and_marks_a_bot_that_never_started(page):
    bots = ["weighted", "random", "false", "greedy"]
    standings = report("tournament", *bots, "--candidates", 3, "--games", 12)
    page.open("report.html")
    assert page.text(".answer") == standings["answer"] == "weighted is the best candidate."
    for row, pair in zip(page.rows(".candidates"), standings["candidates"], strict=True):
        assert row[:3] == [pair["bot"], pair["rival"], pair["answer"]]
        assert figure(row[3].split(" ± ")[0]) == pytest.approx(100 * pair["score"], abs=0.51)
    assert page.text("h1") == "3 candidates against 1 opponent"
    assert page.texts(".trend .entrant") == bots[:3] and "Sorted by rating" in page.text("main")
    marked = [row[1] for row in page.rows(".standings") if "never started" in row[1]]
    assert marked == ["false never started"]

    page.open("report.html", width=360)
    page.evaluate("document.querySelector('.candidates').scrollIntoView()")
    page.each(".scroller", "e.scrollLeft = 999")
    assert page.shows(".candidates .entrant, .candidates td")


def test_a_crowd_of_noisy_bots_stays_under_2_mb(page):
    bots = [mock("stderr-each", 2000)] * 260
    report("tournament", *bots, "--format", "swiss", "--rounds", 1, "--games", 1)
    journal = Path("run/games.jsonl")
    journal.write_text(journal.read_text().replace("xxxx", "<é<"))  # the dearest to embed
    ref("report", "run", "--html", "report.html")
    assert Path("report.html").stat().st_size < 2_000_000
    page.open("report.html")
    assert len(page.rows(".heat")) == 24 and "24 of the 260 bots" in page.text("main")
    page.click(".mistakes a")
    assert re.fullmatch(r"begin \d+\n[<é]+ \[…\] [<é]+\nend \d+\n", page.texts("pre")[0])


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
    assert len(page.texts(".league circle")) == 3 and len(page.texts(".heat tbody tr")) == 3
    page.click("a[href*='part=1']")
    assert "greedy" in page.text(PLAYERS[0]) and "sample" in page.text(PLAYERS[1])


def test_a_teams_logs_are_about_the_team(page):
    for number in range(26):
        bots = ("greedy", "weighted") if number < 24 else ("weighted", "sample")
        write_log(f"logs/{number}.log", "us", f"team {number}", number, bots)
    Path("logs/broken.log").write_text(Path("logs/0.log").read_text().replace("BID", "BAD", 1))
    warnings = ref("report", "logs", "--html", "report.html").stderr
    (us,) = (bot for bot in ref_json("standings", "logs")["bots"] if bot["name"] == "us")
    page.open("report.html", width=360)
    assert us["rank"] > 12 and page.text("h1") == "us against 26 opponents"
    for section in ".standings", ".heat", ".scores", ".margins", ".summary h2":
        assert page.texts(f"{section} .entrant")[0] == "us"
    assert len(page.texts(".summary")) == 1 and len(page.texts(".losses a")) == 3
    wins = us["wins"] - page.rows(".heat")[0].count("100.0")
    assert f"3 of the 26 games, in which us is {wins}–0–{3 - wins}" in page.text(".crosstable")
    assert "broken.log" in warnings and page.texts(".warnings li") == warnings.splitlines()
    assert "no time limit" not in page.text(".facts") and not page.overflows()
    assert not re.search(r"\d{4}", page.text(".findings"))

    assert ref(*shlex.split(page.texts(".report > .note code")[-1])[1:])
    name = page.texts(".losses a")[0]
    page.click(".losses a")
    assert re.fullmatch(r"\d+\.log", name) and f"logs/{name}" in page.text(".facts")


def test_a_report_on_reruns_counts_the_takeovers(page):
    play("greedy", mock("exit", 1, "at", 6))
    ref("rerun", "game.json", "-a", "greedy", "--stand-in", "sample", "--replay", "again.json")
    ref("report", "game.json", "again.json", "--html", "report.html")
    page.open("report.html")
    assert "a stand-in took over in 1 of the 2 games" in page.text(".warnings")


def test_the_page_has_the_figures_and_notes_of_the_text(page):
    bots = ["stones-solver", "stones-random", "stones-random"]
    report("tournament", *bots, "--rules", "stones", "--games", 16)
    table, cross = (part.splitlines() for part in ref("standings", "run").stdout.split("\n\n")[1:])
    page.open("report.html")

    def figures(text):
        return re.findall(r"\d[\d.]*", text.replace(",", ""))

    rows = page.rows(".standings") + page.rows(".heat")
    for line, row in zip(table[1:4] + cross[1:], rows, strict=True):
        assert sorted(figures(line)) == sorted(figures(" ".join(row)))
    assert page.text(".standings-notes") == " ".join(table[4:])
