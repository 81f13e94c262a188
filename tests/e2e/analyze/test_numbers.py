"""Numbers and events by step, and the bots' own, in list, analyze and compare."""

import json
import shlex
from pathlib import Path

import pytest
from small_bots import python_bot, write
from support import (
    BIN,
    CONTEST_DATA,
    SLOW_CLOCK,
    csv_rows,
    fits_a_screen,
    game_lines,
    needs_contest_data,
    ref,
    ref_json,
    run,
    shell,
)

# Plays the Mushroom Game with the first pair of cells that makes ten. With `tires` it passes from
# its fifth move on half of the boards, and with `late` in its first two. It prints any next word.
BOT = r"""
#include <stdio.h>
#include <string.h>
char rows[10][18], line[999];
void clear(int top, int left, int bottom, int right) {
    for (int r = top; r >= 0 && r <= bottom; r++)
        memset(rows[r] + left, '0', right - left + 1);
}
void move(int passes) {
    for (int r = 0; r < 10 && !passes; r++)
        for (int c = 0; c < 17; c++)
            for (int down = 0; down < 2; down++)
                if (r + down < 10 && rows[r][c] + rows[r + down][c + !down] == '5' + '5') {
                    printf("%d %d %d %d\n", r, c, r + down, c + !down);
                    clear(r, c, r + down, c + !down);
                    return;
                }
    puts("-1 -1 -1 -1");
}
int main(int count, char **words) {
    const char *mode = count > 1 ? words[1] : "";
    int moves = 0, is_unlucky = 0, a, b, c, d;
    while (fgets(line, sizeof line, stdin) && line[0] != 'F') {
        if (line[0] == 'R') puts("OK");
        for (int r = 0; line[0] == 'I' && r < 10; r++) memcpy(rows[r], line + 5 + 18 * r, 17);
        if (line[0] == 'I') is_unlucky = !strcmp(mode, "tires") && rows[9][16] > '5';
        if (sscanf(line, "OPP %d %d %d %d", &a, &b, &c, &d) == 4) clear(a, b, c, d);
        if (line[0] == 'T') {
            int is_tired = ++moves >= 5 && is_unlucky;
            if (count > 2) fprintf(stderr, "%s\n", words[2]);
            if (count > 1) fprintf(stderr, "stat moves=%d depth=%d\r\n", moves, is_tired ? 2 : 7);
            move(is_tired || (moves <= 2 && !strcmp(mode, "late")));
        }
        fflush(stdout);
    }
}
"""
# For Yacht Auction: writes 10 KB and a stat before each move.
LOUD = r"""
import sys
bid = 0
def loudly(lines):
    for line in lines:
        if line.startswith(("ROLL", "SCORE")):
            print("x" * 10000 + "\nstat depth=7", file=sys.stderr, flush=True)
        yield line
sys.stdin = loudly(sys.stdin)
"""
RULES = ["--rules", "mushroom", "--seed", 1, "--ready-ms", 60000, "--bank-ms", 600000]


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    run(["cc", write(folder / "pairs.c", BOT), "-o", folder / "pairs"])
    return shlex.quote(str(folder / "pairs"))


@pytest.fixture(scope="module")
def tiring(bot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiring") / "my run"
    ref(*RULES, "-a", f"{bot} tires", "-b", f"{bot} late", "--games", 80, "--out", folder)
    return folder


def depths(replay, seat="a"):
    (stat,) = [each for each in replay["stats"] if (each["seat"], each["name"]) == (seat, "depth")]
    return [(step, value) for step, value in enumerate(stat["values"]) if value is not None]


def test_a_planted_cause_is_the_first_finding(tiring):
    found = ref_json("analyze", tiring)
    first = found["findings"][0]
    assert first["round"] in (9, 10)  # the bot's fifth move, in either seat
    (stat,) = [each for each in found["findings"] if each["is_stat"]]
    assert (stat["number"], stat["round"]) == ("depth", first["round"])
    assert stat["lost_mean"] < stat["won_mean"] == 7
    text = ref("analyze", tiring).stdout
    assert text.splitlines()[0].endswith(f"differ from its wins in round {first['round']}.")
    assert stat["text"] in text and stat["example"]["command"] in text
    assert "stat depth" in shell(stat["example"]["command"])
    example = ref_json("analyze", tiring, "--id", stat["example"]["id"], "--bot", found["bot"])
    assert 2 in example["seats"][0]["stats"]["depth"]
    for key in "by_opponent", "by_seat", "by_ending":
        for count in "games", "wins", "losses":
            assert sum(group[count] for group in found[key]) == found["record"][count]


def test_list_and_csv_agree_with_the_replays(tiring):
    replays = {game["id"]: game for game in game_lines(tiring)}
    listed = ref_json("list", tiring)["games"]
    rows = csv_rows("analyze", tiring)
    assert len(rows) == sum(game["steps"] for game in listed)
    for game in listed:
        replay = replays[game["id"]]
        printed = depths(replay, game["seat"])
        own = [r for r in rows if (r["id"], r["seat"]) == (str(game["id"]), game["seat"])]
        assert (game["steps"], game["ending"]) == (len(replay["rounds"]), "finished")
        assert game["stats"] == {"moves": len(own), "depth": printed[-1][1]}
        assert [(int(row["step"]), int(row["stat_depth"])) for row in own] == printed
        passes = sum("-1" in row["move"] for row in own)
        assert game["numbers"]["passes"] == passes == int(own[-1]["passes"])
        assert {row["result"] for row in own} == {game["result"]}


def test_stats_survive_the_cut_and_come_from_logs_and_old_replays():
    loud = python_bot("loud.py", LOUD)
    ref("-a", loud, "-b", "greedy", *SLOW_CLOCK, "--seed", 1, "--games", 1, "--out", "run")
    replay = game_lines("run")[0]
    assert any("omitted" in remark for remark in replay["stderr"])
    every_move = [(step, 7) for step in range(1, 25)]
    assert depths(replay) == every_move
    ref("replay", "run", "--id", 1, "--log", "game.log")
    assert depths(ref_json("replay", "game.log")) == every_move
    del replay["stats"]
    old = ref_json("replay", write("old.json", json.dumps(replay)))
    assert {(1, 7), every_move[-1]} < set(depths(old)) < set(every_move)
    assert old["warnings"][0]["kind"] == "stat"


def test_names_stay_text_and_what_is_left_out_is_said(bot):
    names = ["깊이", '@SUM(A1),"', "</script><b>", "\x1b[2Jx"]
    line = shlex.quote("stat " + " ".join(f"{name}=1" for name in names) + " eval=nan")
    played = ref(*RULES, "-a", f"{bot} x {line}", "-b", bot, "--games", 2, "--out", "run")
    assert "printed stats that were left out" in played.stderr
    assert list(ref_json("list", "run")["games"][0]["stats"]) == [*names, "moves", "depth"]
    assert csv_rows("analyze", "run")[0]["stat_" + names[1]] == "1"
    for command in ["list"], ["analyze"], ["analyze", "--id", 1], ["analyze", "--csv"]:
        shown = ref(command[0], "run", *command[1:])
        assert "\x1b" not in shown.stdout and "깊이" in shown.stdout
        assert "left out" in shown.stdout + shown.stderr
    assert "'eval=nan' has no number" in ref("analyze", "run", "--id", 1).stdout
    ref("replay", "run", "--id", 1, "--html", "game.html")
    assert "</script><b>" not in Path("game.html").read_text()


def test_large_stats_leave_fewer_rounds_and_no_wider_lines(bot):
    loud = f"{bot} x 'stat nodes_in_the_whole_search=123456789'"
    ref(*RULES, "-a", loud, "-b", loud, "--name-b", "twin", "--games", 1, "--out", "run")
    for options in [], ["--round", 1], ["--round", 9]:
        text = ref("analyze", "run", "--id", 1, *options).stdout
        assert "123456789:123456789" in text and fits_a_screen(text)
        (rounds,) = [line.split() for line in text.splitlines() if line.startswith("after round")]
        assert not options or str(options[1]) in rounds


def test_compare_gives_the_stats_of_both_versions(bot):
    versions = [f"{bot} x 'stat width=3'", f"{bot} tires"]
    arguments = ["compare", *versions, *RULES, "--against", bot, "--games", 16]
    stats = ref_json(*arguments, "--out", "run", status=None)["stats"]
    assert (stats["new"]["width"]["mean"], stats["new"]["depth"]["min"]) == (3, 7)
    assert (stats["old"]["depth"]["min"], "width" in stats["old"]) == (2, False)
    lines = ref("resume", "run", status=None).stdout.splitlines()
    assert ["width", "3", "-"] in [line.split() for line in lines]


def test_a_bot_that_always_loses_is_held_against_the_winner():
    bots = ["-a", "next-nation-sample", "-b", "next-nation-search"]
    ref("--rules", "next-nation", *bots, *SLOW_CLOCK, "--seed", 1, "--games", 36, "--out", "run")
    found = ref_json("analyze", "run")
    assert (found["record"]["losses"], found["findings"]) == (36, [])
    assert [group["name"] for group in found["by_ending"]] == ["hq_destroyed"]
    assert sum(group["games"] for group in found["by_deal"]) == 36
    assert ("income", 1) in [(each["number"], each["round"]) for each in found["against_winners"]]
    for options in [], ["--id", 1]:
        assert fits_a_screen(ref("analyze", "run", *options).stdout)


@needs_contest_data
def test_the_events_of_next_nation_add_up_to_its_numbers():
    logs = sorted((CONTEST_DATA / "next-nation" / "server-logs").glob("*.log"))
    assert logs
    for log in logs:
        found = ref_json("analyze", log)
        words = [line.split() for line in log.read_text().splitlines() if line]
        assert found["ending"] == words[-1][2].lower()
        for seat, letter in zip(found["seats"], "AB"):
            last = {name: values[-1] for name, values in seat["numbers"].items()}
            gained, lost = last["buildings_gained"], last["buildings_lost"]
            assert gained - lost == last["bases"] - (last["hq_hp"] == 0)
            assert gained + last["upgrades"] == sum(w[:2] == ["UPGRADE", letter] for w in words)


def test_a_comparison_is_read_from_the_new_versions_side(bot):
    versions = [f"{bot} tires", f"{bot} late"]
    ref("compare", *versions, *RULES, "--against", bot, "--games", 8, "--out", "run", status=None)
    for options in [], ["--seat", "b"]:
        assert ref_json("analyze", "run", *options)["bot"] == "pairs tires"
        assert ref_json("list", "run", *options)["games"][0]["bot"] == "pairs tires"


def test_forfeits_count_among_the_games_in_text_and_json_alike(bot):
    quitter = "sh -c 'read line; echo OK'"
    ref(*RULES, "-a", bot, "-b", quitter, "--games", 2, "--out", "run", status=None)
    found = ref_json("analyze", "run")
    assert (found["games"], found["record"]["games"], found["unfinished"]) == (2, 2, 0)
    assert ref("analyze", "run").stdout.endswith("2 games analysed.\n")


def test_many_stats_with_long_names_fit_a_screen():
    stats = " ".join(f"{'n' * 58}{number}=%d" for number in range(9))
    script = f"printf 'stat {stats}\\n' {'$$$$ ' * 9} >&2\nexec {shlex.quote(str(BIN))}/$1\n"
    write("loud.sh", script)
    bots = ["sh loud.sh greedy", "sh loud.sh sample"]
    ref("-a", bots[0], "-b", bots[1], "--seed", 1, "--replay", "game.json", *SLOW_CLOCK)
    shown = ref("analyze", "game.json", "--round", 5).stdout
    assert fits_a_screen(shown) and shown.count("n" * 58) == 8
    shown = ref("compare", *bots, "--games", 4, "--out", "run", *SLOW_CLOCK, status=None).stdout
    rows = [line for line in shown.splitlines() if "n" * 58 in line]
    assert len(rows) == 8 and fits_a_screen("\n".join(rows))
