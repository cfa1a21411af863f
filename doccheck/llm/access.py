"""Which server a model's name leads to, and with which key."""

import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import urlsplit

from doccheck.config import EvaluatorConfig, load_settings
from doccheck.errors import SettingsError

_PROVIDERS = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
}
_SHORTEST_REAL_KEY = 8


@dataclass(frozen=True)
class Model:
    name: str
    """As the user wrote it."""
    protocol: str
    served_as: str
    url: str
    key: str = field(repr=False)
    settings: EvaluatorConfig = field(repr=False)

    def without_key(self, text: str) -> str:
        """A server may echo the key. A local one is given any short word, which is no secret."""
        return text.replace(self.key, "[key]") if len(self.key) >= _SHORTEST_REAL_KEY else text


def settings_or_variables(settings: EvaluatorConfig | None) -> EvaluatorConfig:
    return settings or load_settings(lambda path: None, {})


def open_model(name: str, settings: EvaluatorConfig) -> Model:
    """Raises `SettingsError` if the model can't be used. Nothing is sent yet."""
    protocol, served_as = _split(name)
    if not served_as.strip():
        raise SettingsError("a model's name is empty")
    if protocol == "anthropic" and not find_spec("langchain_anthropic"):
        raise SettingsError(f"the model {name} needs an extra: pip install 'doccheck[anthropic]'")
    url, variable = _PROVIDERS[protocol]
    key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
    if settings.base_url is not None:
        # A provider's own key goes to that provider and nowhere else.
        url = _checked_url(settings.base_url)
        url = url.removesuffix("/v1") if protocol == "anthropic" else url
    else:
        others = {
            _split(other)[0] for other in (*settings.models, settings.extraction_model or name)
        }
        key = os.environ.get(variable, "").strip() or (key if others == {protocol} else "")
        if not key and not settings.dry_run:
            raise SettingsError(
                f"the model {name} needs a key: set {variable}, or name a server with --base-url"
            )
    if not (key.isascii() and key.isprintable()):
        raise SettingsError(f"the key for the model {name} has characters that no key has")
    return Model(name, protocol, served_as, url, key, settings)


def _split(name: str) -> tuple[str, str]:
    prefix, colon, rest = name.partition(":")
    if colon and prefix in _PROVIDERS:
        return prefix, rest
    return "anthropic" if name.startswith("claude") else "openai", name


def _checked_url(url: str) -> str:
    """The messages don't repeat the URL, in case it holds a password."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise SettingsError("the base URL should look like http://localhost:8080/v1")
    if "@" in parts.netloc or parts.query:
        raise SettingsError("the base URL can't hold a password or a query; set DOCCHECK_API_KEY")
    return url.rstrip("/")
