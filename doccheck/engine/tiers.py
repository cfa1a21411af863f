"""Joins rules and models in one workflow, and parts them again for a run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from doccheck.engine.adapters import InternalVerifier, RuleExtractor
from doccheck.engine.filesystem import FilesystemGatherer
from doccheck.models import Claim, Evidence, VerificationResult
from doccheck.protocols import ClaimExtractor, ClaimVerifier, WorkflowConfig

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

    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        return await (self.for_rules if claim.rule else self.for_prose).verify(claim, evidence)


def split(config: WorkflowConfig) -> tuple[WorkflowConfig, list[PassageReader]]:
    """The workflow without its models, and the extractors that were taken out.

    What is left of the default workflow is what runs without a model, and so shares its cache.
    """
    whole = config.extractor
    parts = whole.extractors if isinstance(whole, CompositeExtractor) else (whole,)
    readers = [part for part in parts if isinstance(part, PassageReader)]
    if not readers:
        return config, []
    others = [part for part in parts if not isinstance(part, PassageReader)] or [RuleExtractor([])]
    if len(others) > 1 or not isinstance(others[0], RuleExtractor):
        return replace(config, extractor=CompositeExtractor(others)), readers
    verifier = config.verifier
    first_tier = replace(
        config,
        extractor=others[0],
        gatherers=[FilesystemGatherer()],
        verifier=verifier.for_rules
        if isinstance(verifier, RoutingVerifier)
        else InternalVerifier(others[0].rules),
    )
    return first_tier, readers
