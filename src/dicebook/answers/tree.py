"""A calculation as it was understood, and written out again so that it has one meaning."""

from typing import NamedTuple

from dicebook.wording import numbers


class Tree(NamedTuple):
    """An operation or a function with its `parts`, or a "number" or a "letter" with its `text`.

    Four kinds record only how it was typed: "brackets"; "run", for factors with no sign between
    them; "scale", for a number times a word like million; and "either", for two meanings.
    "dice" has a pool as its text, and "compare" the signs that stand between its parts.
    """

    kind: str
    parts: tuple["Tree", ...] = ()
    text: str = ""


def number(text: str | int) -> Tree:
    """Of digits, with a point and an exponent as Python writes them."""
    return Tree("number", text=str(text))


def node(kind: str, *parts: Tree) -> Tree:
    return Tree(kind, parts)


def is_whole(tree: Tree) -> bool:
    return tree.kind == "number" and tree.text.isdigit()


def without_brackets(tree: Tree) -> Tree:
    return without_brackets(tree.parts[0]) if tree.kind == "brackets" else tree


def meaning(tree: Tree, which: int) -> Tree:
    """The tree with the first (0) or the second (1) meaning of every "either"."""
    if tree.kind == "either":
        return meaning(tree.parts[which], which)
    return tree._replace(parts=tuple(meaning(part, which) for part in tree.parts))


_WRITTEN_SIGNS = {
    "+": " + ",
    "-": " − ",
    "*": " × ",
    "run": " × ",
    "scale": " × ",
    "/": "/",
    "in": "/",
}
# How tightly each kind holds together. What is not listed never needs brackets.
_GRIP = {
    **{"compare": 0, "+": 1, "-": 1, "minus": 1, "*": 2, "run": 2, "scale": 2},
    **{"/": 3, "in": 3, "%": 3, "^": 4},
}
_TIGHTEST = 5


def written(tree: Tree) -> str:
    """Like ``n × p/(1 − p)``, in the marks of the language."""
    return numbers.with_signs(_written(tree, 0))


def _written(tree: Tree, grip: int) -> str:
    kind, parts, text = tree = without_brackets(tree)
    own = _GRIP.get(kind, _TIGHTEST)
    if kind == "number":
        line = numbers.from_python(text)
    elif kind in _WRITTEN_SIGNS:
        first = _written(parts[0], own + (_WRITTEN_SIGNS[kind] == "/"))
        line = _WRITTEN_SIGNS[kind].join([first, *(_written(part, own + 1) for part in parts[1:])])
    elif kind == "compare":
        first, *others = (_written(part, 1) for part in parts)
        line = first + "".join(f" {sign} {other}" for sign, other in zip(text, others, strict=True))
    elif kind == "^":
        line = "^".join(_written(part, _TIGHTEST) for part in parts)
    elif kind == "minus":
        line = f"−{_written(parts[0], own + 1)}"
    elif kind in ("!", "%"):
        line = _written(parts[0], _TIGHTEST) + kind
    elif parts:
        line = f"{kind}({', '.join(_written(part, 0) for part in parts)})"
    else:
        line = text or kind
    return f"({line})" if own < grip else line
