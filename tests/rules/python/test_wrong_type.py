import pytest
from outcomes import outcomes
from pages import in_module, with_kiln

RULE = "wrong-type"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("annotation", "written", "expected"),
    [
        ("int", "bool", "error"),
        ("Optional[str]", "int, optional", "error"),
        ("dict[str, int]", "list of str", "error"),
        ("bytes", "list of bytes", "warning"),
        ("int", "float", "supported"),
        ("tuple[int, ...]", "list", "supported"),
        ("int | str", "str", "supported"),
        ("Size", "int", "not-comparable"),
        ("FromQuery[int]", "int", "supported"),
        ("list[int]", "iterable", None),
    ],
)
def test_parameter_types(repo, annotation, written, expected):
    docstring = f'"""Fire.\n\n    Args:\n        x ({written}): It.\n    """'
    code = f"from typing import Optional\ndef fire(x: {annotation}):\n    {docstring}"
    assert [found for _, found in outcomes(with_kiln(repo, code), RULE)] == [expected] * bool(
        expected
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "written", "expected"),
    [
        ("return [x]", "bool", "warning"),
        ("found = {}\n    return found", "list", "warning"),
        ("yield x, 1", "dictionary", "warning"),
        ("yield 1", "int", "not-comparable"),
        ("yield 1", "list", "not-comparable"),
        ("return other(x)", "bool", "not-comparable"),
        ("x = x or []\n    return x", "dict", "not-comparable"),
        ("if x:\n        x = []\n    return x", "str", "not-comparable"),
        ("return 1, 2", "int\n    int", "supported"),
    ],
)
def test_result_types(repo, body, written, expected):
    code = (
        f'def fire(x):\n    """Fire.\n\n    Returns\n    -------\n    {written}\n    """\n    '
        f"{body}"
    )
    assert [found for _, found in outcomes(with_kiln(repo, code), RULE)] == [expected] * bool(
        expected
    )


CLASSES = """
from typing import Protocol
class Pot: ...
class GlazedPot(Pot): ...
class KilnShelf: ...
class Fireable(Protocol): ...
"""


def judged(repo, signature, section, body="return work()"):
    code = f'{CLASSES}def fire{signature}:\n    """Fire.\n\n    {section}\n    """\n    {body}'
    return outcomes(with_kiln(repo, code), RULE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("annotation", "written", "expected"),
    [
        ("KilnShelf", "Pot", "warning"),
        ("KilnShelf", ":class:`~kiln.Pot`", "warning"),
        ("int", "[`Pot`]", "warning"),
        ("Pot", "bool", "warning"),
        ("list[Pot] | None", "Pot", "supported"),
        ("GlazedPot", "Pot", "not-comparable"),
        ("Fireable", "Pot", "not-comparable"),
        ("Pot", "Tensor", "not-comparable"),
    ],
)
def test_classes(repo, annotation, written, expected):
    found = judged(repo, f"(x: {annotation})", f"Args:\n        x ({written}): It.")
    assert found == [(written, expected)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("KilnShelf", "supported"),
        ("GlazedPots", "supported"),
        ("OldKilnShelf", "warning"),
        ("KilnRack", "warning"),
        ("DataFrame", "may-be-foreign"),
    ],
)
def test_a_type_that_names_no_class(repo, name, expected):
    found = judged(repo, "(x: list[KilnShelf])", f"Args:\n        x (List[{name}]): It.")
    assert (name, expected) in found


@pytest.mark.parametrize(
    ("signature", "body", "text", "expected"),
    [
        ("() -> None", "work()", "A task.", ["warning"]),
        ("()", "work()", "A task.", ["warning"]),
        ("()", "return work()", "A task.", ["supported"]),
        ("()", "raise Unsupported", "A task.", ["subclass"]),
        ("() -> None", "work()", "The pot is changed in place.", []),
        ("() -> str", "return work()", "A tuple of two names.", ["warning"]),
        ("() -> str", "return work()", "A list of names.", ["not-comparable"]),
    ],
)
def test_a_result_in_words(repo, signature, body, text, expected):
    found = judged(repo, signature, f"Returns:\n        {text}", body)
    assert [each for _, each in found] == expected


@pytest.mark.parametrize(("default", "expected"), [("True", "supported"), ("'auto'", "undeclared")])
def test_a_default_speaks_for_a_parameter_without_annotation(repo, default, expected):
    assert judged(repo, f"(x={default})", "Args:\n        x (bool): It.") == [("bool", expected)]


@pytest.mark.parametrize(("annotation", "wrong"), [("list[int]", []), ("int", ["int[]"])])
def test_brackets_after_a_type_make_it_a_list(repo, annotation, wrong):
    code = f'def fire(hours: {annotation}):\n    """:param int[] hours: How long."""'
    assert in_module(repo, code) == wrong


@pytest.mark.parametrize(("decorator", "wrong"), [("@chained", []), ("@staticmethod", ["A copy."])])
def test_a_wrapper_may_give_the_result(repo, decorator, wrong):
    code = f'''
        def chained(method):
            def wrapper(self, *args, **kwargs):
                method(self, *args, **kwargs)
                return self
            return wrapper

        class Plan:
            {decorator}
            def soak(plan) -> None:
                """:return: A copy."""
                plan.steps.append(1)
    '''
    assert in_module(repo, code) == wrong


@pytest.mark.parametrize(("annotation", "wrong"), [("Shelf | None", ["PotRack"]), ("Any", [])])
def test_a_class_that_no_code_has_where_one_of_ours_is_declared(repo, annotation, wrong):
    docstring = '"""Fire.\n\n    Args:\n        x (PotRack): It.\n    """'
    code = f"class Shelf: ...\ndef fire(x: {annotation}):\n    {docstring}"
    assert in_module(repo, code) == wrong


@pytest.mark.parametrize(("decorator", "count"), [("", 1), ("@clay.unwraps", 0)])
def test_a_decorator_may_change_what_the_body_returns(repo, decorator, count):
    docstring = '"""Fire.\n\n    Returns:\n        str: It.\n    """'
    code = f"import clay\n{decorator}\ndef fire():\n    {docstring}\n    return 1, 2"
    assert len(in_module(repo, code)) == count


def test_an_annotation_that_its_own_default_belies(repo):
    assert judged(repo, "(x: int = 'red')", "Args:\n        x (str): It.") == [("str", "ambiguous")]


def test_no_decorator_makes_a_truth_value_of_a_list(repo):
    docstring = '"""Fire.\n\n    Returns:\n        bool: It.\n    """'
    code = f"import clay\n@clay.checks\ndef fire():\n    {docstring}\n    return []"
    assert in_module(repo, code) == ["bool"]


def test_the_parts_of_a_tuple_with_commas_between(repo):
    code = 'def split() -> tuple[dict, dict]:\n    """:rtype: Dict[str, int], Dict[int, int]"""'
    assert repo.write({"kiln.py": code}).findings() == []
