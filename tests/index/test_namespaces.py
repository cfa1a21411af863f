import pytest
from indexing import answer, package_with, project_with, resolved

from doccheck.index.python.references import Reference, Trust, resolve_reference
from doccheck.models import Reason

OVEN = "class Oven: ...\nclass Pot: ...\ndef _cool(): ...\n"


@pytest.mark.parametrize(
    "code",
    [
        "from .ovens import Oven",
        "from kiln.ovens import Oven as Oven",
        "from .ovens import *",
        "from . import ovens\nOven = ovens.Oven",
        "try:\n    from .ovens import Oven\nexcept ImportError:\n    Oven = None",
        '_LAZY = {"Oven": "ovens"}\ndef __getattr__(name):\n'
        "    if name in _LAZY:\n        return load(name)\n    raise AttributeError(name)",
    ],
)
def test_a_name_is_followed_to_its_definition(tmp_path, code):
    project = package_with(tmp_path, code, ovens=OVEN)
    assert resolved(project, "kiln.Oven").value.path == "kiln/ovens.py"
    assert answer(project, "kiln.Furnace") == "missing"


def test_a_star_brings_what_is_listed_or_else_what_is_public(tmp_path):
    code = "from .ovens import *\nfrom .glazes import *"
    glazes = '__all__ = ["mix"]\ndef mix(): ...\ndef sieve(): ...'
    project = package_with(tmp_path, code, ovens=OVEN, glazes=glazes)
    answers = [answer(project, f"kiln.{name}") for name in ("Pot", "_cool", "mix", "sieve")]
    assert answers == ["found", "missing", "found", "missing"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("from clay import *", "unresolved-import"),
        ("def __getattr__(name):\n    return load(name)", "dynamic-attribute"),
        (
            'def __getattr__(name):\n    if name not in ["a"]:\n        return load(name)\n'
            "    raise AttributeError(name)",
            "dynamic-attribute",
        ),
        ("globals().update(load())", "dynamic-attribute"),
    ],
)
def test_a_module_that_may_have_any_name(tmp_path, code, reason):
    assert answer(package_with(tmp_path, code), "kiln.Furnace") == reason


def test_a_compiled_module_may_exist(tmp_path):
    project = project_with(tmp_path, {"kiln/__init__.py": "", "kiln/fast.pyx": ""})
    assert answer(project, "kiln.fast") == "may-be-built"


@pytest.mark.parametrize(
    ("star", "missing"),
    [
        ("from ._compiled import *", "unresolved-import"),
        ("from kiln._compiled import *", "unresolved-import"),
        ("from .glazes import *", "missing"),
    ],
)
def test_a_star_that_leads_back_hides_no_other_stars_names(tmp_path, star, missing):
    code = f"{star}\nfrom .ovens import *"
    project = package_with(tmp_path, code, ovens=OVEN, glazes="from kiln import *")
    assert resolved(project, "kiln.Oven").value.path == "kiln/ovens.py"
    assert answer(project, "kiln.Furnace") == missing


def test_a_name_that_the_repository_imports_its_package_as(tmp_path):
    files = {"kiln/__init__.py": OVEN, "tests/test_a.py": "import kiln as kn\nimport numpy as np"}
    project = project_with(tmp_path, files)
    ours = resolve_reference(project, "README.md", Reference("free", "kn", (".Oven",)))
    assert (ours.resolution.value.name, ours.trust) == ("Oven", Trust.LIKELY)
    for name in ("np", "numpy"):
        theirs = resolve_reference(project, "README.md", Reference("free", name, (".array",)))
        assert theirs.resolution.reason is Reason.FOREIGN


ATTACH = (
    '_NAMES = {"ovens": ["Oven"]}\n{}\n__getattr__, __dir__ = attach(__name__, [], attrs=_NAMES)'
)


@pytest.mark.parametrize(
    ("more", "expected"), [("", "missing"), ("_NAMES.update(more)", "dynamic-attribute")]
)
def test_a_hook_that_is_made_from_tables_serves_only_their_names(tmp_path, more, expected):
    project = package_with(tmp_path, ATTACH.replace("{}", more), ovens=OVEN)
    assert answer(project, "kiln.Pot") == expected
    assert more or resolved(project, "kiln.Oven").value.path == "kiln/ovens.py"


def test_star_imports_of_one_name_hide_the_module_of_that_name(tmp_path):
    code = "try:\n    from .gas import *\nexcept ImportError:\n    from .wood import *"
    modules = {"gas": "def cones(): ...", "wood": "class cones: ...", "cones": ""}
    assert answer(package_with(tmp_path, code, **modules), "kiln.cones.keys") == "ambiguous"
