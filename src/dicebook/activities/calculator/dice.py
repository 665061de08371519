"""Dice in the usual notation."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from gettext import NullTranslations
from typing import NamedTuple

from dicebook import pools
from dicebook.activities.calculator import pictures, sections
from dicebook.activities.calculator.form import Field, Form, Typed, at
from dicebook.activities.calculator.result import (
    Example,
    Question,
    Result,
    amount,
    chance,
    maths,
    step,
)
from dicebook.activities.calculator.scripts import printed, script
from dicebook.activities.calculator.writing import added, equals, formula, line, root, short
from dicebook.activities.framework.work import Fetch
from dicebook.answers.dice import Pool, pools_in, read_dice
from dicebook.answers.tree import Tree, node, without_brackets, written
from dicebook.distribution import Distribution
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.catalogue import translated_by
from dicebook.wording.sentences import N_, Html, _, ngettext, paragraph

_ICEPOOL = Fetch(
    "icepool", N_("What is needed to keep some dice could not be loaded. Check your connection.")
)
_KEYBOARD = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "×": "*"})


class _Asked(NamedTuple):
    """The number that is drawn, and which of its values make the event, if there is one."""

    subject: Tree
    is_inside: Callable[..., bool] | None = None
    is_difference: bool = False


def _fields(_typed: Typed) -> list[Field]:
    return [Field("dice", _("Dice, with a comparison if you want a chance"), wide=True)]


def _read(form: Form) -> Tree:
    with at("dice"):
        tree = without_brackets(read_dice(form["dice"]))
        if not pools_in(tree):
            raise Refusal(_("Type some dice first, such as {example}.", example=quoted("2d6")))
        pools.check_limits(tree)
        return tree


def _solve(form: Form) -> Result:
    tree = _read(form)
    asked = _split(tree)
    with at("dice"):
        counts = pools.counts_of(asked.subject)
    distribution, total = Distribution.of_counts(counts), sum(counts.values())
    is_inside, name = asked.is_inside or (lambda _value: False), written(tree)
    columns = pictures.columns_of({v: ways / total for v, ways in counts.items()}, is_inside)
    steps = [_reading(tree), _outcomes(pools_in(tree), total)]
    mean, code = distribution.mean, f"dice = Distribution.of_dice({_source(tree)!r})"
    if asked.is_inside is None:
        caption = _("The chance of each value.")
        findings = [
            amount(_("Mean"), mean),
            amount(_("Standard deviation"), root(distribution.variance)),
            amount(_("Median"), distribution.median),
        ]
        steps.append(_mean(counts, total, mean))
        python = script(code, "answer = dice.mean", printed(mean), "dice.chart()")
    else:
        caption = _("The chance of each value. The event is shaded and underlined.")
        inside = {value: ways for value, ways in counts.items() if is_inside(value)}
        answer = Fraction(sum(inside.values()), total)
        subject = _("Mean of {dice}", dice=written(asked.subject))
        findings = [chance(f"P({name})", answer)]
        findings += [] if asked.subject is tree else [amount(subject, mean)]
        steps += _favourable(asked, inside, total, name)
        python = script(code, "answer = dice.at_least(1)", printed(answer))
    label = _("Left side minus right side") if asked.is_difference else _("Value")
    picture = pictures.column_chart(columns, label, caption)
    return Result(findings, picture, steps, sections.OUTCOMES, python)


def _split(tree: Tree) -> _Asked:
    if tree.kind != "compare":
        return _Asked(tree)
    rolled = [place for place, part in enumerate(tree.parts) if pools_in(part)]
    if len(rolled) == 1:
        [place] = rolled
        left, right = (
            [min(pools.counts_of(part)) for part in parts]
            for parts in (tree.parts[:place], tree.parts[place + 1 :])
        )
        return _Asked(tree.parts[place], lambda v: pools.holds(tree.text, *left, v, *right))
    if len(tree.parts) == 2:
        return _Asked(node("-", *tree.parts), lambda v: pools.holds(tree.text, v, 0), True)
    return _Asked(tree, lambda value: value == 1)


def _source(tree: Tree) -> str:
    """The notation as it reads in any language."""
    with translated_by(NullTranslations()):
        text = written(tree).translate(_KEYBOARD)
    # In German, 1.125 would be a thousand and more.
    return re.sub(r"\.\d{3}\b", r"\g<0>0", text)


def _reading(tree: Tree) -> Html:
    meanings = map(_meaning, dict.fromkeys(pools_in(tree)))
    return step(paragraph(_("Read the notation."), *meanings), written(tree))


def _meaning(pool: Pool) -> str:
    if pool.kept == pool.dice:
        return ngettext(
            "{pool} is one die with {sides} sides.",
            "{pool} adds up {count} dice with {sides} sides.",
            pool.dice,
            pool=maths(str(pool)),
            sides=pool.sides,
        )
    if pool.highest:
        return ngettext(
            "{pool} is the highest of {dice} dice with {sides} sides.",
            "{pool} adds up the {count} highest of {dice} dice with {sides} sides.",
            pool.kept,
            pool=maths(str(pool)),
            dice=pool.dice,
            sides=pool.sides,
        )
    return ngettext(
        "{pool} is the lowest of {dice} dice with {sides} sides.",
        "{pool} adds up the {count} lowest of {dice} dice with {sides} sides.",
        pool.kept,
        pool=maths(str(pool)),
        dice=pool.dice,
        sides=pool.sides,
    )


def _outcomes(rolled: Sequence[Pool], total: int) -> Html:
    powers = (formula("{}^{}", pool.sides, str(pool.dice)) for pool in rolled)
    product = formula(" × ".join(["{}"] * len(rolled)), *powers)
    return step(
        _("Tell the dice apart. Then all outcomes are equally likely, and there are this many."),
        f"{product} {equals(total)}",
    )


def _mean(counts: pools.Counts, total: int, mean: Fraction) -> Html:
    pairs = list(counts.items())
    shown = pairs if len(pairs) <= 6 else [*pairs[:6], pairs[-1]]
    terms = added([formula("{} × {}", ways, value) for value, ways in shown])
    return step(
        _("Multiply each value by the number of its outcomes, add up, and divide by all outcomes."),
        line("E(X)", "({}) ÷ {}", terms, total, result=mean),
    )


def _favourable(asked: _Asked, inside: pools.Counts, total: int, name: str) -> list[Html]:
    values, ways = list(inside), list(inside.values())
    count = sum(ways)
    if len(values) > 1:
        terms = added(list(map(short, ways if len(ways) <= 8 else [*ways[:8], ways[-1]])), 8)
        sentence = _(
            "Count the outcomes of each value in the event, from {first} to {last}, and add up.",
            first=short(values[0]),
            last=short(values[-1]),
        )
        counting = step(sentence, f"{terms} {equals(count)}")
    else:
        counting = step(_("Count the outcomes in the event."), short(count))
    if asked.is_difference:
        sentence = _("Take the right side from the left, and compare the difference with 0.")
        difference = [step(sentence, written(asked.subject))]
    else:
        difference = []
    share = line(f"P({name})", "{} ÷ {}", count, total, result=Fraction(count, total))
    return [*difference, counting, step(_("Divide by the number of all outcomes."), share)]


def _examples() -> list[Example]:
    return [
        Example(_("Two dice reach 8"), {"dice": "2d6 >= 8"}),
        Example(_("The best three of four"), {"dice": "4d6kh3 >= 15"}),
        Example(_("Two dice plus 3"), {"dice": "2W6 + 3"}),
        Example(_("Which side is higher?"), {"dice": "3d6 > 2d10"}),
    ]


NOTATION = Question(
    N_("Any dice"),
    _fields,
    _solve,
    _examples,
    lambda form: _ICEPOOL if pools.keeps_some(_read(form)) else None,
)
