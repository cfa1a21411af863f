"""Size and nesting. Hostile input goes to a child process with little memory and stack."""

import pytest
from kiln import dead_link
from support import limited

from doccheck.syntax.python_limits import MAX_CHAIN_LENGTH as CHAIN

pytestmark = pytest.mark.slow


WRONG_DOCSTRING = 'def f(a):\n    """Do.\n\n    Args:\n        b: Wrong.\n    """\n'
MANY = 20_000
DEEP = "nests brackets more than 200 deep"
LONG = "chains more than 3,000 parts"
EXPRESSIONS = {
    "brackets": ("[" * MANY + "]" * MANY, DEEP),
    "unclosed": ("(" * MANY, DEEP),
    "templates": ('f"{' * MANY + "a" + '}"' * MANY, DEEP),
    "signs": ("-" * MANY + "1", LONG),
    "calls": ("f" + "()" * MANY, LONG),
    "touching_strings": ('"a"' * 10_000, LONG),
    "in_a_template": ('f"{' + "-" * MANY + '1}"', LONG),
    "lambdas": ("lambda a,b:" * 4000 + "1", LONG),
    "loops": ("[a " + "for a,b in 1" * 4000 + "]", LONG),
    "choices": ("1if 1else " * 4000 + "1", LONG),
    "chains_in_chains": ("(" * 20 + "a" + ("+a" * 1000 + ")") * 20, LONG),
}


def indented(levels):
    return "".join(f"{' ' * n}if a:\n" for n in range(levels)) + " " * levels


def run_capped(repo):
    memory, stack = limited("RLIMIT_AS", 3 * 2**29), limited("RLIMIT_STACK", 2 * 2**20)
    processor = limited("RLIMIT_CPU", 60)
    done = repo.write({"a.md": dead_link()}).run(
        preexec_fn=lambda: (memory(), stack(), processor())
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "--> a.md:1:10" in done.stdout
    return done.stdout


def test_a_file_past_a_limit_is_refused_by_name(repo):
    files = {f"{name}.py": (f"x = {code}\n", why) for name, (code, why) in EXPRESSIONS.items()}
    files |= {
        "indented.py": (indented(150) + "pass\n", "indented 100 deep"),
        "branches.py": ("if a: pass\n" + "elif a: pass\n" * 1000, "more than 1,000 branches"),
        "statements.py": ("a\n" * 100_001, "more than 100,000 statements"),
        "tokens.py": ("x = [" + "1," * 400_000 + "]\n", "more than 750,000 tokens"),
        "large.md": ("a" * (4 * 2**20 + 1), "larger than 4 MiB"),
        "dense.md": ("- *a*\n" * 70_000, "more than 200,000 lines and marks"),
        "claims.md": ("[a](b.md#c)\n\n" * 25_001, "more than 50,000 claims"),
        "examples.md": (f"```python\n{'a' * 999}\n```\n" * 501, "more than 500,000 characters"),
        "quotes.md": (">" * MANY + " a\n", "nested more than 100"),
    }
    output = run_capped(repo.write({name: text for name, (text, _) in files.items()}))
    notes = dict(line.split(": ", 2)[1:] for line in output.split("\n") if ": not read: " in line)
    assert [name for name, (_, why) in files.items() if why not in notes.get(name, "")] == []


def test_the_same_in_examples_annotations_and_defaults(project):
    for name, (code, _) in EXPRESSIONS.items():
        entry = (
            f'def f(a: {code!r} = 1):\n    """Do.\n\n    Args:\n        a: Defaults to '
            f'`{code}`.\n    """\n'
        )
        page = f"```python\nx = {code}\n```\n\n## `kiln.fire(pot, degrees={code})`\n"
        project.write({f"kiln/{name}.py": entry, f"{name}.md": page})
    assert "crashed" not in run_capped(project)


def test_long_runs_take_no_quadratic_time(project):
    """Each of these would outlast the cap on processor time."""
    runs = ["`--flag`", "`A_B`", "`fire(pot, heat=1)` if ", ":", "\xa0"]
    for number, run in enumerate(runs):
        text = f"`a`: `{run * (300_000 // len(run))}x"
        code = f'def f(a):\n    """Do.\n\n    Args:\n        a (int {text}): A.\n    """\n'
        project.write({f"run{number}.md": f"- {text}", f"kiln/run{number}.py": code})
    project.write({"comments.md": "<!-- doccheck: ignore[wrong-type] -->\n\nWords.\n\n" * 3000})
    project.write({"log.md": "```sh\n" + "echo a\n" * 20_000 + "kiln " + "--ab " * 9000})
    project.write({"kiln/variables.py": "#" + "os.environ[" * 50_000})
    assert "not read" not in run_capped(project)


def test_a_file_within_the_limits_is_read(repo):
    files = {
        "brackets.py": "x = " + "{1:" * 200 + "1" + "}" * 200,
        "patterns.py": "match x:\n  case " + "[" * 200 + "]" * 200 + ": pass",
        "defaults.py": "x = " + "lambda a,b=" * (CHAIN - 1) + "1" + ":1" * (CHAIN - 1),
        "sum.py": "x = " + "a+" * (CHAIN - 1) + "a",
        "table.py": "x = [" + "a.b(-1.5)," * CHAIN + "]",
        "page.py": 'x = f"' + "<a>{b}</a> if. " * CHAIN + '"',
        "branches.py": "if a: pass\n" + "elif a: pass\n" * 999,
        "all_at_once.py": indented(98) + "x = " + "f(" * 199 + "-" * 2500 + "a" + ")" * 199,
    }
    output = run_capped(repo.write({n: f"{code}\n{WRONG_DOCSTRING}" for n, code in files.items()}))
    assert [name for name in files if f"--> {name}:" not in output] == []
