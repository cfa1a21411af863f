"""Decides whether the job uses models, and hands their settings to the check."""

import os
from urllib.parse import urlsplit

from doccheck.action.event import Event
from doccheck.action.inputs import Inputs

_TURN_ON = ("DOCCHECK_MODELS", "DOCCHECK_EXTRACTION_MODEL")
_PROVIDER_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def lacks_its_secret(inputs: Inputs, event: Event) -> bool:
    """Whether a model is named in a run that GitHub gives no key. Elsewhere that is an error."""
    variables = environment(inputs, use_models=True)
    if not event.gets_no_secrets or not variables.get("DOCCHECK_MODELS"):
        return False
    if variables.get("DOCCHECK_API_KEY"):
        return False
    if server := variables.get("DOCCHECK_BASE_URL"):
        return urlsplit(server).hostname not in _LOOPBACK
    return not any(map(variables.get, _PROVIDER_KEYS))


def environment(inputs: Inputs, *, use_models: bool) -> dict[str, str]:
    """The variables of the check. They keep the key off the command line, and the token out."""
    variables = {name: text for name, text in os.environ.items() if not name.startswith("INPUT_")}
    if not use_models:
        return {name: text for name, text in variables.items() if name not in _TURN_ON}
    given = {
        "DOCCHECK_MODELS": ",".join(inputs.models),
        "DOCCHECK_BASE_URL": inputs.base_url,
        "DOCCHECK_API_KEY": inputs.api_key,
    }
    return variables | {name: text for name, text in given.items() if text}
