"""Short ways to write a package and a page about it."""

from textwrap import dedent


def fence(code, language="python"):
    return f"```{language}\n{dedent(code).strip()}\n```\n"


def example(code):
    return fence("import kiln\n" + dedent(code))


def with_kiln(repo, code, page="", **files):
    """Writes the package `kiln` and a README. `glaze="..."` adds the module `kiln/glaze.py`."""
    modules = {f"kiln/{name}.py": text for name, text in files.items()}
    return repo.write({"kiln/__init__.py": code, "README.md": page, **modules})


def wrong_words(repo, code, page, **files):
    """The words of each finding. To show that a doc is right, use `outcomes` instead."""
    return [words for _, words in with_kiln(repo, code, page, **files).findings()]


def in_example(repo, code, text, **files):
    return wrong_words(repo, code, example(text), **files)


def in_module(repo, code):
    return wrong_words(repo, code, "")
