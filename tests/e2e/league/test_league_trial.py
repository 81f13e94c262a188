"""A version is tried before it joins a league."""

import os
import shutil
from pathlib import Path

import pytest

from small_bots import python_bot, write
from support import BIN, SLOW_CLOCK, mock, ref, ref_json, refusal


@pytest.mark.parametrize("bot", ["dead.py", "python3 dead.py", "weighted --no-such-option=1"])
def test_a_bot_that_cannot_start_is_refused_and_leaves_nothing(bot):
    write("dead.py", "import no_such_module")
    said = refusal("league", "add", "greedy", bot, *SLOW_CLOCK)
    assert "start" in said and "such" in said
    assert not Path("league").exists()


def test_a_bot_that_never_answers_is_refused():
    said = refusal("league", "add", mock("hang", "at", 0), "--ready-ms", 200)
    assert "never starts" in said and "--ready-ms" in said


def test_it_is_the_copy_that_is_tried():
    write("xy", 7)
    python_bot("mine.py", "bid = int(open(chr(120) + chr(121)).read())")
    assert "--include" in refusal("league", "add", "python3 mine.py", *SLOW_CLOCK)
    ref("league", "add", "python3 mine.py", "--include", "xy", *SLOW_CLOCK)
    assert [bot["name"] for bot in ref_json("league", "show")["bots"]] == ["mine"]
    assert os.listdir("league/sources") == ["1-mine"]


def test_a_bot_of_another_game_is_refused():
    shutil.copy(BIN / "mushroom-sample", "mine")
    said = refusal("league", "add", "./mine", "--ready-ms", 60000, "--move-ms", 100)
    assert "forfeits a test game" in said and "--rules mushroom" in said
