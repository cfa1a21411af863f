"""Each rule on the pages of a Sphinx project."""

import pytest
from outcomes import outcome, outcomes

CODE = '''
    import argparse
    import os

    class Oven:
        """An oven.

        .. _in-a-docstring:

        .. attribute:: soak
        """

        def __init__(self, size=1):
            self.shelves = os.environ.get("KILN_SHELVES")

        def fire(self, pot, heat=900):
            return pot

    def cool(oven, hours=12):
        return oven

    def main():
        parser = argparse.ArgumentParser(prog="kiln")
        parser.add_argument("--quiet", action="store_true")
        parser.add_argument("--cone", default=6)
        parser.add_argument("--vent")
        parser.parse_args()
'''
FILES = {
    "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln:main"\n',
    "kiln/__init__.py": CODE,
    "kiln/glass.py": "def melt(rod=None): ...\n",
    "kiln/old.py": 'from compat import deprecated\n\ndeprecated({"Rack": "kiln.racks"})\n',
    "kiln/http.py": "PORT = 1\n",
    "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]\n',
    "docs/index.rst": "Kiln\n====\n",
    "docs/guide.rst": ".. _slow-firing:\n\nSlow\n====\n\n.. glossary::\n\n   cone\n      A gauge\n",
}
IN_KILN = ".. currentmodule:: kiln\n\n"


@pytest.fixture
def site(repo):
    repo.commit(FILES).git("switch", "-q", "-c", "work")
    return repo


def page(site, text, conf=""):
    return site.write({"docs/page.rst": text, "docs/conf.py": FILES["docs/conf.py"] + conf})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        (":meth:`Oven.fire`", "Oven.fire", "supported"),
        (":func:`cool`", "cool", "supported"),
        (":meth:`~.Oven.glaze`", "Oven.glaze", "error"),
        ("`~kiln.Oven.glaze`", "kiln.Oven.glaze", "error"),
        (":attr:`Oven.soak`", "Oven.soak", "supported"),
        (":class:`http.cookies.Morsel`", "http.cookies.Morsel", "guessed-owner"),
        (":class:`kiln.old.Rack`", "kiln.old.Rack", "dynamic-attribute"),
        (":class:`kiln.old.Shelf`", "kiln.old.Shelf", "error"),
        (".. function:: melt\n   :module: kiln.glass", "melt", "supported"),
        (":func:`sorted`", "sorted", None),
        (".. autofunction:: warm", "warm", "error"),
        (".. autoclass:: Oven\n   :members: fire, glaze", "glaze", "error"),
        (".. autoclass:: kiln.Oven\n\n   .. autoattribute:: shelves", "shelves", "supported"),
        (".. autosummary::\n\n   ~Oven.fire\n   kiln", "kiln", "supported"),
        (".. automodule:: kiln.glass.melt", "kiln.glass.melt", "warning"),
        (".. automodule:: kiln.glazes", "kiln.glazes", "error"),
        (".. class:: Oven\n\n   .. attribute:: shelve", "shelve", "warning"),
        (".. function:: before_firing(pot)", "before_firing", "guessed-owner"),
        (".. function:: on_open()\n\n:func:`kiln.on_open`", "kiln.on_open", "supported"),
        (".. versionchanged:: 2\n   Not :func:`kiln.warm`.", "kiln.warm", "excused: before-label"),
        ("So::\n\n   kiln.warm(oven)", "warm", "error"),
    ],
)
def test_names(site, text, words, expected):
    assert outcome(page(site, IN_KILN + text), "unknown-name", words) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "rule", "words", "expected"),
    [
        (".. function:: cool(oven[, hours])", "wrong-signature", "hours", "supported"),
        (".. method:: Oven.fire(pot, fuel=None)", "wrong-signature", "fuel", "warning"),
        (".. autoclass:: Oven(Protocol)", "wrong-signature", "Protocol", None),
        (".. function:: cool(oven, hours=lambda a, b: 1)", "wrong-signature", "b", None),
        ("So::\n\n   def f():\n      return [1)", "invalid-syntax", "return [1)", "error"),
        ("So::\n\n   f(a, [b)", "invalid-syntax", "f(a, [b)", None),
        ("So::\n\n   docs/build.py\n   docs/out/", "missing-path", "docs/build.py", None),
        (".. function:: cool()", "wrong-signature", "cool", "warning"),
        (".. function:: main()", "wrong-signature", "main", "supported"),
        (".. autoclass:: Oven([options])", "wrong-signature", "options", "excused: placeholder"),
        ("Pass ``-q/--quiet``.", "unknown-option", "--quiet", "supported"),
        ("Pass the ``-quiet`` option.", "unknown-option", "-quiet", "warning"),
        ("Pass the ``-name`` option.", "unknown-option", "-name", "may-be-foreign"),
        (".. module:: kiln.glass\n\n>>> glass.melt(1, 2)", "invalid-call", "melt", "warning"),
        (".. function:: glass.melt(rod=False)", "wrong-default", "False", "warning"),
        (".. class:: Oven(size=2)", "wrong-default", "2", "error"),
        (".. function:: cool\n\n   :param days: How long.", "unknown-parameter", "days", "error"),
        (
            ".. function:: cool\n\n   :param hours: Defaults to ``6``.",
            "wrong-default",
            "6",
            "error",
        ),
        (">>> from kiln import cool\n>>> cool(1, days=2)", "invalid-call", "days", "error"),
        (".. code-block:: console\n\n   $ kiln --loud", "unknown-option", "--loud", "error"),
        (".. envvar:: KILN_SHELVES", "unknown-environment-variable", "KILN_SHELVES", "supported"),
        (".. envvar:: KILN_SHELFS", "unknown-environment-variable", "KILN_SHELFS", "warning"),
    ],
)
def test_other_rules(site, text, rule, words, expected):
    assert outcome(page(site, IN_KILN + text), rule, words) == expected


@pytest.mark.slow
def test_options_and_their_defaults(site):
    text = ".. program:: kiln\n\n.. option:: --quiet\n.. option:: --vent\n.. option:: {}\n\n   {}"
    page(site, text.format("--cone <N>", "Defaults to 5."))
    assert site.findings() == [("wrong-option-default", "5")]
    page(site, text.format("--cones <N>", "How hot."))
    assert site.findings() == [("unknown-option", "--cones")]


INTERSPHINX = 'extensions += ["sphinx.ext.intersphinx"]\n'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "conf", "expected"),
    [
        (":ref:`Slow-Firing`", "", "supported"),
        (":ref:`in-a-docstring`", "", "supported"),
        (":ref:`fast-firing`", "", "warning"),
        (":ref:`slow-firings`", INTERSPHINX, "may-be-foreign"),
        (":ref:`slow_firing`", INTERSPHINX, "warning"),
        (":ref:`cli-options`", 'extensions.append("sphinx_click")', "may-be-built"),
        (":ref:`cli-options`", "from shared import *", "may-be-foreign"),
        (":term:`Cone`", "", "supported"),
        (":term:`bisque`", "", "warning"),
        (".. confval:: max_heat\n\n:confval:`max_heat`", "", "supported"),
        (".. confval:: max_heat : int\n\n:confval:`max_heat : int`", "", "supported"),
        (".. confval:: max_heat\n\n:confval:`top_heat`", "", "warning"),
        (".. confval:: max_heat\n\n:confval:`testpaths`", INTERSPHINX, "may-be-foreign"),
        (":doc:`/guide`", "", "supported"),
        (":doc:`../guide`", "", "supported"),
        (":doc:`../../guide`", "", "supported"),
        (":doc:`../manual`", "", "error"),
        (":doc:`manual`", INTERSPHINX, "error"),
        (":doc:`manual`", 'redirects = {"manual": "guide.html"}', "unknown-site"),
        (":doc:`api/kiln.http`", "", "unknown-site"),
        (":doc:`shown/plot`", 'sphinx_gallery_conf = {"gallery_dirs": ["shown"]}', "unknown-site"),
        (".. toctree::\n\n   guide.rst", "", "supported"),
        (":download:`../kiln/http.py`", "", "supported"),
        (".. image:: oven.png", "", "error"),
        ("`the club`_", 'rst_epilog = ".. _the club: https://club.example.org"', "supported"),
        ("`the club`_", 'rst_epilog = open("links.txt").read()', "may-be-built"),
        ("`the club`_", "", "warning"),
    ],
)
def test_links(site, text, conf, expected):
    assert [each for _, each in outcomes(page(site, text, conf), "broken-link")] == [expected]


def test_markdown_and_rst_share_their_labels(site):
    site.write({"docs/notes.md": "(from-myst)=\n# Notes\n\n{ref}`slow-firing`\n"})
    page(site, ":ref:`from-myst`", 'extensions += ["myst_parser"]')
    assert [each for _, each in outcomes(site, "broken-link")] == ["supported", "supported"]


def test_an_included_file_links_from_its_host(site):
    site.write({"README.rst": ".. image:: oven.png\n", "docs/oven.png": b""})
    page(site, ".. include:: ../README.rst")
    assert outcomes(site, "broken-link") == [("oven.png", "supported")]


def test_an_include_never_leaves_the_repository(site):
    (site.root.parent / "outside.py").write_text("x = 1")
    page(site, ".. literalinclude:: ../../outside.py\n   :start-after: y")
    found = [each for _, each in outcomes(site, "broken-include")]
    assert found == ["may-be-foreign", "follows-unknown"]


def test_txt_is_read_where_the_settings_say_so(site):
    site.write({"docs/a.txt": ":func:`kiln.warm`\n", "docs/requirements.txt": ":func:`kiln.b`\n"})
    assert site.findings() == []
    site.write({"docs/conf.py": 'extensions = []\nsource_suffix = ".txt"\n'})
    assert site.findings() == [("unknown-name", "kiln.warm")]


def test_a_change_to_the_settings_alone_is_seen_through_the_cache(site):
    page(site, "So::\n\n   kiln.warm(oven)\n")
    assert len(site.report().findings) == 1
    site.write({"docs/conf.py": 'extensions = []\nhighlight_language = "js"\n'})
    assert site.report().findings == []


def test_a_comment_suppresses_the_next_block(site):
    text = ".. doccheck: ignore[unknown-name]\n\n.. autofunction:: kiln.a\n\n:func:`kiln.b`\n"
    assert page(site, text).findings() == [("unknown-name", "kiln.b")]


@pytest.mark.slow
def test_a_page_that_does_not_parse_is_named_and_the_rest_is_checked(site):
    site.write({"docs/deep.rst": "".join("  " * depth + ".. note::\n\n" for depth in range(50))})
    report = page(site, ":func:`kiln.warm`").check()
    assert [notice.path for notice in report.notices] == ["docs/deep.rst"]
    assert len(report.findings) == 1


@pytest.mark.slow
def test_labels_in_a_docstring_are_no_names_of_the_code(site):
    text = '"""Racks.\n\n.. _how_to_stack:\n\nSee :ref:`it <guide:Kiln_Shelves>`.\n"""\n'
    assert site.write({"kiln/racks.py": text}).findings() == []


@pytest.mark.slow
def test_a_setting_in_its_role_is_a_mention(site):
    code = 'DEFAULTS = {"max_heat": 900, "soak_time": 1}\n'
    page(site, "Raise :confval:`max_heat`.").commit({"kiln/settings.py": code})
    site.git("branch", "-f", "main")
    site.write({"kiln/settings.py": code.replace("max_heat", "top_heat")})
    assert site.findings(changed_since="main") == [("stale-name", "max_heat")]


@pytest.mark.slow
def test_a_rename_fails_the_change_and_is_fixed(site):
    page(site, IN_KILN + ".. autofunction:: cool\n\n:func:`~kiln.cool`, :func:`kiln.older`\n")
    site.commit().git("branch", "-f", "main")
    site.write({"kiln/__init__.py": CODE.replace("def cool", "def cool_down")})
    assert site.levels(changed_since="main") == [("error", "cool"), ("error", "kiln.cool")]
    site.run("--changed-since", "main", "--fix")
    assert site.read("docs/page.rst").count("cool_down") == 2


@pytest.mark.parametrize(
    "name",
    ["CHANGES.rst", "docs/changelog.rst", "changelog/12.bugfix.rst", "docs/release/api_1.2.rst"],
)
def test_release_notes_are_not_checked(site, name):
    assert site.write({name: "1.2.0\n=====\n\n:func:`kiln.warm`\n"}).findings() == []


def test_a_variable_may_have_the_name_of_the_current_module(site):
    site.write({"kiln/rack.py": "class Rack:\n    shelves = ()\n"})
    page(site, ".. currentmodule:: kiln.rack\n\nSo::\n\n   print(rack.shelves)\n")
    assert ("shelves", "guessed-owner") in outcomes(site, "unknown-name")


def test_a_declared_option_that_the_code_reads_by_name_was_not_removed(site):
    site.commit({"kiln/pot.py": "class Meta:\n    table = ''\n"})
    site.commit({"kiln/pot.py": "class Meta: ...\ndef f(meta):\n    getattr(meta, 'table')\n"})
    site.write({"docs/page.rst": ".. autoclass:: kiln.pot.Meta\n\n   .. attribute:: table\n"})
    assert ("table", "guessed-owner") in outcomes(site, "unknown-name")


def test_the_current_module_is_no_key_of_the_list_below_it(site):
    names = ["Error", "HeatError", "VentError", "RackError", "DoorError"]
    site.write({"kiln/errors.py": "".join(f"class {name}: ...\n" for name in names)})
    listed = "".join(f".. autoexception:: {name}\n" for name in names[1:])
    page(site, f".. currentmodule:: kiln.errors\n\n{listed}")
    assert outcomes(site, "unknown-entry") == [(name, "supported") for name in names[1:]]


@pytest.mark.parametrize(
    ("note", "count"),
    [
        ("versionchanged:: 3.0 removed, use ``glaze``", 0),
        ("versionremoved:: 3.0", 0),
        ("versionchanged:: 3.0 Removed the argument ``pot``.", 1),
    ],
)
def test_a_directive_may_say_that_its_object_was_removed(site, note, count):
    site.commit({"kiln/pot.py": "def warm_up(): ...\n"}).commit({"kiln/pot.py": ""})
    page(site, f".. module:: kiln.pot\n\n.. function:: warm_up()\n\n   .. {note}\n")
    assert len(site.findings()) == count


@pytest.mark.parametrize(
    ("conf", "count"),
    [
        ("", 1),
        ('extensions = ["sphinx.ext.intersphinx"]', 0),
    ],
)
def test_a_label_without_its_prefix_is_no_word_of_the_code(site, conf, count):
    text = ".. _config-heat:\n\nHeat\n====\n\nSee :ref:`heat`.\n"
    assert len(page(site, text, conf).findings()) == count


@pytest.mark.parametrize(("code", "count"), [("import clay", 0), ("", 1)])
def test_a_respelt_label_may_be_that_of_a_dependency(site, code, count):
    site.write({"kiln/pot.py": code})
    text = ".. _clay_body:\n\nBody\n====\n\nSee :ref:`clay-body`.\n"
    assert len(page(site, text, 'extensions = ["sphinx.ext.intersphinx"]').findings()) == count


@pytest.mark.parametrize(
    ("requirement", "count"),
    [
        ("sphinx==2.2.2", 0),
        ("Sphinx >=3, <5", 0),
        ("sphinx>=3", 1),
        ("sphinx<5.1", 1),
        ("sphinx~=7.2", 1),
        ("sphinx-design==1.0", 1),
    ],
)
def test_an_old_sphinx_looks_for_a_document_in_other_projects(site, requirement, count):
    site.write({"docs/requirements.txt": requirement})
    assert len(page(site, "See :doc:`glossary`.", INTERSPHINX).findings()) == count


@pytest.mark.parametrize("conf", ["", "intersphinx_disabled_reftypes = []"])
def test_a_toctree_never_leads_to_another_project(site, conf):
    site.write({"docs/requirements.txt": "sphinx==2.2.2"})
    text = "See :doc:`glossary`.\n\n.. toctree::\n\n   recipes\n"
    assert page(site, text, INTERSPHINX + conf).findings() == [("broken-link", "recipes")]
