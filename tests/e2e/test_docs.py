"""The docs say what the product does."""

import os
import re
import shutil
from pathlib import Path

import pytest

import readme
from support import BIN, ROOT, blocks, ref, shell

README = (ROOT / "README.md").read_text()
GUIDE = [ROOT / path for path in dict.fromkeys(re.findall(r"docs/guide/[\w-]+\.md", README))]
DOCS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "README.ko.md", ROOT / "CHANGELOG.md", *DOCS]


@pytest.fixture(autouse=True)
def ref_on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}:{os.environ['PATH']}")


def test_the_readmes_commands_work():
    readme.follow(ROOT)


def test_the_korean_readme_has_the_same_commands_and_links():
    def commands(text):
        return [re.sub(r" +#.*", "", block) for block in blocks(text, "sh")]

    def links(text):
        return [link for link in re.findall(r"\]\((.*?)\)", text) if "README" not in link]

    korean = (ROOT / "README.ko.md").read_text()
    assert commands(korean) == commands(README) and links(korean) == links(README)
    assert set(re.findall(r"`(ref .*?)`", korean)) == set(re.findall(r"`(ref .*?)`", README))


def plain(line):
    """Its words, without the names of commits, which differ from one repository to the next."""
    return re.sub(r"@[0-9a-f]{7}", "@", line).split()


def run_example(example):
    """Runs each `$` line. The lines below it must be printed in that order, but for `...`."""
    for step in re.split(r"(?m)^\$ ", example)[1:]:
        command, *shown = step.splitlines()
        printed = shell(command)
        unread = map(plain, printed.splitlines())
        for line in shown:
            assert line == "..." or plain(line) in unread, f"{command}\n{line}\n{printed}"


def edit_the_bot(diff):
    old, new = (line[2:] for line in diff.splitlines())
    source = Path("mybot.c")
    assert old in source.read_text()
    source.write_text(source.read_text().replace(old, new))


def test_the_guide_leads_from_a_starter_to_a_tuned_and_checked_file(monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "A")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "a@example.org")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    follow = {
        "console": run_example,
        "diff": edit_the_bot,
        "sh": lambda script: readme.type_in(readme.briefly(script)),
    }
    for page in GUIDE:
        for kind, text in re.findall(r"```(\w*)\n(.*?)```", page.read_text(), re.S):
            follow[kind](text)
    assert Path("runs/tune/tuned/mybot.c").read_text() in Path("submit.c").read_text()


def test_the_guide_is_short():
    assert sorted(GUIDE) == sorted((ROOT / "docs/guide").iterdir())
    assert sum(len(page.read_text().split()) for page in GUIDE) <= 5000


def test_the_output_shown_in_the_reference_is_the_output():
    os.symlink(ROOT / "replays", "replays")
    pages = [page for page in PAGES if page not in GUIDE]
    examples = [block for page in pages for block in blocks(page.read_text(), "console")]
    assert examples
    for example in examples:
        run_example(example)


def test_the_jq_recipes_work():
    shutil.copy(ROOT / "tests" / "fixtures" / "v1" / "replay.json", "game.json")
    (recipes,) = blocks((ROOT / "docs/reference/replay-format.md").read_text(), "sh")
    ref("-a", "sample", "-b", "greedy", "--seed", 1, "--replay", "quiet.json")
    for recipe in recipes.splitlines():
        assert shell(recipe + " quiet.json").strip() not in ("", "null")


def test_links_lead_somewhere_and_every_page_is_listed():
    for page in PAGES:
        assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in README
    readme.check_links(ROOT)


def test_the_index_lists_every_reference_page():
    index = ROOT / "docs/reference/README.md"
    for page in index.parent.glob("*.md"):
        assert page == index or f"({page.name})" in index.read_text()
