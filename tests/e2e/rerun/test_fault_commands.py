"""The commands that a forfeit is shown with, run just as they stand."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from repositories import commit
from small_bots import write
from support import SLOW_CLOCK, mock, ref, shell

BUG = "input(); print('OK', flush=True); input()\n{}['%s']\n"
AWKWARD = '내 봇\'s "a" $x'


def write_bot(path, key="old"):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(BUG % key)


def page_data(*command, **options):
    page = ref(*command, "--html", "-", **options).stdout
    return json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.S)[1])


def printed_commands(folder):
    shown = ref("replay", folder, "--id", 1).stdout
    return dict(re.findall(r"^  (again|fixed) +(.*)$", shown, re.M))


def try_commands(*place, seat=0):
    """Runs all that the page offers, which the terminal must offer too. Gives their outputs."""
    offered = page_data("replay", *place)["bots"][seat]["fault"]["commands"]
    shown = re.findall(r"^  (\w+) +(ref re.*)$", ref("replay", *place).stdout, re.M)
    assert [line for _, line in shown] == [command["line"] for command in offered]
    outputs = {label: shell(line) for label, line in shown}
    assert "forfeits" in outputs.pop("replay") and outputs.pop("input") == ""
    assert Path("input.txt").stat().st_size > 0
    return outputs


def play(*options):
    return ref(*options, "--seed", 1, "--replay", "game.json", *SLOW_CLOCK).stdout


@pytest.mark.parametrize("folder", ["bots", AWKWARD])
def test_a_source_bot_is_named_in_its_traceback_and_plays_again(folder):
    write_bot(f"{folder}/bug.py")
    assert f'File "{folder}/bug.py", line 2' in play("-a", f"{folder}/bug.py", "-b", "greedy")
    remarks = json.loads(Path("game.json").read_text())["stderr"]
    assert f'File "{folder}/bug.py"' in remarks[-1]["text"]
    shutil.move("game.json", f"-{AWKWARD}.json")
    outputs = try_commands(f"./-{AWKWARD}.json")
    assert list(outputs) == ["again"] and "KeyError: 'old'" in outputs["again"]


def test_a_command_keeps_its_folder():
    write_bot(f"{AWKWARD}/bug.py")
    play("-a", "greedy", "-b", f"{shlex.quote(sys.executable)} bug.py", "--dir-b", AWKWARD)
    assert "KeyError: 'old'" in try_commands("game.json", seat=1)["again"]
    assert "ref rerun game.json --bot-b " in ref("replay", "game.json").stdout
    Path(AWKWARD, "bug.py").unlink()
    assert list(try_commands("game.json", seat=1)) == ["try"]


def test_a_bot_keeps_its_own_limit_in_another_game():
    play(
        "--rules", "yut", "-a", mock("sleep", 2000, "at", 0), "-b", "yut-random", "--ready-ms-a", 20
    )
    assert re.search(r"timeout\n.* 20 ms", try_commands("game.json")["again"])


def test_a_run_reproduces_with_its_copy_and_tests_the_edited_file():
    write_bot("bug.py")
    bots = ["-a", "bug.py", "--name-a", AWKWARD, "-b", "greedy"]
    ref(*bots, "--games", 2, "--seed", 1, "--out", AWKWARD, *SLOW_CLOCK)
    write_bot("bug.py", "new")
    outputs = try_commands(AWKWARD, "--id", 2)
    assert "KeyError: 'old'" in outputs["again"] and "KeyError: 'new'" in outputs["fixed"]
    assert "2 games" in shell(page_data("report", AWKWARD)["fix_command"])
    Path("bug.py").unlink()
    assert list(try_commands(AWKWARD, "--id", 2)) == ["again", "try"]
    assert page_data("report", AWKWARD)["fix_command"] is None


def test_a_league_reproduces_the_version_that_played():
    for key in "old", "new":
        write_bot("bug.py", key)
        ref("league", "add", "bug.py", "--league", "league", "--name", key)
    ref("league", "play", "--league", "league", "--games", 2)
    seat = [bot["name"] for bot in page_data("replay", "league", "--id", 1)["bots"]].index("old")
    offered = page_data("replay", "league", "--id", 1)["bots"][seat]["fault"]["commands"]
    *_, again, fixed = (shell(command["line"]) for command in offered)
    assert "KeyError: 'old'" in again and "KeyError: 'new'" in fixed


def test_a_bot_from_git_is_named_by_its_commit():
    write_bot("my bots/bug.py")
    name = commit()
    write_bot("my bots/bug.py", "new")
    assert f'File "{name}:my bots/bug.py"' in play("-a", "HEAD:my bots/bug.py", "-b", "greedy")
    outputs = try_commands("game.json")
    assert "KeyError: 'old'" in outputs["again"] and "KeyError: 'new'" in outputs["fixed"]


def test_a_contest_log_offers_a_bundled_bot_and_a_piped_one_nothing():
    play("-a", mock("say", "PUT YACHT 66666", "at", 3), "-b", "greedy", "--log", "tool.log")
    lines = Path("tool.log").read_text().splitlines(keepends=True)
    log = "".join(line for line in lines if line[0] not in "[#")
    Path("server.log").write_text(log)
    for place in ["server.log"], ["--as-first", "server.log"]:
        outputs = try_commands(*place)
        assert list(outputs) == ["try"] and "Recorded: " in outputs["try"]
    assert page_data("replay", "-", input=log)["bots"][0]["fault"]["commands"] == []


def test_the_command_of_a_single_game_repeats_its_includes():
    # No text of the bot names the file, and only its opponent has the other one.
    write("bot.py", "input(); print('OK', flush=True); input(); print(open(chr(119)).read())\n")
    write("w", "BID Z 1")
    write("rival/bot.py", "input(); print('OK', flush=True); input(); print('BID A 1')\n")
    write("rival/book", "1")
    bots = ["-a", "bot.py", "-b", "rival/bot.py", "--include", "w", "book"]
    played = ref(*bots, "--replay", "game.json", *SLOW_CLOCK, status=None)
    command = "ref rerun game.json --bot-a bot.py --include w"
    assert command + "\n" in played.stdout
    assert command + "\n" in ref("replay", "game.json").stdout
    assert "BID Z 1" in shell(command)


@pytest.mark.parametrize("kind", ["run", "roster", "league"])
def test_the_commands_of_stored_games_repeat_the_includes_of_their_bot(kind):
    write("bot.py", "input(); print('OK', flush=True); input(); print(open(chr(119)).read())\n")
    write("w", "BID Z 1")
    write("rival/bot.py", "input(); print('OK', flush=True); input(); print('BID A 1')\n")
    write("rival/book", "1")
    bots = ["bot.py", "rival/bot.py", "--include", "w", "book", *SLOW_CLOCK]
    if kind == "league":
        ref("league", "add", *bots, "--league", "games")
        ref("league", "play", "--games", 2, "--league", "games")
    elif kind == "roster":
        write("all.ini", "[bot]\ncommand = bot.py\ninclude = w\n[rival]\ncommand = rival/bot.py\n")
        ref("tournament", "--roster", "all.ini", "--games", 2, "--out", "games", *SLOW_CLOCK)
    else:
        ref("tournament", *bots, "--games", 2, "--out", "games")
    commands = printed_commands("games")
    assert commands["fixed"].endswith(" bot.py --include w")
    assert "--include" not in commands["again"]
    write("w", "BID Z 2")
    assert "BID Z 1" in shell(commands["again"])
    assert "BID Z 2" in shell(commands["fixed"])


def test_a_bot_of_a_roster_elsewhere_is_not_taken_for_its_namesake_here():
    write_bot("team/bot.py", "theirs")
    write_bot("bot.py", "namesake")
    write("team/all.ini", "[one]\ncommand = bot.py\n[two]\ncommand = sample\n")
    ref("tournament", "team/all.ini", "--games", 1, "--out", "games", *SLOW_CLOCK)
    assert "KeyError: 'theirs'" in shell(printed_commands("games")["fixed"])


def test_a_bot_with_its_own_build_is_not_taken_for_a_program_here():
    write_bot("team/bot.py", "theirs")
    write_bot("made.py", "namesake")
    entry = f"[one]\ndir = team\nbuild = cp bot.py made.py\ncommand = {sys.executable} made.py\n"
    write("all.ini", entry + "[two]\ncommand = sample\n")
    ref("tournament", "all.ini", "--games", 1, "--out", "games", *SLOW_CLOCK)
    commands = printed_commands("games")
    assert list(commands) == ["again"] and "KeyError: 'theirs'" in shell(commands["again"])
    assert "--with" not in ref("report", "games", "--html", "-").stdout
