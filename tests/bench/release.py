"""Builds release 1.0 from this repository's history, for the benchmarks that compare with it."""

import os
import subprocess
from pathlib import Path

COMMIT = "c685697"
ROOT = Path(__file__).resolve().parents[2]


def release_ref() -> Path:
    """Returns the release's program, which is built into build-tools/release the first time."""
    source = (ROOT / "build-tools" / "release").resolve()
    build = source / "build"
    program = build / "bin" / "ref"
    if program.exists():
        return program
    print(f"building {COMMIT} in {source}", flush=True)
    source.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", COMMIT])
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    jobs = str(os.cpu_count())
    for arguments in (["-S", source, "-B", build], ["--build", build, "-j", jobs]):
        subprocess.run(["cmake", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return program
