"""The ``dicebook`` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from dicebook.lab.copies import FIRST, Copied, copy_chapters
from dicebook.language import LANGUAGES, translations
from dicebook.support.files import expanded
from dicebook.wording.catalogue import SOURCE, translated_by
from dicebook.wording.sentences import _, listed, ngettext

_FOLDER = "five-dice"
_WITH_A_VALUE = ("port", "ip", "browser", "config", "log-level")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command with these arguments, by default those of the process.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     main(["lab", folder, "--copy-only"])
    Copied ... notebooks to ...
    """
    parser = argparse.ArgumentParser(prog="dicebook", description=_("The notebooks of Five Dice."))
    lab = parser.add_subparsers(dest="command", required=True).add_parser(
        "lab", help=_("Copy the chapters to a folder and open JupyterLab on them.")
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help=_("The default is {folder}.", folder=_FOLDER),
    )
    lab.add_argument(
        "--language",
        type=str.lower,
        choices=LANGUAGES,
        default=SOURCE,
        help=_("The language of the notebooks."),
    )
    lab.add_argument("--copy-only", action="store_true", help=_("Stop after copying."))
    for name in _WITH_A_VALUE:
        lab.add_argument(f"--{name}", help=_("Passed on to JupyterLab, as is any other option."))
    options, passed = parser.parse_known_args(arguments)
    # An option's value must never be taken for the folder.
    for word in passed:
        if not word.startswith("-") or ("." in word and "=" not in word):
            lab.error(
                _("Cannot use {word}. Write JupyterLab's options as --name=value.", word=word)
            )
    chosen = {name: getattr(options, name.replace("-", "_")) for name in _WITH_A_VALUE}
    passed += [f"--{name}={value}" for name, value in chosen.items() if value is not None]
    if passed and options.copy_only:
        lab.error(_("{options} would have no effect with --copy-only.", options=listed(passed)))

    # No file is overwritten, so each language needs a folder of its own.
    usual = _FOLDER if options.language == SOURCE else f"{_FOLDER}-{options.language}"
    folder = expanded(options.folder or usual).resolve()
    with translated_by(translations(options.language)):
        _copy(folder, options.language, parser)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        first = f"--LabApp.default_url=/lab/tree/{FIRST}"
        LabApp.launch_instance([f"--ServerApp.root_dir={folder}", first, *passed])  # type: ignore[no-untyped-call]


def _copy(folder: Path, language: str, parser: argparse.ArgumentParser) -> None:
    try:
        copied = copy_chapters(folder, language)
    except OSError as error:
        failure = _(
            "Cannot copy the chapters to {folder}: {reason}.",
            folder=str(folder),
            reason=str(error.strerror),
        )
        parser.exit(1, f"{failure}\n")
    _report(copied, folder)


def _report(copied: Copied, folder: Path) -> None:
    print(
        ngettext(
            "Copied {count} notebook to {folder}.",
            "Copied {count} notebooks to {folder}.",
            len(copied.written),
            folder=str(folder),
        )
    )
    for path in copied.kept:
        print(
            _(
                "Kept your {file}. Rename it to get a fresh copy.",
                file=str(path.relative_to(folder)),
            )
        )
