"""Takes the chosen passages of one document through a workflow's models."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from doccheck.documents.passages import Passage
from doccheck.llm.ledger import current_ledger
from doccheck.llm.precedence import deferring_to, is_proved, overlaps_any, with_premises
from doccheck.llm.screening import MAX_CLAIMS, Screened, ScreeningVerifier
from doccheck.models import Claim, ClaimKind, Evidence, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.workflows import steps
from doccheck.workflows.composites import PassageReader, RoutingVerifier

_VALUE_OR_NAME = re.compile(r"[\d`]")


def screener_of(config: WorkflowConfig) -> ScreeningVerifier | None:
    verifier = config.verifier
    for_prose = verifier.for_prose if isinstance(verifier, RoutingVerifier) else verifier
    return for_prose if isinstance(for_prose, ScreeningVerifier) else None


@dataclass
class PassageCheck:
    """Stands in for a workflow's extractor, gatherers and verifier, on one document.

    A group of claims is screened when the first of them is gathered for. So the steps, and any
    graph around them, still see each claim, and a suspect is judged before the next group is paid
    for.
    """

    config: WorkflowConfig
    readers: Sequence[PassageReader]
    chosen: Sequence[Passage]
    by_rules: Sequence[VerificationResult] = ()
    is_in_scope: Callable[[Claim], bool] = lambda claim: True
    _claims: list[Claim] | None = None
    """In the order in which they were read, where premises come first."""
    _groups: list[list[Claim]] = field(default_factory=list)
    _screened: dict[Claim, Screened] = field(default_factory=dict)

    async def run(
        self, context: steps.Context, check_document: steps.DocumentChecker = steps.check_document
    ) -> list[VerificationResult]:
        document = self.chosen[0].document
        results = await check_document(self._as_config(), document.text, document.path, context)
        order = {claim: position for position, claim in enumerate(self._claims or ())}
        results.sort(key=lambda result: order.get(result.claim, len(order)))
        return with_premises([deferring_to(self.by_rules, result) for result in results])

    async def judge(self, claims: list[Claim], context: steps.Context) -> list[VerificationResult]:
        """The verdicts on claims that were read elsewhere."""
        self._claims, self._groups = claims, _grouped(claims)
        return await steps.check_claims(self._as_config(), claims, context)

    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        await self._read(max_claims)
        return [claim for group in self._groups for claim in group]

    async def gather(self, claim: Claim, context: steps.Context) -> list[Evidence]:
        screener = screener_of(self.config)
        if screener and claim not in self._screened:
            await self._screen(claim, screener, context)
        if screened := self._screened.get(claim):
            return screened.evidence
        return await steps.gather(self.config, claim, context)

    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        if (screened := self._screened.get(claim)) and screened.result:
            return screened.result
        return await self.config.verifier.verify(claim, evidence)

    def _as_config(self) -> WorkflowConfig:
        if screener_of(self.config):
            return replace(self.config, extractor=self, gatherers=[self], verifier=self)
        return replace(self.config, extractor=self)

    async def _read(self, max_claims: int | None) -> None:
        self._claims = [
            claim
            for reader in self.readers
            for claim in await reader.extract_from(self.chosen, max_claims)
            if not self._is_left_to_a_rule(claim) and self.is_in_scope(claim)
        ]
        self._groups = _grouped(self._claims)

    def _is_left_to_a_rule(self, claim: Claim) -> bool:
        if overlaps_any(claim.span, [each.claim.span for each in self.by_rules if each.refuted]):
            current_ledger().count(claim.source_path, "claim", "left to a rule's finding")
            return True
        return is_proved(claim, self.by_rules)

    async def _screen(
        self, claim: Claim, screener: ScreeningVerifier, context: steps.Context
    ) -> None:
        if self._claims is None:
            # A graph that resumes has the claims in its checkpoint, but not their groups.
            await self._read(self.config.max_claims)
        claims = next((group for group in self._groups if claim in group), [claim])
        without_research = {**context, "research": False}
        group = [
            Screened(each, await steps.gather(self.config, each, without_research))
            for each in claims
        ]
        if checkable := [each for each in group if each.claim.kind is not ClaimKind.EVALUATIVE]:
            await screener.screen(checkable, context["project"])
        self._screened |= {each.claim: each for each in group}


def _grouped(claims: Sequence[Claim]) -> list[list[Claim]]:
    """The claims of each section, in portions for one call. The most urgent come first."""
    sections: dict[str, list[Claim]] = {}
    for claim in claims:
        sections.setdefault(claim.section, []).append(claim)
    groups = [
        sorted(own[start : start + MAX_CLAIMS], key=_urgency)
        for own in sections.values()
        for start in range(0, len(own), MAX_CLAIMS)
    ]
    return sorted(groups, key=lambda group: _urgency(group[0]))


def _urgency(claim: Claim) -> tuple[bool, bool]:
    """Lowest for a harmful claim, then for one with a number or a name, as those go stale."""
    return not claim.harmful, not _VALUE_OR_NAME.search(claim.text)
