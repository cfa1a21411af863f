"""A change that takes away what a one-word name in prose stands for."""

import pytest

CODE = "def connect(host, retries=3): ...\ndef fetch(url, limit=10): ...\ndef page(limit): ..."


@pytest.mark.parametrize(
    ("page", "old", "new", "fix"),
    [
        ("Raise `retries` on a bad line.", "retries", "attempts", "attempts"),
        ("Call `connect()` first.", "connect", "dial", "dial"),
        ("`kiln.fetch()` takes a `limit` too.", "url, limit", "url, most", "most"),
    ],
)
def test_the_change_fails(repo, page, old, new, fix):
    repo.commit({"kiln/__init__.py": CODE, "README.md": page})
    repo.write({"kiln/__init__.py": CODE.replace(old, new)})
    (error,) = repo.check(changed_since="main").errors
    assert (error.rule, error.fix) == ("stale-name", fix)


@pytest.mark.parametrize(
    "page", ["Set a `limit`.", "`kiln.page()` takes a `limit`.", "`limit` was renamed."]
)
def test_a_word_that_may_mean_something_that_is_left(repo, page):
    repo.commit({"kiln/__init__.py": CODE, "README.md": page})
    repo.write({"kiln/__init__.py": CODE.replace("url, limit", "url, most")})
    assert repo.findings(changed_since="main") == []


def test_an_older_removal_of_a_plain_word_says_nothing(repo):
    repo.commit({"kiln/__init__.py": CODE, "README.md": "Raise `retries`."})
    assert repo.commit({"kiln/__init__.py": ""}).findings() == []


def test_words_that_two_rules_refute_are_one_finding(repo):
    repo.commit({"kiln/__init__.py": CODE, "README.md": "## `connect`\n\n* `retries` - How often."})
    repo.write({"kiln/__init__.py": CODE.replace("retries", "attempts")})
    assert repo.findings(changed_since="main") == [("unknown-parameter", "retries")]


@pytest.mark.parametrize(
    "page",
    [
        "| Option | Default |\n|--|--|\n| `host` | |\n| `retries` | `3` |",
        "See `kiln.connect()`. By default, `retries` is 3.",
        "## `connect`\n\n* `retries` - How often. `3` by default.",
    ],
)
def test_a_changed_default_of_a_plain_word(repo, page):
    repo.commit({"kiln/__init__.py": CODE, "README.md": page})
    repo.write({"kiln/__init__.py": CODE.replace("=3", "=4")})
    assert repo.levels(changed_since="main") == [("error", "3")]
