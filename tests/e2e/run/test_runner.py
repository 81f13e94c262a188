"""Matches and tournaments: what is played, what is kept, and that nothing is lost."""

import csv
import json
import os
import re
import shlex
import shutil
import signal
import time
from pathlib import Path

import pytest

import io
import random
import resource
from support import BIN, MOCK, REF, SLOW_CLOCK, game_lines, mock, ref, ref_json, refusal, run, start
from support import wait_until

FIELD = ["greedy", "random", "weighted", "sample", mock("crash-on-sixes")]
FORMATS = {
    "match": ["-a", "greedy", "-b", FIELD[-1], "--games", 200, "--keep", 50],
    "sprt": ["-a", "greedy", "-b", FIELD[-1], "--sprt", "0,60", "--paired"],
    "round-robin": ["tournament", *FIELD, "--games", 20],
    "gauntlet": ["tournament", *FIELD, "--format", "gauntlet", "--candidates", 2, "--games", 30],
    "swiss": ["tournament", *FIELD, "--format", "swiss", "--rounds", 7, "--games", 14, "--luck"],
}
SAME = ["--seed", 11, *SLOW_CLOCK]


def essence(folder):
    """All that does not depend on timing."""
    return [
        (g["id"], g["seed"], g.get("deal"), [bot["name"] for bot in g["bots"]], g["result"])
        for g in game_lines(folder)
    ]


def games_in(folder):
    path = Path(folder, "games.jsonl")
    return path.read_bytes().count(b"\n") if path.exists() else 0


@pytest.mark.parametrize("kind", FORMATS)
def test_a_run_killed_at_random_moments_ends_as_an_unbroken_one(kind):
    whole = ref_json(*FORMATS[kind], *SAME, "--out", "whole", "--jobs", 1)
    chance = random.Random(kind)
    process = start(*FORMATS[kind], *SAME, "--out", "broken", "--jobs", 3)
    wait_until(lambda: os.path.exists("broken/run.json"))
    for _ in range(4):
        time.sleep(chance.uniform(0, 0.3))
        process.kill()
        process.communicate()
        size = os.path.getsize("broken/games.jsonl")
        os.truncate("broken/games.jsonl", max(0, size - chance.randrange(9000)))
        torn = Path("broken/games.jsonl").read_bytes().rpartition(b"\n")[2]
        lacks_only_newline = torn.endswith(b"}") and torn.count(b"{") == torn.count(b"}")
        assert ref_json("standings", "broken")["games"] == games_in("broken") + lacks_only_newline
        process = start("resume", "broken", "--jobs", chance.randint(1, 4), "--json")
    assert json.loads(process.communicate()[0]) == whole and whole["complete"]
    assert essence("broken") == essence("whole")
    assert [game[0] for game in essence("whole")] == list(range(1, whole["games"] + 1))
    assert ref_json("resume", "broken") == whole
    ref("verify", "broken")


def test_standings_agree_with_the_games():
    table = ref_json(*FORMATS["round-robin"], *SAME, "--out", "run")
    games = game_lines("run")
    assert table["games"] == len(games) == 200 and len({game["seed"] for game in games}) == 20
    assert [b["points"] for b in table["bots"]] == sorted(b["points"] for b in table["bots"])[::-1]
    rows = list(csv.DictReader(io.StringIO(ref("standings", "run", "--csv").stdout)))
    for bot, row in zip(table["bots"], rows):
        own = [
            (game["result"], seat)
            for game in games
            for seat in (0, 1)
            if game["bots"][seat]["name"] == bot["name"]
        ]
        margins = [r["scores"][s] - r["scores"][1 - s] for r, s in own if not r["faults"]]
        assert bot["wins"] == sum(r["winner"] == "ab"[s] for r, s in own) == int(row["wins"])
        assert bot["faults"] == sum(f["seat"] == "ab"[s] for r, s in own for f in r["faults"])
        assert bot["mean_margin"] == pytest.approx(sum(margins) / len(margins))
        assert bot["wins"] + bot["draws"] + bot["losses"] == 80 and row["name"] == bot["name"]
    by_name = {bot["name"]: bot for bot in table["bots"]}
    assert by_name["sample"]["rating"] == 1500
    assert by_name["mock"]["faults_by_kind"] == {"crash": table["forfeits"]} != {"crash": 0}


def test_a_games_seed_deals_it_again():
    ref("-a", "greedy", "-b", "random", "--games", 3, "--out", "run")
    third = ref_json("replay", "run", "--id", 3)
    assert third == game_lines("run")[2]
    assert (
        ref_json("-a", "greedy", "-b", "random", "--seed", third["seed"])["result"]
        == third["result"]
    )
    assert "has no game 4" in refusal("replay", "run", "--id", 4)
    assert "never overwrites" in refusal(
        "-a", "greedy", "-b", "random", "--games", 3, "--out", "run"
    )


@pytest.mark.parametrize(
    "first, second, games, said",
    [
        ("weighted", "greedy", 60, r"weighted is better than greedy: .* win rate .*no forfeits\.$"),
        ("random", "greedy", 20, r"random is worse than greedy: .* win rate of 0\.0% \(0\.0-\d"),
        ("greedy", "greedy", 20, r"not yet known if .*: .* about \d+ more games.*--luck"),
        ("greedy", "greedy", 1, r"not yet known"),
        (
            mock("exit"),
            mock("exit"),
            5,
            r"is better, as both forfeit.*: 5 by mock \(a\) and 5 by mock \(b\)\.$",
        ),
    ],
)
def test_a_match_ends_with_a_sentence(first, second, games, said):
    out = ref("-a", first, "-b", second, "--games", games, *SAME).stdout
    assert re.search(said, out.splitlines()[-1])
    assert not re.search(r"\b(nan|inf)\b|± 0\b", out)


def test_equal_names_at_the_limit_still_make_a_readable_run():
    names = ["--name-a", "x" * 200, "--name-b", "x" * 200]
    table = ref_json("-a", "greedy", "-b", "sample", *names, "--games", 1, "--out", "run")
    assert ref_json("standings", "run") == table


def test_two_faults_give_no_points():
    table = ref_json("-a", mock("exit"), "-b", mock("exit"), "--games", 4, *SAME)
    assert [(bot["points"], bot["losses"]) for bot in table["bots"]] == [(0, 4), (0, 4)]


def test_an_sprt_stops_at_its_bound():
    table = ref_json("-a", "greedy", "-b", "weighted", "--sprt", "0,50", *SAME, "--out", "run")
    assert table["sprt"]["accepted"] == "H0" and table["sprt"]["llr"] <= table["sprt"]["lower"]
    lines = Path("run/games.jsonl").read_text().splitlines(keepends=True)
    Path("run/games.jsonl").write_text("".join(lines[:-1]))
    assert ref_json("standings", "run")["sprt"]["accepted"] is None


def test_candidates_are_compared_deal_by_deal():
    Path("twins.ini").write_text("[one]\ncommand = greedy\n[two]\ncommand = greedy\n")
    bots = ["weighted", "twins.ini", "sample", "random"]
    table = ref_json("tournament", *bots, "--candidates", 3, "--games", 20, *SAME, "--out", "run")
    assert table["games"] == 3 * 2 * 20
    better, _, twins = table["candidates"]
    assert better["mean_margin_interval"][0] > 0
    assert twins["mean_margin_interval"] == [0, 0] and twins["verdict"] == "unknown"
    cross, deals = ref("standings", "run").stdout.split("\n\n")[2:]
    assert deals.startswith("deal by deal")
    # The candidates never meet each other, so they are the rows and their opponents the columns.
    heading, *rows = (line.split() for line in cross.splitlines())
    assert heading[-3:] == ["against", "4", "5"] and "-" not in cross
    assert [row[1] for row in rows] == ["weighted", "one", "two"]


def test_writing_a_page_says_where_it_is():
    ref("-a", "stones-solver", "-b", "stones-random", "--rules", "stones", "--replay", "game.json")
    for command in "report", "replay":
        said = ref(command, "game.json", "--html", "page.html").stdout
        assert said == f"Wrote {Path('page.html').resolve()}. Open it in a browser.\n"
        for stream in "-", "/dev/stdout":
            assert ref(command, "game.json", "--html", stream).stdout.rstrip().endswith("</html>")


def test_bots_from_a_folder_and_a_roster():
    os.makedirs("team/bots")
    shutil.copy(MOCK, "team/bots/first")
    os.mkdir("team/bots/second")
    Path("team/bots/second/run.sh").write_text(f"exec {MOCK} # It answers READY.\n")
    Path("team/bots/notes.md").write_text("no bot")
    Path("team/field.ini").write_text("greedy\n[Team 7]\ncommand = ./first\ndir = bots\n")
    table = ref_json("tournament", "team/bots", "team/field.ini", "--games", 1, *SAME)
    assert {bot["name"] for bot in table["bots"]} == {"first", "second", "greedy", "Team 7"}
    assert table["forfeits"] == 0
    Path("bad.ini").write_text("[one]\ncommand = sample\n\n[two]\ndir = .\n")
    assert "bad.ini:4: [two] has no command" in refusal("tournament", "bad.ini")


def test_a_timed_run_is_even_and_knows_when_it_is_done():
    table = ref_json("tournament", *FIELD[:3], "--for", "1.5s", "--out", "run")
    assert table["games"] > 0 and table["complete"]
    assert len({bot["games"] for bot in table["bots"]}) == 1
    assert ref_json("resume", "run") == table


def test_what_is_kept():
    table = ref_json(*FORMATS["match"], *SAME, "--out", "run")
    whole = {game["id"] for game in game_lines("run") if "rounds" in game}
    forfeits = {game["id"] for game in game_lines("run") if game["result"]["faults"]}
    assert whole == set(range(1, 51)) | forfeits and max(forfeits) > 50
    passed_over = f"skipped {200 - len(whole)} games with no replay"
    assert (
        passed_over in ref("verify", "run").stdout and passed_over in ref("analyze", "run").stdout
    )
    assert "only the result" in refusal("replay", "run", "--id", max(set(range(200)) - whole))
    assert ref_json(*FORMATS["match"], *SAME, "--keep", "all") == table


def test_shards_merge_into_the_unsharded_run():
    whole = ref_json(*FORMATS["gauntlet"], "--paired", *SAME, "--out", "whole")
    for k in (1, 2, 3):
        ref(*FORMATS["gauntlet"], "--paired", *SAME, "--out", f"part{k}", "--shard", f"{k}/3")
    assert "shard 2 of 3 is missing" in refusal("merge", "--out", "all", "part1", "part3")
    assert "both shard 1" in refusal("merge", "--out", "all", "part1", "part1")
    assert "another run" in refusal("merge", "--out", "all", "part1", "whole")
    os.truncate("part2/games.jsonl", 9000)
    assert "part2 is not finished" in refusal("merge", "--out", "all", "part1", "part2", "part3")
    ref("resume", "part2")
    assert ref_json("merge", "--out", "all", "part3", "part1", "part2") == whole
    assert essence("all") == essence("whole")


def start_long_match(bot="greedy"):
    process = start("-a", bot, "-b", "sample", "--games", 10**7, *SAME, "--out", "run")
    wait_until(lambda: games_in("run") > 0)
    return process


def test_a_live_run_can_be_read_but_not_written():
    process = start_long_match()
    assert not ref_json("standings", "run")["complete"]
    assert "another ref is writing" in refusal("resume", "run")
    process.send_signal(signal.SIGINT)
    out, err = process.communicate()
    assert process.returncode == 130 and "ref resume run" in err
    assert f"{games_in('run')} games of 10000000" in out


def test_the_first_ctrl_c_lets_running_games_finish():
    bot = mock("sleep", 1500, "pids", "pids")
    process = start("-a", bot, "-b", "sample", "--games", 9, "--jobs", 2, *SAME, "--out", "run")
    wait_until(lambda: os.path.exists("pids") and len(Path("pids").read_text().split()) >= 3)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert games_in("run") == len(Path("pids").read_text().split()) - 1


def test_a_changed_bot_stops_the_run_and_its_resume():
    script = f"exec {MOCK}\n"
    Path("bot.sh").write_text(script)
    process = start_long_match("sh bot.sh 2>>notes.sh")
    Path("bot.sh").write_text(script + "# version 2\n")
    err = process.communicate()[1]
    assert process.returncode == 2 and "bot.sh has changed" in err
    assert "bot.sh has changed" in refusal("resume", "run")

    Path("bot.sh").write_text(script)
    before = games_in("run")
    process = start("resume", os.path.abspath("run"), cwd="/")
    wait_until(lambda: games_in("run") > before)
    process.terminate()
    process.communicate()
    assert process.returncode == 143


def test_a_bot_rebuilt_to_the_same_bytes_plays_on():
    shutil.copy(MOCK, "bot")
    process = start_long_match("./bot")
    shutil.copy(MOCK, "new")
    os.rename("new", "bot")
    before = games_in("run")
    wait_until(lambda: games_in("run") > before + 200 or process.poll() is not None)
    process.terminate()
    process.communicate()
    assert process.returncode == 143


def test_a_batch_counts_warnings():
    done = ref("-a", mock("fail-at-finish"), "-b", "sample", "--games", 3, *SAME)
    assert "mock exited with an error after its last reply in 3 games" in done.stderr


@pytest.mark.parametrize(
    "hypotheses, said", [("0,150", "is not +150 Elo better"), ("-150,0", "is not 150 Elo worse")]
)
def test_an_sprt_between_equals_says_only_what_it_showed(hypotheses, said):
    assert (
        said in ref("-a", "greedy", "-b", "greedy", "--paired", "--sprt", hypotheses, *SAME).stdout
    )


def test_a_failed_write_loses_nothing():
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150000, 150000))

    said = refusal(*FORMATS["round-robin"], *SAME, "--out", "run", preexec_fn=small_files)
    assert "cannot write run/games.jsonl" in said and "ref resume run" in said
    assert ref_json("resume", "run") == ref_json(*FORMATS["round-robin"], *SAME)


def test_a_run_stops_before_the_disk_is_full():
    own_mounts = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c"]
    os.mkdir("disk")
    mount = "mount -t tmpfs -o size=1m tmpfs disk"
    if not shutil.which("unshare") or run([*own_mounts, mount], status=None).returncode:
        pytest.skip("a small disk cannot be mounted here")
    match = shlex.join([REF, "-a", "sample", "-b", "greedy", "--games", "400", "--out", "disk/run"])
    assert "nearly full" in run([*own_mounts, f"{mount}; {match}; cp -r disk/run ."]).stderr
    assert 0 < games_in("run") < 400 == ref_json("resume", "run")["games"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_an_editors_line_endings_lose_no_game(ending):
    whole = ref_json("-a", "greedy", "-b", "sample", "--games", 4, "--out", "run")
    first_three = Path("run/games.jsonl").read_text().splitlines()[:3]
    Path("run/games.jsonl").write_bytes(ending.join(first_three).encode())
    assert ref_json("standings", "run")["games"] == 3
    assert ref_json("resume", "run") == whole
    lines = Path("run/games.jsonl").read_text().splitlines()
    assert lines[:3] == first_three and len(lines) == 4


def test_damage_within_a_run_is_named():
    ref("-a", "greedy", "-b", "sample", "--games", 4, "--out", "run")
    lines = Path("run/games.jsonl").read_text().splitlines(keepends=True)
    for damaged, status, said in [
        (lines[:1] + lines[2:], 1, "games.jsonl:2: game 2 is next, but this is game 3"),
        (lines[:2] + ["{oops\n"] + lines[3:], 2, "games.jsonl:3: the JSON is cut short"),
        ([lines[0][:90] + "\0\n"], 2, "1: the line is damaged"),
        (lines + lines[3:], 1, "games.jsonl:5: a game after the last one"),
    ]:
        Path("run/games.jsonl").write_text("".join(damaged))
        done = ref("verify", "run", status=status)
        assert said in done.stdout + done.stderr and said in refusal("resume", "run")
        assert Path("run/games.jsonl").read_text() == "".join(damaged)


def test_a_refused_report_leaves_the_run_alone():
    ref("-a", "sample", "-b", "greedy", "--games", 2, "--seed", 1, "--out", "run", *SLOW_CLOCK)
    assert "--html" in refusal("report", "run")
    assert "overwritten" in refusal("report", "run", "--html", "run/games.jsonl")
    assert "run.json" in refusal("report", "run", "--html", "run/run.json/report.html")
    os.mkdir("empty")
    assert "not a run directory" in refusal("report", "empty", "--html", "other.html")
    assert len(game_lines("run")) == 2 and not Path("other.html").exists()

    journal = Path("run/games.jsonl")
    journal.write_text(journal.read_text().replace('"sample"', '"other"'))
    assert "games.jsonl:1: by the run's plan, sample" in refusal("report", "run", "--html", "-")


def test_a_warning_follows_its_bot_into_either_seat():
    bots = ["-a", "sample", "-b", mock("fail-at-finish")]
    said = ref(*bots, "--games", 4, "--paired", *SLOW_CLOCK).stderr
    assert "mock exited with an error after its last reply in 4 games" in said
    assert "sample exited" not in said


def test_a_timed_run_that_cannot_finish_its_cycle_finishes_its_pair():
    field = [f"sleep 0.2; exec '{BIN}/sample' # {number}" for number in range(6)]
    found = ref_json("tournament", *field, "--paired", "--for", "0.1s", "-j1", *SLOW_CLOCK)
    assert found["games"] % 2 == 0
