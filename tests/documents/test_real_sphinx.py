"""doccheck accepts every reference that Sphinx itself resolves, in the small Sphinx projects."""

import json
import subprocess
import sys

import pytest
from support import PROJECT_ROOT

LINES = (PROJECT_ROOT / "fixtures" / "projects-rst.jsonl").read_text(encoding="utf-8").split("\n")
PROJECTS = [json.loads(line) for line in LINES if "conf.py" in line]
BUILD = """
import json, sys
from sphinx import addnodes
from sphinx.application import Sphinx

source, out, extensions = sys.argv[1:]
asked, missing, own_types = set(), set(), ("knob", "happening")
settings = {"extensions": extensions.split(), "intersphinx_mapping": {}}
app = Sphinx(source, source, out, out, "dummy", settings, status=None, warning=None)

def targets(app, tree):
    references = tree.findall(addnodes.pending_xref)
    asked.update(node["reftarget"] for node in references if node["reftype"] not in own_types)

app.connect("doctree-read", targets)
app.connect("missing-reference", lambda app, env, node, text: missing.add(node["reftarget"]))
app.build()
print(json.dumps({"resolved": sorted(asked - missing), "missing": sorted(missing)}))
"""


def spelling(target):
    return " ".join(target.lower().split())


def line_of(project, claim):
    return project["files"][claim.source_path].split("\n")[claim.span.line - 1]


@pytest.mark.slow
@pytest.mark.parametrize("project", PROJECTS, ids=lambda project: project["id"])
def test_what_sphinx_resolves_is_not_refuted(repo, tmp_path, project):
    report = repo.commit({name: text.encode() for name, text in project["files"].items()}).check()
    conf = next(name for name in project["files"] if name.endswith("conf.py"))
    own = ("autodoc", "autosummary", "autosectionlabel", "extlinks", "intersphinx")
    extensions = [f"sphinx.ext.{name}" for name in own if name in project["files"][conf]]
    arguments = [(repo.root / conf).parent, tmp_path / "out", " ".join(extensions)]
    done = subprocess.run([sys.executable, "-c", BUILD, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    resolved = set(map(spelling, json.loads(done.stdout)["resolved"]))

    in_roles = (found for found in report.findings if "`" in line_of(project, found.claim))
    refuted = {spelling(found.claim.text) for found in in_roles}
    supported = {spelling(r.claim.text) for r in report.results if r.truth and not r.refuted}
    assert refuted.isdisjoint(resolved)
    assert supported & resolved or not resolved
