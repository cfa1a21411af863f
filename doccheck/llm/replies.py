"""The forms that models fill in. Every field is required, as strict structured output demands."""

from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, create_model

F = TypeVar("F", bound=BaseModel)

Certainty = Literal["certain", "likely", "unsure"]
CONFIDENCE: dict[Certainty, float] = {"certain": 0.98, "likely": 0.85, "unsure": 0.5}
Kind = Literal["fact", "relational", "evaluative"]


def _at_most(items: int) -> Any:
    """Small models repeat a list's items without end, unless the server holds them to a length."""
    return Field(json_schema_extra={"maxItems": items})


@cache
def for_claims(form: type[F], most: int) -> type[F]:
    """One of the forms with `claims`, for no more than so many."""
    claims: Any = (form.model_fields["claims"].annotation, _at_most(most))
    return create_model(form.__name__, __base__=form, claims=claims)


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
    tool: Literal["list", "search", "read"]
    target: str
    line: int


class LensQuestion(Question):
    lens: str


class Research(BaseModel):
    questions: Annotated[list[LensQuestion], _at_most(6)]


class Citation(BaseModel):
    excerpt: int
    first_line: int
    last_line: int
    shows_link: bool


class Triage(BaseModel):
    reasoning: str
    paragraphs: Annotated[list[int], _at_most(128)]


class Answer(BaseModel):
    claim: int
    citations: Annotated[list[Citation], _at_most(3)]
    explanation: str
    verdict: Literal["SUPPORTS", "SUSPECT", "NOT_ENOUGH_INFO"]


class Screening(BaseModel):
    answers: Annotated[list[Answer], _at_most(16)]
    questions: Annotated[list[Question], _at_most(3)]


class Judgement(BaseModel):
    citations: Annotated[list[Citation], _at_most(3)]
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
    citations: Annotated[list[Citation], _at_most(3)]
    argument: str
