"""Replays a repository's last commits as changes, and prints each one that doccheck would fail.

    python benchmarks/replay.py DIR [--commits 100]

Whether a failure is right has to be read from its findings. The folder is left as it is.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("repository", type=Path)
    parser.add_argument("--commits", type=int, default=100)
    options = parser.parse_args()
    exits: Counter[int] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        clone, cache = Path(scratch, "clone"), Path(scratch, "cache")
        git(Path(scratch), "clone", "-q", "--shared", str(options.repository.resolve()), "clone")
        commits = git(clone, "rev-list", "--first-parent", f"-{options.commits}", "HEAD").split()
        for commit in reversed(commits):
            git(clone, "checkout", "-qf", commit)
            arguments = [
                "--changed-since",
                "HEAD^",
                "--format",
                "github",
                "--cache-dir",
                str(cache),
            ]
            command = [sys.executable, "-P", "-m", "doccheck", *arguments]
            run = subprocess.run(command, cwd=clone, capture_output=True, text=True, check=False)
            exits[run.returncode] += 1
            if run.returncode:
                print(
                    git(clone, "log", "-1", "--format=%h %s") + run.stdout + run.stderr, flush=True
                )
    print(
        f"{len(commits)} commits: {exits[0]} passed, {exits[1]} failed, {exits[2]} could not "
        "be checked"
    )


if __name__ == "__main__":
    main()
