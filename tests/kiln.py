"""A small project whose docs are true, and the edits that make them false."""

CODE = 'def fire(pot, degrees=900):\n    """Fire a pot."""\n'
EXAMPLE = '```python\nimport kiln\n\nkiln.fire("vase", degrees=1200)\n```\n'
README = f"# Kiln\n\nRead the [guide](docs/guide.md#limits).\n\n{EXAMPLE}"
FILES = {
    "pyproject.toml": '[project]\nname = "kiln"\nversion = "1"\n',
    "kiln/__init__.py": CODE,
    "README.md": README,
    "docs/guide.md": "# Guide\n\nStart cold.\n\n## Limits\n\nMind the heat.\n",
}
RENAMED_PARAMETER = {"kiln/__init__.py": CODE.replace("degrees", "heat")}
FALSE_CALL = [("invalid-call", "degrees")]


def dead_link(name="gone"):
    return f"See [it]({name}.md).\n"


def dead(*names):
    """The findings that `dead_link` gives."""
    return [("broken-link", f"{name}.md") for name in names]
