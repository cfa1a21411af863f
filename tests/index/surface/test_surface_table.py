import pytest

from doccheck.index.opening import open_project
from doccheck.index.surface import table
from doccheck.index.surface.entry import Kind, Nature


def rows(repo, code, path="kiln/a.py"):
    repo.write({"kiln/__init__.py": "", path: code})
    entries = table.entries_in(open_project(repo.root), path)
    return [(entry.kind, entry.qualified_name, entry.value) for entry in entries]


@pytest.mark.parametrize(
    ("code", "row"),
    [
        ("def save(mode=0o644): ...", (Kind.PARAMETER, "save.mode", "0o644")),
        ("class A:\n    heat: int = Field(9, gt=0)", (Kind.ATTRIBUTE, "A.heat", "9")),
        (
            "class A:\n    def f(self):\n        self.heat = None",
            (Kind.ATTRIBUTE, "A.heat", "None"),
        ),
        ("N = int(os.getenv('KILN_N', 4))", (Kind.CONSTANT, "N", "4")),
        ("def f():\n    return os.environ.get('HOME', '/')", (Kind.VARIABLE, "f.HOME", "'/'")),
        ("D = {'oven': {'heat': 9, }}", (Kind.KEY, "D.oven.heat", "9")),
        ("HEAT = 'heat'\nD = {HEAT: 9}", (Kind.KEY, "D.heat", "9")),
        ("D = [('heat', Type(int, default=9))]", (Kind.KEY, "D.heat", "Type(int, default=9)")),
        ("sub.add_argument('-n', '--count', default=3)", (Kind.FLAG, "sub.--count", "3")),
        ("@option('--wet/--dry')\ndef go(): ...", (Kind.FLAG, "go.--dry", "")),
        ("s = Switch(['-s', '--skip'])", (Kind.FLAG, "s.--skip", "")),
        ("@app.command('view')\ndef go(): ...", (Kind.COMMAND, "go.view", "")),
        ("def f(how: Literal['a', 'b'] | None): ...", (Kind.CHOICE, "f.how.b", "")),
        ("add_argument('--how', choices=['a', 'b'])", (Kind.CHOICE, "--how.b", "")),
    ],
)
def test_an_entry_has_its_kind_its_owner_and_its_value_as_written(repo, code, row):
    assert row in rows(repo, code)


def test_a_schema_gives_its_properties_and_not_its_own_words(repo):
    schema = '{"properties": {"how": {"default": "a", "enum": ["a"]}}, "type": "object"}'
    assert rows(repo, schema, "kiln.schema.json") == [
        (Kind.KEY, "how", "'a'"),
        (Kind.CHOICE, "how.a", ""),
    ]


def test_a_manifest_gives_scripts_and_the_lowest_version_of_each_requirement(repo):
    manifest = """
        [project]
        name = "kiln"
        scripts = {potter = "kiln:main"}
        dependencies = ["Django>=4.2; os_name == 'nt'", "django>=3.10"]
    """
    assert rows(repo, manifest, "pyproject.toml") == [
        (Kind.SCRIPT, "potter", "'kiln:main'"),
        (Kind.REQUIREMENT, "django", "'3.10'"),
    ]


def test_a_flag_for_another_program_is_loose(repo):
    code = "def f(p):\n    p.add_argument('--wet')\n    run(['git', '--quiet'])"
    project = open_project(repo.write({"kiln/__init__.py": code}).root)
    flags = [e for e in table.entries_in(project, "kiln/__init__.py") if e.kind is Kind.FLAG]
    assert {e.name: Nature.LOOSE in e.nature for e in flags} == {"--wet": False, "--quiet": True}


def test_a_module_that_does_not_parse_has_no_known_surface(repo):
    project = open_project(repo.write({"kiln/__init__.py": "def f(:"}).root)
    assert table.entries_in(project, "kiln/__init__.py") is None
