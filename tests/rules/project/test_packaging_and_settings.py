"""Extras, Python versions, tasks, environment variables and keys of settings files."""

import pytest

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


def shop(repo, readme, files=()):
    return repo.write(
        {**MANIFESTS["pep-621"], "shop/__init__.py": "", "README.md": readme, **dict(files)}
    )


@pytest.mark.parametrize("kind", MANIFESTS)
def test_each_kind_of_manifest(repo, kind):
    readme = 'Shop requires **Python 3.9+**. Run `pip install "Shop[Fast-JSON,xml]" other[x]`.'
    assert repo.write({**MANIFESTS[kind], "README.md": readme}).levels() == [
        ("error", "3.9"),
        ("error", "xml"),
    ]


@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        ("Shop supports Python 3.8, 3.9 and 3.10.", [("error", "3.8")]),
        ("_Shop_ is small. It requires Python 3.9 or later.", [("error", "3.9")]),
        ("## Requirements\n\n- Python 3.9+", [("warning", "3.9")]),
        ("Shop requires Python 3.12+.", [("warning", "3.12")]),
        ("Shop requires Python 3.12+ for streaming.", []),
        ("Shop 1.2 supports Python 3.8.", []),
        ("The Vim plugin requires Python 3.8.", []),
        ("Shop no longer supports Python 3.8.", []),
    ],
)
def test_python_versions(repo, readme, expected):
    assert shop(repo, readme).levels() == expected


def test_local_extras_are_ours_only_on_pages_for_contributors(repo):
    command = "```sh\npip install -e '.[dev]'\n```\n"
    shop(repo, "", {"CONTRIBUTING.md": command, "docs/tutorial.md": command})
    assert [found.claim.source_path for found in repo.check().findings] == ["CONTRIBUTING.md"]


def test_computed_extras_and_pinned_versions(repo):
    setup = 'setup(name="till", extras_require=read())'
    readme = "Run `pip install till[any] shop[old]==1.0`."
    assert shop(repo, readme, {"till/setup.py": setup}).findings() == []


@pytest.mark.parametrize(
    ("file", "text", "right", "wrong"),
    [
        (
            "Makefile",
            "A := b\nlint test: x\n\ttrue\ndocs-%:\n",
            "make test docs-html A=c",
            "make gone",
        ),
        (
            "tox.ini",
            "[tox]\nenvlist = py3{11,12}-dj{4,5}\n[testenv:lint]\n",
            "tox -e lint,py313-dj5",
            "tox -e gone",
        ),
        ("tox.toml", "[env.lint]\n", "tox run -e lint -- -e x", "tox -e gone"),
        (
            "noxfile.py",
            "@nox.session(name='lint')\ndef a(s): ...\n",
            "nox -s lint-3.12",
            "nox -s gone",
        ),
    ],
)
def test_tasks(repo, file, text, right, wrong):
    page = f"```sh\n{right}\n{wrong}\n```\n"
    assert repo.write({file: text, "CONTRIBUTING.md": page}).levels() == [("error", "gone")]


@pytest.mark.parametrize(
    ("path", "page", "makefile"),
    [
        ("CONTRIBUTING.md", "Run `make gone`.", "include more.mk\ntest:\n"),
        ("CONTRIBUTING.md", "```sh\ncd /tmp/cpython\nmake install\n```", "test:\n"),
        ("CONTRIBUTING.md", "```\nmake changes to the code\n```", "test:\n"),
        ("docs/tutorial.md", "Run `make html`.", "test:\n"),
    ],
)
def test_tasks_that_may_be_elsewhere(repo, path, page, makefile):
    assert repo.write({path: page, "Makefile": makefile}).findings() == []


READS = 'import os\nos.getenv("SHOP_CURRENCY")\n'
TABLE = "# Environment\n\n- `SHOP_CURRENCY`\n- `SHOP_LOG_LEVEL`\n- `OTHER_TOOL_HOME`\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, [("warning", "SHOP_LOG_LEVEL")]),
        ({"compose.yaml": "environment:\n  SHOP_LOG_LEVEL: info\n"}, []),
        ({"shop/more.py": 'import os\nos.getenv(f"SHOP_{name}")\n'}, []),
        ({"shop/more.py": "class S(BaseSettings, env_prefix='shop_'):\n    log_level: str\n"}, []),
        (
            {"shop/more.py": "class S(BaseSettings, env_prefix='shop_'):\n    level: str\n"},
            [("warning", "SHOP_LOG_LEVEL")],
        ),
    ],
)
def test_variables(repo, files, expected):
    assert shop(repo, TABLE, {"shop/__init__.py": READS, **files}).levels() == expected


def test_variables_that_only_tests_read_share_a_settings_prefix(repo):
    files = {
        "shop/more.py": "class S(BaseSettings, env_prefix='SHOP_'):\n    level: str\n",
        "tests/test_speed.py": 'getenv("SHOP_CURRENCY"), getenv(f"SHOP_LOG_{what}")\n',
    }
    assert shop(repo, TABLE, files).findings() == []


def test_a_variable_that_the_pages_own_example_reads(repo):
    readme = TABLE + "\n```js\nconnect(process.env.SHOP_LOG_LEVEL)\n```\n"
    assert shop(repo, readme, {"shop/__init__.py": READS}).findings() == []


def test_variables_that_click_derives(repo):
    files = {
        "pyproject.toml": '[project]\nname = "shop"\nscripts = { shop = "shop:main" }\n',
        "shop/__init__.py": """
            import click

            @click.command(context_settings={"auto_envvar_prefix": "SHOP"})
            @click.option("--log-level")
            def main(log_level): ...
        """,
    }
    assert shop(repo, TABLE, files).levels() == [("warning", "SHOP_CURRENCY")]


def test_a_renamed_variable_fails_its_change(repo):
    shop(repo, "Set `TILL_PORT`.", {"shop/__init__.py": 'os.getenv("TILL_PORT")\n'}).commit()
    repo.write({"shop/__init__.py": 'os.getenv("TILL_SOCKET")\n'})
    assert repo.levels(changed_since="main") == [("error", "TILL_PORT")]


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("```toml\n[tool.shop]\nopens-at = 9\nshuts-at = 17\n```", ["shuts-at"]),
        ("```ini\n[shop]\nopens_at = 9\nshuts_at = 17\n```", ["shuts_at"]),
        ("In `shop.yml`:\n\n```yaml\nopens_at: 9\nshuts_at:\n  weekday: 17\n```", ["shuts_at"]),
        ("```toml\n[tool.other]\nopens-at = 9\nshuts-at = 17\n```", []),
        ("```toml\n[tool.shop.prices]\nopens-at = 9\napples = 17\n```", []),
        ("```yaml\nopens_at: 9\nshuts_at: 17\n```", []),
    ],
)
def test_settings(repo, example, expected):
    shop(repo, example, {"shop/__init__.py": "class Hours:\n    opens_at: int\n"})
    assert repo.findings() == [("unknown-setting", key) for key in expected]
