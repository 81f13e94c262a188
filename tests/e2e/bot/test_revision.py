"""Bots that are named as REV:PATH."""

import json
import os
import shutil
from pathlib import Path

import pytest

from repositories import commit, git
from small_bots import bid_of, bids_in, c_bot, field_of, python_bot, version_of, write
from support import SLOW_CLOCK, ref, ref_json, refusal

READS = "bid = int(open('data.bin').read())"


@pytest.fixture(autouse=True)
def with_room_around(in_a_fresh_folder, monkeypatch):
    os.mkdir("work")
    monkeypatch.chdir("work")


def all_files():
    return {path: path.read_bytes() for path in Path(".").rglob("*") if path.is_file()}


def test_a_bot_has_its_headers_and_macros_as_they_were_and_nothing_is_touched():
    write("common/bid.h", "#define BID (7 + MORE)")
    c_bot("bots/my.c", '#include "../common/bid.h"')
    commit()
    write("common/bid.h", "#error unfinished")
    git("add", "--all")
    before = all_files()
    assert bid_of("HEAD:bots/my.c -DMORE=2", "--replay", os.devnull) == 9
    assert all_files() == before


def test_the_same_content_is_the_same_version_from_any_folder():
    write("봇/lib/값.py", "bid = int(open('가중치 1.txt', encoding='utf-8').read())")
    write("봇/가중치 1.txt", 5)
    write("봇/내 봇.cfg", "has its stem")
    python_bot("봇/내 봇.py", "from lib.값 import bid")
    write("elsewhere/readme", "")
    commit()
    version = version_of("봇/내 봇.py", "--out", "../same-0")
    write("봇/가중치 1.txt", 6)
    commit()
    named = [(".", "HEAD~1:봇/내 봇.py"), ("봇", "HEAD^:내 봇.py"), ("elsewhere", "HEAD~:../봇")]
    for folder, bot in named + [("elsewhere", "'HEAD~:봇/내 봇.py'")]:
        assert version_of(bot, cwd=folder) == version


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_line_endings_that_git_converts_are_no_change(ending):
    git("init")
    git("config", "core.autocrlf", "true" if ending == b"\n" else "input")
    bot = Path(python_bot("my.py"))
    bot.write_bytes(bot.read_bytes().replace(b"\n", ending))
    commit()
    assert version_of("HEAD:my.py") == version_of("my.py")


def test_untracked_data_comes_from_the_work_tree_with_a_note():
    write(".gitignore", "data.bin\nmodel/\n")
    write("data.bin", 3)
    write("model/w", 10)
    write("../outside.txt", 100)
    python_bot(
        "my.py", READS + " + int(open('model/w').read()) + int(open('../outside.txt').read())"
    )
    commit()
    assert bid_of("HEAD:my.py") == 113
    said = ref("-a", "HEAD:my.py", "-b", "sample", *SLOW_CLOCK).stderr
    assert "uses data.bin model/w ../outside.txt from your folder" in said


def test_arguments_variables_and_includes_name_files_as_they_were():
    write("w.txt", 1)
    write("extra/x1", 20)
    reads = "int(open(sys.argv[1]).read()) + int(open('ext' + 'ra/x' + os.environ['N']).read())"
    python_bot("my.py", f"import os, sys; bid = {reads}")
    commit()
    write("w.txt", 2)
    write("extra/x1", 40)
    commit()
    assert bid_of("N=1 HEAD~1:my.py w.txt", "--include", "extra") == 21


def test_links_and_submodules_are_followed():
    os.makedirs("lib")
    os.chdir("lib")
    write("part.py", "more = 10")
    commit()
    os.chdir("..")
    write("store/first", 4)
    os.symlink("store/first", "data.bin")
    python_bot("my.py", f"from lib.part import more; {READS} + more")
    commit()
    write("lib/part.py", "more = 20")
    write("store/first", 5)
    assert bid_of("HEAD:my.py") == 14
    shutil.rmtree("lib")
    assert "the submodule lib, but that commit's version" in refusal(
        "-a", "HEAD:my.py", "-b", "sample"
    )


def test_only_what_the_bot_can_reach_is_taken_out_and_it_passes_through_filters():
    git("init")
    git("config", "filter.count.smudge", f"echo %f >> {os.getcwd()}/.git/taken; tr 1 2")
    write(".gitattributes", "*.bin filter=count")
    for path in ("data.bin", "logs/a.bin", "other.bin"):
        write(path, 1)
    python_bot("my.py", "bid = int(open('data' + '.b' + 'in').read())")
    commit()
    os.remove("data.bin")
    assert bid_of("HEAD:my.py") == 2
    assert "logs/" not in Path(".git/taken").read_text()


def test_a_pointer_of_git_lfs_is_refused():
    write("data.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
    python_bot("my.py")
    commit()
    assert "only a pointer to its data.bin" in refusal("-a", "HEAD:my.py", "-b", "sample")


def test_a_run_keeps_its_bot_when_head_moves():
    python_bot("my.py", "bid = 1")
    first = commit()
    ref("-a", "HEAD:my.py", "-b", "sample", "--games", 1, "--out", "../kept", *SLOW_CLOCK)
    python_bot("my.py", "bid = 2")
    commit()
    ref("resume", "../kept", "--games", 2)
    assert bids_in("../kept", f"my@{first}") == [1, 1]
    assert bid_of(json.loads(Path("../kept/run.json").read_text())["bots"][0]["command"]) == 1


def test_a_folder_in_git_stands_for_its_bots_and_a_roster_names_one():
    python_bot("bots/a.py", "bid = 1")
    python_bot("bots/b/main.py", "bid = 2")
    python_bot("c.py", "bid = 3")
    name = commit()
    shutil.rmtree("bots")
    write("lists/field.txt", "HEAD:../c.py")
    assert field_of("HEAD:bots", "lists/field.txt")[0] == [f"{bot}@{name}" for bot in "abc"]
    assert "is a folder of 2 bots" in refusal("-a", "HEAD:bots", "-b", "sample")


def test_a_file_whose_name_has_a_colon_is_that_file():
    assert bid_of(python_bot("HEAD:my.py", "bid = 8")) == 8


def test_each_mistake_has_its_own_error():
    def error(bot, **options):
        return refusal("-b", "sample", f"--bot-a={bot}", **options)

    python_bot("my.py")
    alone = {**os.environ, "GIT_CEILING_DIRECTORIES": str(Path.cwd().parent)}
    assert "is not in a git repository" in error("HEAD:my.py", env=alone)
    git("init")
    assert "has no commit yet" in error("HEAD:my.py")
    python_bot("sub/my.py")
    write("run.sh", "")
    commit()
    python_bot("new.py")
    assert "git, which is not installed" in error("HEAD:my.py", env={**os.environ, "PATH": "/none"})
    assert "git knows no commit 'HEAD~5'" in error("HEAD~5:my.py")
    assert "is not a git commit" in error("--output=x:my.py")
    assert "new.py is untracked" in error("HEAD:new.py")
    assert "gone.py is not in HEAD" in error("HEAD:gone.py")
    assert "run.sh is not a source file" in error("HEAD:run.sh")
    assert "name HEAD:./my.py or HEAD:../my.py" in error("HEAD:my.py", cwd="sub")
    assert "git" not in error("C:/bots/my.py")
    commit()
    git("clone", "--depth", 1, Path.cwd().as_uri(), "shallow")
    assert "--unshallow" in error("HEAD~1:my.py", cwd="shallow")


def test_compare_finds_the_latest_version_that_differs():
    def baseline():
        found = ref_json("compare", "my.py", "--games", 2, "--on", "score", status=1)
        return found["old"]["name"]

    write("amount.py", "bid = 1")
    python_bot("my.py", "from amount import bid")
    first = commit()
    assert "the same in every commit" in refusal("compare", "my.py")
    write("amount.py", "bid = 2")
    second = commit()
    write("README.md", "Read me.")
    commit()
    assert baseline() == f"my@{first}"
    write("amount.py", "bid = 3")
    assert baseline() == f"my@{second}"


def test_a_rerun_and_a_tuning_name_the_commit():
    python_bot("my.py", "import sys; bid = int(float(sys.argv[1]))")
    name = commit()
    ref("-a", "greedy", "-b", "sample", "--replay", "game.json", *SLOW_CLOCK)
    again = ref_json("rerun", "game.json", "-a", "HEAD:my.py 1", *SLOW_CLOCK)
    assert again["bots"][0]["command"].startswith(name)
    c_bot("my.c")
    name = commit()
    task = ["HEAD~0:my.c {x}", "--param", "x=1:0:5", "--against", "sample", "--games", 100]
    assert ref_json("tune", *task, "--seed", 1, *SLOW_CLOCK)["command"].startswith(name)
