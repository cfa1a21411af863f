"""A temporary folder with the library and the examples, and ty looking at it."""

import tempfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from doccheck.errors import ToolError, describe
from doccheck.index.type_check.language_server import LanguageServer, running_ty
from doccheck.patterns import regex
from doccheck.syntax.call_sites import Extent
from doccheck.syntax.located import LineTable
from doccheck.syntax.python_lexer import lex

PYTHON_VERSION = "3.13"
_SETTINGS = f"""
[environment]
python = "environment"
python-version = "{PYTHON_VERSION}"
python-platform = "all"
root = ["modules"]

[rules]
all = "ignore"
"""
_CLOSER = regex(r"[)\]}]")
_UNCOUNTABLE = regex("[\r\ud800-\udfff]")
"""What a notebook's cell may hold, and ty would take for a new line or refuse."""
_SITE_PACKAGES = (f"lib/python{PYTHON_VERSION}/site-packages", "Lib/site-packages")


class Location(NamedTuple):
    path: str
    """From the folder of modules; empty for the standard library."""
    extent: Extent
    text: str


class RawDiagnostic(NamedTuple):
    code: str
    extent: Extent
    message: str
    related: list[Location]


class _File:
    """Converts between offsets in a text and ty's positions in what it was given for that text.

    Asked about a closing bracket, ty answers for the word that touches it. So an example is given
    with a space before each one.
    """

    def __init__(self, path: str, text: str, is_example: bool = False) -> None:
        self.path, self.text = path, text
        closers = _CLOSER.finditer(lex(text).masked) if is_example else ()
        self.closers = [closer.start() for closer in closers]
        self._spaces = [offset + count for count, offset in enumerate(self.closers)]
        spaced = " ".join(text[a:b] for a, b in pairwise([0, *self.closers, len(text)]))
        self.given = _UNCOUNTABLE.sub(" ", spaced)
        self._lines = LineTable(self.given)

    def position(self, offset: int) -> dict[str, int]:
        offset += bisect_right(self.closers, offset)
        span = self._lines.span(offset, offset)
        return {"line": span.line - 1, "character": span.column - 1}

    def location(self, points: Mapping[str, Mapping[str, int]]) -> Location:
        start, end = (self._offset(points[side]) for side in ("start", "end"))
        return Location(self.path, Extent(start, end), self.text[start:end])

    def _offset(self, position: Mapping[str, int]) -> int:
        offset = self._lines.offset(position["line"] + 1, position["character"] + 1)
        return offset - bisect_left(self._spaces, offset)


class Workspace:
    def __init__(self, server: LanguageServer, root: Path, texts: Mapping[str, str]) -> None:
        self._server, self._root = server, root
        self.texts = texts
        self._files: dict[Path, _File] = {}

    def open(self, path: str) -> None:
        """ty answers only about examples that are open."""
        file = self._files[self._root / path] = _File(path, self.texts[path], is_example=True)
        document = {**self._identify(path), "languageId": "python", "version": 1}
        self._server.notify(
            "textDocument/didOpen", {"textDocument": {**document, "text": file.given}}
        )

    def diagnostics(self, path: str) -> list[RawDiagnostic]:
        asked = {"textDocument": self._identify(path)}
        return [
            RawDiagnostic(
                item.get("code", ""),
                self._files[self._root / path].location(item["range"]).extent,
                item["message"],
                [self._location(note["location"]) for note in item.get("relatedInformation", ())],
            )
            for item in self._server.request("textDocument/diagnostic", asked)["items"]
        ]

    def definitions(self, path: str, offset: int) -> list[Location]:
        """Where the name at an offset is defined."""
        return self._go_to("definition", path, offset)

    def types(self, path: str, end: int) -> list[Location]:
        """The classes that the expression which ends at an offset may be of."""
        file = self._files[self._root / path]
        is_in_template = _CLOSER.match(file.text, end - 1) and end - 1 not in file.closers
        return [] if is_in_template else self._go_to("typeDefinition", path, end - 1)

    def _go_to(self, what: str, path: str, offset: int) -> list[Location]:
        position = self._files[self._root / path].position(offset)
        asked = {"textDocument": self._identify(path), "position": position}
        return list(map(self._location, self._server.request(f"textDocument/{what}", asked) or ()))

    def _identify(self, path: str) -> dict[str, str]:
        return {"uri": (self._root / path).as_uri()}

    def _location(self, location: Any) -> Location:
        file = Path(url2pathname(urlsplit(location["uri"]).path))
        if file not in self._files:
            is_ours = file.is_relative_to(self._root)
            path = file.relative_to(self._root).as_posix() if is_ours else ""
            self._files[file] = _File(path, file.read_text(encoding="utf-8"))
        return self._files[file].location(location["range"])


@contextmanager
def workspace_with(files: Mapping[str, str], codes: list[str]) -> Iterator[Workspace]:
    """`codes` are the rules of ty's to turn on. Raises `ToolError`."""
    try:
        with tempfile.TemporaryDirectory(prefix="doccheck-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            for empty in _SITE_PACKAGES:
                (folder / "environment" / empty).mkdir(parents=True, exist_ok=True)
            for path, text in files.items():
                file = folder / "modules" / path
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(text.encode("utf-8", "replace"))
            settings = folder / "ty.toml"
            settings.write_text(_SETTINGS + "".join(f'{code} = "error"\n' for code in codes))
            with running_ty(folder, settings) as server:
                yield Workspace(server, folder / "modules", files)
    except (OSError, ImportError) as error:
        raise ToolError(f"ty could not run: {describe(error)}") from error
