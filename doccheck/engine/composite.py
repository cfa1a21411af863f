"""Several gatherers as one."""

import asyncio
from collections.abc import Sequence
from typing import Any

from doccheck.errors import describe
from doccheck.models import Claim, Evidence, Notice
from doccheck.protocols import EvidenceGatherer


class CompositeGatherer:
    """Runs gatherers at once. Keeps the best item for each place in a source, best first.

    One that fails doesn't stop the others: it is named in `context["notices"]`.
    """

    def __init__(self, gatherers: Sequence[EvidenceGatherer]) -> None:
        self.gatherers = tuple(gatherers)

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
