"""A workflow's own parts join the engine, and take nothing from it."""

from dataclasses import replace

import pytest
from kiln import FALSE_CALL, RENAMED_PARAMETER

import doccheck
from doccheck import (
    Claim,
    CompositeExtractor,
    Example,
    FilesystemGatherer,
    Rule,
    RuleExtractor,
    create_internal_config,
)
from doccheck.engine import rule_steps, workers

pytestmark = pytest.mark.slow


class Watcher:
    def __init__(self):
        self.rules = set()

    async def gather(self, claim, context):
        self.rules.add(claim.rule)
        return []


class Silent:
    """Reads passages, as a model does, and finds nothing in them."""

    async def extract(self, document, source_path, *, max_claims=None):
        return []

    async def extract_from(self, chosen, max_claims):
        return []


def documents_read(repo, workflow, monkeypatch):
    """The paths that installed rules are run on in a second run, which the cache should spare."""
    repo.check(workflow=workflow)
    read, find_claims = [], rule_steps.find_claims

    def spy(rules, text, path, *more, **options):
        read.append(path)
        return find_claims(rules, text, path, *more, **options)

    for module in (rule_steps, workers):
        monkeypatch.setattr(module, "find_claims", spy)
    assert repo.findings(workflow=workflow) == FALSE_CALL
    return read


def test_an_added_gatherer_sees_the_claims_and_leaves_the_cache_on(project, monkeypatch):
    default, watcher = create_internal_config(), Watcher()
    workflow = replace(default, gatherers=[*default.gatherers, watcher])
    assert documents_read(project.write(RENAMED_PARAMETER), workflow, monkeypatch) == []
    assert {"invalid-call", "broken-link"} <= watcher.rules


def test_beside_a_model_the_callers_parts_still_judge_the_rules(project):
    class Lenient(doccheck.InternalVerifier):
        async def verify(self, claim, evidence):
            result = await super().verify(claim, evidence)
            return result.model_copy(update={"confidence": min(result.confidence, 0.75)})

    watcher = Watcher()
    workflow = doccheck.WorkflowConfig(
        name="own",
        extractor=CompositeExtractor([RuleExtractor(), Silent()]),
        gatherers=[FilesystemGatherer(), watcher],
        verifier=Lenient(),
    )
    assert project.write(RENAMED_PARAMETER).levels(workflow=workflow) == [("warning", "degrees")]
    assert "invalid-call" in watcher.rules


def test_a_rule_that_is_not_installed_runs_beside_the_others(project):
    def find(document):
        return [Claim(text="Kiln", rule="own")] if document.path == "README.md" else []

    own = Rule(id="own", summary="", explanation="", example=Example(wrong="", right=""), find=find)
    rules = [*RuleExtractor().rules, own]
    workflow = replace(
        create_internal_config(),
        extractor=RuleExtractor(rules),
        verifier=doccheck.InternalVerifier(rules),
    )
    report = project.write(RENAMED_PARAMETER).check(workflow=workflow)
    assert [(found.rule, found.claim.text) for found in report.findings] == FALSE_CALL
    assert [result.claim.source_path for result in report.results if result.rule == "own"] == [
        "README.md"
    ]
