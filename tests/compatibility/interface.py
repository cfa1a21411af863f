"""Describes today's interface as JSON, in the form of the release's `interface.json`."""

import dataclasses
import enum
import inspect
import json
import re
import typing
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import yaml
from pydantic import BaseModel
from support import PROJECT_ROOT

import doccheck

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def plain(value):
    """A default as JSON, with no name of a module or of an internal class."""
    if isinstance(value, enum.Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return "<object>"


def parameters(function):
    described = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name in ("self", "cls"):
            continue
        entry = {"kind": parameter.kind.name}
        if parameter.kind.name in POSITIONAL:
            entry["position"] = len(described)
        if parameter.default is not parameter.empty:
            entry["default"] = plain(parameter.default)
        elif not parameter.kind.name.startswith("VAR_"):
            entry["required"] = True
        described[name] = entry
    return described


def function(value):
    return {"async": inspect.iscoroutinefunction(value), "parameters": parameters(value)}


def constructor(cls):
    if issubclass(cls, BaseModel):
        return {
            name: {"required": True}
            if field.is_required()
            else {"default": plain(field.get_default(call_default_factory=True))}
            for name, field in cls.model_fields.items()
        }
    described = parameters(cls.__init__) if is_ours(cls.__init__) else {}
    for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        if field.init and field.default_factory is not dataclasses.MISSING:
            described[field.name]["default"] = plain(field.default_factory())
    return {name: entry for name, entry in described.items() if not name.startswith("_")}


def is_ours(value):
    return (getattr(value, "__module__", None) or "").partition(".")[0] == "doccheck"


def of_class(cls):
    if issubclass(cls, enum.Enum):
        return {"members": {name: member.value for name, member in cls.__members__.items()}}
    if typing.is_typeddict(cls):
        return {"attributes": sorted(cls.__annotations__)}
    attributes, methods = set(), {}
    for base in filter(is_ours, cls.__mro__):
        for name in {*vars(base), *inspect.get_annotations(base)}:
            if name.startswith("_") or name == "model_config":
                continue
            member = inspect.getattr_static(cls, name, None)
            is_field = name in inspect.get_annotations(base)
            if isinstance(member, classmethod | staticmethod):
                methods[name] = function(getattr(cls, name)) | {"on_class": True}
            elif inspect.isfunction(member) and not is_field:
                methods[name] = function(member)
            else:
                attributes.add(name)
    return {
        "parameters": constructor(cls),
        "attributes": sorted(attributes),
        "methods": dict(sorted(methods.items())),
    }


def of_name(name):
    value = getattr(doccheck, name)
    if inspect.isclass(value):
        return of_class(value)
    return function(value) if callable(value) else {}


def output(repo, *arguments):
    done = repo.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def of_command(repo, command):
    """From its help, which is all that a user has."""
    text = output(repo, *command.split(), "--help")
    usage = text.partition("\n\n")[0].partition("[OPTIONS]")[2]
    flags = {}
    rows = re.findall(r"^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)(?: (\S+))?", text, re.MULTILINE)
    for spellings, value in rows:
        *_, long = names = re.split(", | / ", spellings)
        flags[long] = {"spellings": names, "takes_value": bool(value)}
        if "|" in value:
            flags[long]["choices"] = value.strip("[]").split("|")
    return {
        "arguments": re.findall(r"[\w-]+", usage),
        "commands": re.findall(r"^  (\S+)", text.partition("\nCommands:\n")[2], re.MULTILINE),
        "flags": flags,
    }


def commands(repo, names):
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(names, pool.map(lambda name: of_command(repo, name), names), strict=True))


def settings(repo):
    """Each with its default, its choices, and whether a settings file may hold it."""
    in_files = json.loads(output(repo, "schema"))["properties"]
    defaults = doccheck.EvaluatorConfig().model_dump(mode="json", by_alias=True)
    described = {name: {"default": default} for name, default in defaults.items()}
    for name, schema in in_files.items():
        described[name]["in_file"] = True
        if "enum" in schema:
            described[name]["choices"] = schema["enum"]
    return described


def first_column(repo, command):
    return re.findall(r"^\S+", output(repo, command), re.MULTILINE)


def json_report():
    """The fields, with the types that they take, of a report in which every part is filled."""
    span = {"line": 1, "column": 1, "end_line": 1, "end_column": 2}
    claim = {"text": "x", "source_path": "README.md", "span": span, "section": "x"}
    claim |= {"statement": "x", "triplet": ["x", "is", "y"], "scope": "x", "depends_on": ["x"]}
    verdict = {"verdict": "REFUTES", "confidence": 0.9, "explanation": "x"}
    result = {
        "claim": claim,
        **verdict,
        "hint": "x",
        "fix": "y",
        "evidence": [{"source": "x.py", "span": span, "commit": "0" * 40}],
        "votes": [{"model": "x", "round": 1, "weight": 1.0, **verdict}],
    }
    report = doccheck.TruthfulnessReport.model_validate(
        {
            "results": [result],
            "notices": [{"message": "x", "path": "README.md"}],
            "skipped": [{"reason": "x", "where": "x", "files": 1}],
            "usage": {"calls": 1, "cached_calls": 1, "tokens": 1},
        }
    )
    written = json.loads(doccheck.JsonFormatter().format(report))
    return {"format_version": written["format_version"], "fields": dict(fields(written))}


def fields(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from fields(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, f"{path}[]")
    else:
        yield path, "number" if type(value) in (int, float) else type(value).__name__


def action():
    described = yaml.safe_load((PROJECT_ROOT / "action.yml").read_bytes())
    inputs = {
        name: {key: entry[key] for key in ("default", "required") if key in entry}
        for name, entry in described["inputs"].items()
    }
    return {"inputs": inputs, "outputs": list(described["outputs"])}


def hooks():
    listed = yaml.safe_load((PROJECT_ROOT / ".pre-commit-hooks.yaml").read_bytes())
    return {hook["id"]: {"stages": hook["stages"]} for hook in listed}


def breaks(released, today, path=""):
    """Each way in which today's description is no superset of the released one."""
    if isinstance(released, dict) and isinstance(today, dict):
        found = []
        for key, value in released.items():
            if key == "required":
                continue  # What was required may become optional.
            if key not in today:
                found.append(f"{path}/{key} is gone")
            elif key == "default" and value != today[key]:
                found.append(f"{path}/{key} was {value!r} and is {today[key]!r}")
            else:
                found += breaks(value, today[key], f"{path}/{key}")
        return found + [
            f"{path}/{key} is new and required"
            for key, value in today.items()
            if key not in released and isinstance(value, dict) and value.get("required") is True
        ]
    if isinstance(released, list) and isinstance(today, list):
        return [f"{path}/{item} is gone" for item in released if item not in today]
    return [] if released == today else [f"{path} was {released!r} and is {today!r}"]
