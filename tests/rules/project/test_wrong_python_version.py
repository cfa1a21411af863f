import pytest
from manifests import MANIFESTS, packaged
from outcomes import outcome, outcomes

RULE = "wrong-python-version"


@pytest.mark.slow
@pytest.mark.parametrize("kind", MANIFESTS)
@pytest.mark.parametrize(("version", "expected"), [("3.9", "error"), ("3.10", "supported")])
def test_each_kind_of_manifest(repo, kind, version, expected):
    repo.write({**MANIFESTS[kind], "README.md": f"Shop requires **Python {version}+**."})
    assert outcomes(repo, RULE) == [(version, expected)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        ("Shop supports Python 3.8, 3.9 and 3.10.", [("3.8", "error")]),
        ("_Shop_ is small. It requires Python 3.9 or later.", [("3.9", "warning")]),
        ("## Requirements\n\n- Python 3.9+", [("3.9", "warning")]),
        ("Shop requires Python 3.12+.", [("3.12", "warning")]),
        ("Shop requires Python 3.12+ for streaming.", [("3.12", "supported")]),
        ("## Prerequisites\n\n- **Python 3.9+** (for the hook scripts)", []),
        ("Note: Shop requires Python 3.8.x.", [("3.8", "error")]),
        ("Shop is tested with Python 3.8 and 3.9.", [("3.8", "warning")]),
        ("Shop is small. It is fast. It requires Python 3.9+.", [("3.9", "warning")]),
        ("A till for Python 3.8+ and PyPy.", [("3.8", "warning")]),
        ("You need [Python 3.8](https://example.org) or above.", [("3.8", "warning")]),
        ("**Python 3 >= 3.4**", [("3.4", "warning")]),
        ("Requires Python 3.12+.", [("3.12", "warning")]),
        ("It has tills and is compatible with Python 3.8.", [("3.8", "warning")]),
        ("The last version to support Python 3.5 and 3.6 was long ago.", []),
        ("Shop is only compatible with Python 3.8 or higher.", [("3.8", "error")]),
        ("- [Python](https://example.org) 3.8 or greater", [("3.8", "warning")]),
        ("- Python (Runs on CPython 3.8 and later)", [("3.8", "warning")]),
        ("Runs on all Python versions from 3.6 to 3.9.", [("3.6", "warning")]),
        ("Each Python version (3.7, 3.8, etc.) has its own lock.", []),
        ("Type hints came in Python 3.5+.", []),
        ("It can check Python 3.7+ code.", []),
        ("If you use Python 3.8 or later, rejoice.", []),
        ("We timed it with Python 3.8.", []),
        ("- **Modern:** Compatible with Python 3.8 to 3.12.", [("3.8", "warning")]),
        ("`Shop` has grown up and so only supports Python 3.8 and above.", [("3.8", "warning")]),
        ("Shop requires Python 3.12 or above and a till to talk to.", [("3.12", "warning")]),
        ("Shop 1.2 supports Python 3.8.", []),
        ("The Vim plugin requires Python 3.8.", []),
        ("Shop no longer supports Python 3.8.", []),
    ],
)
def test_sentences(repo, readme, expected):
    assert outcomes(packaged(repo, readme), RULE) == expected


@pytest.mark.parametrize(
    ("term", "expected"), [("2.x", "excused: other-version"), ("main", "error")]
)
def test_what_is_said_of_a_release_series(repo, term, expected):
    manifest = '[project]\nname = "kiln"\nrequires-python = ">=3.11"'
    page = f"``{term}``\n    kiln supports Python 3.8 and later.\n"
    repo.write({"pyproject.toml": manifest, "README.rst": page})
    assert outcome(repo, "wrong-python-version", "3.8") == expected
