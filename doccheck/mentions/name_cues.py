"""Tells from the text around a word whether it is given as the name of something in code."""

from doccheck.mentions.code_words import ROLES
from doccheck.mentions.occurrences import Form, Mention
from doccheck.patterns import regex
from doccheck.syntax.expressions import RECEIVERS

_VERB_BEFORE = regex(
    r"(?i)\b(?:see|call\w*|use|using|set|if|when|by|via|overrid\w+|pass\w*)"
    r"(?:\s+(?:the|an?))?\s[\s`*'\"~.]*(?::[\w:]+:`[~.]*)?[\w.]*\Z"
)
_KIND_AFTER = regex(
    r"(?:\(\))?[`*'\"]*\s+(?:argument|parameter|setting|method|class|attribute|property|function"
    r"|option|exception|decorator|keyword|field|variable|environment|instance|object|flag|key)"
)
_NEARBY = 80


def is_introduced(mention: Mention) -> bool:
    """Whether prose says that a word is a name: by a verb, a kind, a role, or its place."""
    if mention.block.kind == "code":
        return False
    text = mention.block.text.text
    return bool(
        _VERB_BEFORE.search(text[max(0, mention.start - _NEARBY) : mention.start])
        or _KIND_AFTER.match(text, mention.end)
        or (mention.code and mention.code.role in (*ROLES, "obj", "option"))
        or mention.qualifier in RECEIVERS
        or _is_in_signature(mention)
        or is_type(mention)
        or _opens_entry(mention)
    )


def looks_like_name(mention: Mention) -> bool:
    """Whether its spelling or its place is one that English and shorthand don't have."""
    is_called = mention.is_called and mention.block.kind != "code"
    word = mention.word
    return word.isupper() or word.startswith("--") or mention.block.kind == "term" or is_called


def may_be_label(mention: Mention) -> bool:
    """Whether it stands where writers make up names, as for a result, in a formula or a path."""
    if is_type(mention) or _is_in_signature(mention):
        return False
    before, is_code = mention.before, mention.block.kind == "code"
    depth = sum(map(before.count, "([{")) - sum(map(before.count, ")]}"))
    return (
        mention.block.section in ("returns", "yields")
        or mention.is_symbol
        or (depth > 0 and not is_code and not _VERB_BEFORE.search(before))
        or before.rstrip("`").endswith(("/", "-> ", "|", "your "))
        or mention.after.startswith(("/", "(s)"))
    )


def _is_in_signature(mention: Mention) -> bool:
    return (
        mention.block.kind == "term" and "(" in mention.before and mention.form is not Form.QUOTED
    )


def _opens_entry(mention: Mention) -> bool:
    """As NumPy's style has it, also in a section whose title is unknown."""
    return (
        bool(mention.block.docstring) and not mention.before.strip() and mention.after[:3] == " : "
    )


def is_type(mention: Mention) -> bool:
    """Whether it stands as a class in the type of an entry."""
    written = mention.block.annotation
    is_inside = written is not None and written.start <= mention.where.start < written.end
    return is_inside and mention.word[0].isupper() and not mention.word.isupper()
