import pytest
from action.github_runner import Runner
from action.hub import Hub
from courier import OLD_ERROR, PROJECT
from support import Repo


@pytest.fixture(scope="session")
def runner(release, tmp_path_factory):
    return Runner(release, tmp_path_factory.mktemp("runner-temp"))


@pytest.fixture
def hub(repo, runner, tmp_path):
    repo.commit(PROJECT).commit(OLD_ERROR)
    return Hub(repo, Repo.create(tmp_path / "workspace"), runner)
