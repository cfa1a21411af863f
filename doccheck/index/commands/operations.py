"""The little of Python's own behaviour that declaring a command line relies on."""

from doccheck.index.commands.traced_values import (
    UNKNOWN,
    Call,
    Function,
    Native,
    Value,
    is_constant,
)
from doccheck.syntax.expressions import Expr

MAX_LENGTH = 2000
_STRING_METHODS = frozenset("lower upper replace strip lstrip rstrip split removeprefix".split())


def number(expr: Expr) -> Value:
    value = expr.number if len(expr.text) < 30 else None
    return UNKNOWN if value is None else value


def elements(value: Value) -> list[Value]:
    # An empty collection is most likely a registry that is filled elsewhere.
    is_known = isinstance(value, list | dict) and 0 < len(value) <= MAX_LENGTH
    return list(value) if is_known else [UNKNOWN]


def operate(symbol: str, operands: list[Value]) -> Value:
    match symbol, *operands:
        case "-", int() | float() as value:
            return -value
        case "+", list() as left, right:
            return _bounded([*left, *(right if isinstance(right, list) else [UNKNOWN])])
        case "+", _, list() as right:
            return [UNKNOWN, *right]
        case "+", str() as left, str() as right:
            return _bounded(left + right)
        case "*", int() | float() as left, int() | float() as right if (
            max(abs(left), abs(right)) < 2**64
        ):
            return left * right
        case "or", None, right:
            return right
        case "or", str() as left, right:
            return left or right
    return UNKNOWN


def interpolate(parts: list[Value]) -> Value:
    is_known = all(isinstance(part, str) for part in parts)
    return _bounded("".join(parts)) if is_known else UNKNOWN


def _bounded(value: Value) -> Value:
    return value if len(value) <= MAX_LENGTH else UNKNOWN


def item(container: Value, key: Value) -> Value:
    if isinstance(container, dict) and is_constant(key):
        return container.get(key, UNKNOWN)
    if isinstance(container, list) and isinstance(key, int) and UNKNOWN not in container:
        return container[key] if -len(container) <= key < len(container) else UNKNOWN
    return UNKNOWN


def method(receiver: Value, name: str) -> Value:
    """A method of a string, a list or a dict."""

    def run(call: Call) -> Value:
        match receiver, name, *call.positional:
            case [str(), _, *arguments] if name in _STRING_METHODS:
                return _call_string_method(receiver, name, arguments)
            case list(), "append" | "add", value:
                receiver.append(value)
            case list(), "extend", value:
                receiver.extend(elements(value))
            case dict(), "keys" | "values":
                return list(getattr(receiver, name)())
            case dict(), "items":
                return [list(pair) for pair in receiver.items()]
            case dict(), "get", key, *_:
                return item(receiver, key)
            case list(), "insert" | "update", *_:
                receiver.append(UNKNOWN)
            case dict(), "update" | "setdefault", *_:
                receiver[UNKNOWN] = UNKNOWN
        return UNKNOWN

    return Native(run)


def _call_string_method(text: str, name: str, arguments: list[Value]) -> Value:
    try:
        return _bounded(getattr(text, name)(*arguments))
    except (TypeError, ValueError):
        return UNKNOWN


def _collect(call: Call) -> Value:
    return elements(call.positional[0]) if call.positional else []


def _make_dict(call: Call) -> Value:
    source = call.get("", 0, {}) if call.positional else {}
    return {**(source if isinstance(source, dict) else {UNKNOWN: UNKNOWN}), **call.keywords}


def _wraps(call: Call) -> Value:
    return Native(lambda inner: _copy_identity(inner.get("wrapper", 0), call.get("wrapped", 0)))


def _copy_identity(wrapper: Value, wrapped: Value) -> Value:
    if not (isinstance(wrapper, Function) and isinstance(wrapped, Function)):
        return wrapped
    wrapper.wrapped = wrapped.original
    wrapper.declared += wrapped.declared
    wrapper.is_altered |= wrapped.is_altered
    return wrapper


UNCHANGED = Native(lambda call: call.get("", 0))
NO_EFFECT = Native(lambda call: UNKNOWN)

STANDARD_LIBRARY: dict[str, Value] = {
    **dict.fromkeys("list tuple set frozenset sorted reversed".split(), Native(_collect)),
    **dict.fromkeys("print isinstance len hasattr str sys.exit SystemExit".split(), NO_EFFECT),
    **dict.fromkeys(["staticmethod", "classmethod", "functools.cache"], UNCHANGED),
    "argcomplete.autocomplete": NO_EFFECT,
    "dict": Native(_make_dict),
    "functools.wraps": Native(_wraps),
    "functools.update_wrapper": Native(
        lambda call: _copy_identity(call.get("wrapper", 0), call.get("wrapped", 1))
    ),
    "typing.cast": Native(lambda call: call.get("val", 1)),
}
