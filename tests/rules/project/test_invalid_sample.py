import pytest
from outcomes import outcomes
from pages import fence, wrong_words

WRONG = [
    ("toml", '[tool.shop]\ndays: ["Friday"]', ['days: ["Friday"]']),
    ("toml", 'a = [\n  {"b": 1},\n  {"c": 2},\n]', ['{"b": 1},', '{"c": 2},']),
    ("toml", 'a = "x"\na = "y"\n...\nb = True', ["b = True"]),
    ("toml", 'a = [\n  "x"\n  "y",\n]', ['"x"']),
    ("toml", '[tool.shop.<NAME>]\na = ["x]', ['a = ["x]']),
    ("toml", "[tool.shop\na = 1", ["[tool.shop"]),
    ("json", '{\n  "a": [...]\n\n\n  "b": 1,\n  "c": 2\n  "d": 3\n}', ['"c": 2']),
    ("json", '"a": {\n  "b" = 1\n}', ['"b" = 1']),
    ("yaml", "a:\n    b: 1\n  c: 2", ["c: 2"]),
    ("yml", "a: 1\nb\n  c: 2", ["b"]),
    ("yaml", "files: *.py", ["files: *.py"]),
]
RIGHT = [
    ("toml", "[project]\n...\nname = <your name>\nkeywords = [\n  ...\n]"),
    ("toml", '# Either\nskip = "a"\n# or\nskip = ["a"]\n[tool.x]\n[tool.x]'),
    ("toml", "point = {\n  x = 1,\n}"),
    ("toml", "[flake8]\nexclude = build\nshow: True"),
    ("toml", '{% include "defaults.toml" %}'),
    ("json", '{"a": 1}\n{"a": 2}'),
    ("json", '"editor.rulers": [88],'),
    ("json", '{\n  // Any.\n  "url": "http://x", /* or */\n  "a": 1,\n}'),
    ("json", '{\n  "a": 1\n  ...\n  "z": 26,\n  ...\n}'),
    ("json", "{'a': True}"),
    ("json", '{\n  "a": {\n    "b": 1'),
    ("jsonc", '{"a": 1 "b": 2}'),
    ("yaml", "a: !!python/name:x.y\nb: *elsewhere\n---\nc: {{ value }} px"),
    ("yaml", "  - name: a\n    run: b\n  ...\n  - name: c"),
    ("yaml", "[tool.shop]\nname = 'x'"),
]


def page(repo, *samples, lead=""):
    text = "".join(f"{lead}\n\n```{language}\n{sample}\n```\n" for language, sample in samples)
    return repo.commit({"README.md": text})


@pytest.mark.slow
@pytest.mark.parametrize(("language", "sample", "lines"), WRONG)
def test_each_slip_is_an_error_on_its_line(repo, language, sample, lines):
    found = outcomes(page(repo, (language, sample)), "invalid-sample")
    assert found == [(line, "error") for line in lines]


def test_only_the_slip_is_reported_among_abridged_and_foreign_samples(repo):
    page(repo, *RIGHT, ("json", '{\n  "last": 1,\n}'))
    assert outcomes(repo, "invalid-sample") == [('"last": 1,', "warning")]


def test_a_sample_that_is_wrong_on_purpose_is_excused(repo):
    page(repo, ("toml", '[tool.shop]\ndays: "all"'), lead="This is invalid:")
    ((_, outcome),) = outcomes(repo, "invalid-sample")
    assert outcome.startswith("excused")


def test_an_outline_that_is_coloured_as_yaml(repo):
    sample = "oven:\n  heat: high\n  {}\nglaze:\n  colour: red\n  door\nshelf: 1"
    assert wrong_words(repo, "", fence(sample.format("door"), "yaml")) == []
    assert wrong_words(repo, "", fence(sample.format("door: shut"), "yaml")) == ["door"]


@pytest.mark.parametrize(
    ("sample", "language", "line"),
    [
        ('pot: "vase\noven:\n  heat: 1', "yaml", 'pot: "vase'),
        ("[tool.kiln]\npot = vase", "toml", "pot = vase"),
        ('{\n  "pot": 1\n  "heat": 2,\n}', "", '"pot": 1'),
    ],
)
def test_a_quote_that_is_missing_and_an_object_without_a_language(repo, sample, language, line):
    assert wrong_words(repo, "", fence(sample, language)) == [line]


@pytest.mark.parametrize("language", ["", "ini"])
def test_a_tool_table_is_toml_whatever_its_block_says(repo, language):
    page(repo, (language, "[tool.shop]\ntill = data/till.db"))
    assert outcomes(repo, "invalid-sample") == [("till = data/till.db", "warning")]


@pytest.mark.parametrize("sample", ["[shop]\nopen = True", "steps:\n  first: a\n second: b"])
def test_no_other_shape_promises_a_syntax(repo, sample):
    assert outcomes(page(repo, ("", sample)), "invalid-sample") == []


@pytest.mark.parametrize(("lead", "count"), [("In VS Code:", 0), ("In `kiln.json`:", 1)])
def test_an_editor_takes_a_trailing_comma(repo, lead, count):
    repo.write({"README.md": f"{lead}\n\n" + fence('{\n"cone": 6,\n}', "json")})
    assert len(repo.findings()) == count
