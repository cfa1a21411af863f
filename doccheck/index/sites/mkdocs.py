"""Reads the settings of MkDocs, and of the generators that took over its format."""

import tomllib
from dataclasses import dataclass
from typing import Any

from doccheck.errors import UnreadableFileError
from doccheck.index.project import FactReader, Project
from doccheck.index.sites.site import Site
from doccheck.patterns import regex
from doccheck.repo.snapshot import join

CONFIG_NAME = regex(r"(?:mkdocs|properdocs)(?:[._-][\w.-]+)?\.ya?ml|zensical\.toml")

_MAX_INHERITANCE = 5
_ZENSICAL_DEFAULTS = dict.fromkeys(["attr_list", "pymdownx.emoji", "pymdownx.smartsymbols"])
"""Those of its default extensions that change a heading's anchor."""
_PASSIVE_PLUGINS = regex(
    r"search|social|privacy|offline|optimize|typeset|meta|info|group|mike|minify.*|git-.*|glightbox"
    r"|autorefs|mkdocstrings|macros|markdownextradata|redirects|include-markdown|awesome-.*|i18n"
    r"|literate-nav|section-index|exclude.*|llmstxt.*|mermaid2|markdown-exec|table-reader|rss|tags"
    r"|open-in-new-tab|htmlproofer|spellcheck|codeinclude|mkdocs-video|mkdocs-jupyter|panzoom"
)
_MAKERS = regex(r"gen-files|api-autonav|autoapi|mkapi|blog|coverage|gallery|.*swagger.*|.*redoc.*")


@dataclass
class Settings:
    """Those of one file. `None` stands for one that the file doesn't give."""

    parent: str | None = None
    docs_dir: str | None = None
    site_url: str | None = None
    repo_url: str | None = None
    custom_dir: str | None = None
    use_directory_urls: str | None = None
    plugins: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    hooks: tuple[str, ...] = ()
    base_paths: tuple[str, ...] = ()
    redirects: tuple[str, ...] = ()
    has_own_slugs: bool = False


def _read_settings(text: str, path: str) -> Settings:
    data = load_settings(text, path)
    plugins, extensions = _named(data.get("plugins")), _named(data.get("markdown_extensions"))
    toc = extensions.get("toc") or extensions.get("markdown.extensions.toc") or {}
    scalars = ("docs_dir", "site_url", "repo_url", "use_directory_urls")
    values: dict[str, Any] = {name: _scalar(data.get(name)) for name in scalars}
    return Settings(
        **values,
        parent=_scalar(data.get("INHERIT")),
        custom_dir=_scalar(_mapping(data.get("theme")).get("custom_dir")),
        plugins=tuple(name.removeprefix("material/") for name in plugins),
        extensions=tuple(name.removeprefix("markdown.extensions.") for name in extensions),
        hooks=_strings(data.get("hooks")),
        base_paths=tuple(
            folder
            for options in extensions.values()
            for folder in _strings(options.get("base_path"))
        ),
        redirects=tuple(_mapping(plugins.get("redirects", {}).get("redirect_maps"))),
        has_own_slugs="slugify" in toc or "separator" in toc,
    )


def load_settings(text: str, path: str) -> dict[str, Any]:
    import yaml

    try:
        if path.endswith(".toml"):
            data = _mapping(tomllib.loads(text).get("project"))
            extensions = _mapping(data.setdefault("markdown_extensions", _ZENSICAL_DEFAULTS.copy()))
            for name, options in _mapping(extensions.get("pymdownx")).items():
                extensions[f"pymdownx.{name}"] = options
            return data
        # The base loader makes nothing but strings, lists and dicts, whatever a tag asks for.
        return _mapping(yaml.load(text, yaml.BaseLoader))
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise UnreadableFileError("its syntax is invalid") from error


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _scalar(value: Any) -> str | None:
    return str(value) if isinstance(value, str | bool) else None


def _strings(value: Any) -> tuple[str, ...]:
    return tuple(
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)
    )


def _named(value: Any) -> dict[str, dict[str, Any]]:
    """Plugins and extensions are a mapping, or a list of names and one-entry mappings."""
    named: dict[str, dict[str, Any]] = {}
    for item in value if isinstance(value, list) else [value]:
        entries = {item: None} if isinstance(item, str) and item else _mapping(item)
        named |= {name: _mapping(options) for name, options in entries.items()}
    return named


SETTINGS = FactReader("mkdocs", Settings, _read_settings)


def read_site(project: Project, config: str) -> Site:
    home = config.rpartition("/")[0]
    layers = _layers(project, config)
    if not layers:
        return Site("other", config, join(home, "docs") or home)

    def setting(name: str) -> str:
        return next(filter(None, (getattr(layer, name) for layer in layers)), "")

    def merged(name: str) -> list[str]:
        return [item for layer in layers for item in getattr(layer, name)]

    plugins = merged("plugins")
    foreign = [name for name in plugins if not _PASSIVE_PLUGINS.fullmatch(name)]
    hooks = "".join(project.text(join(home, hook) or "") or "on_files" for hook in merged("hooks"))
    root = join(home, setting("docs_dir") or "docs")
    overrides = join(home, setting("custom_dir")) if setting("custom_dir") else None
    # They start from where the site is built, which is beside its settings or at the top.
    folders = [folder.replace("$config_dir", ".") for folder in merged("base_paths")]
    bases = (join(start, folder) for start in (home, "") for folder in folders)
    return Site(
        "MkDocs",
        config,
        home if root is None else root,
        url=setting("site_url"),
        repository=setting("repo_url"),
        features=frozenset([*plugins, *merged("extensions")]),
        asset_folders=(overrides,) if overrides else (),
        include_folders=tuple(folder for folder in bases if folder is not None),
        redirects=frozenset(merged("redirects")),
        has_directory_urls=setting("use_directory_urls").lower() not in ("false", "no"),
        has_own_slugs=any(layer.has_own_slugs for layer in layers),
        makes_pages=bool(foreign) or "on_files" in hooks,
        rewrites_pages=any(not _MAKERS.fullmatch(name) for name in foreign) or "on_page_" in hooks,
    )


def _layers(project: Project, config: str) -> list[Settings]:
    """A file's settings, then those that it inherits."""
    layers: list[Settings] = []
    path: str | None = config
    while path and len(layers) < _MAX_INHERITANCE and (layer := project.facts(SETTINGS, path)):
        layers.append(layer)
        path = join(path.rpartition("/")[0], layer.parent) if layer.parent else None
    return layers
