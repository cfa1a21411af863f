"""Runs the steps on the documents of one snapshot, and keeps what can be reused."""

from collections.abc import Callable
from functools import cache

from pydantic import TypeAdapter, ValidationError

from doccheck.documents import is_python
from doccheck.engine import steps
from doccheck.engine.adapters import InternalVerifier, RuleExtractor
from doccheck.engine.filesystem import FilesystemGatherer
from doccheck.errors import UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.python.docstring_digest import DOCSTRINGS
from doccheck.index.python.inference import NOT_OURS
from doccheck.models import Claim, Notice, Tally, VerificationResult, digest
from doccheck.models.claim import Record
from doccheck.protocols import WorkflowConfig
from doccheck.rules.catalogue import catalogue


class Outcome(Record):
    """What came of one document."""

    results: tuple[VerificationResult, ...] = ()
    unlisted: Tally = Tally.model_construct()
    """The claims that are left out of `results`. No refutation ever is."""
    notices: tuple[Notice, ...] = ()


class _Stored(Record):
    outcome: Outcome
    look_ups: list[str]
    answers: str


@cache
def claim_list() -> TypeAdapter[list[Claim]]:
    return TypeAdapter(list[Claim])


def dump_claims(claims: list[Claim]) -> str:
    return claim_list().dump_json(claims, exclude_defaults=True, round_trip=True).decode()


def rules_key(config: WorkflowConfig) -> str | None:
    """Names a workflow that is nothing but installed rules, whose results may be cached."""
    extractor, verifier, installed = config.extractor, config.verifier, catalogue()
    if type(extractor) is not RuleExtractor or type(verifier) is not InternalVerifier:
        return None
    if [type(gatherer) for gatherer in config.gatherers] != [
        FilesystemGatherer
    ] or config.max_claims:
        return None
    for rule in extractor.rules:
        if installed.rules.get(rule.id) is not rule or verifier.rules.get(rule.id) is not rule:
            return None
    return digest(*(rule.id for rule in extractor.rules), *installed.plugins)


def _is_about_another_project(result: VerificationResult) -> bool:
    """Such a name is no claim about this project, and would swamp the count of the undecided."""
    return result.claim.rule is not None and result.explanation == NOT_OURS.reason


class Judge:
    def __init__(
        self, config: WorkflowConfig, project: Project, checker: steps.DocumentChecker | None = None
    ) -> None:
        self.config, self.project = config, project
        self._checker = checker
        self._rules_key = None if checker else rules_key(config)

    def claims_key(self, path: str) -> str | None:
        """Where the cache keeps a document's claims, if it may."""
        if self._rules_key is None:
            return None
        return f"claims:{digest(self._rules_key, path, self.project.snapshot.content_id(path))}"

    def remembered(self, path: str) -> Outcome | None:
        """A document's refutations from the cache, if every look-up behind them still holds."""
        key = self._outcome_key(path) if self._was_here_before(path) else None
        text = self.project.cache.get(key) if key else None
        try:
            stored = _Stored.model_validate_json(text) if text else None
        except ValidationError:
            return None
        if stored and stored.answers == self.project.answers(stored.look_ups):
            return stored.outcome
        return None

    async def in_full(self, path: str) -> Outcome:
        """Every verdict on a document."""
        context = self._context()
        with self.project.recording() as look_ups:
            if self._checker:
                text = self._text(path, context)
                results = await self._checker(self.config, text, path, context) if text else []
            else:
                results = await steps.check_claims(
                    self.config, await self._claims(path, context), context
                )
            results = [result for result in results if not _is_about_another_project(result)]
            refutations = tuple(result for result in results if result.refuted)
            # A refutation shows lines of the doc and the code, so it depends on where they stand.
            shown = {item.source for result in refutations for item in result.evidence}
            for source in shown | {path} if refutations else ():
                self.project.record("text", source)
        needed = self.project.unreadable(look_ups)
        notices = (*context["notices"], *(steps.unreadable(*item) for item in needed.items()))
        key = self._outcome_key(path)
        if key and not any(notice.fatal for notice in notices):
            self.project.cache.set(self._visit_key(path), "")
            others = Tally.of(result for result in results if not result.refuted)
            stored = _Stored(
                outcome=Outcome(results=refutations, unlisted=others, notices=notices),
                look_ups=look_ups,
                answers=self.project.answers(look_ups),
            )
            self.project.cache.set(
                key, stored.model_dump_json(exclude_defaults=True, round_trip=True)
            )
        return Outcome(results=tuple(results), notices=notices)

    async def some(
        self, path: str, wanted: Callable[[Claim], bool], text: str | None = None
    ) -> list[VerificationResult]:
        """The verdicts on some claims of a document, or of `text` as if it stood there."""
        context = self._context()
        claims = await self._claims(path, context, text)
        return await steps.check_claims(self.config, list(filter(wanted, claims)), context)

    def _context(self) -> steps.Context:
        return {"project": self.project, "notices": []}

    def _was_here_before(self, path: str) -> bool:
        """Working out the key parses the file, which is left to the workers if it can't match."""
        return self.project.cache.get(self._visit_key(path)) is not None

    def _visit_key(self, path: str) -> str:
        return f"visit:{digest(self._rules_key or '', path, self.project.layout_digest)}"

    def _outcome_key(self, path: str) -> str | None:
        content = self.claims_key(path)
        if content is None:
            return None
        # Editing code leaves a module's claims as they are, unless a plugin's rule reads the code.
        if is_python(path) and not catalogue().plugins:
            content = digest(self._rules_key or "", path, self.project.shape(DOCSTRINGS, path))
        return f"outcome:{digest(content, self.project.layout_digest)}"

    def _text(self, path: str, context: steps.Context) -> str | None:
        try:
            return self.project.snapshot.text(path)
        except UnreadableFileError as error:
            steps.notify(context, steps.unreadable(path, str(error)))
            return None

    async def _claims(
        self, path: str, context: steps.Context, text: str | None = None
    ) -> list[Claim]:
        key = self.claims_key(path)
        if key and text is not None:
            key = f"claims:{digest(key, text)}"
        if key and (stored := self.project.cache.get(key)):
            try:
                return claim_list().validate_json(stored)
            except ValidationError:
                pass
        text = self._text(path, context) if text is None else text
        claims = await steps.extract(self.config, text, path, context) if text else []
        if key and not context["notices"]:
            self.project.cache.set(key, dump_claims(claims))
        return claims
