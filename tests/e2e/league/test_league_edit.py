"""Removing and renaming versions, and a league's one set of limits."""

import json
import shutil
from pathlib import Path

import pytest

from support import FIXTURES, SLOW_CLOCK, game_lines, ref, ref_json, refusal


def add(*arguments):
    return ref("league", "add", *arguments, "--seed", 1, *SLOW_CLOCK).stdout


def play(games):
    return ref_json("league", "play", "--games", games, "--jobs", 1)


def match(out, *options):
    command = ["-a", "greedy", "-b", "sample", "--games", 4, "--seed", 2, "--out", out]
    ref(*command, *SLOW_CLOCK, *options)


def column(key, standings=None):
    standings = standings or ref_json("league", "show")
    return {bot["name"]: bot[key] for bot in standings["bots"]}


def stored_files():
    return {path: path.read_bytes() for path in Path("league").rglob("*") if path.is_file()}


@pytest.fixture
def ladder():
    """A league with games of its own and of a run."""
    match("run")
    add("run", "weighted")
    return play(60)


def test_a_removed_version_counts_for_nothing_until_it_is_added_again(ladder):
    lines = game_lines("league")
    others = sum("sample" not in [bot["name"] for bot in game["bots"]] for game in lines)
    assert 0 < others < len(lines)
    assert "Removed sample" in ref("league", "remove", "sample").stdout
    shown = ref_json("league", "show")
    assert column("games", shown) == {"greedy": others, "weighted": others}
    assert column("number", shown) == {"greedy": 1, "weighted": 3}
    assert ref_json("standings", "league") == shown
    assert ref_json("analyze", "league")["games"] == others
    ref("report", "league", "--html", "page.html")
    assert "64 games verified" in ref("verify", "league").stdout
    assert game_lines("league") == lines

    assert "Back in the league: sample" in add("sample")
    assert ref_json("league", "show") == ladder


def test_a_league_plays_and_grows_without_a_removed_version(ladder):
    ref("league", "remove", "greedy")
    before = column("games")
    assert column("games", play(4)) == {name: games + 4 for name, games in before.items()}
    assert "0 new games" in add("run")
    add("random")
    assert column("number") == {"sample": 2, "weighted": 3, "random": 4}


def test_versions_are_removed_all_or_none_and_one_stays():
    add("greedy", "sample")
    before = stored_files()
    assert "no version called nobody" in refusal("league", "remove", "greedy", "nobody")
    assert "at least one version" in refusal("league", "remove", "greedy", "sample")
    assert stored_files() == before


def test_a_renamed_version_keeps_the_games_of_all_its_names(ladder):
    assert "Renamed greedy to 욕심" in ref("league", "rename", "greedy", "욕심").stdout
    assert column("games")["욕심"] == column("games", ladder)["greedy"]
    games = column("games", play(12))["욕심"]
    ref("league", "rename", "욕심", "base")
    assert column("games")["base"] == games
    names = [[bot["name"] for bot in game["bots"]] for game in game_lines("league")]
    for name in ("greedy", "욕심"):
        place = next(place for place, pair in enumerate(names) if name in pair)
        replay = ref_json("replay", "league", "--id", place + 1)
        assert replay["bots"][names[place].index(name)]["name"] == "base"
    assert "76 games verified" in ref("verify", "league").stdout
    ref("league", "rename", "base", "greedy")
    assert column("games")["greedy"] == games


def test_a_name_that_games_are_stored_under_goes_to_no_other_version(ladder):
    ref("league", "rename", "greedy", "base")
    assert "stored games of base" in refusal("league", "rename", "sample", "greedy")
    assert "already has" in refusal("league", "rename", "sample", "base")
    assert "Added greedy-2" in add("random", "--name", "greedy")
    assert column("games")["greedy-2"] == 0


def test_a_rename_needs_two_good_names():
    add("greedy")
    assert "usage: ref league rename OLD NEW" in refusal("league", "rename", "greedy")
    assert "usage: ref league rename OLD NEW" in refusal("league", "rename", "greedy", "a", "b")
    assert "no version called" in refusal("league", "rename", "nobody", "a")
    for name in ("", "x" * 201):
        assert "from 1 to 200 bytes" in refusal("league", "rename", "greedy", name)
    assert "\x1b" not in ref("league", "rename", "greedy", "a\x1b[31m").stdout


def test_a_version_of_the_first_release_can_be_renamed():
    shutil.copytree(FIXTURES / "v2" / "league", "league")
    games = column("games")["mine"]
    ref("league", "rename", "mine", "first")
    assert column("games")["first"] == games and play(4)["games"] == 14


def test_other_limits_are_refused_wherever_they_come_from():
    add("greedy", "weighted")
    match("quick", "--move-ms", 50000)
    match("uneven", "--move-ms-a", 50000)
    Path("bots.ini").write_text("[slow]\ncommand = sample\nready_ms = 70000\n")
    before = stored_files()
    for command in (
        ["play", "--games", 2, "--move-ms", 5],
        ["play", "--games", 2, "--ready-ms", 5],
        ["add", "sample", "--move-ms", 5],
        ["add", "quick"],
        ["add", "uneven"],
        ["add", "bots.ini"],
    ):
        assert "limits" in refusal("league", *command)
    assert stored_files() == before
    assert ref_json("league", "play", "--games", 2, *SLOW_CLOCK, "--seed", 7)["games"] == 2

    assert "limits" in refusal("league", "add", "quick", "--move-ms", 5, "--league", "new")
    assert "limits" in refusal("league", "add", "uneven", "--league", "new")
    assert not Path("new").exists()


def test_an_old_league_with_mixed_limits_opens_whole():
    shutil.copytree(FIXTURES / "v2" / "league", "league")
    plan = Path("league/runs/1-night/run.json")
    run = json.loads(plan.read_text())
    run["limits"]["move_ms"] += 1
    plan.write_text(json.dumps(run))
    lines = game_lines("league")
    lines[0]["limits"]["move_ms"] += 2
    Path("league/games.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert ref_json("league", "show")["games"] == 9
    said = ref("league", "show").stderr
    assert "left out 1 game whose limits differ" in said and "1-night differ" in said
    assert play(2)["games"] == 11


def test_a_new_name_reaches_the_replays_of_an_added_run(ladder):
    def names(run):
        return {bot["name"] for bot in ref_json("replay", run, "--id", 1)["bots"]}

    ref("league", "rename", "greedy", "G")
    assert names("league/runs/1-run") == {"G", "sample"}
    assert names("run") == {"greedy", "sample"}


def test_games_that_were_played_under_other_limits_do_not_count():
    add("greedy", "weighted")
    play(6)
    assert "left out" not in ref("league", "show").stderr
    # Release 1 could play under other limits, and left league.json as it was.
    plan = Path("league/league.json")
    own = plan.read_text()
    plan.write_text(own.replace('"move_ms":60000', '"move_ms":50000'))
    play(4)
    plan.write_text(own)
    note = "note: left out 4 games whose limits differ from the league's"
    for command in (["league", "show"], ["standings", "league"]):
        assert ref(*command).stderr.count(note) == 1 and ref_json(*command)["games"] == 6
    assert play(2)["games"] == 8
    assert [game["id"] for game in game_lines("league")] == list(range(1, 13))
    assert "12 games verified" in ref("verify", "league").stdout
    assert ref_json("replay", "league", "--id", 7)["limits"]["move_ms"] == 50000

    # The limits count, and not how they are spelt.
    lines = [json.dumps(game) + "\n" for game in game_lines("league")]
    Path("league/games.jsonl").write_text("".join(lines))
    assert ref_json("league", "show")["games"] == 8
