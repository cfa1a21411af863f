"""Decides whether the job uses models."""

import os
from urllib.parse import urlsplit

from doccheck.cli.action.event import Event
from doccheck.cli.action.inputs import Inputs

KEY_VARIABLE = "DOCCHECK_API_KEY"
_KEY_VARIABLES = (KEY_VARIABLE, "OPENAI_API_KEY", "ANTHROPIC_API_KEY")
_MODEL_VARIABLES = ("DOCCHECK_MODEL",)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def lacks_its_secret(inputs: Inputs, event: Event) -> bool:
    """Whether a model is named in a run that GitHub gives no key. Elsewhere that is an error."""
    is_named = inputs.models or any(map(os.environ.get, _MODEL_VARIABLES))
    has_key = inputs.api_key or any(map(os.environ.get, _KEY_VARIABLES))
    server = urlsplit(inputs.base_url or os.environ.get("DOCCHECK_BASE_URL", "")).hostname
    return bool(is_named) and not has_key and server not in _LOOPBACK and event.gets_no_secrets


def options(inputs: Inputs) -> list[str]:
    server = [f"--base-url={inputs.base_url}"] if inputs.base_url and inputs.models else []
    return [*(f"--model={model}" for model in inputs.models), *server]


def environment(inputs: Inputs, *, use_models: bool) -> dict[str, str]:
    variables = {name: text for name, text in os.environ.items() if not name.startswith("INPUT_")}
    if not use_models:
        return {name: text for name, text in variables.items() if name not in _MODEL_VARIABLES}
    return variables | ({KEY_VARIABLE: inputs.api_key} if inputs.api_key else {})
