"""Reads the directives by which a module's docstring has Sphinx import and show its names."""

import posixpath

from doccheck.documents.blocks import Block
from doccheck.documents.rst import declarations
from doccheck.documents.sphinx_directives import Directive


class Autodoc:
    def __init__(self, path: str) -> None:
        stem = posixpath.splitext(posixpath.basename(path))[0]
        # `automodule` makes the module current before it inserts the docstring.
        self._module = "." if stem == "__init__" else f".{stem}"

    def blocks(self, directive: Directive) -> list[Block]:
        """One for each name that a directive imports. They must be given in their order."""
        name, argument = directive.name.removeprefix("py:"), directive.argument
        if name in declarations.MODULE_DIRECTIVES:
            self._module = argument.text
        elif name == "autosummary":
            return list(declarations.listed_names(directive, (self._module,)))
        elif declarations.python_use(name) == "import":
            return [declarations.python_term(name, argument, (self._module,))]
        return []
