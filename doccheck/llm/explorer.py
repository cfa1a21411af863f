"""The research loop, in which a model asks for more of the repository."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from doccheck.config import EvaluatorConfig
from doccheck.index.project import Project
from doccheck.llm import prompts, replies
from doccheck.llm.access import Model
from doccheck.llm.asking import Account, Request
from doccheck.llm.excerpts import numbered
from doccheck.llm.ledger import DryRunError, UnansweredError, current_ledger
from doccheck.llm.lenses import Lens, Lenses
from doccheck.llm.retrieval.merging import best_of
from doccheck.llm.retrieval.retriever import Retriever, retriever
from doccheck.models import Claim, Evidence
from doccheck.repo.snapshot import join

MAX_QUESTIONS = 3
MAX_LISTED = 60
MAX_HITS = 15
MAX_DEFINITIONS = 2
# Between a docstring's owner and the best match of retrieval.
READ, SEARCHED = 0.7, 0.55


class ModelExplorer:
    """The claim's lens and the refuter each ask until they have no question or no round left."""

    def __init__(self, model: Model, lenses: Lenses) -> None:
        self._model, self._lenses = model, lenses

    async def explore(
        self, claim: Claim, evidence: list[Evidence], project: Project
    ) -> list[Evidence]:
        account = Account(current_ledger(), claim.source_path)
        tools = Tools(retriever(project))
        asking = [self._lenses.named(claim.lens), self._lenses.refuter]
        while asking := lenses_with_rounds_left(asking, account, self._model.settings):
            shown = best_of([*evidence, *tools.found], self._model.settings.max_evidence)
            request = Request(
                self._model,
                replies.Research,
                prompts.joined(prompts.RESEARCH, prompts.about_lenses(asking)),
                prompts.joined(prompts.about_claim(claim), numbered(shown), *tools.log),
            )
            try:
                questions = (await account.ask(request)).questions
            except UnansweredError as error:
                if not isinstance(error, DryRunError):
                    where = account.document if error.is_about_the_document else None
                    account.ledger.count(where, "claim", f"not fully researched: {error}")
                break
            asking = _put(questions, asking, tools)
            count_round(asking, account)
        return tools.found


def lenses_with_rounds_left(
    lenses: Sequence[Lens], account: Account, settings: EvaluatorConfig, claims: int = 1
) -> list[Lens]:
    """If there are none, so many claims are noted as not fully researched."""
    rounds = account.ledger.rounds
    if not settings.max_rounds_per_document or not settings.max_rounds_per_scope:
        return []
    is_spent = rounds[account.document, None] >= settings.max_rounds_per_document
    left = [
        lens
        for lens in lenses
        if not is_spent and rounds[account.document, lens.name] < settings.max_rounds_per_scope
    ]
    if lenses and not left:
        setting = "max-rounds-per-document" if is_spent else "max-rounds-per-scope"
        what = f"not fully researched: out of rounds (`{setting}`)"
        account.ledger.count(account.document, "claim", what, claims)
    return left


def count_round(lenses: Sequence[Lens], account: Account) -> None:
    """Charges a round of research to the document and to the lenses that asked, if any did."""
    scopes = {None, *(lens.name for lens in lenses)} if lenses else set()
    account.ledger.rounds.update((account.document, scope) for scope in scopes)


def _put(questions: list[replies.LensQuestion], lenses: list[Lens], tools: "Tools") -> list[Lens]:
    """Has the tools answer, and gives the lenses that had a new question."""
    by_lens: dict[str, list[replies.Question]] = {lens.name: [] for lens in lenses}
    for question in questions:
        by_lens.get(question.lens, by_lens[lenses[0].name]).append(question)
    return [lens for lens in lenses if sum(map(tools.answer, by_lens[lens.name][:MAX_QUESTIONS]))]


@dataclass
class Tools:
    """They look a path up among the sources already loaded, and never touch the disk."""

    code: Retriever
    found: list[Evidence] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    _asked: set[tuple[str, str, int]] = field(default_factory=set)

    def answer(self, question: replies.Question) -> bool:
        """Whether the question was a new one."""
        tool, target, line = asked = question.tool, question.target, question.line
        if asked in self._asked:
            return False
        self._asked.add(asked)
        if tool == "read":
            result = self._read(join("", target) or "", line)
        else:
            result = self._search(target) if tool == "search" else self._list(join("", target))
        self.log.append(prompts.fenced("You asked:", f"{tool} {target}\n{result or 'Nothing.'}"))
        return True

    def _list(self, folder: str | None) -> str:
        if folder is None:
            return ""
        prefix = f"{folder}/" if folder else ""
        below = (path[len(prefix) :] for path in self.code.sources if path.startswith(prefix))
        return _at_most(MAX_LISTED, sorted({"".join(path.partition("/")[:2]) for path in below}))

    def _search(self, text: str) -> str:
        wanted = text.strip().casefold()
        hits = [
            (chunk, number, line)
            for chunk in (self.code.chunks if wanted else ())
            for number, line in enumerate(chunk.text.split("\n"), chunk.first)
            if wanted in line.casefold()
        ]
        hits.sort(key=lambda hit: hit[0].source.channel)
        definitions = self.code.definitions_of(text) or [chunk for chunk, _, _ in hits[:1]]
        self.found += (chunk.evidence(SEARCHED) for chunk in definitions[:MAX_DEFINITIONS])
        return _at_most(MAX_HITS, [f"{c.source.path}:{n}: {line.strip()}" for c, n, line in hits])

    def _read(self, path: str, line: int) -> str:
        source, line = self.code.sources.get(path), max(1, line)
        if source is None or line > len(source.lines):
            return ""
        # Later reads follow from what the earlier ones showed, so they rank higher.
        relevance = READ + len(self.found) / 1000
        self.found.append(source.evidence(line, source.reach(line), "", relevance))
        return f"Added to the evidence, from line {line} of {len(source.lines)}."


def _at_most(limit: int, lines: list[str]) -> str:
    more = [f"and {len(lines) - limit} more"] if len(lines) > limit else []
    return "\n".join([*lines[:limit], *more])
