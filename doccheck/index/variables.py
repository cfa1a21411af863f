"""The environment variables whose names the code derives instead of spelling them out."""

from dataclasses import dataclass, field

from doccheck.index.project import FactReader, Project, look_up, remembered
from doccheck.index.python.facts import Definition
from doccheck.index.python.module_reader import MODULE
from doccheck.index.roles import product_code
from doccheck.index.words import subclasses_of
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr

_READS_ENVIRONMENT = regex(r"environ|getenv|envvar")
_NAME = regex(r"""["']([A-Z][A-Z0-9]*_[A-Z0-9_]+)["']""")
_COMPUTED = regex(
    r"""(?:environ(?:\.get|\.pop)?|getenv)\s*[(\[]\s*(?:f["']|[^)\]\n]{0,200}"""
    r"(?:\+|%|\.format|\.upper))"
    r"|environ\.(?:items|keys)\(|for \w+ in (?:os\.)?environ|\b(?:[dD]ynaconf|donfig|environs"
    r"|from_prefixed_env)\b"
    r"|\b(\w+) = .{0,200}\.upper\(\)\n(?:.*\n){0,3}?.*(?:environ(?:\.get)?|getenv)[(\[]\1\b"
)


@dataclass
class Reads:
    names: list[str] = field(default_factory=list)
    computes_names: bool = False


def _read(text: str, path: str) -> Reads:
    if not any(word in text for word in ("env", "ynaconf", "donfig")):
        return Reads()
    names = _NAME.findall(text) if _READS_ENVIRONMENT.search(text) else []
    return Reads(sorted(set(names)), _COMPUTED.search(text) is not None)


READS = FactReader("variable-reads", Reads, _read, is_quiet=True)


@remembered
def _reads(project: Project) -> dict[str, Reads]:
    return {path: project.facts(READS, path) or Reads() for path in product_code(project)}


@look_up
def variables_read(project: Project, prefix: str) -> dict[str, str]:
    """The variables with a prefix that the product plainly reads, each with a file that does."""
    reads = _reads(project).items()
    return {name: path for path, found in reads for name in found.names if name.startswith(prefix)}


@look_up
def files_computing_names(project: Project, _: str) -> list[str]:
    return [path for path, found in _reads(project).items() if found.computes_names]


@dataclass
class SettingsClass:
    """A subclass of pydantic's `BaseSettings`."""

    name: str
    path: str
    definition: Definition
    prefix: str | None
    """In upper case. `None` if it can't be read off."""
    fields: list[str]
    is_complete: bool

    def variables(self) -> list[str]:
        return [f"{self.prefix or ''}{name.upper()}" for name in self.fields]


@remembered
def settings_classes(project: Project) -> list[SettingsClass]:
    classes: list[SettingsClass] = []
    pending: list[tuple[str, SettingsClass | None]] = [("BaseSettings", None)]
    for base, parent in pending:
        for path, name in subclasses_of(project, base):
            module = project.facts(MODULE, path)
            for dotted, definition in module.definitions() if module else ():
                is_new = all(definition is not other.definition for other in classes)
                if definition.kind == "class" and dotted.endswith(name) and is_new:
                    classes.append(_settings_class(path, definition, parent))
                    pending.append((name, classes[-1]))
    return classes


def _settings_class(
    path: str, definition: Definition, parent: SettingsClass | None
) -> SettingsClass:
    written = _written_prefix(definition)
    prefix = parent.prefix if parent else ""
    if written is not None:
        prefix = written.text.upper() if written.kind == "str" else None
    fields = [
        name
        for name, members in definition.members.items()
        if members[0].kind == "variable" and name != "model_config"
    ]
    bases = [base for base in definition.bases if base.kind != "keyword"]
    is_complete = len(bases) == 1 and (parent is None or parent.is_complete)
    inherited = parent.fields if parent else []
    return SettingsClass(definition.name, path, definition, prefix, inherited + fields, is_complete)


def _written_prefix(definition: Definition) -> Expr | None:
    for config in definition.members.get("Config", ()):
        for member in config.members.get("env_prefix", ()):
            return member.value
    values = [member.value for member in definition.members.get("model_config", ()) if member.value]
    for part in (part for value in (*values, *definition.bases) for part in value.walk()):
        if part.kind == "keyword" and part.text == "env_prefix":
            return part.parts[0]
        if part.kind == "pair" and part.parts[0].text == "env_prefix":
            return part.parts[1]
    return next((value for value in values if value.kind not in ("call", "dict")), None)
