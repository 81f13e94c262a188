"""Games under an outside judge."""

import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from processes import noted_pids, wait_for_the_end_of
from support import CONTEST_DATA, FIXTURES, PATIENCE, REF, ROOT, SLOW_CLOCK
from support import game_lines, needs_contest_data, needs_linux, ref, ref_json, refusal
from support import blocks, shell, start, wait_until

# A game in which each bot prints its score.
SCRIPT = """a=$($1) b=$($2) seed=$3
STEP
echo "$a $b" > "$4"
"""
JUDGE = ["--judge", "sh judge.sh {a} {b} {seed} {log}"]
MATCH = ["-a", "echo 2", "-b", "echo 1", "--name-a", "two", "--name-b", "one", "--seed", 1, *JUDGE]
FAILS_AT_TIMES = "case $seed$a in *[012]2) echo boom >&2; exit 3;; esac"


def write_judge(step=""):
    Path("judge.sh").write_text(SCRIPT.replace("STEP", step))


def results(bot):
    return bot["wins"], bot["draws"], bot["losses"], bot["faults"]


def read_all(logs):
    """Each log's winner, scores and faulty seats, or None for a void game."""
    for number, log in enumerate(logs):
        Path(f"{number}.in").write_bytes(log)
    Path("next").write_text("0")
    judge = ": {a} {b}; read n < next; echo $((n + 1)) > next; cp $n.in {log}"
    ref(*MATCH[:-1], judge, "--games", len(logs), "--unpaired", "-j", 1, "--out", "run")
    return [
        None if r["status"] == "void" else (r["winner"], r["scores"], seats_at_fault(r))
        for r in (line["result"] for line in game_lines("run"))
    ]


def seats_at_fault(result):
    return "".join(fault["seat"] for fault in result["faults"])


def test_results_are_read_by_the_first_rule_that_fits():
    forged = b"COMMAND LEFT START\nCOMMAND LEFT END\nABORT 1 x\n9 0\nCOMMAND LEFT START\n"
    cases = {
        b"-1.5 -0.25": ("b", [-1.5, -0.25], ""),
        b"\xef\xbb\xbf3 3\r\n\r\n# Debug FIRST: 9 0\n": (None, [3, 3], ""),
        b"1 2\nand more\n": None,
        b"nan 1\n": None,
        b"SCOREFIRST 5\nSCORESECOND -7\n1 2\n": ("a", [5, -7], ""),
        b'[RESULT "0-1"]\nSCOREFIRST 5\nSCORESECOND 4\n': ("b", [5, 4], ""),
        b"SCOREFIRST 5\nSCORESEC": None,
        b'[RESULT "*"]\nSCOREFIRST 5\nSCORESECOND 4\n': None,
        b'[RESULT "1-0"]\nABORT FIRST TLE\n': ("b", None, "a"),
        b"ABORT 0 TLE\nABORT 1 TLE\n": (None, None, "ab"),
        b"ABORT: FIRST timeout\n1 0\n": ("b", [1, 0], "a"),
        b"ABORT nobody\n1 0\n": None,
        b"RESULT LEFT_WIN\nRESULT RIGHT_WIN\n": None,
        b"RESULT DRAW WA\nRESULT DRAW WA\n": (None, None, ""),
        b"RESULT RIGHT_WIN WA\n# Debug LEFT: x\rABORT 1 x\n": ("b", None, "a"),
        b"# Debug FIRST: ABORT SECOND TLE\n# Debug FIRST: RESULT LEFT_WIN\n": None,
        b"# Debug FIRST: " + b" " * 5000 + b"ABORT 1 x\n0 1\n": ("b", [0, 1], ""),
        forged + b"COMMAND LEFT END\nRESULT RIGHT_WIN WA\n": ("b", None, "a"),
        forged + b"RESULT LEFT_WIN TURN_LIMIT\n": None,
        b"MAP\n51 9\n": None,
        b"1e13 0\n": None,
        b"0.0000001 0\n": ("a", [0, 0], ""),
        b"": None,
    }
    assert dict(zip(cases, read_all(list(cases)), strict=True)) == cases


@needs_contest_data
def test_every_contest_log_is_read():
    def expected(log):
        def lines(pattern):
            return re.findall(rf"^{pattern}", log, re.M)

        scores = [int(score) for score in lines(r"SCORE\w+ (\S+)")] or None
        faults = "a" * bool(lines("ABORT (0|FIRST)") or lines("RESULT RIGHT_WIN WA"))
        faults += "b" * bool(lines("ABORT (1|SECOND)") or lines("RESULT LEFT_WIN WA"))
        if faults:
            return {"a": "b", "b": "a", "ab": None}[faults], scores, faults
        if said := lines(r'\[?RESULT "?(1-0|0-1|1/2|LEFT|RIGHT|DRAW)'):
            return {"1-0": "a", "LEFT": "a", "0-1": "b", "RIGHT": "b"}.get(said[0]), scores, ""
        return scores and (
            None if len(set(scores)) == 1 else "ab"[scores[1] > scores[0]],
            scores,
            "",
        )

    logs = [path.read_bytes() for path in sorted(CONTEST_DATA.rglob("*.log"))]
    found = read_all(logs)
    assert found == [expected(log.decode(errors="replace")) for log in logs]
    assert len(found) > 100 and found.count(None) == 1  # the tool crashed


def test_a_single_game():
    write_judge()
    assert ref(*MATCH).stdout.startswith("two wins, 2 to 1.\n")
    assert Path("runs/two-vs-one-1.txt").read_text() == "2 1\n"
    game = ref_json(*MATCH[:-1], "echo {seed} 1.5", "--log", "kept")
    assert (game["result"]["winner_name"], game["result"]["scores"]) == ("one", [1, 1.5])
    assert Path("kept").read_text() == "1 1.5\n"
    # Neither the last log, nor one from a judge that then fails, is a result.
    assert "no readable result" in refusal(*MATCH[:-1], "true {log}", "--log", "kept")
    assert "status 1" in refusal(*MATCH[:-1], "echo 1 0 > {log}; false")


@pytest.mark.parametrize("form", ["{a}", '"{a}"', "'{a}'", '"$(printf %s {a})"'])
def test_a_blank_is_one_word_and_a_bot_enters_its_folder(form, tmp_path):
    folder = Path('it\'s "$x" `y` \\ {b}\t*')
    folder.mkdir()
    (folder / "data.bin").write_text("7")
    Path("other").write_text("3")
    write_judge('cd /; test $# = 4 || exit 1; a=$(sh -c "$1") b=$(sh -c "$2")')
    judge = "sh judge.sh " + " ".join(form.replace("{a}", x) for x in JUDGE[1].split()[2:])
    bots = ["-a", "cat data.bin", "--dir-a", folder, "-b", "cat 'other' | cat"]
    environment = {**os.environ, "TMPDIR": str(tmp_path / folder)}
    assert ref_json(*bots, "--judge", judge, env=environment)["result"]["scores"] == [7, 3]


def test_failures_count_apart_and_take_their_twins():
    # The first seat always wins, so any game too many shows.
    write_judge(FAILS_AT_TIMES + "\na=1 b=0")
    done = ref(*MATCH, "--games", 40, "--keep", 2, "--out", "run")
    void = [line["id"] for line in game_lines("run") if line["result"]["status"] == "void"]
    pairs = 20 - len(void)
    assert 0 < pairs < 20 and f"The judge failed in {len(void)} games" in done.stdout
    assert "status 3" in done.stderr and Path(f"run/logs/{void[-1]}.log").read_text() == "boom\n"
    assert set(os.listdir("run/logs")) == {f"{number}.log" for number in [1, 2, *void]}
    ref("league", "add", "run")
    for paths in (["run"], ["league"]):
        standings = ref_json("standings", *paths)
        assert [results(bot) for bot in standings["bots"]] == [(pairs, 0, pairs, 0)] * 2
        assert standings["judge_failures"] == standings["games_set_aside"] == len(void)
        assert standings["games"] == 2 * pairs and standings["complete"]

    # The same from a run that stopped within a pair, and from one that was damaged.
    whole, journal = ref_json("standings", "run"), Path("run/games.jsonl")
    lines = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join(lines[: void[0]]))
    assert ref_json("resume", "run") == whole
    journal.write_text("".join(lines[:2] + ["{}\n"] + lines[3:]))
    assert ref_json("resume", "run", "--repair") == whole
    for shard in (1, 2):
        ref(*MATCH, "--games", 40, "--keep", 2, "--shard", f"{shard}/2", "--out", shard)
    assert ref_json("merge", "--out", "merged", 1, 2) == whole
    assert sorted(os.listdir("merged/logs")) == sorted(os.listdir("run/logs"))


def test_failures_leave_a_gauntlet_and_a_test_even():
    write_judge(FAILS_AT_TIMES + "\na=${seed#${seed%?}} b=4")
    bots = ["echo 2", "echo 1", "echo 0"]
    found = ref_json("tournament", *bots, "--candidates", 2, "--games", 30, "--seed", 1, *JUDGE)
    assert found["games_set_aside"] == 3 * found["judge_failures"] > 0
    assert found["candidates"][0]["score"] == found["candidates"][0]["mean_margin"] == 0
    write_judge(FAILS_AT_TIMES)
    found = ref_json(*MATCH, "--sprt", "0,100")
    assert found["sprt"]["accepted"] == "H1" and found["games"] % 2 == 0 < found["judge_failures"]


def test_a_judge_that_keeps_failing_stops_the_run():
    write_judge("test -e mended || exit 1")
    said = refusal(*MATCH, "--games", 30, "--out", "run")
    assert "the judge keeps failing" in said and "ref resume run" in said
    assert "there is no result" in refusal(*MATCH, "--games", 2)
    Path("mended").touch()
    standings = ref_json("resume", "run", "--games", 40)
    assert standings["judge_failures"] == 10 and results(standings["bots"][0]) == (30, 0, 0, 0)
    standings = ref_json("resume", "run", "--repair")
    assert standings["judge_failures"] == 0 and results(standings["bots"][0]) == (40, 0, 0, 0)


@needs_linux
@pytest.mark.parametrize("number", [None, signal.SIGINT, signal.SIGKILL])
def test_the_whole_tree_of_a_judge_is_ended(number):
    write_judge('echo 1 0 > "$4"; setsid sleep 60 & echo $$ $! >> pids.log; sleep 60')
    if number:
        with start(*MATCH) as front:
            wait_until(noted_pids)
            front.send_signal(number)
            front.communicate(timeout=PATIENCE)
        assert front.returncode in (128 + number, -number)
    else:
        assert "limit of 300 ms" in refusal(*MATCH, "--judge-ms", 300)
    wait_for_the_end_of(noted_pids())


def test_a_judge_is_held_to_its_version():
    os.mkdir("project")
    os.chdir("project")
    write_judge()
    ref(*MATCH, "--games", 2, "--out", "run")
    os.chdir("..")
    os.rename("project", "moved")
    assert ref_json("resume", "moved/run", "--games", 4)["games"] == 4
    os.chdir("moved")
    write_judge("echo '# more' >> judge.sh")
    assert "the judge has changed" in refusal("resume", "run", "--games", 6)
    assert "is part of the judge" in refusal(*MATCH, "--games", 2)
    write_judge(": another")
    ref(*MATCH, "--games", 2, "--out", "other")
    assert "different judges" in refusal("standings", "run", "other")
    assert "cannot be combined" in refusal("standings", "run", FIXTURES / "v2" / "match")
    assert "different judges" in refusal("league", "add", "run", "other")
    assert "is a folder of runs" in refusal("league", "add", FIXTURES / "v2", "--league", "new")


def test_the_ruling_decides_and_no_moves_are_claimed():
    write_judge(
        'test $a -lt $b && echo RESULT LEFT_WIN > "$4" || echo RESULT RIGHT_WIN > "$4"\n'
        "echo $a $b; exit"
    )
    found = ref_json("compare", "echo 1", "echo 2", *JUDGE)
    assert (found["verdict"], found["margin_difference"]) == ("better", 1)
    ref(*MATCH, "--games", 2, "--out", "run")
    for paths in (["run"], ["run", "run"]):
        best = ref_json("standings", *paths)["bots"][0]
        assert (best["name"], best["wins"], best["mean_score"]) == ("one", 2, 1)

    same = ["compare", "echo 1", "echo 2", "--tolerance", 0.2, "--judge", "echo RESULT DRAW"]
    found = ref_json(*same, status=1)
    assert (found["verdict"], found["identical_deals"], found["repeatable"]) == ("equal", 0, False)
    assert ref_json("standings", found["path"])["bots"][0]["mean_score"] is None


def test_a_forfeit_stops_the_run_if_asked():
    write_judge("test $a = 1 && echo ABORT 0 TLE && exit")
    done = ref(*MATCH, "--games", 6, "--stop-on-fault", "--out", "run", status=1)
    assert (
        "one forfeits: TLE" in done.stdout
        and "1 timeout   the first: run/logs/2.log" in done.stdout
    )


def test_a_league_keeps_its_judge():
    write_judge()
    for score in (1, 2):
        Path("bot.sh").write_text(f"read greeting && echo OK || echo {score}")
        ref("league", "add", "sh bot.sh", "--name", f"v{score}")
    ref("league", "play", "--games", 4, *JUDGE)
    os.mkdir("elsewhere")
    ladder = ref_json("league", "play", "--games", 4, "--league", "../league", cwd="elsewhere")
    assert (ladder["bots"][0]["name"], *results(ladder["bots"][0])) == ("v2", 8, 0, 0, 0)
    assert len(os.listdir("league/logs")) == 8
    assert "the judge has changed" in refusal("league", "play", "--judge", "echo 1 0")


def test_tuning_by_wins_alone():
    write_judge(
        "case $seed in *0) exit 1;; esac\n"
        "test $a -gt $b && echo RESULT LEFT_WIN || echo RESULT RIGHT_WIN; exit"
    )
    task = ["echo {x}", "--param", "x=50:0:100", "--against", "echo 55", "--games", 100]
    found = ref_json("tune", *task, "--seed", 1, "--out", "run", *JUDGE)
    assert found["values"]["x"] > 55 and found["verdict"] == "better"
    assert found["judge_failures"] == len(os.listdir("run/logs")) > 0
    assert ref_json("resume", "run") == found


def test_what_needs_the_rules_or_the_bots_is_refused():
    limits = [
        "--move-ms 1",
        "--ready-ms-a 1",
        "--memory 9",
        "--clock cpu",
        "--trace t",
        "--sandbox",
    ]
    for option in [*limits, "--luck", "--sprt-margin 0,1", "--rules stones", "--deals x"]:
        said = refusal(*MATCH, "--games", 2, *option.split())
        assert f"{option.split()[0]} cannot go with --judge" in said
    assert "works only with --judge" in refusal(*MATCH[:-2], "--judge-ms", 5)
    assert "no such file" in refusal("-a", "python3 none.py", "-b", "sample", *JUDGE)
    old = FIXTURES / "v3" / "match"
    assert "--trace cannot" in refusal("resume", old, "--trace", "t")
    for words in (
        "verify",
        "analyze",
        "replay --id 1",
        "rerun --id 1 -a sample",
        "rerun --replace one --with sample",
    ):
        assert "needs the rules" in refusal(*words.split(), old)


def test_the_version_3_fixtures_open_whole():
    shutil.copytree(FIXTURES / "v3", "old")
    for name in ("match", "league"):
        standings = ref_json("standings", f"old/{name}")
        assert (standings["games"], standings["judge_failures"]) == (6, 1)
        assert [results(bot) for bot in standings["bots"]] == [(5, 1, 0, 0), (0, 1, 5, 1)]
    listed = {game["id"]: game["scores"] for game in ref_json("list", "old/match")["games"]}
    assert (listed[1], listed[6]) == ([2.5, 1.5], [None, None]) and len(listed) == 6
    os.chdir("old")
    assert ref_json("resume", "match", "--games", 10)["games"] == 8
    assert json.loads(Path("match/run.json").read_text())["version"] == 4


def test_the_recipes_work():
    tool = [REF, "--replay", os.devnull, *SLOW_CLOCK]
    Path("testing-tool.py").write_text(
        f"import os, sys\nos.execv({REF!r}, {tool!r} + sys.argv[1:])"
    )
    Path("make-input.py").write_text(f"print(open({str(FIXTURES / 'example-deal.txt')!r}).read())")
    os.mkdir("bots")
    for name in ("new", "old"):
        ref("starter", "python", f"bots/{name}.py")
    with open("bots/new.py", "a") as new:
        new.write("# This makes it another version.\n")
    page = (ROOT / "docs/reference/judge.md").read_text().replace("--games 20", "--games 2")
    with_seed, wrapper, with_input, _, _ = blocks(page, "sh")
    Path("judge.sh").write_text(wrapper)
    shell(with_seed.strip() + " --out seed")
    shell(with_input.strip() + " --out input || test $? = 1")
    for name in ("seed", "input"):
        assert [line["result"]["status"] for line in game_lines(name)] == ["finished"] * 2
        assert "2 games verified" in ref("verify", f"{name}/logs").stdout


# Like Mushroom's tool, it takes no flags. It is slow to read its settings, so that games which
# shared them would mix them up. Each bot prints its score.
SETTINGS_TOOL = """
import subprocess, time
time.sleep(0.1)
told = dict(line.strip().split("=", 1) for line in open("setting.ini"))
board = open(told["INPUT"]).read().split()
scores = [int(subprocess.check_output(told[key], shell=True)) for key in ("EXEC1", "EXEC2")]
with open(told["LOG"], "w") as log:
    print("INIT", *board, file=log)
    print(f"FINISH\\nSCOREFIRST {scores[0]}\\nSCORESECOND {scores[1]}", file=log)
"""


def test_the_recipe_for_a_tool_that_reads_only_its_settings(monkeypatch):
    os.mkdir("my temp")
    monkeypatch.setenv("TMPDIR", os.path.abspath("my temp"))
    Path("testing_tool.py").write_text(SETTINGS_TOOL)
    Path("make-input.py").write_text("import sys; print('board', sys.argv[1])")
    os.mkdir("bots")
    Path("bots/new.py").write_text("print(2)")
    Path("bots/old.py").write_text("print(1)")
    *_, wrapper, command = blocks((ROOT / "docs/reference/judge.md").read_text(), "sh")
    Path("with-settings.sh").write_text(wrapper)
    shell(command.strip().replace("--games 20", "--games 6") + " --jobs 3 --out run")
    games = game_lines("run")
    assert [game["result"]["winner_name"] for game in games] == ["new"] * 6
    for game in games:
        assert f"INIT board {game['seed']}\n" in Path(f"run/logs/{game['id']}.log").read_text()
    assert not os.path.exists("setting.ini")


def test_an_abandoned_pair_of_a_league_counts_for_nothing():
    write_judge("a=1 b=0")
    ref("league", "add", "sample", "greedy", *JUDGE)
    ref("league", "play", "--games", 2)
    journal = Path("league/games.jsonl")
    journal.write_text(journal.read_text().splitlines(keepends=True)[0])
    ladder = ref_json("league", "play", "--games", 2)
    assert [results(bot) for bot in ladder["bots"]] == [(1, 0, 1, 0)] * 2
