import pytest
from outcomes import outcomes
from pages import with_kiln

RULE = "wrong-exception"


def raising(body):
    return f'''
class TooHot(ValueError): ...
def fire(x):
    """Fire.

    Raises:
        ValueError: If it is too hot.
    """
    {body}
'''


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("raise TooHot", "supported"),
        ("int(x)\n    raise TypeError", "computed"),
        ("pass", "computed"),
        ("raise x", "computed"),
    ],
)
def test_an_exception_that_may_be_raised(repo, body, expected):
    assert outcomes(with_kiln(repo, raising(body)), RULE) == [("ValueError", expected)]


@pytest.mark.parametrize(
    "body",
    [
        "if hot(x):\n        raise KeyError('too hot')",
        "if hot(x):\n        log(x)\n        raise KeyError(\n            x\n        )",
    ],
)
def test_an_exception_that_a_change_swapped(repo, body):
    repo.commit({"kiln/__init__.py": raising("if hot(x):\n        raise ValueError('hot')")})
    repo.write({"kiln/__init__.py": raising(body)})
    assert repo.levels(changed_since="main") == [("error", "ValueError")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("try:\n        return heat(x)\n    except ValueError:\n        return 0", "warning"),
        ("try:\n        heat(x)\n    except ValueError:\n        pass\n    cool(x)", "computed"),
        ("try:\n        heat(x)\n    except ValueError:\n        raise", "computed"),
    ],
)
def test_an_exception_that_is_caught(repo, body, expected):
    assert outcomes(with_kiln(repo, raising(body)), RULE) == [("ValueError", expected)]


@pytest.mark.parametrize(
    ("message", "expected"), [("No shelf {x} in the stack", "warning"), ("Too hot", "computed")]
)
def test_a_message_that_repeats_the_condition(repo, message, expected):
    code = raising(f"if load(x):\n        raise KeyError(f'{message}')")
    code = code.replace("it is too hot", "the stack has no such shelf")
    assert outcomes(with_kiln(repo, code), RULE) == [("ValueError", expected)]


def test_an_exception_that_a_decorator_raises(repo):
    guard = "def guarded(f):\n    def check(x):\n        raise ValueError\n    return check\n"
    code = guard + raising("heat(x)").replace("def fire", "@guarded\ndef fire")
    assert outcomes(with_kiln(repo, code), RULE) == [("ValueError", "supported")]


def test_an_exception_that_is_imported_under_another_name(repo):
    head = "try:\n    from clay import ValueError as Crack\nexcept ImportError:\n"
    code = f"{head}    Crack = Exception\n{raising('raise Crack')}"
    assert outcomes(with_kiln(repo, code), RULE) == [("ValueError", "supported")]


@pytest.mark.parametrize(
    ("listed", "count"),
    [
        ("TimeoutException", 1),
        ("KilnTimeoutsError", 1),
        ("TimeoutError", 0),
        ("clay.CrackException", 0),
    ],
)
def test_an_exception_that_no_code_has_is_named_like_the_real_one(repo, listed, count):
    code = f'''
        class KilnTimeoutError(Exception): ...
        def fire():
            """Fires.

            Raises:
                {listed}: At times.
            """
            if wait():
                raise KilnTimeoutError
    '''
    assert repo.write({"kiln.py": code}).findings() == [("wrong-exception", listed)] * count


@pytest.mark.parametrize(
    ("listed", "expected"),
    [("CrackedPotError", "warning"), ("clay.CrackedPotError", "computed"), ("OSError", "computed")],
)
def test_an_exception_that_no_code_has(repo, listed, expected):
    code = raising("bake(x)").replace("ValueError:", f"{listed}:")
    assert [each for _, each in outcomes(with_kiln(repo, code), RULE)] == [expected]
