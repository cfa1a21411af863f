"""Reads the versioned JSON files that users commit."""

import json
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from doccheck.errors import SettingsError

Model = TypeVar("Model", bound=BaseModel)


def parse_versioned(text: str, name: str, model: type[Model], newest: int) -> Model:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = (
            "it has an unresolved merge conflict"
            if "\n=======" in text
            else f"it is not JSON ({error})"
        )
        raise SettingsError(f"{name}: {cause}") from error
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise SettingsError(f"{name}: it has no format version: `version` must be a whole number")
    if version > newest:
        raise SettingsError(
            f"{name}: its format is version {version}, and this doccheck reads up to "
            f"{newest}; upgrade doccheck"
        )
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        raise SettingsError(
            f"{name}: `{'.'.join(map(str, problem['loc']))}`: {problem['msg']}"
        ) from error
