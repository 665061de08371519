import pytest
from built_site import ROOT
from docutils import nodes
from notebooks import NOTEBOOKS
from papers import M, body_of
from sphinx.errors import ExtensionError

from dicebook import activities
from website.extension import exercises, live, pages, search, steps, worksheets


def test_without_npm_the_build_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ExtensionError, match=r"Install Node\.js"):
        steps.node_program("npm")


def test_the_build_refuses_a_first_view_that_cannot_be_revived():
    roller = activities.RollFive()
    live.identified(roller.html(), ["a"])
    roller.act("roll")
    with pytest.raises(ExtensionError, match="RollFive"):
        live.identified(roller.html(), ["a"])


def test_a_formula_keeps_the_punctuation_after_it_and_no_text_is_lost():
    first, second = nodes.math(text="a"), nodes.math(text="b")
    words = nodes.paragraph("", "", first, nodes.Text(", so "), second, nodes.Text(" holds."))
    pages.keep_punctuation_with_formulas(None, words, "")
    assert words.astext() == "a, so b holds."
    assert [part.astext() for part in words.findall(nodes.inline)] == ["a,"]


def test_every_activity_in_the_book_has_an_id_of_its_own():
    ids = [key for page in NOTEBOOKS for key in live.activity_ids(ROOT / f"{page}.ipynb")]
    assert len(set(ids)) == len(ids) > 200


@pytest.mark.parametrize(
    ("tex", "plain"),
    [(r"\frac{1}{1296}", "1/1296"), (r"\tfrac56 \times 6^{12}", "5/6 × 6¹²"), (r"\binom52", "…")],
)
def test_search_shows_no_tex(tex, plain):
    assert search.in_plain_text(tex) == plain


def test_only_a_fold_under_an_exercise_s_heading_gets_its_number():
    fold = "<summary>Q &amp; A</summary>"
    html = f"{fold}<h3>2.10 Title</h3>{fold}<h2>Practice</h2>{fold}<h3>Other</h3>{fold}"
    named = '<summary aria-label="Q &amp; A: 2.10">Q &amp; A</summary>'
    assert exercises.with_named_folds(html) == html.replace(
        f"Title</h3>{fold}", f"Title</h3>{named}"
    )


def worksheet(content):
    return body_of(worksheets.as_docx(f"<article><h1>Dice</h1>{content}</article>"))


def formula(mathml):
    return f'<p><span class="math"><math>{mathml}</math></span></p>'


def test_a_worksheet_s_formula_keeps_its_decimal_comma_and_raises_a_whole_bracket():
    number = "<mn>1</mn><mrow><mo>,</mo></mrow><mn>96</mn>"
    body = worksheet(formula(f"<mo>(</mo>{number}<msup><mo>)</mo><mn>2</mn></msup>"))
    [power] = body.iter(f"{M}sSup")
    assert [text.text for text in power.iterfind(f"{M}e/{M}d//{M}t")] == ["1,96"]
    assert "".join(power.find(f"{M}sup").itertext()) == "2"


@pytest.mark.parametrize(
    "content",
    ["<ul><li>Roll</li></ul>", "<p><img></p>", formula("<mtable/>"), formula("<mo>(</mo>")],
)
def test_the_build_refuses_a_worksheet_whose_word_file_would_lack_something(content):
    with pytest.raises(ExtensionError, match="worksheet"):
        worksheet(content)


def test_a_page_names_the_table_that_one_of_its_activities_starts_with():
    plain, adviser = activities.KniffelGame().html(), activities.KniffelAdviser("yahtzee").html()
    assert (live.first_table(plain), live.first_table(plain + adviser)) == ("", "kniffel/yahtzee")
