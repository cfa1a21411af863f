import pytest
from outcomes import outcomes

FILES = {"pyproject.toml": '[project]\nname = "corner-shop"', "src/shop/__init__.py": ""}


def installing(repo, command, files=FILES):
    repo.commit({**files, "README.md": f"```sh\n{command}\n```"})
    return outcomes(repo, "wrong-distribution")


@pytest.mark.parametrize(
    "command",
    [
        "pip install -U requests shop",
        "python -m pip install 'shop[fast]>=2'",
        "uv add shop",
        "uv pip install shop",
        "pipx install shop",
    ],
)
def test_the_import_name_is_a_warning(repo, command):
    assert installing(repo, command) == [("shop", "warning")]


def test_a_folder_a_group_and_an_old_release_are_no_claims(repo):
    commands = "pip install -e shop\nuv add --group shop x\npip install shop==0.1\napt install shop"
    found = installing(repo, f"{commands}\npip install Corner_Shop")
    assert found == [("Corner_Shop", "supported")]


def test_a_dependency_may_have_the_packages_name(repo):
    files = {**FILES, "pyproject.toml": FILES["pyproject.toml"] + '\ndependencies = ["shop"]'}
    assert installing(repo, "pip install shop", files) == [("shop", "may-be-foreign")]


def test_a_page_that_also_has_the_real_name_warns_against_the_other(repo):
    found = installing(repo, "pip install corner-shop\npip install shop  # someone else's")
    assert found == [("corner-shop", "supported"), ("shop", "may-be-foreign")]


@pytest.mark.parametrize("name", ["conrer-shop", "corner-shpo", "Cornr_Shop"])
def test_a_mistyped_name_is_a_warning(repo, name):
    assert installing(repo, f"pip install {name}") == [(name, "warning")]


@pytest.mark.parametrize("name", ["corner-shops", "corner-shop2", "corner-shop-cli", "corner-cafe"])
def test_a_sister_project_is_no_typo(repo, name):
    assert "warning" not in dict(installing(repo, f"pip install {name}")).values()
