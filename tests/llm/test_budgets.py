import pytest
from model_server import TOKENS_PER_CALL, Text, claims, found, research

pytestmark = pytest.mark.slow


def messages(report):
    return [(notice.path, notice.message) for notice in report.notices]


@pytest.fixture
def four_claims(scores, server):
    statements = [f"Rank {number} is ascending" for number in range(4)]
    server.on("Claims", claims(*(found("ascending order", statement=s) for s in statements)))
    return scores


def test_what_a_documents_budget_cuts_off_is_unchecked_with_or_without_the_cache(
    four_claims, server
):
    settings = server.settings(
        screening=False, max_tokens_per_document=6400, cache_dir=four_claims.root.parent / "cache"
    )
    cold, warm = four_claims.check(settings=settings), four_claims.check(settings=settings)
    assert [result.refuted for result in cold.results] == [True, True, False, False]
    assert cold.usage.tokens == len(server.calls) * TOKENS_PER_CALL <= 6400
    assert (
        "README.md",
        "2 claims unchecked: over the budget of 6,400 tokens (`max-tokens-per-document`)",
    ) in messages(cold)
    assert (warm.results, warm.notices) == (cold.results, cold.notices)


def test_the_next_run_goes_on_where_the_runs_budget_ended(four_claims, server):
    settings = server.settings(
        screening=False, max_tokens_per_run=7000, cache_dir=four_claims.root.parent / "cache"
    )
    first, second = four_claims.check(settings=settings), four_claims.check(settings=settings)
    assert first.usage.tokens <= 7000
    assert (
        None,
        "2 claims unchecked: over the budget of 7,000 tokens (`max-tokens-per-run`)",
    ) in messages(first)
    assert (len(first.findings), len(second.findings)) == (2, 4)


def test_a_reply_that_is_cut_off_is_charged_in_full(scores, server):
    server.on("Claims", Text('{"claims": [', "length"))
    assert scores.check(settings=server.settings(max_tokens_per_reply=9000)).usage.tokens > 9000


def test_a_budget_of_nothing_sends_nothing_and_says_so(scores, server):
    report = scores.check(settings=server.settings(max_tokens_per_run=0))
    assert (server.calls, report.confidence) == ([], None)
    assert "1 passage unchecked" in report.notices[0].message


def test_budgets_and_weights_may_be_in_the_repository(scores, server):
    settings = "max-rounds-per-document = 0\nscreening = false\nmodel-weights = { b = 2.5 }\n"
    scores.commit({"doccheck.toml": settings})
    scores.write({".env": f"DOCCHECK_MODELS=a,b\nDOCCHECK_BASE_URL={server.url}\n"})
    assert [vote.weight for vote in scores.check().findings[0].votes] == [1, 2.5]
    assert not server.asked("Research")


def test_a_lens_has_three_rounds_and_a_document_five(scores, server):
    server.on(
        "Claims",
        claims(
            found("ranked in", lens="api"),
            found("ascending", lens="security"),
            found("The scores", lens="basics"),
        ),
    )

    def always_more(call):
        lens = call.instructions.partition("Lenses:\n- ")[2].partition(":")[0]
        return research((lens, "search", f"word {len(server.calls)}", 0))

    report = scores.check(settings=server.on("Research", always_more).settings(screening=False))
    asked = [call.instructions for call in server.asked("Research")]
    assert ["- api:" in lenses for lenses in asked] == [True] * 3 + [False] * 2
    assert ["- refuter:" in lenses for lenses in asked] == [True, False, False, True, False]
    assert [message for _, message in messages(report)] == [
        "1 claim not fully researched: out of rounds (`max-rounds-per-scope`)",
        "2 claims not fully researched: out of rounds (`max-rounds-per-document`)",
    ]
