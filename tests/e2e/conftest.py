import os

import pytest

from support import BUILD

os.environ["XDG_CACHE_HOME"] = str(BUILD / "cache")
os.environ.pop("NO_COLOR", None)
os.environ["TERM"] = "xterm"


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
