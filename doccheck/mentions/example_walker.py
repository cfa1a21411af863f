"""Walks the statements of a page's examples, and notes each name and call that they use."""

import builtins
import re
import sys

from doccheck.documents import Block, Located
from doccheck.index.python.references import Reference, Trust
from doccheck.mentions.example_uses import Binding, CallUse, NameUse, Page
from doccheck.mentions.snippets import Piece, read_snippet
from doccheck.syntax.expressions import RECEIVERS, Expr
from doccheck.syntax.python_source import Statement
from doccheck.syntax.statements import Parts

MAX_STEPS = 12
Scope = dict[str, Binding]


def walk_examples(page: Page) -> None:
    scope: Scope = {}
    for block in page.blocks:
        if (snippet := read_snippet(block)) is None:
            continue
        page.snippets[block] = snippet
        before = dict(scope)
        for piece in snippet.pieces:
            if isinstance(piece, Piece):
                _Walker(page, block, piece).statements(piece.source.body, scope)
            else:
                for name in re.findall(
                    r"\w+",
                    " ".join(re.findall(r"(?:import|def|class|as) .*|^[\w, ]+=", piece.text)),
                ):
                    scope[name] = Binding(None, block)
        for name, binding in scope.items():
            if before.get(name) is not binding:
                page.bindings.setdefault(name, []).append(binding)
    page.own_names.update(scope)
    # A tutorial may call its own function above the example that defines it.
    own = {Reference("free", name) for name, each in page.bindings.items() if not each[0].is_import}
    page.calls[:] = [call for call in page.calls if call.callee not in own]
    # A function may use an attribute that the example sets further down.
    page.names[:] = [use for use in page.names if not _is_set_by(use.block, use.reference, page)]
    page.calls[:] = [use for use in page.calls if not _is_set_by(use.block, use.callee, page)]


def _is_set_by(block: Block, reference: Reference, page: Page) -> bool:
    """Whether an example assigns to the attribute that a reference ends in."""
    last = reference.steps[-1] if reference.steps else ""
    return last in page.own_names and f"{last} = " in block.text.text.replace("self.", "")


class _Walker:
    def __init__(self, page: Page, block: Block, piece: Piece) -> None:
        self._page, self._block, self._piece = page, block, piece
        self._code = piece.source.text
        for start, end in piece.source.lexed.comments:
            self._code = self._code[:start] + " " * (end - start) + self._code[end:]

    def statements(self, body: list[Statement], scope: Scope) -> None:
        for statement in body:
            self._statement(statement, scope)

    def _statement(self, statement: Statement, scope: Scope) -> None:
        kind, parts = statement.kind, statement.located_parts(self._code)
        if kind in ("def", "class"):
            self._definition(statement, parts, scope)
            return
        if kind == "import":
            self._import(parts, scope)
        elif kind in ("case", "alias"):
            pattern = self._piece.source.code(statement).partition("=")[0]
            for name in re.findall(r"(?<![\w.])\w+(?![\w.(])", pattern):
                self._bind(name, None, scope)
        else:
            declared = self._instance(parts.annotation, scope)
            value = self._value(parts.value, scope) if parts.value else None
            if kind in ("for", "except"):
                value = _then(value, "for" if kind == "for" else "instance")
            for target in parts.targets if kind != "augment" else ():
                self._assign(target, value or declared, scope, _source(parts.value, scope))
            for manager, name_given in parts.items:
                entered = _then(self._value(manager, scope), "with")
                if name_given:
                    self._assign(name_given, entered, scope)
        self.statements(statement.body, scope)

    def _import(self, parts: Parts, scope: Scope) -> None:
        origin = self._module(parts.module, "") if parts.module and not parts.level else None
        if not parts.aliases:
            self._page.has_star_import = True
        for alias in parts.aliases:
            name, renamed, bound = alias.name, alias.renamed, alias.bound
            if not parts.origin:
                module = self._module(name, "" if renamed else name.text)
                reference = module if renamed or module is None else Reference("import", bound)
            elif reference := _then(origin, f".{name.text}"):
                self._use(self._at(name), reference, "" if renamed else bound)
            scope[bound] = Binding(reference, self._block, is_import=True)
            self._page.own_names.add(bound)

    def _module(self, name: Expr, binds: str) -> Reference | None:
        dotted = name.dotted or ""
        if dotted.partition(".")[0] in sys.stdlib_module_names:
            return None
        reference = Reference("import", dotted)
        start = min(part.at for part in name.walk())
        self._use(self._piece.text.slice(start, name.at + len(name.text)), reference, binds)
        return reference

    def _definition(self, statement: Statement, parts: Parts, scope: Scope) -> None:
        for decorator in parts.decorators:
            self._value(decorator, scope)
        self._bind(statement.name, None, scope)
        inner = dict(scope)
        for base in parts.bases:
            self._value(base, scope)
        for param in parts.parameters:
            declared = self._instance(param.annotation, scope)
            if param.default:
                self._value(param.default, scope)
            if not (param.annotation or param.default or param.name in RECEIVERS):
                declared = Reference("object", param.name, trust=Trust.GUESS)
            self._bind(param.name, None if param.kind in ("*", "**") else declared, inner)
        self.statements(statement.body, inner)

    def _assign(
        self, target: Expr, value: Reference | None, scope: Scope, source: str = ""
    ) -> None:
        if target.kind == "name":
            # A bare unbound name on the right is the reader's own variable, whatever it is called.
            self._bind(
                target.text,
                value if value and (value.steps or value.origin == "import") else None,
                scope,
                source,
            )
        elif target.kind == "attr":
            self._page.own_names.add(f".{target.text}")
            self._value(target.parts[0], scope)
        elif target.kind == "index":
            self._value(target, scope)
        else:
            for part in target.parts:
                self._assign(part, None, scope, source)

    def _bind(self, name: str, reference: Reference | None, scope: Scope, source: str = "") -> None:
        scope[name] = Binding(reference, self._block, source=source)
        self._page.own_names.add(name)

    def _instance(self, annotation: Expr | None, scope: Scope) -> Reference | None:
        return _then(self._value(annotation, scope), "instance") if annotation else None

    def _value(self, expr: Expr, scope: Scope) -> Reference | None:
        if expr.kind == "name":
            reference = self._name(expr.text, scope)
            if reference == Reference("free", expr.text) and expr.at >= 0:
                self._page.unbound.append((self._at(expr), self._block))
            return reference
        if expr.kind == "attr":
            reference = _then(self._value(expr.parts[0], scope), f".{expr.text}")
            if reference is None or f".{expr.text}" in self._page.own_names:
                return None
            self._use(self._at(expr), reference)
            return reference
        if expr.kind == "call":
            return self._call(expr, scope)
        if expr.kind == "await":
            return _then(self._value(expr.parts[0], scope), "await")
        if expr.kind == "assign":
            self._assign(expr.parts[0], self._value(expr.parts[1], scope), scope)
            return None
        if expr.kind in ("lambda", "comprehension"):
            loops = [
                name.text
                for part in expr.parts
                if part.kind == "for"
                for name in part.parts[0].walk()
            ]
            scope = scope | dict.fromkeys(
                [*expr.text.split(","), *loops], Binding(None, self._block)
            )
        for part in expr.parts:
            self._value(part, scope)
        return None

    def _name(self, name: str, scope: Scope) -> Reference | None:
        if name not in scope:
            module = next(iter(self._block.scope), "")
            if module.endswith(f".{name}"):
                return Reference("import", module, trust=Trust.LIKELY)  # The page's current one.
            is_anyones = (
                hasattr(builtins, name)
                or name in sys.stdlib_module_names
                or name in (*RECEIVERS, "_")
            )
            return (
                None
                if is_anyones or (self._page.has_star_import and name[0].isupper())
                else Reference("free", name)
            )
        reference, block, is_import, _ = scope[name]
        if block is not self._block and self._page.is_ambiguous(name, self._block):
            return None
        if reference is None or is_import or block is self._block:
            return reference
        if self._page.is_reused(name, self._block):
            return reference.at_most(Trust.GUESS)
        is_far = block.headings[-1:] != self._block.headings[-1:]
        return reference.at_most(Trust.LIKELY) if is_far else reference

    def _call(self, call: Expr, scope: Scope) -> Reference | None:
        function, *arguments = call.parts
        callee = self._value(function, scope)
        for argument in arguments:
            self._value(argument, scope)
        if callee and function.kind in ("name", "attr") and function.at >= 0:
            keywords = [
                (self._at(argument), argument.parts[0], self._string_at(argument.parts[0]))
                for argument in arguments
                if argument.kind == "keyword" and argument.at >= 0
            ]
            given = [argument for argument in call.positional if argument.kind != "ellipsis"]
            is_elided = any(each.kind == "list" and each.render() == "[...]" for each in given)
            # Code that doesn't say it is Python is often a formula or a sketch.
            is_abridged = not self._block.language or self._has_comment(function)
            is_abridged |= is_elided or len(given) + len(keywords) < len(arguments)
            self._page.calls.append(
                CallUse(self._at(function), self._block, callee, len(given), keywords, is_abridged)
            )
        return _then(callee, "()")

    def _has_comment(self, function: Expr) -> bool:
        """A comment among the arguments may stand for more of them."""
        masked, comments = self._piece.source.lexed.masked, self._piece.source.lexed.comments
        inside = (masked[function.at : start] for start, _ in comments if start > function.at)
        before = next(inside, "")
        return before.count("(") > before.count(")")

    def _use(self, where: Located, reference: Reference, binds: str = "") -> None:
        if where.text:
            self._page.names.append(NameUse(where, self._block, reference, binds))

    def _at(self, expr: Expr) -> Located:
        return (
            self._piece.text.slice(expr.at, expr.at + len(expr.text))
            if expr.at >= 0
            else Located("")
        )

    def _string_at(self, value: Expr) -> Located | None:
        is_plain = (
            value.kind == "str"
            and value.at >= 0
            and self._code.startswith(value.text, value.at + 1)
        )
        return (
            self._piece.text.slice(value.at + 1, value.at + 1 + len(value.text))
            if is_plain
            else None
        )


def _source(value: Expr | None, scope: Scope) -> str:
    """The imported module at the start of a chain of attributes, calls and subscripts."""
    while value and value.kind in ("attr", "call", "index", "await"):
        value = value.parts[0]
    if value is None or value.kind != "name" or value.text not in scope:
        return ""
    reference, *_, source = scope[value.text]
    return reference.root if reference and reference.origin == "import" else source


def _then(reference: Reference | None, step: str) -> Reference | None:
    return reference.then(step) if reference and len(reference.steps) < MAX_STEPS else None
