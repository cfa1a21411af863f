"""A small typed package, for the rules that start from the type checker."""

from textwrap import dedent

SOURCE = """
import contextlib
import enum
from collections.abc import AsyncIterator, Awaitable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypedDict, TypeVar, overload

from elsewhere import Base, blocking
from typing_extensions import deprecated

T = TypeVar("T")
Label = str | None

@dataclass
class Pot:
    weight: int = 0
    def glaze(self, finish: Literal["matte", "gloss"], layers: int = 1) -> "Pot":
        return Pot(layers)

class Lid: ...
class Tile(Base): ...

class Tray:
    def __init__(self, **parts):
        for name, part in parts.items():
            setattr(self, name, part)

class Fuel: ...
class Gas(Fuel):
    pressure = 1
    def __iter__(self): ...

class Cone(enum.Enum):
    LOW = "low"

class Shelf(Generic[T]):
    def top(self) -> T: ...

class Schedule(TypedDict, total=False):
    minutes: int

class GasSchedule(Schedule, total=False):
    pressure: int

class Oven:
    def __init__(self, first: Pot | None = None):
        self.lid = Lid()
    @property
    def degrees(self) -> int: ...
    def pots(self) -> list[Pot]: ...
    def tiles(self) -> list[Tile]: ...
    def trays(self) -> list[Tray]: ...
    def fuels(self) -> list[Fuel]: ...
    def each(self) -> Iterator[Pot]: ...
    def pairs(self) -> list[tuple[str, Pot]]: ...
    def find(self, name: str) -> Pot | None: ...
    def shelf(self) -> Shelf[Pot]: ...
    def vent(self) -> None | Awaitable[None]: ...
    async def cool(self) -> Pot: ...
    @blocking
    async def sweep(self): ...
    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[Pot]:
        yield Pot()
    def on_done(self, pot, minutes, *, loud=False): ...
    def on_any(self, *args, **kwargs): ...
    @deprecated("Use `cool`.")
    def chill(self): ...

@overload
def make(kind: Literal["pot"]) -> Pot: ...
@overload
def make(kind: Literal["lid"]) -> Lid: ...
def make(kind): ...

def fire(degrees: int, label: Label = None, *, pots: list[Pot] = [], log: Path | None = None): ...
def plan(schedule: Schedule, cone: Cone = Cone.LOW): ...
def stack(pot: Pot): ...
def weigh(grams: int):
    grams = int(grams)
"""


def with_example(repo, code, before="import kiln\n\noven = kiln.Oven()\n"):
    """Commits the package, and a page whose example begins with `before`."""
    page = f"```python\n{before}{dedent(code).strip()}\n```\n"
    return repo.commit({"kiln/__init__.py": SOURCE, "README.md": page})


def messages(repo, **options):
    """The level, the rule, the words and the message of each finding."""
    report = repo.check(**options)
    return [(report.level(f), f.rule, f.claim.text, f.explanation) for f in report.findings]
