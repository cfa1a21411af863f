import pytest
from outcomes import outcome
from pages import fence

FILES = {
    "pyproject.toml": '[project]\nname = "kiln"',
    "kiln/__init__.py": """
        from pydantic import BaseModel, Field

        class Ramp(BaseModel):
            degrees: int = 100
            minutes: int = 30
            hold: int = 0

        class Plan(BaseModel):
            peak_heat: int = Field(900, alias="peak")
            shelves: int = 3
            labels: dict[str, str] = {}
            warming: Ramp | None = None
    """,
}


def checked(repo, sample, language, key):
    repo.write({**FILES, "README.md": f"In `kiln.{language}`:\n\n{fence(sample, language)}"})
    return outcome(repo, "unknown-setting", key)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "sample"),
    [
        ("yaml", "warming:\n  degrees: 50\n  pause: 5"),
        ("yaml", "warming:\n  - degrees: 50\n    pause: 5\nbroken: ["),
        ("json", '{"warming": {"degrees": 50, "pause": 5}}'),
        ("json", '{\n\t"warming": {\n\t\t"degrees": 50,\n\t\t"pause": 5\n\t}\n}'),
        ("toml", "[warming]\ndegrees = 50\npause = 5"),
        ("toml", "[tool.kiln.warming]\ndegrees = 50\npause = 5"),
        ("ini", "[kiln.warming]\ndegrees = 50\npause = 5"),
    ],
)
def test_a_key_that_a_nested_model_lacks(repo, language, sample):
    assert checked(repo, sample, language, "degrees") == "supported"
    assert checked(repo, sample, language, "pause") == "warning"


def test_a_key_that_stands_a_level_too_high(repo):
    assert checked(repo, "shelves: 2\nminutes: 5", "yaml", "minutes") == "warning"
    assert repo.check().findings[0].explanation.endswith("it belongs under `warming`")


def test_the_keys_of_a_mapping_field_are_the_readers(repo):
    assert checked(repo, "labels:\n  degrees: many\n  potter: Ann", "yaml", "potter") is None


def test_another_tools_table_is_left_alone(repo):
    sample = "[tool.oven.warming]\ndegrees = 50\nminutes = 1\npause = 5"
    assert checked(repo, sample, "toml", "pause") is None


def test_a_dict_in_the_code_may_only_be_a_start(repo):
    repo.write({"kiln/jobs.py": 'BUILT_IN = {"jobs": {"warm": 1, "cool": 2, "vent-air": 3}}'})
    sample = "jobs:\n  warm: 1\n  cool: 2\n  sweep: 3"
    assert checked(repo, sample, "yaml", "sweep") == "guessed-owner"
    assert checked(repo, sample.replace("sweep", "vent-airs"), "yaml", "vent-airs") == "warning"


@pytest.mark.parametrize("sample", ["[tool.kiln]\nwarming.{} = 5", "[tool.kiln.warming]\n{} = 5"])
def test_a_lone_key_is_judged_by_the_one_above_it(repo, sample):
    assert checked(repo, sample.format("pause"), "toml", "pause") == "warning"
    assert checked(repo, sample.format("hold"), "toml", "hold") in (None, "supported")
    assert (
        checked(repo, sample.format("potter").replace("warming", "labels"), "toml", "potter")
        is None
    )
