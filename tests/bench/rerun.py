"""What a second job gives a rerun of many games."""

import shutil
import statistics
from pathlib import Path

from league import PATIENT, output, seconds
from release import release_ref


def time_rerun(ref: Path, bot: str, *options: object) -> float:
    shutil.rmtree("new", ignore_errors=True)
    return seconds(
        ref, "rerun", "run", "--replace", "sample", "--with", bot, "--out", "new", *options
    )


def measure(ref: Path, trivial: Path, repeats: int = 3) -> None:
    """Two jobs beside one, and beside release 1.0, in turns; medians."""
    release = release_ref()
    for name, bot, games in (
        ("trivial", f"{trivial}", 600),
        ("20 ms of work", f"{trivial} 20", 80),
    ):
        shutil.rmtree("run", ignore_errors=True)
        output(release, "-a", "sample", "-b", "greedy", "--games", games, "--out", "run", *PATIENT)
        rates, over_one, over_release = [], [], []
        for _ in range(repeats):
            two = time_rerun(ref, bot, "--jobs", 2)
            rates.append(games / two)
            over_one.append(time_rerun(ref, bot, "--jobs", 1) / two)
            over_release.append(time_rerun(release, bot) / two)
        print(
            f"{name}: {statistics.median(rates):.0f} games/s with two jobs,"
            f" {statistics.median(over_one):.2f} times one job,"
            f" {statistics.median(over_release):.2f} times release 1.0",
            flush=True,
        )
