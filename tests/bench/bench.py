#!/usr/bin/env python3
"""Measures the figures in docs/. Linux only. Usage: bench.py BUILD [NAME...] [OPTION=VALUE...]"""

import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import disturb
from commands import measure as measure_commands
from compare import measure as measure_compare
from league import measure_changes, measure_economy, measure_scale, measure_size
from reading import measure as measure_reading, measure_comparison
from rerun import measure as measure_rerun
from starts import measure_sources, measure_warm_cpp
from tune import measure as measure_tune
from view import measure as measure_view

BUILD = Path(sys.argv[1]).resolve()
REF = BUILD / "bin" / "ref"
TRIVIAL, FLOOR, MOCK = (BUILD / "tests" / name for name in ("trivial", "floor", "mock"))
NAMES = [word for word in sys.argv[2:] if "=" not in word]
OPTIONS = dict(word.split("=", 1) for word in sys.argv[2:] if "=" in word)
CORES = sorted(os.sched_getaffinity(0))

HASHED_BOT = """
bid = int(next(iter({f"a{number}" for number in range(12)})) == "a0")
card = "ONE TWO THREE FOUR FIVE SIX CHOICE FOUR_OF_A_KIND FULL_HOUSE YACHT".split()
card, dice = card + ["SMALL_STRAIGHT", "LARGE_STRAIGHT"], []
for kind, *rest in map(str.split, open(0)):
    if kind == "READY":
        print("OK", flush=True)
    elif kind == "ROLL":
        groups = rest
        print("BID A", bid, flush=True)
    elif kind == "GET":
        dice.append(groups[rest[0] == "B"])
    elif kind == "SCORE":
        print("PUT", card.pop(), dice.pop(), flush=True)
"""


def output(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, **options
    ).stdout


def timed(*command, cores=len(CORES)):
    began = time.monotonic()
    output(*command, preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]))
    return time.monotonic() - began


def fresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def standings(*arguments):
    return json.loads(output(REF, *arguments, "--json", "--out", fresh("run")))


def floor_command(games, jobs):
    output(REF, "-a", TRIVIAL, "-b", TRIVIAL, "--seed", 1, "--replay", "game.json")
    for seat in "ab":
        Path(seat).write_bytes(output(REF, "replay", "game.json", "--stdin", seat))
    return [FLOOR, games, jobs, TRIVIAL, "a", "b"]


def speed(games=3000, repeats=7):
    """ref beside the floor, in turns so that both meet the same noise; medians."""
    rates = {(program, cores): [] for program in ("floor", "ref") for cores in (1, 2)}
    for _ in range(repeats):
        for cores in (1, 2):
            floor = floor_command(games, cores)
            match = [REF, "-a", TRIVIAL, "-b", TRIVIAL, "--games", games, "--out", fresh("run")]
            rates["floor", cores].append(games / timed(*floor, cores=cores))
            rates["ref", cores].append(games / timed(*match, "--jobs", cores, cores=cores))
    ratios = {}
    for cores in (1, 2):
        floor, own = rates["floor", cores], rates["ref", cores]
        each = [mine / theirs for mine, theirs in zip(own, floor)]
        ratios[cores] = statistics.median(each)
        print(
            f"{cores} core(s): floor {statistics.median(floor):.0f} games/s, ref"
            f" {statistics.median(own):.0f}, ratio {ratios[cores]:.2f}"
            f" ({min(each):.2f} to {max(each):.2f})"
        )
    print(f"speed-up from the second core, as a share of the floor's: {ratios[2] / ratios[1]:.2f}")


def read_games(folder):
    return [json.loads(line) for line in Path(folder, "games.jsonl").read_text().splitlines()]


def without_measures(value):
    measures = ("ms", "ready_ms", "cpu_ms", "peak_kb", "copied")
    if isinstance(value, dict):
        return {key: without_measures(item) for key, item in value.items() if key not in measures}
    return [without_measures(item) for item in value] if isinstance(value, list) else value


def match_rate(bot, games, folder, *options):
    match = [REF, "-a", bot, "-b", bot, "--games", games, "--seed", 1, "--out", fresh(folder)]
    return games / timed(*match, *options)


def check_copies():
    """The games played both ways are the same, and copies played most of the warm ones."""
    cold, copied = read_games("cold"), read_games("warm")
    assert without_measures(cold) == without_measures(copied[: len(cold)])
    assert sum(all("copied" in bot for bot in game["bots"]) for game in copied) > 0.9 * len(copied)


def print_ratios(name, pairs, other):
    each = [mine / theirs for mine, theirs in pairs]
    own, others = map(statistics.median, zip(*pairs))
    print(
        f"{name}: {own:.0f} games/s warm, {others:.1f} {other}, ratio {statistics.median(each):.2f}"
        f" ({min(each):.2f} to {max(each):.2f})",
        flush=True,
    )


def warm(games=3000, repeats=3):
    """--warm beside the floor and beside real starts, in turns and on all cores; medians."""
    floor = floor_command(games, len(CORES))
    pairs = [
        (match_rate(TRIVIAL, games, "warm", "--warm"), games / timed(*floor))
        for _ in range(repeats)
    ]
    match_rate(TRIVIAL, games, "cold")
    check_copies()
    print_ratios("trivial C", pairs, "for the floor")

    # Real starts have nothing to spread over a run, so fewer of their games give the same rate.
    starter = f"{sys.executable} {BUILD / 'starters' / 'starter.py'}"
    for name, bot, many, few, turns in (
        ("the Python starter", starter, games // 5, games // 30, repeats),
        ("200 ms before OK", f"{TRIVIAL} 200", games // 3, games // 100, 1),
    ):
        pairs = [
            (match_rate(bot, many, "warm", "--warm"), match_rate(bot, few, "cold"))
            for _ in range(turns)
        ]
        check_copies()
        print_ratios(name, pairs, "cold")


def warm_checks(runs=200):
    """How often --warm catches a bot that bids otherwise in 1 real start of 12."""
    Path("hashed.py").write_text(HASHED_BOT)
    os.environ["REF_WARM_ALWAYS"] = "1"  # So few games would not be checked.
    bot = f"{sys.executable} -S hashed.py"
    caught = 0
    for _ in range(runs):
        # The run is ended as soon as it says so.
        match = [REF, "-a", bot, "-b", TRIVIAL, "--games", 80, "--warm", "--out", fresh("run")]
        with subprocess.Popen(
            list(map(str, match)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process:
            caught += any("differently with --warm" in line for line in process.stderr)
            process.terminate()
    print(f"caught in {caught} of {runs} runs")


def cpu_ms_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def own_share(games=400):
    """The CPU time of ref and all below it, less that of the bots; and memory under much stderr."""
    for rules, bot, count in (
        ("yacht", TRIVIAL, games),
        ("mushroom", "mushroom-sample", games),
        ("connexion", "connexion-sample", games),
        ("next-nation", "next-nation-sample", games // 4),
    ):
        before = cpu_ms_of_children()
        match_rate(bot, count, "run", "--rules", rules)
        whole, played = cpu_ms_of_children() - before, read_games("run")
        bots = sum(bot["cpu_ms"] for game in played for bot in game["bots"])
        assert all(game["result"]["status"] == "finished" for game in played)
        print(f"{rules}: {(whole - bots) / count:.2f} ms of ref's own CPU time a game", flush=True)

    talker = f"{MOCK} stderr-each {3 * 2**20 // 25 + 1}"  # before each of its 25 replies
    command = [REF, "-a", talker, "-b", talker, "--for", "10m", "--out", fresh("run")]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    print("with 3 MB of stderr from each bot in each game, ", end="")
    watch(subprocess.Popen(list(map(str, command)), **quiet), [games // 4])


def children(pid):
    try:
        return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    except OSError:
        return []


def footprint(front):
    """The peak resident kB of the front and of the largest other process, and their descriptors."""
    guardians = children(front)
    family = [front] + guardians + [pid for guardian in guardians for pid in children(guardian)]
    peaks, descriptors = [], []
    for pid in family:
        peaks.append(int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]))
        descriptors.append(len(os.listdir(f"/proc/{pid}/fd")))
    bots = sum(len(children(worker)) for worker in family[2:])
    return (
        f"front {peaks[0]} kB, others up to {max(peaks[1:])} kB,"
        f" up to {max(descriptors)} descriptors, {bots} bot processes"
    )


def watch(process, marks):
    """Reports a run's footprint as its games pass each mark, and then stops it."""
    while not os.path.exists("run/games.jsonl"):
        time.sleep(0.1)
    with open("run/games.jsonl", "rb") as lines:
        count = 0
        for mark in marks:
            while count < mark:
                assert process.poll() is None, "the run ended early"
                time.sleep(0.2)
                count += lines.read().count(b"\n")
            print(f"after {mark} games: {footprint(process.pid)}")
    guardian = children(process.pid)[0]
    process.terminate()
    process.wait()
    with_session = [path for path in Path("/proc").glob("[0-9]*") if session(path) == guardian]
    print(f"processes left behind: {len(with_session)}")


def session(process_path):
    try:
        return int((process_path / "stat").read_text().rsplit(")", 1)[1].split()[3])
    except OSError:
        return None


def soak(games=200000):
    """Ten million games are scheduled, with faulty bots in the field; then the run is read."""
    faults = ["signal 11 at 9", "say oops at 20", "child-setsid", "straight-bug"]
    field = [TRIVIAL, "sample", "greedy", "random", "weighted"] + [f"{MOCK} {f}" for f in faults]
    command = [REF, "tournament", *field, "--games", 10**7 // 36 + 1, "--out", fresh("run")]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    watch(subprocess.Popen(list(map(str, command)), **quiet), [games // 10, games])

    table = json.loads(output(REF, "standings", "run", "--json"))
    print(f"{table['games']} games, {table['forfeits']} forfeits")
    os.mkdir("tenth")
    shutil.copy("run/run.json", "tenth")
    Path("tenth/games.jsonl").write_bytes(output("head", "-n", games // 10, "run/games.jsonl"))
    for folder, count in (("tenth", games // 10), ("run", table["games"])):
        print(f"standings of {count} games: {count / timed(REF, 'standings', folder):.0f} games/s")
    for name in ("verify", "analyze"):
        print(f"{name}: {table['games'] / timed(REF, name, 'run'):.0f} games/s")


def disturbed(games=1500):
    """Bots and caches vanish, files are replaced and ref is killed, until the run is whole."""
    print(disturb.soak(REF, games, seed=1))


def reading():
    measure_reading(REF, **OPTIONS)


def commands():
    measure_commands(REF, **OPTIONS)


def comparison_reading():
    measure_comparison(REF)


def swiss(bots):
    """Plays ten rounds, and returns the time that their standings take."""
    Path("field.txt").write_text("".join(f"random --seed={seed}\n" for seed in range(bots)))
    options = ["--format", "swiss", "--rounds", 10, "--games", 2, "--out", fresh("run")]
    playing = timed(REF, "tournament", "field.txt", *options)
    ranking = min(timed(REF, "standings", "run") for _ in range(5))
    print(f"{bots} bots: {10 * bots} games in {playing:.1f} s, standings in {ranking:.3f} s")
    return ranking


def field():
    """The standings of a Swiss pair every round again, and rate the field."""
    small, _, large = (swiss(bots) for bots in (200, 1000, 2000))
    print(f"ten times the field takes {large / small:.0f} times as long")


def stress(limit_ms=50, games=42):
    """Bots that use 60% of a short limit in CPU, beside four busy loops: no timeout is right."""
    busy = "import time\nend = time.time() + 600\nwhile time.time() < end: pass"
    loops = [subprocess.Popen([sys.executable, "-c", busy]) for _ in range(4)]
    try:
        bot = f"{MOCK} burn-each {limit_ms * 6 // 10}"
        table = standings("-a", bot, "-b", bot, "--move-ms", limit_ms, "--games", games)
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    times = [
        move["ms"]
        for line in open("run/games.jsonl")
        for played in json.loads(line)["rounds"]
        for move in played.get("bids", []) + played.get("puts", [])
    ]
    over = sum(ms > limit_ms for ms in times)
    print(f"{len(times)} moves, {over} over {limit_ms} ms by the wall (up to {max(times):.0f} ms)")
    print(f"false timeouts: {table['forfeits']}")
    assert table["forfeits"] == 0


def flood():
    """The referee's memory while bots write without end."""
    for fault in ("endless-stderr", "endless-line", "endless-lines"):
        command = [REF, "-a", f"{MOCK} {fault}", "-b", f"{MOCK} sleep 3000", "--move-ms", 5000]
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
        time.sleep(2.5)
        print(f"{fault}: {footprint(process.pid)}")
        process.wait()


def luck_line(first, second, games):
    table = standings("-a", first, "-b", second, "--games", games, "--luck", "--seed", 1)
    bot = next(bot for bot in table["bots"] if bot["name"] == table["match"]["bot"])
    raw, adjusted = (bot[key + "_interval"] for key in ("mean_margin", "adjusted_margin"))
    error = (adjusted[1] - adjusted[0]) / 2
    ratio = ((raw[1] - raw[0]) / 2 / error) ** 2 if error else float("inf")
    return (
        f"{first} against {second}: margin {bot['adjusted_margin']:+.0f} ± {error:.0f}, scores"
        f" {100 * bot['score']:.1f}%, mean {bot['mean_score']:.0f}, variance ratio {ratio:.1f}"
    )


def ladder(games=2000):
    noisy = [f"optimal --noise {noise}" for noise in (0, 1000, 3000, 10000, 30000)]
    for bot in noisy + ["weighted", "greedy", "sample", "random"]:
        print(luck_line(bot, "optimal", games))


def variance(games=4000):
    print(luck_line("weighted", "greedy", games))
    print(luck_line("weighted", "weighted --share 0.1", games))
    print(luck_line("optimal --noise 2000", "optimal --noise 3000", games))
    print(luck_line("optimal", "optimal --bid-scale 0.8", games))


def tune():
    measure_tune(REF, **OPTIONS)


def compare():
    measure_compare(REF)


def league():
    measure_economy(REF)
    measure_changes(REF)


def big_league():
    measure_size(REF)


def many_versions():
    measure_scale(REF)


def rerun():
    measure_rerun(REF, TRIVIAL)


def view():
    measure_view(REF, **OPTIONS)


def sources():
    measure_sources(REF, **OPTIONS)


def warm_cpp():
    measure_warm_cpp(REF, **OPTIONS)


def solver():
    print(output(BUILD / "tests" / "solver_bench").decode(), end="")


def main():
    known = [speed, warm, own_share, soak, disturbed, reading, field, stress, flood, ladder]
    known += [variance, tune, compare, league, big_league, solver, warm_checks, view]
    known += [commands, comparison_reading]
    known += [many_versions, rerun]
    known += [sources, warm_cpp]
    by_name = {measure.__name__: measure for measure in known}
    output(REF, "solve")
    for name in NAMES or ["speed", "warm", "own_share"]:
        if name not in by_name:
            sys.exit(f"the benchmarks are: {' '.join(by_name)}")
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            by_name[name]()


if __name__ == "__main__":
    main()
