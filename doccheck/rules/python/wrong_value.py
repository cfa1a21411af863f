"""A value that a parameter doesn't allow."""

import re
from collections.abc import Iterator

from doccheck.documents import Document, Located
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.allowed_values import compared_strings, strings_for
from doccheck.index.python.callees import Callee, CalleeReference, resolve_callee
from doccheck.index.python.references import Trust
from doccheck.index.python.values import Unknown
from doccheck.index.spelling import is_one_edit
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.mentions.entries import Entry, entries
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.python.sample_values import sample_value_claims
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
from doccheck.rules.query import Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.call_sites import Extent

_ITEM = r"""(?:`{1,2}["']?[\w.-]+["']?`{1,2}|"[\w.-]+"|'[\w.-]+')"""
_INTRODUCTION = (
    r"(?:(?:one|any) of|either|(?:can|must|may|should) be|(?:options|choices|values)(?: are"
    r"| include)?|accepts)"
    r"(?: the following)?:?\s*[\[({]?|^\{"
)
_LIST = regex(
    rf"(?i:{_INTRODUCTION})\s*(?P<items>{_ITEM}(?:(?: \([^()]*\))?(?:,?\s+(?:or|and)\s+|\s*[,"
    rf"|/]\s*){_ITEM})+)"
)
_NOT_STRINGS = regex(r"None|True|False|true|false|null|[\d.]+|\w+\.\w+|str|int|bool|float")
_WITH_A_BLANK = regex(r"([\w.:-]+)[\[<{*]")
MAX_LISTED = 8


def find(document: Document) -> Iterator[Claim]:
    for page in pages(document):
        for call in page.calls:
            for name, _, value in call.keywords:
                if value and re.fullmatch(r"[\w-]+", value.text):
                    query = ValueAllowed(
                        callee=CalleeReference(document.path, candidates=(call.callee,)),
                        name=name.text,
                        value=value.text,
                    )
                    yield document.claim(
                        RULE.id,
                        value,
                        call.block,
                        query,
                        f"{name.text}={value.text}",
                        excuses=excuses_at(document, call.block, value),
                    )
    yield from ValuesAllowed.claims(RULE.id, document)
    yield from sample_value_claims(RULE.id, document)
    for entry in entries(document):
        values = list(_listed_values(entry))
        for value in values:
            query = ValueAllowed(
                callee=entry.callee(document),
                name=entry.plain_name,
                value=value.text,
                listed=tuple(each.text for each in values[:MAX_LISTED]),
            )
            yield document.claim(
                RULE.id,
                value,
                entry.block,
                query,
                f"{entry.plain_name}={value.text}",
                excuses=entry.excuses,
            )


def _listed_values(entry: Entry) -> Iterator[Located]:
    for text in entry.texts:
        if listed := _LIST.search(text.text):
            items = text.group(listed, "items")
            outside_remarks = re.sub(r"\([^()]*\)", lambda remark: " " * len(remark[0]), items.text)
            values = (
                items.group(item).strip("`'\"") for item in re.finditer(_ITEM, outside_remarks)
            )
            yield from (value for value in values if not _NOT_STRINGS.fullmatch(value.text))


class ValuesAllowed(TypeChecked):
    """The strings that go by position, or to a callee that takes a type checker to find."""

    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        if diagnostic.fault is not Fault.ARGUMENT_TYPE:
            return
        (start, end), name = diagnostic.extent, diagnostic.parameter
        if string := re.fullmatch(
            r"""["']([\w-]+)["']""", self.words(diagnostic, diagnostic.extent)
        ):
            query = ValueAllowed(callee=self.callee(diagnostic), name=name, value=string[1])
            yield Suspect(Extent(start + 1, end - 1), query, f"{name}={string[1]}")


class ValueAllowed(Query):
    callee: CalleeReference
    name: str
    value: str
    listed: tuple[str, ...] = ()
    """The start of the list in which prose gives it, by an enum member's name or by its value."""

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee, self.name)
        if isinstance(target, Unknown):
            return unresolved(target)
        slots = target.slots(self.name)
        options = [strings_for(project, slot) for slot in slots]
        if not options or None in options or not any(options):
            unlisted = f"the code doesn't list the values of `{self.name}`"
            return self._slip(project, target) or unknown(unlisted, Reason.UNDECLARED)
        allowed = {value for listed in options for value in listed or ()}
        lowered = {value.lower() for value in allowed}
        if self.value.lower() in lowered:
            return found(target.place(project, self.name), inferred=target.trust < Trust.SURE)
        if len(self.listed) > 2 and not {each.lower() for each in self.listed} & lowered:
            return unknown("the list may be of something else", Reason.GUESSED_OWNER)
        if self.listed and self.value in target.parameter_names:
            return unknown("it names another parameter", Reason.GUESSED_OWNER)
        stems = (blank[1] for value in allowed if (blank := _WITH_A_BLANK.match(value)))
        if self.value.startswith(tuple(stems)):
            return unknown("one of the values is a pattern", Reason.COMPUTED)
        is_enforced = slots[-1].among is not None
        is_near = words.file_uses(project, slots[-1].path, self.value)
        if target.trust is Trust.GUESS or (is_near and not (self.listed and is_enforced)):
            return unknown("the code may take more values than it declares", Reason.USED_ELSEWHERE)
        # Nothing holds callers to an annotation, and the code's own may pass this value.
        may_be_passed = not is_enforced and bool(words.users_of(project, self.value))
        shown = ", ".join(f"`{value}`" for value in sorted(allowed)[:MAX_LISTED])
        return absent(
            f"`{self.name}` of {target.label} is one of "
            f"{shown}{', ...' * (len(allowed) > MAX_LISTED)}, not `{self.value}`",
            resolving.place_of(project, slots[-1].path, slots[-1].source),
            inferred=target.trust < Trust.SURE or bool(self.listed) or may_be_passed,
            suggestion=words.nearest(self.value, allowed),
        )

    def _slip(self, project: Project, target: Callee) -> Evidence | None:
        """A string that no code has, a letter from one that the parameter is compared with."""
        tested = (
            each for slot in target.slots(self.name) for each in compared_strings(project, slot)
        )
        meant = next((each for each in tested if is_one_edit(self.value, each)), None)
        if meant is None or meant.lower() == self.value.lower() or re.search(r"\d", self.value):
            return None
        if words.users_of(project, self.value):
            return None
        summary = (
            f"`{self.name}` of {target.label} may be `{meant}`, and no code has `{self.value}`"
        )
        return absent(summary, target.place(project, self.name), inferred=True, suggestion=meant)


RULE = Rule(
    id="wrong-value",
    summary="A value is not among those that the parameter allows.",
    explanation="""
        Checks strings against a parameter's `Literal` or enum type, or the list outside which the
        function raises: keyword arguments in examples, which give an error, and the values that a
        description lists after words such as "one of", which give a warning. A list that leaves a
        value out is fine. Where the code lists no values, a string that it has nowhere is a warning
        if it is a letter from one that the parameter is compared with. So is one that only an
        annotation rules out, and that other code has.

        A string in a TOML, YAML, JSON or INI sample is a warning if its key is one of a model or a
        schema that lists other values, and the product's code has it nowhere.
    """,
    example=Example(
        files={
            "kiln/__init__.py": """
                from typing import Literal

                def glaze(finish: Literal["matte", "gloss"]): ...
            """
        },
        wrong="""
            ```python
            from kiln import glaze

            glaze(finish="satin")
            ```
        """,
        right="""
            ```python
            from kiln import glaze

            glaze(finish="matte")
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
