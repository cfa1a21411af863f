import pytest
from outcomes import outcomes

MANIFESTS = {
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["Django[argon2]<7,>=4.2.5"]',
    "poetry/pyproject.toml": '[tool.poetry]\nname = "shop"\ndependencies.django = "^4.2"',
    "setup.cfg": "[metadata]\nname = shop\n[options]\ninstall_requires =\n  django>=4.2",
    "setup.py": "setup(name='shop', install_requires=['django>=4.2'])",
}


def stating(repo, text, manifest="pyproject.toml", page="README.md"):
    repo.commit({manifest.rpartition("/")[2]: MANIFESTS[manifest], page: text})
    return outcomes(repo, "wrong-dependency-version")


@pytest.mark.parametrize("manifest", MANIFESTS)
def test_a_version_below_the_lowest_is_a_warning(repo, manifest):
    text = "## Requirements\n\n* Django (3.2, 4.2)\n* Redis 2.0\n"
    assert stating(repo, text, manifest) == [("3.2", "warning")]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("It needs [Django](https://example.org) 3+.", ("3", "warning")),
        ("It needs Django (the framework) 3.2 or later.", ("3.2", "warning")),
        ("Shop requires `django>=4.1`.", ("4.1", "warning")),
        ("A till for Django 3.2+.", ("3.2", "warning")),
        ("It requires Django_ 3.2 or higher.", ("3.2", "warning")),
        ("The minimum required version of Django is 3.2.", ("3.2", "warning")),
        ("- Django 3.2", ("3.2", "warning")),
        ("- Django 5.1+", ("5.1", "supported")),
        (
            "|Name|Notes|\n|-|-|\n|python-django|At least version **3.2**|",
            ("3.2", "warning"),
        ),
        ("Shop supports Django 4.2.0 and later.", ("4.2.0", "supported")),
        ("Async views need care: this requires Django 5.0.", ("5.0", "supported")),
    ],
)
def test_a_sentence_may_promise_it(repo, text, outcome):
    assert stating(repo, text) == [outcome]


def test_the_lowest_of_several_requirements_counts(repo):
    both = """["django>=5; python_version>'3.11'", "django>=3.2; python_version<='3.11'"]"""
    manifest = f'[project]\nname = "shop"\ndependencies = {both}'
    repo.commit({"pyproject.toml": manifest, "README.md": "It requires Django 3.2."})
    assert outcomes(repo, "wrong-dependency-version") == [("3.2", "supported")]


def test_a_version_that_is_only_named_is_no_claim(repo):
    text = "Django 1.0 came out long ago. Shop requires Django 4.2."
    assert stating(repo, text) == [("4.2", "supported")]


@pytest.mark.parametrize(("subject", "count"), [("Note that this feature", 0), ("Shop", 1)])
def test_what_one_feature_needs_is_no_promise(repo, subject, count):
    manifest = '[project]\nname = "shop"\ndependencies = ["django>=5.2"]'
    repo.write({"pyproject.toml": manifest, "README.md": f"{subject} needs Django >= 3.1."})
    assert len(repo.findings()) == count
