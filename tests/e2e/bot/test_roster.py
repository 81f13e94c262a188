"""Roster files, and the names and limits that bots keep."""

import os
from pathlib import Path

import pytest

from small_bots import write
from support import CONTEST_DATA, ROOT, SLOW_CLOCK, game_lines, mock, needs_contest_data, ref
from support import ref_json, refusal
from telling_bots import PLAYS, field

pytestmark = pytest.mark.usefixtures("own_folders")


def test_a_roster_can_build_anything_and_its_paths_are_its_own():
    write("club/team/bot.txt", f'#!/bin/sh\nexec {mock()} "$@"\n')
    write(
        "club/old/main.py",
        "import os\nos.stat('w')\n" + (ROOT / "bots" / "starters" / "starter.py").read_text(),
    )
    write("club/old/w", "")
    calls = Path("calls").resolve()
    write(
        "club/bots.ini",
        f"[made]\nbuild = echo >>'{calls}'; cp bot.txt bot; chmod +x bot\ncommand = ./bot\n"
        "dir = team\n[kept]\ncommand = old/main.py # the old one\ninclude = w\nmove_ms = '60000'\n",
    )
    for _ in range(2):
        assert ref_json("tournament", "club/bots.ini", "--games", 2, *SLOW_CLOCK)["forfeits"] == 0
    assert calls.read_text() == "\n" and os.listdir("club/team") == ["bot.txt"]
    write("bad.ini", "[a]\ncommand = sample\nmove_ms = soon\n")
    assert "bad.ini:3: move_ms must be a whole number" in refusal("tournament", "bad.ini")


@needs_contest_data
@pytest.mark.parametrize("name, first", [("commented", "A"), ("cp949", "한글팀")])
def test_rosters_as_people_save_them(name, first):
    roster = CONTEST_DATA / "saved-files" / f"roster-{name}.ini"
    assert field(roster) == [(first, "greedy"), ("B", "sample")]


def test_a_chosen_name_is_never_given_to_another_bot():
    game = ref_json("-a", "sample", "-b", "greedy", "--name-b", "sample", *SLOW_CLOCK)
    assert [bot["name"] for bot in game["bots"]] == ["sample (a)", "sample"]


def test_names_survive_a_log_and_a_rerun():
    for folder in ("v5", "v5 copy", "v6"):
        write(f"all/{folder}/mybot.py", PLAYS)
    bots = ["-a", "all/v5/mybot.py", "-b", "all/v5 copy/mybot.py", *SLOW_CLOCK]
    ref(*bots, "-l", "game.log", "--replay", "game.json")
    assert ref("replay", "game.log").stdout.startswith("v5/mybot against v5 copy/mybot\n")
    again = ref_json("rerun", "game.json", "--bot-a", "all/v6/mybot.py")
    assert [bot["name"] for bot in again["bots"]] == ["mybot", "v5 copy/mybot"]


def test_analysis_warns_when_one_name_stands_for_two_bots():
    for folder in ("old", "new"):
        write(f"{folder}/mybot.py", PLAYS)
        ref("-a", f"{folder}/mybot.py", "-b", "sample", "--replay", f"{folder}.json", *SLOW_CLOCK)
    assert "warning" not in ref("analyze", "old.json", "old.json").stderr
    assert (
        "mybot is used for both old/mybot.py and new/"
        in ref("analyze", "old.json", "new.json").stderr
    )


def test_a_bots_own_limit_follows_it_into_either_seat():
    slow = mock("hang", "at", 1)
    Path("bots.ini").write_text(
        f"[sample]\ncommand = sample\n[slow]\ncommand = {slow}\nmove_ms = 50\n"
    )
    ref("tournament", "--roster", "bots.ini", "--games", 2, "--paired", "--out", "run", *SLOW_CLOCK)
    faults = [fault for game in game_lines("run") for fault in game["result"]["faults"]]
    assert len(faults) == 2 and all("within 50 ms" in fault["detail"] for fault in faults)
