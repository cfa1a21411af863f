"""What the code shows, and the verdict that follows."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from doccheck.models.claim import Claim, Record, Span
from doccheck.models.reasons import Reason

PROOF = 0.95
"""The confidence of a verdict that follows from the code."""
INFERENCE = 0.75
"""The confidence of a verdict that rests on a guess. At the default threshold it only warns."""
ABSTAIN_BELOW = 0.7
STATEMENT_RULE = "contradicted-statement"
"""The id under which a claim is reported if no rule decides it."""


class Lookup(StrEnum):
    """The answer to a look-up. Only `ABSENT` refutes."""

    FOUND = "found"
    ABSENT = "absent"
    UNKNOWN = "unknown"


class Evidence(Record):
    """Something that was looked up for a claim."""

    source: str = ""
    """A path in the repository, or a URL."""
    content: str = ""
    """The source's own words: the whole lines of `span`, if there is one."""
    span: Span | None = None
    status: Lookup = Lookup.FOUND
    summary: str = ""
    """What the look-up showed, or why it could not tell, in one sentence."""
    reason: Reason | None = None
    """The code for why it could not tell."""
    inferred: bool = False
    """Whether the answer rests on a guess, such as whose name this is."""
    suggestion: str | None = None
    """The nearest real name."""
    replacement: str | None = None
    """Text that is certain to be right in place of the claim's."""
    commit: str | None = None
    """The commit that removed what the claim names; empty if the change being checked did.

    Unless this is `None`, `source` and `span` describe the file as it was before."""
    cause: str = ""
    """What the change being checked did to the code, in the same words for all its places."""
    channel: Literal["code", "tests", "web"] = "code"
    relevance: float = 1.0
    reliability: float = 1.0


class Verdict(StrEnum):
    SUPPORTS = "SUPPORTS"
    REFUTES = "REFUTES"
    NOT_ENOUGH_INFO = "NOT_ENOUGH_INFO"
    UNVERIFIABLE = "UNVERIFIABLE"


class Vote(Record):
    """One model's answer in one round."""

    model: str
    verdict: Verdict
    confidence: float
    explanation: str = ""
    weight: float = 1.0
    round: int = 1


class VerificationResult(Record):
    """The verdict on one claim."""

    claim: Claim
    verdict: Verdict
    confidence: float = Field(default=0.0, ge=0, le=1)
    explanation: str = ""
    reason: Reason | None = None
    """Why the claim is undecided, if it is."""
    evidence: tuple[Evidence, ...] = ()
    hint: str | None = None
    fix: str | None = None
    """Text that is certain to be right in place of the claim's."""
    contested: bool = False
    screened: bool = False
    """Whether its support comes from a model's screening alone."""
    disputed: str = ""
    """The words of the claim that a model found wrong."""
    votes: tuple[Vote, ...] = ()
    suppressed: Literal["comment", "settings", "baseline", "review"] | None = None
    """What keeps this refutation from counting."""
    reviewed: bool = False
    """Whether a reviewer has ruled on it."""
    excerpt: str = ""
    """The whole lines of the document, or of a notebook's cell, on which the claim stands."""

    @property
    def truth(self) -> float | None:
        """How likely the claim is to be true, or `None` for an abstention."""
        if self.contested or self.confidence < ABSTAIN_BELOW:
            return None
        if self.verdict is Verdict.SUPPORTS:
            return round(self.confidence, 3)
        if self.verdict is Verdict.REFUTES:
            return round(1 - self.confidence, 3)
        return None

    @property
    def refuted(self) -> bool:
        return self.verdict is Verdict.REFUTES and self.truth is not None

    @property
    def why_undecided(self) -> Reason | None:
        """The reason code of an abstention, also where its verifier gave none."""
        if self.truth is not None:
            return None
        if self.reason:
            return self.reason
        if self.verdict is Verdict.UNVERIFIABLE:
            return Reason.OPINION
        is_hesitant = self.contested or self.verdict is not Verdict.NOT_ENOUGH_INFO
        return Reason.LOW_CONFIDENCE if is_hesitant else Reason.UNSPECIFIED

    @property
    def cause(self) -> str:
        """What the change being checked did to make the claim stale, if that is known."""
        return next((item.cause for item in self.evidence if item.cause), "")

    @property
    def rule(self) -> str:
        """The id under which the result is reported and suppressed."""
        return self.claim.rule or STATEMENT_RULE
