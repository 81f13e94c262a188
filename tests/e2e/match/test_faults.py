"""Every way for a bot to go wrong gets its true verdict, from either seat."""

import json
import os
import re
import signal
from pathlib import Path

import pytest

import resource
from stalls import despite_stalls
from support import MOCK, SANITIZED, SLOW_CLOCK, game_lines, mock, needs_linux, ref, ref_json
from support import refusal, start, unsanitized, wait_until

SHORT_CLOCK = ["--ready-ms", 60000, "--move-ms", 1000]
CPU_CLOCK = ["--clock", "cpu", "--ready-ms", 60000, "--move-ms", 100]
either_seat = pytest.mark.parametrize("seat", "ab")


def play(seat, command, *arguments):
    other = "b" if seat == "a" else "a"
    replay = ref_json(f"-{seat}", command, f"-{other}", "greedy", "--seed", 1, *arguments)
    ref("verify", "runs")
    return replay


def only_fault(seat, command, *arguments):
    result = play(seat, command, *arguments)["result"]
    assert len(result["faults"]) == 1, result
    (fault,) = result["faults"]
    assert result["status"] == "forfeit" and fault["seat"] == seat != result["winner"]
    return fault


def expect(fault, **parts):
    for key, part in parts.items():
        assert part in fault[key] if isinstance(part, str) else part == fault[key], fault


# These are given a minute to reply, so a verdict that waited for the clock would say timeout.
@either_seat
@pytest.mark.parametrize(
    "flags, parts",
    [
        ("exit 3 at 0", dict(kind="crash", round=0, exit_status=3, stderr="last words")),
        ("exit 0 at 3", dict(kind="crash", round=2, hint="until FINISH", holds="1 ")),
        ("exit 127 at 1", dict(kind="crash", round=1, exit_status=127)),
        ("signal 6 at 24", dict(kind="crash", round=13, signal="SIGABRT")),
        ("signal 9", dict(kind="crash", signal="SIGKILL", hint="out of memory")),
        ("signal 11 ; exit $?", dict(kind="crash", signal="SIGSEGV")),
        ("close-stdout ignore-term", dict(kind="crash", detail="closed its standard output")),
        ("reply-then-exit 0 at 4", dict(kind="crash", round=3)),
        ("child-then-exit 1", dict(kind="crash", exit_status=1)),
        ("endless-line", dict(kind="flood", sent="blahblah")),
        ("nul", dict(kind="bad-reply", sent="BID B 0\\x00", hint="not text")),
        ("not-utf8", dict(kind="bad-reply", sent="BID B 0\\xff")),
        ("debug 'thinking...'", dict(kind="bad-reply", sent="thinking...", hint="stderr")),
        ("debug DEBUG", dict(kind="bad-reply", hint="stderr")),
        ("debug ''", dict(kind="bad-reply", hint="blank")),
        ("twice at 0", dict(kind="bad-reply", round=1, sent="OK", hint="sent twice")),
        ("twice at 1", dict(kind="bad-reply", round=2, hint="sent twice")),
        ("say 'bid A 1'", dict(kind="bad-reply", hint="upper case")),
        ("say 'BID A -1'", dict(kind="illegal-move", detail="from 0 to 100000")),
        ("say 'PUT ONE 55555' at 3", dict(kind="illegal-move", detail="needs five 5s")),
    ],
)
def test_faults_that_need_no_clock(seat, flags, parts):
    expect(only_fault(seat, f"{MOCK} {flags}", *SLOW_CLOCK), **parts)


@either_seat
@despite_stalls
def test_a_flood_after_a_bad_reply(seat):
    expect(only_fault(seat, mock("endless-lines"), *SLOW_CLOCK), kind="flood", sent="blah")


@either_seat
@pytest.mark.parametrize(
    "flags, parts",
    [
        ("hang ignore-term", dict(round=2)),
        ("no-newline", dict(sent="BID B 0", hint="newline")),
        ("drip", dict(sent="BB", hint="newline")),
        ("close-stdin", dict(round=2, hint="closed its standard input")),
        ("sleep 2500", dict(round=2)),
        ("endless-stderr", dict(stderr="xxx")),
    ],
)
@despite_stalls
def test_timeouts(seat, flags, parts):
    expect(only_fault(seat, f"{MOCK} {flags}", *SHORT_CLOCK), kind="timeout", **parts)


@either_seat
@pytest.mark.parametrize("flags, hint", [("no-flush", "flush"), ("never-read", "slow")])
@despite_stalls
def test_silence_at_ready(seat, flags, hint):
    fault = only_fault(seat, mock(flags), "--ready-ms", 1500)
    expect(fault, kind="timeout", round=0, hint=hint)


@either_seat
@despite_stalls
def test_a_reply_just_late_is_late(seat):
    # A stall of the referee rightly lets one through, so most is all that can be asked.
    bots = ["-a", "sample", "-b", "sample", f"-{seat}", mock("sleep", 360)]
    ref(*bots, "--ready-ms", 60000, "--move-ms", 300, "--games", 8, "--out", "run")
    faults = [fault for game in game_lines("run") for fault in game["result"]["faults"]]
    assert len(faults) >= 4 and {(f["seat"], f["kind"]) for f in faults} == {(seat, "timeout")}
    assert any("its reply came after" in fault["hint"] for fault in faults)


@despite_stalls
def test_a_very_late_reply_is_recorded_with_its_time():
    fault = only_fault("a", mock("sleep", 1000), "--ready-ms", 60000, "--move-ms", 300)
    said = int(fault["hint"].removeprefix("its reply came after ").removesuffix(" ms"))
    assert fault["ms"] == pytest.approx(said, abs=0.5) and fault["answered"]


@despite_stalls
def test_the_late_move_is_the_slowest():
    bots, clock = ["-a", mock("hang"), "-b", "sample"], ["--ready-ms", 60000, "--move-ms", 300]
    ref(*bots, *clock, "--games", 1, "--keep", 1, "--out", "run")
    (fault,) = game_lines("run")[0]["result"]["faults"]
    assert fault["round"] == 2 and fault["ms"] >= 300
    ref("report", "run", "--html", "page.html")
    assert '"latest_ms":null,"passed_ms":300' in Path("page.html").read_text()  # no reply came
    shown, unit = re.search(r"slowest move +([\d.]+) (m?s)", ref(*bots, *clock).stdout).groups()
    assert float(shown) * (1000 if unit == "s" else 1) >= 300
    checked = ref_json("check", mock("hang"), *clock, "--games", 1, status=1)
    assert checked["slowest_move_ms"] >= 300


@either_seat
@pytest.mark.parametrize(
    "flags, warning",
    [
        ("ignore-finish ignore-term", "hang"),
        ("never-end", "hang"),
        ("reply-then-exit 9 at 24", "exit"),
        ("fail-at-finish", "exit"),
        ("twice at 24", "output"),
        ("wait-for-eof", None),
        ("dev-stdin", None),
        ("child", None),
    ],
)
@despite_stalls
def test_what_is_no_fault(seat, flags, warning):
    replay = play(seat, f"{MOCK} {flags}", *SLOW_CLOCK)
    assert replay["result"]["status"] == "finished"
    warnings = [(each["seat"], each["kind"]) for each in replay["warnings"]]
    assert warnings == ([(seat, warning)] if warning else [])


@either_seat
def test_a_megabyte_of_stderr_before_each_move(seat):
    replay = play(seat, mock("stderr-each", 1 << 20), *SLOW_CLOCK)
    said = "".join(each["text"] for each in replay["stderr"])
    assert replay["result"]["status"] == "finished"
    is_whole = said == "".join(f"begin {n}\n{'x' * (1 << 20)}\nend {n}\n" for n in range(25))
    assert is_whole


def test_end_of_output_ends_a_last_line():
    fault = only_fault("a", "printf OK", *SLOW_CLOCK)
    expect(fault, kind="crash", round=1)


def test_two_faults_in_one_step():
    result = ref_json("-a", mock("exit"), "-b", mock("hang"), *SHORT_CLOCK)["result"]
    assert [fault["kind"] for fault in result["faults"]] == ["crash", "timeout"]
    assert result["winner"] is None


@pytest.mark.parametrize(
    "content, mode, command, said",
    [
        (None, None, "./absent", "No such file"),
        (None, None, "absent --flag", "not a bundled bot or a program on PATH"),
        (None, None, "./absent | ./absent", "not found"),
        (None, None, "sh absent.sh", "absent.sh: no such file"),
        (None, None, "random --colour=3", "cannot use the argument --colour=3"),
        (None, None, "/", "is a folder"),
        (b"#!/bin/sh\n", 0o644, "./bot", "chmod +x"),
        (b"#!/bin/sh\n", 0o644, "./bot 2>&1 >&2", "Permission denied"),
        (b"#!/bin/sh\n", 0o755, "bot --flag", "write ./bot"),
        (b"#!/bin/sh\r\n", 0o755, "./bot", "CRLF"),
        (b"#!/usr/bin/env sh\r\n", 0o755, "./bot", "CRLF"),
        (b"#!/no/such/python\n", 0o755, "./bot", "not installed"),
        (b"\xef\xbb\xbf#!/bin/sh\n", 0o755, "./bot", "byte-order mark"),
        (b"MZ\x90\0\3\0", 0o755, "./bot", "Windows executable"),
        (b"#!/no/such/sh\n", 0o644, "./bot.sh", "not installed"),
        (b"int main(\n", 0o644, "./bot.c", "does not build"),
    ],
)
def test_a_bot_that_cannot_start_is_a_set_up_error(content, mode, command, said):
    if content:
        Path(command.split()[0]).write_bytes(content)
        Path(command.split()[0]).chmod(mode)
    for arguments in (
        ["-a", command, "-b", "sample"],
        ["-a", "sample", "-b", command, "--games", 9],
    ):
        message = refusal(*arguments, *SLOW_CLOCK)
        assert "cannot start" in message and said in message
    assert not list(Path().glob("runs/*"))


@pytest.mark.parametrize("command", ["./mine", "mine", "mine.c", "./mine.exe"])
def test_a_missing_bot_leads_to_the_source_of_the_same_name(command):
    Path("mine.cpp").write_text("")
    assert "mine.cpp? ref compiles" in refusal("-a", command, "-b", "sample")


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def test_a_thousand_games_with_64_descriptors():
    bots = ["-a", "sample", "-b", mock("crash-on-sixes"), "--jobs", 2, "--keep", 0, *SLOW_CLOCK]
    table = ref_json(*bots, "--games", 1000, "--seed", 1, **limited(resource.RLIMIT_NOFILE, 64))
    assert table["games"] == 1000 and 0 < table["forfeits"] < 200


def test_a_lack_of_descriptors_is_charged_to_nobody():
    statuses = set()
    for amount in range(8, 30):
        limit = limited(resource.RLIMIT_NOFILE, amount)
        done = ref("-a", "sample", "-b", "greedy", *SLOW_CLOCK, status=None, **limit)
        assert "forfeit" not in done.stdout and "cannot start sample" not in done.stderr
        statuses.add(done.returncode)
    assert statuses == {0, 2}


def test_no_limit_is_no_limit():
    replay = play("a", mock("sleep", 700), "--ready-ms", 0, "--move-ms", 0)
    assert replay["result"]["status"] == "finished" and replay["rounds"][1]["bids"][0]["ms"] >= 700


@despite_stalls
def test_a_close_call_is_warned_of():
    done = ref("-a", mock("sleep", 1660), "-b", "sample", "--ready-ms", 0, "--move-ms", 2000)
    assert "came close to its time limit" in done.stderr


@needs_linux
@pytest.mark.parametrize("flags", ["burn 140", "burn-threads 70", "burn-child 140", "burn 140; :"])
@despite_stalls
def test_the_cpu_clock_counts_threads_and_children(flags):
    fault = only_fault("a", f"{MOCK} {flags}", *CPU_CLOCK)
    expect(fault, kind="timeout", round=2, detail="CPU time")


@needs_linux
@despite_stalls
def test_the_cpu_clock_forgives_sleep_up_to_its_cap():
    assert not play("a", mock("sleep", 200), *CPU_CLOCK)["result"]["faults"]
    expect(only_fault("a", mock("hang"), *CPU_CLOCK), detail="cap of 2100 ms")


@needs_linux
@unsanitized
@despite_stalls
def test_a_coarse_counter_costs_no_game():
    bot = mock("burn-child-each", 44)
    assert not play("a", bot, *CPU_CLOCK, "--move-ms", 50)["result"]["faults"]


@needs_linux
@pytest.mark.parametrize("kind", ["memory-shared", "memory-lent"])
def test_shared_pages_count_once(kind):
    replay = play("a", mock(kind, 100), "--memory", 190, *SLOW_CLOCK)
    assert not replay["result"]["faults"] and 100 < replay["bots"][0]["peak_kb"] / 1024 < 190


@needs_linux
def test_copied_pages_count_for_each():
    fault = only_fault("a", mock("memory-copied", 50), "--memory", 150, *SLOW_CLOCK)
    expect(fault, kind="memory")


@needs_linux
@either_seat
@pytest.mark.parametrize("ending", ["", "; :"])
def test_the_memory_limit(seat, ending):
    fault = only_fault(seat, mock("memory", 200) + ending, "--memory", 100, *SLOW_CLOCK)
    expect(fault, kind="memory", round=2)


@needs_linux
@pytest.mark.parametrize("ending", ["", "; :"])
def test_cpu_time_and_peak_memory_are_recorded(ending):
    hungry, busy = mock("memory", 150) + ending, mock("burn", 300) + ending
    bots = ref_json("-a", hungry, "-b", busy, "--memory", 1000, *SLOW_CLOCK)["bots"]
    assert bots[0]["peak_kb"] > 150 * 1024 > bots[1]["peak_kb"] and bots[1]["cpu_ms"] >= 300


@needs_linux
def test_an_orphans_memory_counts():
    orphan = f"(echo READY; sleep 50) | {mock('memory', 200, 'at', 0)} >/dev/null"
    fault = only_fault("a", f"({orphan} &); {mock('hang')}", "--memory", 100, *SLOW_CLOCK)
    expect(fault, kind="memory")


@needs_linux
@unsanitized
@despite_stalls
def test_memory_close_to_the_limit_is_warned_of():
    replay = play("a", mock("memory", 330), "--memory", 400, *SLOW_CLOCK)
    assert [warning["kind"] for warning in replay["warnings"]] == ["memory"]


@needs_linux
@despite_stalls
def test_a_killed_bot_behind_a_shell_is_still_measured():
    replay = play("a", mock("burn", 50000) + "; :", *SHORT_CLOCK)
    assert replay["bots"][0]["cpu_ms"] >= 300


def one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@needs_linux
@pytest.mark.parametrize("way", ["burn", "relay-threads", "relay-children"])
@despite_stalls
def test_waiting_for_a_core_is_not_charged(way):
    if SANITIZED and way == "relay-children":
        pytest.skip("the sanitizers make a fork cost more than the work")
    # On one core, eight bots that each need 60 ms take far longer than the limit.
    bot = mock(way, 60)
    options = ["--move-ms", 250, "--ready-ms", 0, "--games", 4, "--jobs", 4, "--out", "run"]
    assert ref_json("-a", bot, "-b", bot, *options, preexec_fn=one_core)["forfeits"] == 0
    assert max(game["rounds"][1]["bids"][0]["ms"] for game in game_lines("run")) > 250


@needs_linux
@pytest.mark.parametrize("way", ["relay-threads", "relay-children", "relay-unwaited"])
@despite_stalls
def test_computing_in_relays_is_charged(way):
    fault = only_fault("a", mock(way, 600), "--ready-ms", 0, "--move-ms", 200)
    expect(fault, kind="timeout", round=2)


def test_bots_start_with_default_signals():
    def ignore_and_block():
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])

    for name in ("SIGUSR1", "SIGUSR2", "SIGPIPE", "SIGTERM"):
        bot = mock("signal", int(getattr(signal, name)))
        replay = ref_json("-a", bot, "-b", "sample", *SLOW_CLOCK, preexec_fn=ignore_and_block)
        assert replay["result"]["faults"][0]["signal"] == name


def test_a_shell_script_needs_no_first_line():
    Path("bot.sh").write_text(f"exec {MOCK}\n")
    Path("bot.sh").chmod(0o755)
    assert play("a", "bot.sh", *SLOW_CLOCK)["result"]["status"] == "finished"


def test_bots_inherit_no_descriptors_and_no_seed():
    with open(os.devnull) as stray:
        seed = 987654321987654321
        arguments = ["-a", mock("descriptors"), "-b", "env >&2; exec " + mock(), "--seed", seed]
        replay = ref_json(*arguments, *SLOW_CLOCK, pass_fds=[stray.fileno()])
    said = {s: "".join(p["text"] for p in replay["stderr"] if p["seat"] == s) for s in "ab"}
    assert said["a"] == "0 1 2 "
    assert "PATH=" in said["b"] and str(seed) not in said["b"]


def test_nobody_forfeits_in_a_step_that_is_interrupted():
    """The other seat might have failed too."""
    listen = "while read -r line; do :; done"
    bots = ["-a", f"echo wrong; sleep 0.1; touch said; {listen}", "-b", listen]
    process = start(*bots, "--json", *SLOW_CLOCK)
    wait_until(Path("said").exists)
    process.terminate()
    result = json.loads(process.communicate()[0])["result"]
    assert (result["status"], result["faults"]) == ("interrupted", [])
