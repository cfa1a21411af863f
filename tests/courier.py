"""A small project, and changes that make its docs false or mend them."""

PROJECT = {
    "pyproject.toml": '[project]\nname = "courier"\nversion = "1"\n',
    "courier/__init__.py": "def send(url, follow_redirects=False):\n    return url\n",
    "README.md": """
        # Courier

        Read the [guide](docs/guide.md).

        ```python
        import courier

        courier.send("https://example.org", follow_redirects=True)
        ```
    """,
    "docs/guide.md": "# Guide\n",
    "notes.txt": "first\n",
}
RENAME = {"courier/__init__.py": "def send(url, redirects=False):\n    return url\n"}
MEND = {"README.md": PROJECT["README.md"].replace("follow_redirects", "redirects")}
OLD_ERROR = {"docs/old.md": "# Old\n\nSee the [roadmap](roadmap.md).\n"}
OTHER_ERROR = {"docs/other.md": "# Other\n\nSee the [survey](survey.md).\n"}
HARMLESS = {"courier/extra.py": "LIMIT = 3\n"}
