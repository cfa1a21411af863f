"""Finds what else a page may mean by a name that its apparent owner lacks."""

from collections.abc import Sequence
from itertools import chain

from doccheck.documents import is_python
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes, inference, modules, resolving
from doccheck.index.python.decorators import is_decorated
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.namespaces import global_name, import_module
from doccheck.index.python.references import (
    Reference,
    class_named_like,
    in_namesake_module,
    resolve_reference,
)
from doccheck.index.python.removed_names import removal_of
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Instance,
    Missing,
    ModuleValue,
    Resolution,
    Unknown,
    Value,
)
from doccheck.models import Reason


def unless_variable(project: Project, root: str, outcome: Resolution) -> Resolution:
    """Docs often give an object its module's name, so `shop.add()` need not be about `shop`."""
    if not isinstance(outcome, Missing) or not isinstance(outcome.holder, ModuleValue):
        return outcome
    name = outcome.name
    if modules.dotted_name(project, outcome.holder).rpartition(".")[2] != root or name[0].isupper():
        return outcome
    if removal := removal_of(project, outcome):
        # A function may have become a method of the class that its module is named for.
        namesake = class_named_like(project, removal.path, root) if removal.commit else None
        is_member = namesake and isinstance(inference.member(project, namesake, name), Found)
    else:
        is_used = "product" in words.users_of(project, name)
        is_member = is_used and not resolving.only_function(project, name)
    if is_member:
        return Unknown(f"`{root}` may be an object rather than the module", Reason.GUESSED_OWNER)
    return outcome


def other_meaning(
    project: Project, path: str, written: str, missing: Missing, is_plain: bool
) -> str | None:
    """What prose may mean by a dotted name that is no attribute.

    `is_plain` says that it is neither called nor a cross-reference.
    """
    first, holder = written.partition(".")[0], missing.holder
    in_module = global_name(project, path, first) if is_python(path) else None
    if isinstance(in_module, Found) and isinstance(in_module.value, Foreign):
        return f"its module imports `{first}` from another project"
    if is_plain and _is_plural_of_class(project, missing):
        return "it may be the plural of a class's name"
    if is_plain and written.count(".") == 1 and _is_model_label(project, missing):
        return "it may be the label of a Django model"
    is_shared = all("other" in words.users_of(project, each) for each in (first, missing.name))
    if is_plain and is_shared and missing.name[0].isupper() and isinstance(holder, ClassValue):
        return "code in another language has both names"
    if isinstance(holder, ClassValue) and _is_of_its_builder(project, holder, missing):
        return "it is a member of the class's builder"
    if not is_plain or not isinstance(holder, ClassValue):
        return None
    if classes.is_abstract(project, holder) and not removal_of(project, missing):
        on_any = classes.class_member(project, Instance(holder, is_exact=False), missing.name)
        if isinstance(on_any, Unknown):
            return "an abstract class may stand for its subclasses"
    signatures = signatures_of(project, holder)
    if not isinstance(signatures, Unknown) and any(s.slot(missing.name) for s in signatures):
        return None if removal_of(project, missing) else "it is a parameter of the constructor"
    is_open = isinstance(signatures, Unknown) or any(s.is_open for s in signatures)
    if is_open and words.files_using(project, missing.name) and not removal_of(project, missing):
        return "it may be a keyword that the constructor passes on"
    fields = {name.replace("_", "") for name in classes.names_of(project, holder)}
    if missing.name.lower() in fields and classes.pydantic_setting(
        project, holder, "alias_generator"
    ):
        return "it may be the alias of a field"
    return None


def beyond_its_class(project: Project, receiver: str, missing: Missing) -> Resolution:
    """What a type checker overlooks: a module named as the class is, or `setattr` on an object."""
    for path in words.files_using(project, "setattr"):
        facts = project.facts(MODULE, path) if words.file_uses(project, path, receiver) else None
        if facts and any(each.is_dynamic for each in facts.names.get(receiver, ())):
            return Unknown("it gets attributes at run time", Reason.DYNAMIC_ATTRIBUTE)
    return in_namesake_module(project, missing.holder, [missing.name]) or missing


def is_imported_anyway(project: Project, missing: Missing) -> bool:
    """Whether the product imports what a module lacks, as from a dependency that adds to it."""
    if not isinstance(missing.holder, ModuleValue):
        return False
    top = missing.holder.stems[0].partition("/")[0]
    for path in words.files_using(project, missing.name):
        facts = project.facts(MODULE, path) if path.startswith(f"{top}/") else None
        for each in chain(*facts.names.values()) if facts else ():
            joint = "." if each.imported and not each.module.endswith(".") else ""
            dotted = f"{each.module}{joint}{each.imported}"
            if (
                missing.name in dotted.split(".")
                and import_module(project, dotted, path) == missing
            ):
                return True
    return False


def in_namesake_class(project: Project, missing: Missing, names: Sequence[str]) -> Found | None:
    """A bare name may be that of any class which is called so, unless this one lost the member."""
    if not isinstance(missing.holder, ClassValue) or removal_of(project, missing):
        return None
    name = missing.holder.definition.name
    others = (
        classes.class_in(project, each, name) for each in words.files_with_class(project, name)
    )
    reached = (resolving.follow(project, Found(other), names) for other in others if other)
    return next((each for each in reached if isinstance(each, Found)), None)


def _is_of_its_builder(project: Project, owner: ClassValue, missing: Missing) -> bool:
    """Prose gives the steps of a chain of calls under the class that starts it."""
    builder = classes.class_in(project, owner.path, f"{owner.definition.name}Builder")
    removal = removal_of(project, missing) if builder else None
    is_just_removed = removal is not None and not removal.commit
    return (
        builder is not None and not is_just_removed and missing.name in builder.definition.members
    )


def _is_model_label(project: Project, missing: Missing) -> bool:
    """Django calls a model by its app and its class, whichever module has that."""
    is_of_package = isinstance(missing.holder, ModuleValue)
    found = resolving.only_class(project, missing.name) if is_of_package else None
    model = found.value if found else None
    bases = classes.foreign_bases(project, model) if isinstance(model, ClassValue) else set()
    return any(base.startswith("django.") for base in bases)


def _is_plural_of_class(project: Project, missing: Missing) -> bool:
    if not missing.name.endswith("s") or removal_of(project, missing):
        return False
    one = inference.member(project, missing.holder, missing.name[:-1])
    return isinstance(one, Found) and isinstance(one.value, ClassValue)


def is_on_abstract_object(project: Project, path: str, reference: Reference) -> bool:
    """An object of an abstract class or a mixin is of some subclass, which a plugin may supply."""
    found, _ = resolve_reference(project, path, reference.holder)
    value = inference.settled(project, found.value) if isinstance(found, Found) else None
    if isinstance(value, Instance) and not value.is_exact and value.of.name.endswith("Mixin"):
        return True
    return isinstance(value, Instance) and any(
        is_decorated(member, "abstractmethod")
        for definitions in value.of.definition.members.values()
        for member in definitions
    )


def may_be_readers_class(project: Project, path: str, reference: Reference) -> bool:
    """A page that never imports a class, which the package doesn't export, may mean a namesake."""
    name = reference.root
    is_unbound = reference.origin == "free" and not reference.scope and name[0].isupper()
    is_in_module = is_python(path) and isinstance(global_name(project, path, name), Found)
    return is_unbound and not (is_in_module or resolving.exported(project, name, path))


def has_twin(project: Project, function: Value) -> bool:
    """Whether a base or a subclass has a method too, and only one of the two is `async`.

    A factory chooses between such classes by its arguments, which types seldom show.
    """
    if not isinstance(function, FunctionValue) or function.owner is None:
        return False
    method, owner = function.definitions[-1], function.owner
    children = words.subclasses_of(project, owner.definition.name)
    below = (classes.class_in(project, path, name) for path, name in children)
    return any(
        other.kind == "function" and other.is_async != method.is_async
        for kin in (*classes.own_lineage(project, owner), *filter(None, below))
        for other in kin.definition.members.get(method.name, ())[-1:]
    )
