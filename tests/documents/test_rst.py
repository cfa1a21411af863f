"""The reader of reStructuredText."""

import random
from textwrap import dedent

import pytest

from doccheck.documents import read_document
from doccheck.documents.conventions import Conventions
from doccheck.documents.rst.targets import read_targets
from doccheck.errors import UnreadableFileError


def read(text, **conventions):
    return read_document(dedent(text).lstrip("\n"), "page.rst", Conventions(**conventions))


def outline(text):
    return [(block.kind, block.text.text.strip()) for block in read(text).blocks]


def place(document, located):
    span = document.place(located).span
    return span.line, span.column


def references(document):
    return [each for block in document.blocks for each in block.references]


def links(text, **conventions):
    blocks = read(text, **conventions).blocks
    return [(link.form, link.target) for block in blocks for link in block.links]


def test_blocks_know_their_headings_lead_and_parent():
    text = """
        =====
        Kilns
        =====

        The ``fire`` call
        =================

        Options:

        - one

          - two

        Term
           Meaning.

        Glazes
        ======
    """
    *_, one, two, term, meaning, last = read(text).blocks
    assert [heading.plain for heading in one.headings] == ["Kilns", "The fire call"]
    assert (one.lead.text.text, two.parent, meaning.parent) == ("Options:", one, term)
    assert (last.level, len(last.headings)) == (2, 1)


def test_a_title_at_the_wrong_level_is_still_read():
    text = "A\n===\n\nB\n---\n\nC\n===\n\nD\n~~~\n\nText\n"
    assert [words for _, words in outline(text)] == ["A", "B", "C", "D", "Text"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Run::\n\n   x = 1\n", ""),
        (".. highlight:: c\n\nRun::\n\n   x = 1\n", "c"),
        (".. highlight:: c\n.. code-block::\n\n   x = 1\n", "c"),
        (".. code-block:: Python\n   :linenos:\n\n   x = 1\n", "python"),
        (".. note::\n   .. testsetup:: *\n\n      x = 1\n", "python"),
        ("- .. tabs::\n\n     .. code-tab:: py Title\n\n        x = 1\n", "py"),
        (".. never-heard-of:: it\n\n\t.. testcode::\n\n\t\tx = 1  \n", "python"),
        (".. ipython:: python\n\n   x = 1\n   @savefig a.png\n", "ipython"),
    ],
)
def test_code_is_found_wherever_it_stands(text, language):
    (block,) = (block for block in read(text).blocks if block.kind == "code")
    assert (block.language, block.text.text.strip()) == (language, "x = 1")
    assert block.text.start == text.index("x = 1")


def test_markup_in_comments_literals_and_foreign_content_is_only_text():
    text = """
        .. See :func:`a`.

        ..
           note:: :func:`b`

        ``:func:`c``` and::

           :func:`d`

        .. math:: :func:`e`

        .. sketch::

           :func:`f`
    """
    document = read(text, opaque_directives=("sketch",))
    assert references(document) == []
    assert [comment.text.split()[0] for comment in document.comments] == ["See", "note::"]


def test_roles_with_titles_and_marks():
    document = read(
        ":meth:`the\ntitle <~a.B.c>`, :py:func:`.d()`, :func:`!e.f`, `g`:class:, :c:func:`h`"
    )
    found = [(each.name.text, each.is_relative) for each in references(document)]
    assert found == [("a.B.c", False), ("d", True), ("g", False)]
    assert place(document, references(document)[0].name) == (2, 9)
    assert [code.text.text for code in document.blocks[0].codes if not code.role] == ["e.f"]


def test_the_default_role_and_the_prolog():
    document = read("`~a.b` and `c`", default_role="obj", prolog=".. currentmodule:: kiln")
    assert [each.name.text for each in references(document)] == ["a.b"]
    assert [block.scope for block in document.blocks] == [("kiln",)]
    assert links("`guide`", default_role="doc") == [("doc", "guide")]


def test_a_cell_knows_its_place_beside_cells_with_the_same_text():
    document = read("""
        +-----------+-----------+
        | 窯 :obj:`a`| :obj:`a`  |
        +-----------+-----------+

        +------------+------------+
        | 窯         | :obj:`a`   |
        +------------+ :obj:`it   |
        | :obj:`a`   | <a>`       |
        +------------+------------+

        ========  ========
        :obj:`a`  :obj:`a`

        x         y
        ========  ========

        .. csv-table::

           "one, :obj:`a`", :obj:`a`
    """)
    places = [place(document, each.name) for each in references(document)]
    assert places == [
        (2, 11),
        (2, 21),
        (6, 21),
        (8, 17),
        (8, 9),
        (12, 7),
        (12, 17),
        (19, 16),
        (19, 27),
    ]


def test_rows_have_cells_and_a_header():
    text = ".. list-table::\n\n   * - Name\n     - Default\n   * - ``heat``\n     - 900\n"
    header, row = read(text).blocks
    assert ([cell.text for cell in row.cells], row.header) == (["``heat``", "900"], header)


def test_signatures_and_their_scopes():
    document = read("""
        .. module:: kiln

        .. class:: Oven(size)

           .. method:: fire(pot, \\
                            heat=900) -> Pot
                       fire(pots)
              :async:

              :param Pot pot: What to fire.

        .. autofunction:: cool
    """)
    found = [
        (each.name.text, each.use, block.scope, each.arguments and each.arguments.text.split())
        for block in document.blocks
        for each in block.references
    ]
    assert found == [
        ("kiln", "declaration", (), None),
        ("Oven", "declaration", ("kiln",), ["size"]),
        ("fire", "declaration", ("kiln", "Oven"), ["pot,", "heat=900"]),
        ("fire", "declaration", ("kiln", "Oven"), ["pots"]),
        ("Pot", "link", ("kiln", "Oven"), None),
        ("cool", "import", ("kiln",), None),
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (":doc:`A </a>` :ref:`b\nc` :term:`d`", [("doc", "/a"), ("ref", "b c"), ("term", "d")]),
        (
            "`A <a.html>`_ `b c`_ `d`__ `E <f_>`_",
            [("html", "a.html"), ("name", "b c"), ("name", "f")],
        ),
        (".. _a: https://a.example/\n   b\n.. _label:", [("html", "https://a.example/b")]),
        (".. |a| image:: a.png\n   :alt: b", [("file", "a.png")]),
        (
            ".. toctree::\n   :glob:\n\n   a\n   B <b>\n   self\n   c/*",
            [("toctree", "a"), ("toctree", "b")],
        ),
        (":src:`it <a.py>`", [("html", "https://a.example/a.py")]),
    ],
)
def test_links(text, found):
    assert links(text, link_roles=(("src", "https://a.example/%s"),)) == found


def test_no_directive_is_run(tmp_path):
    (tmp_path / "secret.rst").write_text("Hidden")
    text = (
        f".. include:: {tmp_path}/secret.rst\n\n.. csv-table::\n   :file: {tmp_path}/secret.rst\n"
    )
    assert [kind for kind, _ in outline(text)] == ["directive", "directive"]


def test_myst_reads_the_same_directives():
    text = (
        "```{currentmodule} kiln\n```\n\n```{eval-rst}\n.. autoclass:: Oven\n```\n\n{func}`fire`\n"
    )
    blocks = read_document(text, "page.md").blocks
    found = [(each.name.text, block.scope) for block in blocks for each in block.references]
    assert found == [("kiln", ()), ("Oven", ("kiln",)), ("fire", ("kiln",))]


def test_targets():
    targets = read_targets(
        dedent("""
            .. _`A: b`:

            Title
            -----

            .. glossary::

               Cone : key
                  A gauge.

            .. class:: Oven

               .. attribute:: heat

            .. data:: LIMIT
        """)
    )
    assert (targets.labels, targets.titles, targets.terms) == (["a: b"], ["Title"], ["cone"])
    assert targets.objects == ["Oven", "Oven.heat", "LIMIT"]


@pytest.mark.slow
@pytest.mark.parametrize("opening", [".. note::\n\n", "- a\n\n", "a\n\n"])
def test_endless_nesting_is_refused(opening):
    with pytest.raises(UnreadableFileError, match="nested"):
        read("".join("  " * depth + opening for depth in range(200)))


@pytest.mark.slow
def test_a_long_page_loses_nothing_between_its_parts():
    assert len(read(f"{'word ' * 200}\n\n- ``item``\n\n" * 150).blocks) == 300


def test_a_long_gap_is_cut_short_and_what_follows_keeps_its_place():
    document = read(f"A{' ' * 45_000}``pot``\n")
    (block,) = document.blocks
    assert len(block.text.text) < 2000
    assert place(document, block.codes[0].text) == (1, 45_004)


PIECES = [
    *"\n \n\n \n\n - * `` ` é 🚀 :: >>> | x === :a: :func:`a` `a`_ --all 1. \\".split(" "),
    *(
        " ",
        "  ",
        "\n   ",
        "\n\n   ",
        "\t",
        ".. ",
        ".. note::",
        ".. class:: A(",
        ".. _a:",
        "=== ===",
    ),
    *("\n+---+---+\n", "| a | b |", ".. csv-table::", ".. code::", ".. toctree::", '"', ","),
]


@pytest.mark.slow
def test_every_piece_of_text_stands_where_it_says():
    choose = random.Random(3).choices
    for _ in range(300):
        text = "".join(choose(PIECES, k=25))
        for block in read_document(text, "page.rst").blocks:
            inner = [code.text for code in block.codes] + [link.where for link in block.links]
            for located in (block.text, *inner, *block.cells):
                for index, character in enumerate(located.text):
                    is_in_place = character.isspace() or text[located.offset(index)] == character
                    assert is_in_place, repr(text)


def test_an_address_with_an_at_sign_is_for_mail():
    (block,) = read_document("`The potter <potter@example.org>`_", "a.rst").blocks
    assert [link.target for link in block.links] == ["mailto:potter@example.org"]


def test_a_targets_name_may_hold_a_colon(repo):
    page = "See `GET /pots/:id`_ or `GET /lids/:id`_.\n\n.. _GET /pots/:id: https://example.org/a"
    assert repo.write({"README.rst": page}).findings() == [("broken-link", "GET /lids/:id")]


def test_a_malformed_table_is_read_line_by_line():
    page = "+---+---+\n| ``a`` | ``b`` |\n+---+---+\n| ``c`` |\n+---+---+\n"
    blocks = [block for block in read_document(page, "a.rst").blocks if block.codes]
    assert [[code.text.text for code in block.codes] for block in blocks] == [["a", "b"], ["c"]]


@pytest.mark.parametrize("text", [".. comment::\n\n   `a <b>`_", ".. _NOTE: see pots.rst first"])
def test_a_comment_in_the_shape_of_other_markup(text):
    assert [link for block in read(text).blocks for link in block.links] == []


def test_the_name_of_a_target_may_have_double_colons():
    assert read_targets(".. _Topic :: Clay: https://clay.example.org\n").labels == ["topic :: clay"]


def test_a_directive_declares_each_of_its_signatures():
    text = ".. function:: on_hot(oven)\n      on_cold(oven)\n   :async:\n\n   Soon\n"
    assert read_targets(text).objects == ["on_hot", "on_cold"]
