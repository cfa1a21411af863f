"""Changes to the code alone, and what they make stale."""

from textwrap import dedent

MANIFEST = '[project]\nname = "kiln"\nversion = "1"\nscripts = {kiln = "kiln:main"}\n'


def fence(code, language="python"):
    return f"```{language}\n{dedent(code).strip()}\n```\n"


def after(repo, code, edit, page, files=None):
    """The findings once `edit`, a text and its replacement, is made to the package's code."""
    code = dedent(code)
    assert edit[0] in code
    base = {"pyproject.toml": MANIFEST, "kiln/__init__.py": code, "README.md": page}
    repo.commit(base | (files or {})).write({"kiln/__init__.py": code.replace(*edit)})
    return reported(repo)


def reported(repo):
    """The level, the words and the fix of each finding."""
    report = repo.check(changed_since="main")
    return [(report.level(found), found.claim.text, found.fix) for found in report.findings]
