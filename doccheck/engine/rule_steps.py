"""The steps that a rule's claim goes through: find, prepare, look up, decide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import islice

from doccheck.documents import Block, Document, read_document
from doccheck.documents.conventions import DEFAULTS, Conventions
from doccheck.engine.checker import crashed
from doccheck.engine.excusing import excuse
from doccheck.errors import ToolError, UnreadableFileError
from doccheck.index.project import CircularLookupError, Project
from doccheck.index.scripts import reading_conventions
from doccheck.mentions.page_excuses import page_excuses
from doccheck.models import Claim, Evidence, Notice, Reason, Span, Verdict, VerificationResult
from doccheck.rules.query import Query, unknown
from doccheck.rules.rule import Rule

NO_SPAN = Span(0, 0, 0, 0)
MAX_CLAIMS = 50_000
"""In one file. Each takes over 10 KiB of memory on its way into a JSON report."""


def find_claims(
    rules: Iterable[Rule], text: str, path: str, conventions: Conventions = DEFAULTS
) -> tuple[list[Claim], list[Notice]]:
    """The claims in order, and a notice for each rule that crashed and each block left unread.

    Raises:
        UnreadableFileError: If the text doesn't parse, or is past a limit.
    """
    document = read_document(text, path, conventions)
    claims: list[Claim] = []
    crashes = []
    for rule in rules:
        try:
            claims += islice(rule.find(document), MAX_CLAIMS + 1)
        except Exception as error:
            crashes.append(crashed(f"rule {rule.id}", path, error))
        if len(claims) > MAX_CLAIMS:
            raise UnreadableFileError(f"it makes more than {MAX_CLAIMS:,} claims")
    claims.sort(key=lambda claim: claim.span or NO_SPAN)
    if of_page := page_excuses(document):
        claims = [claim.model_copy(update={"excuses": of_page + claim.excuses}) for claim in claims]
    return claims, crashes + [_too_long(document, block) for block in document.too_long]


def _too_long(document: Document, block: Block) -> Notice:
    line = document.line_table.line(block.text.start)
    message = f"the text at line {line} is too long for a paragraph, and was not checked"
    return Notice(message=message, path=document.path)


def prepare(rules: Iterable[Rule], claims: Sequence[Claim], project: Project) -> dict[str, Notice]:
    """Lets each rule work on its claims in one batch. Gives a notice for each that could not."""
    failures = {}
    for rule in rules:
        if rule.prepare and (own := [claim for claim in claims if claim.rule == rule.id]):
            try:
                with project.unrecorded():
                    rule.prepare(project, own)
            except ToolError as error:
                failures[rule.id] = Notice(message=str(error))
            except Exception as error:
                failures[rule.id] = crashed(f"rule {rule.id}", None, error)
    return failures


def expand(claim: Claim, project: Project, text: str | None = None) -> list[Claim]:
    """The claims that a claim comes to in a snapshot. `text` is read in place of its file."""
    if not isinstance(claim.payload, Query) or type(claim.payload).expand is Query.expand:
        return [claim]
    try:
        return claim.payload.expand(claim, project, reader(project, claim.source_path, text))
    except CircularLookupError:
        return [claim]


def reader(project: Project, path: str, text: str | None) -> Callable[[], Document]:
    """Reads a document once it is needed. `text` is read in place of its file."""

    @cache
    def read() -> Document:
        # Verdicts are stored under what their document says, which leaves out a module's code.
        with project.unrecorded():
            source = (project.text(path) or "") if text is None else text
        return read_document(source, path, reading_conventions(project, path))

    return read


def look_up(claim: Claim, project: Project) -> list[Evidence]:
    """The answer to a claim's query, with the lines that it points to."""
    if not isinstance(claim.payload, Query):
        return []
    try:
        evidence = claim.payload.look_up(project)
    except CircularLookupError:
        return [unknown("its definition goes round in a circle", Reason.CIRCULAR)]
    if evidence.span and evidence.commit is None and not evidence.content:
        content = project.lines(evidence.source, evidence.span.line, evidence.span.end_line)
        evidence = evidence.model_copy(update={"content": content})
    return [evidence]


def decide(
    rules: Mapping[str, Rule], claim: Claim, evidence: Sequence[Evidence]
) -> VerificationResult:
    """The verdict of the claim's own rule."""
    rule = rules.get(claim.rule or "")
    from_code = next((item for item in evidence if item.channel == "code"), None)
    if rule is None or from_code is None:
        why = "nothing was looked up for it" if rule else "no rule can decide it"
        return undecided(claim, Reason.NO_EVIDENCE, why)
    return excuse(rule.decide(claim, from_code))


def undecided(claim: Claim, reason: Reason, explanation: str) -> VerificationResult:
    return VerificationResult(
        claim=claim, verdict=Verdict.NOT_ENOUGH_INFO, reason=reason, explanation=explanation
    )
