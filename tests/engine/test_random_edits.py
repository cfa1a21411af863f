"""Properties that hold after any edits. Each seed is one history of a small project."""

import os
import random
import re
import shutil
from collections import Counter

import pytest
from support import PROJECT_ROOT

from doccheck.engine import rule_checker, rule_steps, workers
from doccheck.engine.document_cache import DocumentCache
from doccheck.report.formats import FORMATS

pytestmark = pytest.mark.slow


SEEDS = range(int(os.environ.get("RANDOM_EDIT_SEEDS", 6)))
STEPS = 8
TWINS = [
    pair.split("/")
    for pair in """
    fire/bake degrees/heat 900/950 Oven/Furnace preheat/warm_up cool_down/cool_off int/str
    ValueError/TypeError matte/satin Limits/Quotas limits/quotas guide/manual oven/furnace
    pot/vase hours/minutes verbose/chatty KILN_HOME/KILN_ROOT glazes/enamels release/publish
    Base/object kwargs/options broken-link/invalid-call start/begin 3.10/3.12 Shelf/Rack
    """.split()
]


@pytest.fixture
def pottery(repo):
    shutil.copytree(PROJECT_ROOT / "fixtures/pottery", repo.root, dirs_exist_ok=True)
    return repo.commit()


def edit(repo, chance):
    """Makes one random edit. Returns the old and the new name if it moved a file."""
    names = repo.git("ls-files", "-co", "--exclude-standard").split("\n")
    names = sorted({name for name in names if (repo.root / name).exists()})
    name = chance.choice(names + [name for name in names if name.endswith(".py")])
    text, roll = repo.read(name), chance.random()
    paragraphs = text.split("\n\n")
    at = chance.randrange(len(paragraphs))
    if roll < 0.55:
        present = [(a, b) for pair in TWINS for a, b in (pair, pair[::-1]) if a in text]
        old, new = chance.choice(present or TWINS)
        text = re.sub(rf"\b{re.escape(old)}\b", new, text, count=chance.choice([0, 0, 1]))
    elif roll < 0.65:
        text = "\n\n".join(paragraphs[:at] + paragraphs[at + 1 :])
    elif roll < 0.73:
        donor = repo.read(chance.choice([other for other in names if other[-3:] == name[-3:]]))
        paragraphs.insert(at, chance.choice(donor.split("\n\n")))
        text = "\n\n".join(paragraphs)
    elif roll < 0.82:
        text = chance.choice(["\n\n", "# A line\n"]) + text
    elif roll < 0.85 and name.endswith(".py"):
        text = text.removesuffix("(\n") if text.endswith("(\n") else text + "(\n"
    elif roll < 0.91:
        repo.write({name: None})
        return None
    else:
        folder, _, file = name.rpartition("/")
        new = chance.choice([f"{folder}/x{file}".lstrip("/"), f"docs/more/{file}"])
        if new not in names:
            repo.write({name: None, new: text.encode()})
            return name, new
    repo.write({name: text.encode()})
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cached_run_equals_an_uncached_one(pottery, seed):
    chance = random.Random(seed)
    pottery.git("switch", "-q", "-c", "work")
    pottery.report()
    for _ in range(STEPS):
        for _ in range(chance.choice([1, 1, 2])):
            edit(pottery, chance)
        if command := chance.choice([None, None, "add -A", "commit -qam Edit --allow-empty"]):
            pottery.git(*command.split())
        for scope in ({}, chance.choice([{"changed_since": "main"}, {"staged": True}])):
            cached, uncached = pottery.report(**scope), pottery.report(cache=False, **scope)
            assert cached.complete
            assert cached.model_dump() == uncached.model_dump()
            for name in ("text", "sarif"):
                formatter = FORMATS[name].create()
                assert formatter.format(cached) == formatter.format(uncached)
    listed, counted = pottery.check(), pottery.report()
    assert (listed.findings, listed.tally) == (counted.findings, counted.tally)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_change_reports_every_finding_that_its_base_lacks(pottery, seed):
    chance = random.Random(f"change {seed}")
    for _ in range(4):
        edit(pottery, chance)
    pottery.commit().git("switch", "-q", "-c", "work")
    base, origins = pottery.report(), {}

    def identities(report, names):
        claims = (finding.claim for finding in report.findings)
        return Counter((names.get(c.source_path, c.source_path), *c.identity) for c in claims)

    for _ in range(STEPS):
        if move := edit(pottery, chance):
            origins[move[1]] = origins.pop(move[0], move[0])
        if chance.random() < 0.4:
            pottery.commit()
        head = identities(pottery.report(), origins)
        reported = identities(pottery.report(changed_since="main"), origins)
        assert head - identities(base, {}) <= reported


def test_the_edits_reach_most_rules(pottery):
    assert pottery.findings() == []
    chance, rules = random.Random(0), set()
    for _ in range(8):
        for _ in range(10):
            edit(pottery, chance)
        rules |= {finding.rule for finding in pottery.report().findings}
        pottery.git("add", "-A")
        pottery.git("reset", "-q", "--hard")
    assert len(rules) >= 10, rules


def test_the_command_line_prints_the_same_from_the_cache(pottery):
    chance = random.Random(1)
    pottery.run()
    for _ in range(10):
        edit(pottery, chance)
    for arguments in ([], ["--format", "sarif", "--changed-since", "main"]):
        cached, uncached = pottery.run(*arguments), pottery.run(*arguments, "--no-cache")
        assert (cached.returncode, cached.stdout) == (1, uncached.stdout)


def test_a_run_in_small_batches_equals_one_in_a_single_batch(pottery, monkeypatch):
    chance = random.Random(3)
    for _ in range(15):
        edit(pottery, chance)
    whole = pottery.report(cache=False)
    assert whole.findings
    monkeypatch.setattr(rule_checker, "CLAIMS_IN_A_BATCH", 40)
    assert pottery.report().model_dump() == whole.model_dump()
    for _ in range(5):
        edit(pottery, chance)
    assert pottery.report().model_dump() == pottery.report(cache=False).model_dump()


def test_no_rule_leans_on_the_look_ups_of_another(pottery, monkeypatch):
    """An object that looks things up after it was made records them for its first user only."""

    def look_ups_by_rule():
        found = {}

        def store(cache, path, outcome, look_ups, shares):
            found.update({(path, rule): share.look_ups for rule, share in shares.items()})

        monkeypatch.setattr(DocumentCache, "store_outcome", store)
        pottery.report(cache=False)
        return found

    def afresh(step):
        def run(claim, project, *others):
            if last != [claim.rule]:
                last[:] = [claim.rule]
                project.forget()
            return step(claim, project, *others)

        return run

    together, last = look_ups_by_rule(), []
    for name in ("expand", "look_up"):
        monkeypatch.setattr(rule_steps, name, afresh(getattr(rule_steps, name)))
    assert together and look_ups_by_rule() == together


def test_a_run_with_workers_equals_one_without(pottery, monkeypatch):
    chance = random.Random(2)
    for _ in range(15):
        edit(pottery, chance)
    pottery.write({"kiln/broken.py": "def (", "nul.md": b"\0\0\0", "empty.md": "", "empty.py": ""})
    monkeypatch.setattr(workers, "WORTH_WORKERS", 0)
    monkeypatch.setattr(workers, "BATCH_SIZE", 1000)
    alone = pottery.report(cache=False)
    assert alone.findings
    assert pottery.report(workers=2).model_dump() == alone.model_dump()
    assert pottery.report().model_dump() == alone.model_dump()
