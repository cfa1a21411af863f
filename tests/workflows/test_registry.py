import asyncio

import pytest
from workflow_parts import Echo, Lines, Reader, reading_workflow

import doccheck
from doccheck import (
    Claim,
    CompositeGatherer,
    DoccheckError,
    Evidence,
    JsonFormatter,
    WorkflowBuilder,
    WorkflowRegistry,
    register_builtin_presets,
)

PRESETS = ["both", "external", "full", "internal", "quick"]


@pytest.fixture(autouse=True)
def _presets_afterwards():
    yield
    WorkflowRegistry.reset()
    register_builtin_presets()


def test_the_presets_are_there_until_a_reset_and_can_be_restored():
    assert WorkflowRegistry.list_workflows() == PRESETS
    WorkflowRegistry.reset()
    assert WorkflowRegistry.list_workflows() == []
    register_builtin_presets()
    assert WorkflowRegistry.get("internal").name == "internal"


def test_an_unknown_name_lists_those_that_exist():
    with pytest.raises(DoccheckError, match=f"`fast`; there are: {', '.join(PRESETS)}"):
        WorkflowRegistry.get("fast")


def test_a_registered_workflow_runs_by_name_and_is_not_replaced_by_accident(repo):
    WorkflowRegistry.register("reading", reading_workflow())
    repo.commit({"README.md": "Fire is not hot.\n"})
    assert repo.findings(workflow="reading") == [("contradicted-statement", "Fire is not hot.")]
    with pytest.raises(DoccheckError, match="`reading` is taken"):
        WorkflowRegistry.register("reading", reading_workflow())


@pytest.mark.parametrize(
    ("factory", "message"),
    [(lambda root, settings: None, "gave NoneType"), (lambda: None, "crashed: TypeError")],
)
def test_a_faulty_factory_is_named(factory, message):
    WorkflowRegistry.register("mine", factory)
    with pytest.raises(DoccheckError, match=f"workflow 'mine' {message}"):
        WorkflowRegistry.get("mine")


def test_the_builder_sets_every_field():
    parts = Lines(), Echo(), Reader(), JsonFormatter()
    built = (
        WorkflowBuilder("mine")
        .description("Mine.")
        .extractor(parts[0])
        .gatherer(parts[1])
        .verifier(parts[2])
        .formatter(parts[3])
        .max_claims(7)
        .human_review()
        .build()
    )
    assert (built.extractor, *built.gatherers, built.verifier, *built.formatters) == parts
    assert (built.name, built.description, built.max_claims) == ("mine", "Mine.", 7)
    assert (built.enable_human_review, built.human_review_threshold) == (True, 0.6)


def test_a_missing_or_wrong_part_is_refused_by_name():
    with pytest.raises(DoccheckError, match="'mine': it has no verifier"):
        WorkflowBuilder("mine").extractor(Lines()).build()
    with pytest.raises(DoccheckError, match="the gatherer Reader is no EvidenceGatherer"):
        WorkflowBuilder("mine", reading_workflow()).gatherer(Reader()).build()


def test_gatherers_run_at_once_and_one_that_fails_stops_no_other():
    meeting = asyncio.Barrier(2)

    class Giving:
        def __init__(self, **relevance):
            self.items = [Evidence(source=s, relevance=r) for s, r in relevance.items()]

        async def gather(self, claim, context):
            await asyncio.wait_for(meeting.wait(), 10)
            return self.items

    class Failing:
        async def gather(self, claim, context):
            raise OSError("unplugged")

    composite, context = CompositeGatherer([Giving(a=0.2, b=0.5), Failing(), Giving(a=0.9)]), {}
    evidence = asyncio.run(composite.gather(Claim(text="x"), context))
    assert [(item.source, item.relevance) for item in evidence] == [("a", 0.9), ("b", 0.5)]
    assert [notice.message for notice in context["notices"]] == [
        "Failing failed: OSError: unplugged"
    ]


@pytest.mark.parametrize("name", doccheck.__all__)
def test_each_public_name_can_be_imported(name):
    assert getattr(doccheck, name) is not None
