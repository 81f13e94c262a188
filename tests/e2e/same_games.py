"""Another processor must deal and play as this one does. ./dev aarch64 runs these."""

import filecmp

import pytest

from support import BUILD, REF, ROOT, SLOW_CLOCK, essence, game_lines, run

NATIVE = ROOT / "build"
NOT_BOTS = {"ref", "human"}
BOTS = sorted({path.name for path in (NATIVE / "bin").iterdir() if not path.suffix} - NOT_BOTS)
PATIENT = [*SLOW_CLOCK, "--jobs", 1]


def games(ref, bot, folder):
    """All that does not depend on timing, of a game in each seat against the random bot."""
    rules = bot.rpartition("-")[0]
    match = ["--rules", rules or "yacht", "-a", bot, "-b", f"{rules}-random".lstrip("-")]
    run([ref, *match, "--games", 2, "--seed", BOTS.index(bot), *PATIENT, "--out", folder])
    for game in game_lines(folder):
        assert game["rounds"] and not game["result"].get("faults")
    return essence(folder)


def solve_on_both(monkeypatch):
    for build in (BUILD, NATIVE):
        monkeypatch.setenv("XDG_CACHE_HOME", str(build / "cache"))
        run([build / "bin" / "ref", "solve"])
    return [sorted(build.glob("cache/yacht-ref/*.bin")) for build in (BUILD, NATIVE)]


@pytest.mark.parametrize("bot", BOTS)
def test_a_bundled_bot_plays_the_same_games(bot, monkeypatch):
    emulated = games(REF, bot, "emulated")
    monkeypatch.setenv("XDG_CACHE_HOME", str(NATIVE / "cache"))
    assert len(emulated) == 2 and emulated == games(NATIVE / "bin" / "ref", bot, "native")


def test_the_solver_makes_the_same_table(monkeypatch):
    (emulated,), (native,) = solve_on_both(monkeypatch)
    assert filecmp.cmp(emulated, native, shallow=False)
