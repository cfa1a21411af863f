"""What a block's markup says, in a form that is the same for every format."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from doccheck.syntax.located import Located

LinkForm = Literal[
    "markdown", "html", "shortcode", "file", "doc", "toctree", "ref", "term", "name", "object"
]
"""`markdown` is a path that the site's build follows, `html` an address that it leaves alone, and
`file` an image or a download that Sphinx copies. `doc`, `ref` and `term` are Sphinx's roles, and
`toctree` an entry of one. `name` is that of a target in the same page, and `object` another role
with its target: `confval heat`."""
NAMED_FORMS = ("ref", "term", "name", "object")
"""The forms whose target is no address."""
ReferenceUse = Literal["link", "import", "package", "declaration"]
"""Whether the build links to a name, imports it as autodoc does, or lets the page declare it.
`package` is an import from the project's own package, whose name may be left out."""
IncludeSyntax = Literal["snippet", "braces", "tag", "sphinx", "mdbook", "import"]


@dataclass(slots=True)
class Code:
    """Inline code."""

    text: Located
    start: int
    """Where it begins in its block's text, with its role and backticks."""
    end: int
    role: str = ""
    """The Sphinx or MyST role, such as `meth`."""
    link: str | None = None
    """The target of the link that it is the label of."""
    is_label: bool = False
    """Whether it only labels a reference, whose target says what is meant."""


@dataclass(slots=True)
class CrossReference:
    """A Python name that a documentation tool resolves, so that it is no file, key or logger."""

    name: Located
    code: Code | None = None
    """The role that holds it. `None` in a directive, and in the other forms of reference."""
    is_relative: bool = False
    """Whether it is written with a leading dot."""
    use: ReferenceUse = "link"
    arguments: Located | None = None
    """What stands between the parentheses of a directive's signature."""


class Link(NamedTuple):
    target: str
    """With escapes and entities resolved, but still percent-encoded."""
    where: Located
    """The target as written."""
    form: LinkForm = "markdown"


@dataclass(frozen=True)
class Include:
    """A file, or a part of one, that a page pulls in. Baselines know it by its `repr`."""

    syntax: IncludeSyntax
    target: str
    is_code: bool = False
    """Whether the file is shown as code, so that it brings no headings."""
    lines: tuple[tuple[int, int], ...] = ()
    """The first and last line of each part that is taken."""
    highlighted: tuple[tuple[int, int], ...] = ()
    section: str = ""
    markers: tuple[str, ...] = ()
    """Texts at which the included part starts or ends."""


class Selector(NamedTuple):
    """What an included file must have, for a part of it to be picked."""

    kind: Literal["text", "definition"]
    value: str


class WrittenInclude(NamedTuple):
    where: Located
    include: Include
    selector: Selector | None = None
