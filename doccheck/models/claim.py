"""What a document says."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    ValidationError,
    computed_field,
)


def digest(*parts: str) -> str:
    """A short, stable hash of some strings."""
    joined = "\0".join(parts).encode("utf-8", "surrogatepass")
    return hashlib.sha256(joined).hexdigest()[:32]


class Record(BaseModel):
    """An immutable model. Its schema is built on first use, to keep start-up short."""

    model_config = ConfigDict(frozen=True, defer_build=True)


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A place in a file. Counted from 1, in code points; `end_column` is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int

    def overlaps(self, other: "Span") -> bool:
        start = max((self.line, self.column), (other.line, other.column))
        return start < min((self.end_line, self.end_column), (other.end_line, other.end_column))


@dataclass(frozen=True, slots=True)
class CellPlace:
    """A place in a notebook, as its reader sees it."""

    number: int
    """Of the cell, counted from 1 over cells of every kind."""
    span: Span
    """Within the cell."""
    lines: str
    """The cell's whole lines on which the span stands."""


class ClaimKind(StrEnum):
    FACT = "fact"
    RELATIONAL = "relational"
    EVALUATIVE = "evaluative"


class Excuse(Record):
    """A sign that a page doesn't give a claim as true today. It can only withhold a refutation."""

    name: str
    """The heuristic that saw the sign, in kebab case."""
    words: str
    """What it saw."""
    is_weak: bool = False
    """Whether it is overruled if the claim held until the change being checked."""


class Payload(Record):
    """The typed part of a rule's claim. Subclasses are found by name when read from JSON."""

    subclasses: ClassVar[dict[str, type["Payload"]]] = {}
    type_name: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.type_name = f"{cls.__module__}.{cls.__qualname__}"
        Payload.subclasses[cls.type_name] = cls


class OutdatedPayload(Payload):
    """One that another release stored, and that this one can't read. It is kept as it was."""

    stored: list[Any]


def _tag(payload: Payload) -> list[Any]:
    if isinstance(payload, OutdatedPayload):
        return payload.stored
    return [payload.type_name, payload.model_dump(mode="json", exclude_defaults=True)]


def _untag(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    type_name, fields = value
    try:
        return Payload.subclasses[type_name].model_validate(fields)
    except (KeyError, ValidationError):
        return OutdatedPayload(stored=value)


class Claim(Record):
    """One statement in a document, with the exact place where it stands."""

    text: str
    """The words as they are written."""
    source_path: str = ""
    span: Span | None = None
    cell: CellPlace | None = None
    """Set in a notebook, where `text` and `span` are those of the JSON file."""
    kind: ClaimKind = ClaimKind.FACT
    rule: str | None = None
    """The id of the rule that decides the claim, if a rule does."""
    owner: str = ""
    """The definition whose docstring holds the claim."""
    section: str = ""
    """The heading or the definition that the claim stands under."""
    subject: str = ""
    """What the claim is about, where `text` alone would not tell it from its neighbours."""
    block: tuple[int, int] | None = None
    """The first and last line of the paragraph, example or docstring around the claim."""
    payload: Annotated[Payload, BeforeValidator(_untag), PlainSerializer(_tag)] | None = None
    excuses: tuple[Excuse, ...] = ()

    statement: str = ""
    """The claim as a sentence that stands alone, where `text` is not one."""
    triplet: tuple[str, str, str] | None = None
    """Subject, relation and object."""
    scope: str = ""
    """The version, platform or option that the claim is limited to."""
    depends_on: tuple[str, ...] = ()
    """The ids of the claims that this one rests on."""
    harmful: bool = False
    """Whether being wrong costs data, money or security."""
    overlooked: bool = False
    """Whether only a second reading found the claim."""
    context: str = ""
    """The headings and the prose around a claim that no rule decides."""
    lens: str = ""
    """The name of the perspective from which a model judges the claim."""
    external: bool = False
    """Whether the claim is about the world, rather than about this repository."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        return digest(self.fingerprint, self.text, self.statement, self.scope)

    @property
    def identity(self) -> tuple[str, str, str]:
        """What makes two findings in one file the same one, wherever their lines have moved."""
        return self.rule or "", self.owner, self.subject or " ".join(self.text.split())

    @property
    def fingerprint(self) -> str:
        return digest(self.source_path, *self.identity)

    @property
    def shown_span(self) -> Span | None:
        """The place in the lines that a report shows, which in a notebook are the cell's."""
        return self.cell.span if self.cell else self.span

    @property
    def lines(self) -> tuple[int, int]:
        """The lines on which an edit counts as an edit of this claim."""
        if self.block:
            return self.block
        return (self.span.line, self.span.end_line) if self.span else (1, 2**31)
