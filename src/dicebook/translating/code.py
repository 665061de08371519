"""The comments and the string literals of Python code."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from itertools import accumulate

from dicebook.translating.passages import CODE, Passage, Translator

_WORD = re.compile(r"[A-Za-z]{2}|(?<![.\d])\d+%")
# A field of an f-string whose format has a decimal point, a thousands separator or a percent sign.
_NUMBER_FIELD = re.compile(r"(?<!\{)\{([^{}]+):([<>^+\d]*[,.%g][,.%\dfg]*)\}")


def translate(source: str, translator: Translator) -> str:
    """The code with each comment and each literal that has a word in it translated."""
    spans = sorted([*_literals(source), *_comments(source)])
    pieces, done = [], 0
    for start, end, has_words in spans:
        # A comment may stand between the parts of a literal, and then goes with it.
        if has_words and start >= done:
            pieces += [source[done:start], _in_place(source, start, end, translator)]
            done = end
    return "".join([*pieces, source[done:]])


def with_local_numbers(source: str) -> str:
    """The code with its f-strings' numbers in the language's own marks."""
    for start, end, _has_words in sorted(_literals(source), reverse=True):
        if re.search(r"""\bf["']""", literal := source[start:end]):
            local = _NUMBER_FIELD.sub(r"{Local(\1):\2}", literal)
            source = source[:start] + local + source[end:]
    return source


def _in_place(source: str, start: int, end: int, translator: Translator) -> str:
    """A catalogue has a literal's further lines without the indentation of its first."""
    line = source[source.rfind("\n", 0, start) + 1 :]
    margin = "\n" + line[: len(line) - len(line.lstrip(" "))]
    text = translator(Passage(source[start:end].replace(margin, "\n"), CODE))
    return re.sub(r"\n(?!\n)", margin, text)


def _literals(source: str) -> Iterator[tuple[int, int, bool]]:
    """Where each whole literal starts and ends, and whether it has a word."""
    lines = source.split("\n")
    starts = _line_starts(source)

    def place(line: int, utf8_column: int) -> int:
        return starts[line - 1] + len(lines[line - 1].encode()[:utf8_column].decode())

    for node in _outermost_strings(ast.parse(source)):
        texts = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
        yield (
            place(node.lineno, node.col_offset),
            place(node.end_lineno or 0, node.end_col_offset or 0),
            any(isinstance(text, str) and _WORD.search(text) for text in texts),
        )


def _outermost_strings(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    ):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _outermost_strings(child)


def _comments(source: str) -> Iterator[tuple[int, int, bool]]:
    starts = _line_starts(source)
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and not token.string.startswith(("# fmt:", "# noqa")):
            line = starts[token.start[0] - 1]
            yield line + token.start[1], line + token.end[1], bool(_WORD.search(token.string))


def _line_starts(source: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
