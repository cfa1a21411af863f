"""What a rule is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import dedent

from doccheck.documents import Document, is_python
from doccheck.index.project import Project
from doccheck.models import (
    INFERENCE,
    PROOF,
    Claim,
    Evidence,
    Lookup,
    RuleHelp,
    Verdict,
    VerificationResult,
)
from doccheck.rules.change import Change


@dataclass(frozen=True, kw_only=True)
class Example:
    """A small project in a wrong and a right version. Texts are dedented."""

    wrong: str
    right: str
    path: str = "README.md"
    """The file that `wrong` and `right` are versions of."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The project's other files."""
    earlier: Mapping[str, str] = field(default_factory=dict)
    """Files as an earlier commit had them, for a rule that needs history."""


def decide_by_look_up(claim: Claim, evidence: Evidence) -> VerificationResult:
    """Found supports, absent refutes, and unknown decides nothing."""
    if evidence.status is Lookup.UNKNOWN:
        return VerificationResult(
            claim=claim,
            verdict=Verdict.NOT_ENOUGH_INFO,
            explanation=evidence.summary,
            reason=evidence.reason,
        )
    return VerificationResult(
        claim=claim,
        verdict=Verdict.SUPPORTS if evidence.status is Lookup.FOUND else Verdict.REFUTES,
        confidence=INFERENCE if evidence.inferred else PROOF,
        explanation=evidence.summary,
        evidence=(evidence,),
        hint=f"did you mean `{evidence.suggestion}`?" if evidence.suggestion else None,
        fix=None if evidence.inferred else evidence.replacement,
    )


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    summary: str
    """One sentence that names the fault."""
    explanation: str
    """Markdown: what is checked, what is left alone, and what makes an error or a warning."""
    example: Example
    find: Callable[[Document], Iterable[Claim]]
    decide: Callable[[Claim, Evidence], VerificationResult] = decide_by_look_up
    prepare: Callable[[Project, Sequence[Claim]], None] | None = None
    """Sees the rule's claims together, before any is looked up.

    It may raise `ToolError`. Those claims that then raise it too stay undecided."""
    find_stale: Callable[[Change], Iterable[VerificationResult]] | None = None
    """Gives the places that a change has made stale, each with the `cause` in its evidence."""

    @property
    def help(self) -> RuleHelp:
        example = self.example
        parts = [
            tidy(self.explanation).strip(),
            *(
                _listing(f"`{path}`, earlier:", path, text)
                for path, text in example.earlier.items()
            ),
            *(_listing(f"`{path}`:", path, text) for path, text in example.files.items() if text),
            _listing(f"Wrong, in `{example.path}`:", example.path, example.wrong),
            _listing("Right:", example.path, example.right),
        ]
        return RuleHelp(id=self.id, summary=self.summary, explanation="\n\n".join(parts))


def tidy(text: str) -> str:
    return dedent(text).strip("\n") + "\n"


def _listing(title: str, path: str, text: str) -> str:
    # Python is marked as text so that doccheck doesn't take a wrong example for a claim.
    language = "text" if is_python(path) or "." not in path else path.rpartition(".")[2]
    fence = "````" if "```" in text else "```"
    return f"{title}\n\n{fence}{language}\n{tidy(text)}{fence}"
