"""Tells a mention that a page takes from another project."""

import sys

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import modules
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.values import Foreign, Found
from doccheck.index.words import files_with_class, modules_called
from doccheck.mentions.occurrences import Form, Mention, own_words
from doccheck.patterns import regex

_PASS_KEYWORDS_ON = ("partial", "replace", "evolve")
_OWNER = regex(r"\b([A-Za-z]\w++)['’]s\b|\b(?:in|from|of) ([A-Z]\w++)")
_LINKED = regex(r"`*\]\(https?://| <https?://")


def is_foreign(project: Project, path: str, mention: Mention) -> bool:
    """Whether what it is imported from, taken from or passed to is another project's."""
    if mention.form is Form.IMPORTED:
        return is_foreign_module(project, path, mention.qualifier or mention.word)
    if mention.form is Form.MEMBER:
        if _is_foreign_class(project, path, mention):
            return True
        dotted = mention.qualifier
    elif mention.form is Form.KEYWORD and not mention.function.endswith(_PASS_KEYWORDS_ON):
        dotted = mention.function
    else:
        dotted = mention.word if mention.form is Form.NAME else ""
    root = dotted.partition(".")[0].removesuffix("()")
    bindings = mention.page.bindings.get(root, [])
    if not bindings:
        return root != mention.word and root in sys.stdlib_module_names and not root.startswith("_")
    meaning = mention.page.meaning(root, mention.block)
    if meaning is None:
        return all(binding.is_import for binding in bindings)
    return meaning.origin == "import" and is_foreign_module(project, path, meaning.root)


def may_be_foreign(project: Project, path: str, mention: Mention) -> bool:
    """Also where prose names another project's class or module without importing it."""
    root = mention.qualifier.partition(".")[0]
    if root.lstrip("_")[:1].isupper() and not files_with_class(project, root):
        return True
    imported = modules_called(project, root)
    if mention.code and mention.qualifier.count(".") > 1 and root not in mention.page.own_names:
        imported = [*imported, root]  # So long a path starts with a package.
    return is_foreign(project, path, mention) or any(
        is_foreign_module(project, path, module) for module in imported
    )


def names_other_project(project: Project, path: str, mention: Mention) -> bool:
    """Whether a word's line of prose links to another site, or says "Django's" or "in Django"."""
    if mention.block.kind == "code":
        return False
    owners = (a or b for a, b in _OWNER.findall(f"{mention.before} {mention.after}"))
    return _LINKED.match(mention.after) is not None or any(
        modules_called(project, name) and is_foreign_module(project, path, name)
        for name in map(str.lower, owners)
    )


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
    return own_words(document, mentions) - (imported - bound)


def _is_foreign_class(project: Project, path: str, mention: Mention) -> bool:
    """As in `click.Command.main`, whose module prose need not import, or ours may re-export."""
    root, *rest = mention.qualifier.split(".")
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
