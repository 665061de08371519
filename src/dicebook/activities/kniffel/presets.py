"""Kniffel's rules in an activity: chosen, carried in the page, and solved."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeAlias

from dicebook import kniffel
from dicebook.activities.framework import controls
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.work import NO_ADVICE, SOLVER_PACKAGES, Fetch, Work
from dicebook.kniffel.rules import PRESETS, Rules, as_rules
from dicebook.play.presets import name_among, rules_as_json
from dicebook.support.arguments import one_of
from dicebook.support.markup import Content
from dicebook.wording.sentences import _, translate

RulesLike: TypeAlias = Rules | str | Mapping[str, Any]


def read_rules(rules: RulesLike) -> Rules:
    """Rules from a preset's name, or from their fields."""
    if not isinstance(rules, Mapping):
        return as_rules(rules)
    names = {field.name: field.name for field in fields(Rules)}
    given = {one_of(key, names, _("A rule")): value for key, value in rules.items()}
    return replace(PRESETS["basic"], **given)


def as_json(rules: Rules) -> str | dict[str, Any]:
    """What `read_rules` reads back."""
    return rules_as_json(PRESETS, rules)


def setting(rules: Rules) -> Settings:
    """For a link. Only Python can give rules that are no preset, so a page has those already."""
    name = name_among(PRESETS, rules)
    return {"rules": name} if name else {}


def rules_choice(rules: Rules) -> Content:
    """The choice among the presets. Other rules are named in it, but cannot be chosen again."""
    labels = {name: translate(preset.label) for name, preset in PRESETS.items()}
    if name := name_among(PRESETS, rules):
        return controls.select(_("Rules"), labels, name, data_act="rules")
    return controls.select(_("Rules"), {None: rules.label} | labels, None, data_act="rules")


def solving(rules: Rules) -> Work:
    """Get these rules ready for advice. The website has a table for each preset."""
    name = name_among(PRESETS, rules)
    yield Fetch(f"kniffel/{name}", NO_ADVICE) if name else SOLVER_PACKAGES
    _warm_up(rules)


@cache
def _warm_up(rules: Rules) -> None:
    """The first advice also builds the solver's indices, and takes far longer than the rest."""
    kniffel.solve(rules).advise(kniffel.Position(), "12345", 2)
