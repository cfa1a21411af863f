import pytest
from outcomes import outcome, outcomes
from pages import fence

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
        (
            "justfile",
            "gone := 'a:b'\nalias l := lint\n@lint *files='.': l\n",
            "just lint src\njust l",
            "just gone",
        ),
        ("pyproject.toml", "[tool.poe.tasks]\nlint = 'x'\n", "uv run poe lint", "poe gone"),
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


SCRIPTS = """
    [dependency-groups]
    test = ["pytest-cov"]
    [tool.hatch.envs.default.scripts]
    cov = "coverage"
    [tool.hatch.envs.docs.scripts]
    serve = "mkdocs serve"
    [tool.pdm.scripts]
    lint = "ruff"
"""


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("hatch run cov", "supported"),
        ("hatch run docs:serve", "supported"),
        ("hatch run docs:cov", "supported"),
        ("hatch run docs:publish", "warning"),
        ("hatch run lint:all", "warning"),
        ("hatch run docs.py3.12:serve", "used-elsewhere"),
        ("hatch run docs:mkdocs", "may-be-foreign"),
        ("pdm run lint", "supported"),
        ("pdm run format", "warning"),
        ("pdm run pytest", "may-be-foreign"),
        ("pdm run python", "may-be-foreign"),
    ],
)
def test_a_runner_that_takes_scripts_and_programs(repo, command, expected):
    repo.write({"pyproject.toml": SCRIPTS, "CONTRIBUTING.md": f"Run `{command}`."})
    assert outcome(repo, RULE, command.split()[-1]) == expected


def test_the_text_may_name_the_folder_of_a_makefile_that_has_any_target(repo):
    repo.write({"Makefile": "test:\n\ttrue\n", "doc/Makefile": "include sphinx.mk\n"})
    page = "Go {} and run:\n\n" + fence("make html", "sh")
    assert repo.write({"CONTRIBUTING.md": page.format("into `doc`")}).findings() == []
    assert repo.write({"CONTRIBUTING.md": page.format("on")}).findings() == [(RULE, "html")]


def test_a_runner_whose_file_was_removed(repo):
    repo.commit({"tox.ini": "[testenv:lint]\n", "CONTRIBUTING.md": "Run `tox -e lint`."})
    assert repo.commit({"tox.ini": None}).levels() == [("warning", "lint")]


@pytest.mark.parametrize(("target", "expected"), [("docs-de", "used-elsewhere"), ("gone", "error")])
def test_a_static_pattern_rule_provides_only_what_fits(repo, target, expected):
    page = fence(f"make lint {target}", "sh")
    repo.write({"Makefile": "lint:\n$(PAGES): docs-%: lint\n", "CONTRIBUTING.md": page})
    assert outcome(repo, RULE, target) == expected


@pytest.mark.parametrize(("target", "expected"), [("serve", "used-elsewhere"), ("s3", "warning")])
def test_a_target_of_a_makefile_that_the_project_writes(repo, target, expected):
    files = {"Makefile": "html:\n", "kiln/templates/Makefile.jinja2": "serve:\n"}
    repo.write({**files, "README.md": f"```sh\nmake html\nmake {target}\n```"})
    assert outcome(repo, RULE, target) == expected
