"""Whatever documented thing a change renames or alters, every line on it is reported and mended."""

import random
from typing import NamedTuple

import pytest
from stale import MANIFEST, fence

WORDS = "ash bisque clay cone glaze grog slab slip spout trim vent wedge wheel".split()
SEEDS = range(14)


class Sort(NamedTuple):
    spell: object
    code: str
    mentions: list[str]
    values: tuple[str, ...] = ()


ANYWHERE = ["See `{name}`.", "* `{name}`: A part.", "| Name |\n|--|\n| `{name}` |", "## {name}"]
VALUES = (
    "* `{name}`: {value} unless given.",
    "| Name | Default |\n|--|--|\n| `{name}` | `{value}` |",
    "## `{name}`\n\nA count.\n\nDefault: {value}",
    "Most leave `{name}` alone. It defaults to {value}.",
)
SORTS = [
    Sort(
        "_".join,
        "def {name}(pot):\n    return [pot] * {value}",
        ["Call {name}() now.", fence("from kiln import {name}\n\n{name}(1)")],
    ),
    Sort(
        lambda words: "".join(map(str.title, words)),
        "class {name}:\n    size = {value}",
        [fence("import kiln\n\nclass Mine(kiln.{name}): ..."), fence("use: kiln.{name}", "yaml")],
    ),
    Sort(
        "_".join,
        "class Oven{n}:\n    def {name}(self):\n        return self.size + {value}",
        [
            fence("def hook(oven):\n    oven.{name}()"),
            fence("import kiln\n\nclass Mine(kiln.Oven{n}):\n    def {name}(self): ..."),
        ],
    ),
    Sort(
        "_".join,
        "def fire{n}(pot, {name}={value}):\n    return pot * {name}",
        [fence("import kiln\n\nkiln.fire{n}(1, {name}=7)"), "Pass `{name}=7`."],
        VALUES,
    ),
    Sort(
        lambda words: "--" + "-".join(words),
        "def options{n}(parser):\n    parser.add_argument('{name}', default={value})",
        [fence("options:\n  {name} N  A count.", "text")],
        VALUES,
    ),
    Sort(
        lambda words: "_".join(["kiln", *words]).upper(),
        "def read{n}():\n    return os.getenv('{name}', {value})",
        [fence("export {name}=7", "sh")],
        VALUES,
    ),
    Sort("_".join, "TABLE{n} = {{'{name}': {value}}}", [fence("{name} = 7", "toml")], VALUES),
]


def generate(chance):
    """For each sort, a thing's fields, and a page of some of the ways to write about it."""
    names = chance.sample([(a, b) for a in WORDS for b in WORDS if a != b], len(SORTS))
    things, files = [], {"pyproject.toml": MANIFEST}
    for n, (sort, words) in enumerate(zip(SORTS, names, strict=True)):
        things.append({"n": n, "name": sort.spell(words), "value": chance.randrange(100, 500)})
        texts = [*sort.mentions, *chance.sample(ANYWHERE, 2), *sort.values]
        chance.shuffle(texts)
        parts = (f"# Part {index}\n\n{text}\n" for index, text in enumerate(texts))
        files[f"docs/page{n}.md"] = "\n".join(parts).format(**things[-1])
    return things, files


def code_of(things):
    parts = (sort.code.format(**thing) for sort, thing in zip(SORTS, things, strict=True))
    return {"kiln/__init__.py": "import os\n\n" + "\n\n".join(parts) + "\n"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_every_stale_line_is_reported_and_mended(repo, seed):
    chance = random.Random(seed)
    things, files = generate(chance)
    repo.commit(files | code_of(things))
    n = seed % len(SORTS)
    field = chance.choice(["name", "value"] if SORTS[n].values else ["name"])
    old = str(things[n][field])
    new = SORTS[n].spell(["new", chance.choice(WORDS)]) if field == "name" else "777"
    things[n][field] = new
    repo.write(code_of(things))

    path = f"docs/page{n}.md"
    stale = {(path, at) for at, line in enumerate(files[path].split("\n"), 1) if old in line}
    errors = repo.check(changed_since="main").errors
    assert {(error.claim.source_path, error.claim.span.line) for error in errors} == stale

    assert repo.run("--changed-since", "main", "--fix").returncode == 0
    assert repo.read(path) == files[path].replace(old, new)
    assert repo.findings(changed_since="main") == []
