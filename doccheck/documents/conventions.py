"""The settings of a site that change what a page's markup means."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Conventions:
    """The defaults are those of Sphinx. A page's claims are cached by this and by its text."""

    is_rst: bool = False
    """Whether the site reads the page as reStructuredText, whatever its suffix."""
    is_script: bool = False
    """Whether a Python file is an example as a whole."""
    default_role: str = ""
    highlight: str = "default"
    """The language of the code that names none."""
    domain: str = "py"
    """That of the roles and directives that name none."""
    prolog: str = ""
    """What the build puts before every page."""
    link_roles: tuple[tuple[str, str], ...] = ()
    """Each role that makes a URL, and its pattern, with `%s` for the role's target."""
    opaque_directives: tuple[str, ...] = ()
    """The project's own directives whose content is not markup."""
    object_directives: tuple[str, ...] = ()
    """The project's own directives that declare a name, as `confval` does."""


DEFAULTS = Conventions()
