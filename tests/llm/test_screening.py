"""One call judges a passage's claims, and only a suspect goes on to the judges."""

import pytest
from model_server import Status, cite, claims, found, judgement, screening

pytestmark = pytest.mark.slow


SORTS = cite("scores.py", "sorted(scores")
TRUE, SUSPECT, OPEN = ("SUPPORTS", SORTS), ("SUSPECT", SORTS), ("NOT_ENOUGH_INFO",)


def forms(server):
    return [call.form for call in server.calls if call.form not in ("Claims", "Inferences")]


@pytest.fixture
def two_claims(scores, server):
    server.on("Claims", claims(found("scores are ranked"), found("in ascending order")))
    return scores


def test_true_claims_cost_one_call_and_their_support_is_marked(two_claims, server):
    report = two_claims.check(settings=server.on("Screening", screening(TRUE, TRUE)).settings())
    assert forms(server) == ["Screening"]
    assert server.calls[-1].prompt.count("reverse=True") == 1
    assert [(r.truth, r.screened, r.evidence[0].span.line) for r in report.results] == [
        (0.7, True, 2)
    ] * 2


def test_only_the_suspect_is_voted_on_and_cross_checked(two_claims, server):
    report = two_claims.check(settings=server.on("Screening", screening(TRUE, SUSPECT)).settings())
    assert forms(server) == ["Screening", "Judgement", "Judgement", "Entailment", "Objection"]
    assert [(r.truth, r.screened) for r in report.results] == [(0.7, True), (0.25, False)]


def test_a_suspicion_alone_is_no_finding(scores, server):
    server.on("Screening", screening(SUSPECT)).on("Judgement", judgement("NOT_ENOUGH_INFO"))
    (result,) = scores.check(settings=server.settings()).results
    assert result.why_undecided == "no-evidence"


def test_a_suspect_is_corroborated_by_the_tests(scores, server):
    scores.commit({"tests/test_scores.py": "def test_ranked_scores_ascending(): ...\n"})
    assert scores.check(settings=server.on("Screening", screening(SUSPECT)).settings()).findings
    assert "test_ranked" in server.asked("Corroboration")[0].prompt


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (screening(("SUPPORTS",)), "no-evidence"),
        (screening(("SUPPORTS", cite("scores.py", "an invented line"))), "no-evidence"),
        (screening(OPEN), "no-evidence"),
        (screening(), "unanswered"),
        (Status(400), "unanswered"),
    ],
)
def test_what_the_screening_does_not_show_is_undecided(scores, server, reply, reason):
    (result,) = scores.check(settings=server.on("Screening", reply).settings()).results
    assert (result.why_undecided, forms(server)) == (reason, ["Screening"])


def test_an_inference_needs_its_link(scores, server):
    server.on("Claims", claims(found("in ascending order", kind="relational")))
    (result,) = scores.check(settings=server.on("Screening", screening(TRUE)).settings()).results
    assert result.why_undecided == "no-evidence"


def test_it_may_ask_for_more_in_place_of_a_verdict(two_claims, server):
    two_claims.commit({"a.py": "print(FLIP)\n", "knobs.py": "FLIP = True\n"})
    flip = cite("knobs.py", "FLIP = True")
    asking = screening(TRUE, OPEN, questions=[("search", "FLIP", 0)])
    server.on("Screening", asking, screening(("SUSPECT", flip))).agree("REFUTES", flip)
    (finding,) = two_claims.check(settings=server.settings()).findings
    assert [len(call.claims) for call in server.asked("Screening")] == [2, 1]
    assert finding.evidence[0].source == "knobs.py"


def test_its_questions_end_with_the_rounds(scores, server):
    def always_more(call):
        return screening(OPEN, questions=[("search", f"word {len(server.calls)}", 0)])

    report = scores.check(settings=server.on("Screening", always_more).settings())
    assert forms(server) == ["Screening"] * 4
    assert "max-rounds-per-scope" in report.notices[0].message


def test_a_setting_has_the_judges_take_every_claim(two_claims, server):
    two_claims.check(settings=server.settings(screening=False))
    assert (forms(server).count("Judgement"), "Screening" in forms(server)) == (4, False)


def test_under_a_budget_the_harmful_claim_goes_first(scores, server):
    scores.commit({"README.md": "# A\n\nScores are ranked.\n\n# B\n\nScores are never lost.\n"})
    server.on("Claims", claims(found("are ranked")), claims(found("never lost", harmful=True)))
    server.on("Screening", screening(TRUE))
    settings = server.settings(max_tokens_per_run=3000, cache_dir=scores.root.parent / "cache")
    first, second = scores.check(settings=settings), scores.check(settings=settings)
    assert [result.why_undecided for result in first.results] == ["over-budget", None]
    assert [result.truth for result in second.results] == [0.7, 0.7]
