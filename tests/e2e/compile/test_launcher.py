"""Interpreters behind a launcher, and Python bots that play from bytecode."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from small_bots import write
from support import SLOW_CLOCK, ref, ref_json
from telling_bots import PLAYS, TELLS, notes_on, spy_on, told, write_bot

pytestmark = pytest.mark.usefixtures("own_folders")

# Like pyenv, it chooses by a variable or by a file in the working folder, and says so in another.
CHOOSES = 'export CHOSEN="${WANTED:-$(cat .python-version 2>/dev/null || echo usual)}"'


def test_a_launcher_is_started_once_for_all_bots_and_games(monkeypatch):
    monkeypatch.setenv("_", "ref")  # bash removes this one, as it does in pyenv's launcher
    calls = spy_on("python3", monkeypatch, 'unset _; export PYENV_DIR="$PWD"')
    for name in ("a.py", "b.py"):
        write(name, f"# {name}\n{PLAYS}")
    table = ref_json("-a", "a.py", "-b", "b.py", "--games", 2, *SLOW_CLOCK)
    assert table["forfeits"] == 0 and len(calls.read_text().splitlines()) == 1


@pytest.mark.skipif("REF_ALL_LANGUAGES" not in os.environ, reason="./dev languages runs these")
def test_so_is_that_of_node(monkeypatch):
    calls = spy_on("node", monkeypatch)
    assert told(write_bot("node")) == "part data NYPC"
    assert "NYPC" not in calls.read_text()


def test_a_launcher_still_chooses_and_sets_its_variables(monkeypatch):
    spy_on("python3", monkeypatch, CHOOSES)
    write("bot.py", "import os\n" + TELLS.format("os.environ['CHOSEN']"))
    write("work/.python-version", "work")
    write(".python-version", "included")
    assert told("bot.py") == "usual"
    assert told("WANTED=own bot.py") == "own"
    assert told("bot.py", "--dir-a", "work") == "work"
    assert told("bot.py", "--include", ".python-version") == "included"


def test_a_launcher_that_adds_an_option_stays_in_use(monkeypatch):
    spy_on("python3", monkeypatch, 'set -- -O "$@"')
    write("part.py", "IS_DEBUG = __debug__\n")
    write("bot.py", "import part\n" + TELLS.format("__debug__, part.IS_DEBUG"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    assert told("bot.py") == "False False"
    assert "wrote" not in notes_on("bot.py")


@pytest.mark.skipif(sys.version_info < (3, 10), reason="an older Python does not tell its options")
def test_so_does_one_whose_option_is_among_those_of_the_question(monkeypatch):
    spy_on("python3", monkeypatch, 'set -- -S "$@"')
    write("bot.py", TELLS.format("sys.flags.no_site"))
    assert told("bot.py") == "1"


def test_so_does_one_whose_variables_lead_to_the_working_folder(monkeypatch):
    spy_on("python3", monkeypatch, 'export HERE="$PWD" TABLE="$PWD/data.bin"')
    finds = "os.path.isdir(os.getenv('HERE', '')), os.path.exists(os.environ['TABLE'])"
    write("bot.py", "import os\n" + TELLS.format(finds))
    write("data.bin", "data")
    assert told("bot.py") == "True True"


def test_a_lua_bot_keeps_the_variables_of_its_launcher(monkeypatch):
    if not shutil.which("lua5.4"):
        pytest.skip("no Lua here")
    spy_on("lua5.4", monkeypatch, CHOOSES)
    write("bot.lua", "io.read() print('OK') io.flush() io.read() print(os.getenv('CHOSEN'))")
    assert told("bot.lua") == "usual"


def test_a_python_bot_sees_what_a_script_does():
    facts = """
import __main__, os
here = lambda path: os.path.relpath(path) + "!" * os.path.isabs(path)
facts = [__name__, here(__file__), here(sys.path[0]), sys.argv, __doc__, __spec__, __package__]
facts += [__cached__, sorted(globals()), vars(__main__) is globals(), open("data.bin").read()]
facts += [getattr(sys, "orig_argv", [])[1:], here(sys._getframe().f_code.co_filename)]
def depth():
    try: return depth() + 1
    except RecursionError: return 0
facts += [depth()]
open(sys.argv[1], "w").write(str(facts))
"""
    write("bot.py", "import sys" + facts + TELLS.format(0))
    write("data.bin", "data")
    seen = Path("seen.log").resolve()
    subprocess.run(["python3", "bot.py", seen, "NYPC"], input=b"\n\n", check=True)
    by_itself = seen.read_text()
    seen.unlink()
    told(f"bot.py {seen}")
    assert seen.read_text() == by_itself


def test_no_game_compiles_the_bot_or_its_modules(monkeypatch):
    # Python warns of these lines whenever it compiles them.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    write("lib/part.py", "TEXT = 'old'\nTEXT is 1\n")
    write("lib/unused.py", "not Python at all\n")
    start = "import sys; sys.path.append('../lib')\nimport part\nif 0: import unused\nsys is 1\n"
    write("team/bot.py", start + TELLS.format("part.TEXT"))
    game = ref_json("-a", "team/bot.py", "-b", "sample", *SLOW_CLOCK)
    assert game["result"]["faults"][0]["sent"] == "old" and "Warning" not in str(game)

    times = os.stat("lib/part.py")
    write("lib/part.py", "TEXT = 'new'\nTEXT is 1\n")
    os.utime("lib/part.py", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert told("team/bot.py") == "new"
    assert not list(Path().rglob("__pycache__"))


def test_a_traceback_starts_in_the_bot():
    write("bot.py", "type = sys = 0\nprint('OK', flush=True)\ninput()\n1 / 0\n")
    shown = ref("-a", "bot.py", "-b", "sample", *SLOW_CLOCK).stdout
    assert shown.count('File "') == 1 and 'File "bot.py", line 4' in shown
    assert "1 / 0" in shown and "status 1" in shown


def test_a_run_resumes_without_the_cache():
    write("bot.py", PLAYS)
    ref("-a", "bot.py", "-b", "sample", "--games", 2, "--out", "run", *SLOW_CLOCK)
    games = Path("run/games.jsonl")
    games.write_bytes(games.read_bytes().splitlines(keepends=True)[0])
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    table = ref_json("resume", "run")
    assert (table["games"], table["forfeits"]) == (2, 0)
    assert not list(Path("run").rglob("__pycache__"))
