import pytest
from indexing import project_with

from doccheck.index.packaging.distributions import distribution_in, distributions_for

MANIFESTS = {
    "pyproject.toml": """
        [project]
        name = "kiln"
        requires-python = ">=3.11"
        scripts = { fire = "kiln.cli:main" }
        optional-dependencies = { gas = [] }
    """,
    "setup.cfg": """
        [metadata]
        name = kiln
        [options]
        python_requires = >=3.11
        [options.entry_points]
        console_scripts =
            fire = kiln.cli:main
        [options.extras_require]
        gas =
    """,
    "setup.py": """
        EXTRAS = {"gas": []}
        setup(
            name="kiln",
            python_requires=">=3.11",
            extras_require=EXTRAS,
            entry_points={"console_scripts": ["fire = kiln.cli:main"]},
        )
    """,
}


@pytest.mark.parametrize("name", MANIFESTS)
def test_every_manifest_gives_the_same(tmp_path, name):
    project = project_with(tmp_path, {name: MANIFESTS[name], "src/kiln/__init__.py": ""})
    found = distribution_in(project, "")
    manifest = found.manifests[name]
    assert (found.name, found.packages) == ("kiln", ["kiln"])
    assert found.scripts == {"fire": "kiln.cli:main"}
    assert (manifest.python, manifest.extras, manifest.computed) == (">=3.11", ["gas"], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[project]\nname = "kiln"\ndynamic = ["optional-dependencies"]'),
        ("setup.py", 'E = {}\nE["all"] = []\nsetup(name="kiln", extras_require=E)'),
    ],
)
def test_extras_that_are_computed(tmp_path, name, text):
    assert distribution_in(project_with(tmp_path, {name: text}), "").computes("extras")


def test_a_page_means_the_nearest_distribution_and_no_example(tmp_path):
    folders = {"": "top", "libs/a/": "a", "libs/b/": "b", "examples/c/": "c"}
    files = {f"{at}pyproject.toml": f'[project]\nname = "{name}"' for at, name in folders.items()}
    found = distributions_for(project_with(tmp_path, files), "libs/b/README.md")
    assert [distribution.name for distribution in found] == ["b", "top", "a"]
