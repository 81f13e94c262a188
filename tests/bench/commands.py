"""Times each command that reads games, in every game, on a short run and on a long one."""

import subprocess
import time
from pathlib import Path

from reading import Word, run, seconds
from view import is_whole, seconds_until

# The rules, two bundled bots, and the length of the long run.
MATCHES = [
    ("yacht", "weighted", "greedy", 4000),
    ("mushroom", "mushroom-sample", "mushroom-random", 4000),
    ("connexion", "connexion-sample", "connexion-random", 4000),
    ("next-nation", "next-nation-sample", "next-nation-random", 1000),
    ("stones", "stones-random", "stones-random --seed 2", 4000),
    ("yut", "yut-random", "yut-random --seed 2", 4000),
    ("beads", "beads-random", "beads-random --seed 2", 4000),
    ("expansion", "expansion-random", "expansion-random --seed 2", 4000),
]
OF_ALL = [
    "standings",
    "resume",
    "list",
    "verify",
    "analyze",
    "report --html -",
    "list --csv",
    "analyze --csv",
]
OF_ONE = ["replay", "replay --html -", "analyze"]


def milliseconds(ref: Path, command: str, *more: Word) -> float:
    return 1000 * min(seconds(ref, *command.split(), *more) for _ in range(3))


def site_milliseconds(ref: Path, folder: str) -> float:
    """Until the site has its whole report."""
    began = time.monotonic()
    with subprocess.Popen(
        [ref, "view", folder, "--no-open"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            site = server.stdout.readline().strip()
            seconds_until(f"{site}home", lambda home: bool(home.get("items")))
            seconds_until(f"{site}report?of=1", is_whole)
            return 1000 * (time.monotonic() - began)
        finally:
            server.terminate()


def time_run(ref: Path, folder: str, games: int) -> str:
    times = [milliseconds(ref, command, folder) for command in OF_ALL]
    times += [milliseconds(ref, command, folder, "--id", games) for command in OF_ONE]
    times.append(site_milliseconds(ref, folder))
    return "".join(f"{ms:6.0f}" for ms in times)


def measure(ref: Path, only: str = "") -> None:
    columns = OF_ALL + [f"{command} --id" for command in OF_ONE] + ["view"]
    print("milliseconds, the best of three, for:", ", ".join(columns))
    for rules, first, second, most in MATCHES:
        if only and rules not in only.split(","):
            continue
        for games in (2, most):
            folder = f"{rules}-{games}"
            match: list[Word] = ["--rules", rules, "-a", first, "-b", second, "--seed", 1]
            run(ref, *match, "--games", games, "--out", folder)
            print(f"{rules:12}{games:5}{time_run(ref, folder, games)}", flush=True)
