"""The votes on a claim, and each check that their verdict must pass."""

import asyncio

import pytest
from model_server import Status, cite, entailment, judgement, objection

from doccheck import (
    Claim,
    ConsensusVerifier,
    DoccheckError,
    Evidence,
    Lens,
    Lookup,
    SingleModelVerifier,
    Span,
    Verdict,
)

pytestmark = pytest.mark.slow


CLAIM = Claim(text="It retries three times.", source_path="README.md", span=Span(1, 1, 1, 24))
RELATIONAL = Claim(text="It retries, so it is robust.", kind="relational")
CODE = Evidence(
    source="client.py",
    span=Span(10, 1, 12, 30),
    content="RETRIES = 3\nif is_upload:\n    attempts = 1",
)
TEST = Evidence(source="test_client.py", content="assert len(calls) == 4", channel="tests")
THREE, ONE = cite("client.py", "RETRIES = 3"), cite("client.py", "attempts = 1")
IN_TEST = cite("test_client.py", "len(calls) == 4")


def verify(server, claim=CLAIM, evidence=(CODE,), **options):
    verifier = SingleModelVerifier("judge", settings=server.settings(), **options)
    return asyncio.run(verifier.verify(claim, list(evidence)))


def vote(server, *models, **options):
    verifier = ConsensusVerifier(models, settings=server.settings(model_retries=0), **options)
    return asyncio.run(verifier.verify(CLAIM, [CODE]))


def reason(result):
    assert result.truth is None
    return result.explanation


def test_a_verdict_carries_the_place_of_its_quote_and_the_votes(server):
    result = verify(server.agree("SUPPORTS", cite("client.py", "if is_upload: attempts")))
    assert (result.verdict, result.truth) == (Verdict.SUPPORTS, 0.9)
    assert [(item.span, item.content) for item in result.evidence] == [
        (Span(11, 1, 12, 17), "if is_upload:\n    attempts = 1")
    ]
    assert [(v.model, v.explanation) for v in result.votes] == [
        ("judge", "the evidence supports it")
    ] * 2


def test_a_judge_cites_numbers_and_names_no_source(server):
    spaced = Evidence(source="a.py", span=Span(20, 1, 22, 9), content="    a = 1\n\n    b = 2")
    second_line = {"excerpt": 2, "first_line": 2, "last_line": 2, "shows_link": False}
    result = verify(server.agree("REFUTES", second_line), evidence=[CODE, spaced])
    assert all("1|a = 1\n2|b = 2" in call.prompt for call in server.asked("Judgement"))
    assert [(item.source, item.span) for item in result.evidence] == [("a.py", Span(22, 5, 22, 10))]


def test_entailment_sees_the_whole_function_and_no_other(server):
    content = "def other(): ...\ndef send():\n" + "    step()\n" * 9 + "    attempts = 1"
    code = Evidence(source="client.py", span=Span(1, 1, 12, 17), content=content)
    verify(server.agree("REFUTES", ONE), evidence=[code])
    (call,) = server.asked("Entailment")
    assert ("def send" in call.prompt, "def other" in call.prompt) == (True, False)


def test_a_refutation_is_capped_at_a_warning(server):
    assert verify(server.agree("REFUTES", ONE)).confidence == 0.75


@pytest.mark.parametrize(
    "citations",
    [
        [cite("client.py", "RETRIES = 5")],
        [cite("test_client.py", "RETRIES = 3")],
        [{"excerpt": 1, "first_line": 3, "last_line": 4, "shows_link": False}],
        [THREE, cite("client.py", "an invented line")],
    ],
    ids=["invented", "from another source", "past the end", "partly invented"],
)
def test_a_quote_that_is_not_in_its_source_is_an_abstention(server, citations):
    result = verify(server.agree("REFUTES", *citations), evidence=[CODE, TEST])
    assert reason(result) == "the judge cited lines that are not in the evidence"
    assert {v.verdict for v in result.votes} == {Verdict.NOT_ENOUGH_INFO}


def test_a_verdict_without_a_quote_is_an_abstention(server):
    assert reason(verify(server.agree("SUPPORTS"))) == "the judge cited no evidence"


def test_a_claim_is_no_evidence_for_itself(server):
    itself = Evidence(source="README.md", span=CLAIM.span, content=CLAIM.text)
    assert (
        verify(server.agree("SUPPORTS", cite("README.md", CLAIM.text)), evidence=[itself]).truth
        is None
    )


def test_a_relational_claim_needs_evidence_for_the_link(server):
    assert "the link" in reason(verify(server.agree("SUPPORTS", THREE), RELATIONAL))
    server.agree("SUPPORTS", cite("client.py", "RETRIES = 3", shows_link=True))
    assert verify(server, RELATIONAL).truth == 0.9
    server.on("Entailment", entailment("entails", shows_link=False))
    assert "does not bear out" in reason(verify(server, RELATIONAL))


def test_a_claim_is_not_judged_outside_its_scope(server):
    server.agree("REFUTES", ONE, within_scope=False)
    result = verify(server, CLAIM.model_copy(update={"scope": "for downloads"}))
    assert reason(result) == "the evidence is outside the claim's scope"
    assert "for downloads" in server.calls[0].prompt


def test_runs_agree_by_span_and_not_by_wording(server):
    server.agree("SUPPORTS").on(
        "Judgement",
        judgement("SUPPORTS", cite("client.py", "RETRIES"), explanation="one way to say it"),
        judgement("SUPPORTS", cite("client.py", "IES = 3"), explanation="another"),
    )
    assert verify(server).truth == 0.9
    server.on("Judgement", judgement("SUPPORTS", THREE), judgement("SUPPORTS", ONE))
    assert reason(verify(server)) == "the judges rest their verdict on different evidence"


def test_agreement_entailment_and_corroboration_are_multiplied(server):
    server.agree("SUPPORTS").on(
        "Judgement", judgement("NOT_ENOUGH_INFO"), judgement("SUPPORTS", THREE)
    )
    server.on("Entailment", entailment("entails", certainty="likely"))
    result = verify(server, evidence=[CODE, TEST], runs=3)
    assert result.confidence == round((1 + 2 / 3) / 2 * 0.85 * 0.9, 3)
    assert reason(result).startswith("too uncertain")


def test_a_quote_that_does_not_entail_the_verdict_is_an_abstention(server):
    server.agree("REFUTES", THREE).on("Entailment", entailment("neutral"))
    assert "does not bear out" in reason(verify(server))
    assert "the evidence refutes it" not in server.asked("Entailment")[0].prompt


def test_a_second_channel_is_read_alone_and_corroborates(server):
    server.agree("SUPPORTS", THREE)
    assert verify(server, evidence=[CODE, TEST]).confidence == 0.882
    server.on("Corroboration", judgement("SUPPORTS", IN_TEST))
    assert verify(server, evidence=[CODE, TEST]).confidence == 0.9
    assert "RETRIES" not in server.asked("Corroboration")[0].prompt


def test_a_second_channel_that_contradicts_contests(server):
    server.agree("REFUTES", ONE).on("Corroboration", judgement("SUPPORTS", IN_TEST))
    server.on("Entailment", entailment("entails"), when="len(calls)")
    result = verify(server, evidence=[CODE, TEST])
    assert (result.contested, result.refuted) == (True, False)


def test_a_supported_objection_contests_the_claim(server):
    server.agree("SUPPORTS", THREE).on("Objection", objection("Uploads are tried once.", ONE))
    server.on("Entailment", entailment("entails"), entailment("contradicts"))
    result = verify(server)
    assert (result.contested, result.confidence) == (True, 0)
    assert reason(result).endswith("Against that: Uploads are tried once.")
    assert [item.span.line for item in result.evidence] == [10, 12]


@pytest.mark.parametrize("citation", [ONE, cite("client.py", "an invented line")])
def test_an_objection_that_is_not_supported_changes_nothing(server, citation):
    server.agree("SUPPORTS", THREE).on("Objection", objection("I doubt it.", citation))
    assert verify(server).truth == 0.9


def test_a_verdict_that_the_refuter_never_saw_does_not_stand(server):
    server.agree("REFUTES", ONE).on("Objection", Status(400))
    assert reason(verify(server)).startswith("unchecked: HTTP 400")


@pytest.mark.parametrize("status", [Lookup.UNKNOWN, Lookup.ABSENT])
def test_evidence_that_could_not_be_had_asks_no_model(server, status):
    missing = Evidence(status=status, summary="the page timed out")
    result = verify(server.agree("REFUTES", ONE), evidence=[missing])
    assert (reason(result), server.calls) == ("no evidence was found: the page timed out", [])


def test_not_seeing_something_refutes_nothing(server):
    server.agree("REFUTES", ONE, rests_on_absence=True)
    assert reason(verify(server)) == "evidence that is absent refutes nothing"


def test_an_opinion_asks_no_model(server):
    result = verify(server, Claim(text="It is elegant.", kind="evaluative"))
    assert (result.verdict, server.calls) == (Verdict.UNVERIFIABLE, [])


@pytest.mark.parametrize(("reliability", "confidence"), [(0.9, 0.9), (0.2, 0.745)])
def test_a_web_page_decides_as_far_as_it_is_reliable(server, reliability, confidence):
    url = "https://example.org/retries"
    page = Evidence(
        source=url, content="Facts. It tries thrice.", channel="web", reliability=reliability
    )
    result = verify(server.agree("SUPPORTS", cite(url, "It tries thrice")), evidence=[page])
    assert (result.truth, result.evidence[0].content) == (confidence, "It tries thrice.")


def test_a_lens_brings_its_rubric(server):
    lens = Lens("speed", "how fast things are", rubric="Only a benchmark decides.")
    verify(server, CLAIM.model_copy(update={"lens": "speed"}), lenses=[lens])
    assert server.calls[0].instructions.endswith("Only a benchmark decides.")


def test_models_that_agree_vote_once_and_another_checks_the_quotes(server):
    result = vote(server.agree("SUPPORTS", THREE), "a", "b")
    assert [(v.model, v.round) for v in result.votes] == [("a", 1), ("b", 1)]
    assert [call.model for call in server.calls[2:]] == ["b", "b"]


def test_models_that_disagree_see_each_others_answers_and_stop_on_agreement(server):
    server.agree("SUPPORTS", THREE)
    dissent = judgement("REFUTES", ONE, explanation="uploads differ")
    result = vote(
        server.on("Judgement", dissent, judgement("SUPPORTS", THREE), model="b"), "a", "b"
    )
    assert [(v.model, v.round, v.verdict) for v in result.votes] == [
        ("a", 1, "SUPPORTS"),
        ("b", 1, "REFUTES"),
        ("a", 2, "SUPPORTS"),
        ("b", 2, "SUPPORTS"),
    ]
    of_a = [call.prompt for call in server.asked("Judgement") if call.model == "a"]
    assert ["uploads differ" in prompt for prompt in of_a] == [False, True]
    assert 0.7 < result.truth < 0.9


@pytest.mark.parametrize(
    ("voting", "verdict"), [("weighted", "REFUTES"), ("simple", "NOT_ENOUGH_INFO")]
)
def test_weights_settle_a_lasting_disagreement(server, voting, verdict):
    server.agree("REFUTES", ONE).on("Judgement", judgement("SUPPORTS", THREE), model="a")
    result = vote(server, "a", "b", weights={"b": 3}, voting=voting, rounds=2)
    assert (result.verdict, len(server.asked("Judgement"))) == (verdict, 4)


def test_a_model_that_is_down_abstains(server):
    server.agree("SUPPORTS", THREE).on("*", Status(500), model="c")
    assert vote(server, "a", "b", "c").truth == 0.817
    assert reason(vote(server, "a", "c")).startswith("unchecked: HTTP 500")


@pytest.mark.parametrize(
    ("models", "options"),
    [
        ([], {}),
        ("a", {}),
        (["a"], {"rounds": 0}),
        (["a"], {"weights": {"a": 0}}),
        (["a"], {"voting": "loud"}),
    ],
)
def test_a_panel_that_cannot_vote_is_refused(server, models, options):
    with pytest.raises(DoccheckError):
        ConsensusVerifier(models, settings=server.settings(), **options)
