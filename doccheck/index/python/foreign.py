"""What is known of classes and decorators from outside the repository."""

import importlib
import sys
from functools import cache, singledispatch

from doccheck.index.python.values import Foreign, Value

_INSPECTED = frozenset(
    {"builtins", "abc", "enum", "typing", "collections", "collections.abc", "contextlib"}
)
"""Modules of the standard library whose classes show all their attributes to `dir`."""
_TUPLE_EXTRAS = frozenset({"_asdict", "_field_defaults", "_fields", "_make", "_replace"})
_ENUM_EXTRAS = frozenset({"name", "value", "_name_", "_value_", "__members__"})
_OF_PYTHON_2 = "basestring execfile has_key iteritems iterkeys itervalues raw_input xrange".split()
"""Built-in names that older docs go on using."""
_SYNONYMS = {
    "typing_extensions": "typing",
    "attrs": "attr",
    "pydantic.main": "pydantic",
    "pydantic.v1": "pydantic",
}

PYDANTIC_MODEL = "pydantic.BaseModel"
WITHOUT_CONSTRUCTOR = frozenset({"builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol"})
DATACLASSES = frozenset({"dataclasses.dataclass", "pydantic.dataclasses.dataclass"})
ATTRS_CLASSES = frozenset(
    f"attr.{name}" for name in "s attrs attributes define frozen mutable dataclass".split()
)
PROPERTIES = frozenset(
    {
        "property",
        "cached_property",
        "abstractproperty",
        "classproperty",
        "getter",
        "setter",
        "deleter",
    }
)
CONTEXT_MAKERS = frozenset({"contextlib.contextmanager", "contextlib.asynccontextmanager"})
TRANSPARENT_DECORATORS = CONTEXT_MAKERS | {
    *(f"builtins.{name}" for name in ("staticmethod", "classmethod", "property")),
    *(f"functools.{name}" for name in ("cache", "lru_cache", "cached_property", "total_ordering")),
    "zope.interface.implementer",
    *(f"{home}.python_2_unicode_compatible" for home in ("six", "django.utils.encoding")),
    *(
        f"typing.{name}"
        for name in (
            "overload final override deprecated no_type_check runtime_checkable "
            "dataclass_transform type_check_only"
        ).split()
    ),
    "abc.abstractmethod",
    "warnings.deprecated",
    "enum.unique",
    "enum.verify",
}


def foreign_name(value: Value) -> str:
    """The usual spelling of something foreign, and nothing for anything else."""
    if not isinstance(value, Foreign):
        return ""
    module, _, name = value.name.rpartition(".")
    return f"{_SYNONYMS.get(module, module)}.{name}" if module else name


@cache
def attributes_of(name: str) -> frozenset[str] | None:
    """Those of a foreign base class and its instances, or `None` if they aren't known."""
    module, _, attribute = name.rpartition(".")
    if name == PYDANTIC_MODEL:
        from pydantic import BaseModel

        return frozenset(dir(BaseModel)) | {"Config"}
    if name == "typing.NamedTuple":
        return frozenset(dir(tuple)) | _TUPLE_EXTRAS
    if name == "typing.TypedDict":
        return frozenset(dir(dict))
    found = (
        getattr(importlib.import_module(module), attribute, None) if module in _INSPECTED else None
    )
    found = getattr(found, "__origin__", found)
    if not isinstance(found, type) or attribute in ("Any", "type") or attribute.startswith("User"):
        return None
    inherited = frozenset(key for base in found.__mro__ for key in vars(base))
    return inherited | _ENUM_EXTRAS if module == "enum" else inherited


def is_standard_name(name: str) -> bool:
    """Whether a name is one that Python's own most used modules and types have."""
    return name in _standard_names() or (name.startswith("__") and name.endswith("__"))


@cache
def _standard_names() -> frozenset[str]:
    common = (
        "argparse ast asyncio dataclasses datetime functools inspect io itertools json logging os "
        "pathlib re shutil subprocess sys tempfile threading types unittest.mock warnings"
    )
    # No module exports the types of what these decorators make.
    decorated = (cache(len), singledispatch(len))
    names = {*sys.stdlib_module_names, *_OF_PYTHON_2, *(n for each in decorated for n in dir(each))}
    for module in map(importlib.import_module, (*_INSPECTED, *common.split())):
        # `__all__` rather than `dir`, which grows as submodules are imported.
        for name in getattr(module, "__all__", None) or vars(module):
            found = getattr(module, name, None)
            names.update((name, *(vars(found) if isinstance(found, type) else ())))
    return frozenset(name for name in names if not name.startswith("_"))
