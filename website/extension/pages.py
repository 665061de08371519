"""Changes to each page as it is written."""

import re
from collections.abc import Iterable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from dicebook.classroom.routes import ROUTES
from dicebook.lab.copies import FIRST_VIEW
from dicebook.wording.catalogue import SOURCE
from dicebook.wording.sentences import _
from website.extension import (
    assets,
    cells,
    contents,
    course,
    exercises,
    live,
    search,
    switch,
    tiles,
    translations,
    words,
    worksheets,
)
from website.extension.steps import EXTENSION, node_program, run
from website.extension.vendor import NODE_MODULES

HANDOUT = re.compile(r"-(worksheet|key|sheet)$")
# Jupyter Book adds these to every page. The book uses none of them, and Thebe names other hosts.
_UNUSED = ("thebe", "togglebutton", "design-tabs", "sphinx-design", "mathjax")
# These serve Sphinx's own search, and would take a / that is typed into code for its shortcut.
_UNUSED += ("doctools", "sphinx_highlight", "translations.js")
_THROW = re.compile(r"(\b[1-6](?:-[1-6])+\b)", re.ASCII)


def adjust(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: nodes.document | None
) -> None:
    """Load Python only where there is an activity, and put the page's tools under its title."""
    body, language = context.get("body", ""), app.config.language
    own_path_to, folder = partial(context["pathto"], resource=True), translations.folder(language)

    def path_to(name: str) -> str:
        """For what the languages share: `name` counts from the top of the site."""
        return own_path_to(f"../{name}" if folder else name)

    context["language_switch"] = switch.links(page, language, path_to)
    context["book_contents"] = contents.sidebar(app, page, context["pathto"])
    context["choices"] = {"code": ["show", "hide"], "route": [contents.WHOLE_BOOK, *ROUTES]}
    context["progress_sentences"] = course.sentences()
    context["path_to_script"] = lambda name: path_to(assets.address("scripts", name))
    scripts = ["page.js"]
    if FIRST_VIEW.search(body):
        table = live.first_table(body)
        body = live.identified(body, live.activity_ids(Path(app.env.doc2path(page))))
        catalogue = own_path_to(live.catalogue_address(language)) if folder else ""
        context["metatags"] += live.head(path_to(assets.address("scripts")), catalogue, table)
        scripts.append("site.js")
    body = search.with_entry_anchors(exercises.with_named_folds(body))
    tools = []
    if HANDOUT.search(page):
        label = escape(_("Print this page"))
        tools.append(f'<button type="button" class="pst-js-only" data-print-page>{label}</button>')
    if worksheets.is_one(page):
        tools.append(worksheets.link(page, app.env.titles[page].astext()))
    if cells.BAR in body:
        lite = f"{path_to('lite/lab/index.html')}?path={folder}{page.removeprefix('book/')}.ipynb"
        context["cells"] = own_path_to(cells.publish(Path(app.outdir), Path(app.srcdir)))
        context["lite"] = lite
        scripts.append("cells.js")
        tools.append(cells.switch())
        if course.number_of(page):
            link = f'class="about-code" href="{lite}" target="_blank" rel="noopener"'
            tools.append(f"<a {link}>{escape(words.for_cells()['openLite'])}</a>")
    tools.append(contents.groundwork_note(page, context["pathto"]))
    if any(tools):
        body = contents.after_heading(body, f'<p class="page-tools">{"".join(tools)}</p>')
    context["scripts"], context["shared_scripts"] = scripts, assets.imported_by(*scripts)
    if course.OVERVIEW in body:
        overview = course.overview(context["pathto"], partial(contents.chapter_link, app))
        body = body.replace(course.OVERVIEW, overview)
    body = body.replace(contents.CHOICE, contents.route_choice())
    if page == app.config.root_doc:
        body, again = tiles.with_pictures(body), escape(_("Continue"))
        body = body.replace('class="start"', f'class="start" data-continue="{again}"')
    if folder:
        body = switch.with_notices(body, page, app.config.root_doc)
    package = path_to(assets.address("package", assets.package().name))
    body = body.replace("<a data-package", f'<a href="{package}"')
    context["body"] = f"{context['language_switch']}{body}"
    for kind in ("script_files", "css_files"):
        context[kind][:] = [asset for asset in context[kind] if _is_used(asset)]


def typeset(site: Path, pages: Iterable[str], language: str) -> None:
    """Replace the TeX in the written pages. MathJax would take a phone longer than Python does."""
    top = site if language == SOURCE else site.parent
    fonts, files = top / assets.address("fonts"), (site / f"{page}.html" for page in pages)
    run(node_program("node"), EXTENSION / "typeset.mjs", NODE_MODULES / "mathjax", fonts, *files)


def keep_throws_whole(_app: Sphinx, tree: nodes.document, _page: str) -> None:
    """Stop a line from breaking inside 3-3-3-5-5."""
    for text in list(tree.findall(nodes.Text)):
        if isinstance(text.parent, nodes.paragraph | nodes.strong) and _THROW.search(text):
            pieces = [
                nodes.inline(text=piece, classes=["unbroken"]) if index % 2 else nodes.Text(piece)
                for index, piece in enumerate(_THROW.split(text))
            ]
            text.parent.replace(text, pieces)


def keep_punctuation_with_formulas(_app: Sphinx, tree: nodes.document, _page: str) -> None:
    """Stop the full stop after a formula from starting a line."""
    for formula in list(tree.findall(nodes.math)):
        text = formula.next_node(descend=False, siblings=True)
        if isinstance(text, nodes.Text) and text.startswith(tuple(".,:;?)、。）」")):
            whole = nodes.inline("", "", formula.deepcopy(), nodes.Text(text[0]))
            whole["classes"] = ["unbroken"]
            text.parent.replace(text, nodes.Text(text[1:]))
            formula.replace_self(whole)


def _is_used(asset: Any) -> bool:  # noqa: ANN401
    description = f"{asset.filename} {asset.attributes}".lower()
    return not any(name in description for name in _UNUSED)
