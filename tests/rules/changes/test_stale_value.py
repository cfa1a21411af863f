import pytest
from stale import MANIFEST, after, fence, reported

CODE = """
    import os

    LONGEST = 120
    SETTINGS = {"cool_down": 45, "is_vented": True, "log_style": "text"}
    HOME = os.getenv("KILN_HOME", "/srv/kiln")

    def fire(peak_heat=900, hold_for=LONGEST, file_mode=0o600): ...
    def main():
        add_argument("--shelf-count", default=12)
"""
EDITS = {
    "45": ("45", "60"),
    "true": ("True", "False"),
    "on": ("True", "False"),
    "text": ("text", "html"),
    "/srv/kiln": ("/srv/kiln", "/var/kiln"),
    "900": ("900", "950"),
    "120": ("120", "150"),
    "12": ("=12)", "=20)"),
    "0o600": ("0o600", "0o644"),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "old", "fix"),
    [
        ("| Setting | Preset |\n|--|--|\n| `cool_down` | `45` |", "45", "60"),
        ("| Name | Default | Example |\n|--|--|--|\n| cool_down | 45 | 45 |", "45", "60"),
        ("* `cool_down`: The oven stays shut for 45 minutes.", "45", "60"),
        ("* `cool_down`: A 45-minute rest.", "45", "60"),
        ("* `is_vented`: It is on by default.", "on", None),
        ("`cool_down` is in minutes. It defaults to 45.", "45", "60"),
        ("**cool-down**\n\nMinutes.\n\n*Default*: 45", "45", "60"),
        ("* `is_vented`: If true, air gets in. Default: true.", "true", "false"),
        ("* `log_style`: Either `text` (the default) or `html`.", "text", "html"),
        ("## KILN_HOME\n\nWhere logs go.\n\nDefault: `/srv/kiln`", "/srv/kiln", "/var/kiln"),
        ("## KILN_HOME\n\nDefault:\n\n" + fence("/srv/kiln", ""), "/srv/kiln", "/var/kiln"),
        ("For now `peak_heat` is 900, but this may change.", "900", "950"),
        ("* `hold_for`: Minutes, 120 unless given.", "120", "150"),
        (fence("  --shelf-count N  How many.\n      [default: 12]", "text"), "12", "20"),
        ("* `file_mode`: 0o600 by default.", "0o600", "0o644"),
    ],
)
def test_the_old_value_is_stale_in_any_wording(repo, page, old, fix):
    assert after(repo, CODE, EDITS[old], page) == [("error", old, fix)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "old"),
    [
        (fence("import kiln\nkiln.fire(peak_heat=900)"), "900"),
        ("Pass `peak_heat=900` for stoneware.", "900"),
        ("* `peak_heat`: Degrees, for example 900.", "900"),
        ("* `peak_heat`: From 900 to 1300.", "900"),
        ("Unlike `peak_heat`, `start_heat` defaults to 900.", "900"),
        ("## peak_heat\n\nDegrees.\n\n## start_heat\n\nDefault: 900", "900"),
        ("* `is_vented`: If true, air gets in.", "true"),
        ("* `is_vented`: Ignored by default on Windows.", "true"),
        ("* `log_style`: The default suits a text terminal.", "text"),
        ("## cool_down\n\n* `fan`: Defaults to 45.", "45"),
        ("* `log_style`: With `text`, logs are plain.", "text"),
        (fence("cool_down = 45", "toml"), "45"),
    ],
)
def test_the_old_value_in_another_sense(repo, page, old):
    assert after(repo, CODE, EDITS[old], page) == []


def test_a_namesake_with_the_old_value_may_be_meant(repo):
    files = {"kiln/glass.py": "def melt(peak_heat=900): ..."}
    page = "* `peak_heat`: 900 unless given.\n\n## `kiln.fire`\n\n* `peak_heat`: 900 unless given."
    assert after(repo, CODE, EDITS["900"], page, files) == [("error", "900", "950")]
    assert repo.check(changed_since="main").errors[0].claim.span.line == 5


def test_a_namesake_of_another_kind_makes_it_a_warning(repo):
    files = {"kiln/glass.py": "def melt(cool_down=45): ..."}
    found = after(repo, CODE, EDITS["45"], "* `cool_down`: 45 unless given.", files)
    assert found == [("warning", "45", None)]


def test_a_setting_that_sphinx_declares(repo):
    files = {"docs/a.rst": ".. confval:: cool_down\n   :default: 45\n\n   Minutes.\n"}
    assert after(repo, CODE, EDITS["45"], "", files) == [("error", "45", "60")]


def test_a_field_is_described_under_its_variable(repo):
    code = """
        class Settings(BaseSettings, env_prefix="OVEN_"):
            port: int = 8000
    """
    page = "| Variable | Default |\n|--|--|\n| `OVEN_PORT` | 8000 |"
    assert after(repo, code, ("8000", "8080"), page) == [("error", "8000", "8080")]


def test_a_value_that_only_got_a_name_is_the_same(repo):
    assert after(repo, CODE, ("hold_for=LONGEST", "hold_for=120"), "* `hold_for`: 120.") == []


def test_a_default_that_moved_into_the_body_still_holds(repo):
    edit = "peak_heat=900): ...", "peak_heat=None):\n    return peak_heat or 900"
    assert after(repo, "def fire(peak_heat=900): ...", edit, "* `peak_heat`: 900 at first.") == []


def test_a_help_text_and_a_docstring(repo):
    code = '''
        add_argument("--count", default=12, help="How many, 12 by default.")
        class Oven:
            size: int = Field(default=12)
            """Shelves. There are 12 unless you say."""
    '''
    assert after(repo, code, ("=12", "=20"), "") == [("error", "12", "20")] * 2


@pytest.mark.parametrize(
    ("page", "found"),
    [
        ("It requires:\n\n* Django (2.2, 3.0)", [("error", "2.2", None)]),
        ("Django 2.2 brought bulk updates.", []),
    ],
)
def test_a_requirement_that_was_raised(repo, page, found):
    manifest = MANIFEST + 'dependencies = ["django>=2.2"]'
    repo.commit({"pyproject.toml": manifest, "README.md": page})
    assert reported(repo.write({"pyproject.toml": manifest.replace("2.2", "3.0")})) == found
