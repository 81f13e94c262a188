#!/usr/bin/env python3
"""Fuzzes each parser, from seeds that ref itself writes.

Usage: run.py BUILD FUZZ_BUILD SECONDS [TARGET...]

A finding is saved in FUZZ_BUILD. Once it is mended, keep it as findings/TARGET-what-it-was.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD, FUZZ_BUILD = (Path(folder).resolve() for folder in sys.argv[1:3])
FIXTURES = ROOT / "tests" / "fixtures"
CONTEST_GAMES = ["yacht", "mushroom", "connexion"]
GAMES = [*CONTEST_GAMES, "next-nation", "stones", "yut", "beads", "expansion"]
TARGETS = [
    "log",
    "replay",
    "run",
    "deal",
    "config",
    "roster",
    "source",
    "constants",
    "joining",
    "tuning",
    "league",
    "table",
]
TARGETS += ["ruling", "stats", "request", *GAMES]


def ref(*arguments, **options):
    command = [BUILD / "bin" / "ref", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, **options).stdout


def replay_of(rules):
    bot = "random" if rules == "yacht" else f"{rules}-random"
    return ref("--rules", rules, "-a", bot, "-b", bot, "--seed", ord("7"), "--replay", "-")


def replies_of(rules):
    replay = replay_of(rules)
    if rules == "yacht":
        lines = [line.split() for line in ref("replay", "-", "-l", "-", input=replay).splitlines()]
        moves = [b" ".join([w[0], *w[2:]]) for w in lines if w[0] in (b"BID", b"PUT")]
    else:
        moves = [m.encode() for step in json.loads(replay)["rounds"] for m in step["moves"] if m]
    return b"\n".join([b"7", b"OK", b"OK", *moves, b""])


def nation_logs():
    """Short ones: a game on a tiny map that is fought out, and one that ends in illegal orders."""
    square = b"4 1\n0 10 10 20\n0 10 -10 0\n1\n2 1 2\n2 0 3\n2 0 3\n2 1 2\n"
    game = ["--rules", "next-nation", "-s", "--replay", os.devnull, "-a", "next-nation-search"]
    rivals = ["next-nation-sample", r"printf 'OK\nCOMMAND\nTRAIN 1\nUPGRADE 1\nEND\n'"]
    return [ref(*game, "-b", rival, input=square) for rival in rivals]


def as_one_file(plan, journal):
    path = plan.parent / journal  # which a league lacks until it has played
    lines = path.read_bytes().splitlines(keepends=True) if path.exists() else []
    return plan.read_bytes() + b"\f" + b"".join(lines[:12])


def seeds(target):
    examples = ROOT / "replays" / "examples"
    if target in GAMES:
        return [replies_of(target)]
    if target == "replay":
        return [path.read_bytes() for path in examples.glob("*.json")] + list(map(replay_of, GAMES))
    if target == "log":
        replays = [(examples / "forfeit.json").read_bytes(), *map(replay_of, CONTEST_GAMES)]
        logs = nation_logs() + [ref("replay", "-", "-l", "-", input=replay) for replay in replays]
        return logs + [b"[Battle 1]\nROUND 1\n" + log.partition(b"SCOREFIRST")[0] for log in logs]
    if target == "ruling":
        return [path.read_bytes() for path in FIXTURES.glob("v*/match/logs/*")] + seeds("log")
    if target == "deal":
        deals = [ref("replay", "-", "--deal", input=replay_of(rules)) for rules in GAMES]
        return deals + [deals[0].decode().encode("utf-16"), b"A,B,tie\r\n" + deals[0]]
    if target == "run":
        return [as_one_file(plan, "games.jsonl") for plan in FIXTURES.glob("v*/*/run.json")]
    if target == "constants":
        return [path.read_bytes() for path in (FIXTURES / "constants").iterdir()]
    if target == "tuning":
        return [as_one_file(plan, "steps.jsonl") for plan in FIXTURES.glob("v*/*/tune.json")]
    if target == "league":
        return [as_one_file(plan, "games.jsonl") for plan in FIXTURES.glob("v*/*/league.json")]
    if target == "table":
        with open(ref("solve").decode().split("table")[1].rsplit("(", 1)[0].strip(), "rb") as table:
            return [table.read(128)]
    if target == "joining":
        return [
            b'#if A\n#include "a.h"\n#else\n#define B\n#endif\nstatic int n, f(int);\f'
            b'#include "a.h"\nnamespace { enum E { n }; struct S : T<1, 2> { int m; }; }\f'
            b'#pragma once\n#include "b.h"\nR"x(a)x" __has_include("b.h")\f'
            b"#if !defined(G)\n#define G\n#undef G\n#endif\n",
            b'# 3 "a"\nref_includes "io.h" void main(\npublic class A { void main } use a::b;\n'
            b"import static a.B; import (\"a\") try { require('a') } --[[ ]] `a` '''\n",
        ]
    if target == "source":
        return [
            b"from p import *\nLOG = 'a.txt'\nopen(LOG, 'w'); open(f'{here}/w%d.bin')\n",
            b'ofstream out;\nout.open("a"); getenv("DEPTH"); import p.B; require("./b")\n',
            b"bot: my.c a\\ b.h \\\n c$$.h\n./bot $DEPTH 2>log | tee x\n",
        ]
    if target == "stats":
        return [b"\x03stat depth=7 nodes=1.5e4\r\nplain\nstat x=nan \xff=-2\nstat last=1"]
    if target == "request":
        query = b"first=20&seat=a&only=losses&order=margin&reversed=1&name=a%20b+c&bot=7"
        return [b"127.0.0.1:8080", b"/" + 2 * b"0123456789abcdef" + b"/games", query]
    if target == "config":
        return [b'# a note\nINPUT="in.txt"\nlog = out.log\nEXEC1=./a --x\nEXEC2=python3 b.py\n']
    return [b"sample\n[one]\ncommand = cd x && python3 'a b.py' 2>log\ndir = bots\n"]


def fuzz(target):
    corpus = FUZZ_BUILD / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds(target)):
        (corpus / f"seed-{index}").write_bytes(seed)
    limits = [f"-max_total_time={sys.argv[3]}", "-max_len=16384", "-timeout=60", "-seed=1"]
    done = subprocess.run(
        [
            FUZZ_BUILD / "tests" / "fuzz",
            corpus,
            *limits,
            f"-artifact_prefix={FUZZ_BUILD}/{target}-",
        ],
        env={**os.environ, "FUZZ_TARGET": target},
        capture_output=True,
        text=True,
        errors="replace",
    )
    lines = done.stderr.splitlines()
    print(f"{target}:", "\n".join(lines[-45:] if done.returncode else lines[-1:]), flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    os.environ["XDG_CACHE_HOME"] = str(BUILD / "cache")
    with ThreadPoolExecutor(int(os.environ.get("FUZZ_JOBS", os.cpu_count()))) as pool:
        sys.exit(0 if all(list(pool.map(fuzz, sys.argv[4:] or TARGETS))) else 1)
