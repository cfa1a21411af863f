"""How often retrieval, with no model, finds the code that contradicts a real error."""

import sys

from drift_cases import Case, checkouts, parser, touches

from doccheck import DoccheckError, EvaluatorConfig
from doccheck.cache import Cache
from doccheck.documents import read_document
from doccheck.documents.passages import passages
from doccheck.index.project import Project
from doccheck.llm.retrieval.retriever import retriever
from doccheck.models import Claim, Evidence
from doccheck.repo.history import History
from doccheck.repo.snapshot import of_commit


def query(project: Project, path: str, lines: tuple[int, int]) -> Claim | None:
    """The sentences on those lines, as one claim. It knows nothing else of the case."""
    document = read_document(project.text(path) or "", path)
    sentences = [
        sentence
        for passage in passages(document)
        for sentence in passage.sentences()
        if touches(sentence.span, lines)
    ]
    if not sentences:
        return None
    return sentences[0].model_copy(update={"text": " ".join(claim.text for claim in sentences)})


def rank(case: Case, items: list[Evidence]) -> int | None:
    path, _, line = case.evidence.partition(":")
    for position, item in enumerate(items, 1):
        if item.source == path and (not line or touches(item.span, (int(line), int(line)))):
            return position
    return None


def main() -> None:
    options = parser(__doc__).parse_args()
    limit, cache = EvaluatorConfig().max_evidence, Cache()
    ranks, lengths = [], []
    for case, checkout in checkouts(options):
        assert checkout.git
        project = Project(of_commit(checkout.git, case.stale), cache, History(None, cache, None, 0))
        claim = query(project, case.path, case.lines)
        items = retriever(project).retrieve(claim, limit) if claim else []
        ranks.append(rank(case, items))
        lengths += [item.span.end_line - item.span.line + 1 for item in items if item.span]
        print(f"{case.id:16} {ranks[-1] or 'missed'}", flush=True)
    print(
        f"{sum(map(bool, ranks))} of {len(ranks)} in the top {limit}, {ranks.count(1)} first; "
        f"items have {sum(lengths) / max(1, len(lengths)):.0f} lines on average "
        f"and {max(lengths, default=0)} at most"
    )


if __name__ == "__main__":
    try:
        main()
    except DoccheckError as error:
        sys.exit(str(error))
