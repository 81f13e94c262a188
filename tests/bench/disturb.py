"""A soak that disturbs a run in every way that it knows, and compares it with a quiet one."""

import json
import os
import random
import shutil
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

Process = subprocess.Popen[bytes]
GAMES = Path("run/games.jsonl")


def hide(path: str, seconds: float) -> None:
    os.rename(path, "hidden")
    time.sleep(seconds)
    os.rename("hidden", path)


def bot_vanishes_briefly(front: Process, dice: random.Random) -> None:
    hide("program", dice.uniform(0.05, 1))


def bot_vanishes_for_long(front: Process, dice: random.Random) -> None:
    os.rename("program", "hidden")
    front.wait()
    os.rename("hidden", "program")


def cache_vanishes(front: Process, dice: random.Random) -> None:
    shutil.rmtree("cache", ignore_errors=True)


def games_are_replaced(front: Process, dice: random.Random) -> None:
    if GAMES.exists():
        shutil.copy(GAMES, "copy")
        os.rename("copy", GAMES)


def front_is_killed(front: Process, dice: random.Random) -> None:
    front.send_signal(dice.choice([signal.SIGKILL, signal.SIGTERM, signal.SIGINT]))


def front_is_suspended(front: Process, dice: random.Random) -> None:
    front.send_signal(signal.SIGSTOP)
    time.sleep(dice.uniform(0.1, 1))
    front.send_signal(signal.SIGCONT)


def a_line_is_damaged(front: Process, dice: random.Random) -> None:
    front.kill()
    front.wait()
    if GAMES.exists() and GAMES.stat().st_size > 100:
        with open(GAMES, "r+b") as games:
            games.seek(dice.randrange(GAMES.stat().st_size - 50))
            games.write(bytes(40))


DISTURBANCES: list[Callable[[Process, random.Random], None]] = [
    bot_vanishes_briefly,
    bot_vanishes_for_long,
    cache_vanishes,
    games_are_replaced,
    front_is_killed,
    front_is_suspended,
    a_line_is_damaged,
]


def without_measurements(value: Any) -> Any:
    if isinstance(value, list):
        return [without_measurements(item) for item in value]
    if not isinstance(value, dict):
        return value
    measured = ("ms", "ready_ms", "cpu_ms", "peak_kb", "warnings")
    return {key: without_measurements(item) for key, item in value.items() if key not in measured}


def games_of(folder: str) -> list[Any]:
    with open(f"{folder}/games.jsonl") as lines:
        return [without_measurements(json.loads(line)) for line in lines]


def soak(ref: Path, games: int, seed: int) -> str:
    """Works in the current folder. `games` is for each of six pairings."""
    shutil.copy(ref.parent / "greedy", "program")
    Path("run.sh").write_text("#!/bin/sh\nexec ./program\n")
    os.chmod("run.sh", 0o755)
    field = ["./run.sh", "optimal", "weighted", "sample"]
    patient = ["--ready-ms", "60000", "--move-ms", "60000"]
    start = [str(ref), "tournament", *field, f"--games={games}", "--seed=1", *patient, "--out"]
    env = {**os.environ, "XDG_CACHE_HOME": os.path.abspath("cache")}
    subprocess.run([*start, "quiet"], env=env, check=True, capture_output=True)

    dice = random.Random(seed)
    done: Counter[str] = Counter()
    while True:
        has_begun = os.path.exists("run/run.json")
        command = [str(ref), "resume", "run", "--repair"] if has_begun else [*start, "run"]
        front = subprocess.Popen(
            command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        calm = False
        while not calm:
            try:
                front.wait(dice.expovariate(1 / 1.5))
                calm = True
            except subprocess.TimeoutExpired:
                disturb = dice.choice(DISTURBANCES)
                disturb(front, dice)
                done[disturb.__name__.replace("_", " ")] += 1
        done["starts"] += 1
        assert done["starts"] < 1000, "the run makes no headway"
        if front.returncode == 0 and disturbed_is_whole(ref):
            break

    expected = games_of("quiet")
    assert games_of("run") == expected, "the disturbed run differs from the quiet one"
    listed = ", ".join(f"{name} {count}" for name, count in sorted(done.items()))
    return f"{len(expected)} games, the same as undisturbed; {listed}"


def disturbed_is_whole(ref: Path) -> bool:
    """Damage can also come just after the last game."""
    return subprocess.run([ref, "verify", "run"], capture_output=True).returncode == 0
