import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("--stag", "plain,--staged"),
        ("work", "plain,workflows"),
        ("REA", "file,REA"),
        ("--format ht", "plain,html"),
    ],
)
def test_the_default_command_is_completed_without_its_name(repo, typed, offered):
    asking = {
        "_DOCCHECK_COMPLETE": "bash_complete",
        "COMP_WORDS": f"doccheck {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert repo.run(env=asking).stdout.split() == [offered]
