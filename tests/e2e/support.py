"""Runs the real binaries of the build that REF_BUILD names."""

import csv
import json
import os
import re
import shlex
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("REF_BUILD", ROOT / "build")).resolve()
BIN = BUILD / "bin"
REF = str(BIN / "ref")
MOCK = str(BUILD / "tests" / "mock")
FIXTURES = ROOT / "tests" / "fixtures"
EXAMPLE_DEAL = FIXTURES / "example-deal.txt"
CONTEST_DATA = ROOT.parent / "shared" / "data"

_cache = (BUILD / "CMakeCache.txt").read_text()
SANITIZED = "REF_SANITIZE:BOOL=ON" in _cache
PORTABLE = "REF_PORTABLE:BOOL=ON" in _cache

# Far beyond what any step needs, so that a busy machine fails no test.
PATIENCE = 240
SLOW_CLOCK = ["--ready-ms", "60000", "--move-ms", "60000"]

# Only a slow machine prints these, so no test may depend on them.
PROGRESS_LINE = re.compile(r"^([a-z][^\n:]*  \d+%(  \S+ left)?|[\d/]+ games?( \S+)*  .*)\n", re.M)

needs_contest_data = pytest.mark.skipif(not CONTEST_DATA.is_dir(), reason="no contest data here")
OWN_DATA = FIXTURES / "logs"
# Runs a test on our own small games, and on the contest's where they are present.
own_and_contest_data = pytest.mark.parametrize(
    "data",
    [
        pytest.param(OWN_DATA, id="own"),
        pytest.param(CONTEST_DATA, id="contest", marks=needs_contest_data),
    ],
)
needs_linux = pytest.mark.skipif(PORTABLE, reason="built without the Linux extras")
unsanitized = pytest.mark.skipif(SANITIZED, reason="the sanitizers distort what this measures")


def run(command, status=0, **options):
    """Runs a command to its end and checks its exit status, unless that is None."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("encoding", "utf-8")
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, timeout=PATIENCE, **options
    )
    if isinstance(done.stderr, str):
        done.stderr = PROGRESS_LINE.sub("", done.stderr)
    # A worker's complaint does not show in the exit status of the front.
    assert "Sanitizer" not in str(done.stderr) and "runtime error:" not in str(done.stderr)
    assert status in (None, done.returncode), f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def ref(*arguments, **options):
    return run([REF, *arguments], **options)


def ref_json(*arguments, **options):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(ref(*arguments, "--json", **options).stdout, parse_constant=refuse)


def refusal(*arguments, **options):
    """What ref says when it exits with status 2."""
    return ref(*arguments, status=2, **options).stderr


STARTED = []


def start(*arguments, **options):
    options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    STARTED.append(subprocess.Popen([REF, *map(str, arguments)], encoding="utf-8", **options))
    return STARTED[-1]


def mock(*flags):
    """The command of the mock bot; tests/mock.c lists its flags."""
    return shlex.join([MOCK, *map(str, flags)])


def game_lines(folder):
    return [json.loads(line) for line in Path(folder, "games.jsonl").read_text().splitlines()]


def essence(folder):
    """All that does not depend on timing."""

    def untimed(pairs):
        return {key: value for key, value in pairs if key != "ms"}

    games = json.loads(json.dumps(game_lines(folder)), object_pairs_hook=untimed)
    return [[game.get(key) for key in ("id", "seed", "deal", "rounds", "result")] for game in games]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def write_log(path, first, second, seed=1, bots=("weighted", "greedy")):
    """A server's log, with a header unless there are no names."""
    played = ref("-a", bots[0], "-b", bots[1], "--seed", seed, "-l", "-", *SLOW_CLOCK).stdout
    lines = [line for line in played.splitlines() if line[0] not in "[#" and line != "FINISH"]
    header = [f'[FIRST "{first}"]', f'[SECOND "{second}"]'] if first else []
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("\n".join(header + lines) + "\n")


def csv_rows(*arguments):
    return list(csv.DictReader(ref(*arguments, "--csv").stdout.splitlines()))


def records_verified(*paths):
    """Counts the copies of a game too."""
    text = ref("verify", *paths).stdout
    return sum(int(count) for count in re.findall(r"(\d+) (?:games? verified|given twice)", text))


def fits_a_screen(text):
    lines = text.splitlines()
    return len(lines) <= 45 and max(map(len, lines)) <= 100


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def shell(script):
    path = f"{BIN}:{os.environ['PATH']}"
    return run(["sh", "-ec", script], env={**os.environ, "PATH": path}).stdout
