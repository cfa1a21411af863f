import pytest
from indexing import project_with

from doccheck.index.python import modules
from doccheck.index.python.values import Foreign, ModuleValue
from doccheck.models import Reason

NAMED = '[project]\nname = "kiln"\n'


@pytest.mark.parametrize("root", ["", "src/", "lib/", "source/", "backend/"])
def test_names_and_files_agree_in_every_layout(tmp_path, root):
    files = {"pyproject.toml": NAMED, f"{root}kiln/__init__.py": "", f"{root}kiln/cli.py": ""}
    project = project_with(tmp_path, files)
    roots = modules.import_roots(project, "")
    assert modules.top_module(project, "kiln", "README.md") == ModuleValue((f"{root}kiln",))
    assert modules.module_file(project, roots, "kiln.cli") == f"{root}kiln/cli.py"
    assert modules.dotted_name(project, modules.module_at(f"{root}kiln/cli.py")) == "kiln.cli"
    assert modules.package_names(project, "") == ["kiln"]


@pytest.mark.parametrize(
    "setting",
    [
        '[tool.setuptools.package-dir]\n"" = "code/py"',
        '[tool.setuptools.packages.find]\nwhere = ["code/py"]',
        '[tool.poetry]\npackages = [{ include = "glaze.py", from = "code/py" }]',
        '[tool.maturin]\npython-source = "code/py"',
    ],
)
def test_a_declared_folder_of_sources(tmp_path, setting):
    project = project_with(tmp_path, {"pyproject.toml": NAMED + setting, "code/py/glaze.py": ""})
    assert modules.top_module(project, "glaze", "README.md") == ModuleValue(("code/py/glaze",))


@pytest.mark.parametrize("path", ["json.py", "utils.py", "tests/__init__.py", "docs/conf.py"])
def test_what_a_reader_would_not_import_from_here(tmp_path, path):
    name = path.removesuffix(".py").partition("/")[0]
    project = project_with(tmp_path, {"pyproject.toml": NAMED, "kiln/__init__.py": "", path: ""})
    assert modules.top_module(project, name, "README.md") == Foreign(name)


def test_a_loose_module_that_a_script_runs(tmp_path):
    manifest = NAMED + '[project.scripts]\nkiln = "main:run"'
    project = project_with(tmp_path, {"pyproject.toml": manifest, "main.py": ""})
    assert modules.top_module(project, "main", "README.md") == ModuleValue(("main",))


def test_the_name_is_read_from_its_own_table(tmp_path):
    manifest = '[project]\nauthors = [\n  {name = "Glaze"},\n]\n"name" = "kiln"\n'
    files = {"pyproject.toml": manifest, "other/__init__.py": "", "kiln.py": "", "glaze.py": ""}
    own = modules.own_packages(project_with(tmp_path, files), "README.md")
    assert own == [ModuleValue(("kiln",)), ModuleValue(("other",))]


def test_the_nearest_project_wins(tmp_path):
    files = {f"{each}/{name}": "" for each in "ab" for name in ("setup.cfg", "core/__init__.py")}
    project = project_with(tmp_path, files)
    assert modules.top_module(project, "core", "b/README.md") == ModuleValue(("b/core",))
    assert modules.top_module(project, "core", "README.md").reason is Reason.AMBIGUOUS
