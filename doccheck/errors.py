"""The errors that doccheck raises on purpose. The command line turns each into exit code 2."""


class DoccheckError(Exception):
    """doccheck could not do its job. The message is one line that names the cause."""


class SettingsError(DoccheckError):
    """A setting, a flag or a stored file is not valid."""


class GitError(DoccheckError):
    """git is missing, or could not answer."""


class MissingObjectError(GitError):
    """git lists a file and doesn't have it: the clone is damaged, or leaves large files out."""


class UnreadableFileError(DoccheckError):
    """A file can't be decoded or parsed, or is past a limit. The run goes on without it."""


class ToolError(DoccheckError):
    """A program that a rule relies on has failed. The claims that need it stay undecided."""


def describe(error: BaseException) -> str:
    """One line for an exception that nobody expected."""
    first_line = str(error).strip().partition("\n")[0]
    if isinstance(error, DoccheckError):
        return first_line
    return f"{type(error).__name__}: {first_line}" if first_line else type(error).__name__
