"""Whether a script is installed, and whether a module can be run."""

import posixpath

from doccheck.evidence.declarations import listed, place_in_file
from doccheck.evidence.query import Query, absent, found, unknown
from doccheck.index.commands.loading import module_file
from doccheck.index.commands.programs import module_roots, providers
from doccheck.index.packaging.distributions import distributions_for, normalise
from doccheck.index.project import Project, remembered
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.python.modules import (
    is_namespace,
    may_be_built,
    module_at,
    submodule,
    submodule_names,
)
from doccheck.index.words import NEAR_MISS, file_uses, nearest
from doccheck.models import Evidence

_OTHER_MANIFESTS = ("Cargo.toml", "package.json", "go.mod", "CMakeLists.txt", "meson.build")


class ScriptUse(Query):
    page: str
    script: str

    def look_up(self, project: Project) -> Evidence:
        if installed := providers(project, self.script, self.page):
            return found((installed[0].file_stating("scripts"), None))
        for distribution in distributions_for(project, self.page):
            scripts = list(distribution.scripts)
            if not scripts or distribution.computes("scripts"):
                continue
            is_namesake = normalise(self.script) in distribution.names
            meant = nearest(self.script, scripts, NEAR_MISS) if len(self.script) > 7 else None
            if meant and (meant in self.script or self.script in meant):
                meant = None  # Related programs are named by adding to a name.
            if (is_namesake or meant) and not _may_come_from_elsewhere(project, self.script):
                return absent(
                    f"`{distribution.name}` installs {listed(scripts)}, not `{self.script}`",
                    place_in_file(project, distribution.file_stating("scripts"), "scripts"),
                    inferred=True,
                    suggestion=meant or nearest(self.script, scripts),
                )
        return unknown(NOT_OURS.reason)


@remembered
def _may_come_from_elsewhere(project: Project, script: str) -> bool:
    return any(
        name in (script, f"{script}.sh")
        or (name in _OTHER_MANIFESTS and file_uses(project, path, script))
        for path in project.snapshot.files
        if (name := posixpath.basename(path))
    )


class ModuleRun(Query):
    """`python -m module`."""

    page: str
    module: str

    def look_up(self, project: Project) -> Evidence:
        top, *rest = self.module.split(".")
        roots = module_roots(project, self.module, self.page)
        path = module_file(project, roots, top) if roots else None
        if path is None:
            return unknown(NOT_OURS.reason)
        if not path.endswith("__init__.py"):
            return unknown(f"`{top}` is no package") if rest else found((path, None))
        owners = distributions_for(project, self.page)
        is_installed = any(top in distribution.packages for distribution in owners)
        module = module_at(path)
        for depth, name in enumerate([*rest, "__main__"], start=1):
            below = submodule(project, module, name)
            if below is not None:
                module = below
                continue
            stem = module.stems[0]
            if stem not in project.snapshot.folders and name == "__main__":
                break
            if is_namespace(project, module) or may_be_built(project, module, name):
                return unknown("the module may be built or installed separately")
            above = ".".join([top, *rest][:depth])
            return absent(
                f"`{above}` has no module `{name}`",
                (f"{stem}/__init__.py" if stem in project.snapshot.folders else f"{stem}.py", None),
                inferred=not is_installed,
                suggestion=None
                if name == "__main__"
                else nearest(name, submodule_names(project, module)),
            )
        return found((f"{module.stems[0]}.py", None))
