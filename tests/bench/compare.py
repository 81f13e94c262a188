"""How many games `ref compare` needs, beside a sequential test on wins with the same error rates.

`ref compare` is run with several seeds. The test on wins would take hours to play, so it is
simulated, at the share of wins that those runs and a long match between the two bots have shown.
"""

import json
import math
import random
import shutil
import statistics
import subprocess
from pathlib import Path

NOISY = "optimal --noise=8000"
EDITS = {
    "small": [
        ("weighted", "--count5=15999"),
        ("weighted", "--face1=1"),
        (NOISY, "--noise=7900"),
        (NOISY, "--bid-scale=1.02"),
    ],
    "large": [
        ("weighted", "--face1=100"),
        ("weighted", "--share=0.2"),
        (NOISY, "--noise=7000"),
        (NOISY, "--noise=4000"),
    ],
}
SEEDS = 5
MATCH_GAMES = 2000
SIMULATIONS = 101

# The ladder of referee/stats/sequential.c, with 2.5% for each side.
STAKES = [(0.6 / 2**rung, 0.3 * 0.7**rung) for rung in range(16)]
ENOUGH = 1 / 0.025


def is_above(wins: int, losses: int, share: float) -> bool:
    """Whether the share of wins is shown to be above this one.

    As wins have a known range, this can use exact likelihood ratios, and their sum. So it is a
    little stronger than the test in `ref compare` would be on the same wins.
    """
    logs = (
        wins * math.log1p(2 * stake * (1 - share)) + losses * math.log1p(-2 * stake * share)
        for stake, _ in STAKES
    )
    return sum(w * math.exp(min(log, 50)) for log, (_, w) in zip(logs, STAKES)) >= ENOUGH


def games_on_wins(share: float, tolerance: float, dice: random.Random) -> int:
    wins = losses = 0
    while True:
        for _ in range(1 + (wins + losses) // 200):  # looking less often costs 0.5% at most
            is_win = dice.random() < share
            wins, losses = wins + is_win, losses + (not is_win)
        sides = [(wins, losses), (losses, wins)]
        if any(is_above(*side, 0.5) for side in sides) or all(
            is_above(*side, 0.5 - tolerance) for side in sides
        ):
            return wins + losses


def play(ref: Path, margins: list[int], *arguments: object) -> dict:
    """Adds the first bot's margins, as it takes the seats in turn, and returns the answer."""
    shutil.rmtree("run", ignore_errors=True)
    command = [str(word) for word in (ref, *arguments, "--out", "run", "--json")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    for index, line in enumerate(Path("run/games.jsonl").read_text().splitlines()):
        scores = json.loads(line)["result"]["scores"]
        margins.append((-1) ** index * (scores[0] - scores[1]))
    return json.loads(done.stdout)


def measure_edit(ref: Path, new: str, old: str) -> tuple[float, float]:
    """The saving, without and with the games that are played again to check the explanation."""
    margins: list[int] = []
    runs = [play(ref, margins, "compare", new, old, "--seed", seed + 1) for seed in range(SEEDS)]
    play(ref, margins, "-a", new, "-b", old, "--games", MATCH_GAMES, "--paired", "--seed", 0)
    share = statistics.mean((margin > 0) + (margin == 0) / 2 for margin in margins)
    # What the tolerance in points is worth in wins, if margins are about normal.
    tolerance = runs[0]["tolerance"] / (statistics.stdev(margins) * math.sqrt(2 * math.pi))
    dice = random.Random(1)
    on_wins = statistics.median(games_on_wins(share, tolerance, dice) for _ in range(SIMULATIONS))
    games = statistics.median(run["games"] for run in runs)
    all_games = statistics.median(run["games"] + run["repeated_games"] for run in runs)
    verdicts = "/".join(sorted({run["verdict"] for run in runs}))
    print(
        f"{new}: scores {share:.1%}, {verdicts} in {games} games;"
        f" on wins {on_wins}, ratio {on_wins / games:.1f}",
        flush=True,
    )
    return on_wins / games, on_wins / all_games


def measure(ref: Path) -> None:
    ratios = {
        size: [measure_edit(ref, f"{old} {edit}", old) for old, edit in edits]
        for size, edits in EDITS.items()
    }
    ratios["all"] = ratios["small"] + ratios["large"]
    for size, pairs in ratios.items():
        plain, with_repeats = map(statistics.geometric_mean, zip(*pairs))
        print(f"{size} edits: geometric mean {plain:.1f}, or {with_repeats:.1f} with the repeats")
