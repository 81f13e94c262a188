"""`ref league add FILE --history`."""

from repositories import commit, git
from small_bots import python_bot, write
from support import SLOW_CLOCK, ref, ref_json, refusal

ADD = ["league", "add", "--history", "--league", "../ladder", *SLOW_CLOCK]


def members():
    bots = ref_json("league", "show", "--league", "../ladder")["bots"]
    return sorted(bots, key=lambda bot: bot["number"])


def test_each_version_is_added_once_and_those_that_cannot_play_are_listed(monkeypatch):
    write("work/amount.py", "bid = 1")
    monkeypatch.chdir("work")
    python_bot("old.py", "from amount import bid")
    first = commit("첫 번째 \x1b[2J <b>", "2025-08-01T23:30:00+0900")
    write("README.md", "About old.py")
    commit()
    write("amount.py", "bid = 2")
    second = commit("#2: only a module")
    git("mv", "old.py", "새.py")
    commit("Rename")
    write("amount.py", "raise SystemExit")
    silent = commit("Ends at once")
    write("amount.py", "bid = 1")
    commit("Back to the first")
    python_bot("새.py", "from amount import bid (")
    broken = commit("A typo")

    said = ref(*ADD, "새.py").stdout
    assert "\x1b" not in said and "0 already in the league, 2 skipped" in said
    assert f"Skipped {silent}" in said and f"Skipped {broken}" in said
    assert [(bot["name"], bot["note"]) for bot in members()] == [
        (f"old@{first}", "첫 번째 \x1b[2J <b>"),
        (f"old@{second}", "#2: only a module"),
    ]
    assert members()[0]["added"] == "2025-08-01T23:30:00+0900"

    ref("league", "remove", f"old@{second}", "--league", "../ladder")
    python_bot("새.py", "bid = 9")
    last = commit("Mend it")
    assert "Added 1 of the 5 versions" in ref(*ADD, "새.py").stdout
    assert [bot["name"] for bot in members()] == [f"old@{first}", f"새@{last}"]


def test_versions_on_a_merged_branch_count_under_the_name_that_they_had(monkeypatch):
    python_bot("work/old.py", "bid = 1")
    monkeypatch.chdir("work")
    commit("first")
    git("checkout", "-b", "side")
    python_bot("old.py", "bid = 2")
    commit("side")
    python_bot("old.py", "bid = 3")
    commit("side again")
    git("checkout", "main")
    git("mv", "old.py", "new.py")
    commit("rename")
    git("merge", "side", "-m", "merge")
    ref(*ADD, "new.py")
    assert [bot["note"] for bot in members()] == ["first", "side", "side again"]


def test_an_edit_is_held_against_the_version_that_it_was_made_from(monkeypatch):
    steps = {"good": 1, "bad": 90000, "undone": 1, "broken": "(", "small": 2, "next": 3}
    names = {}
    write("work/README.md", "")
    monkeypatch.chdir("work")
    for subject, bid in steps.items():
        python_bot("my.py", f"bid = {bid}")
        names[subject] = "my@" + commit(subject)
    ref(*ADD, "my.py")
    origins = [bot["change"] and bot["change"]["from"] for bot in members()]
    assert origins == [None, names["good"], names["good"], names["small"]]
    said = ref("league", "play", "--games", 4, "--league", "../ladder").stdout
    assert said.count("(against ") == said.count(f"(against {names['good']}) small") == 1


def test_after_an_undone_edit_it_is_said_which_version_the_last_commit_is():
    python_bot("my.py", "bid = 1")
    good = commit("good")
    python_bot("my.py", "bid = 2")
    commit("bad")
    assert "went back" not in ref("league", "add", "my.py", "--history", *SLOW_CLOCK).stderr
    python_bot("my.py", "bid = 1")
    commit("undone")
    said = ref("league", "add", "my.py", "--history").stderr
    assert f"your bot went back to the version of commit {good}" in said


def test_a_history_of_which_nothing_can_play_is_an_error():
    write("my.py", "print('HELLO', flush=True); input()")
    commit()
    assert "forfeits on its first message" in refusal("league", "add", "my.py", "--history")
