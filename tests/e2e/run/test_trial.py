"""Trouble in the set-up is never a bot's result."""

import os
import shutil
import time
from pathlib import Path

import pytest

from support import BIN, BUILD, SLOW_CLOCK, game_lines, ref, ref_json, refusal, wait_until

SAMPLE = BIN / "sample"


def script(name, text):
    Path(name).write_text(f"#!/bin/sh\n{text}\n")
    os.chmod(name, 0o755)
    return f"./{name}"


def counting_bot(on_start):
    """A script that counts its starts in $n, runs the commands, and then plays as `sample`."""
    return script("run.sh", f"echo >> starts; n=$(wc -l < starts)\n{on_start}\nexec '{SAMPLE}'")


def match(bot, games=8):
    return ["-a", bot, "-b", "sample", "--games", games, "-j1", "--out", "run", *SLOW_CLOCK]


@pytest.mark.parametrize(
    "command, said, hint",
    [
        ("python3 bot (1).py", "yntax error", "quote a file name"),
        ("cd nope && ./bot", "nope", "by hand"),
        ("sh -c 'echo no main class >&2; exit 1'", "no main class", "by hand"),
    ],
)
def test_a_bot_that_never_starts_stops_a_match(command, said, hint):
    complaint = refusal(*match(command))
    assert "never starts" in complaint and said in complaint and hint in complaint
    assert not os.path.exists("run")
    assert "never starts" in refusal(
        "tune", "weighted --share {x}", "--param", "x=0.5:0:1", "--against", command
    )
    assert ref_json("-a", command, "-b", "sample", *SLOW_CLOCK)["result"]["winner"] == "b"
    assert "forfeits games" in ref("check", command, "--games", 4, *SLOW_CLOCK, status=1).stdout


def test_a_larger_field_warns_and_plays_on():
    done = ref("tournament", "sample", "false", "greedy", "--games", 2, "--out", "run", *SLOW_CLOCK)
    assert "warning: false never starts" in done.stderr
    assert ref_json("standings", "run")["forfeits"] == 4
    assert "never starts" in refusal("tournament", "sample", "false", "false", *SLOW_CLOCK)


def test_a_bot_that_only_sometimes_ends_early_forfeits_those_games():
    standings = ref_json(*match(counting_bot("[ $n = 1 ] || [ $n = 5 ] && exit 1")))
    assert (standings["games"], standings["forfeits"]) == (8, 1)


@pytest.mark.parametrize("failure", ["exec ./being-built", "exit 126"])
def test_a_program_that_is_missing_for_a_moment_costs_no_game(failure):
    standings = ref_json(*match(counting_bot(f"[ $n -ge 4 ] && [ $n -le 6 ] && {failure}")))
    assert (standings["games"], standings["forfeits"]) == (8, 0)


def test_a_script_that_is_missing_for_a_moment_costs_no_game():
    """Its interpreter ends with a status of its own choosing."""
    Path("bot.sh").write_text(f"exec '{SAMPLE}'\n")
    hide = "[ $n = 4 ] && mv bot.sh away; [ $n = 6 ] && mv away bot.sh"
    wrapper = counting_bot(f'{hide}\n[ -e "$1" ] || exit 2')
    standings = ref_json(*match(f"{wrapper} bot.sh"))
    assert (standings["games"], standings["forfeits"]) == (8, 0)


def test_a_program_that_stays_missing_stops_the_run_until_it_is_back():
    bot = counting_bot("[ $n -ge 5 ] && [ ! -e .built ] && exec ./being-built")
    complaint = refusal(*match(bot))
    assert "being-built" in complaint and "ref resume run" in complaint
    assert [game["result"]["status"] for game in game_lines("run")] == ["finished"] * 3
    Path(".built").touch()
    standings = ref_json("resume", "run")
    assert (standings["games"], standings["forfeits"]) == (8, 0)


def test_a_bot_that_started_before_must_start_on_resuming():
    bot = counting_bot("[ -e broken ] && exit 1")
    ref("tournament", bot, "sample", "greedy", "--games", 2, "--out", "run", *SLOW_CLOCK)
    lines = Path("run/games.jsonl").read_text().splitlines(keepends=True)
    Path("broken").touch()  # A file that came after the last game would make it another version.
    Path("run/games.jsonl").write_text("".join(lines[:3]))
    assert "never starts" in refusal("resume", "run")


def test_a_table_that_vanishes_is_not_charged_to_the_bot(tmp_path):
    ref("solve")
    os.makedirs(".cache/yacht-ref")
    for table in (BUILD / "cache" / "yacht-ref").glob("values-*.bin"):
        shutil.copy(table, ".cache/yacht-ref")
    env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / ".cache")}
    opponent = counting_bot("[ $n = 4 ] && rm -r .cache")
    complaint = refusal(
        "-a", "optimal", "-b", opponent, "--games", 8, "-j1", "--out", "run", *SLOW_CLOCK, env=env
    )
    assert "table of values" in complaint
    standings = ref_json("resume", "run")
    assert (standings["games"], standings["forfeits"]) == (8, 0)


def test_a_run_is_not_resumed_while_a_commands_data_has_changed():
    Path("data.bin").write_text("one")
    before = ref_json(*match(counting_bot(""), games=2))
    Path("data.bin").write_text("two")
    assert "data.bin has changed" in refusal("resume", "run")
    assert "data.bin has changed" in refusal("resume", "run", "--games", 4)
    assert ref_json("standings", "run") == before
    Path("data.bin").write_text("one")
    assert ref_json("resume", "run") == before


def test_the_new_file_that_stops_a_resume_is_the_users_and_not_the_bots_own():
    ref(*match(counting_bot("test -e weights"), games=2))
    played = os.path.getmtime("run/games.jsonl")
    wait_until(lambda: time.time() > played + 0.05)
    Path("weights").touch()
    assert "/weights is now part of" in refusal("resume", "run", "--games", 4)


def test_a_bot_that_never_starts_is_called_by_its_name():
    for folder, body in (("old", f"exec '{SAMPLE}'"), ("new", "exit 1")):
        os.mkdir(folder)
        script(f"{folder}/main", body)
    complaint = refusal("-a", "new/main", "-b", "old/main", "--games", 2, *SLOW_CLOCK)
    assert "ref: new never starts" in complaint
