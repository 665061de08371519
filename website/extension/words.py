"""What the site says around its pages. Sphinx and the theme bring their own translations."""

from sphinx.config import Config

from dicebook.wording.catalogue import SOURCE, pgettext
from dicebook.wording.sentences import _


def configure(config: Config) -> None:
    texts = for_templates()
    notice = None if config.language == SOURCE else about_translation()
    footer = "<br>".join(filter(None, [texts["footer"], notice]))
    config.html_context["words"] = texts
    config.html_theme_options.update(search_bar_text=texts["search_book"], extra_footer=footer)


def for_templates() -> dict[str, str]:
    return {
        "search": _("Search"),
        "search_book": _("Search this book"),
        "search_needs_script": _("Searching needs JavaScript."),
        "search_nothing": _("Nothing was found. Try fewer words, or other ones."),
        "search_failed": _(
            "The search could not be loaded. Check your connection and reload the page."
        ),
        "cells_failed": _(
            "The editor could not be loaded. Check your connection and reload the page."
        ),
        "book_contents": _("Contents of the book"),
        "page_contents": _("Contents of this page"),
        "theme": _("Light or dark"),
        "language": _("Language"),
        "footer": _("Five Dice · © 2026 The Five Dice authors · MIT licence"),
    }


def about_book() -> str:
    return _("Probability through Kniffel and Zehntausend")


def about_translation() -> str:
    return _(
        "This edition was translated from the English by a language model. No native speaker has "
        "reviewed it."
    )


def about_reference() -> str:
    return _("Like the names in the code, this reference is in English.")


def for_cells() -> dict[str, str]:
    """What the scripts say about code cells. They fill in the placeholders."""
    return {
        "run": pgettext("code cell", "Run"),
        "edit": pgettext("code cell", "Edit"),
        "stop": _("Stop"),
        "reset": _("Reset"),
        "undoReset": _("Undo reset"),
        "editor": _("Python code of cell {number}. Shift+Enter runs it, and Tab leaves it."),
        "keys": _("Keys for writing code"),
        "indent": _("Indent"),
        "unindent": _("Remove an indent"),
        "undo": _("Undo"),
        "waiting": _("Waiting for another cell…"),
        "startingCells": _("Starting Python…"),
        "loadingCells": _("Downloading Python: {loaded} of {total} MB"),
        "fetching": _("Downloading what this cell needs…"),
        "running": _("Running…"),
        "runningEarlier": _("Running cell {number} first…"),
        "done": _("Done in {seconds} s."),
        "doneQuietly": _("Done, with no error and no output."),
        "failed": _("Failed."),
        "stopped": _("Stopped."),
        "solved": _("Exercise solved."),
        "failedEarlier": _("This cell needs cell {number}, which has failed."),
        "failedHidden": _(
            "This cell needs some of the book's hidden code, which has failed. A change further "
            "up may be the cause."
        ),
        "goTo": _("Go to cell {number}"),
        "endless": _("This cell printed far too much, so it was stopped."),
        "memory": _("This cell has run out of memory, so it was stopped."),
        "recursion": _(
            "A function has called itself too deeply for this browser. Check that the recursion "
            "ends. With @cache, it helps to work out small values first."
        ),
        "crashed": _(
            "This code has brought Python to a halt. Your edits are safe, and the next Run starts "
            "it afresh."
        ),
        "outOfDate": _("Out of date: this output is from before the code was changed."),
        "othersOutOfDate": _("Outputs further down that are now out of date: {count}."),
        "runOutOfDate": _("Run all that are out of date"),
        "asStored": _("This shows the book's own numbers. It does not follow your changes."),
        "noFigure": _("This figure needs Matplotlib, which this page does not have."),
        "openLite": _("Open in JupyterLite"),
        "updated": _("The book has changed this cell since you edited it. Your code is kept."),
        "otherLanguage": _(
            "You edited this cell in another language of the book. The words in its quotes may "
            "not fit the other cells here."
        ),
        "showBook": _("The book's code"),
        "keepMine": _("Keep mine"),
        "leftOverCode": _("You edited this code in a cell that the book no longer has."),
        "replace": _("The cell holds other code, which may be your own work. Replace it?"),
        "remove": _("Remove it"),
        "notDownloaded": _("The notebook could not be downloaded. Check your connection."),
    }
