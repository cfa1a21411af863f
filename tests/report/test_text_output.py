"""What people read in a terminal or a log."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from kiln import RENAMED_PARAMETER
from support import COMMAND, PROJECT_ROOT

pytestmark = pytest.mark.slow


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a terminal, or odd file names")
# Every run counts as long, so that no test depends on the machine's speed.
IMPATIENT = [
    sys.executable,
    "-c",
    "from doccheck.cli import console, main; console.PROGRESS_AFTER_SECONDS = 0; main.main()",
]


def on_a_terminal(command, repo, stream, **variables):
    """What a terminal on one stream shows, and what a pipe on the other gets."""
    ours, theirs = os.openpty()
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: theirs}
    variables = {**os.environ, "TERM": "xterm", **variables}
    process = subprocess.Popen(command, cwd=repo.root, env=variables, **streams)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    return shown.decode(), b"".join(filter(None, process.communicate())).decode()


def test_a_report_in_full(project):
    others = {"a.adoc": "", "b.adoc": "", "CHANGELOG.md": "", "kiln/old.py": "print 'a'\n"}
    project.write(RENAMED_PARAMETER | others | {"docs/a.md": "-\t窯 [Guide](gide.md)\n"})
    done = project.run()
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout == (PROJECT_ROOT / "fixtures/reports/whole.txt").read_text(encoding="utf-8")
    assert ".adoc" not in project.commit().run("--changed-since", "HEAD").stdout


@posix_only
def test_colour_is_for_terminals_that_want_it(project):
    project.write(RENAMED_PARAMETER)
    assert "\x1b[31m" in on_a_terminal(COMMAND, project, "stdout")[0]
    assert "\x1b" not in on_a_terminal(COMMAND, project, "stdout", NO_COLOR="1")[0]
    assert "\x1b[31m" in project.run(env={"FORCE_COLOR": "1"}).stdout


@posix_only
def test_the_progress_bar_is_only_on_a_terminal_s_standard_error(project):
    shown, piped = on_a_terminal(IMPATIENT, project, "stderr")
    assert "Checking" in shown and "100%" in shown
    shown, errors = on_a_terminal(IMPATIENT, project, "stdout", NO_COLOR="1")
    assert (shown.replace("\r", ""), errors) == (piped, "")


@posix_only
def test_hostile_names_and_words_stay_text(project):
    words = "::error::a ##[error]b \x1b[2J\x1b]0;c\x07 [bold]d[/] \u202e"
    names = ["--help.md", "::error::.md", "a\n::warning::b.md", "\x1b[2J.md", "##[group].md"]
    project.commit(dict.fromkeys(names, f"{words} [it](docs/guide.md)\n") | {"README.md": None})
    project.git("mv", "docs/guide.md", "docs/manual.md")
    report = project.run().stdout
    assert report.count("error[broken-link]") == len(names)
    patch = on_a_terminal([*COMMAND, "--diff"], project, "stdout")[0]
    assert patch.count("manual.md") == len(names)
    for output in (report, patch, project.refusal("--changed-since", f"a\n{words}")):
        assert not any(mark in output for mark in ("\x1b", "\x07", "\u202e", "##["))
        assert not any(line.lstrip().startswith("::") for line in output.splitlines())
    assert "--> --help.md:1" in project.run("--", "--help.md").stdout
