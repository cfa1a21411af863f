import pytest
from pages import fence, wrong_words


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "line", "flaw"),
    [
        ("if hot\n    cool()", 2, "a colon is missing"),
        (">>> with open('a') file:\n...     pass", 2, "`as` is missing"),
        ("fire(\n    heat=1\n    slow=True,\n)", 3, "a comma is missing"),
        ("print('hot)\ncool()", 2, "a string is never closed"),
        ("fire(heat(1)\ncool()", 2, "a closing `)` is missing"),
        ("print('[red]hot[/])", 2, "a string is never closed"),
        ("oven = Oven(\n\npot = Pot()\npot.dry()", 2, "a closing `)` is missing"),
        ("fire(1))", 2, "`)` closes nothing"),
        ("print 'hot'", 2, "`print` needs parentheses"),
        ("@glazed:\nclass Pot: ...", 2, "a colon is left over"),
        ("from clay import mix()", 2, "the import is malformed"),
        ("from clay import mix,\nmix()", 2, "the import is malformed"),
        ("def fire:\n    pass", 2, "`def` needs parentheses"),
        ("fire('vase' heat=1)", 2, "a comma is missing"),
        ("fire(heat=1, hours-2)", 2, "`-` stands for `=`"),
        ("fire([heat(1], 2)", 2, "a closing `)` is missing"),
        ("pots = {'vase\": 1}", 2, "a string is never closed"),
        ("pots = {\n    'a': 'b'.\n    'c': 1,\n}", 3, "`.` stands for a comma"),
        ("fire({heat=1, hours=2})", 2, "keywords stand in braces"),
        ("from clay Pot", 2, "the import is malformed"),
        (f"from clay import {'mix' * 20}.", 2, "the import is malformed"),
        ("import Pot from clay", 2, "the import is malformed"),
        ("from clay import from kiln import Oven", 2, "the import is malformed"),
        ("with door as oven.open():\n    pass", 2, "the name comes after `as`"),
        ('fire("<your pot>"")', 2, "a quote is doubled"),
        ("pot = fire(1):\npot.cool()", 2, "a colon is left over"),
        ("assert pot.hot = False", 2, "`=` stands for `==`"),
        ("find(Pot.name='vase')", 2, "`=` stands for `==`"),
        ("where('heat', '>' 100)", 2, "a comma is missing"),
        ("load(\n    Pot(1)\n    Pot(2),\n)", 3, "a comma is missing"),
        ("fire(1)`", 2, "a backtick is left over"),
        ("fire(['a', b', 'c'])", 2, "a quote is missing"),
        ("fire({'heat: 'high'})", 2, "a quote is missing"),
        ("fire(f'pot-{number')", 2, "a closing `}` is missing"),
        ("fire(cool_pot heat, 1)", 2, "a comma is missing"),
        ("fire(pot, , heat=1)", 2, "a comma is left over"),
        ("print(fire(1);)", 2, "a semicolon is left over"),
        ("def greet():\n    return 'Hello'!", 3, "`!` is left over"),
        ("from clay-pots.glaze import mix", 2, "the import is malformed"),
        ("fire(steps=[heat(1, soak(2)])", 2, "a closing `)` is missing"),
        ("fire(steps=[heat(1, soak(2)]))", 2, "its brackets close in the wrong order"),
        ("for pot in shelf:\nfire(pot)", 3, "the line should be indented"),
        ("fire()\n cool()", 3, "its margin differs from that of the line above"),
        ("plan = {'heat'=1}", 2, "a colon is missing"),
        ("oven.fire('vase'):", 2, "a colon is left over"),
        ("plan = = {}", 2, "`=` is left over"),
        ("fire(plan={'heat': 1, hours=2})", 2, "a colon is missing"),
        (">>> heat(1) == 2:", 2, "a colon is left over"),
        ("if hot:\ncool()\nelse:\nfire()", 3, "the line should be indented"),
        ("print pot", 2, "`print` needs parentheses"),
        ("cool()\nfire('vase'", 3, "a closing `)` is missing"),
        ("PLAN = {\n    'heat: 'high',\n}", 3, "a quote is missing"),
        ('def fire():\n    """Heats it""\n    heat()', 3, "a string is never closed"),
        ("print('{n} pots.format(\n    n=1))", 2, "a string is never closed"),
    ],
)
def test_a_slip(repo, code, line, flaw):
    (finding,) = repo.write({"README.md": fence(code)}).check().findings
    assert (finding.claim.span.line, finding.explanation.partition(": ")[2]) == (line, flaw)


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "def fire(pot)",
        "fire(pot: Pot) -> None",
        "class Oven:\n    # your code",
        "fire(heat=1, ...)",
        "{'a': 1, ...}",
        "fire(<pot>)",
        "fire(\n    heat=1\n    ...\n)",
        "OVENS = [\n    'gas',",
        "    return pot\n\nfire()",
        "'gas': 1,\n'wood': 2,\n}",
        "pip install kiln",
        "clay>=8.0.0",
        "fire(your pot)",
        "[1 2]",
        "def fire():\ndef cool():",
        "def fire():\n# your code",
        "if hot:\n    # cool it\nfire()",
        "fire(pot[, heat])",
        "heat: int = 900,",
        "from here on it cools",
        "fire(pot):",
        "{{ snippet }}\n{% include 'x.py' %}",
        ">>> fire(\n    1,\n)\n<Pot (red>",
        ">>> if hot\n...     pass\nSyntaxError: expected ':'",
        "split('a\\')",
    ],
)
def test_an_abridged_example(repo, code):
    assert wrong_words(repo, "", fence(code)) == []


def test_a_doctest_needs_no_language(repo):
    assert wrong_words(repo, "", fence(">>> fire(1))", "")) == ["fire(1))"]


def test_a_program_with_a_doctest_in_it_is_read_as_a_program(repo):
    code = 'def fire()\n    """\n    >>> fire()\n    """'
    assert wrong_words(repo, "", fence(code)) == ["def fire()"]


def test_only_blocks_that_say_they_are_python(repo):
    assert wrong_words(repo, "", fence("import x\nif hot\n    cool()", "")) == []


def test_the_rest_of_a_mended_example_is_still_checked(repo):
    page = fence("import kiln\nif hot\n    kiln.cool()")
    assert wrong_words(repo, "", page) == ["if hot", "cool"]


@pytest.mark.parametrize(
    ("header", "count"), [("for pot in rack()):", 1), ("for pot in rack():", 0)]
)
def test_a_header_without_its_body(repo, header, count):
    assert len(repo.write({"README.md": f"```pycon\n>>> {header}\n```"}).findings()) == count


@pytest.mark.parametrize(("last", "lines"), [("pass", [2, 4, 5]), ("and so on", [])])
def test_several_slips_count_if_nothing_else_is_wrong(repo, last, lines):
    code = f"class Oven\n    plan = Plan(\n        heat=1\n        hours=2\n        slow=3)\n{last}"
    findings = repo.write({"README.md": fence(code)}).check().findings
    assert [each.claim.span.line for each in findings] == lines


def test_a_literal_block_in_a_docstring(repo):
    code = '"""Use it so::\n\n    oven = Oven(\n        heat=1\n        hours=2)\n"""'
    assert wrong_words(repo, code, "") == ["heat=1"]


def test_a_closing_bracket_right_after_its_prompt(repo):
    assert wrong_words(repo, "", fence(">>> from clay import (\n>>>   mix\n>>>)")) == []


def test_wrong_indentation_only_warns(repo):
    report = repo.write({"README.md": fence("for pot in shelf:\nfire(pot)")}).check()
    assert (len(report.findings), report.exit_code) == (1, 0)


@pytest.mark.parametrize(
    "code", ["OVENS = {\n        'gas: 'on',\n    }", "# Fire it.\n    import kiln\n    fire('gas)"]
)
def test_a_literal_block_that_can_only_be_python(repo, code):
    page = {"docs/conf.py": "project = 'kiln'", "docs/index.rst": f"So::\n\n    {code}\n"}
    assert [rule for rule, _ in repo.write(page).findings()] == ["invalid-syntax"]


@pytest.mark.parametrize(
    ("arguments", "levels"),
    [
        ("python_requires='>=2.7'", []),
        ("classifiers=['Programming Language :: Python :: 2.7']", []),
        ("python_requires='>=3.9'", ["error"]),
        ("classifiers=['Programming Language :: Python :: 3.12']", ["error"]),
        ("version='1'", ["warning"]),
    ],
)
def test_a_print_statement_in_a_project_that_supports_python_2(repo, arguments, levels):
    setup = f"from setuptools import setup\nsetup(name='kiln', {arguments})"
    report = repo.write({"setup.py": setup, "README.md": fence("print pot.size")}).check()
    assert [report.level(each) for each in report.findings] == levels


@pytest.mark.parametrize(
    ("code", "count"), [("pot.size=1, pot.tint=(2, 3)", 0), ("find(Pot.size=1)", 1)]
)
def test_values_that_are_only_listed_are_no_comparisons(repo, code, count):
    assert len(repo.write({"README.md": fence(code)}).findings()) == count


def test_indented_output_after_a_prompted_body(repo):
    session = ">>> for n in (9, 10):\n...     print(f'{n:>2}: x')\n 9: x\n10: x"
    assert repo.write({"README.md": fence(session, "pycon")}).findings() == []


def test_a_command_that_hands_python_a_program(repo):
    assert wrong_words(repo, "", fence('python -c "\nimport kiln\nprint(1)\n"')) == []


def test_ipython_takes_more_spaces_after_its_prompt(repo):
    assert wrong_words(repo, "", fence("In [1]: heat = 1\n\nIn [2]:  heat + 1")) == []


def test_a_print_statement_in_a_docstring_only_warns(repo):
    report = repo.write({"kiln/__init__.py": '"""\n>>> print pot.size\n"""'}).check()
    assert [report.level(each) for each in report.findings] == ["warning"]
