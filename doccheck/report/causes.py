"""Groups findings by the change in the code that made them stale."""

from collections.abc import Iterable
from itertools import chain, zip_longest

from doccheck.models import VerificationResult


def by_cause(findings: Iterable[VerificationResult]) -> list[list[VerificationResult]]:
    """The groups, in the order of their first places. A finding with no known cause is alone."""
    groups: dict[str | int, list[VerificationResult]] = {}
    for index, finding in enumerate(findings):
        groups.setdefault(finding.cause or index, []).append(finding)
    return list(groups.values())


def one_of_each_first(findings: Iterable[VerificationResult]) -> list[VerificationResult]:
    """The first place of every cause, then the second of every cause, and so on."""
    return list(filter(None, chain.from_iterable(zip_longest(*by_cause(findings)))))
