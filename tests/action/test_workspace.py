"""The Action on runners that differ from GitHub's own: containers, self-hosted ones, Windows."""

import os
import shutil
import sys
from dataclasses import replace

import pytest
from courier import HARMLESS, RENAME

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("action")]

OTHER_OWNER = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
"""git's own switch for this, which unlike `chown` needs no root."""


def script(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file


def test_a_checkout_of_another_owner_is_checked_with_the_user_s_settings(hub, tmp_path):
    before = hub.add("main", RENAME)
    hub.check_out("main")
    hub.workspace.git("remote", "set-url", "origin", "alias:")
    own = tmp_path / "gitconfig"
    hub.workspace.git("config", f"--file={own}", f"url.{hub.origin.root}.insteadOf", "alias:")
    hub.workspace.git("config", f"--file={own}", "safe.directory", f"{hub.origin.root}/.git")
    settings = own.read_text()
    outcome = hub.push("main", before, env=OTHER_OWNER | {"GIT_CONFIG_GLOBAL": str(own)})
    assert (outcome.exit_code, outcome.annotated("error")) == (1, ["README.md:8"]), outcome.log
    assert own.read_text() == settings


def test_no_repository_outside_the_workspace_is_trusted(hub):
    for inputs in ({"working-directory": "../repo"}, {"paths": "../repo"}):
        outcome = hub.start("schedule", {}, "refs/heads/main", inputs=inputs, env=OTHER_OWNER)
        assert outcome.exit_code == 2
        assert f"dubious ownership in repository at '{hub.origin.root}'" in outcome.said("error")


def test_both_steps_tell_the_interpreter_where_its_library_is(hub, tmp_path):
    expect = f'[ "$LD_LIBRARY_PATH" = "{tmp_path}/python/lib:/opt/lib" ] || exit 127'
    python = script(tmp_path / "python/bin/python", f'{expect}\nexec "{sys.executable}" "$@"')
    # The second step's interpreter is the installed one, so what it starts stands in for it.
    git = script(tmp_path / "bin/git", f'{expect}\nexec "{shutil.which("git")}" "$@"')
    hub.runner = replace(hub.runner, python=str(python))
    env = {"LD_LIBRARY_PATH": "/opt/lib", "PATH": f"{git.parent}:{os.environ['PATH']}"}
    outcome = hub.push("main", hub.add("main", HARMLESS), env=env)
    assert outcome.exit_code == 0, outcome.log


def test_a_git_in_the_checkout_is_never_started(hub, tmp_path):
    before = hub.add("main", RENAME)
    hub.check_out("main")
    script(hub.workspace.root / "git", f'touch "{tmp_path}/started"')
    # Windows searches the current folder first; this is how other systems are made to.
    outcome = hub.push("main", before, env={"PATH": f".:{os.environ['PATH']}"})
    assert not (tmp_path / "started").exists()
    assert outcome.annotated("error") == ["README.md:8"]


def test_any_category_makes_a_valid_cache_key_of_its_own(hub):
    restored = [
        hub.start("schedule", {}, "refs/heads/main", inputs={"category": category}).used[
            "actions/cache/restore"
        ]
        for category in ("docs", "docs-a,b" * 80)
    ]
    assert all("," not in cache["key"] and len(cache["key"]) <= 512 for cache in restored)
    assert not restored[1]["key"].startswith(restored[0]["restore-keys"])
