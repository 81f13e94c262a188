"""Standing in for the contest's tool, and reading files as people save them."""

import json
import re
import resource
from pathlib import Path

import pytest

from support import CONTEST_DATA, EXAMPLE_DEAL, ROOT, SANITIZED, SLOW_CLOCK
from support import mock, needs_contest_data, ref, ref_json, refusal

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


@needs_contest_data
def test_every_scripted_game_gives_the_tools_log():
    cases = sorted(CONTEST_DATA.glob("tool-games/*"))
    assert len(cases) == 10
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


@needs_contest_data
def test_server_logs_verify_until_they_are_changed():
    logs = sorted(CONTEST_DATA.glob("server-logs/**/*.log"))
    assert len(logs) == 43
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
    for deal in folder.glob("deal-*"):
        assert example_scores("-a", "sample", "-b", "sample", "-i", deal) == [19000, 30372]
    assert example_scores("-c", "config-cp949.ini", cwd=folder) == [19000, 30372]
    said = refusal("-a", "sample", "-b", "sample", "-i", folder / "refuse-eleven-rows.txt")
    assert "refuse-eleven-rows.txt:11: the deal ends after 11 rows, but needs 12" in said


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
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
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
    assert "to be legal" in ref("verify", "-", input=json.dumps(replay), status=1).stdout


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
