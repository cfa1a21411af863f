"""A repository on a server, and the events that start its jobs."""

from dataclasses import dataclass

from action.github_runner import REPOSITORY, Runner
from support import Repo

MERGE_REF = "refs/pull/1/merge"
UPLOAD = "github/codeql-action/upload-sarif"


@dataclass
class Hub:
    origin: Repo
    workspace: Repo
    runner: Runner

    def sha(self, ref):
        return self.origin.git("rev-parse", ref)

    def add(self, branch, *changes):
        """Commit to a branch, which starts from main if it is new. Returns its former tip."""
        self.origin.git("branch", branch, "main", check=False)
        self.origin.git("switch", "-q", branch)
        before = self.sha("HEAD")
        for change in changes:
            self.origin.commit(change)
        return before

    def check_out(self, ref, *options):
        """As actions/checkout does: one commit, and no other branch."""
        self.workspace.git("remote", "add", "origin", self.origin.root.as_uri())
        self.workspace.git("fetch", "-q", "--no-tags", *(options or ["--depth=1"]), "origin", ref)
        self.workspace.git("checkout", "-q", "--detach", "FETCH_HEAD")

    def start(self, event, payload, ref, **options):
        if not self.workspace.git("remote"):
            self.check_out(ref)
        return self.runner.run(self.workspace.root, event, payload, ref=ref, **options)

    def merge_topic(self, ref):
        self.origin.git("switch", "-q", "--detach", "main")
        self.origin.git("merge", "-q", "--no-ff", "--no-edit", "topic")
        self.origin.git("update-ref", ref, "HEAD")

    def pull_request(self, base="main", source=REPOSITORY, event="pull_request", **options):
        if not self.workspace.git("remote"):
            self.merge_topic(MERGE_REF)
        head = {"sha": self.sha("topic"), "repo": {"full_name": source}}
        payload = {"pull_request": {"base": {"ref": "main", "sha": self.sha(base)}, "head": head}}
        return self.start(event, payload, MERGE_REF, **options)

    def push(self, branch, before, **options):
        payload = {"before": before, "after": self.sha(branch)}
        return self.start("push", payload, f"refs/heads/{branch}", **options)
