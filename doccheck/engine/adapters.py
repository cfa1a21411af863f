"""The rules as an extractor and a verifier."""

from collections.abc import Iterable

from doccheck.documents import read_document
from doccheck.errors import DoccheckError, describe
from doccheck.mentions.generated import is_generated
from doccheck.models import Claim, Evidence, Span, Verdict, VerificationResult
from doccheck.rules.catalogue import catalogue
from doccheck.rules.rule import Rule

_NO_SPAN = Span(0, 0, 0, 0)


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

    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        return self.find_claims(document, source_path)[:max_claims]

    def find_claims(self, text: str, path: str) -> list[Claim]:
        document = read_document(text, path)
        if is_generated(document):
            return []
        claims: list[Claim] = []
        failures = []
        for rule in self.rules:
            try:
                claims += rule.find(document)
            except Exception as error:
                failures.append(f"rule {rule.id} crashed: {describe(error)}")
        claims.sort(key=lambda claim: claim.span or _NO_SPAN)
        if failures:
            raise IncompleteExtractionError(claims, failures)
        return claims


class InternalVerifier:
    """Has each claim decided by the rule that found it.

    Args:
        rules: The rules to choose from. By default, all that are installed.
    """

    def __init__(self, rules: Iterable[Rule] | None = None) -> None:
        self.rules = catalogue().rules if rules is None else {rule.id: rule for rule in rules}

    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        rule = self.rules.get(claim.rule or "")
        from_code = next((item for item in evidence if item.channel == "code"), None)
        if rule is None or from_code is None:
            reason = "nothing was looked up for it" if rule else "no rule can decide it"
            return VerificationResult(
                claim=claim, verdict=Verdict.NOT_ENOUGH_INFO, explanation=reason
            )
        return rule.decide(claim, from_code)
