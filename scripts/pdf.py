"""Print the built site: the whole book as one PDF, and each handout on a page of its own."""

import io
import json
from pathlib import Path

from built_site import BUILD, launch, pages, serve
from playwright.sync_api import Page, sync_playwright
from pypdf import PdfWriter

from dicebook.language import LANGUAGES
from website.extension import translations
from website.extension.pages import HANDOUT

PAPERS = ("A4", "Letter")
HANDOUTS = [page for page in pages() if HANDOUT.search(page)]

# Links would point at this machine's server, and paper cannot unfold a solution.
_FOR_PAPER = """async () => {
  await document.fonts.ready;
  document.querySelectorAll("article details:not(.db-fold)").forEach((d) => (d.open = true));
  document.querySelectorAll("a").forEach((link) => link.removeAttribute("href"));
}"""
_FOOTER = """@page {{
  @bottom-left {{ content: {title}; font: 8pt sans-serif; color: #555 }}
  @bottom-right {{ content: counter(page); font: 8pt sans-serif; color: #555 }}
}}
@page :first {{ counter-increment: page {first} }}"""


def open_for_print(tab: Page, url: str) -> None:
    tab.route("**/worker.js", lambda route: route.abort())  # paper needs no Python
    tab.goto(url)
    tab.evaluate(_FOR_PAPER)


def append(book: PdfWriter, tab: Page, paper: str) -> None:
    """Add the open page to the book, with page numbers that go on from the book's last."""
    title = tab.locator("article h1").inner_text().rstrip("#")
    footer = _FOOTER.format(title=json.dumps(title, ensure_ascii=False), first=len(book.pages) + 1)
    style = tab.add_style_tag(content=footer)
    book.append(io.BytesIO(tab.pdf(format=paper)), outline_item=title)
    style.evaluate("style => style.remove()")


def print_all(tab: Page, site: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    books = {paper: PdfWriter() for paper in PAPERS}
    for page in pages():
        open_for_print(tab, f"{site}{page}.html")
        for paper, book in books.items():
            append(book, tab, paper)
            if page in HANDOUTS:
                tab.pdf(format=paper, path=folder / f"{Path(page).name}-{paper}.pdf")
    for paper, book in books.items():
        book.add_metadata({"/Title": "Five Dice"})
        book.write(folder / f"five-dice-{paper}.pdf")


def main(folder: Path = BUILD / "pdf") -> None:
    """Print each language that is built, into the same folder names as on the site."""
    with sync_playwright() as playwright, serve() as address:
        tab = launch(playwright).new_page(service_workers="block")
        for below in map(translations.folder, LANGUAGES):
            if (BUILD / "html" / below).exists():
                print_all(tab, f"{address}/html/{below}", folder / below)
    print(f"The PDFs are in {folder}.")


if __name__ == "__main__":
    main()
