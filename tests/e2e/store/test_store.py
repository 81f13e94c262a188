"""A game reported as played is on disk, and a run directory can be taken up again."""

import json
import os
import re
import resource
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from support import BIN, EXAMPLE_DEAL, FIXTURES, MOCK, SLOW_CLOCK
from support import game_lines, mock, ref, ref_json, refusal, run, start, wait_until

SAME = ["--seed", 11, *SLOW_CLOCK]
MATCH = ["-a", "greedy", "-b", "sample", *SAME]
JOURNAL = Path("run/games.jsonl")
SAMPLE = BIN / "sample"


@pytest.fixture(autouse=True)
def with_this_python(monkeypatch):
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")


def lines_of(path=JOURNAL):
    return Path(path).read_bytes().splitlines(keepends=True) if Path(path).exists() else []


def cut(folder, games):
    """As if the run had been stopped there."""
    path = Path(folder, "games.jsonl")
    path.write_bytes(b"".join(lines_of(path)[:games]))


def script(path, text=f"exec '{SAMPLE}'"):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w") as file:
        file.write(f"#!/bin/sh\n{text}\n")
    os.chmod(path, 0o755)


def replace(path):
    shutil.copy(path, "other")
    os.rename("other", path)


@pytest.mark.parametrize(
    "disturb, said",
    [
        (replace, "was replaced"),
        (lambda path: os.truncate(path, 10), "was cut short"),
        (lambda path: os.rename(path.parent, "gone"), "was removed or moved"),
    ],
)
def test_a_journal_that_is_taken_away_stops_the_run(disturb, said):
    process = start(*MATCH, "--games", 10**5, "--out", "run", "-j1")
    wait_until(lines_of)
    disturb(JOURNAL)
    out, err = process.communicate()
    assert process.returncode == 2 and said in err and "Played" not in err and not out
    assert ("ref resume" in err) == JOURNAL.exists()


def test_so_does_that_of_a_tuning():
    bots = ["./bot.sh {x}", "--against", "stones-random", "--rules", "stones"]
    script("bot.sh", f"exec '{BIN}/stones-random'")
    process = start("tune", *bots, "--param", "x=1:0:9", *SAME, "--out", "run", "-j1")
    wait_until(lambda: lines_of("run/steps.jsonl"))
    replace("run/steps.jsonl")
    assert "was replaced" in process.communicate()[1] and process.returncode == 2


def raise_score(line, points=1000):
    game = json.loads(line)
    game["result"]["scores"]["ab".index(game["result"]["winner"])] += points
    return json.dumps(game, separators=(",", ":")).encode() + b"\n"


@pytest.mark.parametrize("is_sealed", [True, False])
def test_a_result_that_the_moves_do_not_give_is_refused(is_sealed):
    ref(*MATCH, "--games", 3, "--out", "run")
    if not is_sealed:
        os.remove("run/.verified")
    first, second, third = lines_of()
    JOURNAL.write_bytes(first + raise_score(second) + third)
    for command in ("standings", "resume"):
        said = refusal(command, "run")
        assert "games.jsonl:2: .result.scores: the moves give" in said
        assert "ref resume " in said and "run --repair" in said


def test_so_is_an_impossible_score_in_a_short_line():
    ref(*MATCH, "--games", 1, "--keep", "faults", "--out", "run")
    JOURNAL.write_bytes(raise_score(lines_of()[0], 99999999))
    assert "games.jsonl:1: no game of yacht ends with" in refusal("standings", "run")


def test_so_is_luck_that_was_changed():
    whole = ref_json(*MATCH, "--games", 2, "--luck", "--out", "run")
    JOURNAL.write_text(re.sub(r'"luck":-?\d+', '"luck":900000', JOURNAL.read_text(), count=1))
    assert "games.jsonl:1: .luck: the moves make it" in refusal("standings", "run")
    assert ref_json("resume", "run", "--repair") == whole


def test_games_are_held_against_the_bots_of_the_plan():
    ref(*MATCH, "--games", 1, "--out", "run")
    plan = json.loads(Path("run/run.json").read_text())
    plan["bots"].reverse()
    Path("run/run.json").write_text(json.dumps(plan))
    assert "by the run's plan, sample should play yacht from seat a" in refusal("standings", "run")


@pytest.mark.parametrize("keep", ["all", "faults"])
def test_a_repair_keeps_every_sound_game(keep):
    whole = ref_json(*MATCH, "--games", 12, "--keep", keep, "--out", "run")
    assert "nothing in run is damaged" in ref("resume", "run", "--repair").stderr
    old = lines_of()
    pieces = [
        *(old[0], old[1][:99] + old[2], old[4], old[3], old[3]),  # torn, swapped and doubled
        *(old[5][:-1] + b"X" + old[6], b"\0" * 500 + old[8], b"x" * 5_000_000 + b"\n"),
        *(old[9].replace(b'"id":10', b'"id":8'), old[10], old[11][:-1]),
    ]
    JOURNAL.write_bytes(b"".join(pieces))
    done = ref("resume", "run", "--repair", "--json")
    assert json.loads(done.stdout) == whole and "Played 3 games" in done.stderr
    assert Path("run/games.jsonl.damaged-1").read_bytes() == b"".join(pieces)
    assert all(lines_of()[i] == old[i] for i in range(12) if i not in (1, 7, 9))
    ref("verify", "run")


def test_a_repair_that_is_killed_loses_nothing():
    script("bot.sh", "echo >> starts; [ -e hold ] && [ $(wc -l < starts) = 2 ] && touch held")
    with open("bot.sh", "a") as file:
        file.write(f"[ -e held ] && exec sleep 60\nexec '{SAMPLE}'\n")
    whole = ref_json("-a", "./bot.sh", "-b", "greedy", *SAME, "--games", 6, "--out", "run")
    old = lines_of()
    JOURNAL.write_bytes(b"".join([old[0], b"{oops\n", *old[2:]]))
    os.remove("starts")
    Path("hold").touch()
    process = start("resume", "run", "--repair", "-j1")
    wait_until(lambda: os.path.exists("held"))
    process.kill()
    process.communicate()
    os.remove("hold")
    os.remove("held")
    assert not ref_json("standings", "run")["complete"]
    assert ref_json("resume", "run") == whole and lines_of()[2:] == old[2:]


def test_a_repair_outlasts_the_time_limit_and_follows_a_swiss():
    timed = ref_json(*MATCH, "--for", "0.6s", "--out", "run")
    JOURNAL.write_bytes(b"".join([b"{oops\n", *lines_of()[1:]]))
    assert ref_json("resume", "run", "--repair") == timed

    field = ["greedy", "sample", "random", "weighted", "--rounds", 3, "--games", 2]
    swiss = ref_json("tournament", *field, *SAME, "--keep", "faults", "--out", "swiss")
    Path("swiss/games.jsonl").write_bytes(b"".join(lines_of("swiss/games.jsonl")[1:]))
    done = ref("resume", "swiss", "--repair", "--json")
    assert json.loads(done.stdout) == swiss and "Played 1 game " in done.stderr


def test_a_tuning_is_repaired_from_its_first_damaged_step():
    tune = ["tune", "weighted --share {x}", "--param", "x=0.5:0:1", "--against", "greedy"]
    whole = ref_json(*tune, "--games", 100, *SAME, "--out", "run")
    steps = lines_of("run/steps.jsonl")
    Path("run/steps.jsonl").write_bytes(b"".join([*steps[:4], b"{oops\n", *steps[5:]]))
    assert re.search("steps.jsonl:5.*--repair", refusal("resume", "run"), re.S)
    assert ref_json("resume", "run", "--repair") == whole
    assert lines_of("run/steps.jsonl")[:4] == steps[:4]


def as_first_release(folder):
    """Leaves the plan only the keys that it had then."""
    path = Path(folder, "run.json")
    added = ("made_in", "environment", "hex", "variables", "interpreters")
    plan = json.loads(
        path.read_bytes(), object_hook=lambda old: {k: old[k] for k in old if k not in added}
    )
    plan["version"] = 1
    for bot in plan["bots"]:
        bot["files"] = [file for file in bot["files"] if file["checksum"]]
    path.write_text(json.dumps(plan))


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("name", ["bot.sh", os.fsdecode(b"b\xf6t.sh")])
def test_a_run_follows_its_project(name, is_old):
    project = os.path.abspath(name + ".d")
    script(f"{project}/sub/{name}")
    seats = ["-a", f"sh {name}", "--dir-a", f"{project}/sub", "-b", f"./sub/{name}"]
    options = {"errors": "replace"}
    whole = ref_json(*seats, *SAME, "--games", 2, "--out", "runs/x", cwd=project, **options)
    os.rename(project, "renamed")
    script(f"{project}/sub/{name}", "exit 1")  # a new project takes the old name
    if is_old:
        as_first_release("renamed/runs/x")
    cut("renamed/runs/x", 1)
    assert ref_json("resume", "renamed/runs/x", **options) == whole


def test_a_run_outside_its_project_resumes_from_there():
    script("old/bot.sh")
    ref("-a", "./bot.sh", "-b", "greedy", *SAME, "--games", 2, "--out", "../run", cwd="old")
    os.rename("old", "new")
    cut("run", 1)
    assert "resume from the folder that now holds the bots" in refusal("resume", "run")
    assert ref_json("resume", "../run", cwd="new")["games"] == 2


def test_a_run_resumes_with_the_python_that_it_began_with():
    run([sys.executable, "-m", "venv", "--without-pip", "venv"])
    Path("bot.py").write_text(
        "import os, sys\n"
        f"os.execv('{MOCK}', ['mock'] + ['crash'] * (sys.prefix == sys.base_prefix))\n"
    )
    inside = {**os.environ, "PATH": f"{os.path.abspath('venv/bin')}:{os.environ['PATH']}"}
    bots = ["-a", "python3 bot.py", "-b", "python3 bot.py 2>/dev/null"]
    whole = ref_json(*bots, *SAME, "--games", 2, "--out", "run", env=inside)
    cut("run", 1)
    assert ref_json("resume", "run") == whole and whole["forfeits"] == 0
    shutil.rmtree("venv")
    assert "no longer runs" in refusal("resume", "run")


@pytest.mark.parametrize(
    "left", [{"games.jsonl": ""}, {".draft": "{", "games.jsonl": "half", "sources/1-x/a.py": ""}]
)
def test_what_a_kill_leaves_before_a_run_begins_is_no_obstacle(left):
    for name, text in left.items():
        Path("run", name).parent.mkdir(parents=True, exist_ok=True)
        Path("run", name).write_text(text)
    assert ref_json(*MATCH, "--games", 1, "--out", "run")["games"] == 1
    assert sorted(os.listdir("run")) == [".verified", "games.jsonl", "run.json"]


@pytest.mark.parametrize("name", ["games.jsonl", "sources/mine.py"])
def test_nothing_of_value_is_taken_for_that(name):
    Path("run", name).parent.mkdir(parents=True)
    Path("run", name).write_text("mine")
    assert "never overwrites" in refusal(*MATCH, "--games", 1, "--out", "run")
    assert Path("run", name).read_text() == "mine" and len(os.listdir("run")) == 1


def test_a_run_that_is_starting_keeps_its_folder_until_it_is_killed():
    script("slow.sh", "touch started; exec sleep 60")
    process = start("-a", "./slow.sh", "-b", "sample", *SAME, "--games", 1, "--out", "run")
    wait_until(lambda: os.path.exists("started"))
    assert "another ref is writing" in refusal(*MATCH, "--games", 1, "--out", "run")
    process.kill()
    process.communicate()
    assert "type the same command again" in refusal("resume", "run")
    ref(*MATCH, "--games", 1, "--out", "run")


def test_a_failed_merge_leaves_nothing():
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    for k in (1, 2):
        ref(*MATCH, "--games", 6, "--shard", f"{k}/2", "--out", k)
    assert "cannot write" in refusal("merge", "--out", "all", 1, 2, preexec_fn=small_files)
    assert not os.path.exists("all")
    assert ref_json("merge", "--out", "all", 1, 2)["games"] == 6


def pause(process):
    process.send_signal(signal.SIGSTOP)
    os.waitpid(process.pid, os.WUNTRACED)
    time.sleep(1.5)
    process.send_signal(signal.SIGCONT)


def test_time_spent_stopped_is_not_played():
    began = time.monotonic()
    process = start(*MATCH, "--for", "1h", "--out", "run", "-j1")
    wait_until(lines_of)
    pause(process)
    process.terminate()
    process.communicate()
    played = int(Path("run/elapsed.txt").read_text().split()[-1]) / 1000
    assert played <= time.monotonic() - began - 1


def deals_of(folder):
    return [json.dumps(game["deal"]) for game in game_lines(folder)]


def test_given_deals_are_played_once_each_and_kept():
    ref(*MATCH, "--games", 3, "--out", "first")
    ref(*MATCH, "--games", 3, "--keep", "faults", "--out", "short")
    os.mkdir("saved")
    shutil.copy(EXAMPLE_DEAL, "saved/example.txt")
    ref(*MATCH[:4], "-i", EXAMPLE_DEAL, "--replay", "saved/game.json", "-l", "saved/game.log")
    match = [*MATCH, "--deals", "short", "saved", "first", EXAMPLE_DEAL]
    whole = ref_json(*match, "--out", "run")
    example = json.dumps(json.loads(Path("saved/game.json").read_text())["deal"])
    assert deals_of("run") == deals_of("first") + [example]
    for k in (1, 2):
        ref(*match, "--shard", f"{k}/2", "--out", k)
    shutil.rmtree("saved")
    cut("run", 1)
    assert ref_json("resume", "run") == whole == ref_json("merge", "--out", "all", 1, 2)
    assert deals_of("run")[3] == example and "4 games verified" in ref("verify", "run").stdout
    assert json.loads(Path("run/run.json").read_text())["version"] == 4


def test_a_repeated_deal_is_no_more_evidence():
    ref(*MATCH, "--games", 4, "--out", "first")
    match = ["-a", "weighted", "-b", "greedy", *SAME, "--deals", "first"]
    once, often = ref_json(*match), ref_json(*match, "--games", 39)
    assert (once["games"], often["games"]) == (4, 40)
    for few, many in zip(once["bots"], often["bots"]):
        for key in ("score_interval", "mean_margin_interval"):
            assert many[key] == pytest.approx(few[key], rel=0.01)
    assert often["match"]["verdict"] == once["match"]["verdict"] == "unknown"
    assert often["match"]["elo_interval"] == once["match"]["elo_interval"]
    assert "cannot repeat a deal" in refusal(*match, "--games", 8, "--sprt", "0,9")


def test_deals_that_cannot_be_played_are_refused():
    os.mkdir("empty")
    Path("bad.txt").write_text("12345 12345 0\n12345 1234 0\n")
    ref("--rules", "stones", "-a", "stones-random", "-b", "stones-random", "--replay", "s.json")
    assert "empty holds no deal" in refusal(*MATCH, "--deals", "empty")
    assert "bad.txt:2" in refusal(*MATCH, "--deals", "bad.txt")
    assert "--rules stones" in refusal(*MATCH, "--deals", "s.json")
    swiss = ["tournament", "sample", "greedy", "random", "--rounds", 2]
    assert "its own deals" in refusal(*swiss, "--deals", EXAMPLE_DEAL)


def test_a_batch_stops_at_its_first_fault():
    match = ["-a", "greedy", "-b", mock("crash-on-sixes"), *SAME, "--games", 60]
    whole = ref_json(*match, "--out", "whole")
    first, second, *_ = [game["id"] for game in game_lines("whole") if game["result"]["faults"]]
    done = ref(*match, "--stop-on-fault", "--out", "run", "-j3", status=1)
    assert len(lines_of()) == first and "ref resume run" in done.stderr
    assert "mock forfeits" in done.stdout and f"ref replay run --id {first}" in done.stdout
    assert ref_json("resume", "run", "--stop-on-fault", status=1)["games"] == second
    assert ref_json("resume", "run") == whole
    ref(*MATCH, "--games", 1, "--stop-on-fault")


def source_bot(folder, flag=""):
    os.makedirs(folder, exist_ok=True)
    Path(folder, "main.py").write_text("import os, how\nos.execv(how.ARGV[0], how.ARGV)\n")
    Path(folder, "how.py").write_text(f"ARGV = {[MOCK, *flag.split()]!r}\n")


def test_a_run_plays_its_copies_wherever_it_is():
    source_bot("project/old")
    source_bot("project/new")
    match = ["-a", "new/main.py", "-b", "old/main.py", *SAME, "--games", 2, "--move-ms-a", 70000]
    whole = ref_json(*match, "--out", "../whole", cwd="project")
    for k in (1, 2):
        ref(*match, "--shard", f"{k}/2", "--out", f"../{k}", cwd="project")
    source_bot("project/new", "crash")
    ref(*match, "--shard", "2/2", "--out", "../edited", cwd="project")
    shutil.rmtree("project")
    assert "another version of new" in refusal("merge", "--out", "run", 1, "edited")
    ref("merge", "--out", "run", 1, 2)
    for part in "12":
        shutil.rmtree(part)
    cut("run", 1)
    assert ref_json("resume", "run") == whole and whole["forfeits"] == 0
    assert json.loads(Path("run/run.json").read_text())["bots"][0]["move_ms"] == 70000

    shutil.rmtree("run/sources")
    shutil.copytree("edited/sources", "run/sources")
    assert "not the version of new" in refusal("resume", "run")


def test_so_does_a_tuning_which_counts_no_pause_either():
    os.mkdir("project")
    Path("project/bot.py").write_text(f"import os\nos.execv('{BIN}/stones-random', ['bot'])\n")
    tune = ["tune", "bot.py {x}", "--param", "x=1:0:9", "--against", "stones-random", *SAME]
    process = start(*tune, "--rules", "stones", "--for", "1h", "--out", "../run", cwd="project")
    wait_until(lambda: lines_of("run/steps.jsonl"))
    process.terminate()
    process.communicate()
    shutil.rmtree("project")
    earlier = json.loads(lines_of("run/steps.jsonl")[-1])

    began = time.monotonic()
    process = start("resume", "run")
    wait_until(lambda: len(lines_of("run/steps.jsonl")) > earlier["step"])
    pause(process)
    steps = len(lines_of("run/steps.jsonl"))
    wait_until(lambda: len(lines_of("run/steps.jsonl")) > steps + 1)
    process.terminate()
    process.communicate()
    latest = json.loads(lines_of("run/steps.jsonl")[-1])
    assert (latest["elapsed_ms"] - earlier["elapsed_ms"]) / 1000 <= time.monotonic() - began - 1
    assert latest["forfeits"] == 0


def test_the_version_2_fixture_opens_and_resumes():
    shutil.copytree(FIXTURES / "v2" / "match", "run")
    before = ref_json("standings", "run")
    assert (before["games"], before["complete"]) == (2, False)
    after = ref_json("resume", "run")
    assert (after["games"], after["forfeits"], after["complete"]) == (3, 0, True)
    assert game_lines("run")[2]["seed"] is None
    assert "3 games verified" in ref("verify", "run").stdout
