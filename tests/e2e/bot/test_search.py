"""Which files of a folder are bots, and what they are called."""

import os
import shutil
from pathlib import Path

from small_bots import bid_of, c_bot, field_of, python_bot, write
from support import BIN, SLOW_CLOCK, ref, ref_json, refusal, run
from telling_bots import TELLS, field, told


def test_a_search_starts_nothing_that_is_not_a_bot():
    python_bot("f/alpha.py", "from helper import bid")
    python_bot("f/beta.py", "bid = __name__ == '__main__' and 5")
    write("f/helper.py", "bid = 3  # READY")
    ran = f"open('{os.getcwd()}/ran', 'w')"
    write("f/train.py", f"{ran}; print('alpha.py')")
    write("f/tidy.py", f"{ran}; print('ALREADY CLEAN')")
    write("f/bench.py", f"{ran}; import beta")
    write("f/testing-tool.py", f"{ran}  # READY")
    write("f/referee.py", f"{ran}; 'READY', 'EXEC1'")
    write("f/clean.sh", f"#!/bin/sh\ntouch {os.getcwd()}/ran # READY")
    write("f/run.sh", f"#!/bin/sh\ntouch {os.getcwd()}/ran; play alpha.py beta.py")
    write("f/make_table.c", 'int main(void) { return !fopen("ran", "w"); }')
    for path in Path("f").iterdir():
        path.chmod(0o755)
    run(["gcc", "-static", "-w", "-include", "stdio.h", "-o", "f/tool", "f/make_table.c"])
    names, said = field_of("f/")
    assert names == ["alpha", "beta"] and not os.path.exists("ran")
    (line,) = [line for line in said.splitlines() if "skipped" in line]
    assert "f/bench.py" in line and "f/clean.sh" in line and "f/tool" in line


def test_bots_are_found_at_any_depth():
    python_bot("field/loose.py", "bid = 1")
    python_bot("field/one/main.py", "bid = 2")
    python_bot("field/one/old.py", "bid = 3")
    python_bot("field/two/two/main.py", "bid = 4")
    python_bot("field/.git/hook.py", "bid = 5")
    python_bot("field/venv/lib/tool.py", "bid = 6")
    write("field/venv/pyvenv.cfg", "")
    os.symlink("..", "field/two/up")
    assert field_of("field")[0] == ["loose", "one", "two"]
    assert bid_of("field/one") == 2
    said = refusal("-a", "field", "-b", "sample")
    assert "folder of 3 bots" in said and "field/two/two/main.py" in said


def test_a_source_wins_over_its_executable():
    run(["gcc", "-o", "v/mybot", c_bot("v/mybot.c", "#define BID 1")])
    c_bot("v/mybot.c", "#define BID 2")
    assert bid_of("v") == 2


def test_a_folders_run_script_is_its_bot_with_or_without_a_run_bit():
    python_bot("v/engine.py", "import sys; bid = int(sys.argv[1])")
    write("v/run.sh", 'exec python3 "$(dirname "$0")/engine.py" 7\n')
    assert bid_of("v") == 7
    os.chmod("v/run.sh", 0o755)
    assert bid_of("v") == 7


def test_a_folder_with_no_bot_says_what_it_has():
    write("v/notes.py", "print(1)")
    assert "v/notes.py" in refusal("-a", "v", "-b", "sample")


def test_the_users_bot_comes_before_a_bundled_one_of_its_name():
    assert bid_of("greedy") != 7
    write("greedy/notes.txt", "no bot")
    assert bid_of("greedy") != 7
    python_bot("greedy/main.py", "bid = 7")
    assert bid_of("greedy") == 7
    assert field_of("greedy", "sample")[0] == ["greedy", "sample"]
    shutil.rmtree("greedy")
    run(["gcc", "-o", "greedy", c_bot("mine.c", "#define BID 8")])
    assert bid_of("greedy") == 8


def test_a_run_keeps_its_bundled_bot_when_the_user_gets_a_namesake():
    ref("-a", "greedy", "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    python_bot("greedy/main.py", "raise SystemExit")
    assert ref_json("resume", "run", "--games", 4)["forfeits"] == 0


def test_a_bot_may_be_called_like_an_interpreter():
    shutil.copy(BIN / "weighted", "mono2")
    ref("league", "add", "./mono2", "greedy", *SLOW_CLOCK)
    os.remove("mono2")
    assert ref_json("league", "play", "--games", 2)["forfeits"] == 0


def test_an_archive_plays_each_version_once_under_a_name_that_works():
    for path, bid in ("0808/21", 1), ("0809/15", 2), ("0809/21", 1), ("0817/main", 3):
        python_bot(f"archive/{path}.py", f"bid = {bid}")
    names, said = field_of("archive")
    assert names == ["0808/21", "0809/15", "0817"]
    assert "0808/21 is the same as archive/0809/21.py" in said
    for name in names:
        assert ref("list", "played", "--bot", name).stdout.startswith(f"{name} is ")
    assert "label" not in ref("standings", "played", "--json").stdout


def test_bots_that_were_named_apart_all_play():
    write("field.ini", "[one]\ncommand = greedy\n[two]\ncommand = greedy\n")
    assert field_of("field.ini", "greedy", "sample")[0] == ["one", "sample", "two"]
    assert "are the same version" in refusal("tournament", "greedy", "greedy", "greedy")


def test_a_gauntlet_keeps_its_candidates_when_one_is_a_repeat():
    bots = ["greedy", "greedy", "sample", "random"]
    options = ["--format", "gauntlet", "--candidates", 2, "--games", 2, *SLOW_CLOCK]
    table = ref_json("tournament", *bots, *options)
    assert {row["name"]: row["games"] for row in table["bots"]} == {
        "greedy": 4,
        "sample": 2,
        "random": 2,
    }


def test_a_folder_whose_name_starts_with_a_dash_gives_its_bots():
    for name in ("-x/new/main.py", "-x/old/main.py", "-x/old/train.py", "-x/two.py"):
        write(name, TELLS.format(repr(name[::-1])))
    write("-x/notes/plan.txt", "")
    write("-x/one.c", '#include <stdio.h>\nint main(void) { puts("OK"); } // READY\n')
    write("-x/part.c", "int part; // READY\n")
    assert field("--", "-x") == [
        ("one", "./-x/one.c"),
        ("two", "./-x/two.py"),
        ("new", "./-x/new/main.py"),
        ("old", "./-x/old/main.py"),
    ]


def test_a_folder_is_its_one_bot_or_lists_the_candidates():
    write("team/first.py", "import part\n" + TELLS.format("part.TEXT"))
    write("team/part.py", "TEXT = 'found'\n")
    assert told("team") == "found"
    write("team/second one.py", TELLS.format("''"))
    assert "team/first.py 'team/second one.py'" in refusal("-a", "team", "-b", "sample")
    assert [name for name, _ in field(".", "sample")] == ["first", "second one", "sample"]
    write("tools/clean.sh", "#!/bin/sh\ntouch ran\n", 0o755)
    assert "tools/clean.sh" in refusal("-a", "tools", "-b", "sample") and not Path("ran").exists()
