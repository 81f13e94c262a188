"""Makes the pages that the tests open."""

import json
import shlex
import sys
from pathlib import Path

from browser import figure
from support import SLOW_CLOCK, ref, ref_json

HOSTILE = "</script><img src=x onerror=alert(1)><!--\x1b[31m\u202e&lt;"
HOSTILE_SHOWN = r"</script><img src=x onerror=alert(1)><!--\x1b[31m\xe2\x80\xae&lt;"
PLAYERS = [".player.seat-a", ".player.seat-b"]


def play(a, b, *options):
    """Plays a game, writes game.html, and returns the replay."""
    ref("-a", a, "-b", b, "--seed", 7, "--replay", "game.json", *SLOW_CLOCK, *options)
    ref("replay", "game.json", "--html", "game.html")
    return json.loads(Path("game.json").read_text())


def report(*command):
    """Plays a run, writes report.html, and returns the standings."""
    standings = ref_json(*command, "--seed", 1, "--out", "run", *SLOW_CLOCK)
    ref("report", "run", "--html", "report.html")
    return standings


def totals(page):
    return [figure(text) for text in page.texts(".scorecard .total td")]


def crasher():
    """A bot that chatters, and then dies of one of two bugs, as its first roll has it."""
    Path("bug.py").write_text(
        "import sys\n"
        "input(); print('OK', flush=True); roll = input()\n"
        "print('thinking\\n' * 40, file=sys.stderr)\n"
        "if int(roll[5]) % 2: {}[roll]\n"
        "[][0]\n"
    )
    return f"{shlex.quote(sys.executable)} bug.py"
