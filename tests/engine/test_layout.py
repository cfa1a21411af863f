import pytest

from doccheck.engine.layout import Layout

OTHERS = [
    "README.md",
    "docs/en/index.md",
    "guide/index.md",
    "site/v1/a.md",
    "site/v2/a.md",
    "client/.openapi-generator-ignore",
]


@pytest.mark.parametrize(
    ("path", "reason", "where"),
    [
        ("CHANGELOG.md", "release notes", "CHANGELOG.md"),
        ("docs/release-notes/next.md", "release notes", "docs/release-notes/"),
        ("docs/migrating-to-v2.md", "migration guide", "docs/migrating-to-v2.md"),
        ("docs/rfcs/cache.md", "proposals", "docs/rfcs/"),
        ("docs/zh-hant/index.md", "translation", "docs/zh-hant/"),
        ("guide/ja/index.md", "translation", "guide/ja/"),
        ("README.pt-br.md", "translation", "README.pt-br.md"),
        ("site/v1/a.md", "versioned snapshot", "site/v1/"),
        ("web/versioned_docs/version-1.2/a.md", "versioned snapshot", "web/versioned_docs/"),
        ("notes/2024-01-05-launch.md", "dated posts", "notes/2024-01-05-launch.md"),
        ("kiln/_vendor/six.py", "vendored code", "kiln/_vendor/"),
        ("tests/cases/page.md", "test data", "tests/"),
        ("client/docs/Pet.md", "generated", "client/"),
        ("tests/helpers.py", "tests", "tests/"),
    ],
)
def test_what_is_skipped(path, reason, where):
    assert Layout([path, *OTHERS]).reason_to_skip(path) == (reason, where)


@pytest.mark.parametrize(
    "path",
    [
        "docs/en/index.md",
        "it/README_ci.md",
        "kiln/history.py",
        "kiln/blog/views.py",
        "api/v1/a.md",
        "tests/README.md",
        ".agents/skills/x/SKILL.md",
    ],
)
def test_what_is_read(path):
    assert Layout([path, *OTHERS]).reason_to_skip(path) is None


@pytest.mark.parametrize(
    ("manual", "reason"), [("site/api", ("generated", "skills/x/references/")), ("site/faq", None)]
)
def test_a_copy_of_the_manual_in_a_skill(manual, reason):
    originals = [f"{manual}/{name}.mdx" for name in "abcde"]
    copies = [f"skills/x/references/api/{name}.md" for name in "abcdef"]
    layout = Layout(["skills/x/SKILL.md", *originals, *copies])
    assert layout.reason_to_skip(copies[0]) == reason
    assert layout.reason_to_skip(originals[0]) is layout.reason_to_skip("skills/x/SKILL.md") is None
