"""Extractors that have a model read prose."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from doccheck.config import EvaluatorConfig
from doccheck.documents import read_document
from doccheck.documents.passages import Passage, find_quote, passages
from doccheck.llm import prompts, replies
from doccheck.llm.access import open_model, settings_or_variables
from doccheck.llm.asking import Account, Request
from doccheck.llm.ledger import DryRunError, UnansweredError, current_ledger
from doccheck.llm.lenses import Lens, Lenses
from doccheck.models import Claim, ClaimKind

FEWEST_WORDS_PER_CLAIM = 4
SHARE_FOR_READING = 0.5
"""Of a document's budget. Reading all of a long page would leave nothing to judge it with."""


class SimpleExtractor:
    """Has a model list the claims in prose. Each must quote the document, or it is dropped.

    Args:
        model: The model's name.
        settings: The server, the key and the budgets. By default, from `DOCCHECK_*` variables.
        lenses: Take the place of the default lenses.

    Attributes:
        dropped: How many claims have been dropped for want of a quote.
    """

    _reply: ClassVar[type[replies.Claims | replies.Triplets]] = replies.Claims
    _task: ClassVar[str] = prompts.EXTRACT

    def __init__(
        self,
        model: str,
        *,
        settings: EvaluatorConfig | None = None,
        lenses: Iterable[Lens] | None = None,
    ) -> None:
        self._model = open_model(model, settings_or_variables(settings))
        self._lenses = Lenses(lenses)
        self.dropped = 0

    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        return await self.extract_from(passages(read_document(document, source_path)), max_claims)

    async def extract_from(self, chosen: Sequence[Passage], max_claims: int | None) -> list[Claim]:
        ledger = current_ledger()
        claims: list[Claim] = []
        for passage in chosen:
            if max_claims is not None and len(claims) >= max_claims:
                break
            account = Account(ledger, passage.document.path, SHARE_FOR_READING)
            try:
                claims += await self._read(passage, account)
            except DryRunError:
                claims += passage.sentences()
            except UnansweredError as error:
                if not ledger.is_of_a_run:
                    raise
                ledger.count_unchecked(account.document, "passage", error)
        return claims[:max_claims]

    async def _read(self, passage: Passage, account: Account) -> list[Claim]:
        """The second reading sees nothing of the first."""
        lenses = prompts.about_lenses(self._lenses.for_claims.values())
        text = prompts.joined(
            prompts.fenced("From:", f"{passage.document.path}: {passage.title}"),
            *(
                prompts.fenced(f"Paragraph {number} ({passage.label(block)}):", block.text.text)
                for number, block in enumerate(passage.blocks, 1)
            ),
        )
        tasks: dict[Any, str] = {self._reply: self._task, replies.Inferences: prompts.INFERENCES}
        requests: list[Request[Any]] = [
            Request(
                self._model,
                replies.for_claims(form, _room(passage)),
                prompts.joined(task, lenses),
                text,
                about=(passage.place,),
            )
            for form, task in tasks.items()
        ]
        first, second = await account.ask_all(requests)
        if isinstance(first, UnansweredError):
            raise first
        claims = self._located(first.claims, passage, account)
        if isinstance(second, UnansweredError):
            account.ledger.count_unchecked(account.document, "second reading", second)
            return claims
        missed = _missed(self._located(second.claims, passage, account), claims)
        for claim in missed:
            where = f"`{claim.section}`" if claim.section else "the opening"
            account.ledger.count(
                account.document, "inference", f"in {where} turned up only on a second reading"
            )
        return claims + missed

    def _located(
        self, found: Sequence[replies.FoundClaim], passage: Passage, account: Account
    ) -> list[Claim]:
        by_position: dict[int, Claim] = {}
        for position, item in enumerate(found, 1):
            claim = _quoted(item, passage)
            if claim is None:
                self.dropped += 1
                account.ledger.count(
                    account.document, "claim", "dropped: the model's quote is not in the document"
                )
                continue
            premises = [by_position[n].id for n in item.depends_on if n in by_position]
            by_position[position] = claim.model_copy(
                update=self._details(item) | {"depends_on": tuple(dict.fromkeys(premises))}
            )
        return list({(claim.span, claim.id): claim for claim in by_position.values()}.values())

    def _details(self, item: replies.FoundClaim) -> dict[str, Any]:
        return {
            "statement": item.statement.strip(),
            "kind": ClaimKind(item.kind),
            "scope": item.scope.strip(),
            "harmful": item.harmful,
            "external": item.external,
            "lens": self._lenses.named(item.lens).name,
            "triplet": (item.subject, item.relation, item.object)
            if isinstance(item, replies.FoundTriplet)
            else None,
        }


class TripletExtractor(SimpleExtractor):
    """A `SimpleExtractor` whose claims also have a `triplet`: subject, relation and object."""

    _reply = replies.Triplets
    _task = f"{prompts.EXTRACT} {prompts.TRIPLETS}"


def _room(passage: Passage) -> int:
    """More claims than a passage can make. A power of two, as servers compile each schema once."""
    words = sum(len(block.text.text.split()) for block in passage.blocks)
    return 1 << max(1, (words // FEWEST_WORDS_PER_CLAIM).bit_length())


def _quoted(item: replies.FoundClaim, passage: Passage) -> Claim | None:
    """The paragraph's number only settles which is meant if several have the words."""
    for _, block in sorted(
        enumerate(passage.blocks, 1), key=lambda pair: pair[0] != item.paragraph
    ):
        if match := find_quote(item.quote, block.text.text):
            return passage.claim(block, block.text.group(match))
    return None


def _missed(inferences: list[Claim], claims: list[Claim]) -> list[Claim]:
    known = [claim.span for claim in claims if claim.kind is ClaimKind.RELATIONAL]
    update = {"kind": ClaimKind.RELATIONAL, "overlooked": True, "depends_on": ()}
    return [
        claim.model_copy(update=update)
        for claim in inferences
        if not any(claim.span and span and claim.span.overlaps(span) for span in known)
    ]
