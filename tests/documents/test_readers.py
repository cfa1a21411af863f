"""Whatever the readers are given, they don't crash, and each span holds its claim's text."""

import os
import random
import shutil

import fuzzing
import pytest
from support import PROJECT_ROOT

pytestmark = pytest.mark.slow


POTTERY = PROJECT_ROOT / "fixtures/pottery"


@pytest.mark.parametrize("kind", fuzzing.PATHS)
@pytest.mark.parametrize("seed", range(3))
def test_random_documents(kind, seed):
    chance = random.Random(seed)
    files = sorted(POTTERY.rglob(fuzzing.PATTERNS[kind]))
    samples = fuzzing.built_in_samples(kind) + [file.read_text(encoding="utf-8") for file in files]
    claims = []
    for _ in range(300):
        text = fuzzing.mutated(chance, kind, samples)
        claims += fuzzing.read_everything(text, chance.choice(fuzzing.PATHS[kind]))
    assert len({claim.rule for claim in claims}) >= 5


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_EDIT_SEEDS", 3))))
def test_no_look_up_crashes_on_a_garbled_project(repo, seed):
    chance = random.Random(seed)
    shutil.copytree(POTTERY, repo.root, dirs_exist_ok=True)
    names = repo.commit().git("ls-files").split()
    files = {}
    for name in names:
        kind = "python" if name.endswith(".py") else "markdown"
        stem, _, suffix = name.rpartition(".")
        copies = [f"{stem}{n}.{suffix}" for n in range({"md": 12, "py": 4}.get(suffix, 0))]
        for copy in copies + [name] * (chance.random() < 0.3):
            files[copy] = fuzzing.mutated(chance, kind, [repo.read(name)], joined=1).encode()
    assert repo.write(files).check(changed_since="main").findings


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.mdx", "[](\x85)"),
        ("a.md", "```python\n>>> \u2028"),
        ("a.py", 'def e():""">>> \u2028"""'),
    ],
)
def test_what_fuzzing_found(path, text):
    assert all(claim.rule == "broken-link" for claim in fuzzing.read_everything(text, path))
