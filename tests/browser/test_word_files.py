"""Word files in LibreOffice. One run converts them all, since its start is what takes time."""

import json
import re
import shutil
import subprocess

import pytest
from browsing import require
from bs4 import BeautifulSoup
from built_site import BUILD
from papers import OWN_LINES, M, body_of, class_test
from pdf import HANDOUTS
from pypdf import PdfReader

from dicebook.classroom.homework import word
from dicebook.language import LANGUAGES, translations
from dicebook.wording.catalogue import translated_by
from dicebook.wording.sentences import _
from website.extension import worksheets
from website.extension.translations import folder

WORKSHEETS = list(filter(worksheets.is_one, HANDOUTS))
# A tagged PDF says which of its pictures are formulas.
TAGGED = "pdf:writer_pdf_Export:" + json.dumps({"UseTaggedPDF": {"type": "boolean", "value": True}})


def squeezed(text):
    return re.sub(r"[\s_]", "", text)


def tags(element):
    element = element.get_object()
    if isinstance(element, list):
        return [tag for child in element for tag in tags(child)]
    if isinstance(element, dict):
        return [element.get("/S"), *(tags(element["/K"]) if "/K" in element else ())]
    return []


def opened(file):
    """Each page's text, once it is clear that every formula has arrived as one."""
    pdf = PdfReader(file.with_suffix(".pdf"))
    formulas = list(body_of(file.read_bytes()).iter(f"{M}oMath"))
    assert tags(pdf.root_object["/StructTreeRoot"]).count("/Formula") == len(formulas), file.name
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pdf.pages} == {(595, 842)}
    pages = [squeezed(page.extract_text()) for page in pdf.pages]
    assert "¿" not in "".join(pages), file.name  # its mark for a formula that it cannot read
    return pages, len(formulas)


def check_test(files, language):
    with translated_by(translations(language)):
        test, groups = class_test(), [_("Group {name}", name=name) for name in "AB"]
        headings = [_("Worked solutions: {group}", group=group) for group in groups]
    sheets, _formulas = opened(files / f"sheets-{language}.docx")
    starts = [page for page in sheets if page.startswith("Test1")]
    for page, group, problems in zip(starts, groups, test.sheets.values(), strict=True):
        assert page.startswith(squeezed(f"Test 1 {group}"))
        assert squeezed(problems[0].parts[0].question)[:20] in page
        assert "1.Look." in page
    assert "".join(sheets).count(squeezed(OWN_LINES[0])) == 2
    assert len(sheets) <= 6

    key, formulas = opened(files / f"key-{language}.docx")
    assert formulas > 30
    assert "otter" in key[0]
    assert all(any(page.startswith(squeezed(heading)) for page in key) for heading in headings)


def check_worksheet(file, html):
    [page], formulas = opened(file)
    article = BeautifulSoup(html.read_text("utf-8"), "html.parser").article
    assert formulas == len(article.select(".math"))
    for part in article.select(".math, .page-tools, .headerlink"):
        part.extract()
    for text in (text for part in article(["h1", "p"]) for text in part.stripped_strings):
        assert squeezed(text) in page, file.name


@pytest.mark.no_scripts
def test_libreoffice_opens_tests_and_worksheets_in_every_language(tab, site, tmp_path):
    require(shutil.which("soffice"), "LibreOffice is not installed")
    pages = {}
    for language in LANGUAGES:
        with translated_by(translations(language)):
            (tmp_path / f"sheets-{language}.docx").write_bytes(word.sheets(class_test()))
            (tmp_path / f"key-{language}.docx").write_bytes(word.key(class_test()))
        require((BUILD / "html" / folder(language)).exists(), "the translations are not built")
        for page in WORKSHEETS:
            html = BUILD / "html" / f"{folder(language)}{page}.html"
            pages[tmp_path / f"{html.stem}-{language}.docx"] = html
    for file, html in pages.items():
        shutil.copy(html.with_suffix(".docx"), file)

    tab.goto(f"{site}/{WORKSHEETS[0]}.html")
    with tab.expect_download() as download:
        tab.locator(".page-tools [download]").click()
    assert download.value.path().read_bytes() == (
        (BUILD / "html" / f"{WORKSHEETS[0]}.docx").read_bytes()
    )

    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", TAGGED, *tmp_path.glob("*.docx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert len(pages) == 6 * len(LANGUAGES)
    for language in LANGUAGES:
        check_test(tmp_path, language)
    for file, html in pages.items():
        check_worksheet(file, html)
