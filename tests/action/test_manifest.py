"""actionlint doesn't know the inputs of an action that it can't find, so they are checked here."""

import re

import pytest
import yaml
from support import PROJECT_ROOT

ACTION = yaml.safe_load((PROJECT_ROOT / "action.yml").read_bytes())
EXAMPLES = sorted((PROJECT_ROOT / "examples/workflows").glob("*.yml"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_gives_only_real_inputs(example):
    steps = yaml.safe_load(example.read_bytes())["jobs"]["doccheck"]["steps"]
    [ours] = [step for step in steps if "/doccheck@" in step["uses"]]
    assert set(ours.get("with", {})) <= set(ACTION["inputs"])


@pytest.mark.parametrize("section", ["Inputs", "Outputs"])
def test_the_manual_lists_what_the_action_has(section):
    page = (PROJECT_ROOT / "docs/action.md").read_text("utf-8")
    table = page.partition(f"## {section}\n")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `(\S+)` ", table, re.MULTILINE) == list(ACTION[section.lower()])


def test_every_nested_action_is_pinned_by_commit():
    used = [step["uses"] for step in ACTION["runs"]["steps"] if "uses" in step]
    assert used
    assert [name for name in used if not re.fullmatch(r"[\w/-]+@[0-9a-f]{40}", name)] == []
