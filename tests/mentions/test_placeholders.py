import pytest

from doccheck.mentions.placeholders import is_placeholder


@pytest.mark.parametrize(
    ("kind", "made_up", "real"),
    [
        (
            "name",
            ["my_plugin", "MyModel", "foo", "field_name", "subpackage"],
            ["mypy", "progress_bar", "name"],
        ),
        ("command", ["nonexistent", "subcommand", "your-command", "task_name"], ["new", "sample"]),
        ("option", ["--some-flag", "--option"], ["--name", "--no-progress-bar", "-x"]),
        ("task", ["target", "py3XY"], ["test", "py312"]),
        ("extra", ["extra1", "optional_group"], ["all", "mysql"]),
        ("setting", ["key2", "my-setting"], ["api-key"]),
        ("variable", ["KILN_MY_KEY", "KILN_OPTION_NAME"], ["KILN_API_KEY"]),
        (
            "path",
            [
                "path/to/x.py",
                "tests/test_file.py",
                "tests/path_to_test.py",
                "myapp/urls.py",
                "t/appname.py",
                "kiln/file.py",
                "tests/NAME_OF_TEST.py",
            ],
            ["script/test", "kiln/io.py"],
        ),
        ("link", ["url", "img/foo.jpg"], ["LICENSE", "docs/links.md"]),
    ],
)
def test_each_kind(kind, made_up, real):
    assert [word for word in made_up + real if is_placeholder(word, kind)] == made_up


def test_an_extra_that_only_says_what_sort_it_is():
    assert is_placeholder("accelerator_type", "extra")
