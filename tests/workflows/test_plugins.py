"""The example plugin, installed by pip, and the guide that is built on it."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from model_server import ModelServer, claims, found
from support import PROJECT_ROOT

pytestmark = pytest.mark.slow


GUIDE = (PROJECT_ROOT / "docs/extending.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)
LISTINGS = {file: text for file, _, text in BLOCKS if file}
SCRIPTS = [text for file, language, text in BLOCKS if language == "python" and not file]
COMMANDS = re.findall(r"^\$ doccheck ?(.*)", GUIDE, re.MULTILINE)
CSV = "file,rule,truth\nREADME.md,wrong-license,0.05\n"


@pytest.fixture(scope="module")
def plugin_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    offline = ["--no-index", "--no-build-isolation", "--no-cache-dir"]
    source = PROJECT_ROOT / "fixtures/example-plugin"
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", folder, source]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def project(repo, plugin_folder, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(plugin_folder), prepend=os.pathsep)
    readme = "It is released under the Apache license.\n"
    return repo.commit({"LICENSE": "MIT License\n", "README.md": readme})


@pytest.mark.parametrize("file", LISTINGS)
def test_the_guide_shows_the_files_of_the_plugin(file):
    assert LISTINGS[file] == (PROJECT_ROOT / file).read_text(encoding="utf-8")


@pytest.mark.parametrize("script", SCRIPTS, ids=range(len(SCRIPTS)))
def test_a_script_of_the_guide_runs(project, script):
    done = subprocess.run(
        [sys.executable, "-P", "-c", script], cwd=project.root, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_commands_of_the_guide_do_what_it_says(project):
    explain, check, listing, printed, written = (project.run(*shlex.split(c)) for c in COMMANDS)
    assert "another license than the LICENSE file" in explain.stdout
    assert check.returncode == 1
    assert "error[wrong-license]: the license is MIT" in check.stdout
    assert "spreadsheet  The default checks, with a report for a spreadsheet." in listing.stdout
    assert printed.stdout == CSV
    assert (written.returncode, (project.root / "findings.csv").read_text()) == (1, CSV)


def test_the_lens_of_the_guide_reaches_the_model(project):
    script = next(script for script in SCRIPTS if "Lens(" in script)
    script += "import doccheck\ndoccheck.check(workflow='legal')"
    project.commit({"LICENSE": None, "terms.py": "APACHE_LICENSE = 'released'\n"})
    with ModelServer() as server:
        server.on("Claims", claims(found("released under the Apache license", lens="legal")))
        variables = {**os.environ, "DOCCHECK_MODELS": "judge", "DOCCHECK_BASE_URL": server.url}
        subprocess.run([sys.executable, "-Pc", script], cwd=project.root, env=variables, check=True)
    assert "Only a license file settles" in server.asked("Judgement")[0].instructions


def test_the_rule_of_a_plugin_notices_a_change_despite_the_cache(project):
    assert project.run().returncode == 1
    project.write({"LICENSE": "Apache License\n"})
    assert project.run().returncode == 0


def test_a_broken_plugin_is_a_warning_and_loads_only_when_needed(project, tmp_path, monkeypatch):
    metadata = tmp_path / "site/broken-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "[doccheck.workflows]\nbad = broken_plugin:make\ninternal = json:loads\n"
        "[doccheck.rules]\nbad-rule = json:loads\n"
    )
    (tmp_path / "site/broken_plugin.py").write_text("raise RuntimeError('no licence server')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    listing = project.run("workflows")
    assert (listing.returncode, "spreadsheet" in listing.stdout) == (0, True)
    assert listing.stderr.splitlines() == [
        "warning: workflow plugin `bad` not loaded: RuntimeError: no licence server",
        "warning: workflow plugin `internal` not loaded: the workflow name `internal` is taken",
    ]
    other = project.run("--workflow", "spreadsheet")
    assert (other.returncode, other.stderr) == (1, "")
    assert "rule plugin `bad-rule` not loaded" in other.stdout
    chosen = project.run("--workflow", "bad")
    assert (chosen.returncode, "no licence server" in chosen.stderr) == (2, True)
