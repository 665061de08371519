"""The Sphinx extension that makes the site self-contained and its activities live."""

import gc
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from dicebook.language import use_language
from dicebook.wording.catalogue import SOURCE
from website.extension import (
    alone,
    assets,
    cells,
    contents,
    downloads,
    home_screen,
    icons,
    licences,
    lite,
    live,
    offline,
    pages,
    search,
    switch,
    translations,
    vendor,
    words,
    worksheets,
)
from website.extension.steps import WEBSITE


def _prepare(app: Sphinx, config: Config) -> None:
    gc.set_threshold(50_000)  # parsed pages are many small objects
    use_language(config.language)
    words.configure(config)
    if config.language != SOURCE:
        return
    translations.built()  # refuses an unknown language before the slow steps
    vendor.fetch()
    assets.assemble()
    # Every page names files by their hashes, so nothing of an earlier build is of use.
    if app.outdir.match("_build/html"):
        shutil.rmtree(app.outdir, ignore_errors=True)


def _use_own_search(app: Sphinx) -> None:
    app.builder.search = False


def _publish(app: Sphinx, error: Exception | None) -> None:
    """Put everything else beside the pages. The service worker lists it all, so it comes last."""
    if error or app.builder.name != "html":
        return
    site, language = Path(app.outdir), app.config.language
    pages.typeset(site, app.env.found_docs, language)
    worksheets.publish(site, app.env.found_docs)
    alone.publish(site, app.env.found_docs, language)
    search.publish(site, app.env.found_docs)
    downloads.publish(site, Path(app.srcdir))
    home_screen.publish(site, language)
    icons.trim(site)
    if language != SOURCE:
        live.publish_catalogue(site, language)
        return
    shutil.copytree(assets.ASSETS, site / "assets", dirs_exist_ok=True)
    translations.publish(site)
    lite.publish(site)
    shutil.copy(WEBSITE / "serve.py", site)
    licences.write(site / "licences.txt", vendor.NODE_MODULES, assets.served_wheels())
    (site / ".nojekyll").touch()
    offline.publish(site)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", _prepare)
    app.connect("builder-inited", _use_own_search)
    # Early, so that the contents of a page link to these anchors.
    app.connect("doctree-read", switch.use_english_anchors, priority=100)
    app.connect("doctree-read", contents.note_subtitle)
    app.connect("doctree-resolved", cells.add_bars)
    app.connect("doctree-resolved", pages.keep_throws_whole)
    app.connect("doctree-resolved", pages.keep_punctuation_with_formulas)
    # Late, so that the themes have added the files that are taken out again.
    app.connect("html-page-context", pages.adjust, priority=900)
    # Late, so that the themes have changed the last of their files.
    app.connect("build-finished", _publish, priority=900)
    return {"parallel_read_safe": True}
