"""Tells a mention that a page takes from another project."""

import sys

from doccheck.index.project import Project
from doccheck.index.python import modules
from doccheck.index.python.values import Foreign
from doccheck.mentions.occurrences import Form, Mention

_PASS_KEYWORDS_ON = ("partial", "replace", "evolve")


def is_foreign(project: Project, path: str, mention: Mention) -> bool:
    """Whether what it is imported from, taken from or passed to is another project's."""
    if mention.form is Form.IMPORTED:
        return is_foreign_module(project, path, mention.qualifier or mention.word)
    if mention.form is Form.MEMBER:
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


def is_foreign_module(project: Project, path: str, module: str) -> bool:
    top = module.partition(".")[0]
    return not top or isinstance(modules.top_module(project, top, path), Foreign)
