"""The pieces of a formula in OMML, which Word edits. Arguments are OMML too, unless named text."""

from html import escape

_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'


def symbols(text: str) -> str:
    """Letters in italics, digits, and signs with their spacing."""
    return _run(text, "")


def words(text: str) -> str:
    """Upright and just as they are."""
    return _run(text, "<m:rPr><m:nor/></m:rPr>")


def numeral(text: str) -> str:
    """In symbols, a comma would be followed by a space."""
    return symbols(text) if text.isdigit() else words(text)


def fraction(top: str, bottom: str) -> str:
    return _element("f", num=top, den=bottom)


def binomial(things: str, chosen: str) -> str:
    return bracketed(_element("f", fPr='<m:type m:val="noBar"/>', num=things, den=chosen))


def bracketed(inside: str, opening: str = "(", closing: str = ")") -> str:
    return _element(
        "d", dPr=f'<m:begChr m:val="{opening}"/><m:endChr m:val="{closing}"/>', e=inside
    )


def power(base: str, exponent: str) -> str:
    return _element("sSup", e=base, sup=exponent)


def indexed(base: str, index: str) -> str:
    return _element("sSub", e=base, sub=index)


def indexed_in_front(index: str, base: str) -> str:
    # LibreOffice shows a question mark for a script that is empty.
    return _element("sPre", sub=index, sup=words("\N{ZERO WIDTH SPACE}"), e=base)


def root(radicand: str) -> str:
    return _element("rad", radPr='<m:degHide m:val="1"/>', deg="", e=radicand)


def accented(base: str, combining_mark: str) -> str:
    return _element("acc", accPr=f'<m:chr m:val="{combining_mark}"/>', e=base)


def _run(text: str, properties: str) -> str:
    return f'<m:r>{properties}{_FONT}<m:t xml:space="preserve">{escape(text, False)}</m:t></m:r>'


def _element(name: str, **children: str) -> str:
    inside = "".join(f"<m:{child}>{content}</m:{child}>" for child, content in children.items())
    return f"<m:{name}>{inside}</m:{name}>"
