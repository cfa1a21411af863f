"""Reading commands out of pages."""

import pytest

from doccheck.documents.readers import read_document
from doccheck.mentions.commands import commands_in


def read(text, path="README.md"):
    return commands_in(read_document(text, path))


def lines(text, path="README.md"):
    return [" ".join(word.text for word in command.words) for command in read(text, path)]


@pytest.mark.parametrize(
    ("language", "body", "expected"),
    [
        ("sh", "cd docs && tool build | tee log; ls", ["cd docs", "tool build", "tee log", "ls"]),
        ("console", "$ tool run\ntool is running\n(venv) $ ls", ["tool run", "ls"]),
        ("bash", "tool run \\\n  --fast # soon\n# tool gone", ["tool run --fast"]),
        ("console", "$ tool run \\\n> --fast\ndone", ["tool run --fast"]),
        ("sh", "tool <file> [--a | --b] > out.txt 2>&1 < in", ["tool <file> [--a | --b]"]),
        ("sh", "tool 2> err", ["tool"]),
        ("sh", "A=1 sudo -u me uv run --with x tool run", ["tool run"]),
        ("sh", "uv run --help", ["uv run --help"]),
        ("sh", "cat > a.txt <<'EOF'\ntool gone\nEOF\nls", ["cat", "ls"]),
        ("sh", "tool --say='a; b' \"c\nd\" $(ls | wc)", ["tool --say=a; b c\nd $(ls | wc)"]),
        ("powershell", "PS> tool run `\n --fast", ["tool run --fast"]),
        ("", "import tool\ntool run", []),
        ("python", "tool run", []),
    ],
)
def test_fences(language, body, expected):
    assert lines(f"```{language}\n{body}\n```\n") == expected


def test_words_keep_their_places():
    text = '- Run\n\n  ```sh\n  export A_B=1\n  tool \\\n    "--fast" > out\n  ```\n'
    setting, run = read(text)
    places = [*setting.variables, *run.words, *run.outputs]
    assert [text[word.start : word.end] for word in places] == ["A_B", "tool", "--fast", "out"]


def test_inline_code_may_span_lines_and_is_uncertain():
    (command,) = read("> Run `tool\n> build` or `tool`.\n")
    assert [word.text for word in command.words] == ["tool", "build"]
    assert not command.is_certain


def test_docstrings():
    assert lines('"""Use it::\n\n    $ tool run\n"""\n', "tool.py") == ["tool run"]


def test_two_angles_are_a_prompt_too():
    commands = read("```shell\n>> cd kiln\n>> tool build\n```\n")
    assert [each.program for each in commands] == ["cd", "tool"]
