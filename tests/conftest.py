import os

import kiln
import pytest
from support import Repo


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


@pytest.fixture
def repo(tmp_path):
    """An empty git repository, on the branch main."""
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def project(repo):
    """A repository whose docs are true, on a branch off main."""
    repo.commit(kiln.FILES).git("switch", "-q", "-c", "work")
    return repo
