"""Files as people save them give the same findings at the same places."""

import codecs
import json
import os
import sys

import pytest
from kiln import CODE, dead, dead_link

PAGE = "# Café\n\n“Déjà” [vu](#café)\t[gone](gone.md)\n"
MODULE = 'def f(a):\n\t"""Café.\n\n\tArgs:\n\t\tçà: Wrong.\n\t"""\n'
SAVERS = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows": lambda text: text.encode("cp1252"),
    "unended": lambda text: text.rstrip("\n").encode(),
}


def places(repo, **scope):
    report = repo.check(**scope)
    assert not report.notices
    claims = (finding.claim for finding in report.findings)
    return [(c.source_path, c.text, c.span.line, c.span.column) for c in claims]


@pytest.mark.slow
@pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
def test_documents_settings_and_baselines(repo, save):
    accepted = {"path": "c.md", "rule": "broken-link", "subject": "gone.md"}
    files = {
        "a.md": PAGE,
        "b.py": MODULE,
        "c.md": PAGE,
        "été.md": PAGE,
        "doccheck.toml": 'exclude = ["été.md"]\n',
        ".doccheck-baseline.json": json.dumps({"version": 1, "findings": [accepted]}, indent=1),
    }
    repo.write({name: save(text) for name, text in files.items()}).git("add", "-A")
    assert (
        places(repo)
        == places(repo, staged=True)
        == [("a.md", "gone.md", 3, 27), ("b.py", "çà", 5, 3)]
    )


@pytest.mark.parametrize(("cookie", "codec"), [("cp850", "cp850"), ("latin-1-unix", "latin-1")])
def test_a_coding_cookie(repo, cookie, codec):
    repo.write({"b.py": f"#!/bin/python\n# -*- coding: {cookie} -*-\n{MODULE}".encode(codec)})
    assert places(repo) == [("b.py", "çà", 7, 3)]


def test_front_matter_and_odd_separators_shift_nothing(repo):
    repo.write({"README.MD": "---\ntitle: '[a](b.md)'\n---\n\na\u2028b\x0cc\n𝒳 [it](gone.md)\n"})
    assert places(repo) == [("README.MD", "gone.md", 6, 8)]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", b"# coding: hex\n", "line 1 is not valid hex"),
        ("a.py", b"# coding: ascii\n'\xe9'", "line 2 is not valid ascii"),
        ("a.md", b"\x81\x8d", "line 1 is not valid cp1252"),
        ("a.md", b"GIF\0\0\0\r", "it holds NUL bytes, so it is not text"),
    ],
)
def test_what_can_t_be_decoded_is_named_with_the_cause(repo, name, data, cause):
    (notice,) = repo.write({name: data}).check().notices
    assert (notice.path, notice.message) == (name, f"not read: {cause}")


@pytest.mark.slow
def test_names_with_spaces_and_accents_in_an_ascii_locale(project):
    project.commit({"dócs/l été.md": "# Été\n", "窯 a.md": "[a](d%C3%B3cs/l%20été.md#été)\n"})
    project.write({"dócs/l été.md": "# Hiver\n", "dócs/ñ.md": dead_link()})
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = project.run("--changed-since", "HEAD", "dócs", "窯 a.md", env=legacy)
    assert (text.returncode, text.stdout.count("error["), text.stderr) == (1, 2, "")
    data = project.run("--format", "json", env=legacy).stdout
    assert data == project.run("--format", "json").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf_8(repo):
    repo.commit(
        {os.fsdecode(b"caf\xe9.md"): "", os.fsdecode(b"\xe9.py"): CODE, "a.md": dead_link()}
    )
    assert repo.findings() == dead("gone")
    assert ["its name is not valid UTF-8" in n.message for n in repo.check().notices] == [True] * 2
