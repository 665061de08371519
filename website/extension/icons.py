"""Cuts the theme's icons down to those in use. Their font has over a thousand, in 156 KB."""

import base64
import io
import logging
import re
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

_STYLES = "_static/styles/pydata-sphinx-theme.css"
_FONT = "_static/vendor/fontawesome/webfonts/fa-solid-900.ttf"
_SOURCE = re.compile(r"src:url\([^)]*fa-solid-900[^}]*")
_CLASS = re.compile(r"\bfa-[a-z0-9-]+")
_ICON_RULE = re.compile(r"(?<=})(?:\.fa-[a-z0-9-]+(?::before)?,?)+{(?:--fa|content):[^}]*}")
_GLYPH = re.compile(r"\\([ef][0-9a-f]{3})\b")


def trim(site: Path) -> None:
    """Keep the icons that a page, a script or another rule names, inside the style sheet."""
    scripts = (path for path in site.glob("_static/**/*.js") if path.name != "fontawesome.js")
    texts = (path.read_text("utf-8") for path in (*site.rglob("*.html"), *scripts))
    used = {name for text in texts for name in _CLASS.findall(text)}
    styles = _ICON_RULE.sub(
        lambda rule: rule[0] if used.intersection(_CLASS.findall(rule[0])) else "",
        (site / _STYLES).read_text("utf-8"),
    )
    font = _subset(site / _FONT, {int(code, 16) for code in _GLYPH.findall(styles)})
    source = f"src:url(data:font/woff;base64,{base64.b64encode(font).decode()})"
    (site / _STYLES).write_text(_SOURCE.sub(source, styles), "utf-8")


def _subset(path: Path, glyphs: set[int]) -> bytes:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it reports on every table
    # Only the copyright notice stays: the licence reserves the font's name for the whole font.
    subsetter = Subsetter(Options(name_IDs=[0], layout_features=[]))
    subsetter.populate(unicodes=glyphs)
    with TTFont(path, recalcTimestamp=False) as font, io.BytesIO() as file:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
        return file.getvalue()
