import pytest
from outcomes import outcome, outcomes
from pages import fence, with_kiln, wrong_words

FILES = {"shop/__init__.py": "", "shop/pay.py": "class Card: ...\ndef main(): ..."}


def showing(repo, language, code):
    repo.commit({**FILES, "README.md": f"```{language}\n{code}\n```"})
    return outcomes(repo, "unknown-import-path")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "template"),
    [
        ("python", "PAY = {{'default': '{}'}}"),
        ("toml", 'pay = ["{}"]'),
        ("yaml", "pay:\n  - {}"),
        ("ini", "[pay]\nclass = {}"),
    ],
)
def test_a_path_must_resolve_in_every_kind_of_sample(repo, language, template):
    assert showing(repo, language, template.format("shop.pay.Card")) == [
        ("shop.pay.Card", "supported")
    ]
    assert showing(repo, language, template.format("shop.pay.Cheque")) == [
        ("shop.pay.Cheque", "error")
    ]


@pytest.mark.parametrize(
    ("path", "outcome"),
    [
        ("shop.pay:main", "supported"),
        ("shop.billing.Card", "warning"),
        ("shop.pay.run_once", "warning"),
        ("shop.readthedocs.io", "may-be-foreign"),
    ],
)
def test_how_sure_it_is_depends_on_the_form(repo, path, outcome):
    assert showing(repo, "python", f"use('{path}')") == [(path, outcome)]


def test_files_keys_and_other_projects_paths_are_no_claims(repo):
    code = '"shop.pay.Key" = ["shop.toml", "shop.access", "mine.pay.Card", "shop.pay.Card"]'
    assert showing(repo, "toml", code) == [("shop.pay.Card", "supported")]


@pytest.mark.parametrize(("name", "count"), [("Gas", 0), ("Wood", 1)])
def test_a_setting_in_a_block_without_a_language(repo, name, count):
    page = f"Set this::\n\n    OVEN = 'kiln.ovens.{name}'\n"
    repo.write({"kiln/__init__.py": "", "kiln/ovens.py": "class Gas: ...", "README.rst": page})
    assert repo.findings() == [("unknown-import-path", f"kiln.ovens.{name}")] * count


def test_a_string_in_inline_code(repo):
    page = "Add `'kiln.glazes.{}'` to the list."
    assert wrong_words(repo, "", page.format("Tin"), glazes="class Tin: ...") == []
    assert wrong_words(repo, "", page.format("Lead")) == ["kiln.glazes.Lead"]


@pytest.mark.parametrize(
    "shown",
    [
        "<kiln.{}.PotError object at 0x1>",
        "kiln.{}.PotError: It broke",
    ],
)
@pytest.mark.parametrize(("module", "expected"), [("errors", "supported"), ("pots", "warning")])
def test_a_class_in_the_output_of_a_session(repo, shown, module, expected):
    page = fence(f">>> fire()\n{shown.format(module)}", "pycon")
    with_kiln(repo, "", page, errors="class PotError(Exception): ...", pots="SIZE = 1")
    assert outcome(repo, "unknown-import-path", f"kiln.{module}.PotError") == expected


@pytest.mark.parametrize(("function", "count"), [("logging.getLogger", 0), ("load", 1)])
def test_the_name_of_a_logger_is_no_path(repo, function, count):
    page = fence(f"{function}('kiln.plugins.hello')")
    assert len(with_kiln(repo, "", page, plugins="").findings()) == count


@pytest.mark.parametrize(("name", "count"), [("Sample", 0), ("Pot", 1)])
def test_a_doctests_own_class_has_the_module_for_its_home(repo, name, count):
    code = f'''
        def path_of(cls):
            """Gives its path.

            >>> class Sample: pass
            >>> path_of(Sample) == 'kiln.{name}'
            True
            """
    '''
    assert len(with_kiln(repo, code).findings()) == count


def test_a_host_that_starts_like_a_module(repo):
    page = fence('connect("kiln.server.net", "kiln.server.main")')
    assert wrong_words(repo, "", page, server="") == ["kiln.server.main"]


@pytest.mark.parametrize(
    ("path", "count"), [("kiln:Identifier", 0), ("kiln:Ovenn", 1), ("kiln:Furnace", 1)]
)
def test_a_name_in_a_namespace_of_xml(repo, path, count):
    code = "class Oven: ...\nTERMS = ['kiln:Identifier']"
    page = f'```json\n{{"type": "{path}"}}\n```'
    assert len(repo.write({"kiln/__init__.py": code, "README.md": page}).findings()) == count


def test_a_class_that_a_session_shows_may_have_been_made(repo):
    page = "```pycon\n>>> make()\n<class 'kiln.pots.Vase'>\n```"
    repo.write({"kiln/__init__.py": "", "kiln/pots.py": "class Pot: ...", "README.md": page})
    assert repo.levels() == [("warning", "kiln.pots.Vase")]
