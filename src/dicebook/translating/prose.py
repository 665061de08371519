"""The blocks of Markdown: paragraphs, headings, lists, tables, formulas and listings."""

import re
from collections.abc import Callable

from dicebook.translating import code
from dicebook.translating.passages import Passage, Translator

FORMULA = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$]+\$", re.DOTALL)
TEXT_IN_FORMULA = re.compile(r"\\text\{([^{}]*)\}")
TAG = re.compile(r"</?[a-z][^<>]*>")
HEADING = re.compile(r"(#+) (.*)")

# An empty line ends a block, unless it is inside a listing.
_BLOCK = re.compile(r"^```.*?^```$|^[^\n]+(?:\n(?!```)[^\n]+)*", re.DOTALL | re.MULTILINE)
_LISTING = re.compile(r"```python\n(.*)```", re.DOTALL)


def blocks(markdown: str) -> list[str]:
    return _BLOCK.findall(markdown)


def translate(markdown: str, translator: Translator, finish: Callable[[str], str] = str) -> str:
    """The text with each block translated. All but the listings then pass through `finish`."""

    def block(found: re.Match[str]) -> str:
        if listing := _LISTING.fullmatch(found[0]):
            return f"```python\n{code.translate(listing[1], translator)}```"
        text = translator(Passage(found[0])) if _has_text(found[0]) else found[0]
        return text if text.startswith("```") else finish(text)

    return _BLOCK.sub(block, markdown)


def headings(markdown: str) -> list[str]:
    return [found[2] for found in map(HEADING.fullmatch, blocks(markdown)) if found]


def _has_text(block: str) -> bool:
    rest = FORMULA.sub(lambda formula: " ".join(TEXT_IN_FORMULA.findall(formula[0])), block)
    return bool(re.search(r"[^\W_]", TAG.sub("", rest)))
