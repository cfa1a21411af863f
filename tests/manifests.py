"""One project, declared in each kind of manifest."""

MANIFESTS = {
    "pep-621": {
        "pyproject.toml": """
            [project]
            name = "shop"
            requires-python = ">=3.10,<4"
            optional-dependencies = { fast_json = ["orjson"] }
        """
    },
    "poetry": {
        "pyproject.toml": """
            [tool.poetry]
            name = "shop"
            dependencies = { python = "^3.10" }
            extras = { fast_json = ["orjson"] }
        """
    },
    "setup.cfg": {
        "setup.cfg": """
            [metadata]
            name = shop
            [options]
            python_requires = >= 3.10
            [options.extras_require]
            fast_json = orjson
        """
    },
    "setup.py": {
        "setup.py": """
            from setuptools import setup
            EXTRAS = {"fast_json": ["orjson"]}
            setup(name="shop", python_requires=">=3.10, !=3.11.0", extras_require=EXTRAS)
        """
    },
}


def packaged(repo, readme, files=()):
    return repo.write(
        {**MANIFESTS["pep-621"], "shop/__init__.py": "", "README.md": readme, **dict(files)}
    )
