"""What reviewers decided, and what that does to the verdicts of later runs."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import ConfigDict

from doccheck.engine.stored_files import parse_versioned
from doccheck.models import Evidence, Verdict, VerificationResult, digest
from doccheck.models.claim import Record

FORMAT_VERSION = 1

Ruling = Literal["true", "false", "undecided"]
"""What the reviewer holds of the claim. It outlasts a model that changes its mind."""
RULINGS: dict[Verdict, Ruling] = {Verdict.SUPPORTS: "true", Verdict.REFUTES: "false"}


class Decision(Record):
    model_config = ConfigDict(extra="forbid")

    path: str
    text: str
    ruling: Ruling
    claim: str
    """A hash of the claim, without its place."""
    evidence: str
    """A hash of the evidence, without its lines' numbers."""

    @classmethod
    def on(cls, result: VerificationResult, ruling: Ruling) -> "Decision":
        claim, evidence = basis(result)
        path, text = result.claim.source_path, _words(result.claim.text)
        return cls(path=path, text=text, ruling=ruling, claim=claim, evidence=evidence)


class _File(Record):
    version: int
    decisions: list[Decision]


def basis(result: VerificationResult) -> tuple[str, str]:
    """The hashes of what a reviewer sees: the claim, and its evidence."""
    claim = result.claim
    seen = {digest(item.source, item.status, _words(_shown(item))) for item in result.evidence}
    return (
        digest(*claim.identity, _words(claim.text), claim.statement, claim.scope),
        digest(*sorted(seen)),
    )


class Decisions:
    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        self._by_path: dict[str, dict[tuple[str, str], Decision]] = {}
        for decision in decisions:
            self.add(decision)

    @classmethod
    def parse(cls, text: str | None, name: str) -> "Decisions":
        if text is None:
            return cls()
        return cls(parse_versioned(text, name, _File, FORMAT_VERSION).decisions)

    def serialise(self) -> str:
        """One decision to a line, so that git merges edits to the file."""
        lines = sorted(
            f"    {json.dumps(decision.model_dump(), ensure_ascii=False)}"
            for of_path in self._by_path.values()
            for decision in of_path.values()
        )
        body = ",\n".join(lines)
        return f'{{\n  "version": {FORMAT_VERSION},\n  "decisions": [\n{body}\n  ]\n}}\n'

    def add(self, decision: Decision) -> None:
        self._by_path.setdefault(decision.path, {})[decision.claim, decision.evidence] = decision

    def discard(self, decision: Decision) -> None:
        self._by_path.get(decision.path, {}).pop((decision.claim, decision.evidence), None)

    def concern(self, path: str) -> bool:
        return bool(self._by_path.get(path))

    def apply(self, path: str, results: Sequence[VerificationResult]) -> list[VerificationResult]:
        """The results of a document, each as it was ruled if its decision still holds."""
        if not (decided := self._by_path.get(path)):
            return list(results)
        return [
            ruled(result, decision.ruling) if (decision := decided.get(basis(result))) else result
            for result in results
        ]

    def lapsed(self, results: Iterable[VerificationResult]) -> list[Decision]:
        """The decisions on claims that are still made, but now have other evidence."""
        current = {
            (result.claim.source_path, *basis(result))
            for result in results
            if result.evidence and self.concern(result.claim.source_path)
        }
        claims = {(path, claim) for path, claim, _ in current}
        return [
            decision
            for path, of_path in self._by_path.items()
            for (claim, evidence), decision in of_path.items()
            if (path, claim) in claims and (path, claim, evidence) not in current
        ]


def ruled(result: VerificationResult, ruling: Ruling) -> VerificationResult:
    """A verdict after a reviewer's word on it."""
    update: dict[str, object] = {"reviewed": True}
    if ruling == "true" and result.refuted:
        update["suppressed"] = "review"
    elif ruling != "undecided":
        verdict = Verdict.SUPPORTS if ruling == "true" else Verdict.REFUTES
        update |= {"verdict": verdict, "confidence": 1.0, "contested": False}
        if verdict is not result.verdict:
            update |= {"explanation": f"found {ruling} in review", "hint": None, "fix": None}
    return result.model_copy(update=update)


def needs_review(result: VerificationResult, threshold: float) -> bool:
    """Whether a verdict is in doubt, and a reviewer has something to go by."""
    if result.reviewed or result.suppressed or result.verdict is Verdict.UNVERIFIABLE:
        return False
    # A rule abstains on whatever it can't look up, and its weakest support harms nobody.
    if result.claim.rule and result.verdict is not Verdict.REFUTES:
        return False
    if result.verdict is Verdict.NOT_ENOUGH_INFO and not result.evidence:
        return False
    return result.contested or result.confidence < threshold


def _shown(item: Evidence) -> str:
    """A look-up that found nothing has no content, and says what it missed in its summary."""
    # History's summary names a commit, which changes when the change is committed or squashed.
    return item.content or (item.summary if item.commit is None else "")


def _words(text: str) -> str:
    return " ".join(text.split())
