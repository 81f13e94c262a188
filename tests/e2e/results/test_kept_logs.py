"""Logs as teams keep them: under titles, without scores, and among other files."""

import re
import shutil
from pathlib import Path

import pytest

from support import OWN_DATA, SLOW_CLOCK, ref, ref_json, refusal

LOGS = {
    "yacht": OWN_DATA / "tool-games/whole-game/expected.log",
    "mushroom": OWN_DATA / "mushroom/tool-games/01-sample.log",
    "connexion": OWN_DATA / "connexion/tool-games/01-whole-game.log",
    "next-nation": OWN_DATA / "next-nation/tool-games/01-raid.log",
}
every_game = pytest.mark.parametrize("rules", LOGS)
TRACEBACK = ["Traceback (most recent call last):", '  File "bot.py", line 7, in f', "KeyError: 3"]


def save(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@every_game
def test_titles_change_nothing(rules):
    text = LOGS[rules].read_text()
    plain = ref_json("replay", LOGS[rules])
    titles = ["Battle 12\n=====\n", "[12번 경기] FIRST vs SECOND\n\n", "ROUND 1\n", "// won\n"]
    for number, title in enumerate(titles):
        assert (
            ref_json("replay", save(f"logs/{number}.txt", title + text), "--rules", rules) == plain
        )
    save("logs/no-ending", titles[0] + text)
    save("logs/game.out", text)
    assert ref("verify", "logs").stdout == "1 game verified; 5 given twice, and counted once.\n"
    lines = text.splitlines(keepends=True)
    assert "bad.txt:10: " in refusal("replay", save("bad.txt", titles[0] + "".join(lines[:8])))


@pytest.mark.parametrize("rules", ["yacht", "mushroom", "connexion"])
def test_a_log_may_end_at_finish_but_nowhere_else(rules):
    lines = LOGS[rules].read_text().splitlines(keepends=True)
    end = lines.index("FINISH\n")
    whole = ref_json("replay", LOGS[rules])
    assert ref_json("replay", save("a.log", "".join(lines[: end + 1]))) == whole
    for cut in lines[:end], lines[: end + 2]:
        assert "cut short" in refusal("replay", save("a.log", "".join(cut)))
    assert "FINISH" in refusal("replay", save("a.log", "".join(lines[: end - 1]) + "FINISH\n"))


@every_game
def test_what_looks_like_a_log_is_never_passed_over(rules):
    text = LOGS[rules].read_text()
    beheaded = re.sub(r"^(\[.*|INIT .*|MAP|ROUND 1)\n", "", text, flags=re.M)
    save("logs/good.txt", text)
    save("logs/notes.txt", "FIRST we won, and SECOND we lost.\n")
    save("logs/notes.md", "A log starts like this:\n" + text[:150])
    save("logs/input.txt", ref("replay", LOGS[rules], "--stdin", "a").stdout)
    assert "skipped 3 other files" in ref("list", "logs").stderr
    for damaged in beheaded, text.encode("utf-16-le"), "title\n" * 50 + text:
        save("logs/bad.txt", damaged)
        said = refusal("list", "logs")
        assert "1 file that cannot be read" in said and "logs/bad.txt" in said
        assert rules == "yacht" or "ROUND" not in said


def test_a_forfeit_after_lost_moves_is_not_one_at_ready():
    text = (OWN_DATA / "mushroom/tool-games/03-bare-edge.log").read_text()
    damaged = text.replace("INIT", "NIT").replace("Not fit", "TLE")
    assert "expected INIT" in refusal("replay", save("a.log", damaged))


def test_rules_settle_what_a_log_does_not_show():
    save("a.log", "Game 3\nABORT FIRST TLE\n")
    assert ref_json("replay", "a.log", "--rules", "connexion")["rules"] == "connexion"
    assert ref_json("list", "a.log", "--rules", "connexion")["games"][0]["rules"] == "connexion"
    assert "not of yacht" in refusal("replay", LOGS["mushroom"], "--rules", "yacht")
    assert "of yacht" in refusal("verify", LOGS["mushroom"], "--rules", "yacht")
    assert "not a replay or a log of a game that ref knows" in refusal(
        "replay", save("b/b.log", "hello\n")
    )


@pytest.mark.parametrize(
    "opening, seat, ending",
    [
        ("ROUND 1\nROLL 11111 22222\n", "SECOND", "ABORT SECOND TLE\n"),
        ("INIT R1 Y3 B1 G4 Y1 G3 Y3 R1 Y2 R3\n", "FIRST", "ABORT FIRST TLE\n"),
        (None, "LEFT", "RESULT RIGHT_WIN WA\n"),
    ],
)
def test_a_timeout_is_shown_with_its_traceback(opening, seat, ending):
    opening = opening or LOGS["next-nation"].read_text().partition("TURN 1\n")[0]
    debug = "".join(f"# Debug {seat}: {line}\n" for line in TRACEBACK)
    for text in opening + debug + ending, opening + ending + debug:
        shown = ref("replay", save("a.log", text)).stdout.partition(" forfeits ")[2]
        assert "it crashed: KeyError at bot.py:7" in shown
        assert all(line in shown for line in TRACEBACK)
    assert "crashed" not in ref("replay", save("a.log", opening + ending)).stdout


def test_standings_see_damage_in_the_moves_of_a_stored_game():
    ref("-a", "greedy", "-b", "sample", "--games", 2, "--seed", 1, "--out", "run", *SLOW_CLOCK)
    lines = Path("run/games.jsonl").read_text()
    for old, new in ('"amount":', '"amount":9'), ('"deal"', '"dead"'):
        shutil.copytree("run", "copy", dirs_exist_ok=True)
        save("copy/games.jsonl", lines.replace(old, new, 1))
        for path in "copy", "copy/games.jsonl":
            assert "games.jsonl:1" in refusal("standings", path)
