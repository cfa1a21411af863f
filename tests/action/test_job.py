"""The steps of `action.yml`, run against a shallow clone as each event leaves it."""

from pathlib import Path

import pytest
from action.git_server import serving
from action.github_runner import REPOSITORY
from action.hub import MERGE_REF, UPLOAD
from courier import HARMLESS, MEND, OTHER_ERROR, RENAME

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("action")]

NO_COMMIT = "0" * 40
LOST_COMMIT = "1" * 40


def assert_failed_on_the_rename_alone(outcome):
    assert outcome.exit_code == 1, outcome.log
    assert outcome.annotated("error") == ["README.md:8"]
    assert outcome.said("warning") == ""
    assert (outcome.outputs["errors"], outcome.outputs["warnings"]) == ("1", "0")
    assert float(outcome.outputs["confidence"]) < 0.2
    assert outcome.summary.startswith("## doccheck failed")
    assert "`follow_redirects`" in outcome.summary
    assert "docs/old.md" not in outcome.summary


def test_a_failed_pull_request_still_gets_annotations_summary_upload_and_cache(hub):
    hub.add("topic", RENAME, HARMLESS)
    outcome = hub.pull_request(inputs={"upload-sarif": "true"})
    assert_failed_on_the_rename_alone(outcome)
    files = f"https://github.example/{REPOSITORY}/blob/{hub.sha(MERGE_REF)}"
    assert f"[README.md:8]({files}/README.md?plain=1#L8)" in outcome.summary
    assert outcome.sarif_paths == ["README.md"]
    assert outcome.used[UPLOAD]["sarif_file"] == outcome.outputs["sarif-file"]
    saved, restored = outcome.used["actions/cache/save"], outcome.used["actions/cache/restore"]
    assert saved["key"] == restored["key"]
    assert saved["key"].startswith(restored["restore-keys"])
    assert Path(saved["path"], "cache.db").is_file()
    assert hub.workspace.git("status", "--porcelain", "--ignored") == ""


def test_a_pull_request_does_not_answer_for_what_main_gained_since_its_payload(hub):
    hub.add("topic", RENAME, MEND)
    outcome = hub.pull_request(base=hub.add("main", OTHER_ERROR))
    assert outcome.exit_code == 0, outcome.log
    assert outcome.summary.startswith("## doccheck passed")
    assert (outcome.outputs["errors"], outcome.outputs["confidence"]) == ("0", "1.0")
    assert UPLOAD not in outcome.used


def test_a_distant_merge_base_is_fetched_when_the_branch_itself_is_checked_out(hub):
    hub.add("main", {"doccheck.toml": "history-depth = 0"})
    hub.add("topic", RENAME, *[{}] * 5)
    hub.add("main", OTHER_ERROR, *[{}] * 5)
    hub.check_out("topic")
    assert_failed_on_the_rename_alone(hub.pull_request())


def test_a_merge_group_answers_for_its_own_commits(hub):
    hub.add("topic", RENAME)
    hub.add("main", OTHER_ERROR)
    hub.merge_topic(ref := "refs/heads/gh-readonly-queue/main/pr-1")
    payload = {"merge_group": {"base_sha": hub.sha("main"), "head_sha": hub.sha(ref)}}
    assert_failed_on_the_rename_alone(hub.start("merge_group", payload, ref))


def test_the_default_branch_gates_on_the_change_and_uploads_a_full_scan(hub):
    before = hub.add("main", RENAME, HARMLESS)
    outcome = hub.push("main", before, inputs={"upload-sarif": "true"})
    assert_failed_on_the_rename_alone(outcome)
    assert outcome.sarif_paths == ["README.md", "docs/old.md"]
    assert UPLOAD in outcome.used


def test_the_full_scan_does_not_fail_the_default_branch(hub):
    outcome = hub.push("main", hub.add("main", HARMLESS))
    assert (outcome.exit_code, outcome.annotated("error")) == (0, [])
    assert outcome.sarif_paths == ["docs/old.md"]


def test_a_push_to_a_branch_answers_for_its_own_commits(hub):
    hub.add("topic", OTHER_ERROR)
    assert_failed_on_the_rename_alone(hub.push("topic", hub.add("topic", RENAME, HARMLESS)))


def test_a_push_to_any_branch_uploads_a_full_scan(hub):
    hub.add("topic", OTHER_ERROR)
    outcome = hub.push("topic", hub.add("topic", HARMLESS), inputs={"upload-sarif": "true"})
    assert (outcome.exit_code, outcome.annotated("error")) == (0, [])
    assert outcome.sarif_paths == ["docs/old.md", "docs/other.md"]
    assert UPLOAD in outcome.used


def test_a_push_does_not_answer_for_what_it_merges_from_the_default_branch(hub):
    hub.add("topic", HARMLESS)
    hub.add("main", OTHER_ERROR)
    before = hub.add("topic", RENAME)
    hub.origin.git("merge", "-q", "--no-edit", "main")
    assert_failed_on_the_rename_alone(hub.push("topic", before))


@pytest.mark.parametrize("before", [NO_COMMIT, LOST_COMMIT], ids=["new", "forced"])
def test_a_branch_without_its_former_tip_is_compared_with_the_default_branch(hub, before):
    hub.add("topic", RENAME, HARMLESS)
    hub.add("main", OTHER_ERROR)
    assert_failed_on_the_rename_alone(hub.push("topic", before))


def test_a_force_push_after_a_rebase_does_not_answer_for_the_default_branch(hub):
    hub.add("topic", RENAME)
    hub.add("main", OTHER_ERROR)
    before = hub.sha("topic")
    hub.origin.git("rebase", "-q", "main", "topic")
    assert_failed_on_the_rename_alone(hub.push("topic", before))


@pytest.mark.parametrize(
    ("event", "before", "inputs"),
    [("schedule", "", {}), ("push", NO_COMMIT, {}), ("push", LOST_COMMIT, {"scope": "repository"})],
)
def test_without_a_change_everything_is_checked(hub, event, before, inputs):
    outcome = hub.start(event, {"before": before}, "refs/heads/main", inputs=inputs)
    assert (outcome.exit_code, outcome.annotated("error")) == (1, ["docs/old.md:3"])
    assert outcome.said("warning") == ""


def test_only_as_much_history_is_fetched_as_the_settings_ask(hub):
    before = hub.add("main", *[{}] * 12, {"doccheck.toml": "history-depth = 3"})
    outcome = hub.start("schedule", {}, "refs/heads/main")
    assert "history was missing" not in outcome.log
    assert hub.workspace.git("rev-list", "--count", "HEAD") == "5"
    assert hub.workspace.git("rev-parse", "-q", "--verify", f"{before}^0", check=False) == ""


def test_a_complete_clone_stays_complete(hub):
    hub.add("topic", {"doccheck.toml": "history-depth = 0"}, RENAME)
    hub.add("main", *[{}] * 4)
    hub.check_out("topic", "--no-recurse-submodules")
    assert_failed_on_the_rename_alone(hub.push("topic", NO_COMMIT))
    assert hub.workspace.git("rev-parse", "--is-shallow-repository") == "false"


def test_a_partial_clone_gets_the_files_that_it_lacks(hub):
    hub.origin.git("config", "uploadpack.allowFilter", "true")
    before = hub.add("main", RENAME)
    hub.check_out("main", "--depth=1", "--filter=blob:none")
    outcome = hub.push("main", before)
    assert_failed_on_the_rename_alone(outcome)
    assert "history was missing" not in outcome.log


def test_when_nothing_can_be_fetched_everything_is_checked_and_it_says_why(hub, tmp_path):
    before = hub.add("main", RENAME)
    hub.check_out("main")
    hub.workspace.git("remote", "set-url", "origin", str(tmp_path / "gone"))
    outcome = hub.push("main", before)
    assert (outcome.exit_code, outcome.annotated("error")) == (1, ["README.md:8", "docs/old.md:3"])
    for text in (outcome.said("warning"), outcome.summary):
        assert "Everything is checked" in text
        assert "does not appear to be a git repository" in text


def test_the_token_fetches_where_the_checkout_kept_no_credentials(hub, tmp_path):
    before = hub.add("main", RENAME)
    hub.check_out("main")
    with serving(tmp_path, "job-token") as server:
        hub.workspace.git("remote", "set-url", "origin", f"{server}/repo/.git")
        env = {"no_proxy": "127.0.0.1"}
        withheld = hub.push("main", before, env=env)
        outcome = hub.push("main", before, env=env | {"GITHUB_SERVER_URL": server})
    assert "could not be fetched" in withheld.said("warning"), "only GitHub may get the token"
    assert_failed_on_the_rename_alone(outcome)
    assert "extraheader" not in hub.workspace.git("config", "--list")


def test_inputs_narrow_and_soften_the_check(hub):
    hub.origin.git("tag", "v1")
    hub.add("main", RENAME, {"docs/-a b.md": OTHER_ERROR["docs/other.md"]}, OTHER_ERROR)
    inputs = {
        "working-directory": "docs",
        "paths": "-a b.md\nold.md\n",
        "changed-since": "v1",
        "threshold": "0",
        "cache": "false",
    }
    outcome = hub.start("workflow_dispatch", {}, "refs/heads/main", inputs=inputs)
    assert (outcome.exit_code, outcome.annotated("warning")) == (0, ["docs/-a b.md:3"])
    assert (outcome.outputs["errors"], outcome.outputs["warnings"]) == ("0", "1")
    assert list(outcome.used) == ["actions/setup-python"]


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"extras": "web; touch x"}, "`extras`"),
        ({"cache": "yes"}, "`cache` must be true or false"),
        ({"threshold": "high"}, "threshold"),
        ({"paths": "nowhere"}, "no such path: nowhere"),
        ({"changed-since": "--upload-pack=x"}, "no merge base with `--upload-pack=x`"),
    ],
)
def test_a_bad_input_is_one_error_and_no_upload(hub, inputs, cause):
    outcome = hub.push("main", hub.sha("main^"), inputs=inputs | {"upload-sarif": "true"})
    assert outcome.exit_code == 2
    assert cause in outcome.said("error")
    assert outcome.log.count("::error") == 1
    assert "Traceback" not in outcome.log
    assert UPLOAD not in outcome.used


def test_a_missing_checkout_does_not_pass(runner, tmp_path):
    outcome = runner.run(tmp_path, "push", {}, ref="refs/heads/main")
    assert outcome.exit_code == 2
    assert "actions/checkout" in outcome.summary


def test_pull_request_target_does_not_pass_on_the_base_branch(hub):
    hub.add("topic", RENAME)
    hub.check_out("main")
    outcome = hub.pull_request(event="pull_request_target", env={"GITHUB_SHA": hub.sha("main")})
    assert outcome.exit_code == 2
    assert "use `pull_request`" in outcome.said("error")


def test_the_checked_repository_is_never_imported(hub):
    trap = "raise SystemExit(99)\n"
    before = hub.add("main", {"doccheck/__init__.py": trap, "click.py": trap, "venv.py": trap})
    outcome = hub.push("main", before, env={"PYTHONPATH": str(hub.workspace.root)})
    assert outcome.exit_code == 0, outcome.log
