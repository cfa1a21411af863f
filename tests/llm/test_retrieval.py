"""The evidence that `FilesystemGatherer` finds for prose, with no model."""

import asyncio

from doccheck import Claim, Evidence, FilesystemGatherer, Span
from doccheck.llm.retrieval.merging import merged


def gather(repo, text, **fields):
    return asyncio.run(FilesystemGatherer(repo.root).gather(Claim(text=text, **fields), {}))


def test_a_docstring_gets_its_owner_then_what_that_uses(repo):
    repo.write(
        {
            "fetching.py": 'def fetch():\n    """Tries thrice."""\n    return _again(LIMIT)\n',
            "loops.py": "def _again(n): ...\n",
            "values.py": "LIMIT = 5\n",
            "other.py": "def unrelated(): ...\n",
        }
    )
    owner, *used = gather(repo, "Tries thrice.", source_path="fetching.py", owner="fetch")
    assert owner.content == "def fetch():\n\n    return _again(LIMIT)"
    assert {item.source for item in used} == {"loops.py", "values.py"}


def test_prose_finds_identifiers_and_tests_are_a_channel_of_their_own(repo):
    repo.write(
        {
            "client.py": "def send(follow_redirects=False): ...\n",
            "closing.py": "def close(): ...\n",
            "tests/test_client.py": "def test_follow_redirects(): ...\n",
            "guide.md": "Redirects are followed.\n",
        }
    )
    assert [(item.content, item.channel) for item in gather(repo, "It follows redirects.")] == [
        ("def send(follow_redirects=False): ...", "code"),
        ("def test_follow_redirects(): ...", "tests"),
    ]


def test_a_named_definition_comes_before_its_mentions(repo):
    repo.write(
        {
            "a.py": "def user():\n    print('parse_url parse_url')\n",
            "b.py": "def parse_url(): ...\n",
        }
    )
    assert gather(repo, "`parse_url` is strict.")[0].source == "b.py"


def test_no_item_is_longer_than_80_lines(repo):
    repo.write(
        {"long.py": "def long():\n" + "    step()\n" * 150 + "    zebra()\n" + "    step()\n" * 50}
    )
    items = gather(repo, "It takes a step to the zebra.")
    assert "zebra" in items[0].content
    assert max(item.content.count("\n") + 1 for item in items) == 80


def test_a_long_file_is_cut_at_definitions_with_their_decorators(repo):
    filler = "def filler():\n" + "    step()\n" * 90
    method = "    @property\n    def stripes(\n  self\n):\n        return '''zebra\nmore'''"
    repo.write(
        {
            "a.py": f"{filler}\n\nclass Big:\n{method}\n\n    def other(self):\n"
            + "        x()\n" * 90
        }
    )
    best = gather(repo, "zebra stripes")[0]
    assert best.summary == "at `Big.stripes`"
    assert best.content.endswith(method)


def test_strings_that_are_values_stay(repo):
    source = 'USAGE = (\n    """zebra one"""\n)\nMORE = \\\n    """zebra two"""\n'
    assert gather(repo.write({"a.py": source}), "zebra")[0].content == source.rstrip()


def test_code_that_does_not_parse_is_searched_as_text(repo):
    repo.write({"old.py": "print 'zebra'\n", "image.dat": b"\x00\xffzebra", "empty.py": b"\n"})
    assert [item.source for item in gather(repo, "zebra")] == ["old.py"]


def test_a_named_definition_and_its_constant_come_before_better_matches(repo):
    noise = {f"n{n}.py": f"def wait_seconds_{n}(): 'gives up after seconds'\n" for n in range(6)}
    repo.write({**noise, "a.py": "def dial():\n    go(PATIENCE)\n", "b.py": "PATIENCE = 5\n"})
    sources = [item.source for item in gather(repo, "`dial` gives up after three seconds.")]
    assert (sources[0], "b.py" in sources) == ("a.py", True)


def test_the_implementation_is_shown_and_not_its_overloads(repo):
    stub = "@typing.overload\ndef load(path: str) -> str: ...\n"
    repo.write({"a.py": f"{stub * 50}def load(path):\n    return zebra(path)\n"})
    (item,) = gather(repo, "`load` takes a str path.")
    assert item.content == "def load(path):\n    return zebra(path)"


def test_a_long_docstring_does_not_part_a_signature_from_its_body(repo):
    repo.write({"a.py": 'def load():\n    """' + "Words.\n" * 100 + '"""\n    zebra()\n'})
    (item,) = gather(repo, "`load` needs a zebra.")
    assert item.content.split() == ["def", "load():", "zebra()"]


def test_overlapping_pieces_become_one():
    def piece(first, last):
        content = "\n".join(map(str, range(first, last + 1)))
        return Evidence(source="a.py", content=content, span=Span(first, 1, last, 2))

    pieces = [piece(1, 2), piece(8, 9), piece(5, 6), piece(2, 5)]
    assert merged(pieces) == [piece(1, 6), piece(8, 9)]
