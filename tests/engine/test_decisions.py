import pytest
from reports import result

from doccheck.engine.decisions import Decision, Decisions, needs_review
from doccheck.models import Evidence, Lookup, Span, Verdict

DOUBTFUL = result("retries three times", Verdict.REFUTES, 0.5, rule=None)


def changed(record, **fields):
    return record.model_copy(update=fields)


def with_evidence(**fields):
    return changed(DOUBTFUL, evidence=(changed(DOUBTFUL.evidence[0], **fields),))


def with_claim(**fields):
    return changed(DOUBTFUL, claim=changed(DOUBTFUL.claim, **fields))


def holds_for(later, earlier=DOUBTFUL):
    stored = Decisions([Decision.on(earlier, "false")]).serialise()
    (after,) = Decisions.parse(stored, "file").apply(later.claim.source_path, [later])
    return after.refuted


@pytest.mark.parametrize(
    "later",
    [
        with_claim(span=Span(40, 1, 41, 6), text="retries three\ntimes", section="Moved"),
        with_evidence(span=Span(90, 5, 90, 10), content="    def other():", summary="line 90"),
        changed(DOUBTFUL, verdict=Verdict.SUPPORTS, explanation="the model changed its mind"),
    ],
)
def test_a_decision_holds_while_only_places_or_the_verdict_change(later):
    assert holds_for(later)


@pytest.mark.parametrize(
    "later",
    [
        with_claim(text="retries four times"),
        with_claim(scope="on Windows"),
        with_claim(source_path="other.md"),
        with_evidence(content="def other(retries):"),
        with_evidence(source="elsewhere.py"),
    ],
)
def test_a_decision_lapses_with_its_claim_or_its_evidence(later):
    assert not holds_for(later)


def test_a_decision_on_a_removal_outlasts_its_commit():
    def removal(commit, summary):
        item = Evidence(source="old.py", status=Lookup.ABSENT, commit=commit, summary=summary)
        return changed(DOUBTFUL, evidence=(item,))

    assert holds_for(removal("abc", "removed in abc"), removal("", "removed by this change"))


@pytest.mark.parametrize(
    ("verdict", "is_asked"),
    [
        (DOUBTFUL, True),
        (changed(DOUBTFUL, confidence=0.6), False),
        (changed(DOUBTFUL, confidence=0.9, contested=True), True),
        (changed(DOUBTFUL, verdict=Verdict.NOT_ENOUGH_INFO), True),
        (changed(DOUBTFUL, verdict=Verdict.NOT_ENOUGH_INFO, evidence=()), False),
        (changed(DOUBTFUL, verdict=Verdict.UNVERIFIABLE), False),
        (changed(DOUBTFUL, reviewed=True), False),
        (result("requests.get", Verdict.NOT_ENOUGH_INFO, 0), False),
    ],
)
def test_what_is_put_to_a_reviewer(verdict, is_asked):
    assert needs_review(verdict, 0.6) is is_asked
