"""A made-up language with no Latin letters, compiled from the source as a real one will be."""

import gettext
import io
import re
import string
from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from built_site import ROOT

OPEN, CLOSE = "Ж", "ж"  # one letter in both cases, so that a change of case shows
_LETTERS = str.maketrans(
    string.ascii_letters + ".,%",
    "абцдефгхийклмнопщрстувшэыз" + "АБЦДЕФГХИЙКЛМНОПЩРСТУВШЭЫЗ" + "·’‰",
)


def _translated(message, marked=True):
    parts = re.split(r"(\{\w+\})", message)
    text = "".join(part if i % 2 else part.translate(_LETTERS) for i, part in enumerate(parts))
    return f"{OPEN}{text}{CLOSE}" if marked and re.search("[A-Za-z]", text + message) else text


@cache
def catalogue():
    # Russian has three plural forms, so that a choice between two does not pass.
    messages = Catalog(locale="ru")
    found = (*extract_from_dir(ROOT / "src"), *extract_from_dir(ROOT / "website" / "browser"))
    for *_, message, _comments, context in found:
        if isinstance(message, str):
            messages.add(message, _translated(message, context is None), context=context)
        else:
            forms = (_translated(message[0]), *[_translated(message[1])] * 2)
            messages.add(message[:2], forms, context=context)
    compiled = io.BytesIO()
    write_mo(compiled, messages)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def unmarked(text):
    """What in a text has not come through the catalogue, or was changed afterwards."""
    # The digits of a fraction are not grouped.
    found = re.findall(r"[A-Za-z]+|\d[.,]\d|\d%|(?<![\d·/])\d{4,}(?![\d/])", text)
    return found + ([text] if text.count(OPEN) != text.count(CLOSE) else [])
