import os
import shutil
import subprocess
import sys

import pytest
from shipping.github_runner import Runner
from shipping.hub import Hub
from shipping.sample import OLD_ERROR, PROJECT
from support import PROJECT_ROOT, Repo

SHIPPED = ("pyproject.toml", "README.md", "action.yml", ".pre-commit-hooks.yaml", ".gitignore")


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


@pytest.fixture(scope="session")
def runner(release, tmp_path_factory):
    return Runner(release, tmp_path_factory.mktemp("runner-temp"))


@pytest.fixture
def hub(repo, runner, tmp_path):
    repo.commit(PROJECT).commit(OLD_ERROR)
    return Hub(repo, Repo.create(tmp_path / "workspace"), runner)


def _require_package_index(folder):
    download = ["download", "-q", "--no-deps", "--retries=1", "-d", folder, "hatchling"]
    done = subprocess.run([sys.executable, "-m", "pip", *download], capture_output=True)
    if done.returncode:
        pytest.skip("installing doccheck needs pip and a package index")
