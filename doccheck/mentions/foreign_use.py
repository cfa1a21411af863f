"""Tells a mention that a page takes from another project."""

import re
import sys

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import modules
from doccheck.index.python.classes import class_in, opaque_bases, own_lineage
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.resolving import only_class
from doccheck.index.python.values import ClassValue, Foreign, Found
from doccheck.index.spelling import style_of
from doccheck.index.words import files_with_class, modules_called
from doccheck.mentions.occurrences import Form, Mention, own_words
from doccheck.patterns import regex

_PASS_KEYWORDS_ON = ("partial", "replace", "evolve")
_OWNER = regex(r"\b([A-Za-z]\w++)['’]s\b|\b(?:[Ii]n|[Ff]rom|of) ([A-Za-z]\w++)")
_LINKED = regex(r"`*\]\(https?://| <https?://")


def is_foreign(project: Project, path: str, mention: Mention) -> bool:
    """Whether what it is imported from, taken from or passed to is another project's."""
    if mention.form is Form.IMPORTED:
        return is_foreign_module(project, path, mention.qualifier or mention.word)
    if mention.form is Form.MEMBER:
        if _is_foreign_class(project, path, mention, mention.qualifier):
            return True
        dotted = mention.qualifier
    elif mention.form is Form.KEYWORD and not mention.function.endswith(_PASS_KEYWORDS_ON):
        if _is_foreign_class(project, path, mention, mention.function):
            return True
        dotted = mention.function
    else:
        dotted = mention.word if mention.form is Form.NAME else ""
    root = dotted.partition(".")[0].removesuffix("()")
    bindings = mention.page.bindings.get(root, [])
    if not bindings:
        return root != mention.word and root in sys.stdlib_module_names and not root.startswith("_")
    meaning = mention.page.meaning(root, mention.block)
    if meaning is None:
        return all(
            each.is_import or (each.source and is_foreign_module(project, path, each.source))
            for each in bindings
        )
    return meaning.origin == "import" and is_foreign_module(project, path, meaning.root)


def may_be_foreign(project: Project, path: str, mention: Mention) -> bool:
    """Also where prose names another project's class or module without importing it."""
    root = mention.qualifier.partition(".")[0]
    if root.lstrip("_")[:1].isupper() and not files_with_class(project, root):
        return True
    return (
        is_foreign(project, path, mention)
        or (mention.form is Form.KEYWORD and mention.function.endswith(_PASS_KEYWORDS_ON))
        or is_dependency(project, path, root)
        or is_in_foreign_path(project, path, mention)
    )


def is_in_foreign_path(project: Project, path: str, mention: Mention) -> bool:
    """In prose, a name with three dots starts with a package, and so does a class's with two."""
    root = mention.qualifier.partition(".")[0]
    dots = mention.qualifier.count(".") + (mention.word[0].isupper() and root.islower())
    is_long = dots > 1 and mention.block.kind != "code"
    return is_long and root not in mention.page.own_names and is_foreign_module(project, path, root)


def names_other_project(project: Project, path: str, mention: Mention) -> bool:
    """Whether a word's line of prose links to another site, or says "Django's" or "in Django"."""
    if mention.block.kind == "code":
        return False
    owners = possible_owners(f"{mention.before} {mention.after}")
    return _LINKED.match(mention.after) is not None or any(
        is_dependency(project, path, name) for name in owners
    )


def possible_owners(prose: str) -> tuple[str, ...]:
    """The words that would say whose something is, if they were the names of projects.

    Python's own modules are named with plain words, as in "in time".
    """
    found = ((owner or place, bool(owner)) for owner, place in _OWNER.findall(prose))
    return tuple(
        word.lower() for word, is_owner in found if is_owner or word not in sys.stdlib_module_names
    )


def is_dependency(project: Project, path: str, name: str) -> bool:
    """Whether the repository's code imports another project's module under a name."""
    return any(is_foreign_module(project, path, each) for each in modules_called(project, name))


def readers_words(project: Project, document: Document, mentions: list[Mention]) -> set[str]:
    """What the page's examples define or assign, or import from other projects."""
    imported = {
        each.word
        for each in mentions
        if each.form is Form.IMPORTED
        and not each.before.endswith(" as ")
        and not is_foreign(project, document.path, each)
    }
    bound = {each.word for each in mentions if each.form in (Form.DEFINED, Form.ASSIGNED)}
    # Prose goes on to speak of a class that an example takes from another project's module.
    taken = {
        each.word
        for each in mentions
        if each.form is Form.MEMBER
        and each.word[0].isupper()
        and is_foreign(project, document.path, each)
    }
    # As in `c.Server.port = 80`, which sets an option of the class.
    settings = {
        each.word
        for each in mentions
        if each.form is Form.MEMBER and files_with_class(project, each.qualifier.rpartition(".")[2])
    }
    own = own_words(document, mentions) - ((imported | settings) - bound)
    return own | taken | document.derived(_template_fields)


def _template_fields(document: Document) -> set[str]:
    """As in `{name}_{index}`, which the text goes on to explain."""
    codes = " ".join(code.text.text for block in document.blocks for code in block.codes)
    return set(re.findall(r"(?<![${])\{([a-z_]+)\}", codes))


def own_bases(project: Project, mention: Mention) -> list[ClassValue]:
    """The project's classes among the bases of the example's class that declares a word."""
    if mention.holder is None or mention.form not in (Form.ASSIGNED, Form.DEFINED):
        return []
    bases = (only_class(project, base.rpartition(".")[2]) for base in mention.holder.bases)
    return [base.value for base in bases if base and isinstance(base.value, ClassValue)]


def _is_foreign_class(project: Project, path: str, mention: Mention, dotted: str) -> bool:
    """As in `click.Command.main`, whose module prose need not import, or ours may re-export."""
    root, *rest = dotted.split(".")
    if not (rest and rest[-1][:1].isupper() and rest[-1].isidentifier()):
        return False
    start = mention.page.meaning(root, mention.block)
    if start is None or start.origin != "import":
        is_module = start == Reference("free", root) and root in modules_called(project, root)
        return is_module and is_foreign_module(project, path, root)
    found, _ = resolve_reference(project, path, start.then(*(f".{name}" for name in rest)))
    return isinstance(found, Found) and isinstance(found.value, Foreign)


def is_foreign_module(project: Project, path: str, module: str) -> bool:
    top = module.partition(".")[0]
    return not top or isinstance(modules.top_module(project, top, path), Foreign)


def may_be_inherited(project: Project, path: str, owner: str, word: str) -> bool:
    """Whether a word of the docstring of `owner` may be a member of a foreign base of its class."""
    holder = class_in(project, path, owner.partition(".")[0]) if owner else None
    is_plain = word[0].islower() and word.islower()
    if holder is None or not (is_plain or _has_members_like(holder, word)):
        return False
    return any(opaque_bases(project, each) for each in own_lineage(project, holder))


def _has_members_like(holder: ClassValue, word: str) -> bool:
    """A class that wraps a library in another language spells its methods as that one does."""
    return any(style_of(name) == style_of(word) for name in holder.definition.members)
