#!/usr/bin/env python3
"""Holds the includes to the layers in docs/architecture.md: each may use only those below it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REFEREE = ["cli", "report", "view", "tournament", "stats", "match", "process"]
LAYERS = [f"referee/{name}/" for name in REFEREE] + ["replays/", "bots/", "protocol/"]
KNOWS_NO_DICE = tuple(f"referee/{name}/" for name in ("tournament", "stats", "match", "process"))


def depth(path):
    return next(index for index, layer in enumerate(LAYERS) if path.startswith(layer))


def is_wrong(source, included):
    if included.startswith(("referee/", "replays/", "bots/", "protocol/")):
        has_dice = included.startswith("protocol/games/yacht/")
        return depth(included) < depth(source) or (has_dice and source.startswith(KNOWS_NO_DICE))
    is_pure = source.startswith(("protocol/", "referee/stats/"))
    return is_pure and included in ("uv.h", "cjson/cJSON.h", "unistd.h", "fcntl.h")


wrong = [
    f"{source} includes {included}"
    for layer in LAYERS
    for source in (str(path.relative_to(ROOT)) for path in (ROOT / layer).rglob("*.[ch]"))
    for included in re.findall(r'#include ["<](.*)[">]', (ROOT / source).read_text())
    if is_wrong(source, included)
]
sys.exit("\n".join(wrong) or None)
