"""What starting a bot costs: launchers, bytecode, a fresh folder for each game, and --warm."""

import json
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any, Dict, List, Sequence

from release import release_ref

HERE = Path(__file__).resolve().parent
STARTERS = HERE.parents[1] / "bots" / "starters"


def seconds_of_match(ref: Path, bot: str, games: int, *options: str) -> float:
    """The time of a whole command, in which the bot meets itself on all cores."""
    shutil.rmtree("run", ignore_errors=True)
    match = [str(ref), "-a", bot, "-b", bot, "--games", str(games), "--seed", "1", "--out", "run"]
    began = time.monotonic()
    subprocess.run([*match, *options], check=True, capture_output=True)
    return time.monotonic() - began


def print_ratio(name: str, games: int, own: Sequence[float], others: Sequence[float]) -> None:
    each = [theirs / mine for mine, theirs in zip(own, others)]
    print(
        f"{name}: {games / statistics.median(own):.1f} games/s against"
        f" {games / statistics.median(others):.1f}, ratio {statistics.median(each):.2f}"
        f" ({min(each):.2f} to {max(each):.2f})",
        flush=True,
    )


def write_large_bot(path: str) -> None:
    """The starter with 1,500 more lines of code, as a bot has late in a contest."""
    function = (
        "def value_{0}(hand, used):\n"
        "    counts = [hand.count(face) for face in range(1, 7)]\n"
        "    if used & {0} and max(counts) > 2:\n"
        "        return sum(count * count * {0} for count in counts) - len(hand)\n"
        "    return {0} * sorted(hand)[-1] + (used >> 3)\n"
    )
    more = "".join(function.format(number) for number in range(300))
    starter = (STARTERS / "starter.py").read_text()
    Path(path).write_text(starter.replace("def main()", more + "def main()"))


def measure_python(ref: Path, games: int, repeats: int) -> None:
    asked = ["python3", "-c", "import sys; print(sys.executable)"]
    real = subprocess.check_output(asked, text=True).strip()
    on_path = str(shutil.which("python3"))
    print(f"{on_path} is", "no launcher" if os.path.samefile(on_path, real) else "a launcher")
    shutil.copy(STARTERS / "starter.py", "starter.py")
    write_large_bot("large.py")
    for bot in ("starter.py", "large.py"):
        own: List[float] = []
        old: List[float] = []
        plain: List[float] = []
        for program in (ref, release_ref()):
            seconds_of_match(program, bot, 2)  # The builds are in the cache from here on.
        for _ in range(repeats):
            own.append(seconds_of_match(ref, bot, games))
            old.append(seconds_of_match(release_ref(), bot, games))
            plain.append(seconds_of_match(ref, f"{real} {bot}", games))
        print_ratio(f"{bot} beside release 1.0", games, own, old)
        print_ratio(f"{bot} beside the real interpreter on the source", games, own, plain)


def measure_folders(ref: Path, games: int, repeats: int) -> None:
    shutil.copy(STARTERS / "starter.c", "starter.c")
    for program in (ref, release_ref()):
        seconds_of_match(program, "starter.c", 2)
    own: List[float] = []
    old: List[float] = []
    for _ in range(repeats):
        own.append(seconds_of_match(ref, "starter.c", games))
        old.append(seconds_of_match(release_ref(), "starter.c", games))
    print_ratio("starter.c beside release 1.0", games, own, old)


def measure_sources(ref: Path, games: str = "30", repeats: str = "3") -> None:
    """Source bots beside release 1.0, in turns; medians."""
    measure_python(ref, int(games), int(repeats))
    measure_folders(ref, 50 * int(games), int(repeats) + 2)


def read_run() -> List[Dict[str, Any]]:
    return [json.loads(line) for line in Path("run/games.jsonl").read_text().splitlines()]


def compare_warm(ref: Path, bot: str, games: int, repeats: int) -> None:
    """Both ways play the same number of games, and the checks are part of the time."""
    os.environ["REF_WARM_ALWAYS"] = "1"
    seconds_of_match(ref, bot, 4, "--warm")  # Both builds are in the cache from here on.
    del os.environ["REF_WARM_ALWAYS"]
    warm: List[float] = []
    cold: List[float] = []
    copies: List[int] = []
    for _ in range(repeats):
        cold.append(seconds_of_match(ref, bot, games))
        results = [game["result"] for game in read_run()]
        warm.append(seconds_of_match(ref, bot, games, "--warm"))
        played = read_run()
        assert results == [game["result"] for game in played]
        assert all(result["status"] == "finished" for result in results)
        copies.append(sum("copied" in game["bots"][0] for game in played))
    print_ratio(f"{bot}, {games} games, of which copies played {copies}", games, warm, cold)


def measure_warm_cpp(ref: Path, repeats: str = "3") -> None:
    """--warm beside real starts, for C++ sources of which most should be left alone."""
    shutil.copy(HERE / "searcher.cpp", "searcher.cpp")
    shutil.copy(STARTERS / "starter.cpp", "starter.cpp")
    for bot, games in (
        ("starter.cpp", 600),
        ("searcher.cpp search", 100),
        ("searcher.cpp memo", 300),
        ("searcher.cpp lookup", 40),
        ("searcher.cpp lookup", 300),
    ):
        compare_warm(ref, bot, games, int(repeats))
