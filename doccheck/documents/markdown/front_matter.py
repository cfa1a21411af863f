"""The fields of a page's front matter."""

import tomllib

from doccheck.documents.markdown.dialects import FRONT_MATTER


def front_matter_fields(text: str) -> dict[str, str]:
    """The top-level fields. Lists and tables are left empty, and invalid syntax gives none."""
    front = FRONT_MATTER.match(text)
    if front is None:
        return {}
    import yaml

    try:
        is_toml = front[1] == "+++"
        fields = tomllib.loads(front[2]) if is_toml else yaml.load(front[2], yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        return {}
    items = fields.items() if isinstance(fields, dict) else ()
    return {key: "" if isinstance(value, list | dict) else str(value) for key, value in items}
