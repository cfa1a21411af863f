import pytest
from outcomes import outcome, outcomes

RULE = "unknown-task"


@pytest.mark.parametrize(
    ("file", "text", "right", "wrong"),
    [
        (
            "Makefile",
            "A := b\nlint test: x\n\ttrue\ndocs-%:\n",
            "make lint test A=c",
            "make gone",
        ),
        (
            "tox.ini",
            "[tox]\nenvlist = py3{11,12}-dj{4,5}\n[testenv:lint]\n",
            "tox -e lint,py313-dj5",
            "tox -e gone",
        ),
        ("tox.toml", "[env.lint]\n", "tox run -e lint -- -e x", "tox -e gone"),
        (
            "noxfile.py",
            "@nox.session(name='lint')\ndef a(s): ...\n",
            "nox -s lint-3.12",
            "nox -s gone",
        ),
    ],
)
def test_tasks(repo, file, text, right, wrong):
    page = f"```sh\n{right}\n{wrong}\n```\n"
    *before, last = outcomes(repo.write({file: text, "CONTRIBUTING.md": page}), RULE)
    assert ({found for _, found in before}, last) == ({"supported"}, ("gone", "error"))


@pytest.mark.parametrize(
    ("path", "page", "makefile", "expected"),
    [
        ("CONTRIBUTING.md", "Run `make html`.", "include more.mk\ntest:\n", "used-elsewhere"),
        ("CONTRIBUTING.md", "```sh\ncd /tmp/cpython\nmake html\n```", "test:\n", "may-be-foreign"),
        (
            "CONTRIBUTING.md",
            "```\nmake html of the code\n```",
            "test:\n",
            "excused: reads-as-prose",
        ),
        (
            "CONTRIBUTING.md",
            "Run `make html` in the `docs` submodule.",
            "test:\n",
            "excused: other-tree",
        ),
        ("CONTRIBUTING.md", "Run `make html`.", "ht%:\n", "used-elsewhere"),
        ("docs/tutorial.md", "Run `make html`.", "test:\n", "may-be-foreign"),
    ],
)
def test_a_task_that_may_be_elsewhere(repo, path, page, makefile, expected):
    assert outcome(repo.write({path: page, "Makefile": makefile}), RULE, "html") == expected
