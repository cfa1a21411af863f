"""The optional parts of an install."""

from importlib.util import find_spec

from doccheck.errors import DoccheckError

_MODULES = {
    "graph": ("langgraph", "langgraph.checkpoint.sqlite"),
    "web": ("ddgs", "httpx", "trafilatura"),
}


def require_extra(extra: str, purpose: str) -> None:
    """Raise an error that names the extra, unless it is installed."""
    for module in _MODULES[extra]:
        try:
            is_installed = find_spec(module) is not None
        except ImportError:
            is_installed = False
        if not is_installed:
            raise DoccheckError(
                f"{purpose} needs the extra `{extra}` ({module} is missing); "
                f"install doccheck again as `doccheck[{extra}]`"
            )
