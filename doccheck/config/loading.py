"""Merges flags, variables and the settings file, in that order of precedence."""

import difflib
import io
import os
import tomllib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_origin

from pydantic import BaseModel, ValidationError

from doccheck.config.settings import UNTRACKED_ONLY, EvaluatorConfig
from doccheck.errors import SettingsError, UnreadableFileError

VARIABLE_PREFIX = "DOCCHECK_"
OWN_FILE = "doccheck.toml"
SETTINGS_FILES = (OWN_FILE, "pyproject.toml")
"""Only the first that the root has is read."""


def load_settings(
    read: Callable[[str], str | None], flags: Mapping[str, Any], dotenv: str | None = None
) -> EvaluatorConfig:
    """The settings in force.

    Args:
        read: Gives the text of a file at the root, or `None` if there is none.
        flags: Values from the command line. `None` stands for not given.
        dotenv: The text of an untracked `.env` file.
    """
    file_name, from_file = _read_file(read)
    for key in from_file:
        if key.replace("-", "_") in UNTRACKED_ONLY:
            variable = VARIABLE_PREFIX + key.replace("-", "_").upper()
            raise SettingsError(
                f"{file_name}: `{key}` can't be set from the repository; use {variable}"
            )
    settings = _validate(file_name, from_file)
    variables = _from_variables(environment(dotenv))
    return with_flags(
        _overlay(settings, _validate(f"{VARIABLE_PREFIX}* variables", variables)), flags
    )


def with_flags(settings: EvaluatorConfig, flags: Mapping[str, Any]) -> EvaluatorConfig:
    given = {name: value for name, value in flags.items() if value is not None}
    return _overlay(settings, _validate("options", given))


def _overlay(settings: EvaluatorConfig, layer: EvaluatorConfig) -> EvaluatorConfig:
    return settings.model_copy(
        update={name: getattr(layer, name) for name in layer.model_fields_set}
    )


def environment(dotenv: str | None) -> dict[str, str]:
    """The process's variables, over those of a `.env` file."""
    if not dotenv or VARIABLE_PREFIX not in dotenv:
        return dict(os.environ)
    from dotenv import dotenv_values

    from_file = dotenv_values(stream=io.StringIO(dotenv), interpolate=False)
    ours = {k: v for k, v in from_file.items() if v and k.startswith(VARIABLE_PREFIX)}
    return ours | dict(os.environ)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause that suggests the nearest known word, or nothing."""
    nearest = difflib.get_close_matches(word, sorted(known), n=1)
    return f"; did you mean `{nearest[0]}`?" if nearest else ""


def _read_file(read: Callable[[str], str | None]) -> tuple[str, dict[str, Any]]:
    for name in SETTINGS_FILES:
        if (table := settings_table(name, read)) is not None:
            return name, table
    return "", {}


def settings_table(name: str, read: Callable[[str], str | None]) -> dict[str, Any] | None:
    """What one of `SETTINGS_FILES` sets, or `None` if it is missing or says nothing of doccheck."""
    try:
        text = read(name)
        # A broken pyproject.toml that holds no settings of ours is not ours to refuse.
        if text is None or (name != OWN_FILE and "doccheck" not in text):
            return None
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, UnreadableFileError, RecursionError) as error:
        raise SettingsError(f"{name}: {error}") from error
    if name != OWN_FILE or list(table) == ["tool"]:
        tools = table.get("tool", {})
        table = tools.get("doccheck", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise SettingsError(f"{name}: `tool.doccheck` must be a table")
    return table


def _from_variables(variables: Mapping[str, str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, field in EvaluatorConfig.model_fields.items():
        if text := variables.get(VARIABLE_PREFIX + name.upper()):
            is_list = get_origin(field.annotation) is tuple
            values[name] = [item.strip() for item in text.split(",")] if is_list else text
    return values


def _validate(origin: str, values: Mapping[str, Any]) -> EvaluatorConfig:
    try:
        return EvaluatorConfig.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        location = [str(part) for part in problem["loc"]]
        key = ".".join(location)
        if problem["type"] == "extra_forbidden":
            hint = did_you_mean(location[-1], _keys_at(location[:-1]))
            raise SettingsError(f"{origin}: unknown setting `{key}`{hint}") from error
        reason = problem["msg"].replace("valid tuple", "list").replace("Input should", "should")
        raise SettingsError(f"{origin}: `{key}` {reason}, not {problem['input']!r}") from error


def _keys_at(tables: list[str]) -> list[str]:
    model: type[BaseModel] = EvaluatorConfig
    for table in tables:
        field = model.model_fields.get(table.replace("-", "_"))
        if field and isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            model = field.annotation
    return [name.replace("_", "-") for name in model.model_fields]
