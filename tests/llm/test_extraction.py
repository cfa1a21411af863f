import asyncio

import pytest
from model_server import Status, claims, found

from doccheck import DoccheckError, Lens, SimpleExtractor, Span, TripletExtractor

PAGE = "# Cache\n\nOn Linux the cache is\nlocked, so writes are safe.\n\nIt is locked, and neat.\n"


def extract(server, text=PAGE, path="README.md", kind=SimpleExtractor, max_claims=None, **options):
    extractor = kind("reader", settings=server.settings(), **options)
    return asyncio.run(extractor.extract(text, path, max_claims=max_claims))


def test_a_quote_gives_the_claim_its_span_across_a_line_break(server):
    (claim,) = extract(server.on("Claims", claims(found("the cache is locked"))))
    assert (claim.text, claim.span, claim.section) == (
        "the cache is\nlocked",
        Span(3, 10, 4, 7),
        "Cache",
    )


def test_the_paragraph_settles_which_of_two_equal_quotes_is_meant(server):
    (claim,) = extract(server.on("Claims", claims(found("is locked", paragraph=2))))
    assert claim.span.line == 6


def test_only_the_docstrings_of_a_module_are_read(server):
    source = (
        'class A:\n    def f(self):\n        """It never\n        blocks."""\n        secret()\n'
    )
    (claim,) = extract(server.on("Claims", claims(found("never blocks"))), source, "a.py")
    assert (claim.owner, claim.span) == ("A.f", Span(3, 15, 4, 15))
    assert not any("secret" in call.prompt for call in server.calls)


def test_a_claim_that_does_not_quote_is_dropped_and_counted(repo, server):
    server.on("Claims", claims(found("the cache is encrypted"), found("")))
    report = repo.commit({"README.md": PAGE}).check(settings=server.settings())
    assert report.results == ()
    assert [(notice.path, notice.message) for notice in report.notices] == [
        ("README.md", "2 claims dropped: the model's quote is not in the document")
    ]


def test_sub_claims_keep_their_dependencies_scope_kind_and_harm(server):
    server.on(
        "Claims",
        claims(
            found("not in the page"),
            found("the cache is locked", scope="on Linux"),
            found("so writes are safe", kind="relational", harmful=True, depends_on=[1, 2, 3, 9]),
            found("neat", kind="evaluative"),
        ),
    )
    premise, conclusion, opinion = extract(server)
    assert (premise.scope, premise.harmful, opinion.kind) == ("on Linux", False, "evaluative")
    assert (conclusion.depends_on, conclusion.harmful) == ((premise.id,), True)


def test_triplets(server):
    triplet = found("the cache is locked", subject="cache", relation="is", object="locked")
    (claim,) = extract(server.on("Triplets", claims(triplet)), kind=TripletExtractor)
    assert claim.triplet == ("cache", "is", "locked")


@pytest.mark.slow
def test_an_inference_that_the_first_reading_missed_is_checked_and_flagged(repo, server):
    server.on("Claims", claims(found("the cache is locked", statement="Only the first says this")))
    server.on("Inferences", claims(found("locked, so writes are safe")))
    repo.commit({"README.md": PAGE, "cache.py": "def write_locked_cache(): ...\n"})
    report = repo.check(settings=server.settings())
    missed = report.results[1]
    assert (missed.claim.overlooked, missed.claim.kind, len(missed.votes)) == (
        True,
        "relational",
        2,
    )
    assert report.notices[0].message == "1 inference in `Cache` turned up only on a second reading"
    assert "Only the first" not in server.asked("Inferences")[0].prompt


def test_an_inference_that_both_readings_found_counts_once(server):
    server.on("Claims", claims(found("locked, so writes are safe", kind="relational")))
    server.on("Inferences", claims(found("so writes are safe", statement="In other words")))
    assert [claim.overlooked for claim in extract(server)] == [False]


def test_own_lenses_replace_the_default_ones_but_not_the_basics(server):
    server.on("Claims", claims(found("is locked", lens="speed"), found("neat", lens="api")))
    extracted = extract(server, lenses=[Lens("speed", "how fast things are")])
    assert [claim.lens for claim in extracted] == ["speed", "basics"]
    assert "- speed: how fast things are" in server.calls[0].instructions


def test_reading_stops_at_max_claims(server):
    server.on("Claims", claims(found("is locked"), found("neat")))
    assert len(extract(server, f"{PAGE}\n# More\n\nIt is locked too.\n", max_claims=1)) == 1
    assert len(server.asked("Claims")) == 1


def test_used_alone_it_raises_rather_than_find_nothing(server):
    with pytest.raises(DoccheckError, match="HTTP 401"):
        extract(server.on("*", Status(401)))


@pytest.mark.parametrize("title", ["Returns", "Yields"])
def test_untyped_text_in_a_section_comes_with_its_label(server, title):
    docstring = f"Reads.\n\n    {title}:\n        The new report.\n\n    Be quick."
    source = f'def f():\n    """{docstring}\n    """\n'
    (claim,) = extract(server.on("Claims", claims(found("The new report"))), source, "a.py")
    assert f"({title.lower()}):\n```\nThe new report." in server.calls[0].prompt
    assert "(paragraph):\n```\nBe quick." in server.calls[0].prompt
    assert title.lower() in claim.context
