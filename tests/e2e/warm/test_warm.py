"""--warm gives the games of real starts, or says why a bot is started afresh."""

import json
import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest

from processes import children, like_other_systems, wait_for_the_end_of
from support import PORTABLE, SANITIZED, SLOW_CLOCK, game_lines, needs_linux, ref, refusal, run
from support import start, wait_until

SOURCE = Path(__file__).parents[1] / "bots" / "habits.c"
PLAIN = "./habits plain"
CHECKS = 72  # games that real starts play first
RANDOM = "it is random"
MEASURED = {"ms", "ready_ms", "cpu_ms", "peak_kb", "copied"}
PYTHON_BOT = """
{at_start}
card = "ONE TWO THREE FOUR FIVE SIX CHOICE FOUR_OF_A_KIND FULL_HOUSE YACHT".split()
card, dice = card + ["SMALL_STRAIGHT", "LARGE_STRAIGHT"], []
for kind, *rest in map(str.split, open(0)):
    if kind == "READY":
        print("OK", flush=True)
    elif kind == "ROLL":
        groups = rest
        print("BID A", int({bid}), flush=True)
    elif kind == "GET":
        dice.append(groups[rest[0] == "B"])
    elif kind == "SCORE":
        print("PUT", card.pop(), dice.pop(), flush=True)
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    program = tmp_path_factory.mktemp("habits") / "habits"
    run(["gcc", "-pthread", "-rdynamic", "-o", program, SOURCE])
    return program


@pytest.fixture(autouse=True)
def habits(built, in_a_fresh_folder):
    shutil.copy(built, "habits")


def starts(habit):
    return os.path.getsize(f"{habit}-starts.log")


def without_measures(value):
    if isinstance(value, dict):
        return {key: without_measures(item) for key, item in value.items() if key not in MEASURED}
    return [without_measures(item) for item in value] if isinstance(value, list) else value


def games(folder):
    return without_measures(game_lines(folder))


def gauntlet(bots, *options, out="warm", games=12, **settings):
    """Plays the bots, by name, against a plain one. Returns why each was refused, if it was."""
    roster = "".join(f"[{name}]\ncommand = {bot}\n" for name, bot in bots.items())
    Path("field.ini").write_text(f"[plain]\ncommand = {PLAIN}\n{roster}")
    field = ["--roster", "field.ini", "--format", "gauntlet", "--games", games, "--seed", 1]
    said = ref("tournament", *field, "--jobs", 1, *SLOW_CLOCK, *options, "--out", out, **settings)
    lines = re.findall(r"(\S+) plays without --warm: (.*)", said.stderr)
    assert len(lines) == len(dict(lines)), "each verdict is said once"
    return dict(lines)


def by_habit(*names):
    return {name: f"./habits {name}" for name in names}


def python_bot(name, at_start, bid="0"):
    Path(f"{name}.py").write_text(PYTHON_BOT.format(at_start=at_start, bid=bid))
    return f"{sys.executable} -S {name}.py"


def assert_reasons(refused, expected):
    assert refused.keys() == expected.keys(), refused
    for name, reason in expected.items():
        assert reason in refused[name], name


@needs_linux
def test_copies_play_the_same_games_and_notice_nothing():
    habits = ["fixed-seed", "burns", "appends", "reads-on", "dev-stdin", "crashes", "looks"]
    habits.append("collects")
    Path("wrapper").write_text('#!/bin/sh\nexec env GREETING="$(echo hello)" ./habits "$@"\n')
    Path("wrapper").chmod(0o755)
    bots = {
        **by_habit(*habits),
        "wrapped": "./wrapper wrapped",
        "quiet": "exec ./habits quiet 2>&-",
    }
    own = {**os.environ, "LD_PRELOAD": "libm.so.6", "ASAN_OPTIONS": "verify_asan_link_order=0"}
    assert gauntlet(bots, "--warm", games=CHECKS + 12, env=own) == {}
    assert all(starts(habit) < CHECKS + 8 for habit in [*habits, "wrapped", "quiet"])
    gauntlet(bots, out="cold", games=CHECKS + 12, env=own)
    assert games("warm") == games("cold")
    assert "0 1 2 0 1 1 libm.so.6" in Path("warm/games.jsonl").read_text()
    assert json.loads(Path("warm/run.json").read_text())["warm"] is True
    assert "warm" not in json.loads(Path("cold/run.json").read_text())


@needs_linux
def test_a_bot_that_cannot_be_trusted_is_started_afresh():
    expected = {
        "time": "would get the same time",
        "clock": "would get the same time",
        "pid": "process ID",
        "getrandom": RANDOM,
        "urandom": RANDOM,
        "srand": RANDOM,
        "srand-seconds": "would get the same time",
        "timed-seed": "would get the same time",
        "searches": "slower",
        "stopwatch": "both when it starts and in play",
        "unsteady": "differently with --warm",
        "thread": "threads",
        "child": "child processes",
        "system": "other programs",
        "shared": "shared memory",
        "overwrites": "overwritten open for writing",
        "learns": "a file that it also reads",
        "reopens": "reads learnt",
        "recalls": "a file that it also reads",
        "early-ok": "after its OK",
        "polls": "plain read",
    }
    bots = {
        **by_habit(*expected),
        "script": "./habits script; :",
        "dated": "exec ./habits dated $(date +%s)",
        "numbered": "exec ./habits numbered $$",
    }
    expected.update(script="child processes", dated="would get the same time", numbered=RANDOM)
    assert_reasons(gauntlet(bots, "--warm", games=8), expected)
    assert all(starts(habit) > 8 for habit in expected)
    assert os.path.getsize("recalled") == 8, "it saw no game but its own"
    assert {game["result"]["status"] for game in game_lines("warm")} == {"finished"}


@needs_linux
def test_python_is_copied_unless_it_draws_from_a_generator_that_chance_seeded():
    bots = {
        "unused": python_bot("unused", "import random, time; time.sleep(0.001)"),
        "seeded": python_bot(
            "seeded", "import random; own = random.Random(1); own.random()", "own.randrange(9)"
        ),
        "early": python_bot("early", "import random; luck = random.random()", "luck < 1e-9"),
    }
    # It first draws when its checks, of two games each, are over.
    draws = (
        "def draws():\n    with open('bids', 'a') as bids:\n        bids.write('.')\n"
        f"        return bids.tell() > 12 * 2 * {CHECKS} and random.random() < 1e-9\n"
    )
    bots["late"] = python_bot("late", f"import random\n{draws}", "draws()")
    assert_reasons(gauntlet(bots, "--warm", games=CHECKS + 2), {"early": RANDOM, "late": RANDOM})
    assert {game["result"]["status"] for game in game_lines("warm")} == {"finished"}


@needs_linux
@pytest.mark.skipif(SANITIZED, reason="a sanitized ref takes no library")
def test_so_is_a_python_that_asks_the_kernel_for_its_seed():
    bots = {"unused": python_bot("unused", "import random")}
    assert gauntlet(bots, "--warm", games=2, env=like_other_systems()) == {}


@needs_linux
def test_a_copy_is_charged_with_the_start_of_its_original():
    assert (
        gauntlet(by_habit("table"), "--warm", "--clock", "cpu", "--memory", 200, games=CHECKS + 2)
        == {}
    )
    last = game_lines("warm")[-1]
    (bot,) = (bot for bot in last["bots"] if bot["name"] == "table")
    assert starts("table") == CHECKS + 2  # a trial, the checks and the original
    assert bot["ready_ms"] >= 30 and bot["cpu_ms"] >= 30 and bot["peak_kb"] > 40 * 1024
    assert bot["copied"] and "copied" not in json.dumps(game_lines("warm")[0])
    assert "over 30 ms" in json.dumps(last)
    ref("verify", "warm")
    assert "table built" in json.dumps(last)


@needs_linux
@pytest.mark.parametrize(
    "limit, reason", [(["--memory", 30], "memory limit"), (["--ready-ms-a", 2], "READY")]
)
def test_limits_are_judged_on_real_starts(limit, reason):
    bots = ["-a", "./habits table", "-b", PLAIN, "--games", 6, "--clock", "cpu", *SLOW_CLOCK]
    said = ref(*bots, *limit, "--warm", "--out", "warm").stderr
    assert re.search(f"plays without --warm: .*{reason}", said)
    assert {game["result"]["status"] for game in game_lines("warm")} == {"forfeit"}


@needs_linux
def test_only_a_real_start_can_time_out():
    bots = ["-a", "./habits slowed", "-b", PLAIN, "--games", CHECKS + 2, "--jobs", 1, *SLOW_CLOCK]
    said = ref(*bots, "--move-ms-a", 2000, "--warm", "--out", "warm").stderr
    assert re.search("plays without --warm: .*time limit", said)
    assert {game["result"]["status"] for game in game_lines("warm")} == {"finished"}


@needs_linux
@pytest.mark.skipif(SANITIZED, reason="a sanitized bot takes no library")
@pytest.mark.parametrize("rules", ["mushroom", "connexion"])
def test_the_copy_is_taken_before_a_greeting_that_varies(rules):
    match = ["--rules", rules, "-a", f"{rules}-sample", "-b", f"{rules}-random", "--seed", 1]
    match += ["--games", CHECKS + 12, *SLOW_CLOCK, "--bank-ms", 600000]
    assert "plays without --warm" not in ref(*match, "--warm", "--out", "warm").stderr
    ref(*match, "--out", "cold")
    results = [[game["result"] for game in game_lines(folder)] for folder in ("warm", "cold")]
    assert results[0] == results[1]


@needs_linux
def test_a_source_bot_is_copied_and_keeps_its_version():
    match = ["-a", f"{SOURCE} uncounted", "-b", PLAIN, "--games", CHECKS + 2, *SLOW_CLOCK]
    assert "plays without --warm" not in ref(*match, "--warm", "--out", "warm").stderr
    ref(*match, "--out", "cold")
    warm, cold = (json.loads(Path(out, "run.json").read_text())["bots"] for out in ("warm", "cold"))
    assert warm[0]["version"] == cold[0]["version"]


def family(process):
    (guardian,) = children(process.pid)
    (worker,) = children(guardian)
    return [guardian, worker], children(worker)


def is_between_games(front, worker):
    """The front has stopped, and the worker waits for the length of its next job."""
    is_stopped = Path(f"/proc/{front}/stat").read_text().rsplit(")", 1)[1].split()[0] == "T"
    return is_stopped and Path(f"/proc/{worker}/syscall").read_text().split()[3:4] == ["0x8"]


def played(folder):
    path = Path(folder, "games.jsonl")
    return path.read_bytes().count(b"\n") if path.exists() else 0


@needs_linux
def test_a_run_outlives_its_originals_and_nothing_outlives_the_run():
    match = ["-a", "./habits escapes", "-b", PLAIN, "--seed", 1, "--jobs", 1, *SLOW_CLOCK]
    process = start(*match, "--for", "10m", "--warm", "--out", "warm")
    try:
        wait_until(lambda: played("warm") > CHECKS + 10)
        worker = family(process)[0][1]
        process.send_signal(signal.SIGSTOP)
        wait_until(lambda: is_between_games(process.pid, worker))
        before, originals = played("warm"), children(worker)
        assert len(originals) == 2
        for pid in originals:
            os.kill(pid, signal.SIGKILL)
        process.send_signal(signal.SIGCONT)
        wait_until(lambda: played("warm") > before + 40)
        own, below = family(process)
    finally:
        process.kill()
    assert "plays without --warm" not in process.communicate()[1]
    wait_for_the_end_of(own + below)
    lines = Path("warm/games.jsonl").read_text().splitlines()[:-1]
    assert {json.loads(line)["result"]["status"] for line in lines} == {"finished"}


@needs_linux
def test_every_batch_takes_it_and_resume_keeps_it():
    def is_warm(habit, *command, games=200):
        before = starts(habit) if os.path.exists(f"{habit}-starts.log") else 0
        said = ref(*command, "--games", games, "--jobs", 1, status=None).stderr
        assert (
            said.count("plays without --warm")
            == said.count("keeps changing")
            == (command[0] == "tune")
        )
        return 0 < starts(habit) - before < CHECKS + 15

    warm = ["--warm", *SLOW_CLOCK]
    assert not is_warm("one", "-a", "./habits one", "-b", PLAIN, *SLOW_CLOCK, "--out", "run")
    assert is_warm("one", "resume", "run", "--warm", games=400)
    assert is_warm("one", "resume", "run", games=600)
    assert is_warm("new", "compare", "./habits new", "./habits old", *warm)
    tuned = ["./habits tuned {x}", "--param", "x=1:0:2", "--against", "./habits rival"]
    assert is_warm("rival", "tune", *tuned, *warm, games=200)
    ref("league", "add", "./habits uncounted", "./habits uncounted 2", *SLOW_CLOCK)
    ref("league", "play", "--games", CHECKS + 12, "--jobs", 1, "--warm")
    assert any('"copied"' in path.read_text() for path in Path("league").rglob("*.jsonl"))
    assert "--warm" in refusal("check", PLAIN, "--warm")
    assert "--games" in refusal("-a", PLAIN, "-b", PLAIN, "--warm")


@needs_linux
def test_warm_and_cold_shards_merge():
    match = ["-a", PLAIN, "-b", "./habits other", "--games", 4, "--seed", 1, *SLOW_CLOCK]
    ref(*match, "--shard", "1/2", "--out", "one")
    ref(*match, "--shard", "2/2", "--out", "two", "--warm")
    ref("merge", "--out", "all", "one", "two")
    assert json.loads(Path("all/run.json").read_text())["warm"] is True


@needs_linux
def test_a_large_field_keeps_few_originals():
    bots = {f"bot{number}": f"./habits plain {number}" for number in range(40)}
    bots["counter"] = "cat /proc/$PPID/task/$PPID/children >>seen; echo >>seen; ./habits plain"
    gauntlet(bots, "--warm", games=2)
    assert 30 <= max(len(line.split()) for line in Path("seen").read_text().splitlines()) <= 34


@pytest.mark.skipif(not PORTABLE, reason="this build has it")
def test_elsewhere_it_gives_a_note():
    said = ref("-a", PLAIN, "-b", PLAIN, "--games", 2, "--warm", "--out", "run").stderr
    assert "--warm has no effect: it needs Linux" in said
    assert "warm" not in json.loads(Path("run/run.json").read_text())


@needs_linux
def test_a_python_copy_exits_as_a_real_start_does():
    # Each writes to its log only when Python frees its objects.
    says = "import os, sys\ndef say(os=os, path=sys.argv[0] + '.log'):\n"
    says += "    os.write(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), b'.')\n"
    keeps = "kept = []\ndef keep():\n    kept[:] = kept or [make()]\n    return 0\n"
    makers = {
        "unfinished": "def steps(say=say):\n    try: yield\n    finally: say()\n"
        "def make():\n    made = steps()\n    next(made)\n    return made",
        "dying": "def make():\n    class Last:\n        def __del__(self, say=say): say()\n"
        "    return Last()",
        # A function with the bot's own names would keep the thing alive.
        "watched": "import functools, weakref\nsay = type(say)(say.__code__, {}, 'say', "
        "say.__defaults__)\ndef make():\n    def thing(): pass\n"
        "    tell = functools.partial(eval('lambda say, _: say()', {}), say)\n"
        "    sys.watcher = weakref.ref(thing, tell)\n    return thing",
        "unflushed": "def make():\n    Home.log = open(sys.argv[0] + '.log', 'a')\n"
        "    return Home.log.write('.')\nclass Home: pass",
        "early": "class Last:\n    def __del__(self, say=say): vars(self) and say()\n"
        "Last.one = Last()\ndef make():\n    Last.one.has_played = True",
        # Nothing of ref's may keep a stream alive, or through its class all of the bot's names.
        "wrapped": "class Loud:\n    def __getattr__(self, name):\n"
        "        return getattr(sys.__stdout__, name)\n"
        "sys.stdout = Loud()\nlog = open(sys.argv[0] + '.log', 'a')\n"
        "def make():\n    return log.write('.')",
        "restored": "sys.stderr = open(sys.argv[0] + '.log', 'a')\n"
        "def make():\n    sys.stderr.write('.')\n    sys.stderr = sys.__stderr__",
    }
    bots = {name: python_bot(name, says + keeps + text, "keep()") for name, text in makers.items()}
    assert gauntlet(bots, "--warm", games=2) == {}
    # Each game is followed by its check.
    assert {name: Path(f"{name}.py.log").read_text() for name in bots} == dict.fromkeys(
        bots, "...."
    )
