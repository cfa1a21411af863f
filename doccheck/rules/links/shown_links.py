"""The base of the queries about links, which ask wherever a page is shown."""

import posixpath
from abc import abstractmethod
from collections.abc import Iterable

from doccheck.documents.markup import LinkForm
from doccheck.index.project import Project
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.includes import hosts_of
from doccheck.index.sites.joined_pages import pages_joined_from
from doccheck.index.sites.link_resolution import Address
from doccheck.models import Evidence, Lookup, Reason
from doccheck.rules.query import Query, unknown

NO_PAGE = unknown("the page that it leads to was not found", Reason.FOLLOWS_UNKNOWN)


def most_lenient(answers: Iterable[Evidence]) -> Evidence:
    """What is shown in several places needs to work in only one."""
    order = (Lookup.FOUND, Lookup.UNKNOWN, Lookup.ABSENT)
    return min(answers, key=lambda answer: (order.index(answer.status), not answer.inferred))


class ShownLinkQuery(Query):
    """Asks about a link wherever its page is shown: at its own path, or as part of another."""

    page: str
    target: str
    form: LinkForm = "markdown"

    def look_up(self, project: Project) -> Evidence:
        answer = self._seen_from(project, self.page)
        if answer.status is Lookup.FOUND or Address.of(self.target).is_url:
            return answer
        hosts = hosts_of(project, self.page)
        if answer.status is Lookup.ABSENT and not site_of(project, self.page).config:
            hosts = hosts or pages_joined_from(project, self.page)
        answers = [answer, *(self._seen_from(project, host) for host in hosts)]
        return most_lenient([answer for answer in answers if answer is not NO_PAGE] or [NO_PAGE])

    def _spelled_out(self, address: Address) -> str:
        """Where the link leads by its spelling alone, whether or not it works."""
        if address.is_url or not address.path:
            return address.path.rstrip("/") or self.page
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.page), address.path))

    @abstractmethod
    def _seen_from(self, project: Project, page: str) -> Evidence: ...
