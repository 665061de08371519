"""What the scripts say when Python cannot. They get these sentences, and hold none of their own."""

from dicebook.wording.sentences import _


def host_notes() -> dict[str, str]:
    """Each note by its key. The script fills in the placeholders."""
    return {
        "starting": _("Starting Python… your taps are kept"),
        "slow": _("This is taking unusually long. Wait a little more, or reload the page."),
        "fromFile": _(
            "Activities cannot run from a file. In the site's folder, run "
            "“python -m http.server” and open the address it prints."
        ),
        "unloaded": _("{file} could not be loaded. Check your connection and reload the page."),
        "unreadable": _("{file} could not be read. Choose it again."),
        "failedOnSite": _("Python failed ({error}). Reload the page to start again."),
        "failedInNotebook": _("Python failed. See the log, and run the cell again."),
    }
