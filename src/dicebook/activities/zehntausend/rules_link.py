"""House rules as a link's setting. docs/links.md describes the format."""

import re
from dataclasses import asdict

from dicebook.activities.framework.links import LinkWords, usual_words
from dicebook.activities.zehntausend.house_rules import changed, preset_name, rules_label
from dicebook.activities.zehntausend.rules_in_words import rules_of_play
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _, paragraph
from dicebook.zehntausend.rules import Rules, as_rules

_PART = re.compile(r"(?P<dice>[1-6]+)-(?P<points>[0-9]{1,9})|(?P<name>[a-z_]+)-(?P<value>\w+)")


def write(rules: Rules) -> str:
    """A preset's name, or the fields that differ from the default."""
    values, usual = asdict(rules), asdict(Rules())
    points = values.pop("points")
    pairs = [*((name, value) for name, value in values.items() if value != usual[name]), *points]
    return preset_name(rules) or ",".join(f"{name}-{value}" for name, value in pairs)


def read(text: str) -> Rules:
    """The rules that `write` was given."""
    if "-" not in text:
        return as_rules(text)
    pairs = [_pair(part) for part in text.split(",")]
    points = [(pair["dice"], int(pair["points"])) for pair in pairs if pair["dice"]]
    named = {pair["name"]: pair["value"] for pair in pairs if pair["name"]}
    return changed(Rules(), named | {"points": points})


def _pair(part: str) -> re.Match[str]:
    if (pair := _PART.fullmatch(part)) and pair["name"] != "points":
        return pair
    raise Refusal(_("{value} is no house rule.", value=quoted(part)))


def words(linked: Rules, present: Rules, in_progress: bool) -> LinkWords:
    """The notice of a link, which spells its rules out."""
    label, spelt_out = rules_label(linked), rules_of_play(linked)
    usual = usual_words()._replace(
        in_force=paragraph(
            _("The link's house rules are in force: {rules}.", rules=label), spelt_out
        ),
        back=_("Back to the rules before"),
    )
    if linked == present:
        return usual
    other = paragraph(_("The link has other house rules: {rules}.", rules=label), spelt_out)
    if not in_progress:
        return usual._replace(offer=other, keep=_("Keep my rules"))
    return usual._replace(
        offer=paragraph(_("Your game goes on unchanged."), other),
        keep=_("Keep my game"),
        take=_("New game with these rules"),
    )


def button() -> Content:
    """It does what the activity's own button for sharing does. Only the website shows it."""
    share = tag("button.button", _("Share these rules"), type="button", data_link=True)
    return tag("div.link", share)
