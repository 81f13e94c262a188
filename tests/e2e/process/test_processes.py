"""No process is left behind, and a stalled referee blames nobody."""

import ast
import contextlib
import json
import os
import shutil
import signal
import socket
import sys
import time
from pathlib import Path

import pytest

from processes import children, like_other_systems, noted_pids, wait_for_the_end_of
from stalls import despite_stalls
from support import BIN, MOCK, PORTABLE, SLOW_CLOCK, essence, game_lines, mock, needs_linux, ref
from support import ref_json, refusal, run, start, unsanitized, wait_until

FIXTURE_BOTS = Path(__file__).parents[1] / "bots"


ESCAPEE = "child" if PORTABLE else "child-setsid"


@pytest.mark.parametrize("flags", ["child", ESCAPEE, f"{ESCAPEE}-then-exit", "ignore-finish"])
def test_nothing_outlives_a_game(flags):
    # The end of ref would sweep them up too, so each game looks for those of the one before.
    look = "for p in $(cat pids.log); do [ -e /proc/$p ] && echo alive || echo gone; done >>seen"
    Path("pids.log").touch()
    bot = f"{look}; {mock(flags, 'pids', 'pids.log')}; :"
    ref("-a", bot, "-b", "sample", "--games", 2, "--jobs", 1, *SLOW_CLOCK)
    seen = set(Path("seen").read_text().split())
    assert seen == {"gone"} or (PORTABLE and seen)  # where orphans are reaped by init, in its time
    wait_for_the_end_of(noted_pids())


@pytest.mark.parametrize("batch", [[], ["--games", 9, "--jobs", 1]])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_nothing_outlives_ref(number, batch):
    bots = [
        "-a",
        mock(ESCAPEE, "pids", "pids.log"),
        "-b",
        mock("hang", "ignore-term", "pids", "pids.log"),
    ]
    process = start(*bots, *batch, *SLOW_CLOCK, start_new_session=True)
    wait_until(lambda: len(noted_pids()) == (5 if batch else 3))
    (guardian,) = children(process.pid)
    family = [guardian, *children(guardian), *noted_pids()]
    os.killpg(process.pid, number)
    if batch and number == signal.SIGINT:
        while "Ctrl-C again" not in process.stderr.readline():
            assert process.poll() is None
        os.killpg(process.pid, number)
    process.communicate()
    assert process.returncode == (-number if number == signal.SIGKILL else 128 + number)
    wait_for_the_end_of(family)


@pytest.fixture
def temporary_folder(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder


SLOW_COMPILER = """#!/bin/sh
case "$*" in *slow.c*|*main.c*) ;; *) exec {real} "$@" ;; esac
touch "$TMPDIR/half-made.o"
sleep 40 &
echo $$ $! >>{pids}
wait
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGKILL])
def test_no_build_outlives_ref(number, temporary_folder, tmp_path, monkeypatch):
    Path("tools").mkdir()
    for name in ("gcc", "cc"):
        script = SLOW_COMPILER.format(real=shutil.which(name), pids=tmp_path / "pids.log")
        Path("tools", name).write_text(script)
        Path("tools", name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'tools'}:{os.environ['PATH']}")
    monkeypatch.delenv("CC", raising=False)
    Path("slow.c").write_text("int main(void) { return 0; }\n")
    process = start("-a", "slow.c", "-b", "sample")
    wait_until(lambda: len(noted_pids()) >= 2)
    assert list(temporary_folder.glob("*/**/half-made.o"))
    process.send_signal(number)
    process.communicate()
    assert process.returncode == -number
    wait_for_the_end_of(noted_pids())
    assert not list(temporary_folder.iterdir())


def test_the_scratch_folder_goes_when_ref_is_killed_in_play(temporary_folder, tmp_path):
    Path("idle.py").write_text(
        f"import os, time\nopen({str(tmp_path / 'pids.log')!r}, 'a').write(f'{{os.getpid()}} ')\n"
        "time.sleep(40)\n"
    )
    process = start("-a", "idle.py", "-b", "sample", *SLOW_CLOCK)
    wait_until(noted_pids)
    assert list(temporary_folder.iterdir())
    process.kill()
    process.communicate()  # The guardian holds these pipes too, until it has tidied up.
    wait_for_the_end_of(noted_pids())
    assert not list(temporary_folder.iterdir())


@needs_linux
@unsanitized
@pytest.mark.parametrize(
    "process, request_number",
    [("ref-worker", 1), ("ref-worker", 20), ("ref-worker", 500), ("ref-worker", 777), ("ref", 600)],
)
def test_a_lack_of_memory_ends_ref_and_is_charged_to_nobody(process, request_number, tmp_path):
    library = tmp_path / "no_memory.so"
    run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, FIXTURE_BOTS / "no_memory.c"])
    shortage = dict(LD_PRELOAD=str(library), SHORT_PROCESS=process)
    environment = {**os.environ, **shortage, "SHORT_REQUEST": str(request_number)}
    match = ["-a", "sample", "-b", "greedy", "--games", 200, "--jobs", 2, "--seed", 1, *SLOW_CLOCK]
    said = refusal(*match, "--out", "run", env=environment)
    assert [line for line in said.splitlines() if "ref:" in line] == ["ref: out of memory"]
    if request_number < 100:  # It strikes in the trial starts, before there is a run.
        return
    assert all(game["result"]["status"] == "finished" for game in game_lines("run"))
    ref("resume", "run")
    ref(*match, "--out", "undisturbed")
    assert essence("run") == essence("undisturbed")


@pytest.mark.parametrize("bots_too", [False, True])
@despite_stalls
def test_being_stopped_and_continued_is_no_timeout(bots_too):
    bot = mock("await", ".go", "at", 0, "pids", "pids.log")
    process = start("-a", bot, "-b", bot, "--ready-ms", 1500, "--move-ms", 60000, "--json")
    wait_until(lambda: len(noted_pids()) == 2 or process.poll() is not None)
    stopped = []
    with contextlib.suppress(OSError, ValueError):  # if the game is over, the verdict says why
        (guardian,) = children(process.pid)
        for pid in [*children(guardian), guardian, process.pid, *noted_pids() * bots_too]:
            os.kill(pid, signal.SIGSTOP)
            stopped.append(pid)
    time.sleep(2)
    for pid in stopped:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
    time.sleep(0.05)  # so that the referee finds no reply when it wakes
    Path(".go").touch()
    assert json.loads(process.communicate()[0])["result"]["status"] == "finished"
    assert len(stopped) == (5 if bots_too else 3)


def test_a_dead_worker_is_the_referees_failure():
    bots = ["-a", mock("hang", "pids", "pids.log"), "-b", "sample"]
    process = start(*bots, *SLOW_CLOCK)
    wait_until(noted_pids)
    os.kill(children(children(process.pid)[0])[0], signal.SIGKILL)
    out, err = process.communicate()
    assert process.returncode == 2 and "no bot forfeits" in err and "forfeit" not in out
    if PORTABLE:  # which has no way to find the bots of a killed worker
        os.kill(noted_pids()[0], signal.SIGKILL)
    wait_for_the_end_of(noted_pids())


def test_a_run_resumes_after_a_dead_worker():
    match = [
        "-a",
        mock("await", ".go", "at", 24),
        "-b",
        "greedy",
        "--games",
        100,
        "--jobs",
        2,
        "--seed",
        1,
    ]
    process = start(*match, *SLOW_CLOCK, "--out", "run")
    wait_until(lambda: os.path.exists("run/run.json"))
    os.kill(children(children(process.pid)[0])[0], signal.SIGKILL)
    Path(".go").touch()
    assert "ref resume run" in process.communicate()[1] and process.returncode == 2
    assert ref_json("resume", "run") == ref_json(*match, *SLOW_CLOCK)


def can_sandbox():
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return not PORTABLE and shutil.which("bwrap") and run(probe, status=None).returncode == 0


needs_sandbox = pytest.mark.skipif(not can_sandbox(), reason="bubblewrap does not work here")

SNOOP = """
import glob, os, socket, sys
def can(action):
    try:
        return bool(action())
    except OSError:
        return False
print({{
    "own file": can(lambda: open("data.bin").read()),
    "other file": can(lambda: open("../private.txt").read()),
    "deal": can(lambda: open("deal.txt").read()),
    "records": can(lambda: os.listdir("runs")),
    "write here": can(lambda: open("new.txt", "w")),
    "shared temporary folder": os.path.exists({temporary!r}),
    "temporary file": can(lambda: __import__("tempfile").TemporaryFile()),
    "network": can(lambda: socket.create_connection(("127.0.0.1", {port}))),
    "sees the test": os.path.exists("/proc/{pid}"),
    "environment": "REF_TEST_SECRET" in os.environ,
}}, file=sys.stderr)
os.execv("./mock", ["mock"])
"""


@needs_sandbox
def test_what_a_sandboxed_bot_can_do(tmp_path, monkeypatch):
    Path("private.txt").write_text("mine")
    os.mkdir("theirs")
    monkeypatch.chdir("theirs")
    monkeypatch.setenv("REF_TEST_SECRET", "1")
    shutil.copy(MOCK, "mock")
    Path("data.bin").write_text("weights")
    ref("-a", "sample", "-b", "sample", "--seed", 1)
    Path("deal.txt").write_text(ref("replay", *Path("runs").iterdir(), "--deal").stdout)

    def abilities(*flags):
        bots = ["-a", f"{sys.executable} snoop.py", "-b", "optimal"]
        replay = ref_json(*bots, "-i", "deal.txt", *flags, *SLOW_CLOCK)
        assert replay["result"]["status"] == "finished"
        said = "".join(part["text"] for part in replay["stderr"] if part["seat"] == "a")
        return {name for name, able in ast.literal_eval(said.splitlines()[0]).items() if able}

    with socket.create_server(("127.0.0.1", 0)) as server:
        facts = dict(port=server.getsockname()[1], pid=os.getpid())
        Path("snoop.py").write_text(SNOOP.format(temporary=str(tmp_path / "private.txt"), **facts))
        assert abilities("--sandbox") == {"own file", "temporary file"}
        assert len(abilities()) == 10


@needs_sandbox
def test_verdicts_hold_in_the_sandbox():
    bots = ["-a", mock("signal", 6), "-b", mock("memory", 200), "--sandbox", "--memory", 100]
    first, second = ref_json(*bots, *SLOW_CLOCK)["result"]["faults"]
    assert (first["signal"], second["kind"]) == ("SIGABRT", "memory")


@needs_sandbox
@pytest.mark.skipif(not shutil.which("javac"), reason="java is not installed")
def test_a_java_class_is_the_bots_file():
    run(["javac", "-d", "out", FIXTURE_BOTS / "Oldest.java"])
    match = ["-a", "java -cp out Oldest", "-b", "sample", "--games", 1, "--out", "run"]
    assert ref_json(*match, "--sandbox", *SLOW_CLOCK)["forfeits"] == 0
    Path("out/Oldest.class").write_bytes(b"rebuilt")
    assert "out/Oldest.class has changed" in refusal("resume", "run")


@needs_linux
def test_a_sandbox_that_cannot_be_had_is_refused():
    arguments = ["-a", mock("pids", "pids.log"), "-b", "sample", "--sandbox", *SLOW_CLOCK]
    environment = {**os.environ, "PATH": os.getcwd()}
    assert "needs bubblewrap" in refusal(*arguments, env=environment)
    Path("bwrap").write_text("#!/bin/sh\necho 'bwrap: no permission' >&2; exit 1\n")
    Path("bwrap").chmod(0o755)
    assert "sandbox cannot be set up" in refusal(*arguments, env=environment)
    assert not noted_pids()


@pytest.mark.skipif(not PORTABLE, reason="built with the Linux extras")
@pytest.mark.parametrize("flags", ["--sandbox", "--memory 100", "--clock cpu"])
def test_what_only_linux_has_is_refused_elsewhere(flags):
    assert "needs Linux" in refusal("-a", "sample", "-b", "sample", *flags.split())


@needs_linux
@pytest.mark.parametrize("runtime, source", [("java", "Oldest.java"), ("node", "oldest.js")])
def test_java_and_node_play_under_a_memory_limit(runtime, source):
    if not shutil.which("javac" if runtime == "java" else runtime):
        pytest.skip(f"{runtime} is not installed")
    bot = f"{runtime} {FIXTURE_BOTS / source}"
    replay = ref_json("-a", bot, "-b", "greedy", "--memory", 512, *SLOW_CLOCK)
    assert replay["result"]["status"] == "finished" and replay["bots"][0]["peak_kb"] > 10000


@unsanitized
def test_a_stopped_bot_is_not_taken_for_dead():
    # It stays stopped until a second process of its own has seen that.
    Path("stops.py").write_text(
        "import os, signal, time\n"
        "bot = os.getpid()\n"
        "if os.fork() == 0:\n"
        "    for _ in range(3000):\n"
        "        time.sleep(0.01)\n"
        "        if ') T' in open(f'/proc/{bot}/stat').read():\n"
        "            break\n"
        "    time.sleep(0.05)\n"
        "    os.kill(bot, signal.SIGCONT)\n"
        "    os._exit(0)\n"
        "os.kill(bot, signal.SIGSTOP)\n"
        f"os.execv({str(BIN / 'sample')!r}, ['sample'])\n"
    )
    game = ref_json("-a", "stops.py", "-b", "sample", *SLOW_CLOCK, env=like_other_systems())
    assert game["result"]["status"] == "finished"
