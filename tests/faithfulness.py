"""What a translation must have in common with its English. Each check yields the differences."""

import ast
import re
from collections import Counter
from copy import deepcopy
from string import Formatter

from markdown_it import MarkdownIt

from dicebook.translating.passages import CODE
from dicebook.translating.prose import FORMULA, TAG, TEXT_IN_FORMULA

_SPACE = "[ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]"
# A point between digits is also how exercises and versions are numbered, in any language.
_NUMBER = {
    "en": re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*"),
    "de": re.compile(rf"\d{{1,3}}(?:{_SPACE}\d{{3}})+(?!\d)(?:,\d+)?|\d+(?:,\d+|(?:\.\d+)*)"),
}
_NUMBER["ja"] = _NUMBER["en"]
_NUMBERED = re.compile(
    r"(?:^#+|^\||Aufgaben?|Python|Safari|Pyodide|Version|arXiv)[ *\[]*\d[\d.]*"
    r"(?:(?:,| und| bis| oder) \d+\.\d+)*|\[\d+\.\d+[] ]|18\.05",
    re.MULTILINE,
)
_LARGE_NUMBER_IN_WORDS = re.compile(
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)t[yi]|hundred|thousand|illion|half|dozen|quarter"
    r"|hour|per ?cent|centur",
    re.IGNORECASE,
)
STEP = re.compile(r"^\*\*(\d+)[–〜](\d+)(?: min|分)")
_GERMAN_FACES = ("Eins", "Zwei", "Drei", "Vier", "Fünf", "Sechs")
_LINK = re.compile(r"\]\(([^)\s]*)\)|<(https?:[^>]*)>")
_CODE_SPAN = re.compile(r"`([^`]+)`")
# A gloss in another language may stand inside the span.
_ABOUT_CODE = re.compile(
    r'<span class="about-code">(?:<span lang[^<]*</span>|(?!</?span|\n\n).)*</span>'
    r'|^<div class="about-code">\n\n(?:(?!</?div).)*\n\n</div>$',
    re.DOTALL | re.MULTILINE,
)
_MARKDOWN = MarkdownIt().enable("table")


def without_about_code(markdown):
    """What is left when the code is hidden. A mark that is not closed properly stays."""
    return _ABOUT_CODE.sub("", markdown)


def of_message(english, translation, language):
    """For a sentence of the package."""
    yield from _differences("placeholders", _fields(english), _fields(translation))
    yield from _numbers(
        *(re.sub(r"\{\w+\}", "_", text) for text in (english, translation)), language
    )


def of_passage(english, context, translation, language):
    if context != CODE:
        yield from _prose(english, translation, language)
    elif english.startswith("#"):
        if not all(line.startswith("#") for line in translation.split("\n")):
            yield "A comment must stay a comment."
    else:
        yield from _literal(english, translation, language)


def _fields(message):
    return {field for _text, field, *_format in Formatter().parse(message) if field is not None}


def _differences(what, english, translated):
    english, translated = Counter(english), Counter(translated)
    if english != translated:
        lost, added = list(english - translated), list(translated - english)
        yield f"The {what} differ: lost {lost}, added {added}."


def _numbers(english, translation, language):
    def found(text, language):
        plain = {"de": lambda n: re.sub(_SPACE, "", n).replace(",", ".")}
        return set(
            map(plain.get(language, lambda n: n.replace(",", "")), _NUMBER[language].findall(text))
        )

    # Japanese has no word for a million, and writes 73 of them as 7300万.
    if millions := re.search(r"(\d+) million", english):
        translation = translation.replace(f"{millions[1]}00万", millions[1])
    if re.search(r"\d,000,000", translation):
        english = english.replace(" million", ",000,000")
    if language == "ja":
        english, translation = _in_japanese_lessons(english), STEP.sub("", translation)
    theirs, ours = found(english, "en"), found(translation, language)
    # Japanese writes in digits many a number that English spells out.
    added = {n for n in ours - theirs if not n.isdigit() or int(n) > 20}
    if _LARGE_NUMBER_IN_WORDS.search(english):
        added = {n for n in added if not n.isdigit()}
    faces = {str(face) for face, name in enumerate(_GERMAN_FACES, 1) if name in translation}
    if (lost := theirs - ours - faces) or added:
        yield f"The numbers differ: lost {sorted(lost)}, added {sorted(added)}."
    if language == "de" and (odd := re.findall(r"\d+\.\d+|\d%", _without_labels(translation))):
        yield f"German writes 4,6 % and 10 000, and not {odd}."


def _in_japanese_lessons(english):
    """A school's lesson has 50 minutes and its double lesson 100. A lecture keeps its 90.

    The steps move to fit, so test_timetables.py checks their minutes instead.
    """
    english = re.sub(r"([Ss]chool,|lessons of) 45 minutes", r"\1 50 minutes", english)
    english = english.replace("school or university, 90 minutes", "100 or 90 minutes")
    return STEP.sub("", english)


def _without_labels(german):
    """Exercises, versions and the like keep their point."""
    rest = _NUMBERED.sub("", german)
    return re.sub(r"\b\d\d?\.[1-9]\b(?! ?%)", "", rest) if "Aufgaben " in german else rest


def _prose(english, translation, language):
    if english.startswith("```"):
        yield from _differences(
            "listings", *(re.findall("```.*", t) for t in (english, translation))
        )
        return
    if "\n\n" in translation:
        yield "A block must stay one block."
    parts = [_parts(text) for text in (english, translation)]
    for what in ("formulas", "links", "code spans", "tags", "markup"):
        yield from _differences(what, parts[0][what], parts[1][what])
    left = [_parts(without_about_code(text)) for text in (english, translation)]
    for what in ("code spans", "tags") if "about-code" in english else ():
        yield from _differences(f"{what} outside the marks", left[0][what], left[1][what])
    yield from _numbers(parts[0]["words"], parts[1]["words"], language)
    if english.startswith("#") and re.search(r"[()\[\]]", translation):
        yield "A bracket in a heading would break the links to it."


def _parts(block):
    formulas = [TEXT_IN_FORMULA.sub("", "".join(f.split())) for f in FORMULA.findall(block)]
    block = FORMULA.sub("$f$", block)
    html = _MARKDOWN.render(block)
    # A string's words are translated, and so is the label in a sample row of a tally.
    spans = [re.sub(r'"[^"]*"|^\D+(?=, \d+$)', '""', span) for span in _CODE_SPAN.findall(block)]
    # A gloss in another language comes or goes, with its mark and its line.
    tags = [re.sub(r'(aria-label|alt|title)="[^"]*"', "", t) for t in TAG.findall(block)]
    return {
        # A sentence may name a letter once more, or once less.
        "formulas": set(formulas),
        "links": _LINK.findall(block),
        "code spans": set(spans),
        "tags": [tag for tag in tags if not re.fullmatch(r'<span lang="\w+">|</span>|<br>', tag)],
        "markup": re.findall(r"<(?:strong|h\d|li|tr|td|th|blockquote)\b|\*", _without_code(html)),
        "words": TAG.sub("", _LINK.sub("]", _CODE_SPAN.sub("_", block))),
    }


def _without_code(html):
    return re.sub(r"<code>.*?</code>", "", html, flags=re.DOTALL)


def _literal(english, translation, language):
    try:
        nodes = [ast.parse(f"(\n{text}\n)", mode="eval").body for text in (english, translation)]
    except SyntaxError as error:
        yield f"This is not Python: {error.msg}."
        return
    if not isinstance(getattr(nodes[1], "value", ""), str) or type(nodes[1]) not in (
        ast.Constant,
        ast.JoinedStr,
    ):
        yield "A string must stay a string."
        return
    fields = [[skeleton(n) for n in _pieces(node) if _is_field(n)] for node in nodes]
    yield from _differences("placeholders", *fields)
    texts = ["".join("_" if _is_field(n) else n.value for n in _pieces(node)) for node in nodes]
    if english != translation:
        formulas = [{TEXT_IN_FORMULA.sub("", f) for f in FORMULA.findall(t)} for t in texts]
        if language != "de":  # no rule converts a formula that only the running code puts together
            yield from _differences(
                "formulas",
                *([f for f in fs if "binom" not in f and "{C}" not in f] for fs in formulas),
            )
        yield from _differences("links", *map(_LINK.findall, texts))
        tex = (text.replace("{,}", ",").replace(r"\,", " ") for text in texts)
        yield from _numbers(*tex, language)


def _pieces(node):
    return node.values if isinstance(node, ast.JoinedStr) else [node]


def _is_field(node):
    return isinstance(node, ast.FormattedValue)


class _WithoutText(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        fields = sorted(skeleton(piece) for piece in node.values if _is_field(piece))
        return ast.Constant(" ".join(fields))

    def visit_FormattedValue(self, node):
        # A column's width may follow its words. The digits that it shows may not.
        spec = (
            re.sub(r"(?<=')[<>^]?\d+", "", ast.unparse(node.format_spec))
            if node.format_spec
            else "f''"
        )
        return ast.Tuple([self.visit(node.value), ast.Name(spec)])


def skeleton(node):
    """Code without the words of its strings."""
    return ast.unparse(_WithoutText().visit(deepcopy(node)))
