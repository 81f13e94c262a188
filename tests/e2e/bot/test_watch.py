"""No run or league has two bots under one version."""

import os
import shutil
from pathlib import Path

import pytest

from small_bots import bids_in, python_bot, write
from support import BIN, PATIENCE, SLOW_CLOCK, game_lines, ref, refusal, start, wait_until


def lay_out():
    """Each of these bots bids 7, and reads the files that the tests change."""
    reads = "import os, sys, cfg; open(sys.argv[1]); open('data.bin'); os.environ.get('DEPTH')"
    python_bot("my.py", reads + "; bid = 7")
    python_bot("pkg/__main__.py", "from pkg.inner import bid")
    python_bot("engine.py", "bid = 7")
    python_bot("far.py", "from lent import bid")
    write("pkg/inner.py", "bid = 7")
    write("lib/lent.py", "bid = 7")
    write("run.sh", "exec python3 engine.py\n")
    for name in "cfg.py", "w.txt", "data.bin":
        write(name, "#")


CHANGES = [
    ("python3 my.py w.txt", "cfg.py"),
    ("python3 my.py w.txt", "data.bin"),
    ("python3 my.py w.txt", "w.txt"),
    ("python3 -m pkg", "pkg/inner.py"),
    ("sh run.sh", "engine.py"),
    ("./run.sh", "engine.py"),
    ("PYTHONPATH=lib python3 far.py", "lib/lent.py"),
]


def append(path):
    before = Path(path).read_text()
    write(path, before + "\nbid = 8\n")
    return before


@pytest.mark.parametrize("command, file", CHANGES)
def test_a_command_that_changes_stops_its_run_until_it_is_back(command, file):
    lay_out()
    player = start("-a", command, "-b", "sample", "--games", 10**5, "--out", "run", *SLOW_CLOCK)
    try:
        wait_until(lambda: os.path.exists("run/games.jsonl") and os.path.getsize("run/games.jsonl"))
        before = append(file)
        said = player.communicate(timeout=PATIENCE)[1]
    finally:
        player.kill()
    assert player.returncode == 2 and f"{file} has changed" in said
    assert f"{file} has changed" in refusal("resume", "run")
    write(file, before)
    size = os.path.getsize("run/games.jsonl")
    player = start("resume", "run")
    try:
        wait_until(lambda: os.path.getsize("run/games.jsonl") > size)
    finally:
        player.terminate()
        player.communicate(timeout=PATIENCE)
    assert {game["rounds"][0]["bids"][0]["amount"] for game in game_lines("run")} == {7}


@pytest.mark.parametrize("command, file", CHANGES)
def test_a_frozen_command_plays_as_it_was(command, file):
    lay_out()
    ref("league", "add", command, "--name", "old", *SLOW_CLOCK)
    append(file)
    assert "Already" not in ref("league", "add", command, "--name", "new").stdout
    ref("league", "play", "--games", 2)
    assert bids_in("league", "old") == [7, 7]


@pytest.mark.parametrize("bot", ["far.py", "python3 far.py"])
def test_a_module_from_pythonpath_is_frozen_too(bot):
    lay_out()
    lent = {**os.environ, "PYTHONPATH": os.path.abspath("lib")}
    ref("league", "add", bot, "sample", *SLOW_CLOCK, env=lent)
    append("lib/lent.py")
    ref("league", "play", "--games", 2, env=lent)
    assert bids_in("league", "far") == [7, 7]


@pytest.mark.parametrize("bot", ["my.py w.txt", "python3 my.py w.txt"])
def test_a_run_resumes_only_with_the_variables_that_it_had(bot):
    lay_out()
    deep = {**os.environ, "DEPTH": "3"}
    ref("-a", bot, "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK, env=deep)
    for other in os.environ, {**os.environ, "DEPTH": "4"}:
        assert "environment variable DEPTH" in refusal("resume", "run", "--games", 4, env=other)
    ref("resume", "run", "--games", 4, env=deep)


def test_a_data_file_that_comes_later_is_a_change():
    python_bot("my.py")
    ref("-a", "python3 my.py", "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    write("data.bin", "x")
    assert "data.bin has changed" in refusal("resume", "run", "--games", 4)


def test_a_file_that_a_command_makes_as_it_plays_is_no_change_but_a_later_one_is():
    keeps = "import os; os.path.exists('late.txt'); open('table.bin', 'a+').write('x'); bid = 0"
    python_bot("my.py", keeps)
    ref("-a", "python3 my.py", "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    ref("resume", "run", "--games", 4)
    played = os.path.getmtime("run/games.jsonl")
    os.utime("run/games.jsonl", (played, played - 0.02))  # so that what follows is later for sure
    write("late.txt", "x")
    assert "is now part of my" in refusal("resume", "run", "--games", 6)


def test_a_new_file_in_a_folder_that_a_command_reads_stops_its_run():
    python_bot("my.py", "import glob; bid = len(glob.glob('model/*.txt'))")
    write("model/a.txt", "")
    player = start(
        "-a", "python3 my.py", "-b", "sample", "--games", 10**5, "--out", "run", *SLOW_CLOCK
    )
    try:
        wait_until(lambda: os.path.exists("run/games.jsonl") and os.path.getsize("run/games.jsonl"))
        write("model/b.txt", "")
        said = player.communicate(timeout=PATIENCE)[1]
    finally:
        player.kill()
    assert player.returncode == 2 and "model/*.txt has changed" in said
    assert {game["rounds"][0]["bids"][0]["amount"] for game in game_lines("run")} == {1}
    assert "b.txt is now part of my" in refusal("resume", "run")


def test_an_older_file_that_is_moved_in_is_no_writing_of_the_bots():
    python_bot("my.py", "import os; bid = int(os.path.exists('w.txt'))")
    write("trained/w.txt", "")
    ref("-a", "python3 my.py", "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    os.rename("trained/w.txt", "w.txt")
    assert "w.txt is now part of my" in refusal("resume", "run", "--games", 4)


def test_a_source_is_held_to_what_it_reads_in_a_chosen_folder():
    python_bot("my.py", "bid = int(open('w.txt').read())")
    write("work/w.txt", 7)
    options = ["--dir-a", "work", "--games", 2, "--out", "run", *SLOW_CLOCK]
    ref("-a", "my.py", "-b", "sample", *options)
    write("work/w.txt", 8)
    assert "w.txt has changed" in refusal("resume", "run", "--games", 4)


def test_a_file_that_is_read_by_its_absolute_path_is_watched_and_not_frozen():
    python_bot("my.py", f"bid = int(open('{os.getcwd()}/w.txt').read())")
    write("w.txt", 7)
    ref("-a", "my.py", "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    assert "by an absolute path" in refusal("league", "add", "my.py")
    write("w.txt", 8)
    assert "w.txt has changed" in refusal("resume", "run", "--games", 4)


def test_a_copy_that_a_killed_ref_left_in_a_league_goes():
    ref("league", "add", python_bot("one.py"), *SLOW_CLOCK)
    shutil.copytree("league/sources/1-one", "league/sources/2-lost")
    ref("league", "add", python_bot("two.py", "bid = 1"))
    assert sorted(os.listdir("league/sources")) == ["1-one", "2-two"]


def test_a_change_to_the_bot_in_seat_b_stops_a_match():
    change = "echo >> starts; [ $(wc -l < starts) = 3 ] && echo '# new' >> bot.sh"
    Path("bot.sh").write_text(f"{change}\nexec '{BIN}/sample'\n")
    match = ["-a", "sample", "-b", "sh bot.sh", "--games", 8, "-j1", "--out", "run", *SLOW_CLOCK]
    assert "bot.sh has changed" in refusal(*match)
    assert len(game_lines("run")) < 8
