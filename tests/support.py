"""Real repositories and real runs, for the tests."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

import doccheck
from doccheck.engine.run import RunOptions
from doccheck.engine.scope import Scope
from doccheck.engine.session import open_session
from doccheck.workflows.workflow_run import WorkflowRun

PROJECT_ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-P", "-m", "doccheck"]


@dataclass
class Repo:
    root: Path

    @classmethod
    def create(cls, root):
        root.mkdir(parents=True, exist_ok=True)
        repo = cls(root)
        repo.git("init", "-q", "-b", "main")
        return repo

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def write(self, files):
        """Text is dedented, bytes are written as they are, and `None` deletes."""
        for name, content in files.items():
            file = self.root / name
            if content is None:
                file.unlink()
                continue
            file.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            file.write_bytes(dedent(content).lstrip("\n").encode() if is_text else content)
        return self

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def check(self, *paths, **options):
        """The report from the library. A crash inside the run fails the test."""
        report = doccheck.check(*paths, root=self.root, **options)
        assert report.complete, report.notices
        return report

    def findings(self, *paths, **options):
        """The rule and the words of each finding."""
        return [(found.rule, found.claim.text) for found in self.check(*paths, **options).findings]

    def levels(self, *paths, **options):
        """The level and the words of each finding."""
        report = self.check(*paths, **options)
        return [(report.level(found), found.claim.text) for found in report.findings]

    def run(self, *arguments, cwd=".", env=None, **options):
        """The command line, in a process of its own."""
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.root / cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            **{"encoding": "utf-8", **options},
        )

    def json(self, *arguments, **options):
        done = self.run("--format", "json", *arguments, **options)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def clone(self, folder, *options):
        self.git("clone", "-q", *options, self.root.as_uri(), str(folder))
        return Repo(folder)

    def refusal(self, *arguments, **options):
        """The one line with which the command line gives up."""
        done = self.run(*arguments, **options)
        assert (done.returncode, done.stdout) == (2, ""), done.stdout + done.stderr
        (line,) = done.stderr.splitlines()
        assert line.startswith("doccheck: error: ") and "DOCCHECK_DEBUG" not in line, line
        return line.removeprefix("doccheck: error: ")

    def report(self, *, workers=1, cache=True, **scope):
        """The report as the command line makes it for text and SARIF: from cached verdicts."""
        with open_session(Scope(**scope), self.root, {"cache": cache}) as session:
            config = doccheck.create_internal_config(self.root, session.settings)
            run = WorkflowRun(session, config, RunOptions(list_all=False, workers=workers))
            return run.report()


def limited(name, size):
    """A `preexec_fn` that caps a resource of the child process, such as `RLIMIT_AS`."""
    resource = pytest.importorskip("resource", reason="limits need a POSIX system")
    return lambda: resource.setrlimit(getattr(resource, name), (size, size))
