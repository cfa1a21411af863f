"""The Markdown reader, on the dialects that documentation is written in."""

import random
from textwrap import dedent

import pytest

from doccheck.documents import read_document
from doccheck.errors import UnreadableFileError


def read(text, path="page.md"):
    return read_document(dedent(text).lstrip("\n"), path)


def kinds_and_texts(text, path="page.md"):
    return [(block.kind, block.text.text) for block in read(text, path).blocks]


@pytest.mark.parametrize(
    ("text", "container"),
    [
        ("- ```py\n  x = 1\n  ```\n", ""),
        ("> ```py\n> x = 1\n> ```\n", ""),
        ("- a\n\n\t```py\n\tx = 1\n\t```\n", ""),
        ("!!! note\n    ```py\n    x = 1\n    ```\n", "note"),
        ('=== "A"\n\n    ??? tip\n\n        ```py\n        x = 1\n        ```\n', '"A" tip'),
        (":::tip\n```py\nx = 1\n```\n:::\n", "tip"),
        ("/// tab | A\n```py\nx = 1\n```\n///\n", "tab | A"),
        ("````{note}\n```py\nx = 1\n```\n````\n", "note"),
        ("```{code-block} py\n:linenos:\nx = 1\n```\n", ""),
        ('<div class="termy">\n```py\nx = 1\n```\n</div>\n', ""),
        ("<details>\n<summary>More</summary>\n```py\nx = 1\n```\n</details>\n", ""),
        ("import Tabs from '@theme/Tabs';\n\n<Tabs>\n```py\nx = 1\n```\n</Tabs>\n", ""),
    ],
)
def test_a_fence_is_found_wherever_it_stands(text, container):
    document = read_document(text, "page.md")
    (block,) = (block for block in document.blocks if block.kind == "code")
    assert (block.language, block.text.text, block.container) == ("py", "x = 1\n", container)
    assert block.text.start == text.index("x = 1")


def test_a_leading_colon_makes_a_definition_only_with_a_space_after_it():
    assert kinds_and_texts("Text\n\n::: pkg.Loom\n\nHello\n:smile: there\n\nTerm\n: Meaning\n") == [
        ("paragraph", "Text"),
        ("paragraph", "::: pkg.Loom"),
        ("paragraph", "Hello\n:smile: there"),
        ("term", "Term"),
        ("paragraph", "Meaning"),
    ]


def test_the_lines_that_mark_a_container_are_no_part_of_its_text():
    blocks = read(':::note\nOne\n:::\n\n!!! tip "T"\n    Two `b`\n\nThree\n').blocks
    assert [(block.text.text, block.container) for block in blocks] == [
        ("One", "note"),
        ("Two `b`", 'tip "T"'),
        ("Three", ""),
    ]
    code = blocks[1].codes[0]
    assert blocks[1].text.text[code.start : code.end] == "`b`"


def test_a_directive_that_is_never_closed_contains_nothing():
    blocks = read("::: pkg\n\n/// tip\nOne\n///\n\n///\n\nTwo\n").blocks
    assert {block.text.text: block.container for block in blocks}["Two"] == ""
    assert blocks[0].text.text == "::: pkg"


def test_markdown_inside_a_marked_tag_is_read():
    assert ("heading", "Cards") in kinds_and_texts(
        '<div class="grid" markdown>\n## Cards\n</div>\n'
    )


@pytest.mark.parametrize("gap", ["", "\n"])
def test_front_matter_is_no_heading(gap):
    assert kinds_and_texts(f"---\n{gap}title: A\n---\n\nText\n") == [("paragraph", "Text")]


def test_blocks_know_their_headings_lead_parent_and_header():
    text = "# A\n\n## B `c`\n\nOptions:\n\n- one\n  - two\n\n| k | v |\n|---|---|\n| 1 | 2 |\n"
    *_, one, two, header, row = read(text).blocks
    assert [heading.plain for heading in one.headings] == ["A", "B c"]
    assert (one.lead.text.text, two.parent, row.header) == ("Options:", one, header)
    assert [cell.text for cell in row.cells] == ["1", "2"]


def test_positions_count_characters_and_not_bytes():
    document = read("Größe 🚀 {func}`size` [a](b.md)\n")
    (block,) = document.blocks
    assert (block.codes[0].role, block.codes[0].text.start) == ("func", document.text.index("size"))
    assert block.links[0].where.start == document.text.index("b.md")


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ('[![i](a.png)](b.md "t](x)")', [("b.md", "b.md"), ("a.png", "a.png")]),
        (r"[a](x\(1\).md) [b](<y z.md>)", [("x(1).md", r"x\(1\).md"), ("y z.md", "y z.md")]),
        ("[a][k] [b][k]\n\n[k]: used.md\n[unused]: gone.md", [("used.md", "used.md")]),
        ('<img alt="" src="a&amp;b.png">', [("a&b.png", "a&amp;b.png")]),
        ('`<a href="a.md">` <!-- <a href="b.md"> -->', []),
        ("See [the part]\n(#part).", [("#part", "#part")]),
        ("At https://a.example/b/.", [("https://a.example/b/", "https://a.example/b/")]),
        ("{{ '<https://a.example/X>'.replace('X', y) }}", []),
        ("[a](\x85b)", [("\x85b", "\x85b")]),
        ("A note[^1].\n\n[^1]: Usually", []),
    ],
)
def test_links_and_their_written_targets(text, links):
    found = [link for block in read(text).blocks for link in block.links]
    assert [(link.target, link.where.text) for link in found] == links


def test_an_include_in_inline_code_or_with_an_escape_is_none():
    blocks = read('`{!a.md!}` and \\{!b.md!}\n\n;--8<-- "c.md"\n').blocks
    assert [block.includes for block in blocks] == [[], []]


def test_cross_references_in_each_form():
    text = "{meth}`it <.A.b>` [x][a.b] [`c.d`][] [y][e.f] `[z][g.h]`\n\n::: i.j\n\n[e.f]: k.md\n"
    references = [each for block in read(text).blocks for each in block.references]
    assert [each.name.text for each in references] == ["A.b", "a.b", "c.d", "i.j"]
    assert [each.is_relative for each in references] == [True, False, False, False]


def test_comments_are_no_blocks_and_those_in_code_are_only_shown():
    document = read("<!-- a -->\n\n`<!-- b -->` {/* c */}\n\n```\n<!-- d -->\n```\n")
    assert [comment.text for comment in document.comments] == [" a ", " c "]
    assert [block.kind for block in document.blocks] == ["paragraph", "code"]


@pytest.mark.parametrize("text", ["> " * 500 + "deep", "```{note}\n" * 20])
def test_endless_nesting_is_refused(text):
    with pytest.raises(UnreadableFileError, match="nested"):
        read(text)


def test_containers_stay_short_however_many_are_opened():
    blocks = read("::: a\n" * 2000 + "x\n\n:::\n" * 2000).blocks
    assert max(len(block.container) for block in blocks) < 100


PIECES = [
    *"\n \n\n # - > ` ``` ```py é 🚀 [a](b.md) [a] [a]: | |-| ::: /// : <div> </div> x".split(" "),
    *(" ", "    ", "\t", "!!! note", '=== "A"', "```{note}", "<Tab>", "---", "*", "\\"),
]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["page.md", "page.mdx"])
def test_every_piece_of_text_stands_where_it_says(path):
    choose = random.Random(3).choices
    for _ in range(1500):
        text = "".join(choose(PIECES, k=25))
        for block in read_document(text, path).blocks:
            inner = [code.text for code in block.codes] + [link.where for link in block.links]
            for located in (block.text, *inner, *block.cells):
                found = "".join(text[located.offset(n)] for n in range(len(located.text)))
                assert found == located.text, repr(text)
