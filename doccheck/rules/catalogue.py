"""Finds the rules: those in this package, and those of installed plugins."""

import importlib
import pkgutil
import re
from dataclasses import dataclass
from functools import cache

import doccheck.rules
from doccheck.config import EvaluatorConfig
from doccheck.config.loading import did_you_mean
from doccheck.errors import SettingsError, describe
from doccheck.models import Notice
from doccheck.rules.rule import Rule

ENTRY_POINT_GROUP = "doccheck.rules"


@dataclass(frozen=True)
class Catalogue:
    rules: dict[str, Rule]
    plugins: tuple[str, ...]
    """The name and version of each package that gave a rule."""
    notices: tuple[Notice, ...]


@cache
def catalogue() -> Catalogue:
    from importlib.metadata import entry_points

    rules: dict[str, Rule] = {}
    for found in pkgutil.walk_packages(doccheck.rules.__path__, "doccheck.rules."):
        if rule := getattr(importlib.import_module(found.name), "RULE", None):
            rules[rule.id] = rule
    plugins, notices = [], []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            rule = entry.load()
            if not isinstance(rule, Rule) or not re.fullmatch(r"[a-z][a-z0-9-]*", rule.id):
                raise TypeError(f"{entry.value} is no Rule with a kebab-case id")
            if rule.id in rules:
                raise ValueError(f"the id {rule.id} is taken")
        except Exception as error:
            notices.append(
                Notice(message=f"rule plugin `{entry.name}` not loaded: {describe(error)}")
            )
        else:
            rules[rule.id] = rule
            plugins.append(f"{entry.value} {entry.dist.version if entry.dist else ''}")
    return Catalogue(dict(sorted(rules.items())), tuple(plugins), tuple(notices))


def find_rule(rule_id: str) -> Rule:
    rules = catalogue().rules
    if rule_id not in rules:
        raise SettingsError(f"unknown rule `{rule_id}`{did_you_mean(rule_id, rules)}")
    return rules[rule_id]


def enabled_rules(settings: EvaluatorConfig) -> list[Rule]:
    ignored = [rule_id for ids in settings.ignore.values() for rule_id in ids if rule_id != "*"]
    for rule_id in (*settings.select, *settings.disable, *ignored):
        find_rule(rule_id)
    return [
        rule
        for rule in catalogue().rules.values()
        if (not settings.select or rule.id in settings.select) and rule.id not in settings.disable
    ]
