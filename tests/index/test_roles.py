import pytest
from indexing import project_with
from notebooks import markdown, notebook

from doccheck.index.roles import Role, placement_of, role_of

FILES = {
    "pyproject.toml": '[project]\nname = "kiln"\n',
    "kiln/__init__.py": "",
    "README.md": "",
    "docs/user.md": "",
    "docs/en/index.md": "",
    "guide/index.md": "",
    "joss/paper.bib": "",
    "site/v1/a.md": "",
    "site/v2/a.md": "",
    "client/.openapi-generator-ignore": "",
}


def placed(tmp_path, path, text="", others=None):
    return placement_of(project_with(tmp_path, FILES | {path: text} | (others or {})), path)


@pytest.mark.parametrize(
    ("path", "role", "where"),
    [
        ("CHANGELOG.md", Role.RELEASE_NOTES, None),
        ("plugins/a/HISTORY.md", Role.RELEASE_NOTES, None),
        ("IMPROVEMENTS.md", Role.PROPOSAL, None),
        ("OVEN_HISTORY.md", Role.RELEASE_NOTES, None),
        ("docs/old-guide/pots.md", Role.OLD_VERSION, "docs/old-guide/"),
        ("docs/intro-old/pots.md", Role.OLD_VERSION, "docs/intro-old/"),
        ("docs/3.0-announcement.md", Role.RELEASE_NOTES, None),
        ("docs/release-notes/next.md", Role.RELEASE_NOTES, "docs/release-notes/"),
        ("docs/change_log/old.md", Role.RELEASE_NOTES, "docs/change_log/"),
        ("docs/changelog-v1.md", Role.RELEASE_NOTES, None),
        ("docs/api_changes.md", Role.RELEASE_NOTES, None),
        ("benchmarks/samples/links.md", Role.TEST_DATA, "benchmarks/samples/"),
        ("docs/Kiln-4.2.0rc1.rst", Role.RELEASE_NOTES, None),
        ("joss/paper.md", Role.POST, None),
        ("docs/2014-news.md", Role.RELEASE_NOTES, None),
        ("docs/upgrades.md", Role.MIGRATION_GUIDE, None),
        ("v3-notes/cache.md", Role.PROPOSAL, "v3-notes/"),
        ("examples/updating/from_1.py", Role.MIGRATION_GUIDE, "examples/updating/"),
        ("kiln/locale/de/docs/pots.rst", Role.TRANSLATION, "kiln/locale/"),
        ("bundled_libs/clay/mud.py", Role.VENDORED, "bundled_libs/"),
        ("talks/2015.07.meetup/slides.rst", Role.POST, "talks/"),
        ("docs/2023_summit_notes.md", Role.POST, None),
        ("docs/kigs/kig-026.rst", Role.PROPOSAL, "docs/kigs/"),
        ("docs/.ipynb_checkpoints/a.md", Role.GENERATED, "docs/.ipynb_checkpoints/"),
        ("docs/migration.md", Role.MIGRATION_GUIDE, None),
        ("docs/transition_to_kiln_v1.0.md", Role.MIGRATION_GUIDE, None),
        ("docs/reference/migrating-to-v2.md", Role.MIGRATION_GUIDE, None),
        ("docs/rfcs/cache.md", Role.PROPOSAL, "docs/rfcs/"),
        ("notes/cache-plan.md", Role.PROPOSAL, None),
        ("kep/kep-002.rst", Role.PROPOSAL, "kep/"),
        ("docs/kips/0007-cache.md", Role.PROPOSAL, "docs/kips/"),
        ("docs/zh-hant/index.md", Role.TRANSLATION, "docs/zh-hant/"),
        ("guide/pt-br/docs/index.md", Role.TRANSLATION, "guide/pt-br/"),
        ("guide/ja/index.md", Role.TRANSLATION, "guide/ja/"),
        ("guide/KOR_docs/index.md", Role.TRANSLATION, "guide/KOR_docs/"),
        ("guide/docs-fr/index.md", Role.TRANSLATION, "guide/docs-fr/"),
        ("docs/old_stuff/install.md", Role.OLD_VERSION, "docs/old_stuff/"),
        (".planning/phase-1/summary.md", Role.PROPOSAL, ".planning/"),
        ("shop/tests.py", Role.TEST, None),
        ("demo/build/lib/app/views.py", Role.GENERATED, "demo/build/lib/"),
        ("AUTHORS.rst", Role.RELEASE_NOTES, None),
        ("docs/blueprints/BP003.rst", Role.PROPOSAL, "docs/blueprints/"),
        ("README.pt-br.md", Role.TRANSLATION, None),
        ("README-id.md", Role.TRANSLATION, None),
        ("docs/user.id.md", Role.TRANSLATION, None),
        ("site/v1/a.md", Role.OLD_VERSION, "site/v1/"),
        ("web/versioned_docs/version-1.2/a.md", Role.OLD_VERSION, "web/versioned_docs/"),
        ("notes/2024-01-05-launch.md", Role.POST, None),
        ("kiln/_vendor/six.py", Role.VENDORED, "kiln/_vendor/"),
        ("docs/_themes/clay/intro.md", Role.VENDORED, "docs/_themes/"),
        ("venv/six/__init__.py", Role.VENDORED, "venv/"),
        ("deps/clay/README.md", Role.VENDORED, "deps/"),
        ("subprojects/clay/build.py", Role.VENDORED, "subprojects/"),
        ("archive/__init__.py", Role.OLD_VERSION, "archive/"),
        ("kiln/templates/app/main.py", Role.TEMPLATE, "kiln/templates/"),
        ("client/docs/Pet.md", Role.GENERATED, "client/"),
        ("tests/cases/page.md", Role.TEST_DATA, "tests/"),
        ("tests/helpers.py", Role.TEST, "tests/"),
        ("kiln/tests/__init__.py", Role.TEST, "kiln/tests/"),
        ("kiln/conftest.py", Role.TEST, None),
        ("examples/shop/tests/helpers.py", Role.TEST, "examples/shop/tests/"),
        ("docs/examples/testing/app.py", Role.EXAMPLE, "docs/examples/"),
        ("docs/conf.py", Role.TOOLING, "docs/"),
        ("setup.py", Role.TOOLING, None),
    ],
)
def test_a_role_that_the_path_tells(tmp_path, path, role, where):
    assert placed(tmp_path, path) == (role, where or path)


@pytest.mark.parametrize(
    "path",
    [
        "docs/en/index.md",
        "it/README_ci.md",
        "api/v1/a.md",
        "tests/README.md",
        ".agents/skills/x/SKILL.md",
        "docs/commands/changelog.md",
        "docs/commands/migrate.md",
        "docs/reference/pep621.md",
        "docs/query-plan.md",
        "docs/api/History.md",
        "docs/1.1-installing.md",
        "docs/user-id.md",
        "docs/shades/paper.md",
    ],
)
def test_a_page_of_the_manual_with_a_misleading_name(tmp_path, path):
    assert placed(tmp_path, path, "# Using it\n\n## Options\n").role is Role.MANUAL


@pytest.mark.parametrize(
    ("path", "heading", "role"),
    [
        ("docs/changelog.md", "[1.2.0] - 2024-01-05", Role.RELEASE_NOTES),
        ("docs/history.md", "Version 1.2", Role.RELEASE_NOTES),
        ("docs/history.md", "Unreleased", Role.RELEASE_NOTES),
        ("docs/releases.md", "Release Highlights", Role.RELEASE_NOTES),
        ("docs/releases.md", "Release steps", Role.MANUAL),
        ("docs/history.md", "1.2 Going back a step", Role.MANUAL),
        ("docs/cache-plan.md", "Phase 1: the store", Role.PROPOSAL),
    ],
)
def test_headings_confirm_a_name(tmp_path, path, heading, role):
    assert placed(tmp_path, path, f"# Title\n\n## {heading}\n").role is role


@pytest.mark.parametrize(
    "name", ["venv", "test", "testing", "archive", "fixtures", "templates", "examples"]
)
@pytest.mark.parametrize("parent", ["kiln/", "src/"])
def test_a_shipped_package_is_the_product(tmp_path, parent, name):
    package = {f"{parent}{name}/__init__.py": ""}
    assert placed(tmp_path, f"{parent}{name}/core.py", "", package).role is Role.PRODUCT


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("pyproject.toml", '[project]\nname = "Archive"'),
        ("pyproject.toml", '[tool.setuptools]\npackages = ["archive", "archive.zip"]'),
        ("pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["archive"]'),
        ("pyproject.toml", '[tool.poetry]\npackages = [{ include = "archive" }]'),
        ("pyproject.toml", '[tool.flit.module]\nname = "archive"'),
        ("setup.cfg", "[options]\npackages =\n  kiln\n  archive"),
        ("setup.py", 'setup(packages=["archive"])'),
    ],
)
def test_a_top_level_package_that_a_manifest_names(tmp_path, manifest, text):
    assert placed(tmp_path, "archive/__init__.py", "", {manifest: text}).role is Role.PRODUCT


@pytest.mark.parametrize(
    ("others", "role"), [(["client", "mocks"], Role.PRODUCT), (["test_b"], Role.TEST)]
)
def test_helpers_for_tests_are_told_from_tests(tmp_path, others, role):
    files = {f"kiln/test/{name}.py": "" for name in ("__init__", *others)}
    assert placed(tmp_path, "kiln/test/test_case.py", "", files).role is role


@pytest.mark.parametrize(
    ("path", "role"),
    [
        ("docs/templates/index.md", Role.MANUAL),
        ("docs/templates/starter.md", Role.TEMPLATE),
        ("docs/upgrade.md", Role.MANUAL),
        ("docs/rfcs/cache.md", Role.PROPOSAL),
        ("docs/v2/a.md", Role.MANUAL),
        ("docs/v1/a.md", Role.OLD_VERSION),
    ],
)
def test_the_navigation_comes_before_the_name(tmp_path, path, role):
    settings = """
        nav:
          - Templates: templates/index.md
          - CLI: [upgrade.md]
          - rfcs/cache.md
          - Versions: [v1/a.md, v2/a.md]
    """
    others = {"mkdocs.yml": settings, "docs/v1/a.md": "", "docs/v2/a.md": ""}
    assert placed(tmp_path, path, "", others).role is role


@pytest.mark.parametrize(
    ("code", "role"), [("class TestClient: ...", Role.PRODUCT), ("def test_it(): ...", Role.TEST)]
)
def test_a_shipped_module_named_as_a_test(tmp_path, code, role):
    assert placed(tmp_path, "kiln/test_utils.py", code).role is role


def test_a_site_among_the_tests_declares_nothing(tmp_path):
    site = {"tests/site/mkdocs.yml": "nav: [index.md]"}
    assert placed(tmp_path, "tests/site/docs/index.md", "", site).role is Role.TEST_DATA


@pytest.mark.parametrize(("manual", "role"), [("site/api", Role.GENERATED), ("faq", Role.MANUAL)])
def test_a_copy_of_the_manual_in_a_skill(tmp_path, manual, role):
    originals = [f"{manual}/{name}.mdx" for name in "abcde"]
    copies = [f"skills/x/references/api/{name}.md" for name in "abcdef"]
    project = project_with(tmp_path, dict.fromkeys(["skills/x/SKILL.md", *originals, *copies], ""))
    assert role_of(project, copies[0]) is role
    assert role_of(project, originals[0]) is role_of(project, "skills/x/SKILL.md") is Role.MANUAL


@pytest.mark.parametrize(("beside", "count"), [("docs/index.md", 0), ("docs/logo.svg", 1)])
def test_a_version_that_is_kept_beside_todays_pages(repo, beside, count):
    site = "site_name: Kiln\nnav:\n  - versions/0.14.0/api.md\n"
    repo.commit({"mkdocs.yml": site, beside: "", "docs/versions/0.14.0/api.md": "[a](gone.md)"})
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("twins", "role"), [(5, Role.OLD_VERSION), (1, Role.MANUAL)])
def test_a_lone_version_is_old_if_it_repeats_the_manual(tmp_path, twins, role):
    pages = {f"{folder}/p{n}.md": "" for n in range(twins) for folder in ("docs", "docs/v2")}
    assert placed(tmp_path, "docs/v2/p0.md", others=pages).role is role


@pytest.mark.parametrize(
    "heading", ["1.x Changelog", "Changes in 0.29.0", "Changes in Kiln2.0", "kiln-2.14.0"]
)
def test_a_changelog_has_versions_in_its_headings(tmp_path, heading):
    assert placed(tmp_path, "docs/changelog.md", f"# {heading}").role is Role.RELEASE_NOTES


@pytest.mark.parametrize(
    ("path", "others", "role"),
    [
        ("manual/v1/a.md", {}, Role.OLD_VERSION),
        ("examples/v1/a.py", {}, Role.OLD_VERSION),
        ("manual/v2/a.md", {}, Role.MANUAL),
        ("manual/v1/a.md", {"kiln/v1/__init__.py": ""}, Role.MANUAL),
    ],
)
def test_a_folder_for_a_major_version_that_the_project_has_left(tmp_path, path, others, role):
    manifest = {"pyproject.toml": '[project]\nname = "kiln"\nversion = "2.5.0"'}
    assert placed(tmp_path, path, others=manifest | others).role is role


@pytest.mark.parametrize(
    ("path", "beside", "role"),
    [
        ("docs/japanese/a.md", "docs/english/a.md", Role.TRANSLATION),
        ("guide/japanese/a.md", "guide/glazes/a.md", Role.MANUAL),
        ("pots/prompts/plan.md", "pots/__init__.py", Role.TEMPLATE),
        ("docs/prompts/ask.md", "docs/index.md", Role.MANUAL),
        ("docs/api/a.md", "docs/.buildinfo docs/source/conf.py", Role.GENERATED),
        ("docs/source/a.md", "docs/.buildinfo docs/source/conf.py", Role.MANUAL),
        ("docs/api/a.md", "docs/.buildinfo docs/conf.py", Role.MANUAL),
    ],
)
def test_a_role_that_depends_on_what_lies_beside(tmp_path, path, beside, role):
    assert placed(tmp_path, path, others=dict.fromkeys(beside.split(), "")).role is role


@pytest.mark.parametrize(
    ("holder", "beside", "count"),
    [("Clay Ltd", "a.txt", 0), ("the Kiln team", "a.txt", 1), ("Clay Ltd", "setup.cfg", 1)],
)
def test_a_folder_under_anothers_licence_is_vendored(repo, holder, beside, count):
    files = {
        "LICENSE": "Copyright (c) 2020-present Kiln Inc.",
        "suite/LICENSE": f"MIT\n\nCopyright 2012 {holder}",
        "suite/README.md": "See [it](gone.md).",
        f"suite/{beside}": "",
    }
    assert len(repo.write(files).findings()) == count


@pytest.mark.parametrize(
    ("note", "count"),
    [
        ("Code copied from Clay.", 0),
        ("This file is directly from Clay.", 0),
        ("From the top.", 1),
        ("### Directly from Python", 1),
    ],
)
def test_a_module_says_that_it_is_a_copy(repo, note, count):
    code = f'"""Heat.\n\n{note}\n"""\ndef fire(pot):\n    """:param tile: What."""'
    assert len(repo.write({"kiln/__init__.py": code}).findings()) == count


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("docs/dev/cooling-design.md", 0),
        ("docs/dev/setup.md", 1),
        ("docs/cooling-design.md", 1),
        ("docs/auto_examples/fire.md", 0),
        ("docs/converting_and_upgrading/ovens.md", 0),
    ],
)
def test_working_papers_galleries_and_guides_to_upgrading_are_skipped(repo, path, count):
    assert len(repo.write({path: "See [it](gone.md)."}).findings()) == count


def test_a_subpackage_with_a_holder_under_a_licence_without_one(tmp_path):
    others = {"LICENSE": "In the public domain.", "kiln/clay/LICENSE": "Copyright 2012 Clay Ltd"}
    assert placed(tmp_path, "kiln/clay/__init__.py", others=others).role is Role.VENDORED


def test_a_changelog_may_have_bold_versions_for_headings(tmp_path):
    page = "# Kiln\n\n**v0.6.5**\n\n- Hotter."
    assert placed(tmp_path, "docs/changelog.md", page).role is Role.RELEASE_NOTES


def test_the_extensions_that_a_manual_carries_are_vendored(tmp_path):
    assert placed(tmp_path, "docs/sphinxext/lexer.py", "").role is Role.VENDORED


@pytest.mark.parametrize(("top", "role"), [("kiln", Role.OLD_VERSION), ("notes", Role.MANUAL)])
def test_a_released_version_of_a_standard_inside_a_package(tmp_path, top, role):
    path = f"{top}/schemas/v1.2.0-dev1/a.md"
    assert placed(tmp_path, path, others={"kiln/__init__.py": ""}).role is role


def test_a_language_among_the_locales_that_a_package_ships(tmp_path):
    others = {"kiln/locale/__init__.py": ""}
    assert placed(tmp_path, "kiln/locale/de/docs/a.md", others=others).where == "kiln/locale/de/"


@pytest.mark.parametrize(
    ("source", "title", "role"),
    [
        ("notebooks/tour.ipynb", "Cooling", Role.GENERATED),
        ("notebooks/tour.ipynb", "Glazing", Role.MANUAL),
        ("docs/tour.ipynb", "Cooling", Role.MANUAL),
    ],
)
def test_a_page_that_is_converted_from_a_notebook(tmp_path, source, title, role):
    others = {source: notebook(markdown(f"# Tour\n\n## {title}"))}
    assert placed(tmp_path, "docs/tour.md", "# Tour\n\n## Cooling", others).role is role
