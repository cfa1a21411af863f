"""The rules as an extractor and a verifier."""

from collections.abc import Iterable

from doccheck.engine import rule_steps
from doccheck.engine.delegation import delegates
from doccheck.errors import DoccheckError
from doccheck.models import Claim, Evidence, VerificationResult
from doccheck.rules.catalogue import catalogue
from doccheck.rules.rule import Rule


class IncompleteExtractionError(DoccheckError):
    """Part of an extractor crashed. `claims` holds what the rest of it found."""

    def __init__(self, claims: list[Claim], failures: list[str]) -> None:
        super().__init__("; ".join(failures))
        self.claims, self.failures = claims, failures


class RuleExtractor:
    """Finds the claims that rules can decide.

    Args:
        rules: The rules to run. By default, all that are installed.
    """

    def __init__(self, rules: Iterable[Rule] | None = None) -> None:
        self.rules = tuple(catalogue().rules.values() if rules is None else rules)

    @delegates(lambda self: self.rules)
    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        return self.find_claims(document, source_path)[:max_claims]

    def find_claims(self, text: str, path: str) -> list[Claim]:
        claims, notices = rule_steps.find_claims(self.rules, text, path)
        if crashes := [notice.message for notice in notices if notice.fatal]:
            raise IncompleteExtractionError(claims, crashes)
        return claims


class InternalVerifier:
    """Has each claim decided by the rule that found it.

    Args:
        rules: The rules to choose from. By default, all that are installed.
    """

    def __init__(self, rules: Iterable[Rule] | None = None) -> None:
        self.rules = catalogue().rules if rules is None else {rule.id: rule for rule in rules}

    @delegates(lambda self: self.rules.values())
    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        return rule_steps.decide(self.rules, claim, evidence)
