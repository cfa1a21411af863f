"""A link to a file or a page that isn't there."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from doccheck.documents import Document, is_page, is_python
from doccheck.documents.markup import NAMED_FORMS
from doccheck.index.paths import former_path, likely_meant, paths_named, real_path, removal_of
from doccheck.index.project import Project, look_up
from doccheck.index.sites import slugs
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.link_resolution import Address, follow
from doccheck.index.sites.routes import Destination
from doccheck.index.sites.site import Site, below, is_under
from doccheck.index.sites.sphinx_targets import loose_labels
from doccheck.index.words import file_uses, nearest, users_of
from doccheck.mentions.links import link_excuses, own_links
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.repo.removals import Removal
from doccheck.repo.snapshot import join
from doccheck.rules.links.mistaken_addresses import mistaken_address
from doccheck.rules.links.reference_links import defined_labels, undefined_references
from doccheck.rules.links.shown_links import ShownLinkQuery
from doccheck.rules.links.sphinx_names import (
    hyperlink_evidence,
    label_evidence,
    object_evidence,
    term_evidence,
)
from doccheck.rules.query import FOREIGN, Query, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule

_ATTACHMENT = "attachment:"


def find(document: Document) -> Iterator[Claim]:
    yield from _to_files(document)
    yield from _to_attachments(document)
    yield from undefined_references(RULE.id, document)


def _to_attachments(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        for link in block.links if block.attachments is not None else ():
            if link.target.startswith(_ATTACHMENT):
                name = link.target.removeprefix(_ATTACHMENT)
                query = AttachmentQuery(name=name, attached=block.attachments or ())
                yield document.claim(RULE.id, link.where, block, query)


def _to_files(document: Document) -> Iterator[Claim]:
    for block, (target, where, form) in document.derived(own_links):
        is_named = form in NAMED_FORMS
        path = target if is_named else re.split(r"[#?]", target)[0]
        written = re.match(r"(?s).*" if is_named else r"(?:&#|[^#?])*", where.text)
        if (
            path
            and written
            and form == "markdown"
            and path.lower() in document.derived(defined_labels)
        ):
            misbracketed = LabelInParentheses(page=document.path, target=path, form=form)
            yield document.claim(RULE.id, where.group(written), block, misbracketed)
        elif path and written:
            query = LinkQuery(page=document.path, target=path, form=form)
            yield document.claim(
                RULE.id,
                where.group(written),
                block,
                query,
                excuses=link_excuses(document, block, target),
            )


class AttachmentQuery(Query):
    name: str
    attached: tuple[str, ...]

    def look_up(self, project: Project) -> Evidence:
        if self.name in self.attached or unquote(self.name) in self.attached:
            return found()
        meant = self.attached[0] if len(self.attached) == 1 else nearest(self.name, self.attached)
        return absent(
            f"the cell has no attachment `{self.name}`",
            suggestion=meant and _ATTACHMENT + quote(meant),
        )


class LinkQuery(ShownLinkQuery):
    def form_and_target(self) -> tuple[str, str]:
        if self.form not in ("markdown", "html", "file"):
            return f"`{self.form}` links", ""
        address = Address.of(self.target)
        suffix = posixpath.splitext(address.path)[1]
        start = "full" if address.is_url else "absolute" if address.path[:1] == "/" else "relative"
        links = "HTML links" if self.form == "html" else "links"
        ending = f"to `{suffix}` files" if suffix[1:].isalpha() else "without a suffix"
        return f"{start} {links} {ending}", posixpath.dirname(self._spelled_out(address))

    def _seen_from(self, project: Project, page: str) -> Evidence:
        address, site = Address.of(self.target), site_of(project, page)
        if self.form == "name":
            return hyperlink_evidence(project, site, page, self.target)
        if self.form == "object":
            return (
                object_evidence(project, site, self.target)
                if site.generator == "Sphinx"
                else FOREIGN
            )
        if self.form in ("doc", "toctree", "ref", "term") and site.generator != "Sphinx":
            return unknown("the page is in no Sphinx site that is known", Reason.UNKNOWN_SITE)
        if self.form == "ref":
            return label_evidence(project, site, self.target)
        if self.form == "term":
            return term_evidence(project, site, self.target)
        target = follow(project, page, address, self.form)
        if target.exists:
            return found((target.path, None))
        if target.is_foreign:
            return FOREIGN
        if (
            site.generator == "Sphinx"
            and self.form == "markdown"
            and not address.is_url
            and (answer := self._reference(project, site, target))
        ):
            return answer
        evidence = _missing(project, page, address, target)
        if evidence.reason is Reason.UNKNOWN_SITE and self.form in ("markdown", "html"):
            return mistaken_address(project, site, page, self.target) or evidence
        return evidence

    def _reference(self, project: Project, site: Site, target: Destination) -> Evidence | None:
        """Under Sphinx, what is no page may be a label, or belong to another project."""
        if source := loose_labels(project, site.root).get(slugs.loose(self.target)):
            return found((source, None))
        if removal_of(project, target.path):
            return None
        if not re.search(r"/|\.(?:md|rst|ipynb|html|png|svg|jpg|gif)$", self.target):
            return label_evidence(project, site, self.target, may_be_object=True)
        return None


class LabelInParentheses(LinkQuery):
    def look_up(self, project: Project) -> Evidence:
        evidence = super().look_up(project)
        if evidence.status is not Lookup.UNKNOWN:
            return evidence
        return absent(f"`{self.target}` is a label, which goes in square brackets", inferred=True)


def _missing(project: Project, page: str, address: Address, target: Destination) -> Evidence:
    site, path = target.site, target.path
    if not path:
        return unknown(target.doubt or "it leads to the top of the site", Reason.UNKNOWN_SITE)
    if below(path, site.root) in site.redirects:
        return unknown("the site redirects it", Reason.MAY_BE_BUILT)
    if project.is_ignored(path):
        return unknown("git ignores the path, so a build may write it", Reason.MAY_BE_BUILT)
    removal = removal_of(project, path)
    twin = None if removal else _but_for_a_slip(project, path)
    if twin and (target.doubt or _may_be_built(project, target, None)):
        return absent(f"`{path}` doesn't exist", inferred=True, suggestion=twin)
    if target.doubt and not removal:
        return unknown(target.doubt, Reason.UNKNOWN_SITE)
    if reason := _may_be_built(project, target, removal):
        return unknown(reason, Reason.MAY_BE_BUILT)
    is_certain = target.is_certain and not target.doubt and not site.makes_pages
    if removal:
        evidence = removed(f"`{path}`", removal, replacement=removal.renamed_to)
        new = removal.renamed_to and _respelled(page, address, path, removal.renamed_to)
        is_certain |= address.is_url and site.generator == "GitHub"
        return evidence.model_copy(
            update={"inferred": not is_certain, "replacement": new, "suggestion": new}
        )
    meant = likely_meant(project, path)
    # A notebook links to what its cells write, and to the addresses of whatever shows it.
    is_certain &= not page.endswith(".ipynb") or meant is not None
    return absent(
        f"`{path}` doesn't exist",
        replacement=_as_before_the_move(project, page, address),
        inferred=not is_certain or site.rewrites_pages,
        suggestion=meant and (_respelled(page, address, path, meant) or meant),
    )


def _but_for_a_slip(project: Project, path: str) -> str | None:
    """The page that a path would name in lower case, or without a folder that it has twice."""
    folder, name = posixpath.split(re.sub(r"(?<![^/])([^/]+/)\1", r"\1", path))
    twins = (posixpath.join(folder, each) for each in (name, name.lower()))
    return next((each for each in twins if is_page(each) and project.is_file(each)), None)


def _as_before_the_move(project: Project, page: str, address: Address) -> str | None:
    """The path from a moved page to the file that its link led to from the old place."""
    former = former_path(project, page)
    meant = former and join(posixpath.dirname(former), address.path)
    if meant and not real_path(project, meant):
        removal = removal_of(project, meant)
        meant = removal.renamed_to if removal else None
    here = join(posixpath.dirname(page), address.path)
    return _respelled(page, address, here, meant) if meant and here else None


def _may_be_built(project: Project, target: Destination, removal: Removal | None) -> str | None:
    site, name = target.site, posixpath.basename(target.path)
    if site.generator == "Sphinx" and name.startswith("sphx_glr_") and not removal:
        return "Sphinx-Gallery makes such files"
    if site.generator == "GitHub" or not is_under(target.path, site.root):
        return None
    folder = posixpath.dirname(target.path)
    if (
        site.makes_pages
        and folder not in project.folders
        # Pages that git once kept may have been handed over to a script that names the folder.
        and (not removal or (removal.commit and users_of(project, posixpath.basename(folder))))
    ):
        return "a plugin of the site may make this folder"
    if not removal and _is_spelt_by_script(project, f"{site.root}\0{target.path}"):
        return "a script of the site names this file and its folder, so the build may write it"
    if any(is_under(path, site.root) for path in paths_named(project, name)):
        return None
    # The site's settings still name a page that was just deleted, so then only scripts count.
    users = users_of(project, name)
    if "tests" in users or "product" in users or (users and not removal):
        return "a script or a setting names this file, so the build may write it"
    return None


@look_up
def _is_spelt_by_script(project: Project, root_and_path: str) -> bool:
    root, _, path = root_and_path.partition("\0")
    spelt = below(path, root).split("/")[-2:]
    scripts = (each for each in project.snapshot.files if is_python(each) and is_under(each, root))
    return len(spelt) == 2 and any(
        all(file_uses(project, script, word) for word in spelt) for script in scripts
    )


def _respelled(page: str, address: Address, old: str, new: str) -> str | None:
    """The link's path for another file, if the link spells out the old one."""
    folder = posixpath.dirname(page)
    if posixpath.normpath(posixpath.join(folder, address.path)) == old:
        relative = posixpath.relpath(f"/{new}", f"/{folder}")
        keeps_dot = address.path.startswith("./") and not relative.startswith("../")
        written = "./" * keeps_dot + relative + "/" * address.path.endswith("/")
    elif address.path.endswith(f"/{old}"):
        written = address.path.removesuffix(old) + new
    else:
        return None
    return re.sub(r"[ ()<>#?%]", lambda match: quote(match[0]), written)


RULE = Rule(
    id="broken-link",
    summary="A link leads to a file or a page that the repository doesn't have.",
    explanation="""
        Links and images are followed as the page's renderer would follow them: GitHub, MkDocs,
        Docusaurus, Hugging Face's doc-builder, Jupyter Book or Sphinx. That covers raw HTML, a
        notebook's attachments, `toctree`, and Sphinx's roles for documents, labels, terms,
        downloads and a project's own object types.
        URLs under the project's own site, or its default branch on GitHub, are mapped to files
        in the repository, with no network. A file that another page includes needs to work in
        only one of the places where it is shown.

        A relative link that names a missing file is an error. A link to an address on the site is
        a warning, as is a link on a site whose plugins may add pages, or one in a notebook to a
        file that is like no other. So is `[text][label]` if the page doesn't define the label.

        Left undecided: paths that git ignores, pages that a script writes or that the site or its
        host redirects, and under any other generator links without a suffix or from the site's
        top, unless the page that they name has gone or stands in another folder. A slip of case, a
        folder that is given twice, or a host without `https://` warns on any site. So does a `../`
        too many on GitHub, and under Sphinx a target's name that is written as an address.
    """,
    example=Example(
        files={"docs/install.md": "# Installing"},
        wrong="Read [how to install it](docs/setup.md).",
        right="Read [how to install it](docs/install.md).",
    ),
    find=find,
)
