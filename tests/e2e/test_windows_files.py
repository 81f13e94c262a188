"""Paths, commands and source bots on Windows, under Wine. See .ci/windows."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import readme
from support import BIN, BUILD, EXAMPLE_DEAL, ROOT, SLOW_CLOCK
from support import game_lines, ref, ref_json, refusal, run

if "REF_UNPACKED" not in os.environ:
    pytest.skip("these are for ./dev windows", allow_module_level=True)

UNPACKED = Path(os.environ["REF_UNPACKED"])
SAMPLE = UNPACKED / "bundled" / "sample.exe"
LINUX_REF = ROOT / "build" / "bin" / "ref"
SAME = ["--seed", 11, *SLOW_CLOCK]


def on_drive(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


WINDOWS_REF = on_drive(UNPACKED / "ref.exe")


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.read_bytes() if isinstance(content, Path) else content)


def read(path):
    return json.loads(Path(path).read_text())


@pytest.fixture(autouse=True)
def in_an_awkward_folder(in_a_fresh_folder, monkeypatch):
    Path("내 봇 (1) & co").mkdir()
    monkeypatch.chdir("내 봇 (1) & co")


@pytest.fixture
def tool_log(monkeypatch):
    """Puts stand-ins for g++ and py on PATH, behind the Store's advertisement for Python."""
    for name in ("도구/g++.exe", "도구/py.exe"):
        put(name, BUILD / "tests" / "stand_in.exe")
    put("WindowsApps/python3.exe", b"")
    monkeypatch.setenv("WINEPATH", f"{on_drive('WindowsApps')};{on_drive('도구')}")
    monkeypatch.setenv("STAND_IN_LOG", on_drive("tools.log"))
    monkeypatch.setenv("STAND_IN_BOT", on_drive(SAMPLE))
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("캐시").absolute()))
    return Path("tools.log")


def for_wine(script):
    """Wine starts programs slowly, so these are fewer games still, and by a slow clock."""
    script = re.sub(r"(compare .*) --games 100", r"\1 --games 40", readme.briefly(script))
    playing = r"(?m)^(ref (--bot-a|tournament|compare|league add|tune|check) [^#]*)"
    return re.sub(playing, rf"\1 {' '.join(SLOW_CLOCK)} ", script)


def test_the_zips_readme_works(tool_log, monkeypatch):
    readme.check_links(UNPACKED)
    _, first_games, edit_loop = readme.command_blocks(UNPACKED)
    put("tools/cc", b'#!/bin/sh\nexec x86_64-w64-mingw32-gcc-win32 "$@"\n')
    os.chmod("tools/cc", 0o755)
    monkeypatch.setenv("PATH", f"{BIN}:{os.path.abspath('tools')}:{os.environ['PATH']}")
    readme.play_first_games(for_wine(first_games))

    # Wine has no git, so the other version is a bundled bot. It has no compiler either, so whatever
    # ref builds plays as the program above does, and tuning changes no move.
    monkeypatch.setenv("STAND_IN_BOT", on_drive("mybot.exe"))
    put("도구/gcc.exe", BUILD / "tests" / "stand_in.exe")
    edit_loop = edit_loop.replace("compare mybot.cpp", "compare mybot.cpp sample")
    printed = readme.type_in(for_wine(edit_loop.replace("--history", "sample")))
    readme.expect(
        printed, "mybot is better than sample", "Added mybot", "of 10 games, and loses most on"
    )
    readme.expect(printed, "BID_PER_PIP", "Submit submit.c", "Runs and games")


def test_a_config_from_notepad_plays_with_drives_and_backslashes():
    put("첫 봇/main.exe", SAMPLE)
    put("둘째.exe", SAMPLE)
    put("입력/deal.txt", EXAMPLE_DEAL)
    lines = [
        "INPUT=입력\\deal.txt",
        f"LOG={on_drive('기록/log.txt')}",
        f"EXEC1={on_drive('첫 봇/main.exe')}",
        "EXEC2=둘째",
    ]
    put("config.ini", "\r\n".join(lines).encode("cp949"))
    said = ref("--config", "config.ini", "--replay", "결과\\a b.json", *SLOW_CLOCK).stdout
    assert [bot["name"] for bot in read("결과/a b.json")["bots"]] == ["첫 봇", "둘째"]
    assert b"\r" not in Path("기록/log.txt").read_bytes() and "forfeit" not in said


def test_batch_files_play_and_no_name_becomes_a_command():
    put("s.exe", SAMPLE)
    script = b'@echo off\r\necho %* >args.txt\r\n".\\s.exe"\r\n'
    put("a&md made&^(x)!.cmd", script)
    bots = ["--bot-a", '"a&md made&^(x)!" "&md made" b', "--bot-b", "cd . && ./s 2>nul"]
    assert "forfeit" not in ref(*bots, *SAME).stdout
    assert Path("args.txt").read_text().strip() == '"&md made" b'
    put("%OS%.bat", script)
    assert "for a variable" in refusal("--bot-a", "%OS%.bat", "--bot-b", "sample")
    assert not Path("made").exists()


def test_ref_expands_wildcards_and_tells_its_own_bots_from_the_users():
    for name, bot in (("my bots/하나", "random"), ("my bots/two", "weighted"), ("sample", "greedy")):
        put(f"{name}.EXE" if "two" in name else f"{name}.exe", BUILD / "bin" / f"{bot}.exe")
    put("my bots/notes.txt", b"")
    said = ref("tournament", "my bots\\*.exe", "sample", "--games", 2, "--out", "my run", *SAME)
    assert (
        "forfeit" not in said.stdout and read("my run/run.json")["bots"][2]["command"] == "./sample"
    )
    assert [bot["name"] for bot in read("my run/run.json")["bots"]] == ["two", "하나", "sample"]
    assert "a run's own file" in refusal("report", "my run", "--html", "MY RUN\\Games.JSONL")


def test_a_copy_of_a_bundled_bots_file_is_the_users_own():
    put("sample - Copy.exe", BUILD / "bin" / "greedy.exe")
    copy, greedy = (
        ref_json("-a", a, "-b", "sample", *SAME) for a in ("sample - Copy.exe", "greedy")
    )
    assert copy["result"] == {**greedy["result"], "winner_name": "sample - Copy"}


def test_the_python_of_an_environment_comes_first(tool_log, monkeypatch):
    for name in ("venv/python.exe", "도구/python3.exe"):
        put(name, BUILD / "tests" / "stand_in.exe")
    monkeypatch.setenv("WINEPATH", f"{on_drive('venv')};{on_drive('도구')}")
    ref("starter", "python")
    ref("-a", "mybot.py", "-b", "sample", *SAME)
    assert all("venv\\python.exe" in line for line in tool_log.read_text().splitlines())


def test_a_run_of_source_bots_moves_both_ways(tool_log):
    # The starter plays on Linux, and the stand-in's sample on Windows.
    put("old/봇/a&b.py", ROOT / "bots/starters/starter.py")
    put("old/봇/data.bin", b"\r\n\x1a")
    os.chdir("old")
    field = ["tournament", "봇/a&b.py", "greedy", "--games", 2, "--jobs", 1, *SAME]
    ref(*field, "--out", "windows")
    run([LINUX_REF, *field, "--out", "linux"])
    versions = [read(f"{name}/run.json")["bots"][0]["version"] for name in ("windows", "linux")]
    assert versions[0] == versions[1]
    os.chdir("..")
    assert "py.exe" in tool_log.read_text()
    shutil.rmtree("old/봇")
    os.rename("old", "new")
    for name, command in (("linux", ref), ("windows", lambda *words: run([LINUX_REF, *words]))):
        games = Path("new", name, "games.jsonl")
        games.write_bytes(games.read_bytes().splitlines(keepends=True)[0])
        command("resume", games.parent)
        assert [game["result"]["faults"] for game in game_lines(games.parent)] == [[], []]


def test_a_compiled_bot_is_built_once_and_kept_in_a_league(tool_log):
    put("src/내 봇.cpp", b'#include "..\\lib\\x.h"\nint main() {}\n')
    put("lib/x.h", b"")
    ref("league", "add", '"src\\내 봇.cpp" --depth 2', *SAME)
    ref("league", "add", "sample")
    assert len(list(Path("league/sources").glob("1-*/files/lib/x.h"))) == 1
    shutil.rmtree("src")
    ref_json("league", "play", "--games", 2, "--jobs", 1)
    lines = tool_log.read_text().splitlines()
    (build,) = [line for line in lines if "ref-built" in line]
    starts = lines[lines.index(build) + 1 :]
    assert "-static" in build and build.endswith("-o ref-built.exe ref-source-0.cpp")
    assert starts and all(line.endswith("bot.exe --depth 2 NYPC") for line in starts)


def test_a_folders_script_is_the_same_version_as_on_linux(tool_log):
    put("bots/a&md made%OS%.py", ROOT / "bots/starters/starter.py")
    field = ["tournament", "bots", "sample", "--games", 2, *SAME]
    ref(*field, "--out", "windows")
    run([LINUX_REF, *field, "--out", "linux"])
    windows, linux = (read(f"{name}/run.json")["bots"][0] for name in ("windows", "linux"))
    assert windows["version"] == linux["version"] and windows["name"] == "a&md made%OS%"
    assert tool_log.read_text().splitlines()[-1].endswith(' "a&md made%OS%.py" NYPC')


def test_a_compiler_gets_ascii_paths_under_a_korean_user_name(tool_log):
    put("내 봇.cpp", b"int main() {}\n")
    put("임시/.keep", b"")
    game = f'"{WINDOWS_REF}" -a "내 봇.cpp" -b sample --ready-ms 0 --move-ms 0'
    from_powershell(f'cmd /c set "TMP={on_drive("임시")}" && {game}')  # Wine sets its own TMP
    (build,) = [line for line in tool_log.read_text().splitlines() if "ref-built" in line]
    arguments = build.partition("g++.exe")[2]
    assert "ProgramData" in arguments and arguments.isascii()


def from_powershell(line):
    """The bytes that a command line prints into a pipe."""
    return subprocess.run(
        ["wine", BUILD / "tests" / "powershell.exe"],
        env={**os.environ, "POWERSHELL_LINE": line},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        check=True,
    ).stdout


def test_powershell_passes_a_completed_folder_and_reads_its_code_page():
    put("바탕 화면/봇🎲.exe", SAMPLE)
    line = f'"{WINDOWS_REF}" -a ".\\바탕 화면\\" -b sample --ready-ms 0 --move-ms 0'
    assert json.loads(from_powershell(f"{line} --json").decode("cp949"))["bots"][0]["name"] == "봇🎲"
    assert "봇" in from_powershell(line).decode("cp949")


def test_an_import_means_no_file_or_folder_in_another_case(tool_log):
    put("bot.py", b"import random, json.tool\n")
    put("Random.py", b"")
    put("Json/tool.py", b"")
    ref("-a", "bot.py", "-b", "sample", "--games", 2, "--jobs", 1, "--out", "run", *SAME)
    assert [path.name for path in Path("run/sources").rglob("*.py")] == ["bot.py"]
