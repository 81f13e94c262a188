"""How fast recorded games are read, beside release 1.0."""

import itertools
import statistics
import subprocess
import time
from pathlib import Path
from typing import Union

from release import release_ref

Word = Union[str, int, Path]
TURNS = 7


def run(*command: Word) -> bytes:
    done = subprocess.run(list(map(str, command)), capture_output=True)
    assert done.returncode <= 1, done.stderr  # A comparison that finds no gain ends with 1.
    return done.stdout


def seconds(*command: Word) -> float:
    began = time.monotonic()
    run(*command)
    return time.monotonic() - began


def in_turns(ours: list[Word], other: list[Word]) -> tuple[float, float, str]:
    """Gives the median time of each, and the median and range of how many times as fast ours is."""
    pairs = [(seconds(*ours), seconds(*other)) for _ in range(TURNS)]
    ratios = [theirs / own for own, theirs in pairs]
    own = statistics.median(pair[0] for pair in pairs)
    theirs = statistics.median(pair[1] for pair in pairs)
    return own, theirs, f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def split_into_files(run_folder: str, folder: str, count: int) -> None:
    Path(folder).mkdir()
    with Path(run_folder, "games.jsonl").open("rb") as lines:
        for number, line in zip(range(count), lines):
            Path(folder, f"{number}.json").write_bytes(line)


def measure(ref: Path, run_folder: str = "", games: int = 20000) -> None:
    """Release 1.0 plays the games, so that both can read them. Strong bots use all of the table."""
    release = release_ref()
    if not run_folder:
        run_folder = "run"
        bots: list[Word] = ["-a", "weighted", "-b", "optimal --noise 3000"]
        run(release, *bots, "--games", games, "--seed", 1, "--out", run_folder)
    split_into_files(run_folder, "files", games // 5)
    commands = (["verify"], ["analyze"], ["report", "--html", "-"])
    for folder, command in itertools.product((run_folder, "files"), commands):
        words: list[Word] = [*command, folder]
        outputs = {run(ref, *words, "--jobs", jobs) for jobs in (1, 2, 5)}
        assert len(outputs) == 1, f"the output of {command[0]} depends on --jobs"
        own, theirs, ratio = in_turns([ref, *words], [release, *words])
        print(f"{command[0]} {folder}: {own:.2f} s, 1.0 {theirs:.2f} s, ratio {ratio}", flush=True)


def measure_comparison(ref: Path, games: int = 10000) -> None:
    """Two versions that are too close to tell apart play all the games, and so does a match."""
    new, old = "random --seed=1", "random --seed=2"
    run(ref, "compare", new, old, "--tolerance", 1, "--games", games, "--seed", 1, "--out", "both")
    played = Path("both/games.jsonl").read_bytes().count(b"\n")
    run(ref, "-a", new, "-b", old, "--luck", "--games", played, "--seed", 1, "--out", "match")
    own, theirs, ratio = in_turns([ref, "standings", "both"], [ref, "standings", "match"])
    print(f"standings of {played} games: {played / own:.0f} a second in a comparison,", end="")
    print(f" {played / theirs:.0f} in a match, ratio {ratio}")
