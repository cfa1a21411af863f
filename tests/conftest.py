import os
import shutil
import subprocess
import sys

import kiln
import pytest
from support import PROJECT_ROOT, Repo

SHIPPED = ("pyproject.toml", "README.md", "action.yml", ".pre-commit-hooks.yaml", ".gitignore")


@pytest.fixture(autouse=True)
def _own_environment(tmp_path_factory, monkeypatch):
    """Keeps the user's git settings, cache and keys out of every test."""
    foreign = ("GIT_", "GITHUB_", "DOCCHECK_", "PRE_COMMIT", "OPENAI_", "ANTHROPIC_", "LANGSMITH_")
    for name in list(os.environ):
        if name.startswith(foreign) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    monkeypatch.setenv("DOCCHECK_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    # Settings that a test makes itself read no DOCCHECK_* variable. In a shared cache, a server
    # that gets an earlier one's port would be credited with that one's answers.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("user-cache")))


@pytest.fixture
def repo(tmp_path):
    """An empty git repository, on the branch main."""
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def project(repo):
    """A repository whose docs are true, on a branch off main."""
    repo.commit(kiln.FILES).git("switch", "-q", "-c", "work")
    return repo


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """doccheck as it stands, committed to a repository of its own outside the checkout."""
    folder = tmp_path_factory.mktemp("release")
    _require_package_index(tmp_path_factory.mktemp("download"))
    for name in SHIPPED:
        shutil.copy(PROJECT_ROOT / name, folder)
    shutil.copytree(PROJECT_ROOT / "doccheck", folder / "doccheck")
    # Session fixtures are made before the one that clears the environment.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env["GIT_CONFIG_GLOBAL"] = os.devnull
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in ("init -q", "add -A", "commit -qm Release", "tag v0.1"):
        subprocess.run([*git, *arguments.split()], cwd=folder, env=env, check=True)
    return folder


def _require_package_index(folder):
    download = ["download", "-q", "--no-deps", "--retries=1", "-d", folder, "hatchling"]
    done = subprocess.run([sys.executable, "-m", "pip", *download], capture_output=True)
    if done.returncode:
        pytest.skip("installing doccheck needs pip and a package index")
