"""Interruptions, closed pipes and dying workers."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from kiln import dead_link
from support import COMMAND

from doccheck.engine.workers import WORTH_WORKERS, available_cores

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
needs_workers = pytest.mark.skipif(available_cores() < 2, reason="one core starts no workers")


def start(repo, *arguments):
    return subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=repo.root,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test runner in the background has Ctrl-C turned off, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def living(run, command=""):
    """The ids of the processes in a run's session."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            state, _, _, session = (folder / "stat").read_text().rpartition(")")[2].split()[:4]
            if (
                int(session) == run.pid
                and state != "Z"
                and command in (folder / "cmdline").read_text()
            ):
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


@pytest.fixture
def busy(project):
    """A run that has started workers, and the id of one."""
    code = f'def f(a):\n    return "{"word " * 200}"\n' * 20
    project.write({f"kiln/m{n}.py": code for n in range(WORTH_WORKERS // len(code) + 1)})
    run = start(project.write({"a.md": dead_link()}))
    return run, wait_until(lambda: living(run, "spawn_main"))[0]


@pytest.mark.slow
@needs_workers
def test_ctrl_c_ends_quietly_and_leaves_nothing(project, busy):
    run, _ = busy
    os.killpg(run.pid, signal.SIGINT)
    output, errors = run.communicate()
    assert (run.returncode, output, errors.strip()) == (130, "", "")
    wait_until(lambda: not living(run))
    assert [finding.claim.text for finding in project.report().findings] == ["gone.md"]


@pytest.mark.slow
@needs_workers
def test_a_killed_run_leaves_no_worker(busy):
    run, worker = busy
    assert worker in living(run)
    run.kill()
    run.communicate()
    wait_until(lambda: not living(run))


@pytest.mark.slow
@needs_workers
def test_a_killed_worker_costs_only_time(busy):
    run, worker = busy
    os.kill(worker, signal.SIGKILL)
    output, errors = run.communicate()
    assert (run.returncode, errors) == (1, "")
    assert "--> a.md:1:10" in output


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [[], ["--format", "json"], ["rules"]])
def test_a_closed_pipe_ends_quietly(project, arguments):
    run = start(project.write({"a.md": dead_link()}), *arguments)
    run.stdout.close()
    assert (run.stderr.read(), run.wait()) == ("", 141)
    wait_until(lambda: not living(run))


@pytest.mark.slow
def test_a_crashing_rule_is_named_and_the_rest_is_reported(project, tmp_path):
    plugin = tmp_path / "plugin"
    (plugin / "faulty-1.dist-info").mkdir(parents=True)
    (plugin / "faulty-1.dist-info/METADATA").write_text("Name: faulty\nVersion: 1\n")
    (plugin / "faulty-1.dist-info/entry_points.txt").write_text(
        "[doccheck.rules]\nf = faulty:RULE\n"
    )
    (plugin / "faulty.py").write_text(
        "from dataclasses import replace\n"
        "from doccheck.rules.links.broken_link import RULE\n"
        "RULE = replace(RULE, id='faulty', find=lambda page: [] if page.path != 'a.md' else 1 / "
        "0)\n"
    )
    project.write({"a.md": dead_link()})
    variables = {"PYTHONPATH": os.pathsep.join([str(plugin), *filter(None, sys.path)])}
    for _ in ("cold", "warm"):
        done = project.run(env=variables)
        assert (done.returncode, done.stderr) == (2, "")
        assert "error: a.md: rule faulty crashed: ZeroDivisionError" in done.stdout
        assert "error[broken-link]" in done.stdout
    assert "the baseline was left as it is" in project.refusal("baseline", env=variables)
