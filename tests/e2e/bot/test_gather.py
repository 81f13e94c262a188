"""Which files and variables are a bot's, by whatever route it is named."""

import json
import os
import shutil
from pathlib import Path

import pytest

from small_bots import bid_of, bids_in, c_bot, python_bot, version_of, write
from support import SLOW_CLOCK, ref, ref_json, refusal, run
from telling_bots import PLAYS, TELLS, first_reply_of, told

HERE = "import os; here = os.path.dirname(os.path.abspath(__file__))\n"


@pytest.mark.parametrize(
    "start, files",
    [
        ("import cfg; bid = cfg.B", {"cfg.py": 'B = int(open("w.txt").read())', "w.txt": 7}),
        (HERE + "bid = int(open(os.path.join(here, 'model', 'a')).read())", {"model/a": 7}),
        (HERE + "bid = int(open(f'{here}/w.txt').read())", {"w.txt": 7}),
        (HERE + "bid = int(open(here + '/w.txt').read())", {"w.txt": 7}),
        ("n = 3; bid = int(open(f'w{n}.txt').read())", {"w3.txt": 7}),
        ("n = 3; bid = int(open('w' + str(n) + '.txt').read())", {"w3.txt": 7}),
        ("n = 3; bid = int(open(f'{n}.json').read())", {"3.json": 7}),
        (
            "import pathlib; top = pathlib.Path(__file__).resolve().parent.parent\n"
            "bid = int((top / 'data' / 'w.bin').read_text())",
            {"../data/w.bin": 7},
        ),
        ("bid = int(open(__file__[:-2] + 'w' * 3).read())", {"my.www": 7}),
        ("bid = int(open('../common/w.txt').read())  # it's shared", {"../common/w.txt": 7}),
        (
            "import json; bid = int(open(json.load(open('c.json'))['w']).read())",
            {"c.json": '{"w": "deep/w.bin"}', "deep/w.bin": 7},
        ),
        (
            "from pkg import *; bid = inner.B",
            {"pkg/__init__.py": "__all__ = ['inner']", "pkg/inner.py": "B = 7"},
        ),
        (
            "import sys; sys.path.insert(0, '../lib'); import far; bid = far.B",
            {"../lib/far.py": "B = 7"},
        ),
    ],
)
def test_what_a_source_names_plays_with_it_and_counts_in_its_version(start, files):
    python_bot("v/my.py", start)
    for name, text in files.items():
        write(f"v/{name}", text)
    assert bid_of("v/my.py") == 7
    before = version_of("v/my.py")
    last = Path("v", list(files)[-1])
    last.write_text(last.read_text().replace("7", "8"))
    assert version_of("v/my.py") != before


@pytest.mark.parametrize(
    "start",
    [
        "open('notes.txt', 'w').write('x')",
        "import os; open(os.path.join('.', 'notes.txt'), mode='a').write('x')",
        "NOTES = 'notes.txt'\nwith open(NOTES, 'a') as f: f.write('x')",
        "import pathlib; pathlib.Path('notes.txt').write_text('x')",
        "import logging; logging.basicConfig(level=10, filename='notes.txt')",
        "def save(name): pass\nsave('notes.txt')",
        "info = {'notes': 1}; info['notes'] += 1",
        "names = ['.secret', 'runs', 'runs/night/games.jsonl', 'game.json', '.', '..']",
    ],
)
def test_hidden_files_records_and_what_it_only_writes_are_no_part(start):
    python_bot("my.py", start + "\nbid = 0")
    before = version_of("my.py"), version_of("python3 my.py")
    ref("-a", "sample", "-b", "sample", "--replay", "game.json", "-l", "my.txt", *SLOW_CLOCK)
    write(".secret", "x")
    write("runs/night/games.jsonl", "x")
    write("notes.txt", "x")
    write("notes/a", "x")
    write("my.csv", "rank,name,points\n")
    assert (version_of("my.py"), version_of("python3 my.py")) == before


def test_a_file_that_is_read_beside_one_that_is_written_counts():
    python_bot("my.py", "bid = int(open('w.txt').read()); open('n.txt', 'w').write('w.txt')")
    write("w.txt", 7)
    assert bid_of("my.py") == 7


def test_one_line_lists_the_other_files():
    python_bot("my.py", "import cfg; open('model/a'); open('data.bin'); bid = 0")
    for name in "cfg.py", "model/a", "data.bin", "unrelated.txt":
        write(name, "")
    said = ref("-a", "my.py", "-b", "sample", *SLOW_CLOCK).stderr
    assert said.startswith("note: my also uses cfg.py, model/\n")
    python_bot("my.py", "open('data.bin'); bid = 0")
    assert "also uses" not in ref("-a", "my.py", "-b", "sample", *SLOW_CLOCK).stderr


def test_neither_the_route_nor_the_run_bit_changes_a_bot():
    python_bot("v/one.py", "#!/usr/bin/env python3\nbid = int(open('data.bin').read())")
    python_bot("v/two.py")
    write("v/data.bin", 7)
    version = version_of("v/one.py")
    write("field.ini", "v/one.py\ngreedy\n")
    for mode, operand in (0o644, "v"), (0o755, "v"), (0o755, "field.ini"):
        os.chmod("v/one.py", mode)
        shutil.rmtree("run", ignore_errors=True)
        table = ref_json("tournament", operand, "--games", 2, "--out", "run", *SLOW_CLOCK)
        assert {row["name"]: row["version"] for row in table["bots"]}["one"] == version
        assert bids_in("run", "one") == [7, 7]
    ref("league", "add", "v", *SLOW_CLOCK)
    shutil.rmtree("v")
    ladder = ref_json("league", "play", "--games", 2)
    assert version in [row["version"] for row in ladder["bots"]]
    assert bids_in("league", "one") == [7, 7]


def test_an_executable_has_the_files_that_it_reads_and_not_its_source():
    reads = """static int bid(void) {
        int n = 0; FILE *f = fopen("weights.txt", "r"), *notes = fopen("moves.txt", "a");
        if (f && notes && fscanf(f, "%d", &n) == 1) fputs("x", notes);
        return n; }
        #define BID bid()"""
    run(["gcc", "-g", "-o", "mybot", c_bot("mybot.c", reads)])
    write("weights.txt", 7)
    assert bid_of("./mybot") == 7
    before = version_of("./mybot")
    c_bot("mybot.c", reads + "\n// an edit")
    assert version_of("./mybot") == before
    write("weights.txt", 8)
    assert version_of("./mybot") != before


def test_an_executable_that_can_also_write_its_weights_has_them():
    both = """void train(void) { fclose(fopen("weights.txt", "w")); }
        #define BID (fopen("weights.txt", "r") != NULL)"""
    run(["gcc", "-o", "mybot", c_bot("mybot.c", both)])
    before = version_of("./mybot")
    write("weights.txt", 7)
    assert version_of("./mybot") != before


@pytest.mark.parametrize("name", ["w.txt", "weights.txt"])
def test_a_short_name_is_found_where_cpp_has_spelt_it_as_numbers(name):
    reads = f"""#include <fstream>
        static int bid() {{ std::string path = "{name}"; int n = 0;
            std::ifstream(path) >> n; return n; }}
        #define BID bid()"""
    run(["g++", "-O2", "-s", "-o", "mybot", c_bot("source/my.cpp", reads)])
    before = version_of("./mybot")
    write(name, 7)
    assert version_of("./mybot") != before


def test_a_file_far_away_counts_and_an_argument_may_be_called_like_a_log():
    python_bot("v/my.py", f"import sys; open(sys.argv[1]); open('{os.getcwd()}/far/w'); bid = 7")
    write("far/w", 1)
    write("log_weights.txt", 1)
    assert bid_of("v/my.py log_weights.txt") == 7
    before = version_of("v/my.py log_weights.txt")
    write("far/w", 2)
    assert version_of("v/my.py log_weights.txt") != before


def test_an_executable_works_beside_its_data_file():
    reads = """static int bid(void) {
        int n = 0; FILE *f = fopen("data.bin", "r"); return f && fscanf(f, "%d", &n) ? n : 1; }
        #define BID bid()"""
    run(["gcc", "-o", "v/mybot", c_bot("v/source.c", reads)])
    write("data.bin", 5)
    assert bid_of("v/mybot") == 5
    write("v/data.bin", 7)
    assert (bid_of("v/mybot"), bid_of("v/mybot --fast")) == (7, 7)
    assert bid_of("v/mybot", "--dir-a", ".") == 5


def test_what_a_source_reads_in_a_chosen_folder_is_part_of_it():
    python_bot("my.py", "bid = int(open('w.txt').read())")
    write("w.txt", 1)
    write("other/w.txt", 7)
    assert bid_of("my.py", "--dir-a", "other") == 7
    assert version_of("my.py", "--dir-a", "other") != version_of("my.py")
    assert version_of("my.py", "--dir-a", ".") == version_of("my.py")


def test_a_variable_that_it_names_counts_but_is_not_stored():
    python_bot("my.py", "import os; bid = len(os.environ.get('API_KEY', ''))")
    plain = version_of("my.py")
    assert version_of("my.py", env={**os.environ, "UNRELATED": "1"}) == plain
    secret = {**os.environ, "API_KEY": "hunter2"}
    assert version_of("my.py", "--out", "run", env=secret) != plain
    assert not any(b"hunter2" in p.read_bytes() for p in Path("run").rglob("*") if p.is_file())


def test_variants_are_bots_of_their_own():
    c_bot("def.cpp", "#define BID K")
    assert (bid_of("def.cpp -DK=1"), bid_of("def.cpp -D K=2")) == (1, 2)
    python_bot("my.py", "import os, sys; bid = int(os.environ['DEPTH']) + len(sys.argv)")
    assert (bid_of("DEPTH=30 my.py"), bid_of("DEPTH=30 my.py -DK=1")) == (32, 33)
    bots = ["def.cpp -DK=1", "def.cpp -DK=2", "DEPTH=1 my.py", "DEPTH=2 my.py"]
    table = ref_json("tournament", *bots, "--games", 1, "--out", "run", *SLOW_CLOCK)
    assert len({row["version"] for row in table["bots"]}) == 4
    os.remove("def.cpp")
    ref("resume", "run", "--games", 2)
    assert set(bids_in("run", "def -DK=2")) == {2} and set(bids_in("run", "my DEPTH=1")) == {3}


def test_a_tuning_varies_the_arguments_of_a_folders_bot_but_not_its_path():
    for folder in "v1", "v2":
        c_bot(f"{folder}/main.c")
    options = ["--param", "x=1:1:2", "--games", 100, "--against", "sample", *SLOW_CLOCK]
    assert "but not its path" in refusal("tune", "v{x}/main.c", *options)
    assert ref("tune", "v1 {x}", *options, status=None).returncode in (0, 1)


def test_a_shebang_line_chooses_the_interpreter():
    write("tools/python", '#!/bin/sh\nFROM=7 exec python3 "$@"\n')
    os.chmod("tools/python", 0o755)
    start = "import os; bid = int(os.environ.get('FROM', 0))"
    assert bid_of(python_bot("my.py", f"#!{os.getcwd()}/tools/python\n{start}")) == 7
    assert bid_of(python_bot("my.py", f"#!/usr/bin/python\r\n{start}")) == 0
    python_bot("my.py", f"#!/no/such/pypy\n{start}")
    assert "/no/such/pypy, which is not installed" in refusal("-a", "my.py", "-b", "sample")


def test_a_build_without_a_folder_takes_only_what_it_names():
    c_bot("bot.c", '#include "bid.h"')
    write("bid.h", "#define BID 7")
    write("Makefile", "bot: bot.c\n\tgcc -o bot bot.c\n")
    write("passwords.txt", "secret")
    write("field.ini", "greedy\n[made]\nbuild = make\ncommand = ./bot\n")
    ref("tournament", "field.ini", "--games", 1, "--out", "run", *SLOW_CLOCK)
    assert bids_in("run", "made") == [7]
    assert sorted(os.listdir("run/sources/2-made/files")) == ["Makefile", "bid.h", "bot.c"]
    write("field.ini", "greedy\n[made]\nbuild = true\ncommand = ./bot\n")
    assert "ref cannot tell its files from its build command" in refusal("tournament", "field.ini")


def test_a_bots_folder_does_not_lead_to_the_run():
    python_bot(
        "my.py",
        "import os; bid = int(os.environ['PWD'] == os.getcwd() and 'OLDPWD' not in os.environ)",
    )
    assert bid_of("my.py", env={**os.environ, "PWD": os.getcwd(), "OLDPWD": "/"}) == 1


def test_a_quoted_command_in_a_config_is_that_command():
    write("config.ini", 'EXEC1="sample"\nEXEC2="greedy"\n')
    ref("-c", "config.ini", "--replay", "game.json", "-l", "log.txt", *SLOW_CLOCK)
    bots = json.loads(Path("game.json").read_text())["bots"]
    assert [bot["name"] for bot in bots] == ["sample", "greedy"]


def test_included_files_are_found_beside_the_bot_or_from_here():
    reads = TELLS.format("[open(name).read() for name in sys.argv[1:-1]]")
    for name, text in {"new/bot.py": reads, "new/w": "own", "new/d/x": "deep", "t": "all"}.items():
        write(name, text)
    assert told("new/bot.py w d/x t", "--include", "w", "new/d", "t") == "['own', 'deep', 'all']"
    assert told("new/bot.py ../t", "--include", "../t") == "['all']"
    assert "cannot include gone" in refusal("-a", "new/bot.py", "-b", "sample", "--include", "gone")


@pytest.mark.parametrize(
    "place, argument",
    [("w.txt", "w.txt"), ("team/w.txt", "--w=w.txt"), ("sets/w.txt", "./sets/w.txt")],
)
def test_a_file_that_an_argument_names_belongs_to_the_bot(place, argument):
    write("team/main.py", "import sys\nprint(open(sys.argv[1].split('=')[-1]).read())")
    write(place, "heavy")
    assert first_reply_of(f"team/main.py {argument}") == "heavy"


def test_a_file_that_nothing_names_gets_the_hint_to_include_it():
    write("team/main.py", f"open('txt.sthgiew'[::-1])\n{PLAYS}")
    write("team/weights.txt", "")
    match = ["-a", "team/main.py", "-b", "sample", "--games", 2, *SLOW_CLOCK]
    assert "--include adds" in refusal(*match)
    assert ref_json(*match, "--include", "weights.txt")["forfeits"] == 0


def test_a_linked_script_finds_the_modules_beside_its_target():
    write("real/amount.py", "from more import bid")
    write("real/more.py", "bid = 6")
    write("amount.py", "bid = 1")
    os.symlink(python_bot("real/my.py", "from amount import bid"), "current.py")
    assert bid_of("current.py") == bid_of("python3 current.py") == 6


def test_a_bot_over_the_limit_is_told_which_file_led_there(tmp_path):
    (tmp_path / "heap").mkdir()
    for number in range(2000):
        (tmp_path / "heap" / str(number)).touch()
    (tmp_path / "list.txt").write_text('"heap"\n')
    (tmp_path / "bot.py").write_text('open("list.txt")\n')
    done = ref("-a", "bot.py", "-b", "sample", cwd=tmp_path, status=2)
    assert "the bot's file list.txt names heap" in done.stderr
    assert "move it away" in done.stderr
