"""Turns what a user asks into a claim."""

from doccheck.errors import DoccheckError
from doccheck.llm import prompts, replies
from doccheck.llm.access import Model
from doccheck.llm.asking import Account, Request
from doccheck.llm.ledger import current_ledger
from doccheck.models import Claim, ClaimKind


async def claim_of(words: str, model: Model) -> Claim:
    """Nothing of a question's form is kept, so it is judged exactly as its statement is."""
    request = Request(model, replies.Restatement, prompts.RESTATE, prompts.fenced("Text:", words))
    reply = await Account(current_ledger(), "").ask(request)
    if not reply.is_yes_or_no or not reply.statement.strip():
        raise DoccheckError("give a statement, or a question that yes or no would answer")
    statement = " ".join(reply.statement.split()).rstrip(".")
    return Claim(text=f"{statement[:1].upper()}{statement[1:]}.", kind=ClaimKind(reply.kind))
