"""The forms that models fill in. Every field is required, as strict structured output demands."""

from typing import Literal

from pydantic import BaseModel

Certainty = Literal["certain", "likely", "unsure"]
CONFIDENCE: dict[Certainty, float] = {"certain": 0.98, "likely": 0.85, "unsure": 0.5}
Kind = Literal["fact", "relational", "evaluative"]


class FoundClaim(BaseModel):
    paragraph: int
    quote: str
    statement: str
    kind: Kind
    scope: str
    depends_on: list[int]
    harmful: bool
    external: bool
    lens: str


class FoundTriplet(FoundClaim):
    subject: str
    relation: str
    object: str


class Claims(BaseModel):
    claims: list[FoundClaim]


class Triplets(BaseModel):
    claims: list[FoundTriplet]


class Inferences(BaseModel):
    claims: list[FoundClaim]


class Restatement(BaseModel):
    statement: str
    kind: Kind
    is_yes_or_no: bool


class Question(BaseModel):
    lens: str
    tool: Literal["list", "search", "read"]
    target: str
    line: int


class Research(BaseModel):
    questions: list[Question]


class Citation(BaseModel):
    source: str
    quote: str
    shows_link: bool


class Judgement(BaseModel):
    citations: list[Citation]
    explanation: str
    verdict: Literal["SUPPORTS", "REFUTES", "NOT_ENOUGH_INFO"]
    wrong_words: str
    rests_on_absence: bool
    within_scope: bool
    certainty: Certainty


class Corroboration(Judgement):
    pass


class Entailment(BaseModel):
    reasoning: str
    relation: Literal["entails", "contradicts", "neutral"]
    shows_link: bool
    certainty: Certainty


class Objection(BaseModel):
    citations: list[Citation]
    argument: str
