"""Leagues, and the pooling of results by version."""

import csv
import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from support import FIXTURES, MOCK, SLOW_CLOCK
from support import game_lines, mock, ref, ref_json, refusal, start, wait_until

SCRIPT = (FIXTURES / "v2" / "match" / "sources" / "1-mine" / "files" / "main.py").read_text()


def add(*arguments):
    seed = [] if Path("league/league.json").exists() else ["--seed", 1]
    return ref("league", "add", *arguments, *seed, *SLOW_CLOCK)


def play(games):
    return ref_json("league", "play", "--games", games, "--jobs", 1)


def by_name(standings):
    return {bot["name"]: bot for bot in standings["bots"]}


def match(out, a, b="greedy", *options, games=4, seed=1):
    command = ["-a", a, "-b", b, "--games", games, "--seed", seed, "--out", out]
    return ref_json(*command, *SLOW_CLOCK, *options)


def write_bot(bid, path="mine.py"):
    Path(path).write_text(SCRIPT.replace("BID A 0", f"BID A {bid}"))


def fixtures_played():
    return [(game["seed"], *(bot["name"] for bot in game["bots"])) for game in game_lines("league")]


def journal_holds(text):
    journal = Path("league/games.jsonl")
    return journal.exists() and text in journal.read_text()


@pytest.mark.parametrize("command", ["mine.py", "python3 mine.py"])
def test_a_version_is_frozen_and_added_once(command):
    write_bot(11)
    add(command, "--note", "first")
    assert "Already" in add(command, "--name", "other").stdout
    write_bot(22)
    add(command, "--note", "=second")
    os.remove("mine.py")
    bots = by_name(play(2))
    assert (bots["mine"]["note"], bots["mine-2"]["note"], len(bots)) == ("first", "=second", 2)
    assert "BID A 11" in Path(bots["mine"]["source"], "files", "mine.py").read_text()
    for game in game_lines("league"):
        bids = zip(game["bots"], game["rounds"][0]["bids"])
        assert {bot["name"]: bid["amount"] for bot, bid in bids} == {"mine": 11, "mine-2": 22}
    rows = list(csv.DictReader(ref("league", "show", "--csv").stdout.splitlines()))
    assert {row["version"] for row in rows} == {bot["version"] for bot in bots.values()}
    assert not any(row["note"].startswith("=") for row in rows)


def test_an_executable_is_frozen_with_its_data_and_the_league_can_move():
    os.makedirs("work/build")
    shutil.copy(MOCK, "work/build/real")
    Path("work/bot").write_text("#!/bin/sh\ntest -s data.bin -a -s $1 && exec build/real\n")
    os.chmod("work/bot", 0o755)
    for name in ("data.bin", "weights"):
        Path("work", name).write_text("1")
    os.chdir("work")
    assert "bot also uses weights, build/" in add("./bot weights").stderr
    version = by_name(match("run", "./bot weights", "greedy"))["bot"]["version"]
    add(mock(), "greedy")
    os.chdir("..")
    shutil.move("work/league", "league")
    shutil.rmtree("work")
    standings = play(6)
    assert standings["forfeits"] == 0 and all(bot["games"] for bot in standings["bots"])
    assert by_name(standings)["bot"]["version"] == version
    Path(by_name(standings)["bot"]["source"], "files", "data.bin").write_text("2")
    assert "has changed" in refusal("league", "play")


def test_a_league_in_a_bots_folder_is_no_part_of_the_bot():
    write_bot(1)
    add("mine.py", "--include", ".")
    assert "Already" in add("mine.py", "--include", ".").stdout


def test_the_ladder_answers_first_and_no_game_is_played_again():
    add("greedy", "sample")
    play(20)
    add("weighted", "--note", "thinks\x1b[31m")
    standings = play(120)
    assert all("weighted" in names for _, *names in fixtures_played()[20:30])
    assert len({(seed, *sorted(names)) for seed, *names in fixtures_played()}) == 140
    assert [bot["name"] for bot in standings["bots"]] == ["weighted", "greedy", "sample"]
    assert by_name(standings)["greedy"]["rating_interval"] == [1500, 1500]
    assert [standings["newest"][key] for key in ("bot", "rival", "verdict")] == [
        "weighted",
        "greedy",
        "better",
    ]
    shown = ref("league", "show").stdout
    assert shown.splitlines()[0] == standings["answer"] and "\x1b" not in shown
    assert ref_json("standings", "league") == standings
    assert "140 games verified" in ref("verify", "league").stdout
    assert ref_json("analyze", "league")["games"] == 140
    assert ref_json("replay", "league", "--id", 7)["seed"] == game_lines("league")[6]["seed"]

    ref("league", "retire", "weighted")
    assert by_name(play(4))["weighted"]["games"] == by_name(standings)["weighted"]["games"]
    assert "Back in the league" in add("weighted").stdout


def test_a_long_ladder_fits_a_screen():
    add(*(f"weighted --face1={face}" for face in range(40)))
    shown = ref("league", "show").stdout.splitlines()
    assert len(shown) <= 24 and any("face1=39 (newest)" in line for line in shown)


def test_where_the_seat_matters_both_are_played():
    add("stones-random", "stones-solver", "--rules", "stones")
    assert play(3)["games"] == 4
    first, second = fixtures_played()[:2]
    assert second == (first[0], first[2], first[1])


def test_a_version_joins_a_play_in_progress_and_a_kill_loses_nothing():
    add("greedy", "sample")
    with start("league", "play", "--for", "10m", "--jobs", 1) as playing:
        try:
            wait_until(lambda: journal_holds("greedy"))
            assert "another ref" in refusal("league", "play")
            add("weighted")
            wait_until(lambda: journal_holds("weighted"))
        finally:
            playing.send_signal(signal.SIGKILL)
    with open("league/games.jsonl", "a") as journal:
        journal.write('{"version":1,"ru')
    games = ref_json("league", "show")["games"]
    assert play(6)["games"] == games + 6
    assert [game["id"] for game in game_lines("league")] == list(range(1, games + 7))
    assert len(set(fixtures_played())) == games + 6


def test_a_version_that_does_not_start_sits_out():
    Path("broken").write_text("#!/bin/sh\nexit 3\n")
    os.chmod("broken", 0o755)
    ref("tournament", "greedy", "sample", "./broken", "--games", 1, "--out", "run", *SLOW_CLOCK)
    add("run")
    assert "does not play this time" in ref("league", "play", "--games", 2).stderr
    assert by_name(ref_json("league", "show"))["broken"]["games"] == 2


def test_mistakes_are_refused_and_damage_is_located():
    assert "ref league add" in refusal("league", "show")
    refusal("league", "add", "./missing")
    refusal("league", "retire", "nobody")
    assert not Path("league").exists()
    add("greedy", "sample")
    assert "no version called" in refusal("league", "retire", "nobody")
    assert "another league with --league" in refusal("league", "add", "weighted", "--move-ms", 5)
    assert "not for ref league show" in refusal("league", "show", "--games", 2)
    assert "not a league" in refusal("league", "add", "greedy", "--league", ".")
    play(3)
    assert "own file" in refusal("report", "league", "--html", "league/league.json")
    journal = Path("league/games.jsonl")
    lines = journal.read_text().splitlines(keepends=True)
    for damaged in (lines[0], lines[1].replace('"greedy"', '"other"'), lines[1][:99] + "\n"):
        journal.write_text(lines[0] + damaged + lines[2])
        assert "games.jsonl:2" in refusal("league", "show")
    journal.write_text(lines[0] + lines[2])
    assert play(1)["games"] == 3


def test_two_bots_of_one_name_stay_apart_and_one_bot_of_two_names_is_pooled():
    write_bot(1)
    old = by_name(match("runs/v0", "mine.py"))["mine"]
    write_bot(2)
    match("runs/v3", "mine.py", "greedy", "--name-b", "rival")
    pooled = by_name(ref_json("standings", "runs/v0", "runs/v3"))
    games = {"mine@v0": 4, "mine@v3": 4, "greedy": 8}
    assert {name: bot["games"] for name, bot in pooled.items()} == games
    assert all(pooled["mine@v0"][key] == old[key] for key in ("version", "wins", "mean_margin"))
    assert {bot["name"]: bot["games"] for bot in ref_json("analyze", "runs")["bots"]} == games

    add("runs/v0", "runs/v3")
    assert "0 new games" in add("runs/v0").stdout
    shutil.rmtree("runs")
    assert by_name(play(2)).keys() == {"mine", "mine-2", "greedy"}
    assert "10 games verified" in ref("verify", "league").stdout


def test_pooled_shards_are_the_whole_run():
    command = ["tournament", "greedy", "weighted", "random", "--games", 12, "--seed", 1, "--luck"]
    whole = by_name(ref_json(*command, "--out", "whole", *SLOW_CLOCK))
    for shard in (1, 2):
        ref(*command, "--shard", f"{shard}/2", "--out", f"part{shard}", *SLOW_CLOCK)
    done = ref("standings", "part1", "whole", "part2", "--json")
    assert "36 games were given twice" in done.stderr
    for name, bot in by_name(json.loads(done.stdout)).items():
        for key in ("wins", "score_interval", "mean_margin_interval", "adjusted_margin", "rating"):
            assert bot[key] == pytest.approx(whole[name][key])
    assert ref_json("analyze", "part1", "whole", "part2")["games"] == 36


def test_other_rules_are_refused_and_other_limits_warned_of():
    match("one", "sample")
    match("two", "sample", "greedy", "--move-ms-a", 70000, seed=2)
    match("yut", "yut-random", "yut-solver", "--rules", "yut")
    assert "warning: the limits in two differ" in ref("standings", "one", "two").stderr
    assert "cannot be combined" in refusal("standings", "one", "yut")
    add("one")
    assert "cannot be combined" in refusal("league", "add", "yut")


def test_replays_are_pooled_by_name():
    for seed in (1, 2):
        ref("-a", "sample", "-b", "greedy", "--seed", seed, *SLOW_CLOCK)
    pooled = ref_json("standings", "runs", "runs/sample-vs-greedy-1.json")
    assert [(bot["games"], bot["version"]) for bot in pooled["bots"]] == [(2, None)] * 2


def test_runs_without_versions_are_pooled_by_their_checksums():
    for name in ("one", "same", "other"):
        shutil.copytree(FIXTURES / "v1" / "match", name)
        plan = Path(name, "run.json")  # A league takes runs of its own limits only.
        plan.write_text(re.sub(r'("(ready|move)_ms": ?)\d+', r"\g<1>60000", plan.read_text()))
    plan = Path("other/run.json")
    plan.write_text(plan.read_text().replace('"checksum":"6', '"checksum":"7'))
    match("new", "sample")
    done = ref("standings", "one", "same", "other", "new", "--json")
    assert "by command and program" in done.stderr and "8 games were given twice" in done.stderr
    bots = by_name(json.loads(done.stdout))
    assert (bots["mybot@one"]["games"], bots["mybot@other"]["games"]) == (8, 8)
    assert bots["mybot@one"]["version"] is None and bots["greedy"]["games"] == 20
    assert "cannot play new games" in add("one", "new").stdout
    assert "0 new games" in add("same").stdout
    assert by_name(play(2))["mybot"]["games"] == 8


def test_the_first_leagues_still_open_and_play():
    shutil.copytree(FIXTURES / "v2" / "league", "league")
    standings = ref_json("league", "show")
    bots = sorted(standings["bots"], key=lambda bot: bot["number"])
    assert [(bot["name"], bot["note"], bot["retired"]) for bot in bots] == [
        ("mine", "bids nothing", False),
        ("mine-2", "bids one", False),
        ("greedy", None, False),
        ("weighted", None, True),
    ]
    assert standings["games"] == 10 and "4 games verified" in ref("verify", "league").stdout
    after = play(4)
    assert (after["games"], after["forfeits"]) == (14, 0) and len(set(fixtures_played())) == 8
    listing = Path("league/league.json")
    listing.write_text(listing.read_text().replace('"version": 1', '"version": 99'))
    assert "newer than this ref" in refusal("league", "show")


def test_executables_are_frozen_with_the_data_beside_them():
    for folder in ("old", "new"):
        os.mkdir(folder)
        Path(f"{folder}/main").write_text(
            "#!/bin/sh\nread READY; echo OK; read line; cat data.bin\n"
        )
        os.chmod(f"{folder}/main", 0o755)
        Path(f"{folder}/data.bin").write_text(f"{folder}\n")
    assert add("old", "new/main").stdout.count("Added") == 2
    for bot in ref_json("league", "show")["bots"]:
        played = ref_json("-a", bot["source"], "-b", "new", *SLOW_CLOCK)
        assert [fault["sent"] for fault in played["result"]["faults"]] == [bot["name"][:3], "new"]


@pytest.mark.parametrize("command", ["mine.py 7", "python3 mine.py 7"])
def test_a_kept_version_is_a_bot(command):
    write_bot(0)
    add(command)
    os.remove("mine.py")
    (kept,) = ref_json("league", "show")["bots"]
    assert add("league/sources/1-mine").stdout.startswith("Already in the league: mine")
    played = match("run", "league/sources/1-mine/files", games=2)
    assert (by_name(played)["mine"]["version"], played["forfeits"]) == (kept["version"], 0)
    shutil.rmtree("league")
    assert ref_json("resume", "run", "--games", 4)["forfeits"] == 0


def test_a_first_version_that_never_plays_anchors_nothing():
    add("sample", "greedy", "weighted")
    ref("league", "retire", "sample")
    assert by_name(play(10))["greedy"]["rating_interval"] == [1500, 1500]


def test_namesakes_are_told_apart_by_their_runs_and_luck_is_all_or_nothing():
    for bid, folder in enumerate("ab"):
        write_bot(bid)
        match(f"{folder}/run", "mine.py", "greedy", *(["--luck"] if bid else []), games=2)
    shown = ref("analyze", "a", "b").stdout
    assert "\nmine@a/run " in shown and "\nmine@b/run " in shown
    rows = csv.DictReader(ref("standings", "a", "b", "--csv").stdout.splitlines())
    assert {row["adjusted_margin"] for row in rows} == {""}


def test_a_league_is_analysed_from_the_side_of_its_newest_version_that_has_played():
    ref("league", "add", "greedy", "weighted", *SLOW_CLOCK)
    ref("league", "play", "--games", 20)
    ref("league", "add", "sample")
    assert ref("analyze", "league").stdout.startswith("weighted won")
    ref("league", "play", "--games", 2)
    assert ref("analyze", "league").stdout.startswith("sample won")
