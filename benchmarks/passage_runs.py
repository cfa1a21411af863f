"""Has the default workflow's models check some lines of a document, with no rules beside them."""

from doccheck import EvaluatorConfig, VerificationResult, create_internal_config
from doccheck.cache import Cache
from doccheck.documents import read_document
from doccheck.documents.passages import Passage, passages
from doccheck.engine.delegation import leaves
from doccheck.index.project import Project
from doccheck.index.sites.discovery import conventions_of
from doccheck.llm.ledger import Ledger
from doccheck.models import Notice, Span
from doccheck.repo.history import History
from doccheck.repo.snapshot import Snapshot
from doccheck.workflows.composites import PassageReader
from doccheck.workflows.passage_check import PassageCheck


def project_of(snapshot: Snapshot) -> Project:
    cache = Cache()
    return Project(snapshot, cache, History(None, cache, None, 0))


def touches(span: Span | None, lines: tuple[int, int]) -> bool:
    return span is not None and span.line <= lines[1] and lines[0] <= span.end_line


def passages_on(project: Project, path: str, lines: tuple[int, int]) -> list[Passage]:
    """The paragraphs, entries and examples that stand on some lines."""
    document = read_document(project.text(path) or "", path, conventions_of(project, path))
    blocks = [b for b in document.blocks if touches(document.place(b.text).span, lines)]
    return passages(document, blocks)


async def judge(
    project: Project, chosen: list[Passage], settings: EvaluatorConfig, ledger: Ledger
) -> tuple[list[VerificationResult], list[Notice]]:
    """The verdicts on all the claims in the passages, and what went wrong."""
    if not chosen:
        return [], []
    config = create_internal_config(".", settings)
    parts = leaves([config.extractor], "extract")
    check = PassageCheck(config, [p for p in parts if isinstance(p, PassageReader)], chosen)
    notices: list[Notice] = []
    with ledger.in_force():
        results = await check.run({"project": project, "notices": notices, "tier": "models"})
    return results, [*notices, *ledger.notices]
