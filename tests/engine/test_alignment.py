import pytest

from doccheck.engine.alignment import replace_in_line


def replaced(text, new):
    lines = text.splitlines(keepends=True)
    index = next(number for number, line in enumerate(lines) if "heat" in line)
    start = lines[index].index("heat")
    return "".join(lines) if replace_in_line(lines, index, start, start + 4, new) else None


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("heat\r\n====\r\n", "degrees\r\n=======\r\n"),
        ("====\nheat\n====\n", "=======\ndegrees\n=======\n"),
        ("heat\n-----\n", "degrees\n-------\n"),
        ("heat\n----------\n", "degrees\n----------\n"),
        ("```\nheat\n````\n", "```\ndegrees\n````\n"),
        ("a: 1\nheat\n----\n", "a: 1\ndegrees\n----\n"),
        ("+---------+---+\n| heat    | 1 |\n", "+---------+---+\n| degrees | 1 |\n"),
        ("======== ==\nheat     1\n", "======== ==\ndegrees  1\n"),
        ("== ====\n1  heat\n", "== ====\n1  degrees\n"),
        ("|---|---|\n| heat | 1 |\n", "|---|---|\n| degrees | 1 |\n"),
        ("+------+---+\n| heat | 1 |\n", None),
        ("==== ==\nheat 1\n", None),
    ],
)
def test_a_longer_word_keeps_the_layout_or_is_refused(before, after):
    assert replaced(before, "degrees") == after


def test_a_shorter_word_is_padded_in_its_cell():
    assert replaced("+------+\n| heat |\n", "t") == "+------+\n| t    |\n"
