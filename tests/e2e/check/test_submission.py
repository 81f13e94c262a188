"""ref check tests the very file that is submitted, with only what the judge has."""

import os
import sys
from pathlib import Path

import pytest

from support import SLOW_CLOCK, mock, ref, ref_json, refusal, run

# The shortest of games, in which a bot may resign at once.
QUICK = ["--rules", "stones", "--seed", 1, *SLOW_CLOCK]

PYTHON_LOOP = """
for line in open(0):
    word = line.split()[0]
    if word == "FINISH":
        break
    if word in ("READY", "TURN"):
        print("OK" if word == "READY" else MOVE, flush=True)
"""

C_LOOP = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    char line[999];
    if (!WORKS) return 3;
    while (fgets(line, sizeof line, stdin) && strncmp(line, "FINISH", 6)) {
        if (!strncmp(line, "READY", 5)) puts("OK");
        if (!strncmp(line, "TURN", 4)) puts("RESIGN");
        fflush(stdout);
    }
    return 0;
}
"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def python_bot(start, **others):
    write({"bot.py": f"MOVE = 'RESIGN'\n{start}\n{PYTHON_LOOP}", **others})
    return "bot.py"


def check(bot, *more, status=0, games=1, **options):
    return ref_json("check", bot, "--games", games, *QUICK, *more, status=status, **options)


def test_what_python_lacks_on_the_judge_is_found_without_a_game():
    bot = python_bot(
        "import os, msvcrt\n"
        "def late():\n    import pytest\n"
        "HERE = os.path.dirname(os.path.abspath(__file__))\n"
        "def load():\n    return open(os.path.join(HERE, 'data.bin'))\n"
        "import distutils"
    )
    found = check(bot, "--save", "out.py", status=1)
    assert found["problems"] == [
        "imports msvcrt, which only Windows has (bot.py:2)",
        "imports pytest, which the judge does not have (bot.py:4)",
        "imports distutils, which the judge does not have (bot.py:8)",
        "looks for data.bin beside __file__, where the judge does not put it (bot.py:7)",
    ]
    assert (found["games"], found["verdict"]) == (0, "failed") and not Path("out.py").exists()


def test_python_runs_as_on_the_judge():
    """This machine has pytest, so the guarded import fails only because the check makes it."""
    bot = python_bot(
        "import os, sys\n"
        "try:\n    import pytest\nexcept ImportError:\n    pytest = None\n"
        "if os.name == 'nt' and input():\n    import msvcrt\n"
        "assert not pytest and sys.argv[1:] == ['NYPC']\n"
        "assert __file__.endswith('__pycache__/main.cpython-312.pyc')\n"
        "assert sorted(os.listdir()) == ['__pycache__', 'main.py']"
    )
    assert check(bot, "--save", "out.py")["saved"] == "out.py"
    assert Path("out.py").read_bytes() == Path(bot).read_bytes()
    assert check(python_bot(""), "--save", "out.py")["saved"] == "out.py"
    Path("out.py").write_text("# my own work")
    assert "would be overwritten" in refusal("check", bot, "--save", "out.py")


def test_a_library_that_only_this_machine_lacks_is_no_verdict():
    run([sys.executable, "-m", "venv", "--without-pip", "bare"])
    write({"bot.py": f"#!{Path('bare/bin/python').absolute()}\nimport numpy\n{PYTHON_LOOP}"})
    found = check("bot.py", status=2)
    assert (found["verdict"], found["problems"]) == ("cannot_tell", [])
    assert found["doubts"] == [
        "imports numpy, which is on the judge but not on this machine (bot.py:2)"
    ]


def test_a_file_other_than_data_bin_is_not_there():
    bot = python_bot("open('weights.txt')", **{"weights.txt": "1"})
    found = check(bot, status=1)
    assert found["problems"] == [
        "uses weights.txt, but the judge takes no file other than data.bin (bot.py:2)",
        "forfeits games",
    ]
    assert found["faults"][0]["command"] is None


@pytest.mark.parametrize(
    "start, cause",
    [
        ("try: MOVE = open('move.txt').read()\nexcept OSError: pass", "uses move.txt"),
        ("import os\nMOVE = os.environ.get('MY_MOVE', MOVE)", "the variable MY_MOVE"),
    ],
)
def test_what_is_missed_in_silence_shows_in_the_moves(start, cause):
    bot = python_bot(start, **{"move.txt": "MOVE 1"})
    found = check(bot, status=1, games=4, env={**os.environ, "MY_MOVE": "MOVE 1"})
    assert cause in found["problems"][0] and "plays differently" in found["problems"][1]


def test_python_modules_are_joined_and_mean_the_same():
    bot = python_bot(
        "import a, b, pack.inner\nfrom pack import *\nfrom b import *\nimport __main__\n"
        "assert (a.N, b.N, N, a.other(), star.S) == (1, 2, 2, 2, 5)\n"
        "assert (__name__, a.__name__, __main__.MOVE) == ('__main__', 'a', MOVE)\n"
        "assert pack.inner.TEXT == chr(39) * 3 + chr(92) + '한' + chr(34) * 3",
        **{
            "a.py": "import b\nN = 1\nother = lambda: b.N\nif __name__ == '__main__': import nope",
            "b.py": "from __future__ import annotations\nimport a\nN: Unknown = 2",
            "pack/__init__.py": "__all__ = ['star']",
            "pack/star.py": "S = 5",
            "pack/inner.py": "from . import star\nTEXT = \"'''\\\\한\" + '\"\"\"'",
        },
    )
    assert check(bot, "--save", "one.py")["joined"]
    write({"alone/main.py": Path("one.py").read_text()})
    assert run([sys.executable, "main.py"], cwd="alone", input="READY\n").stdout == "OK\n"

    write({"pack/star.py": "\nS = 1 / 0"})
    before = Path("one.py").read_text()
    said = ref("check", bot, "--games", 1, *QUICK, "--save", "one.py", status=1).stdout
    assert 'File "pack/star.py", line 2' in said and "S = 1 / 0" in said
    assert Path("one.py").read_text() == before


def test_c_files_are_joined_and_mean_the_same():
    write(
        {
            "bot.c": '#ifdef _WIN32\n#include <windows.h>\n#endif\n#if DEPTH < 3\n#include "u.h"\n'
            '#endif\n#include "u.h"\n#include "lib/../u.h"\n'
            "#define OWN 1\nstatic int count = OWN;\n"
            "#define WORKS (count == 1 && other() == 7 + DEPTH && __LINE__ == 17)\n" + C_LOOP,
            "u.h": '\ufeff#pragma once\n#include "lib/v.h"\n'
            "struct pair { int a; };\nint other(void);",
            "lib/v.h": '#ifndef V\n#define V\n#include "../u.h"\nenum { SEVEN = 7 };\n#endif\n',
            "u.c": '#include "u.h"\nstatic int count;\n'
            "int other(void) { int OWN = SEVEN; return count + OWN + DEPTH; }\n",
        }
    )
    found = check("bot.c -DDEPTH=3", "--save", "one.c")
    assert found["joined"] and found["source_bytes"] == Path("one.c").stat().st_size
    assert "#define DEPTH 3\n" in Path("one.c").read_text()
    for own in ("bot.c", "u.h", "u.c", "lib/../lib/v.h"):
        assert "would be overwritten" in refusal("check", "bot.c -DDEPTH=3", "--save", own)


def test_what_c_lacks_on_the_judge_is_found_without_a_game():
    write(
        {
            "bot.c": '#include "u.h"\n#ifdef LOCAL\n#include <debug.h>\n#endif\n'
            "void main() { scanf_s(); }\n",
            "u.h": "// #include <io.h>\n#include <conio.h>\n#include <uv.h>\n",
            "old.cpp": '#include "stdafx.h"\nint main() {}\n',
        }
    )
    assert check("bot.c", status=1)["problems"] == [
        "includes conio.h, which only Windows has (u.h:2)",
        "needs uv.h, which the judge does not have (u.h:3)",
        "has void main, which only Visual C++ takes (bot.c:5)",
        "uses scanf_s, which only Windows has (bot.c:5)",
    ]
    assert check("old.cpp", status=1)["problems"] == [
        "includes stdafx.h, which only Windows has (old.cpp:1)"
    ]


@pytest.mark.parametrize(
    "files, problem",
    [
        (
            {"Bot.java": "\npublic class Bot {}"},
            "the class Bot, but the judge needs Main (Bot.java:2)",
        ),
        (
            {"bot.rs": "use std::io;\nuse serde::Serialize;"},
            "serde, which the judge does not have (bot.rs:2)",
        ),
        (
            {"bot.rs": "use std::io;\nfn main() { io::stdin(); u8::MAX; serde::f(); }"},
            "serde, which the judge does not have (bot.rs:2)",
        ),
        (
            {"Main.java": "import com.google.Gson;"},
            "needs com.google.Gson, which the judge does not have",
        ),
        ({"Main.java": "class Main { Die d; }", "Die.java": "class Die {}"}, "needs Die.java too"),
        (
            {"bot.js": "require('fs');\nrequire('lodash')"},
            "lodash, which the judge does not have (bot.js:2)",
        ),
        (
            {"bot.lua": "local j = require 'cjson'"},
            "needs cjson, which the judge does not have (bot.lua:1)",
        ),
    ],
)
def test_other_languages_are_read_too(files, problem):
    write(files)
    (found,) = check(next(iter(files)), status=1)["problems"]
    assert problem in found


def test_a_command_has_nothing_to_submit():
    assert "--save needs a source file" in refusal("check", mock(), "--save", "one.c")
    said = ref("check", mock(), "--games", 1, *SLOW_CLOCK).stdout
    assert said.splitlines()[0].endswith("The judge takes only a source file, so check that too.")


def test_a_commands_source_is_read_too():
    python_bot("def late():\n    import pytest")
    found = check(f"{sys.executable} bot.py", status=1)
    assert found["problems"] == ["imports pytest, which the judge does not have (bot.py:3)"]


def test_paths_that_work_only_at_home_fail():
    write({"logs/old.txt": "", "data.bin": "1"})
    home = Path("logs").absolute()
    names = [f"{home}/new.txt", home, "~/w.txt", "Data.bin", "/dev/null", "/tmp/log", "/x", "a:\\n"]
    bot = python_bot("\n".join(f"NAME = '{name}'" for name in names))
    assert check(bot, status=1)["problems"] == [
        f"names {home}/new.txt, which is only on this machine (bot.py:2)",
        f"names {home}, which is only on this machine (bot.py:3)",
        "names ~/w.txt, which is only on this machine (bot.py:4)",
        "names Data.bin, but on Linux that is not the same file as data.bin (bot.py:5)",
    ]
    assert "not the same file" in check(python_bot(r"N = r'.\data.bin'"), status=1)["problems"][0]


def test_one_hint_is_given_once():
    said = ref("check", python_bot("import one, two"), status=1).stdout
    assert said.count("which the judge does not have") == 2 and said.count("hint") == 1


def test_a_computed_import_is_no_verdict():
    found = check(python_bot("def late(name):\n    return __import__(name)"), status=2)
    assert found["doubts"] == ["imports a module whose name is computed (bot.py:3)"]


@pytest.mark.parametrize(
    "start",
    [
        "from pathlib import Path\nopen(Path(__file__).parent.parent / 'data.bin')",
        "import os\nNAME = 'data.bin'\nopen(os.path.dirname(__file__) + '/../' + NAME)",
        "import sys\nif 'NYPC' not in sys.argv or sys.argv[-1] != 'NYPC': import pytest",
        "import lib.load",
    ],
)
def test_python_that_is_written_for_the_judge_passes(start):
    load = "import os\nopen(os.path.join(os.path.dirname(__file__), '..', 'data.bin'))"
    assert check(python_bot(start, **{"data.bin": "1", "lib/load.py": load}), games=2)["passed"]


def test_a_saved_file_passes_as_it_is():
    check(python_bot("import other", **{"other.py": ""}), "--save", "one.py")
    assert check("one.py")["warnings"] == []


def test_only_a_file_that_check_has_saved_is_replaced():
    bot = python_bot("", **{"notes.txt": "mine"})
    assert "notes.txt would be overwritten" in refusal("check", bot, "--save", "notes.txt")
    for name in ("data.bin", "one.cpp"):
        assert "wrong file name for a Python source" in refusal("check", bot, "--save", name)


def test_an_ending_in_capitals_is_taken_or_explained():
    """Release 1 played BOT.PY as a command. As a source it would have another version."""
    write({"BOT.CPP": "#include <conio.h>", "BOT.PY": ""})
    assert check("BOT.CPP", status=1)["is_source"]
    assert "rename it so that it ends in .py" in refusal("check", "BOT.PY")


def test_a_program_has_data_bin_beside_it_and_its_macros_stay_its_own():
    write(
        {
            "bot.c": '#define SHARED 3\n#define OWN 3\n#include "u.h"\n'
            "#define WORKS (other() == 5 && SHARED == OWN)\n" + C_LOOP,
            "u.h": "#pragma once\n#ifndef SHARED\n#define SHARED 5\n#endif\nint other(void);\n",
            "v.h": "#ifndef OWN\n#define OWN 5\n#endif\n",
            "u.c": '#include "u.h"\n#include "v.h"\n#include <stdio.h>\n#include <string.h>\n'
            "#include <unistd.h>\nint shared = SHARED;\n"
            "int other(void) {\n    char path[4096] = {0};\n"
            '    if (readlink("/proc/self/exe", path, 4000) < 0) return OWN;\n'
            "    strcpy(strrchr(path, '/'), \"/data.bin\");\n"
            "    return access(path, R_OK) ? 0 : OWN;\n}\n",
            "data.bin": "1",
        }
    )
    (warning,) = check("bot.c")["warnings"]
    assert (
        warning == "defines SHARED again, so in the joined file u.c gets that value too (bot.c:1)"
    )


def test_what_only_mingw_has_fails_unless_it_is_the_bots_own():
    write({"bot.c": "char *strrev(char *s);\nint main() { unsigned __int64 n; strrev(itoa(n)); }"})
    assert check("bot.c", status=1)["problems"] == [
        "uses __int64, which only Windows has (bot.c:2)",
        "uses itoa, which only Windows has (bot.c:2)",
    ]
