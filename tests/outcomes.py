"""How each claim came out. No findings is also the result of reading nothing."""

from doccheck.models import Reason


def outcome_of(report, result):
    """`supported`, `error`, `warning`, `excused: NAME`, or why it is undecided."""
    if result.refuted:
        return report.level(result)
    if result.truth is not None:
        return "supported"
    if result.reason is Reason.EXCUSED:
        return f"excused: {result.claim.excuses[0].name}"
    return result.reason.value


def outcomes(repo, rule, **options):
    """The words and the outcome of each claim of a rule. Another rule's finding fails the test."""
    report = repo.check(**options)
    others = [(found.rule, found.explanation) for found in report.findings if found.rule != rule]
    assert not others, others
    return [(r.claim.text, outcome_of(report, r)) for r in report.results if r.rule == rule]


def outcome(repo, rule, words, **options):
    """The outcome of a rule's claims on some words, which must agree. `None` if it makes none."""
    found = {each for text, each in outcomes(repo, rule, **options) if text == words}
    assert len(found) <= 1, found
    return next(iter(found), None)
