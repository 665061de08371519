"""What the scripts say when Python cannot. They get these sentences, and hold none of their own."""

from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _


def host_notes() -> dict[str, str]:
    """Each note by its key. The script fills in the placeholders."""
    return {
        "starting": _("Starting Python… your taps are kept"),
        "loading": _("Python: {loaded} of {total} MB… taps are kept"),
        "slow": _("This is taking unusually long. Wait a little more, or reload the page."),
        "fromFile": _(
            "Activities cannot run from a file. In the site's folder, run "
            "“python serve.py” and open the address it prints."
        ),
        "noWebAssembly": _(
            "The activities need WebAssembly, which this browser lacks or has turned off. "
            "Lockdown Mode and some security settings do that. The text works without it."
        ),
        "oldBrowser": _(
            "This browser is too old for the activities. The page “On this device” says which "
            "browsers they need. The text works without them."
        ),
        "uncompiled": _(
            "This browser could not compile Python. Its download may be damaged, so reload the "
            "page once. If that does not help, update the browser or try another."
        ),
        "unloaded": _("Python could not be loaded. Check your connection and reload the page."),
        "unreadable": _("{file} could not be read. Choose it again."),
        "failedOnSite": _("Python failed ({error}). Reload the page to start again."),
        "failedInNotebook": _("Python failed. See the log, and run the cell again."),
        "noKernel": _("This activity has lost its Python. Run the cell again."),
        "storageFull": _(
            "This device has no room to save your work. You can go on, but a reload loses it."
        ),
        "storageBlocked": _(
            "This browser does not let the book save your work. You can go on, but a reload "
            "loses it."
        ),
        "gamesFull": _(
            "This device has no room to keep your latest games. They last only until you leave "
            "this page. Save them to a file, which “On this device” can import later."
        ),
        "gamesBlocked": _(
            "This browser does not let the book keep your latest games. Save them to a file, "
            "which “On this device” can import elsewhere."
        ),
        "gamesToFile": _("Save to a file"),
        "gamesFileName": pgettext("file name", "five-dice-games"),
        "tryAgain": _("Try again"),
        "otherTab": _("This was changed in another tab, and now shows that change."),
        "enlarge": _("Fill the screen"),
        "shrink": _("Leave the full screen"),
        "named": _("{label}: {subject}"),
        "share": _("Share: {title}"),
        "shareUnloaded": _(
            "Sharing could not be loaded. Check your connection and reload the page."
        ),
        "lostLink": _(
            "This link names no activity of this page. It may be cut short, or come from another "
            "edition of the book. Ask for it again."
        ),
        "discard": _("Save over it"),
        "discarded": _("Your next move replaces what was saved."),
        "ownDevice": _("This device is my own"),
        "keptInTab": _(
            "What you do here is kept only in this tab. A browser can reopen a closed tab, so on "
            "a shared computer erase your work when you have finished."
        ),
        "keptOnDevice": _(
            "What you do here stays on this device, unencrypted. Anyone who uses this browser can "
            "read it, names and marks included."
        ),
        "exportOrErase": _("Export or erase"),
        "leftOver": _(
            "What was saved earlier is still on this device, where anyone who uses this browser "
            "can read it."
        ),
        "removeLeftOver": _("Remove it from the device"),
        "replaceLeftOver": _("Replace what was saved on this device with the work in this tab?"),
    }


def share_notes(has_settings: bool) -> dict[str, str]:
    """The words of the window for sharing. They come with the link, so no page carries them."""
    return {
        "about": _("The link carries the present settings, but not your answers or your game.")
        if has_settings
        else _("The link leads here, and carries nothing that you have entered."),
        "alone": _("Show it alone, without the rest of the page"),
        "link": _("Link"),
        "frame": _("Code to embed it in another site"),
        "copyLink": _("Copy the link"),
        "copyFrame": _("Copy the code"),
        "copied": _("Copied."),
        "copyByHand": _("It is selected. Copy it from there."),
        "qr": _("The link as a QR code"),
        "enlarge": _("Enlarge the QR code"),
        "shrink": _("Back"),
        "tooLong": _("This link is too long for a QR code. Copy it instead."),
        "close": _("Close"),
    }
