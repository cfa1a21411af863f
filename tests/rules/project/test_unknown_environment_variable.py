import pytest
from manifests import packaged
from outcomes import outcome, outcomes

RULE = "unknown-environment-variable"


READS = 'import os\nos.getenv("SHOP_CURRENCY")\n'


TABLE = "# Environment\n\n- `SHOP_CURRENCY`\n- `SHOP_LOG_LEVEL`\n- `OTHER_TOOL_HOME`\n"
SETTINGS = "class S(BaseSettings, env_prefix='shop_'):\n    {}: str\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "warning"),
        ({"compose.yaml": "environment:\n  SHOP_LOG_LEVEL: info\n"}, "used-elsewhere"),
        ({"shop/more.py": 'import os\nos.getenv(f"SHOP_{name}")\n'}, "computed"),
        ({"shop/more.py": SETTINGS.format("log_level")}, "supported"),
        ({"shop/more.py": SETTINGS.format("level")}, "warning"),
    ],
)
def test_variables(repo, files, expected):
    packaged(repo, TABLE, {"shop/__init__.py": READS, **files})
    assert outcomes(repo, RULE)[:2] == [
        ("SHOP_CURRENCY", "supported"),
        ("SHOP_LOG_LEVEL", expected),
    ]


def test_variables_that_only_tests_read_share_a_settings_prefix(repo):
    files = {
        "shop/more.py": SETTINGS.format("level"),
        "tests/test_speed.py": 'getenv("SHOP_CURRENCY"), getenv(f"SHOP_LOG_{what}")\n',
    }
    packaged(repo, TABLE, files)
    assert outcomes(repo, RULE) == [
        ("SHOP_CURRENCY", "may-be-foreign"),
        ("SHOP_LOG_LEVEL", "computed"),
    ]


def test_a_variable_that_the_pages_own_example_reads(repo):
    readme = TABLE + "\n```js\nconnect(process.env.SHOP_LOG_LEVEL)\n```\n"
    packaged(repo, readme, {"shop/__init__.py": READS})
    assert outcome(repo, RULE, "SHOP_LOG_LEVEL") == "excused: readers-own"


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
    assert packaged(repo, TABLE, files).levels() == [("warning", "SHOP_CURRENCY")]


def test_a_renamed_variable_fails_its_change(repo):
    packaged(repo, "Set `TILL_PORT`.", {"shop/__init__.py": 'os.getenv("TILL_PORT")\n'}).commit()
    repo.write({"shop/__init__.py": 'os.getenv("TILL_SOCKET")\n'})
    assert repo.levels(changed_since="main") == [("error", "TILL_PORT")]


@pytest.mark.parametrize(
    ("read", "expected"),
    [("CA_BUNDLE", ["ca_bundle"]), ("CA_BUNDLE', 'ca_bundle", []), ("CA_FOLDER", [])],
)
def test_a_variable_that_is_set_in_lower_case(repo, read, expected):
    page = "```sh\nexport ca_bundle=/etc/ca.pem\n```"
    repo.write({"shop/__init__.py": f"import os\nos.getenv('{read}')", "README.md": page})
    assert [words for _, words in repo.findings()] == expected


@pytest.mark.parametrize(("name", "count"), [("git", 1), ("git-wrapper", 0)])
def test_a_package_that_is_named_after_the_tool_it_wraps(repo, name, count):
    files = {
        "pyproject.toml": f'[project]\nname = "{name}"\nscripts = {{ git = "git:main" }}',
        "git/__init__.py": "import os\nos.getenv('GIT_TRACE_FILE')",
        "README.md": "Set the environment variable `GIT_SSH_COMMAND`.",
    }
    assert len(repo.write(files).findings()) == count


@pytest.mark.parametrize(("program", "count"), [("kiln-serve", 0), ("the server", 1)])
def test_a_variable_may_be_that_of_a_sister_program(repo, program, count):
    files = {
        "pyproject.toml": '[project]\nname = "kiln"',
        "kiln/__init__.py": 'import os\nos.environ.get("KILN_HEAT")',
        "README.md": f"For {program}, set the environment variable `KILN_SERVE_PORT`.",
    }
    assert len(repo.write(files).findings()) == count


@pytest.mark.parametrize(("line", "count"), [('arg = "OVEN_URL"', 0), ('env = "OVEN_URL"', 1)])
def test_a_removed_string_need_not_have_named_a_variable(repo, line, count):
    repo.commit({"kiln.py": line + "\n", "README.md": "`OVEN_URL` must be reachable."})
    assert len(repo.commit({"kiln.py": ""}).findings()) == count


@pytest.mark.parametrize(("setting", "count"), [("log_level", 0), ("log_file", 1)])
def test_variables_that_are_named_for_the_settings(repo, setting, count):
    reader = "import os\ndef read(key):\n    name = key.upper()\n    return os.environ[name]"
    files = {
        "pyproject.toml": '[project]\nname = "shop"',
        "shop/__init__.py": READS + f"DEFAULTS = dict({setting}=1)",
        "shop/reading.py": reader,
        "README.md": TABLE,
    }
    assert len(repo.write(files).findings()) == count


def test_a_variable_that_the_pages_own_settings_file_expands(repo):
    sample = "```yaml\nlevel: {{ env(SHOP_LOG_LEVEL) }}\n```\n"
    packaged(repo, f"{TABLE}\n{sample}", {"shop/__init__.py": READS})
    assert outcome(repo, RULE, "SHOP_LOG_LEVEL") == "excused: readers-own"
