"""An activity's settings as the end of an address. docs/links.md describes the format."""

import re
import zlib
from collections.abc import Mapping
from string import punctuation, whitespace
from typing import NamedTuple, TypeAlias

from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

Settings: TypeAlias = Mapping[str, str]

VERSION = 2
MAX_LENGTH = 20_000
"""More than house rules with a value for every set of dice take."""
RULES = "rules"
"""The one setting that a link of version 1 carries."""


class Link(NamedTuple):
    version: int
    settings: Settings


def write(activity_id: str, settings: Settings) -> str:
    """The id and the settings, between version and check."""
    code = _code(activity_id, settings)
    if len(code) > MAX_LENGTH:
        raise Refusal(_("These settings are too long for a link."))
    return code


def read(code: object) -> Link:
    """What `write` was given. A link that is cut short must not pass for other settings."""
    text = _tidied(str(code)[: 4 * MAX_LENGTH])  # Recoding can triple a link.
    if len(text) > MAX_LENGTH:
        raise Refusal(_("This link is too long to be one of the book's, so it was not read."))
    body, _dot, check = text.rpartition(".")
    version, *parts = body.split(".")
    if check == _check(body) and re.fullmatch("[1-9][0-9]{0,3}", version):
        if int(version) > VERSION:
            raise Refusal(
                _("This link comes from a newer edition of the book. Reload, and open it again.")
            )
        if version == "1":
            return Link(1, {RULES: ",".join(parts)})
        activity_id, *rest = parts or [""]
        pairs = (part.partition("-") for part in rest)
        settings = {_unescaped(name): _unescaped(value) for name, _dash, value in pairs}
        # This leaves no room for a name that comes twice, or for half a character.
        if _code(activity_id, settings) == text:
            return Link(VERSION, settings)
    raise Refusal(
        _(
            "This link is damaged: part of it is missing or changed. Ask for it again. "
            "Nothing has changed here."
        )
    )


def _code(activity_id: str, settings: Settings) -> str:
    pairs = (f"{_escaped(name)}-{_escaped(value, ',-')}" for name, value in settings.items())
    body = ".".join([str(VERSION), activity_id, *pairs])
    return f"{body}.{_check(body)}"


def _tidied(text: str) -> str:
    """A message's full stop or bracket often ends up in the link, and some programs recode it."""
    decoded = re.sub("%([0-7][0-9A-Fa-f])", lambda found: chr(int(found[1], 16)), text)
    # What is still encoded is not ASCII, and so no part of the link.
    return decoded.partition("%")[0].strip(punctuation + whitespace)


def _escaped(text: str, also_plain: str = "") -> str:
    """Not with %, which programs that pass a link on feel free to decode."""
    return re.sub(
        f"[^A-Za-z0-9_{also_plain}]+",
        lambda found: "~" + found[0].encode(errors="replace").hex("~"),
        text,
    )


def _unescaped(text: str) -> str:
    return re.sub(
        "(~[0-9a-f]{2})+",
        lambda found: bytes.fromhex(found[0].replace("~", "")).decode(errors="replace"),
        text,
    )


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
