"""The Mushroom Game and Connexion, against their contest tools' games and our own."""

import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest

from support import records_verified, CONTEST_DATA, ROOT, SLOW_CLOCK, game_lines, needs_contest_data
from support import OWN_DATA, own_and_contest_data, ref, ref_json, refusal

both_games = pytest.mark.parametrize("rules", ["mushroom", "connexion"])
PASS = "-1 -1 -1 -1"


def bots(rules, a="random", b="sample"):
    return ["--rules", rules, "-a", f"{rules}-{a}", "-b", f"{rules}-{b}", *SLOW_CLOCK]


def saying(*lines, then="cat >/dev/null"):
    return f"printf '%s\\n' {shlex.join(lines)}; {then}"


def untimed(text):
    """The lines of a log or of a bot's input, less times, comments and commands."""
    lines = [line for line in text.splitlines() if not re.match(r"#|\[FIRST|\[SECOND", line)]
    timed = r"^((?:FIRST|SECOND|OPP) .*) \d+$|^(TIME) .*"
    return [re.sub(timed, r"\1\2", line) for line in lines]


def play_script(rules, case):
    """Bots that say at once what the tool's bots said in time, and keep what they are sent."""
    log = case.with_suffix(".log").read_text()
    options = ["--rules", rules, "-i", case, "-l", "-", *SLOW_CLOCK]
    for seat, (letter, name) in enumerate(zip("ab", ("first", "second"))):
        said, listen = case.with_suffix(f".{name}.stdout"), f"cat > {name}.stdin"
        moves = re.findall(rf"^{name.upper()} (.*) \d+$", log, re.M)
        replies = moves if rules == "mushroom" else [f"PUT {move[:6]}" for move in moves]
        is_blamed = re.search(rf"^ABORT ({seat}|{name.upper()}) ", log, re.M)
        if is_blamed and "ready-late" in case.name:
            options += [f"-{letter}", listen, f"--ready-ms-{letter}", 1]
        elif is_blamed and re.search("bank-overrun|real-bots", case.name):
            bot = saying("OK", *replies, then=listen)
            options += [f"-{letter}", bot, f"--move-ms-{letter}", 100, "--bank-ms", 1]
        elif said.exists():
            options += [f"-{letter}", f"cat {shlex.quote(str(said))}; {listen}"]
        else:
            bot = saying("no" if "ready" in case.name else "OK", *replies, then="exit 3")
            options += [f"-{letter}", bot if is_blamed else saying("OK", *replies)]
    return ref(*options).stdout


@own_and_contest_data
@both_games
def test_the_tools_games_give_its_logs_and_its_messages(rules, data):
    cases = sorted((data / rules / "tool-games").glob("*.input"))
    assert len(cases) > (20 if data == CONTEST_DATA else 2)
    for case in cases:
        log = play_script(rules, case)
        assert untimed(log) == untimed(case.with_suffix(".log").read_text()), case
        for seat in ("first", "second"):
            sent = case.with_suffix(f".{seat}.stdin")
            if sent.exists() and "ready-late" not in case.name:  # it may be ended unheard
                assert untimed(Path(f"{seat}.stdin").read_text()) == untimed(sent.read_text()), case


@own_and_contest_data
@both_games
def test_the_contests_logs_verify_and_come_back_unchanged(rules, data):
    logs = sorted((data / rules).glob("*/*.log"))
    assert records_verified(data / rules) == len(logs)
    for log in logs:
        replay = ref("replay", log, "--json").stdout
        assert json.loads(replay)["rules"] == rules
        again = ref("replay", "-", "-l", "-", input=replay).stdout
        assert sorted(again.splitlines()) == sorted(log.read_text().splitlines()), log
        sent = log.with_suffix(".second.stdin")
        if sent.exists():  # with the very times and banks
            assert ref("replay", log, "--stdin", "b").stdout == sent.read_text(), log


@needs_contest_data
@both_games
def test_the_sample_plays_as_the_contests(rules):
    case = CONTEST_DATA / rules / "tool-games" / "01-sample"
    log = ref(*bots(rules, "sample"), "-i", f"{case}.input", "-l", "-").stdout
    assert untimed(log) == untimed(Path(f"{case}.log").read_text())


def test_the_mushroom_sample_takes_the_first_pair_side_by_side():
    case = OWN_DATA / "mushroom" / "tool-games" / "01-sample"
    log = ref(*bots("mushroom", "sample"), "-i", f"{case}.input", "-l", "-").stdout
    assert untimed(log) == untimed(Path(f"{case}.log").read_text())


def test_the_connexion_sample_scores_as_in_the_statements_example():
    deal = (
        "R1 Y3 B1 G4 Y1 B3 Y2 R3 G1 R2 G3 G1 R2 R1 B4 G4 "
        "B2 Y2 R3 Y4 B1 R4 B4 B2 Y4 G2 R4 Y3 G2 B3 G3 Y1\n"
        "G3 Y3 R1 Y2 R3 R1 Y1 B1 G1 R3 G2 Y4 Y2 Y3 B3 B2 "
        "B4 G2 R2 B4 R4 Y1 G4 R4 G3 Y4 G1 G4 B1 R2 B2 B3\n"
    )
    replay = ref_json(*bots("connexion", "sample"), "-i", "-", input=deal)
    assert replay["result"]["scores"] == [314, 270]


@pytest.mark.parametrize(
    "rules, bot, kind, last_line",
    [
        ("mushroom", saying("OK "), "bad-reply", "ABORT 0 TLE"),
        ("mushroom", "exit 3", "crash", "ABORT 0 TLE"),
        ("mushroom", saying("OK", then="exit 3"), "crash", "ABORT 0 Parse failed"),
        ("mushroom", saying("OK", "0 0 9 16"), "illegal-move", "ABORT 0 Sum not equals to 10"),
        ("mushroom", saying("OK", "0 0 0 17"), "illegal-move", "ABORT 0 Out of range"),
        ("connexion", saying("ok"), "bad-reply", "ABORT FIRST INVALID READY MESSAGE"),
        ("connexion", saying("OK", then="exit 3"), "crash", "ABORT FIRST TLE"),
        ("connexion", saying("OK", "PUT a1- R1"), "bad-reply", "ABORT FIRST CELL PARSE FAILED"),
        ("connexion", saying("OK", "PUT a1+ X0"), "bad-reply", "ABORT FIRST TILE PARSE FAILED"),
        ("connexion", saying("OK", "thinking"), "bad-reply", "ABORT FIRST PUT PARSE FAILED"),
    ],
)
def test_the_log_has_the_tools_word_and_the_replay_the_cause(rules, bot, kind, last_line):
    (fault,) = ref_json(*bots(rules), "-a", bot, "-l", "game.log")["result"]["faults"]
    assert (fault["seat"], fault["kind"]) == ("a", kind)
    assert Path("game.log").read_text().splitlines()[-1] == last_line
    assert ref_json("replay", "game.log")["result"]["winner"] == "b"


@both_games
def test_a_bank_that_runs_out_loses_at_once(rules):
    limits = ["--ready-ms", 60000, "--bank-ms", 50, "--move-ms-b", 0]
    seats = ["-a", saying("OK"), "-b", f"{rules}-sample"]
    replay = ref_json("--rules", rules, *seats, *limits, "-l", "game.log")
    (fault,) = replay["result"]["faults"]
    assert (fault["kind"], fault["round"], replay["limits"]["bank_ms"]) == ("timeout", 1, 50)
    assert Path("game.log").read_text().endswith(" TLE\n")
    assert fault["detail"] == "no reply within 50 ms, which used up its time bank of 50 ms"


def test_check_shows_how_much_of_the_bank_a_bot_spends():
    options = ["--rules", "mushroom", "--games", 1, "--ready-ms", 60000, "--bank-ms"]
    assert (
        ref_json("check", saying("OK"), *options, 50, "--seed", 1, status=1)["bank_spent_ms"] == 50
    )
    said = ref("check", "mushroom-sample", *options, 600000).stdout
    assert re.search(r"bank +at most .* of 600000 ms: \d\d+% headroom", said)


def test_hints_fit_the_game():
    (fault,) = ref_json(*bots("mushroom"), "-a", saying("OK", "1,6,1,10"))["result"]["faults"]
    assert "debug" not in fault.get("hint", "")
    Path("board.txt").write_text("55555555555555555\n" * 10)
    assert "--rules mushroom" in refusal("-a", "sample", "-b", "sample", "-i", "board.txt")
    ref(*bots("mushroom"), "-l", "game.log")
    assert "--deals" in refusal(*bots("mushroom"), "-i", "game.log")
    nation = ["--rules", "next-nation", "-b", "next-nation-sample", *SLOW_CLOCK]
    said = ref(*nation, "-a", saying("OK", "COMMAND", "TRAIN 9", "END")).stdout
    assert "COMMAND / TRAIN 9 / END" in said


def test_options_that_a_game_lacks_are_refused():
    assert "yacht has no time bank" in refusal("-a", "sample", "-b", "sample", "--bank-ms", 5)
    assert "no size to choose" in refusal(*bots("mushroom"), "--NP", 30, "--KP", 5)


def test_both_lose_when_both_fail():
    for rules, ending in (
        ("mushroom", "ABORT 0 TLE\nABORT 1 TLE\n"),
        ("connexion", "ABORT FIRST INVALID READY MESSAGE\n"),
    ):
        seats = ["-a", saying("no"), "-b", saying("no")]
        result = ref_json(*bots(rules), *seats, "-l", "game.log")["result"]
        assert result["winner"] is None and len(result["faults"]) == 2
        assert Path("game.log").read_text().endswith(ending)
        assert len(ref_json("replay", "game.log")["result"]["faults"]) == 2


def test_a_log_that_ends_at_ready_is_of_the_game_of_those_beside_it():
    ref(*bots("connexion"), "-b", saying("no"), "-l", "a.log")
    assert ref_json("replay", "a.log")["rules"] == "yacht"
    ref(*bots("connexion"), "-l", "b.log")
    table = ref_json("standings", "a.log", "b.log")
    assert (table["rules"], table["games"], table["forfeits"]) == ("connexion", 2, 1)


def test_a_pass_that_a_server_wrote_twice_counts_once():
    board = "INIT" + " 55555555555555555" * 10
    moves = [f"FIRST {PASS} 7"] * 2 + ["SECOND 0 0 0 1 0"] + [f"FIRST {PASS} 1"] * 2
    ending = [f"SECOND {PASS} 0", "FINISH", "SCOREFIRST 0", "SCORESECOND 2", ""]
    Path("game.log").write_text(log := "\n".join([board, *moves, *ending]))
    assert "TIME 10000 9992" in ref("replay", "game.log", "--stdin", "b").stdout
    assert ref("replay", "game.log", "-l", "-").stdout == log


@pytest.mark.parametrize(
    "rules, pattern, change, complaint",
    [
        ("mushroom", r"^SCOREFIRST \d+", "SCOREFIRST 170", "the moves give FIRST a total of"),
        ("mushroom", r"^FIRST \d+ \d+ \d+ \d+", "FIRST 0 0 9 16", ":2: round 1: FIRST cannot play"),
        ("mushroom", r"^SECOND (?s:.*)", "ABORT 0 TLE\n", ":3: it is not the turn of FIRST"),
        ("mushroom", r"^FINISH\n", "", "expected FINISH"),
        ("mushroom", r"^(INIT \d+)\d", r"\1", ":1: expected INIT and 10 rows of 17 digits"),
        ("mushroom", r"^(FIRST .*) \d+", r"\1 soon", ":2: the time must be a whole number"),
        ("connexion", r"^(FIRST ... ..) ..", r"\1 X0", ":5: round 1: the draw"),
        ("connexion", r" X0 ", " R1 ", ":59: round 55: the bag is empty"),
        ("connexion", r"^SECOND .*\n", "", ":6: expected SECOND <cell> <tile> <drawn> <ms>"),
        ("connexion", r'"0-1"', '"1-0"', ":3: the game's result is 0-1"),
    ],
)
def test_a_changed_log_is_refused_at_its_line(rules, pattern, change, complaint):
    log = ref(*bots(rules), "--seed", 1, "-l", "-").stdout
    Path("game.log").write_text(re.sub(pattern, change, log, count=1, flags=re.M))
    done = ref("verify", "game.log", status=None)
    assert done.returncode and complaint in done.stdout + done.stderr


@both_games
def test_a_broken_row_of_a_deal_is_not_taken_for_a_title(rules):
    ref(*bots(rules), "--seed", 1, "--replay", "game.json")
    deal = ref("replay", "game.json", "--deal").stdout
    Path("deal.txt").write_bytes(f"My deal\r\n\r\n{deal}".encode("utf-16"))
    assert ref_json(*bots(rules), "-i", "deal.txt")["deal"] == deal.splitlines()
    Path("deal.txt").write_text(f"Z{deal[1:]}{deal}")
    assert "deal.txt:1:" in refusal(*bots(rules), "-i", "deal.txt")


def test_each_tools_config_is_read_in_its_own_way():
    Path("setting.ini").write_text(
        "my settings\nEXEC1=mushroom-search\nEXEC1=mushroom-random\nEXEC2=mushroom-sample\nX=1\n"
    )
    done = ref("--rules", "mushroom", *SLOW_CLOCK)
    assert "mushroom-random" in done.stdout and "ref ignores" in done.stderr

    Path("own").mkdir()
    Path("own/reply").write_text("here\n")
    lines = ["EXEC1=cat reply -", "EXEC1=connexion-random", "EXEC2=connexion-sample", "CWD1=own"]
    Path("config.ini").write_text("\n".join(lines))
    played = ["--rules", "connexion", "-c", "config.ini", *SLOW_CLOCK]
    assert ref_json(*played)["result"]["faults"][0]["sent"] == "here"
    Path("reply").write_text("there\n")
    assert ref_json(*played, "--cwd1", ".")["result"]["faults"][0]["sent"] == "there"
    Path("config.ini").write_text("\n".join([*lines, "X=1"]))
    assert "config.ini:5: unknown key" in refusal(*played)


@pytest.mark.parametrize(
    "rules, scores",
    [
        ("mushroom", [[104, 13], [16, 95], [54, 21], [20, 57], [74, 29], [25, 84]]),
        ("connexion", [[94, 380], [342, 100], [302, 186], [192, 336], [486, 88], [90, 386]]),
    ],
)
def test_the_bundled_bots_play_as_they_always_have(rules, scores):
    entrants = [f"{rules}-{kind}" for kind in ("search", "random", "sample")]
    table = ref_json(
        "tournament",
        *entrants,
        "--rules",
        rules,
        "--games",
        2,
        "--seed",
        1,
        "--out",
        "run",
        *SLOW_CLOCK,
    )
    assert [game["result"]["scores"] for game in game_lines("run")] == scores
    assert (table["bots"][0]["name"], table["bots"][0]["wins"]) == (entrants[0], 4)
    schema = json.loads((ROOT / "replays" / "replay.schema.json").read_text())
    jsonschema.validate(game_lines("run")[0], schema)
    assert "6 games verified" in ref("verify", "run").stdout


@both_games
def test_a_forfeit_from_a_log_is_rerun_to_its_end(rules):
    ref(*bots(rules), "-a", saying("OK", "oops"), "-l", "game.log")
    again = ref_json("rerun", "game.log", "-a", f"{rules}-random", *SLOW_CLOCK)
    assert again["result"]["status"] == "finished"
    assert ref_json("check", f"{rules}-random", "--rules", rules, "--games", 6, *SLOW_CLOCK)[
        "passed"
    ]
