"""Whatever the readers are given, they don't crash, and each span holds its claim's text."""

import random

import fuzzing
import pytest
from support import PROJECT_ROOT


@pytest.mark.parametrize("kind", fuzzing.PATHS)
@pytest.mark.parametrize("seed", range(3))
def test_random_documents(kind, seed):
    chance = random.Random(seed)
    files = sorted((PROJECT_ROOT / "fixtures/pottery").rglob(fuzzing.PATTERNS[kind]))
    samples = fuzzing.built_in_samples(kind) + [file.read_text(encoding="utf-8") for file in files]
    claims = []
    for _ in range(300):
        text = fuzzing.mutated(chance, kind, samples)
        claims += fuzzing.read_everything(text, chance.choice(fuzzing.PATHS[kind]))
    assert len({claim.rule for claim in claims}) >= 5
