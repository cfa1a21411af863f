"""The verdicts on links that name their target: a label, a term, or a hyperlink's name."""

import re
from collections.abc import Iterable

from doccheck.documents.rst.targets import normalised
from doccheck.index.project import Project
from doccheck.index.sites import slugs, sphinx_targets
from doccheck.index.sites.site import Site
from doccheck.index.sites.sphinx import BUILT_IN_PAGES, settings_of
from doccheck.index.words import nearest, users_of
from doccheck.mentions.foreign_use import is_dependency
from doccheck.models import Evidence, Reason
from doccheck.rules.query import FOREIGN, absent, found, unknown

_NEAR_MISS = 0.9
_ALIKE = 0.7
_OF_GALLERY = "sphx_glr_"
_MAY_BE_FOREIGN = unknown(
    "it may be a name from the code or from another project", Reason.MAY_BE_FOREIGN
)


def label_evidence(
    project: Project, site: Site, name: str, may_be_object: bool = False
) -> Evidence:
    """`may_be_object` is for MyST's plain links, which lead to anything that has such a name."""
    label, labels = normalised(name), sphinx_targets.labels_under(project, site.root)
    source = labels.get(label)
    if not source and "autosectionlabel" in site.features:
        source = sphinx_targets.page_with_section_label(project, site, label)
    if source:
        return found((source, None))
    respelt = next((each for each in labels if slugs.loose(each) == slugs.loose(label)), None)
    whole = None if may_be_object else _with_a_prefix(label, labels)
    is_built = label in BUILT_IN_PAGES or label.startswith(_OF_GALLERY)
    if is_built or (users_of(project, name) and not whole):
        return unknown("the build may define this label", Reason.MAY_BE_BUILT)
    meant = respelt or whole or nearest(label, labels, _NEAR_MISS)
    # A label that begins with a dependency's name is likely to be in that project's inventory.
    is_anothers = is_dependency(project, site.config, label.partition("-")[0])
    if (is_anothers or not respelt) and "intersphinx" in site.features:
        return _MAY_BE_FOREIGN
    if not meant and may_be_object and "-" not in name:
        return _MAY_BE_FOREIGN
    if not meant and site.makes_labels:
        return unknown("an extension may define this label", Reason.MAY_BE_BUILT)
    if source := sphinx_targets.docstring_with_target(project, label):
        return found((source, None))
    summary = f"no page of the site has the label `{name}`"
    return absent(summary, (site.config, None), inferred=True, suggestion=meant)


def _with_a_prefix(label: str, labels: Iterable[str]) -> str | None:
    """The one label that is this with a word before it, as `config-heat` is `heat`."""
    longer = [each for each in labels if re.fullmatch(rf"[a-z]+[-_]{re.escape(label)}", each)]
    return longer[0] if len(longer) == 1 else None


def term_evidence(project: Project, site: Site, name: str) -> Evidence:
    terms = sphinx_targets.terms_under(project, site.root)
    if source := terms.get(slugs.loose(name)):
        return found((source, None))
    if "intersphinx" in site.features:
        return _MAY_BE_FOREIGN
    if site.makes_labels:
        return unknown("an extension may define this term", Reason.MAY_BE_BUILT)
    if source := sphinx_targets.docstring_with_target(project, normalised(name)):
        return found((source, None))
    return absent(f"no glossary has the term `{name}`", (site.config, None), inferred=True)


def object_evidence(project: Project, site: Site, role_and_name: str) -> Evidence:
    """A role such as `confval` leads to the directive of its name, if the site uses one."""
    role, _, name = role_and_name.partition(" ")
    declared = sphinx_targets.declared_by(project, f"{role} {site.root}")
    if not declared:
        return FOREIGN
    if source := declared.get(name) or declared.get(name.partition(" :")[0]):
        return found((source, None))
    if users_of(project, name):
        return unknown("the code has it, so the build may declare it", Reason.MAY_BE_BUILT)
    meant = nearest(name, declared, _ALIKE)
    if not meant and ("intersphinx" in site.features or site.makes_labels):
        return _MAY_BE_FOREIGN
    place = (declared[meant] if meant else site.config, None)
    summary = f"no `{role}` directive declares `{name}`, and no code has it"
    return absent(summary, place, inferred=True, suggestion=meant)


def hyperlink_evidence(project: Project, site: Site, page: str, name: str) -> Evidence:
    source = sphinx_targets.page_with_link_name(project, site.root, name)
    if source := source or sphinx_targets.docstring_with_target(project, normalised(name)):
        return found((source, None), inferred=source != page)
    if site.generator == "Sphinx":
        settings = settings_of(project, site)
        if settings.is_computed or settings.has_computed_prolog or site.rewrites_pages:
            return unknown("the build may add this target to every page", Reason.MAY_BE_BUILT)
    return absent(f"no target has the name `{' '.join(name.split())}`", (page, None), inferred=True)
