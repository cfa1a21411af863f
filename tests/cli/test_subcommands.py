"""`rules`, `explain`, `completion` and `schema`."""

import json
import re
import shlex
import shutil
import subprocess

import jsonschema
import pytest
from kiln import dead_link
from support import COMMAND, PROJECT_ROOT

from doccheck import EvaluatorConfig
from doccheck.rules.catalogue import catalogue

pytestmark = pytest.mark.slow


SCHEMA = PROJECT_ROOT / "doccheck.schema.json"


def test_rules_lists_each_with_its_summary(repo):
    listed = [line.split(maxsplit=1) for line in repo.run("rules").stdout.splitlines()]
    assert listed == [[rule.id, rule.summary] for rule in catalogue().rules.values()]


def test_explain_shows_a_wrong_and_a_right_example(repo):
    output = repo.run("explain", "broken-link").stdout
    assert output.startswith("# broken-link\n") and "Wrong, in " in output and "Right:" in output


def test_a_subcommand_s_name_wins_over_a_folder_s(repo):
    repo.write({"rules/a.md": dead_link()})
    assert (repo.run("rules").returncode, repo.run("./rules").returncode) == (0, 1)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("expl", "explain"),
        ("--stag", "--staged"),
        ("explain broken-l", "broken-link"),
        ("docs --format sa", "sarif"),
    ],
)
def test_completion_in_bash(repo, typed, offered):
    program = (
        repo.write({"doccheck": f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n'}).root / "doccheck"
    )
    program.chmod(0o755)
    script = f"""
        eval "$(./doccheck completion bash)"
        COMP_WORDS=(doccheck {typed}) COMP_CWORD={len(typed.split())}
        _doccheck_completion ./doccheck
        echo "${{COMPREPLY[*]}}"
    """
    done = subprocess.run(["bash", "-c", script], cwd=repo.root, capture_output=True, text=True)
    assert done.stdout.strip() == offered


def test_the_manual_names_every_setting():
    manual = " ".join(p.read_text(encoding="utf-8") for p in (PROJECT_ROOT / "docs").glob("*.md"))
    words = set(re.findall(r"\w[\w-]*", manual))
    spellings = [
        {f.alias, f"DOCCHECK_{n.upper()}"} for n, f in EvaluatorConfig.model_fields.items()
    ]
    assert [names for names in spellings if not names & words] == []


def test_the_committed_schema_is_current(repo):
    message = "run `doccheck schema > doccheck.schema.json`"
    assert json.loads(repo.run("schema").stdout) == json.loads(SCHEMA.read_bytes()), message


@pytest.mark.parametrize(
    ("settings", "is_valid"),
    [
        ({"threshold": 0.5, "warn-only": ["docs/"], "ignore": {"a.md": ["*"]}}, True),
        ({"treshold": 0.5}, False),
        ({"threshold": 2}, False),
        ({"exclude": "docs"}, False),
        ({"api-key": "a"}, False),
    ],
)
def test_the_schema_takes_what_a_settings_file_may_hold(settings, is_valid):
    schema = json.loads(SCHEMA.read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    assert jsonschema.Draft202012Validator(schema).is_valid(settings) == is_valid
