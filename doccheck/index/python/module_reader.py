"""The reader of module facts. libcst loads only if some file is not in the cache."""

from dataclasses import dataclass
from functools import lru_cache

from doccheck.index.project import FactReader
from doccheck.index.python import function_parts
from doccheck.index.python.facts import Module


@lru_cache(maxsize=1)  # Both readers ask.
def _read(text: str, path: str) -> Module:
    from doccheck.index.python.collecting import collect

    return collect(text)


MODULE = FactReader("python", Module, _read, parting=function_parts)


@dataclass
class Offer:
    """What `import *` takes from a module. A package may have hundreds, so this loads quickly."""

    names: str = ""
    is_listed: bool = False
    """Whether `__all__` has them all."""
    is_open: bool = False
    stars: tuple[str, ...] = ()


def _read_offer(text: str, path: str) -> Offer:
    module = _read(text, path)
    is_listed = module.exports is not None and not module.exports_are_partial
    others = () if is_listed else (*module.names, *(module.lazy_names or ()))
    names = [*(module.exports or ()), *(name for name in others if not name.startswith("_"))]
    spaced = " ".join(name for name in names if name.isidentifier())
    is_open = module.is_dynamic or bool(module.globals_handed_to)
    return Offer(spaced, is_listed, is_open and not is_listed, module.stars)


OFFER = FactReader("offer", Offer, _read_offer, is_quiet=True)
