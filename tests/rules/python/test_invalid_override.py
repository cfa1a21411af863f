import pytest
from pages import in_example
from typed_kiln import messages, with_example

WRONG = {
    "self, pot, *, loud=False": ("warning", "also takes `minutes`, which this override lacks"),
    "self, pot, minutes": ("warning", "also takes `loud`, which this override lacks"),
    "self, pot, minutes, cone: dict[str, int], **rest": (
        "error",
        "has no parameter `cone`, which this override needs",
    ),
}


def overriding(repo, *headers):
    classes = (f"class Mine(kiln.Oven):\n    def {header}: pass\n" for header in headers)
    return with_example(repo, "".join(classes))


@pytest.mark.parametrize("parameters", WRONG)
def test_an_override_that_cannot_take_the_call_is_reported(repo, parameters):
    level, message = WRONG[parameters]
    assert messages(overriding(repo, f"on_done({parameters})")) == [
        (level, "invalid-override", "on_done", f"`Oven.on_done()` {message}")
    ]


def test_names_types_and_open_signatures_do_not_count(repo):
    headers = (
        "on_done(self, vase, time, *, loud=False)",
        "on_done(self, pot, *args)",
        "on_done(self, ...)",
        "on_any(self, pot)",
        "find(self, name: int) -> str",
        "__init__(self, a, b)",
        "pots(self, kind)",
    )
    assert overriding(repo, *headers).findings() == [("invalid-override", "pots")]


def test_a_methods_docstring_may_show_the_override_without_its_class(repo):
    source = '''
        class Oven:
            def plan(self, pot):
                """Override it like this:

                ```python
                def plan(self):
                    return super().plan(1, 2)
                ```
                """
                return [pot]
    '''
    found = repo.commit({"kiln/__init__.py": source}).check().findings
    assert [(f.rule, f.claim.span.line, f.claim.text) for f in found] == [
        ("invalid-override", 6, "plan"),
        ("invalid-call", 7, "plan"),
    ]


@pytest.mark.parametrize(("passed", "expected"), [("pot=1", []), ("pot=1, loud=1", ["on_done"])])
def test_an_override_may_lack_what_the_project_also_calls_it_without(repo, passed, expected):
    code = f"""
        class Oven:
            def on_done(self, pot=None, loud=False): ...
            def fire(self):
                self.on_done({passed})
    """
    override = "class Mine(kiln.Oven):\n    def on_done(self, pot): ..."
    assert in_example(repo, code, override) == expected


@pytest.mark.parametrize(("passed", "expected"), [("", []), ("*pots", ["on_done"])])
def test_the_project_may_call_an_override_without_a_required_argument(repo, passed, expected):
    code = f"""
        class Oven:
            def on_done(self, pot): ...
            def fire(self, *pots):
                self.on_done({passed})
    """
    assert in_example(repo, code, "class Mine(kiln.Oven):\n    def on_done(self): ...") == expected


@pytest.mark.parametrize(
    ("name", "call", "count"),
    [("update", "pass", 0), ("on_done", "pass", 1), ("on_done", "self.on_done()", 0)],
)
def test_optional_parameters_count_only_if_they_may_be_passed(repo, name, call, count):
    code = f"class Oven:\n    def {name}(self, loud=False): ...\n    def fire(self): {call}"
    override = f"class Mine(kiln.Oven):\n    def {name}(self): ..."
    assert len(in_example(repo, code, override)) == count


@pytest.mark.parametrize(
    ("method", "count"),
    [("def load(pot)", 1), ("def load(oven, pot)", 0), ("@staticmethod\n    def load(pot)", 0)],
)
def test_an_override_that_lacks_self(repo, method, count):
    page = f"```python\nfrom kiln import Oven\nclass Mine(Oven):\n    {method}: ...\n```"
    files = {"kiln/__init__.py": "class Oven:\n    def load(self, pot): ...", "README.md": page}
    assert len(repo.write(files).findings()) == count


@pytest.mark.parametrize(("inspects", "count"), [("inspect.signature", 0), ("str", 1)])
def test_a_parameter_that_is_passed_to_those_who_take_it(repo, inspects, count):
    code = f"""
        import inspect
        class Step:
            def run(self, pot): ...
        def takes_more(step):
            return "oven_state" in {inspects}(step.run)
    """
    text = "class Firing(kiln.Step):\n    def run(self, pot, oven_state): ..."
    assert len(in_example(repo, code, text)) == count


@pytest.mark.parametrize(("given", "count"), [("", 0), ("loud=False", 1)])
def test_an_override_may_lack_what_only_some_calls_pass(repo, given, count):
    code = f"""
        class Step:
            def run(self, loud=False): ...
            def test(self): self.run(loud=True)
            def start(self): self.run({given})
    """
    assert len(in_example(repo, code, "class Firing(kiln.Step):\n    def run(self): ...")) == count
