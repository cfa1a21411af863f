"""When ty starts, what it sees, and what happens if it fails."""

import os
import sys

import pytest
import ty
from typed_kiln import SOURCE, with_example

pytestmark = pytest.mark.slow


COLOUR = ("unknown-name", "colour")
EXAMPLE = "oven.pots()[0].colour"

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


@pytest.fixture
def install_ty(tmp_path, monkeypatch):
    """Has ty's package find a script, and gives a function that counts the script's starts."""

    real = ty.find_ty_bin()

    def install(command=f'exec "{real}" "$@"'):
        script, log = tmp_path / "ty", tmp_path / "starts"
        log.write_text("")
        script.write_text(f'#!/bin/sh\necho >> "{log}"\n{command}\n')
        script.chmod(0o755)
        monkeypatch.setattr(ty, "find_ty_bin", lambda: str(script))
        return lambda: len(log.read_text())

    return install


@needs_a_shell
def test_it_starts_once_and_then_only_for_a_changed_example_or_interface(repo, install_ty):
    starts = install_ty()
    with_example(repo, EXAMPLE)
    repo.commit({"guide.md": "```python\nimport kiln\n```\n", "other/__init__.py": ""})
    assert (repo.findings(), starts()) == ([COLOUR], 1)

    body = SOURCE.replace("int(grams)", "round(grams)  # Close enough.\n    raise ValueError")
    prose = "More words.\n\n" + repo.read("README.md")
    repo.write({"kiln/__init__.py": '"""Kilns."""' + body, "README.md": prose})
    repo.write({"other/__init__.py": "def new(): ..."})
    assert (repo.findings(), starts()) == ([COLOUR], 1)

    repo.write(
        {"kiln/__init__.py": SOURCE.replace("pots(self) -> list[Pot]", "pots(self) -> list")}
    )
    assert (repo.findings(), starts()) == ([], 2)


@needs_a_shell
def test_it_does_not_start_for_examples_about_other_projects(repo, install_ty):
    starts = install_ty()
    with_example(repo, "json.load().colour", before="import json\n")
    assert (repo.findings(), starts()) == ([], 0)


def test_a_stored_verdict_follows_a_package_that_the_example_does_not_name(repo):
    repo.commit(
        {
            "clay/__init__.py": "class Pot: ...\ndef pots() -> list: ...",
            "kiln/__init__.py": "from clay import pots",
            "README.md": "```python\nimport kiln\nkiln.pots()[0].colour\n```",
        }
    )
    assert not repo.report().findings
    repo.write({"clay/__init__.py": "class Pot: ...\ndef pots() -> list[Pot]: ..."})
    assert [found.claim.text for found in repo.report().findings] == ["colour"]


def test_a_change_to_a_return_type_answers_for_the_example(repo):
    with_example(repo, "oven.pots()[0].weight\n" + EXAMPLE).git("switch", "-qc", "work")
    repo.commit({"kiln/__init__.py": SOURCE.replace("    weight: int = 0\n", "")})
    assert repo.levels(changed_since="main") == [("error", "weight")]


def test_no_settings_or_environment_of_the_users_reach_it(repo, monkeypatch):
    silence = '[rules]\nall = "ignore"\n'
    script = "# /// script\n# [tool.ty.rules]\n# all = 'ignore'\n# ///\n"
    with_example(repo, script + EXAMPLE).commit({"ty.toml": silence})
    monkeypatch.setenv("TY_CONFIG_FILE", str(repo.root / "ty.toml"))
    monkeypatch.setenv("VIRTUAL_ENV", str(repo.root / "missing"))
    monkeypatch.setenv("PATH", f"{repo.root}{os.pathsep}{os.environ['PATH']}")
    repo.write({"ty": "#!/bin/sh\nexit 1\n"}).root.joinpath("ty").chmod(0o755)
    assert repo.findings() == [COLOUR]


@needs_a_shell
@pytest.mark.parametrize(
    "command", ["exit 3", "echo nonsense", "printf 'Content-Length: 9\r\n\r\n{'"]
)
def test_a_failure_is_said_once_keeps_the_other_findings_and_is_not_stored(
    repo, install_ty, command
):
    starts = install_ty(command)
    with_example(repo, f"{EXAMPLE}\noven.explode()")
    report = repo.report()
    assert [found.claim.text for found in report.findings] == ["explode"]
    assert [notice.message[:3] for notice in report.notices] == ["ty "]
    assert starts() == 1

    install_ty()
    assert [found.claim.text for found in repo.report().findings] == ["colour", "explode"]


def test_line_endings_a_byte_order_mark_and_tabs_change_nothing(repo):
    with_example(repo, f"if oven and \\\n    oven.degrees:\n    {EXAMPLE}")
    (plain,) = repo.check().findings
    for path in ("README.md", "kiln/__init__.py"):
        text = repo.read(path).replace("    ", "\t").replace("\n", "\r\n")
        repo.write({path: text.encode("utf-8-sig")})
    (found,) = repo.check().findings
    assert (found.claim.text, found.claim.span.line) == ("colour", plain.claim.span.line)
    assert found.evidence[0].span == plain.evidence[0].span


def test_a_module_that_does_not_parse_spoils_no_other(repo):
    with_example(repo, f"from kiln.broken import thing\nthing.size\n{EXAMPLE}")
    repo.commit({"kiln/broken.py": "def thing(:\n  ((", "kiln/not a module.py": ""})
    assert repo.findings() == [COLOUR]
