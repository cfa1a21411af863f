"""The bases of the queries about Python objects."""

from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.callees import Callee
from doccheck.index.python.references import Reached, Reference, Trust, resolve_reference
from doccheck.index.python.signatures import function_signatures, signatures_of
from doccheck.index.python.values import Found, FunctionValue, Missing, Unknown
from doccheck.models import Reason
from doccheck.rules.query import Query


class PythonQuery(Query):
    path: str
    """The document. It tells which project is nearest, and what a docstring's module has bound."""

    def reach(self, project: Project, reference: Reference) -> Reached:
        return resolve_reference(project, self.path, reference)


class CallableQuery(PythonQuery):
    """About a docstring's owner, or about what a page names."""

    owner: str | None = None
    callees: tuple[Reference, ...] = ()
    """What the page may mean, the likeliest first."""
    siblings: tuple[str, ...] = ()
    """The other names in the same list, which tell the candidates apart."""

    def target(self, project: Project, parameter: str | None = None) -> Callee | Unknown:
        if self.owner is not None:
            return self._owner(project, self.owner)
        targets = [self._callee(project, callee) for callee in self.callees]
        known = [target for target in targets if isinstance(target, Callee)]
        if not known:
            return (
                targets[0]
                if targets
                else Unknown("the page doesn't say what it belongs to", Reason.UNBOUND_NAME)
            )
        wanted = {*self.siblings, parameter}
        return max(known, key=lambda target: len(wanted & target.parameter_names))

    def _callee(self, project: Project, reference: Reference) -> Callee | Unknown:
        outcome, trust = self.reach(project, reference)
        if not isinstance(outcome, Found):
            return (
                Unknown(f"`{outcome.name}` doesn't exist", Reason.FOLLOWS_UNKNOWN)
                if isinstance(outcome, Missing)
                else outcome
            )
        signatures = signatures_of(project, outcome.value)
        return (
            signatures
            if isinstance(signatures, Unknown)
            else Callee(outcome.value, signatures, trust)
        )

    def _owner(self, project: Project, owner: str) -> Callee | Unknown:
        value = resolving.owner_of_docstring(project, self.path, owner)
        if isinstance(value, FunctionValue):
            return Callee(value, function_signatures(project, value), Trust.SURE)
        signatures = signatures_of(project, value)
        return (
            signatures if isinstance(signatures, Unknown) else Callee(value, signatures, Trust.SURE)
        )
