"""The ways in which a student might type a value, or a wrong one that is made from it."""

from fractions import Fraction


def notations(value, digits=(3, 5)):
    """As decimals and percentages with either mark, in words, and as a fraction."""
    number, exact = float(value), Fraction(value)
    for count in digits:
        decimal, percent = (f"{x:#.{count}g}".replace(".e", "e") for x in (number, 100 * number))
        yield from (
            decimal,
            f"{percent}%",
            f"p = {percent.replace('.', ',')} %",
            f"約{decimal}です",
        )
    if exact.denominator < 10**9:
        top, bottom = exact.as_integer_ratio()
        yield from (f"{top}/{bottom}", rf"\frac{{{top}}}{{{bottom}}}", f"{top} ÷ {bottom}")
        yield from [f"{top} in {bottom}", f"{bottom}分の{top}"] if top > 0 else []


def made_from(text):
    """The square, the complement and the reciprocal of a text, each with its calculation."""
    square = (
        *("({0})({0})", "({0}) ({0})", "{0} ({0})", "{0}({0})", "({0})²", "({0})^2", "{0} × ({0})"),
        *("({0}) squared", "the square of {0}", "({0}) hoch 2", "({0})の2乗", "pow({0}, 2)"),
    )
    complement = (
        *("1 - ({0})", "1−({0})", "100% - ({0})", "the complement of {0}", "not {0}"),
        *("1 - z = {0}", "Gegenteil von {0}", "{0}の余事象"),
    )
    reciprocal = (
        *("1/({0})", "({0})⁻¹", "1 ÷ ({0})", "1 in ({0})", "one over ({0})", "({0})分の1"),
        *("the reciprocal of {0}", "Kehrwert von {0}", "{0}の逆数"),
    )
    kinds = {square: lambda x: x * x, complement: lambda x: 1 - x, reciprocal: lambda x: 1 / x}
    return [(form.format(text), change) for forms, change in kinds.items() for form in forms]


def wrong_texts(answer, mistakes):
    """Texts that must never be right. A change that leaves the answer as it is does not count."""
    exact = Fraction(answer)
    text = str(exact) if exact.denominator < 10**9 else f"{float(answer):.8g}"
    changed = [(t, change(exact)) for t, change in made_from(text)]
    changed = [(t, value) for t, value in changed if abs(value / exact - 1) > 0.02]
    yield from (t for t, _value in changed)
    for value in {value for _text, value in changed}:
        yield from notations(value)
    for mistake in mistakes:
        # Rounded, a count that is one too low may be the right one.
        yield from notations(mistake, (9,) if exact.denominator == 1 else (2, 3, 5))
