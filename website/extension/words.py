"""What the site says around its pages. Sphinx and the theme bring their own translations."""

from sphinx.config import Config

from dicebook.wording.catalogue import SOURCE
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
