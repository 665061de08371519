"""Writes the web manifest, with which a phone adds the book to its home screen."""

import json
from pathlib import Path

from website.extension import words


def publish(site: Path, language: str) -> None:
    icons = [
        {
            "src": f"icon-{n}.png",
            "sizes": f"{n}x{n}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for n in (192, 512)
    ]
    manifest = {
        "name": "Five Dice",
        "description": words.about_book(),
        "lang": language,
        "start_url": "../book/intro.html",
        "scope": "../",
        "display": "minimal-ui",
        "background_color": "#ffffff",
        "theme_color": "#17624a",
        "icons": icons,
    }
    (site / "_static" / "book.webmanifest").write_text(json.dumps(manifest), "utf-8")
