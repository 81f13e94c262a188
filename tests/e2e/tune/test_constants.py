"""Tuning the constants of a source. Each bot bids what it computes, and less is better."""

import json
import os
import re
from pathlib import Path

import pytest

from small_bots import bid_of, c_bot, python_bot
from support import SLOW_CLOCK, ref, ref_json, refusal, run

BRIEF = ["--games", 100, "--against", "sample", "--seed", 1, "--out", "t", *SLOW_CLOCK]


def tune(bot, *parameters):
    return ref_json("tune", bot, "--param", *parameters, *BRIEF)


def test_the_result_is_the_source_with_only_those_numbers_changed():
    header = (
        b"\xef\xbb\xbf// \xb0\xa1\xc1\xdf\xc4\xa1 = 3\r\nstatic const float W[] = {1, -0.5f};\r\n"
    )
    Path("w.h").write_bytes(header)
    c_bot(
        "my.c",
        '#include "w.h"\n#define BONUS 20000 /* 20000 */\n'
        "extern const int HALF;\nconst int HALF = BONUS / 2;\n"
        "#define BID (int)(HALF + 800 * W[0] + 10 * W[1])",
    )
    before = Path("my.c").read_bytes()
    found = tune("my.c", "BONUS", "W[0]")
    bonus, weight = found["values"]["BONUS"], found["values"]["W[0]"]
    assert 10000 <= bonus < 20000 and bonus == int(bonus) and 0.5 <= weight <= 2
    assert found["verdict"] == "better" and found["source"] == "t/tuned/my.c"
    assert Path("my.c").read_bytes() == before and Path("w.h").read_bytes() == header
    assert Path("t/tuned/my.c").read_bytes() == before.replace(b"20000 /", b"%d /" % bonus)
    assert Path("t/tuned/w.h").read_bytes() == header.replace(
        b"{1,", b"{%a," % (weight if weight != 1 else 1)
    )
    assert abs(bid_of("t/tuned/my.c") - (bonus // 2 + 800 * weight - 5)) <= 1

    assert f"copy all the files in {Path.cwd()}/t/tuned\n" in ref("resume", "t").stdout
    run(["git", "apply", "--whitespace=nowarn", found["diff"]])
    assert all(
        Path(name).read_bytes() == Path("t/tuned", name).read_bytes() for name in ("my.c", "w.h")
    )

    # The tuning has its own copy, whatever becomes of the user's files.
    os.remove("w.h")
    os.remove("t/tuned/my.c")
    assert ref_json("resume", "t")["values"] == found["values"]
    assert f"+#define BONUS {bonus:.0f} /*" in ref("resume", "t").stdout
    assert not Path("t/tuned-old-1").exists()
    Path("t/tuned/my.c").write_text("// edited by hand")
    longer = ref_json("resume", "t", "--games", 200)
    assert Path("t/tuned-old-1/my.c").read_text() == "// edited by hand"
    assert longer["search_games"] > found["search_games"]
    assert f"BONUS {longer['values']['BONUS']:.0f} /*" in Path(longer["source"]).read_text()


def test_what_is_computed_from_a_constexpr_follows_it_and_a_size_is_built_in():
    c_bot(
        "my.cpp",
        "struct P { static constexpr double A = 1.5 * 2, B = 0.5; };\n"
        "constexpr int N = 3;\nint row[N];\n"
        "constexpr double scale(double x) { return x * P::A / 2; }\n"
        "constexpr double C = scale(4000);\n#define BID int(C * P::B + 10 * sizeof row)",
    )
    found = tune("my.cpp", "A", "N=2:3", "B=0.25:0.25")
    values = found["values"]
    assert values["A"] < 3 and values["N"] in (2, 3) and values["B"] == 0.25
    assert bid_of(found["source"]) == int(4000 * values["A"] / 2 * 0.25 + 40 * values["N"])


def test_a_table_in_a_python_function_is_tuned_and_its_idle_numbers_fit_a_screen():
    spare = ", ".join(f"{key}: 2 * 3" for key in range(9))
    table = f'def f():\n  caps = {{"six": 6000 * 4, {spare}}}\n  return caps["six"]\nbid = f()'
    done = ref("tune", python_bot("my.py", table), "--param", "caps", *BRIEF)
    six = ref_json("resume", "t")["values"]["caps[six]"]
    assert six < 24000 and f'+  caps = {{"six": {six:.0f}, 0: ' in done.stdout
    assert done.stdout.count("t/tuned/my.py") == 1 and "parameters is unclear" in done.stdout
    assert "copy all the files" not in done.stdout
    assert "caps[0]" in done.stderr and "tried for caps[six]" not in done.stderr


def test_a_macro_of_the_command_varies_and_keeps_its_type():
    c_bot(
        "my.c",
        "#if D > 1\n#define BID (int)(5000 + 9999 / K)\n#else\n#define BID (int)(9999 / K)\n#endif",
    )
    parameters = ["--param", "k=1.0:1:2", "d=2:1:2", "--games", 100, "--seed", 1, *SLOW_CLOCK]
    done = ref("tune", "my.c -DK={k} -D D={d}", *parameters, "--json")
    assert re.fullmatch(r"my.c -DK=\d\.\d+ -D D=[12]", json.loads(done.stdout)["command"])
    assert "the opponent is your bot as it is now" in done.stderr


@pytest.mark.parametrize(
    "start, parameter, said",
    [
        ("#define N 100\nint row[N];\n#define BID 0", "N", "would take 151 builds"),
        ('#define X 0.5\n_Static_assert(X > 0, "");\n#define BID 0', "X", "cannot tune X"),
        (
            "#define X 5\n#define S(a) #a\n#define T(a) S(a)\n#define BID sizeof T(X)",
            "X",
            "plays differently",
        ),
    ],
)
def test_a_constant_that_one_build_cannot_read_is_refused(start, parameter, said):
    c_bot("my.c", start)
    assert said in refusal("tune", "my.c", "--param", parameter, *BRIEF)
    assert not Path("t").exists()


def test_without_parameters_the_constants_are_listed():
    python_bot("my.py", "BONUS = 10\nW = [0, -2.5]\ncount = 0\nbid = BONUS")
    assert re.search(r"BONUS +10 +5 to 20, whole numbers +my.py:1", ref("tune", "my.py").stdout)
    listed = ref_json("tune", "my.py")["constants"]
    ranges = [(each["name"], each["min"], each["max"]) for each in listed]
    assert ranges == [("BONUS", 5, 20), ("W[0]", -2.5, 2.5), ("W[1]", -5, -1.25)]


@pytest.mark.parametrize(
    "parameter, said",
    [
        ("BONSU", ["no constant BONSU", "my.py:1: BONUS"]),
        ("TWICE", ["2 places", "my.py:3: TWICE", "my.py:6: TWICE", "TWICE@3"]),
        ("W[2]", ["my.py:2", "from W[0] to W[1]"]),
        ("BONUS=0.5:2", ["whole number"]),
        ("BONUS=9:2", ["MIN <= START <= MAX"]),
        ("BONUS=3", ["NAME=MIN:MAX"]),
        ("bid", ["my.py:7", "not a plain number"]),
    ],
)
def test_mistakes_in_naming_a_constant(parameter, said):
    start = "BONUS = 10\nW = [1, 2]\nTWICE = 1\ndef f():\n  global TWICE\n  TWICE = 2\nbid = BONUS"
    error = refusal("tune", python_bot("my.py", start), "--param", parameter, *BRIEF)
    assert all(each in error for each in said), error
