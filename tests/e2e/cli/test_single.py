"""One game: its result, its records, and the command line around it."""

import json
import os
import re
import shlex
import shutil
import signal
import sys
from pathlib import Path

import jsonschema
import pytest

from support import BIN, EXAMPLE_DEAL, FIXTURES, MOCK, ROOT, SLOW_CLOCK
from support import game_lines, mock, ref, ref_json, refusal, run, start, wait_until

SCHEMA = json.loads((ROOT / "replays" / "replay.schema.json").read_text())


def moves(replay, kind, seat):
    return [played[kind][seat] for played in replay["rounds"] if kind in played]


def test_the_contests_example():
    out = ref("--bot-a", "sample", "--bot-b", "sample", "--input", EXAMPLE_DEAL).stdout
    assert re.search(r"total +19000 +30372", out)
    assert re.search(r"auction balance +0 +-10628", out)
    assert "sample (b) wins, 30372 to 19000." in out
    assert "\x1b" not in out
    (saved,) = Path("runs").iterdir()
    assert str(saved) in out and saved.stat().st_size < 4500


def test_a_shown_seed_deals_the_same_game_again():
    seed = re.search(r"seed +(\d+)", ref("-a", "greedy", "-b", "random").stdout)[1]
    again = ref_json("-a", "greedy", "-b", "random", "--seed", seed)
    first, second = (json.loads(path.read_text()) for path in sorted(Path("runs").iterdir()))
    assert second == again and again["seed"] == seed
    assert (first["deal"], first["result"]) == (again["deal"], again["result"])


def test_seeds_deal_as_the_docs_say():
    state = 2**64 - 1

    def draw(bound):
        nonlocal state
        z = state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return (z ^ z >> 31) % bound

    def group():
        return "".join(str(1 + draw(6)) for _ in range(5))

    replay = ref_json("-a", "sample", "-b", "sample", "--seed", state)
    assert replay["deal"] == [{"A": group(), "B": group(), "tie": draw(2)} for _ in range(12)]


def test_greedy_bids_the_difference_in_pips():
    replay = ref_json("-a", "greedy", "-b", "sample", "--seed", 5)
    for roll, bid in zip(replay["deal"], moves(replay, "bids", 0)):
        difference = sum(map(int, roll["A"])) - sum(map(int, roll["B"]))
        assert bid["amount"] == 1000 * abs(difference)
        assert bid["group"] == ("A" if difference > 0 else "B")


@pytest.mark.parametrize("bot", ["sample", "random", "greedy", "weighted", "optimal --noise 9000"])
def test_bundled_bots_are_pure_functions_of_their_input(bot):
    ref("-a", bot, "-b", "random", "--seed", 3, "--log", "game.log", "--replay", "game.json")
    sent = ref("replay", "game.json", "--stdin", "a").stdout
    name, *arguments = bot.split()
    logged = re.findall(r"^(BID|PUT) FIRST (.*)", Path("game.log").read_text(), re.M)
    said = run([BIN / name, *arguments], input=sent).stdout
    assert said.splitlines() == ["OK"] + [" ".join(move) for move in logged]


def test_a_bundled_bot_refuses_messages_out_of_order():
    done = run([BIN / "weighted"], input="READY\nSCORE\n", status=1)
    assert "cannot deal with the message: SCORE" in done.stderr


def test_a_game_without_a_starter_points_to_the_contests_sample_code():
    for asked in ["python", "--rules", "mushroom"], ["next-nation"], ["--rules", "connexion"]:
        assert "contest's sample code" in refusal("starter", *asked)
    assert "sample code" not in refusal("starter", "c", "--rules", "stones")
    assert not list(Path().glob("mybot.*"))
    assert "Yacht Auction" in ref("starter", "c", "--rules", "yacht").stdout


@pytest.mark.parametrize("language", ["c", "cpp", "python"])
def test_a_starter_can_be_copied_built_and_played(language):
    out = ref("starter", language).stdout
    assert "already exists, so nothing was written" in refusal("starter", language)
    line = out.splitlines()[-1].replace("python3", sys.executable).replace("-O2", "-Wall -Werror")
    shell = {"env": {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}}
    run(["sh", "-c", f"{line} --games 6 --seed 1 --out run {shlex.join(SLOW_CLOCK)}"], **shell)
    for game in game_lines("run"):
        assert game["result"]["status"] == "finished" and game["result"]["winner"] == "a"
        assert game["warnings"] == []


def test_real_output_follows_the_schema():
    ref("-a", mock("stderr-each", 9), "-b", mock("signal", 11, "at", 5), "-l", "crash.log")
    ref("-a", mock("say", "PUT ONE 11111", "at", 3), "-b", mock("fail-at-finish"), "--dir-a", ".")
    ref("-a", "greedy", "-b", "random", "--games", 2, "--luck", "--out", "run")
    replays = [json.loads(path.read_text()) for path in Path("runs").iterdir()]
    replays += [json.loads(path.read_text()) for path in ROOT.glob("replays/examples/*.json")]
    replays += game_lines("run") + [ref_json("replay", "crash.log")]
    assert len(replays) == 8
    for replay in replays:
        jsonschema.validate(replay, SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**replays[0], "seed": 7}, SCHEMA)


def test_examples_and_version_1_fixtures_open_whole():
    assert "3 games verified" in ref("verify", ROOT / "replays" / "examples").stdout
    assert (
        "12 games verified; skipped 3 games with no replay" in ref("verify", FIXTURES / "v1").stdout
    )
    frozen = json.loads((FIXTURES / "v1" / "replay.json").read_text())
    assert ref_json("replay", FIXTURES / "v1" / "replay.json") == frozen
    table = ref_json("standings", FIXTURES / "v1" / "swiss")
    assert [bot["points"] for bot in table["bots"]] == [6, 4, 2]
    assert ref_json("standings", FIXTURES / "v1" / "match")["sprt"]["accepted"] == "H1"

    shutil.copytree(FIXTURES / "v1", "old")
    lines = Path("old/swiss/games.jsonl").read_text().splitlines(keepends=True)
    Path("old/swiss/games.jsonl").write_text("".join(lines[:1]))
    assert ref_json("resume", "old/swiss") == table
    assert ref_json("resume", "old/tuning")["values"] == {"share": 0.315479}


def test_stderr_is_tied_to_its_round_and_stdin_is_exact():
    replay = ref_json("-a", mock("echo"), "-b", "random", "--replay", "game.json")
    heard = "".join(part["text"] for part in replay["stderr"])
    assert heard == ref("replay", "game.json", "--stdin", "a").stdout
    fifth = "ROLL {A} {B}\n".format(**replay["deal"][4])
    assert any(part["round"] == 5 and fifth in part["text"] for part in replay["stderr"])
    shown = ref("replay", "game.json", "--round", 5).stdout
    assert f"mock | {fifth}" in shown and "Round 4" not in shown


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_game_is_recorded(number):
    bot = mock("child", "at", 4, "pids", "pids") + "; sleep 50"
    process = start("-a", bot, "-b", mock("hang", "at", 4), *SLOW_CLOCK, "--json", "-l", "log")
    wait_until(lambda: os.path.exists("pids") and len(Path("pids").read_text().split()) == 2)
    process.send_signal(number)
    replay = json.loads(process.communicate()[0])
    assert process.returncode == 128 + number
    assert replay["result"]["status"] == "interrupted" and len(replay["rounds"]) == 2
    assert '[RESULT "*"]' in Path("log").read_text()
    assert "1 game verified; 1 given twice" in ref("verify", "runs", "log").stdout


@pytest.mark.parametrize("seat", "ab")
def test_ways_to_name_a_bot(seat):
    os.mkdir("내 봇 folder")
    shutil.copy(MOCK, "내 봇 folder/my bot")
    for command, folder in [
        ("내 봇 folder/my bot", "."),
        ("./my bot", "내 봇 folder"),
        ("cd '내 봇 folder' && './my bot' 2>/dev/null", "."),
        ("greedy | cat", "."),
    ]:
        bots = ["-a", "sample", "-b", "sample", f"-{seat}", command, f"--dir-{seat}", folder]
        replay = ref_json(*bots, *SLOW_CLOCK)
        assert replay["result"]["status"] == "finished"
    assert "the bundled sample plays" in ref("-a", "./sample", "--exec2=greedy").stderr


def test_hostile_names_and_stderr_stay_text():
    nasty = "</script>\x1b[2J\x9b\u202e../=x"
    done = ref("-a", mock("stderr", nasty), "--name-a", nasty, "-b", mock("say", nasty))
    (saved,) = Path("runs").iterdir()
    assert saved.name == "script-2J-x-vs-mock-1.json"
    assert json.loads(saved.read_text())["bots"][0]["name"] == nasty
    ref("-a", "greedy", "--name-a", "=" + nasty, "-b", mock("exit"), "--games", 2, "--out", "run")
    outputs = [done, ref("replay", saved), ref("analyze", saved), ref("replay", saved, "-l", "-")]
    outputs += [ref("standings", "run"), ref("standings", "run", "--csv")]
    for text in (output.stdout + output.stderr for output in outputs):
        assert "</script>\\x1b[2J" in text and not re.search("[\x1b\x9b\u202e]", text)
    assert ",'=</script>" in outputs[-1].stdout


@pytest.mark.parametrize(
    "arguments, said",
    [
        ("--bot_a x", "did you mean --bot-a?"),
        ("-bot-a x", "did you mean --bot-a?"),
        ("turnament", "did you mean ref tournament?"),
        ("analyse x", "did you mean ref analyze?"),
        ("-a sample", "--bot-b is missing"),
        ("-a python3 bot.py -b sample", "one pair of quotes"),
        ("-a sample -b sample --seed -1", "--seed must be a whole number"),
        ("-a sample -b sample --seed 18446744073709551616", "--seed must be a whole number"),
        ("-a sample -b sample --clock cup", "did you mean cpu?"),
        ("-a sample -b sample --move-ms", "needs a value"),
        ("-a sample -b sample --out x", "add --games"),
        ("-a sample -b sample --games 2 --log x", "for a single game"),
        ("-a sample -b sample --json --log -", "cannot both go to standard output"),
        ("-a sample -b sample --replay /dev/null/x", "/dev/null"),
        ("-a sample -b sample --rules stones", "sample plays yacht"),
        ("-a sample -b sample --for 8", "such as 90s"),
        ("-a sample -b sample --sprt 5,0", "below the second"),
        ("-a human -b sample --games 2", "single games only"),
        ("-a sample -b sample --replay x --log x", "a file of their own"),
        ("-a sample -b sample --sprt 0,5 --alpha 1", "must be a probability"),
        ("-a sample -b sample --games 0", "from 1 to"),
        ("-a sample -b sample --games 2 --shard 1/2", "needs --seed"),
        ("-a sample -b sample --games 2 --shard 3/2 --seed 1", "no shard 3 of 2"),
        ("-a sample -b sample --for 1h --shard 1/2 --seed 1", "known in advance"),
        ("tournament sample", "at least two bots"),
        ("tournament sample greedy --candidates 2", "needs an opponent"),
        ("tournament sample greedy random --sprt 0,5", "exactly two bots"),
        ("verify .", "found no replay"),
        ("standings .", "not a run directory"),
        ("verify --json x", "does not go with this command"),
        ("replay", "usage: ref replay"),
    ],
)
def test_mistakes_on_the_command_line(arguments, said):
    assert said in refusal(*arguments.split())
    assert not list(Path().glob("runs/*"))


def test_help_and_version():
    overview = ref("--help").stdout
    assert re.fullmatch(r"ref \d+\.\d+\.\d+\n", ref("--version").stdout)
    names = re.findall(r"^  ([a-z]+)  +[A-Z]", overview, re.M)
    assert len(names) == 17
    for name in names:
        assert f"Examples:\n  ref {name}" in ref(name, "--help").stdout


def test_a_bundled_bot_of_another_game_leads_to_its_namesake():
    bots = ["-a", "mushroom-random", "-b", "sample"]
    assert "did you mean mushroom-sample?" in refusal("--rules", "mushroom", *bots)
    assert "--rules mushroom" in refusal(*bots)
