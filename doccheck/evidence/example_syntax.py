"""An example that isn't Python. The example is its own evidence."""

from doccheck.evidence.query import Query, absent
from doccheck.index.project import Project
from doccheck.models import Evidence


class Parses(Query):
    flaw: str
    """What has to be mended for the example to parse."""

    def look_up(self, project: Project) -> Evidence:
        return absent(f"the example is not valid Python: {self.flaw}")
