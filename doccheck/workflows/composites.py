"""Several extractors, gatherers or verifiers as one."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from doccheck.engine.delegation import delegates
from doccheck.errors import describe
from doccheck.models import Claim, Evidence, Notice, VerificationResult
from doccheck.protocols import ClaimExtractor, ClaimVerifier, EvidenceGatherer

if TYPE_CHECKING:
    from doccheck.documents.passages import Passage


@runtime_checkable
class PassageReader(ClaimExtractor, Protocol):
    """An extractor that is costly enough to be given only the passages that matter."""

    async def extract_from(
        self, chosen: Sequence["Passage"], max_claims: int | None
    ) -> list[Claim]: ...


class CompositeExtractor:
    """The claims of several extractors, in the extractors' order."""

    def __init__(self, extractors: Sequence[ClaimExtractor]) -> None:
        self.extractors = tuple(extractors)

    @delegates(lambda self: self.extractors)
    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        claims: list[Claim] = []
        for extractor in self.extractors:
            room = None if max_claims is None else max_claims - len(claims)
            if room is None or room > 0:
                claims += await extractor.extract(document, source_path, max_claims=room)
        return claims[:max_claims]


class RoutingVerifier:
    """Sends a rule's claim to `for_rules`, and any other to `for_prose`."""

    def __init__(self, for_rules: ClaimVerifier, for_prose: ClaimVerifier) -> None:
        self.for_rules, self.for_prose = for_rules, for_prose

    @delegates(lambda self: [self.for_rules])
    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        return await (self.for_rules if claim.rule else self.for_prose).verify(claim, evidence)


class CompositeGatherer:
    """Runs gatherers at once. Keeps the best item for each place in a source, best first.

    One that fails doesn't stop the others: it is named in `context["notices"]`.
    """

    def __init__(self, gatherers: Sequence[EvidenceGatherer]) -> None:
        self.gatherers = tuple(gatherers)

    @delegates(lambda self: self.gatherers)
    async def gather(self, claim: Claim, context: dict[str, Any]) -> list[Evidence]:
        batches = await asyncio.gather(*(_tolerantly(g, claim, context) for g in self.gatherers))
        best: dict[object, Evidence] = {}
        for item in sorted(
            (item for batch in batches for item in batch), key=lambda e: -e.relevance
        ):
            best.setdefault((item.source, item.span), item)
        return list(best.values())


async def _tolerantly(
    gatherer: EvidenceGatherer, claim: Claim, context: dict[str, Any]
) -> list[Evidence]:
    try:
        return await gatherer.gather(claim, context)
    except Exception as error:
        culprit = f"rule {claim.rule}" if claim.rule else type(gatherer).__name__
        notice = Notice(
            message=f"{culprit} failed: {describe(error)}",
            path=claim.source_path,
            fatal=claim.rule is not None,
        )
        context.setdefault("notices", []).append(notice)
        return []
