"""Follows a README as a new user would, in the current folder, with the ref that is on PATH.

The tests do so for the build and for the zip. .ci/install-test runs this file by itself, as
`readme.py FOLDER`, where FOLDER holds the README and the docs. So it needs no other file.
"""

import http.client
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

PATIENCE = 240


def command_blocks(folder):
    """The README's set-up, its first games and its edit loop."""
    readme = Path(folder, "README.md").read_text(encoding="utf-8")
    set_up, first_games, edit_loop = re.findall(r"```sh\n(.*?)```", readme, re.S)
    return set_up, first_games, edit_loop


def briefly(script):
    """The same commands with few games, and in C, which builds far more quickly than C++."""
    script = re.sub(r"--for 10m|--games 1000?\b", "--games 10", script)
    script = re.sub(r"(ref (compare|tune) .*?) +#", r"\1 --games 100 --seed 1 #", script)
    script = re.sub(r"(ref check .*?) +#", r"\1 --games 10 --seed 1 #", script)
    return script.replace("cpp", "c").replace("g++", "cc")


def shell(script):
    done = subprocess.run(
        ["sh", "-ec", script],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    # A worker's complaint does not show in the exit status of the front.
    is_clean = "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr
    assert done.returncode == 0 and is_clean, f"{script}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def fetch(address):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)
    connection.request("GET", parts.path)
    with connection.getresponse() as reply:
        assert reply.status in (200, 204), f"{address}: {reply.status}"
        return reply.read().decode()


def wait_for_the_league(address):
    """The site reads the folder in the background, so its list is not there at once."""
    deadline = time.monotonic() + PATIENCE / 4
    while '"title":"league"' not in fetch(address + "home"):
        assert time.monotonic() < deadline, "the site does not list the league"
        time.sleep(0.01)


def visit(command):
    """Starts `ref view`, which never ends by itself, and returns its page."""
    words = [*command.partition("#")[0].split(), "--no-open"]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as site:
        try:
            address = site.stdout.readline().decode().strip()
            assert address, f"{command}: no address"
            wait_for_the_league(address)
            return fetch(address)
        finally:
            site.kill()


def type_in(script):
    """Runs each line, and returns all that the user gets to see."""
    lines = script.splitlines()
    return "".join(visit(line) if line.startswith("ref view") else shell(line) for line in lines)


def expect(printed, *phrases):
    for phrase in phrases:
        assert phrase in printed, f"no {phrase!r} in:\n{printed[:10000]}"


def set_bid(amount):
    source = Path("mybot.c")
    source.write_text(re.sub(r"PIP \d+", f"PIP {amount}", source.read_text()))


def play_first_games(script):
    expect(type_in(script), "mybot wins", "30 games")
    expect(Path("game.html").read_text(encoding="utf-8"), "mybot")


def follow(folder):
    _, first_games, edit_loop = command_blocks(folder)
    play_first_games(briefly(first_games))

    git = "GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 git -c user.name=A -c user.email=a@b.c"
    shell(f"{git} init && {git} add mybot.c")
    for amount in (1000, 9000):
        set_bid(amount)
        shell(f"{git} commit -m Edit mybot.c")
    set_bid(1000)

    printed = type_in(briefly(edit_loop))
    expect(printed, "mybot is better than mybot@", "Added 2 of the 2 versions")
    expect(printed, "against the one before it", "BID_PER_PIP", "Submit submit.c")
    expect(printed, "Runs and games")


def check_links(folder):
    """Each link of the manual in this folder leads to a file, and to a heading if it names one."""
    for page in [*Path(folder).glob("*.md"), *Path(folder, "docs").rglob("*.md")]:
        text = page.read_text(encoding="utf-8")
        for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            path = page.parent / target if target else page
            assert path.exists(), f"{page} links to {target}"
            if heading:
                headings = path.read_text(encoding="utf-8").lower().replace(" ", "-")
                assert f"#-{heading}\n" in headings, f"{page} links to {target}#{heading}"


if __name__ == "__main__":
    check_links(sys.argv[1])
    follow(sys.argv[1])
