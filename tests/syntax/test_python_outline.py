import pytest
from support import PROJECT_ROOT

from doccheck.index.python.module_reader import MODULE
from doccheck.syntax.python_lexer import lex, logical_lines
from doccheck.syntax.python_outline import WORTH_SHORTENING, shortened

PADDING = "\n#" + " " * WORTH_SHORTENING + "\n"
AWKWARD = '''
class Oven:
    size = compute(1)
    def light(this, **options):
        """Light it."""
        log(options.get("fuel"))
        first = this.second = this.third = make()
        (this.left, right) = pair()
        this.counts[1] = 2
        for this.item in items(): pass
        if ready(): return burn(**options)
        elif waiting(
            1,
        ):
            found = []
        else:
            found = {}; this.late = True
        for found, other in pairs():
            class Inner:
                width = 1
        with door() as this.handle:
            raise ValueError
        return found
'''


def facts(text):
    return MODULE.stored_forms(MODULE.read(text, "kiln.py"))[1]


def test_a_shortened_module_has_the_same_facts():
    text = AWKWARD + PADDING
    masked = lex(text).masked
    assert "log(" not in shortened(text, masked, logical_lines(masked))
    assert facts(text) == facts(AWKWARD)


@pytest.mark.parametrize("package", ["index", "pipeline", "rules"])
def test_so_has_each_of_our_own_short_modules(package):
    texts = [
        file.read_text(encoding="utf-8")
        for file in (PROJECT_ROOT / "doccheck" / package).rglob("*.py")
    ]
    short = [text for text in texts if len(text) < WORTH_SHORTENING]
    assert short
    assert [facts(text + PADDING) for text in short] == [facts(text) for text in short]
