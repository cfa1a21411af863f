"""Sets up this process, and those that it starts, to run git in the job's checkout."""

import os
from pathlib import Path

from doccheck.repo.git import Git, find_top


def keep_off_the_search_path() -> None:
    """Keep a program in the checkout, such as a `git.exe`, from being started by its name."""
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # Windows looks there before PATH.
    folders = [folder for folder in os.get_exec_path() if Path(folder).is_absolute()]
    os.environ["PATH"] = os.pathsep.join(folders)


def trust_checkout(scratch: Path) -> None:
    """Have git accept the checkout in a container job, where another user owns it.

    The setting goes into a file in `scratch` that includes the user's own, which stay as they are.
    Before 2.38 git takes `safe.directory` from nowhere but such a file.
    """
    workspace, top = os.environ.get("GITHUB_WORKSPACE"), find_top(Path.cwd().resolve())
    if not workspace or not top or not top.is_relative_to(Path(workspace).resolve()):
        return
    file, git = scratch / "gitconfig", Git(scratch, scratch)
    settings = [("include.path", own) for own in _global_settings_files()]
    for key, value in [*settings, ("safe.directory", top.as_posix())]:
        git.run("config", f"--file={file}", "--add", key, value)
    os.environ["GIT_CONFIG_GLOBAL"] = str(file)


def _global_settings_files() -> list[str]:
    if chosen := os.environ.get("GIT_CONFIG_GLOBAL"):
        return [chosen]
    home = os.environ.get("HOME") or Path.home()
    folder = os.environ.get("XDG_CONFIG_HOME") or f"{home}/.config"
    return [f"{folder}/git/config", f"{home}/.gitconfig"]
