"""Today's interface holds all that release 0.1 had."""

import importlib.util
import re
from operator import attrgetter

import pytest
from compatibility import interface
from compatibility.interface import breaks
from compatibility.release import RELEASE, stored

import doccheck

RELEASED = stored("interface.json")


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_public_name_keeps_its_parameters_and_members(name):
    assert name in doccheck.__all__
    assert breaks(RELEASED["names"][name], interface.of_name(name), name) == []


@pytest.mark.parametrize(
    ("path", "text"), [("README.md", "{}"), ("kiln.py", 'def fire():\n    """\n{}    """\n')]
)
def test_blocks_have_what_the_manual_promises(repo, path, text):
    documents = []

    def find(document):
        documents.append(document)
        return []

    example = doccheck.Example(wrong="", right="")
    rule = doccheck.Rule(id="probe", summary="", explanation="", example=example, find=find)
    builder = doccheck.WorkflowBuilder("probe", doccheck.create_internal_config(repo.root))
    repo.commit({path: text.format("Fire a pot.\n\n```python\nfire()\n```\n")})
    repo.check(workflow=builder.extractor(doccheck.RuleExtractor([rule])).build())

    document = documents[0]
    prose, code = document.blocks
    for block in document.blocks:
        attrgetter(*RELEASED["block_attributes"])(block)
    assert (prose.kind, prose.is_prose, prose.text.text) == ("paragraph", True, "Fire a pot.")
    assert (code.kind, code.is_prose, code.language) == ("code", False, "python")
    line = document.text.splitlines().index("Fire a pot.") + 1
    for part in prose.text.slice(7, 10), prose.text.group(re.search("(pot)", prose.text.text), 1):
        claim = document.claim("probe", part, prose, None)
        assert (claim.text, claim.span) == ("pot", doccheck.Span(line, 8, line, 11))


@pytest.mark.slow
def test_commands_keep_their_flags_and_choices(repo):
    assert breaks(RELEASED["commands"], interface.commands(repo, list(RELEASED["commands"]))) == []


@pytest.mark.slow
def test_settings_keep_their_defaults(repo):
    assert breaks(RELEASED["settings"], interface.settings(repo)) == []


@pytest.mark.slow
@pytest.mark.parametrize("listing", ["rules", "workflows"])
def test_rules_and_presets_keep_their_names(repo, listing):
    assert breaks(RELEASED[listing], interface.first_column(repo, listing)) == []


@pytest.mark.parametrize("part", ["json_report", "action", "hooks"])
def test_what_ci_relies_on_stays(part):
    assert breaks(RELEASED[part], getattr(interface, part)()) == []


@pytest.mark.parametrize("module", RELEASED["runnable_modules"])
def test_a_module_that_users_are_shown_can_still_be_run(module):
    spec = importlib.util.find_spec(module)
    assert spec
    assert not spec.submodule_search_locations or importlib.util.find_spec(f"{module}.__main__")


def test_the_frozen_plugin_uses_every_entry_point_group():
    """So the tests that run it hold the groups' names."""
    (file,) = (RELEASE / "plugin").glob("*.dist-info/entry_points.txt")
    assert re.findall(r"\[(.+)\]", file.read_text()) == RELEASED["entry_point_groups"]


@pytest.mark.parametrize(
    ("today", "compatible"),
    [
        (lambda a, b=(), c=0, *, d=0: 0, True),
        (lambda a=0, b=(): 0, True),
        (lambda a: 0, False),
        (lambda a, b: 0, False),
        (lambda a, b=(1,): 0, False),
        (lambda a, c=0, b=(): 0, False),
        (lambda a, *, b=(): 0, False),
        (lambda a, b=(), *, c: 0, False),
    ],
)
def test_the_comparison_allows_only_optional_additions(today, compatible):
    released = interface.function(lambda a, b=(): 0)
    assert (breaks(released, interface.function(today)) == []) is compatible
