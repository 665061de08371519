"""The house rules in an activity. A field takes effect at once, so what is shown is in force."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, TypeAlias

from dicebook.activities.framework import controls
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.zehntausend.rules_in_words import rules_of_play
from dicebook.play.presets import name_among, rules_as_json
from dicebook.support.arguments import chosen_word
from dicebook.support.markup import Content, fold, tag
from dicebook.throws import Throw, parse, spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, translate
from dicebook.zehntausend.own_points import MAX_POINTS
from dicebook.zehntausend.rules import PRESETS, RANGES, STEP, Rules, as_rules, own_sets
from dicebook.zehntausend.solver.endless import endless_warning

RulesLike: TypeAlias = Rules | str | Mapping[str, Any]

_PRESET_LABELS = {
    "five_dice": N_("Five dice"),
    "six_dice": N_("Six dice"),
    "farkle_boxed": N_("Farkle (boxed game)"),
    "farkle": N_("Farkle (a house mix)"),
    "zilch": N_("Zilch"),
    "greed": N_("Greed"),
}
_LISTS = {
    "ending": (
        N_("At the target"),
        {
            "at_once": N_("Win at once"),
            "last_round": N_("Last round"),
            "finish_round": N_("Equal turns"),
        },
    ),
    "must_confirm": (
        N_("All dice scored"),
        {"False": N_("Bank or roll"), "True": N_("Must roll")},
    ),
    "multiples": (
        N_("Four to six alike"),
        {
            "double": N_("2, 4, 8 triples"),
            "add": N_("2, 3, 4 triples"),
            "fixed": N_("1,000 to 3,000"),
            "none": N_("No extra"),
        },
    ),
}
_PLAY = {
    "target": N_("Target"),
    "opening_minimum": N_("First bank at least"),
    "turn_minimum": N_("Every bank at least"),
    "bust_penalty": N_("Three busts cost"),
}
_ANY_DICE = {
    "low_straight": N_("1-2-3-4-5"),
    "high_straight": N_("2-3-4-5-6"),
    "full_house": N_("Full house"),
    "nothing": N_("Nothing at all"),
}
_SIX_DICE = {
    "full_straight": N_("1-2-3-4-5-6"),
    "three_pairs": N_("Three pairs"),
    "two_triples": N_("Two triples"),
    "four_and_pair": N_("Four and a pair"),
}
_NUMBERS = _PLAY | _ANY_DICE | _SIX_DICE
_OWN_SET = "set "
"""How the name of an own set's field begins. Its dice follow."""


def read_rules(rules: RulesLike) -> Rules:
    """Rules from a preset's name, or from the fields that differ from the default."""
    return changed(Rules(), rules) if isinstance(rules, Mapping) else as_rules(rules)


def changed(rules: Rules, typed: Mapping[str, object]) -> Rules:
    """The rules with some fields replaced, as the panel or JSON gives them."""
    if typed.keys() == {"set", "worth"}:
        throw = parse(str(typed["set"]))
        return replace(rules, points=own_sets(rules) | {throw: _worth(throw, typed["worth"])})
    values = asdict(rules)
    for key, value in typed.items():
        if isinstance(key, str) and key.startswith(_OWN_SET):
            values["points"] = _revalued(Rules(**values), parse(key.removeprefix(_OWN_SET)), value)
        else:
            name = chosen_word(key, values, _("A rule"))
            values[name] = _read(name, value)
    return Rules(**values)


def _read(name: str, value: object) -> object:
    if name in _NUMBERS:
        number = 0 if value == "" and name != "target" else value
        return read_whole(number, translate(_NUMBERS[name]), *RANGES[name], STEP)
    if name == "must_confirm" and value in ("False", "True"):
        return value == "True"
    return read_whole(value, _("Dice"), 5, 6) if name == "dice" else value


def _revalued(rules: Rules, throw: Throw, typed: object) -> dict[Throw, int]:
    others = {other: points for other, points in own_sets(rules).items() if other != throw}
    return others | {throw: _worth(throw, typed)} if str(typed).strip() else others


def _worth(throw: Throw, typed: object) -> int:
    return read_whole(typed, _("Points for {dice}", dice=spell(throw)), 0, MAX_POINTS, STEP)


def preset_name(rules: Rules) -> str | None:
    """The name of the preset with these rules, if there is one."""
    return name_among(PRESETS, rules)


def as_json(rules: Rules) -> str | dict[str, Any]:
    """What `read_rules` reads back."""
    return rules_as_json(PRESETS, rules)


def rules_label(rules: Rules) -> str:
    """A short name for the rules."""
    name = preset_name(rules)
    return translate(_PRESET_LABELS[name]) if name else _("Your own")


def warning(rules: Rules) -> Content:
    """A note if a game under these rules may never end. No preset needs one."""
    sentence = None if preset_name(rules) else endless_warning(rules)
    return tag("div", sentence and tag("p.warning", sentence), role="status", data_key="warning")


def fields(rules: Rules) -> Content:
    """The presets, which send the action ``rules``, and folded fields, which send ``rule``."""
    name = preset_name(rules)
    presets = _translated(_PRESET_LABELS) | ({} if name else {None: _("Your own")})
    return [
        controls.select(_("Preset"), presets, name, data_act="rules"),
        tag("p.hint", rules_of_play(rules)),
        warning(rules),
        fold(_("Change how it is played"), _play(rules), key="play"),
        fold(_("Change what scores"), _scoring(rules), _own_sets(rules), key="scoring"),
    ]


def panel(rules: Rules, *more: Content) -> Content:
    """The `fields`, folded away with anything `more`."""
    heading = _("House rules: {rules}", rules=rules_label(rules))
    return fold(heading, fields(rules), *more, key="rules")


def _play(rules: Rules) -> Content:
    dice = controls.select(_("Dice"), {5: 5, 6: 6}, rules.dice, name="dice", data_act="rule")
    lists = _list(rules, "must_confirm"), _list(rules, "ending")
    return [
        tag("div.fields", dice, _numbers(rules, _PLAY), lists),
        tag("p.hint", _("0 turns a minimum or the penalty off. The busts must come in a row.")),
    ]


def _scoring(rules: Rules) -> Content:
    labels = _ANY_DICE | (_SIX_DICE if rules.dice == 6 else {})
    hint = _(
        "0 turns a combination off. “Nothing at all” is a throw of all the dice in which nothing "
        "else scores."
    )
    return [
        tag("div.fields", _list(rules, "multiples"), _numbers(rules, labels)),
        tag("p.hint", hint),
    ]


def _own_sets(rules: Rules) -> Content:
    present = [
        controls.number_field(spell(throw), "rule", numbers.whole(points), _OWN_SET + spell(throw))
        for throw, points in own_sets(rules).items()
    ]
    new = (
        controls.text_field(
            _("Any set of dice"), name="set", placeholder="1 1 1", inputmode="numeric"
        ),
        controls.text_field(_("Its points"), name="worth", placeholder="300", inputmode="numeric"),
        controls.submit(_("Add")),
    )
    hint = _("Your own values come before all others. Empty a field to take its value back.")
    return [
        tag("form.fields", new, data_act="rule", data_stays=True),
        tag("div", [tag("div.fields", present), tag("p.hint", hint)] if present else None),
    ]


def _numbers(rules: Rules, labels: Mapping[str, str]) -> Content:
    return [
        controls.number_field(label, "rule", numbers.whole(getattr(rules, name)), name)
        for name, label in _translated(labels).items()
    ]


def _list(rules: Rules, name: str) -> Content:
    label, options = _LISTS[name]
    chosen = str(getattr(rules, name))
    return controls.select(
        translate(label), _translated(options), chosen, name=name, data_act="rule"
    )


def _translated(labels: Mapping[str, str]) -> dict[str, str]:
    return {name: translate(label) for name, label in labels.items()}
