"""House rules as the end of an address. docs/website.md describes the format."""

import re
import zlib
from dataclasses import asdict
from string import punctuation, whitespace

from dicebook.activities.zehntausend.house_rules import changed, preset_name
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import PRESETS, Rules

LINK_VERSION = 1
_MAX_LENGTH = 20_000
"""More than a value for every set of dice takes."""
_PART = re.compile(r"(?P<dice>[1-6]+)-(?P<points>[0-9]{1,9})|(?P<name>[a-z_]+)-(?P<value>\w+)")


def write(rules: Rules) -> str:
    """A preset's name or the fields that differ from the default, between version and check."""
    values, usual = asdict(rules), asdict(Rules())
    points = values.pop("points")
    pairs = [*((name, value) for name, value in values.items() if value != usual[name]), *points]
    name = preset_name(rules)
    body = ".".join([str(LINK_VERSION), *([name] if name else (f"{k}-{v}" for k, v in pairs))])
    return f"{body}.{_check(body)}"


def read(code: object) -> Rules:
    """The rules that `write` was given. A link that is cut short must not pass for other rules."""
    # A message's full stop or bracket often ends up in the link.
    text = str(code)[:_MAX_LENGTH].strip(punctuation + whitespace)
    body, _dot, check = text.rpartition(".")
    version, *parts = body.split(".")
    damaged = _(
        "This link is damaged: part of it is missing or changed. Ask for it again. "
        "Your rules stay as they were."
    )
    if check != _check(body):
        raise Refusal(damaged)
    if version != str(LINK_VERSION):
        raise Refusal(
            _("This link comes from a newer edition of the book. Reload, and open it again.")
        )
    if len(parts) == 1 and parts[0] in PRESETS:
        return PRESETS[parts[0]]
    pairs = [pair for part in parts if (pair := _PART.fullmatch(part))]
    if len(pairs) < len(parts):
        raise Refusal(damaged)
    points = [(pair["dice"], int(pair["points"])) for pair in pairs if pair["dice"]]
    named = {pair["name"]: pair["value"] for pair in pairs if pair["name"]}
    try:
        return changed(Rules(), named | {"points": points})
    except Refusal as error:
        raise Refusal(damaged) from error


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
