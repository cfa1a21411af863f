"""How often retrieval, with no model, finds the code that contradicts a real error."""

import sys

from drift_cases import Case, Clones, chosen_cases, parser
from passage_runs import project_of, touches

from doccheck import DoccheckError, EvaluatorConfig
from doccheck.documents import read_document
from doccheck.documents.passages import passages
from doccheck.index.project import Project
from doccheck.llm.retrieval.retriever import retriever
from doccheck.models import Claim, Evidence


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
    limit = EvaluatorConfig().max_evidence
    ranks, lengths = [], []
    with Clones(options.clones) as clones:
        for case in chosen_cases(options):
            project = project_of(clones.snapshot(case.repo, case.stale))
            claim = query(project, case.path, case.lines)
            items = retriever(project).retrieve(claim, limit) if claim else []
            ranks.append(rank(case, items))
            lengths += [sum(map(bool, map(str.strip, i.content.split("\n")))) for i in items]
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
