import os
import shutil
import signal

import pytest

from support import BUILD, PATIENCE, STARTED

os.environ["XDG_CACHE_HOME"] = str(BUILD / "cache")
for variable in ("NO_COLOR", "CC", "CXX"):
    os.environ.pop(variable, None)
os.environ["TERM"] = "xterm"
os.environ["REF_WARM_ALWAYS"] = "1"  # Whether copies pay depends on times, and on many games.
# The system's Python comes first, since a launcher such as pyenv's takes longer than a game.
if shutil.which("python3", path="/usr/bin:/bin"):
    os.environ["PATH"] = f"/usr/bin:/bin:{os.environ['PATH']}"

# Under nohup or in the background, ref would inherit these as ignored. A handler is not inherited.
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *unused: None)


@pytest.fixture(autouse=True)
def never_waiting_for_ever():
    """Fails a test that hangs, and ends each ref that a test has left running."""
    signal.signal(signal.SIGALRM, lambda *unused: pytest.fail("the test does not end"))
    signal.alarm(3 * PATIENCE)
    yield
    signal.alarm(0)
    while STARTED:
        STARTED.pop().kill()


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_folders(tmp_path_factory, monkeypatch):
    """An empty cache and temporary folder."""
    monkeypatch.setenv("GOCACHE", str(tmp_path_factory.mktemp("go")))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("temporary")))
