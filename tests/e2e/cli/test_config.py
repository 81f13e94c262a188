"""Standing in for the contest's tool, and reading files as people save them."""

import json
import os
import re
import resource
from pathlib import Path

import pytest

from support import BIN, CONTEST_DATA, EXAMPLE_DEAL, ROOT, SANITIZED, SLOW_CLOCK
from support import (
    game_lines,
    mock,
    needs_contest_data,
    own_and_contest_data,
    ref,
    ref_json,
    refusal,
)

DEAL = EXAMPLE_DEAL.read_text()
FINISHED = ROOT / "replays" / "examples" / "finished.json"
SCRIPTED = ["-a", "cat first.txt; cat >/dev/null", "-b", "cat second.txt; cat >/dev/null"]


def without_comments(log):
    return [line for line in log.splitlines() if not line.startswith("#")]


def example_scores(*arguments, **options):
    return ref_json(*arguments, "--replay", "/dev/null", **options)["result"]["scores"]


@needs_contest_data
def test_the_contests_log_apart_from_the_commands():
    log = ref("-a", "sample", "-b", "sample", "--stdio", input=DEAL).stdout
    expected = (CONTEST_DATA / "example-sample-vs-sample.log").read_text()
    assert log.splitlines()[2:] == expected.splitlines()[2:]


@own_and_contest_data
def test_every_scripted_game_gives_the_tools_log(data):
    cases = sorted(data.glob("tool-games/*"))
    assert len(cases) == (10 if data == CONTEST_DATA else 2)
    for case in cases:
        files = ["-i", "input.txt", "-l", "-", "--replay", "/dev/null"]
        log = ref(*SCRIPTED, *files, *SLOW_CLOCK, cwd=case).stdout
        assert without_comments(log) == without_comments((case / "expected.log").read_text())


def check_log_and_its_forgeries(text):
    Path("true.log").write_text(text)
    ref("verify", "true.log")
    as_json = ref("replay", "true.log", "--json").stdout
    assert ref("replay", "-", "--log", "-", input=as_json).stdout == text
    die = re.sub(r"(ROUND 7\nROLL )(.)", lambda m: m[1] + str(int(m[2]) % 6 + 1), text)
    total = re.sub(r"(SCORESECOND )(.*)", lambda m: m[1] + str(int(m[2]) + 1), text)
    for forged in (die, total):
        Path("forged.log").write_text(forged)
        assert re.match(r"forged.log:\d+: ", ref("verify", "forged.log", status=1).stdout)


@own_and_contest_data
def test_server_logs_verify_until_they_are_changed(data):
    logs = sorted(data.glob("server-logs/**/*.log"))
    assert len(logs) == (43 if data == CONTEST_DATA else 2)
    for log in logs:
        check_log_and_its_forgeries(log.read_text())


def test_logs_in_the_servers_style():
    body = ref("replay", FINISHED, "-l", "-").stdout.replace("FINISH\n", "")
    check_log_and_its_forgeries(body.replace("COMMAND: ", "Team "))
    check_log_and_its_forgeries("".join(body.splitlines(keepends=True)[3:]))
    replay = ref_json("replay", "true.log")
    assert replay["seed"] is None and replay["limits"] is None
    assert replay["deal"][0]["tie"] is None and replay["rounds"][0]["bids"][0]["ms"] is None


@needs_contest_data
def test_the_saved_files_behave():
    folder = CONTEST_DATA / "saved-files"
    swapped = folder / "deal-columns-swapped.csv"  # the others hold the example's deal
    rows = [row.split(",") for row in swapped.read_text().split()[1:]]
    Path("twin").write_text("".join(f"{a} {b} {tie}\n" for b, a, tie in rows))
    deals = [ref_json("-a", "sample", "-b", "sample", "-i", i)["deal"] for i in (swapped, "twin")]
    assert deals[0] == deals[1]
    for deal in set(folder.glob("deal-*")) - {swapped}:
        assert example_scores("-a", "sample", "-b", "sample", "-i", deal) == [19000, 30372]
    assert example_scores("-c", "config-cp949.ini", cwd=folder) == [19000, 30372]
    said = refusal("-a", "sample", "-b", "sample", "-i", folder / "refuse-eleven-rows.txt")
    assert "refuse-eleven-rows.txt:11: the deal ends after 11 rows, but needs 12" in said
    assert ref_json("-c", folder / "config-quoted-command.ini")["bots"][0]["name"] == "weighted"
    stones = ["--rules", "stones", "-a", "stones-random", "-b", "stones-random", "-i"]
    assert ":1: n must be" in refusal(*stones, folder / "refuse-stones-bad-first-row.txt")


@pytest.mark.parametrize(
    "first, second, ending",
    [
        ("READY", "OK", ["ABORT FIRST INVALID READY MESSAGE"]),
        ("OK|BID A 1", "OK|BID A 100001", ["ABORT SECOND BID PARSE FAILED"]),
        ("OK|BID A 1|BID A 1|PUT ONE 1", "{}PUT ONE 15336", ["ABORT FIRST PUT PARSE FAILED"]),
        ("OK| BID A +01\r|BID  A 1|PUT ONE 66666", "{}PUT ONE 15336", ["ABORT FIRST NO SUCH DICE"]),
        (
            "OK|BID A 1|BID A 1|PUT ONE 35561|BID A 1|PUT ONE 66666",
            "{}PUT ONE 15336|BID B 0|PUT TWO 33164",
            ["ABORT FIRST RULE ALREADY USED"],
        ),
        (
            "OK|BID A 1|BID A 1|PUT ONE 66666",
            "{}put",
            ["# Both failed: FIRST NO SUCH DICE", "ABORT SECOND PUT PARSE FAILED"],
        ),
    ],
)
def test_forfeits_in_the_log(first, second, ending):
    Path("first.txt").write_text(first.replace("|", "\n") + "\n")
    Path("second.txt").write_text(second.format("OK|BID B 0|BID B 0|").replace("|", "\n") + "\n")
    ref(*SCRIPTED, "-i", EXAMPLE_DEAL, "-l", "game.log", *SLOW_CLOCK)
    lines = Path("game.log").read_text().splitlines()
    assert lines[-len(ending) :] == ending
    assert lines[2] == ('[RESULT "0-1"]' if "FIRST" in ending[-1] else '[RESULT "1-0"]')
    assert len(ref_json("replay", "game.log")["result"]["faults"]) == len(ending)
    assert "a log alone cannot prove" in ref("verify", "game.log").stdout


def test_a_folder_is_searched_for_records():
    ref("-a", "sample", "-b", "sample", "-l", "log.txt", "--replay", "/dev/null")
    Path("input.txt").write_text(DEAL)
    assert "1 game verified" in ref("verify", ".").stdout
    assert "overwritten" in refusal("replay", "log.txt", "--log", "./log.txt")


def test_a_crash_and_stderr_in_the_log():
    log = ref("-a", "sample", "-b", mock("exit", 1), "-s", "true", input=DEAL).stdout
    assert log.endswith("# Debug SECOND: last words\nABORT SECOND RUNTIME ERROR\n")


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gaps": lambda text: text.replace("\n", " \n\n  # note\n\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "cp949 comment": lambda text: ("# 연습용\n" + text).encode("cp949"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_every_file_reads_the_same_however_it_is_saved(how):
    log = ref("replay", FINISHED, "-l", "-").stdout
    config = "input = deal\nExec1=sample P1\nEXEC2=sample\nLOG=out.log\n"
    roster = "greedy\n[two words]\ncommand = random --seed 3\n"
    files = {"deal": DEAL, "config": config, "log": log, "json": FINISHED.read_text()}
    for name, text in {**files, "roster": roster}.items():
        Path(name).write_bytes(SAVED_AS[how](text))
    assert example_scores("-c", "config") == [19000, 30372] and Path("out.log").exists()
    assert ref("replay", "log", "-l", "-").stdout == ref("replay", "json", "-l", "-").stdout == log
    table = ref_json("tournament", "--roster", "roster", "--games", 1)
    assert {bot["name"] for bot in table["bots"]} == {"greedy", "two words"}


@pytest.mark.parametrize(
    "text",
    [
        "Practice deal 2025\nA;B;tie\n" + DEAL.replace(" ", ";") + ";;\n",
        re.sub(r"(\d+)", r'"\1"', DEAL).replace(" ", ","),
        DEAL + "rows after the twelfth are ignored\n",
    ],
)
def test_deals_from_spreadsheets(text):
    assert example_scores("-a", "sample", "-b", "sample", "-i", "-", input=text) == [19000, 30372]


def test_flags_win_over_the_config():
    Path("config").write_text("INPUT=absent\nEXEC1=./absent\nEXEC2=sample\n")
    assert example_scores("-c", "config", "-a", "sample", "-i", EXAMPLE_DEAL) == [19000, 30372]


@pytest.mark.parametrize(
    "option, text, said",
    [
        ("-i", "", "file:1: the deal ends after 0 rows"),
        ("-i", DEAL.replace("35561", "3556l") + DEAL, "file:1: group A must be five digits"),
        ("-i", DEAL.replace("35561", "NaN") + DEAL, "file:1: group A must be five digits"),
        ("-i", DEAL.replace("46146", "#N/A") + DEAL, "file:3: group B must be five digits"),
        ("-i", DEAL.replace("\n", "\n#REF!,#REF!,0\n", 1), "file:2: group A must be five digits"),
        ("-i", DEAL.replace("46146", "46147"), "file:3: group B must be five digits"),
        ("-i", DEAL.replace("45446 1", "45446 2"), "file:4: the tie bit must be 0 or 1"),
        ("-i", DEAL.replace("45446 1", "45446 ?"), "file:4: '?' must be filled in"),
        ("-i", DEAL[:-3], "file:12: expected two groups and a tie bit"),
        ("-i", "1\n\0\0\0\1\2", "file:2: holds a NUL byte"),
        ("-c", "\nEXCE1=a", "file:2: unknown key 'EXCE1'"),
        ("-c", "LOG=a\nlog=b", "file:2: LOG was set to something else on line 1"),
        ("-c", "EXEC1 ./a", "file:1: expected KEY=value"),
    ],
)
def test_wrong_deals_and_configs(option, text, said):
    Path("file").write_text(text)
    assert said in refusal("-a", "sample", "-b", "sample", option, "file")


@pytest.mark.parametrize(
    "old, new, status, said",
    [
        ('"version": 1', '"version": 2', 2, ":2: .version: format version 2 is newer"),
        ('"id": 1', '"id": 1, "id": 2', 2, ":4: .id: appears twice"),
        ('"rules": "yacht"', '"rules": "go"', 2, 'no game called "go"'),
        ('"seed": "2025"', '"seed": "2026"', 1, ":12: .deal[0]: round 1: this is not what seed"),
        ('"amount":', '"amount":9999', 1, ":26: .rounds[0].bids: round 1: seat a cannot play"),
        ('"points":', '"points":1', 1, ":27: .rounds[1].puts[0].points: round 2: seat a's put"),
        ('"round":5', '"round":6', 1, ":30: .rounds[4].round: round 5 is next"),
        ('"scores":[', '"scores":[1', 1, ":10: .result.scores: the moves give seat a"),
        ('"finished"', '"interrupted"', 1, ".result.status"),
        ('"warnings": []\n}', '"warnings": []\n} x', 2, "not valid JSON"),
        ('"warnings": []\n}', '"warn', 2, "cut short"),
    ],
)
def test_verify_names_the_first_thing_wrong_in_a_replay(old, new, status, said):
    Path("game.json").write_text(FINISHED.read_text().replace(old, new, 1))
    done = ref("verify", "game.json", status=status)
    assert said in done.stdout + done.stderr
    assert said in refusal("replay", "game.json")


def test_verify_holds_a_fault_against_the_rules():
    replay = json.loads(FINISHED.with_name("forfeit.json").read_text())
    replay["result"]["faults"][0]["sent"] = "PUT YACHT 12223"
    assert "is legal" in ref("verify", "-", input=json.dumps(replay), status=1).stdout


def test_a_log_cut_short_anywhere_is_refused():
    lines = ref("replay", FINISHED, "-l", "-").stdout.splitlines(keepends=True)
    for length in range(1, len(lines), 7):
        said = refusal("verify", "-", input="".join(lines[:length]))
        assert f"standard input:{length}: the log is cut short" in said
    assert "a log holds one game" in refusal("verify", "-", input="".join(lines * 2))


def test_huge_and_deep_input_is_refused_under_a_memory_cap():
    def cap():
        if not SANITIZED:  # which reserves terabytes
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

    with open("huge", "wb") as file:
        file.truncate(1 << 40)
    Path("deep").write_text('{"a":' + "[" * 100000)
    Path("wide").write_text('{"a":[' + "0," * 1500000 + "0]}")
    Path("long.jsonl").write_text("x" * (5 << 20))
    for name in ("huge", "deep", "wide", "long.jsonl", "/dev/zero"):
        assert "the limit of" in refusal("verify", name, preexec_fn=cap)
    for option in ("-i", "-c"):
        assert "limit of 1 MB" in refusal("-a", "sample", "-b", "sample", option, "huge")


def rearranged(header, order, separator=","):
    rows = [separator.join(row.split()[i] for i in order) for row in DEAL.splitlines()]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    "text",
    [
        rearranged("B,A,tie", (1, 0, 2)),
        rearranged('Deal 1\n"Tie bit";"Group B";"groupA";', (2, 1, 0), ";"),
        rearranged("a\ttiebreak\tb", (0, 2, 1), "\t"),
        rearranged("A vs B", (0, 1, 2)),
    ],
)
def test_a_header_gives_the_order_of_the_columns(text):
    assert example_scores("-a", "sample", "-b", "sample", "-i", "-", input=text) == [19000, 30372]


@pytest.mark.parametrize("header", ["B,A,coin", "group B group A tie", "B조,A조,동점"])
def test_an_unclear_order_of_columns_is_refused(header):
    said = refusal("-a", "sample", "-b", "sample", "-i", "-", input=rearranged(header, (1, 0, 2)))
    assert "input:1: this line seems to put the columns in another order than A,B,tie" in said


@pytest.mark.parametrize(
    "rules, title, bad, good",
    [
        ("stones", "variant,n", "erase 25", "take 4"),
        ("stones", "My deal of stones", "tkae 9", "take 4"),
        ("stones", "Practice", "divisor", "take 4"),
        ("yut", "Throws of game 2", "5 1 2 3 4 5 5 3 2 x", "5 1 2 3 4 5 5 3 2 4"),
        ("beads", "The target dish", "EEEE EWEE EEXE EEEE", "EEEE EWEE EEGE EEEE"),
    ],
)
def test_a_bad_first_row_is_no_title(rules, title, bad, good):
    game = ["--rules", rules, "-a", f"{rules}-random", "-b", f"{rules}-random", "-i", "-"]
    assert ref_json(*game, *SLOW_CLOCK, input=f"{title}\n{good}\n")["deal"] == [good]
    assert "standard input:2: " in refusal(*game, input=f"{title}\n{bad}\n{good}\n")


def test_a_configs_quotes_and_comments():
    Path("my bot").symlink_to(BIN / "sample")
    Path("deal").write_text(DEAL)
    Path("config").write_text(
        '[game] # first\nINPUT="deal" # mine\nEXEC1="sample P1"\nEXEC2="./my bot"\nLOG=game #1\n'
    )
    assert example_scores("-c", "config") == [19000, 30372] and Path("game #1").exists()


@pytest.mark.parametrize(
    "typed, name",
    [('"sample"', "sample"), ("'greedy' # mine", "greedy"), ('"weighted --share 0.2"', "weighted")],
)
def test_quotes_round_a_whole_command_are_dropped(typed, name):
    Path("config").write_text(f"EXEC1={typed}\nEXEC2=random\n")
    assert ref_json("-c", "config")["bots"][0]["name"].split()[0] == name


@pytest.mark.parametrize(
    "roster, first",
    [
        (b"[A] # first\ncommand = greedy\n[B]\ncommand = sample\n", "A"),
        ('[우리팀]\r\ncommand = "greedy"\r\n[B]\r\ncommand = sample\r\n'.encode("cp949"), "우리팀"),
    ],
)
def test_a_roster_with_a_comment_or_in_cp949(roster, first):
    Path("roster").write_bytes(roster)
    table = ref_json("tournament", "--roster", "roster", "--games", 1)
    assert {bot["name"] for bot in table["bots"]} == {first, "B"}


def test_a_deal_of_eleven_rows_is_refused():
    Path("deal").write_text("".join(DEAL.splitlines(keepends=True)[:11]))
    said = refusal("-a", "sample", "-b", "sample", "-i", "deal")
    assert "deal:11: the deal ends after 11 rows, but needs 12" in said


def test_a_file_that_does_not_convert_is_refused_with_its_line():
    Path("config").write_bytes(b"EXEC1=sample\nEXEC2=sample\nLOG=caf\xe9\n")
    said = refusal("-c", "config")
    assert "config:3: this line is not UTF-8" in said and "save the file as UTF-8" in said


@pytest.mark.parametrize("stray", [b"\xff\xfe", "한글".encode()[:-1], b"\0\r\x80"])
def test_a_logs_debug_lines_may_hold_any_bytes(stray):
    log = ref("-a", "sample", "-b", "sample", "--name-a", "우리", "-s", "true", input=DEAL).stdout
    start, rest = log.encode().split(b"\nROUND", 1)
    Path("log").write_bytes(start + b"\n# Debug FIRST: " + stray + b"\nROUND" + rest)
    assert ref_json("replay", "log")["result"]["scores"] == [19000, 30372]


def test_a_config_in_cp949_finds_its_files():
    Path("연습 판.txt").write_text(DEAL)
    Path("config").write_text("INPUT=연습 판.txt\nEXEC1=sample\nEXEC2=sample\n", "cp949")
    assert example_scores("-c", "config") == [19000, 30372]


@pytest.mark.parametrize(
    "escape, said",
    [
        (r"\uZZZZ", "four hexadecimal digits"),
        (r"\u12", "four hexadecimal digits"),
        (r"\u0000", "a NUL character"),
        ("\x01", "a control character"),
        (r"\ud800", ""),
    ],
)
def test_a_bad_escape_cuts_no_name_short(escape, said):
    log = ref("replay", FINISHED, "-l", "-").stdout.replace('"]', f'{escape}x"]', 1)
    replay = FINISHED.read_text().replace('"command":"', f'"command":"{escape}x', 1)
    for text in (log, replay):
        assert re.search(rf"standard input:\d+: .*{said}", refusal("verify", "-", input=text))


@pytest.mark.parametrize("number", ["01", "1.", "-.5", "1.e0", "\x011"])
def test_numbers_are_spelled_as_json_has_them(number):
    replay = FINISHED.read_text().replace('"id": 1', f'"id": {number}')
    assert "standard input:4: " in refusal("verify", "-", input=replay)


def test_verify_checks_a_stored_luck():
    ref("-a", "greedy", "-b", "sample", "--games", 2, "--luck", "--out", "run", *SLOW_CLOCK)
    games = game_lines("run")
    Path("lone.json").write_text(json.dumps(games[1]))
    assert "2 games verified; 1 given twice" in ref("verify", "run", "lone.json").stdout
    said = f".luck: the moves make it {games[1]['luck']}, not 900000"
    games[1]["luck"] = 900000
    Path("lone.json").write_text(json.dumps(games[1]))
    Path("run/games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))
    for path, line in (("lone.json", 1), ("run", 2), ("run/games.jsonl", 2)):
        assert f":{line}: {said}" in ref("verify", path, status=1).stdout
    forfeit = {**json.loads(FINISHED.with_name("forfeit.json").read_text()), "luck": 0}
    assert "only a finished game" in ref("verify", "-", input=json.dumps(forfeit), status=1).stdout


def test_nothing_in_a_folder_is_passed_over_in_silence():
    ref("-a", "greedy", "-b", "sample", "--games", 2, "--out", "all/run", *SLOW_CLOCK)
    Path("all/standings.json").write_text(ref("standings", "all/run", "--json").stdout)
    Path("all/GAME.JSON").write_text(FINISHED.read_text())
    Path("all/latest").symlink_to("run")
    os.mkfifo("all/pipe.log")
    said = "skipped 3 other files (all/latest, all/pipe.log, all/standings.json)"
    assert f"3 games verified; {said}" in ref("verify", "all").stdout
    assert f"3 games analysed; {said}" in ref("analyze", "all").stdout
    assert ref_json("analyze", "all")["other_files"] == 3
    Path("all/BAD.LOG").write_text("nonsense\n")
    Path("all/cut.json").write_text(FINISHED.read_text()[:30])
    said = refusal("verify", "all")
    assert "BAD.LOG:1: " in said and "cut.json:" in said


def test_an_invisible_character_in_a_reply_is_shown():
    bot = r"printf '\357\273\277OK\n'; cat >/dev/null"
    assert r"\ufeffOK" in ref("-a", bot, "-b", "sample", *SLOW_CLOCK).stdout
