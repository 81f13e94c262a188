"""What a league's choice of games saves, and what it costs to read a large one."""

import json
import math
import os
import random
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

# From random play to perfect play.
NOISES = [0, 1500, 3000, 4500, 6000, 8000, 10000, 12000, 15000, 18000, 22000, 26000, 32000]
NOISES += [40000, 50000, 70000, 100000]
FIELD = ["weighted", *(f"optimal --noise={noise}" for noise in NOISES), "greedy", "random"]
NEWCOMERS = {
    "top": "optimal --noise=500",
    "middle": "optimal --noise=13000",
    "low": "optimal --noise=45000",
}
FIELD_GAMES = 20000
GAUNTLET_GAMES = 20  # against each
SEEDS = 3
PATIENT = ["--ready-ms", 60000, "--move-ms", 60000]


def output(*command: object) -> bytes:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout


def fresh_copy() -> None:
    shutil.rmtree("trial", ignore_errors=True)
    shutil.copytree("league", "trial")


def half_width(ref: Path) -> float:
    """Of the newest version's rating."""
    bots = json.loads(output(ref, "league", "show", "--league", "trial", "--json"))["bots"]
    low, high = max(bots, key=lambda bot: int(bot["number"]))["rating_interval"]
    return float(high - low) / 2


def measure_economy(ref: Path) -> None:
    """A new version joins a settled league: by a gauntlet, or by half as many league games."""
    output(ref, "league", "add", *FIELD, "--seed", 1, *PATIENT)
    ladder = json.loads(output(ref, "league", "play", "--games", FIELD_GAMES, "--json"))["bots"]
    print(f"{len(ladder)} versions, rated {ladder[-1]['rating']:.0f} to {ladder[0]['rating']:.0f}")
    games = GAUNTLET_GAMES * len(FIELD)
    for place, bot in NEWCOMERS.items():
        by_gauntlet, by_league = [], []
        for seed in range(2, 2 + SEEDS):
            fresh_copy()
            shutil.rmtree("run", ignore_errors=True)
            gauntlet = ["--format", "gauntlet", "--games", GAUNTLET_GAMES, "--seed", seed]
            output(ref, "tournament", bot, *FIELD, *gauntlet, "--out", "run", *PATIENT)
            output(ref, "league", "add", "run", "--league", "trial")
            by_gauntlet.append(half_width(ref))
            fresh_copy()
            output(ref, "league", "add", bot, "--league", "trial")
            output(
                ref, "league", "play", "--league", "trial", "--games", games // 2, "--seed", seed
            )
            by_league.append(half_width(ref))
        print(
            f"{place}: ±{sum(by_gauntlet) / SEEDS:.0f} from a gauntlet of {games} games,"
            f" ±{sum(by_league) / SEEDS:.0f} from {games // 2} in the league",
            flush=True,
        )


def write_games(ref: Path, versions: int, games: int, whole: int) -> None:
    """Made-up games, of which the first so many are whole replays."""
    shutil.rmtree("real", ignore_errors=True)
    output(ref, "-a", "weighted", "-b", "weighted", "--games", 200, "--out", "real", *PATIENT)
    real = [json.loads(line) for line in Path("real/games.jsonl").read_text().splitlines()]
    for game in real:
        game["id"], game["bots"][0]["name"], game["bots"][1]["name"] = "ID", "NAME-a", "NAME-b"
        game["result"]["winner_name"] = (
            game["result"]["winner"] and f"NAME-{game['result']['winner']}"
        )
    templates = [json.dumps(game, separators=(",", ":")) for game in real]
    names = [bot["name"] for bot in json.loads(Path("league/league.json").read_text())["bots"]]
    dice, counts = random.Random(1), [0] * versions
    with open("league/games.jsonl", "w") as journal:
        for number in range(1, games + 1):
            a, b = dice.sample(range(versions), 2)
            counts[a] += 1
            counts[b] += 1
            if number <= whole:
                line = dice.choice(templates).replace('"ID"', str(number))
                journal.write(line.replace("NAME-a", names[a]).replace("NAME-b", names[b]) + "\n")
                continue
            a_wins = dice.random() < 1 / (1 + math.exp((b - a) / (0.15 * versions)))
            result = {
                "status": "finished",
                "winner": "a" if a_wins else "b",
                "winner_name": names[a if a_wins else b],
                "scores": [250000, 200000] if a_wins else [200000, 250000],
                "faults": [],
            }
            bots = [{"name": names[a]}, {"name": names[b]}]
            seed = str(2**63 + min(counts[a], counts[b]))
            short = {"id": number, "seed": seed, "bots": bots, "result": result}
            journal.write(json.dumps(short, separators=(",", ":")) + "\n")


def measure_size(ref: Path, versions: int = 200, games: int = 1000000) -> None:
    output(ref, "league", "add", *(f"weighted --face1={n}" for n in range(versions)), *PATIENT)
    write_games(ref, versions, games, whole=50000 + 500 * versions)  # the most that it keeps
    output(ref, "league", "play", "--games", 1)  # which notes the replays as checked, as ever
    for _ in range(3):
        show = subprocess.Popen([ref, "league", "show"], stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(show.pid, 0)
        assert status == 0
        print(
            f"show, {versions} versions and {games} games"
            f" in {os.path.getsize('league/games.jsonl') / 1e6:.0f} MB:"
            f" {used.ru_utime + used.ru_stime:.2f} s of CPU, {used.ru_maxrss / 1024:.0f} MB"
        )


SIZES = (200, 2000)


def seconds(*command: object) -> float:
    began = time.monotonic()
    output(*command)
    return time.monotonic() - began


def add_versions(ref: Path, count: int) -> None:
    """Versions of a source bot, which differ by an argument and so share one build."""
    shutil.copy(ref.parents[1] / "starters" / "starter.c", "bot.c")
    Path("field.txt").write_text("".join(f"bot.c v{number}\n" for number in range(count)))
    output(ref, "league", "add", "field.txt", "--seed", 1, *PATIENT)


def time_commands(ref: Path) -> dict[str, float]:
    """The best of three tries of each, on a league that is put back after each try."""
    commands = {
        "add": ["league", "add", "bot.c new"],
        "show": ["league", "show"],
        "show --json": ["league", "show", "--json"],
        "standings": ["standings", "league"],
        "rename": ["league", "rename", "bot v7", "seven"],
        "remove": ["league", "remove", "bot v7"],
    }
    stored, times = Path("league/league.json").read_bytes(), {}
    for name, command in commands.items():
        tries = []
        for _ in range(3):
            tries.append(seconds(ref, *command))
            Path("league/league.json").write_bytes(stored)
        times[name] = min(tries)
    return times


def seconds_to_first_game(ref: Path) -> float:
    """Until a bot is sent a line of a game. Trial starts are not traced."""
    trace = Path("trace.txt")
    trace.unlink(missing_ok=True)
    began = time.monotonic()
    command = [str(ref), "league", "play", "--games", "1", "--trace", str(trace)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as play:
        while not trace.exists() or trace.stat().st_size == 0:
            assert play.poll() in (None, 0)
            time.sleep(0.002)
        return time.monotonic() - began


def steady_rate(command: list[object], journal: Path, skipped: int, games: int) -> float:
    """Games a second, for the games that a command stores after its first so many."""
    offset = journal.stat().st_size if journal.exists() else 0
    words = list(map(str, [*command, "--games", skipped + games]))
    marks, count = [], 0
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as play:
        while play.poll() is None:
            time.sleep(0.02)
            if journal.exists() and journal.stat().st_size > offset:
                with journal.open("rb") as lines:
                    lines.seek(offset)
                    count += lines.read().count(b"\n")
                    offset = lines.tell()
                if count >= skipped:
                    marks.append((count, time.monotonic()))
    assert play.returncode == 0
    return (marks[-1][0] - marks[0][0]) / (marks[-1][1] - marks[0][1])


def games_a_second(ref: Path, versions: int, games: int = 1500) -> tuple[float, float]:
    """In the league once each version has played, and in a match that works out luck as well."""
    match = [ref, "-a", "bot.c", "-b", "bot.c", "--luck", "--out", "run"]
    return (
        steady_rate([ref, "league", "play"], Path("league/games.jsonl"), versions, games),
        steady_rate(match, Path("run/games.jsonl"), 0, games),
    )


def measure_scale(ref: Path) -> None:
    """How the commands' times grow with the number of versions."""
    times: dict[int, list[dict[str, float]]] = {5: [], 100: []}  # by the games of each version
    for size in SIZES:
        os.mkdir(str(size))
        os.chdir(str(size))
        add_versions(ref, size - 1)
        for games_each, found in times.items():
            write_games(ref, size - 1, size * games_each // 2, whole=0)
            found.append(time_commands(ref))
        first = seconds_to_first_game(ref)
        league, match = games_a_second(ref, size)
        print(
            f"{size} versions: the first game after {first:.2f} s; {league:.0f} games/s,"
            f" and {match:.0f} in a match, ratio {league / match:.2f}",
            flush=True,
        )
        os.chdir("..")
    for games_each, (small, large) in times.items():
        for name in small:
            print(
                f"{name}, {games_each} games a version: {small[name]:.3f} s for {SIZES[0]},"
                f" {large[name]:.3f} s for {SIZES[1]}, ratio {large[name] / small[name]:.0f}"
            )


# Each edit turns one of weighted's settings up or down, and keeps the edits before it.
SETTINGS = {"share": 0.15, "rival": 1, "patience": 1, "upper": 3, "count3": 2000, "count4": 6000}
VERSIONS = 20
GAMES_EACH = 100


def edited_versions(seed: int) -> list[str]:
    dice, settings = random.Random(seed), dict(SETTINGS)
    versions: list[str] = []
    while len(versions) < VERSIONS:
        version = "weighted " + " ".join(f"--{name}={value:g}" for name, value in settings.items())
        if version not in versions:
            versions.append(version)
        name = dice.choice(list(SETTINGS))
        settings[name] = SETTINGS[name] * dice.choice([0, 0.3, 0.6, 1, 1.5, 2.5, 4])
    return versions


def play_league(ref: Path, versions: list[str], seed: int) -> list[dict[str, Any]]:
    shutil.rmtree("league", ignore_errors=True)
    output(ref, "league", "add", *versions, "--seed", seed, *PATIENT)
    games = VERSIONS * GAMES_EACH // 2
    played = output(ref, "league", "play", "--games", games, "--jobs", 1, "--json")
    return sorted(json.loads(played)["bots"], key=lambda bot: int(bot["number"]))[1:]


def measure_changes(ref: Path, seeds: int = 5) -> None:
    """How many edits are settled; and how many wrongly, where all versions are equally strong."""
    settled = by_wins = wrong = 0
    for seed in range(seeds):
        for bot in play_league(ref, edited_versions(seed), seed):
            low, high = bot["change"]["score_difference_interval"]
            settled += bot["change"]["verdict"] in ("better", "worse")
            by_wins += low > 0 or high < 0
        alike = [f"optimal --noise={10000 + number}" for number in range(VERSIONS)]
        for bot in play_league(ref, alike, seed):
            wrong += bot["change"]["verdict"] in ("better", "worse")
    changes = seeds * (VERSIONS - 1)
    print(f"of {changes} changes, {settled} are settled, and {by_wins} by wins in the same games")
    print(
        f"of {changes} between versions that are equally strong, {wrong} are called better or worse"
    )
