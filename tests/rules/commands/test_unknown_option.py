import pytest
from outcomes import outcome, outcomes
from pages import fence, wrong_words
from shop import (
    ARGPARSE,
    CLEO,
    CLEO_SELL,
    CLICK,
    PYPROJECT,
    each_framework,
    shell,
    shop,
)

RULE = "unknown-option"


@pytest.mark.slow
@each_framework
@pytest.mark.parametrize(
    ("line", "words", "expected"),
    [
        ("shop --config sell sell -ukg --count=3 --dry-run", "--dry-run", "supported"),
        ("shop sell --unit <unit> --count -1 --help | sort --reverse", "--count", "supported"),
        ("shop <command> --colour", "--colour", "follows-unknown"),
        ("shop sell --unit lb", "lb", "supported"),
        ("shop sell --unit oz", "oz", "error"),
        ("shop sell --colour", "--colour", "error"),
    ],
)
def test_options_in_a_fence(repo, code, line, words, expected):
    assert outcome(shop(repo, code, shell(line)), RULE, words) == expected


@each_framework
def test_an_option_reference(repo, code):
    readme = """
        ## sell

        - `--unit (-U)`: Options: `kg`, `oz`.
        - `--count`: How many, see `--amount`.
        - `--dry-run`: Like pip's `--no-deps`.
        - `--gift`: Wraps it.
    """
    assert dict(outcomes(shop(repo, code, readme), RULE)) == {
        **dict.fromkeys(["--unit", "kg", "--count", "--dry-run"], "supported"),
        **dict.fromkeys(["--amount", "--gift", "-U", "oz"], "error"),
        "--no-deps": "may-be-foreign",
    }


def test_cleo(repo):
    readme = shell("shop stock sell -u kg -vvv", "shop export --all", "shop stock sell --count 2")
    assert shop(repo, CLEO, readme, sell=CLEO_SELL).levels() == [("error", "--count")]


@pytest.mark.slow
def test_a_renamed_flag_is_an_error_in_its_change_and_a_warning_later(repo):
    readme = "Try `--dry-run` first.\n\nRsync has `--dry-run` too.\n"
    shop(repo, CLICK, readme).commit()
    repo.write({"shop/cli.py": CLICK.replace("--dry-run", "--pretend")})
    (finding,) = repo.check(changed_since="main").errors
    assert (finding.claim.span.line, finding.fix) == (1, "--pretend")
    assert repo.commit().levels() == [("warning", "--dry-run")]


def test_a_bare_flag_is_reported_only_if_it_is_nearly_ours(repo):
    assert shop(repo, CLICK, "Use `--dry-runs` or `--frozen`.").levels() == [
        ("warning", "--dry-runs")
    ]


def test_commands_registered_by_another_module(repo):
    extra = "from shop.cli import main\n\n@main.command('lend')\ndef _lend(): ...\n"
    assert shop(repo, CLICK, shell("shop lend", "shop lend --x"), extra=extra).findings() == [
        ("unknown-option", "--x")
    ]


def test_plugins_leave_only_the_list_of_commands_open(repo):
    code = CLICK + "\n    for plugin in discover():\n        main.add_command(plugin.load())\n"
    readme = shell("shop rent --days 2", "shop sell --days 2")
    assert [found.claim.span.line for found in shop(repo, code, readme).check().findings] == [3]


def test_a_program_that_forwards_what_it_does_not_know(repo):
    code = """
        import argparse, sys

        def main():
            if sys.argv[1] not in OURS:
                return forward()
            parser = argparse.ArgumentParser()
            parser.add_subparsers().add_parser("sell")
            parser.parse_args()
    """
    readme = shell("shop rent --days 2", "shop sell --colour")
    assert shop(repo, code, readme).findings() == [("unknown-option", "--colour")]


def test_the_nearest_project_counts_and_a_tie_is_undecided(repo):
    for folder, code in (("a", CLICK), ("b", CLICK.replace("--count", "--number"))):
        repo.write(
            {
                f"{folder}/pyproject.toml": PYPROJECT,
                f"{folder}/shop/cli.py": code,
                f"{folder}/README.md": shell("shop sell --count 1"),
            }
        )
    repo.write({"README.md": shell("shop sell --colour")})
    assert [found.claim.source_path for found in repo.check().findings] == ["b/README.md"]


NOT_ALL_KNOWN = ("open-command", "used-elsewhere", "computed")


@pytest.mark.parametrize(
    "statement",
    [
        "library.add_options(parser)",
        "parser.add_argument(f'--{name}')",
        "find_parser().add_argument('--colour')",
        "parser.parse_known_args()",
        "fancy = '--colour' in sys.argv",
    ],
)
def test_options_that_may_be_added_unseen(repo, statement):
    code = f"""
        import argparse, sys, library

        def main():
            parser = argparse.ArgumentParser()
            {statement}
            parser.parse_args()
    """
    assert outcome(shop(repo, code, shell("shop --colour")), RULE, "--colour") in NOT_ALL_KNOWN


def test_code_that_loops_or_recurses_is_given_up(repo):
    code = """
        import argparse
        def grow(parser, names):
            for name in names:
                grow(parser, names + names)
        def main():
            parser = argparse.ArgumentParser()
            grow(parser, ["a"] + list(range(9)))
            parser.parse_args()
    """
    assert outcome(shop(repo, code, shell("shop --colour")), RULE, "--colour") in NOT_ALL_KNOWN


@pytest.mark.slow
@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        (shell("shop run tool --colour"), "follows-unknown"),
        (shell("shop sell -- --colour"), "follows-unknown"),
        (
            shell("$ shop --colour", "error: unrecognized arguments", language="console"),
            "excused: shown-failure",
        ),
        (shell("uvx --from shop==1.0 shop --colour"), "excused: other-version"),
        ("`shop sell --colour` was removed in 2.0.", "excused: past"),
        (shell("shop sell --colour  # Coming soon"), "excused: plan"),
        (
            "## Install\n\n- `--user`: for one\n- `--colour`: bright\n- `--dry-run`: no change",
            "may-be-foreign",
        ),
        (fence("import argparse") + "\nNow pass `--colour`.", "may-be-foreign"),
    ],
)
def test_an_option_that_is_not_said_to_be_ours(repo, readme, expected):
    assert outcome(shop(repo, ARGPARSE, readme), RULE, "--colour") == expected


def test_a_flag_that_a_wrapper_script_uses(repo):
    shop(repo, CLICK, shell("shop --colour")).write({"bin/run.sh": "case $1 in --colour) ;; esac"})
    assert outcomes(repo, RULE) == [("--colour", "used-elsewhere")]


def test_a_flag_that_was_only_passed_to_another_program(repo):
    call = 'run([\n    "--no-sandbox",\n])\n'
    shop(repo, CLICK, "Some browsers need `--no-sandbox`.", browser=call).commit()
    repo.commit({"shop/browser.py": "run([])\n"})
    assert outcomes(repo, RULE) == [("--no-sandbox", "may-be-foreign")]


def test_the_options_of_a_script_that_is_run_by_its_path(repo):
    tool = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--all')\np.parse_args()"
    shop(repo, CLICK, shell("python tools/count.py --all=1 --none")).write({"tools/count.py": tool})
    assert outcomes(repo, RULE) == [("--all", "supported"), ("--none", "error")]


@pytest.mark.slow
def test_a_flag_that_the_tests_still_pass_was_not_removed(repo):
    shop(repo, CLICK, "Try `shop sell --dry-run`.").commit()
    built = CLICK.replace('click.option("--dry-run", is_flag=True)', "library.options(NAMES)")
    repo.commit({"shop/cli.py": built})
    assert outcome(repo, RULE, "--dry-run") == "warning"
    repo.commit({"tests/test_sell.py": 'run(["sell", "--dry-run"])'})
    assert outcome(repo, RULE, "--dry-run") == "open-command"


def test_an_option_may_take_all_the_words_after_it(repo):
    code = """
        import argparse
        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument("--then", nargs=argparse.REMAINDER)
            parser.parse_args()
    """
    files = {"pyproject.toml": '[project]\nname = "shop"\nscripts = { shop = "shop:main" }'}
    repo.write({**files, "shop.py": code, "README.md": shell("shop --then ls --all")})
    assert outcome(repo, RULE, "--then") == "supported"
    assert outcome(repo, RULE, "--all") == "follows-unknown"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("class Sell:\n    user_options = [('dry-run', 'n', 'only show')]", "supported"),
        ("import optparse\nadd = lambda name: '--' + name\nadd('dry_run')", "supported"),
        ("getopt.getopt(argv, 'n', ['price=', 'dry-run'])", "supported"),
        ("class Sell:\n    user_options = [('price=', 'p', 'dry-run')]", "warning"),
    ],
)
def test_a_flag_may_be_declared_without_its_dashes(repo, code, expected):
    shop(repo, CLICK, "Try `--dry-run`.").commit().commit({"shop/cli.py": code})
    assert outcome(repo, RULE, "--dry-run") == expected


def test_a_page_that_took_a_flag_up_after_its_removal_means_another(repo):
    shop(repo, CLICK, "Nothing.").commit().commit({"shop/cli.py": "def main(): ..."})
    repo.commit({"README.md": "Try `--dry-run`."})
    assert outcome(repo, RULE, "--dry-run") == "may-be-foreign"


def test_a_flag_may_now_come_from_another_packages_decorator(repo):
    code = "import options\n@options.dry_run_opt\ndef main(): ..."
    shop(repo, CLICK, "Try `--dry-run`.").commit().commit({"shop/cli.py": code})
    assert outcome(repo, RULE, "--dry-run") == "may-be-foreign"


PAIRED = {
    "pyproject.toml": '[project]\nname = "kiln"\nscripts = { kiln = "kiln:main" }',
    "kiln/__init__.py": """
        import argparse
        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument("-I", "--input")
            parser.add_argument("-T", "--trailers")
            parser.parse_args()
    """,
}


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("Use the `-i`, `--input` option.", ["-i"]),
        ("Use `-T` or `--parse-trailers`.", ["--parse-trailers"]),
        ("Use `-T` or `--input`.", []),
        ("Use `-T` or `--verbose`.", []),
    ],
)
def test_a_sentence_gives_both_forms(repo, sentence, wrong):
    assert [words for _, words in repo.write({**PAIRED, "README.md": sentence}).findings()] == wrong


def test_history_tells_of_a_program_that_cannot_be_read(repo):
    code = "def declare(parser):\n    parser.add_argument('--input')\n"
    page = fence("kiln --input pots.csv --soak-longer", "sh")
    more = "    parser.add_argument('--soak-longer')\n"
    repo.commit({**PAIRED, "kiln/__init__.py": code + more, "README.md": page})
    repo.commit({"kiln/__init__.py": code})
    assert repo.findings() == [("unknown-option", "--soak-longer")]
    repo.commit({"kiln/__init__.py": f"{code}def fire(soak_longer=False): ..."})
    assert repo.findings() == []


def test_two_commands_of_one_name(repo):
    code = """
        import click
        @click.group()
        def main(): ...
        @main.command("fire")
        @click.option("--heat")
        def fire(heat): ...
        @main.command("fire")
        def old_fire(): ...
    """
    repo.write({**PAIRED, "kiln/__init__.py": code, "README.md": fence("kiln fire --heat 1", "sh")})
    assert outcome(repo, "unknown-option", "--heat") == "open-command"


def test_a_name_that_leads_back_to_itself_stops_no_tracing(repo):
    code = f"{CLICK}\n    from shop import version\n    print(f'{{version}}', version.text)"
    shop(repo, code, shell("shop sell --colour"))
    repo.write({"shop/__init__.py": "from shop.version import version"})
    assert outcome(repo, RULE, "--colour") == "error"


@pytest.mark.parametrize(
    ("flag", "expected"),
    [("--till-to", "warning"), ("--till-hots", "warning"), ("--colour", "computed")],
)
def test_a_flag_that_is_like_one_of_a_program_that_cannot_be_read(repo, flag, expected):
    code = 'FLAGS = ["--till-host"]\ndef main(): serve(FLAGS)'
    assert outcome(shop(repo, code, shell(f"shop {flag} x")), RULE, flag) == expected


DECLARING = """
import argparse, optparse
def run():
    {first}
    parser = {kind}Parser()
    for name in ("unit", "count", "gift", "note", "tax"):
        parser.{add}(f"--{{name}}")
    parser.parse_args()
class Tool:
    def __call__(self): run()
main = {main}
"""
PLAINLY = {"first": "pass", "kind": "argparse.Argument", "add": "add_argument", "main": "run"}


@pytest.mark.parametrize(
    "way",
    [
        {"kind": "optparse.Option", "add": "add_option"},
        {"first": "argparse.ArgumentParser().parse_known_args()"},
        {"main": "Tool()"},
    ],
)
def test_more_ways_to_declare_a_command_line(repo, way):
    shop(repo, DECLARING.format(**PLAINLY | way), shell("shop --unit kg --colour red"))
    assert outcome(repo, RULE, "--unit") == "supported"
    assert outcome(repo, RULE, "--colour") == "error"


def test_a_short_form_may_end_in_a_sign(repo):
    code = PAIRED["kiln/__init__.py"].replace('"-I"', '"-x="')
    page = "# `kiln`\n\n- `-x=, --input`: In.\n- `-X, --trailers`: Out."
    repo.write({**PAIRED, "kiln/__init__.py": code, "README.md": page})
    assert [words for _, words in repo.findings()] == ["-X"]


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("dockerfile", "RUN shop sell --colour"),
        ("yaml", "steps:\n  - run: shop sell --colour"),
        ("commandline", "$ shop sell --colour"),
        ("sh", ".venv/bin/shop sell --colour"),
    ],
)
def test_other_places_where_a_program_is_run(repo, language, line):
    assert outcome(shop(repo, CLICK, fence(line, language)), RULE, "--colour") == "error"


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("It takes `--cone`, `--soak` and `--shelf-count`.", ["--shelf-count"]),
        ("It takes `--shelf-count` or `--cone`.", ["--shelf-count"]),
        ("It takes `--cone` or `--ramp-rate`.", []),
        ("With `--cone`, it passes on `--shelf-count`.", []),
        ("Give `--hard` or `--shelf-count`.", []),
        ("Give pytest `--cone` or `--shelf-count`.", []),
    ],
)
def test_an_option_in_a_row_of_the_projects_own(repo, sentence, wrong):
    code = "FLAGS = ['--cone', '--soak']\ndef fire(ramp_rate): ..."
    assert wrong_words(repo, code, sentence) == wrong


@pytest.mark.parametrize(
    "choice",
    [
        "if parser is None:\n        parser = argparse.ArgumentParser()",
        "if parser:\n        parser = parser\n"
        "    else:\n        parser = argparse.ArgumentParser()",
    ],
)
@pytest.mark.parametrize(("flag", "expected"), [("--gift", "supported"), ("--colour", "error")])
def test_a_parser_that_is_made_only_if_none_is_given(repo, choice, flag, expected):
    code = f"""import argparse
def add_options(parser=None):
    {choice}
    parser.add_argument("--gift")
def main():
    parser = argparse.ArgumentParser()
    add_options(parser.add_subparsers().add_parser("sell"))
    parser.parse_args()
"""
    assert outcome(shop(repo, code, shell(f"shop sell {flag} x")), RULE, flag) == expected


@pytest.mark.parametrize(
    ("cells", "wrong"), [("`--unit`, `-u` | `-U`", []), ("`--unit` | `-U`", ["-U"])]
)
def test_a_further_column_is_about_another_option(repo, cells, wrong):
    code = """
        import argparse
        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument("-u", "--unit")
            parser.add_argument("-U", dest="second_unit")
            parser.parse_args()
    """
    repo.write({"pyproject.toml": '[project]\nname = "kiln"\nscripts = { kiln = "kiln:main" }'})
    assert wrong_words(repo, code, f"| One | Two |\n|--|--|\n| {cells} |") == wrong
