"""Short ways to write a package and a page about it."""

from textwrap import dedent


def fence(code, language="python"):
    return f"```{language}\n{dedent(code).strip()}\n```\n"


def wrong_words(repo, code, page, **files):
    """The words of each finding, given the package `kiln` and a README.

    A keyword such as `glaze="..."` adds the module `kiln/glaze.py`.
    """
    modules = {f"kiln/{name}.py": text for name, text in files.items()}
    repo.write({"kiln/__init__.py": code, "README.md": page, **modules})
    return [words for _, words in repo.findings()]


def in_example(repo, code, example, **files):
    return wrong_words(repo, code, fence("import kiln\n" + dedent(example)), **files)


def in_module(repo, code):
    return wrong_words(repo, code, "")
