"""`doccheck ask`."""

import asyncio
from pathlib import Path
from typing import Any

import click

from doccheck.cli import console, model_options
from doccheck.engine.rule_steps import undecided
from doccheck.engine.scope import Scope
from doccheck.engine.session import Session, open_session
from doccheck.errors import DoccheckError
from doccheck.llm.ledger import Ledger
from doccheck.models import Claim, Reason, TruthfulnessReport, VerificationResult
from doccheck.report.text import TextFormatter
from doccheck.workflows.filesystem_gatherer import FilesystemGatherer

YES, NO, UNDECIDED = 0, 1, 2


@click.command("ask")
@click.argument("question")
@model_options.model
@model_options.base_url
@console.root_option
@console.no_cache_option
@console.cache_dir_option
def command(
    question: str,
    models: tuple[str, ...],
    base_url: str | None,
    root: Path | None,
    no_cache: bool,
    cache_dir: Path | None,
) -> None:
    """Check one statement or yes/no question against the code.

    Exit codes: 0 yes, 1 no, 2 undecided. Without a model, it answers only whether a name or a
    parameter exists.
    """
    if not question.strip():
        raise DoccheckError("the question is empty")
    flags: dict[str, Any] = {"models": models or None, "base_url": base_url, "cache_dir": cache_dir}
    with open_session(Scope(), root, flags | {"cache": False if no_cache else None}) as session:
        with Ledger(session.cache).in_force() as ledger:
            result = asyncio.run(_answer(question, session))
        usage = ledger.usage if session.settings.models else None
    report = TruthfulnessReport(results=(result,), notices=tuple(ledger.notices), usage=usage)
    colour = console.wants_colour()
    click.echo(TextFormatter(colour=colour).answer(report), nl=False, color=colour)
    is_decided = result.truth is not None and report.complete
    click.get_current_context().exit((NO if result.refuted else YES) if is_decided else UNDECIDED)


async def _answer(question: str, session: Session) -> VerificationResult:
    from doccheck.engine.plain_questions import answer_by_look_up
    from doccheck.llm.access import open_model
    from doccheck.llm.questions import claim_of
    from doccheck.llm.tier import create_model_tier

    settings, project = session.settings, session.head_project()
    if not settings.models and (answer := answer_by_look_up(question, project)):
        return answer
    tier = create_model_tier(settings) if settings.models else None
    claim = Claim(text=question)
    if tier:
        reader = open_model(settings.extraction_model or settings.models[0], settings)
        claim = await claim_of(question, reader)
    gatherer = FilesystemGatherer(
        explorer=tier.explorer if tier else None, max_evidence=settings.max_evidence
    )
    evidence = await gatherer.gather(claim, {"project": project})
    result = undecided(claim, Reason.NO_EVIDENCE, "name a model with --model")
    if tier:
        result = await tier.verifier.verify(claim, evidence)
    return result.model_copy(update={"evidence": result.evidence or tuple(evidence)})
