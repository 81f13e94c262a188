"""What a bot can still reach under --sandbox."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from small_bots import write
from support import needs_linux
from telling_bots import TELLS, make_venv, spy_on, told, write_bot

pytestmark = pytest.mark.usefixtures("own_folders")


@pytest.fixture
def sandbox():
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    if not shutil.which("bwrap") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("bubblewrap does not work here")


@needs_linux
def test_a_venv_works_in_the_sandbox(sandbox, monkeypatch):
    make_venv()
    assert told(".venv/bin/python sub/bot.py", "--sandbox") == "venv"
    assert told(".venv/bin/python bot.py", "--dir-a", "sub", "--sandbox") == "venv"
    monkeypatch.setenv("PATH", f"{Path('.venv/bin').resolve()}:{os.environ['PATH']}")
    assert told("python3 sub/bot.py", "--sandbox") == told("sub/bot.py", "--sandbox") == "venv"


@needs_linux
def test_a_source_bot_in_the_sandbox_has_its_copy_and_not_the_originals(sandbox):
    assert told(write_bot("gcc"), "--sandbox") == "part data NYPC"
    sees = f"__import__('os').path.exists({os.path.abspath('team')!r})"
    write("team/bot.py", TELLS.format(f"open('scratch', 'w').write('x'), {sees}"))
    assert told("team/bot.py", "--sandbox") == "1 False"


@needs_linux
def test_the_variables_of_a_hidden_launcher_stay_outside_the_sandbox(sandbox, monkeypatch):
    spy_on("python3", monkeypatch, "export PRIVATE=seen")
    write("bot.py", "import os\n" + TELLS.format("os.getenv('PRIVATE', 'hidden')"))
    assert told("bot.py", "--sandbox") == "hidden"
