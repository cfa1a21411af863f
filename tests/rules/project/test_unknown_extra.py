import pytest
from manifests import MANIFESTS, packaged
from outcomes import outcomes

RULE = "unknown-extra"


@pytest.mark.parametrize("kind", MANIFESTS)
def test_each_kind_of_manifest(repo, kind):
    repo.write(
        {**MANIFESTS[kind], "README.md": 'Run `pip install "Shop[Fast-JSON,xml]" other[x]`.'}
    )
    assert outcomes(repo, RULE) == [("Fast-JSON", "supported"), ("xml", "error")]


def test_local_extras_are_ours_only_on_pages_for_contributors(repo):
    command = "```sh\npip install -e '.[dev]'\n```\n"
    packaged(repo, "", {"CONTRIBUTING.md": command, "docs/tutorial.md": command})
    assert [found.claim.source_path for found in repo.check().findings] == ["CONTRIBUTING.md"]


def test_computed_extras_and_pinned_versions(repo):
    setup = 'setup(name="till", extras_require=read())'
    packaged(repo, "Run `pip install till[any] shop[old]==1.0`.", {"till/setup.py": setup})
    assert outcomes(repo, RULE) == [("any", "computed")]


def test_an_extra_that_stands_for_any(repo):
    packaged(repo, "Run `pip install shop[optional_group,wood]`.")
    assert outcomes(repo, RULE) == [("optional_group", "excused: placeholder"), ("wood", "error")]


@pytest.mark.parametrize(("first", "count"), [("git clone https://example.org/shop", 1), ("ls", 0)])
def test_an_editable_install_of_a_clone(repo, first, count):
    manifest = '[project]\nname = "shop"\noptional-dependencies = { test = ["pytest"] }'
    page = f"```sh\n{first}\npip install -e .[dev]\n```"
    assert len(repo.write({"pyproject.toml": manifest, "docs/setup.md": page}).findings()) == count
