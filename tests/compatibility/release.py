"""The files that release 0.1 wrote, and the project that it wrote them for."""

import hashlib
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from support import COMMAND, PROJECT_ROOT

RELEASE = PROJECT_ROOT / "fixtures" / "release-0.1"
BASELINE = ".doccheck-baseline.json"
DECISIONS = ".doccheck-decisions.json"
EVERY_FINDING = ("--review-threshold", "1")
PROMPT = b"[s]kip? "


def stored(name):
    return json.loads((RELEASE / name).read_bytes())


def files_in(folder):
    return {
        file.relative_to(RELEASE / folder).as_posix(): file.read_bytes()
        for file in (RELEASE / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def commit_project(repo):
    """In two commits, since one rule needs history."""
    return repo.commit(files_in("project") | files_in("earlier")).commit(files_in("project"))


def with_plugin():
    """The environment in which the frozen plugin counts as installed."""
    folders = [str(RELEASE / "plugin"), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, folders))}


def restore(dump, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(file)) as database:
        database.executescript((RELEASE / dump).read_text(encoding="utf-8"))
    return file


def resume(repo, files, env):
    """The verdicts of each file's threads, from a process that has loaded no query yet."""
    done = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("resume.py"), *files],
        cwd=repo.root,
        env={**os.environ, **env},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def review_file(repo):
    """Where the release keeps a repository's unfinished review."""
    name = hashlib.sha256(str(repo.root.resolve()).encode()).hexdigest()[:32]
    return Path(os.environ["DOCCHECK_CACHE_DIR"], "reviews", name, "checkpoints.sqlite")


@contextmanager
def reviewing(repo, *arguments):
    """Gives a function that types an answer, and returns all up to the next prompt or the end."""
    import select

    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, *arguments], cwd=repo.root, stdin=theirs, stdout=theirs, stderr=theirs
    )
    os.close(theirs)

    def turn(answer=None):
        if answer:
            os.write(ours, f"{answer}\n".encode())
        shown = b""
        while not shown.endswith(PROMPT):
            assert select.select([ours], [], [], 120)[0], shown
            try:
                chunk = os.read(ours, 65536)
            except OSError:
                break
            if not chunk:
                break
            shown += chunk
        return shown.decode()

    try:
        yield turn
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def identity(result):
    """Tells a result of the JSON report from the others, whatever its message says."""
    claim = result["claim"]
    return f"{claim['path']}:{claim['span']['line']} {result['rule']} {claim['text']}"
