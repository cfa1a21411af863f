"""doccheck, installed outside the checkout with nothing but its declared dependencies."""

import subprocess
import sys
import venv

import pytest
from courier import MEND, OLD_ERROR, PROJECT, RENAME

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("install")]


@pytest.fixture(scope="session")
def scripts(tmp_path_factory):
    """The `bin` folder of an environment that the tests share, as the dependencies are slow."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


def from_wheel(release, folder):
    """Built by way of the sdist, so that both are complete."""
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, release]
    subprocess.run(build, check=True)
    [wheel] = folder.glob("*.whl")
    return wheel


def from_git_url(release, folder):
    return f"git+{release.as_uri()}@v0.1"


@pytest.mark.parametrize("source", [from_wheel, from_git_url])
def test_an_installed_copy_does_the_main_job(source, release, scripts, repo, tmp_path):
    pip = [scripts / "python", "-I", "-m", "pip", "-q"]
    subprocess.run([*pip, "uninstall", "-y", "doccheck"], check=True)
    subprocess.run([*pip, "install", "--no-compile", source(release, tmp_path)], check=True)
    repo.commit(PROJECT | OLD_ERROR).git("switch", "-qc", "topic")

    def check(*options):
        command = [scripts / "doccheck", "--changed-since", "main", *options]
        return subprocess.run(command, cwd=repo.root, capture_output=True, text=True)

    repo.commit(RENAME)
    reports = [tmp_path / f"report.{suffix}" for suffix in ("sarif", "json")]
    failed = check(*(f"--output={report}" for report in reports))
    assert (failed.returncode, failed.stderr) == (1, "")
    assert "--> README.md:8:" in failed.stdout
    assert all("follow_redirects" in report.read_text("utf-8") for report in reports)
    repo.commit(MEND)
    assert check().returncode == 0
