"""The options that choose what is checked for, what is printed and where it goes."""

import pytest
from click.testing import CliRunner
from kiln import README, RENAMED_PARAMETER, dead_link

from doccheck.cli.main import doccheck
from doccheck.errors import DoccheckError
from doccheck.report.formats import FORMATS

SUFFIXES = [known.suffixes[0] for known in FORMATS.values() if known.suffixes]


def lines(repo, *arguments):
    """What the command line prints, run in this process."""
    arguments = ["--root", str(repo.root), "--format=concise", *map(str, arguments)]
    return CliRunner().invoke(doccheck, arguments, catch_exceptions=False).stdout.splitlines()


def rules(repo, *arguments):
    return [line.rpartition(" ")[2] for line in lines(repo, "--quiet", *arguments)]


@pytest.mark.slow
def test_rules_are_selected_and_disabled_over_the_settings(project):
    project.write(RENAMED_PARAMETER | {"a.md": dead_link()})
    both = ["[invalid-call]", "[broken-link]"]
    assert rules(project, "--select", "broken-link") == ["[broken-link]"]
    assert rules(project, "--disable", "broken-link") == ["[invalid-call]"]
    project.write({"doccheck.toml": 'select = ["stale-name"]'})
    assert rules(project, "--select", "broken-link, invalid-call") == both
    assert rules(project, "--select", "broken-link", "--select", "invalid-call") == both
    with pytest.raises(DoccheckError, match="did you mean `broken-link`"):
        lines(project, "--disable", "broken-lnk")


@pytest.mark.slow
@pytest.mark.parametrize("format_name", ["text", "concise"])
def test_quiet_prints_only_findings_and_what_could_not_be_read(project, format_name):
    options = ("--quiet", f"--format={format_name}")
    assert lines(project.write({"CHANGELOG.md": ""}), *options) == []
    [note] = lines(project.write({"kiln/old.py": "print 'a'\n"}), *options)
    assert "kiln/old.py" in note
    assert "README.md:8:19" in "".join(lines(project.write(RENAMED_PARAMETER), *options))


@pytest.mark.slow
def test_the_closing_line_of_a_change_counts_its_own_claims(project):
    project.commit({"docs/a.md": "[a](guide.md)\n\n[b](guide.md)\n"})
    project.write({"docs/a.md": "[a](guide.md)\n\n[b](guide.md)\n\n[c](guide.md)\n"})
    project.write({"README.md": f"{README}\n{dead_link()}"})
    everything = ("--output", project.root.parent / "lists-all.json")
    for options in ((), (), everything):
        closing = lines(project, "--changed-since=HEAD", *options)[-1]
        assert closing.startswith("1 error, 0 warnings in 2 claims of this change: confidence")


def test_routine_skips_take_one_line(project):
    templates = {"{{cookiecutter.name}}/README.md": ""}
    project.write(templates | {f"p{n}/tests/test_a.py": "" for n in range(9)})
    note, _ = lines(project)
    assert note.startswith("note: 10 files skipped as tests or template: ")
    assert "and 6 more" in note


def test_a_change_names_the_files_that_it_leaves_unchecked(project):
    project.write({"doccheck.toml": 'exclude = ["old/"]', "old/a.md": "", "b.adoc": ""})
    assert lines(project, "--changed-since=main")[:-1] == [
        "note: 1 file not checked: b.adoc",
        "note: 1 file excluded by the settings: old/a.md",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_tracked_file_is_overwritten_only_if_it_is_a_report(project, suffix):
    name, own_text = f"out/report{suffix}", "# doccheck: how we use it\n"
    project.write({name: own_text, "doccheck.toml": 'exclude = ["out/"]'}).git("add", "-A")
    with pytest.raises(DoccheckError, match="git tracks"):
        lines(project, "--output", project.root / name)
    assert project.read(name) == own_text
    project.write({name: None})
    for change in ({}, RENAMED_PARAMETER, {}):
        lines(project.write(change), "--output", project.root / name)
    assert "degrees" in project.read(name)


def test_an_untracked_file_is_overwritten_and_a_link_hides_no_tracked_one(project, tmp_path):
    lines(project.write({"notes.txt": "mine"}), "--output", project.root / "notes.txt")
    assert project.read("notes.txt").startswith("0 errors")
    (tmp_path / "link.md").symlink_to(project.root / "README.md")
    with pytest.raises(DoccheckError, match="git tracks"):
        lines(project, "--output", tmp_path / "link.md")
