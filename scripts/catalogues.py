"""Bring the catalogues up to date with the English, and compile the package's.

A passage that has changed keeps its old translation, marked as fuzzy. See docs/translating.md.
"""

import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import yaml
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from dicebook.lab.copies import book_folder
from dicebook.language import LANGUAGES, compiled_catalogue
from dicebook.translating.pages import CONTENTS, REFERENCE, catalogue_path, pages, passages
from dicebook.translating.passages import Passage
from dicebook.wording.catalogue import SOURCE

BOOK = book_folder()
ROOT = BOOK.parent
TRANSLATED = [language for language in LANGUAGES if language != SOURCE]
PACKAGE = "package"
PAGES = pages(BOOK)
NAMES = [PACKAGE, CONTENTS, *PAGES]
# Any fixed date keeps a catalogue as it is while its English is.
_DATE = datetime(2026, 12, 29, tzinfo=UTC)


def path_of(language: str, name: str) -> Path:
    if name == PACKAGE:
        return compiled_catalogue(language).with_suffix(".po")
    return catalogue_path(BOOK, language, name)


def template(name: str) -> Catalog:
    """The English that a catalogue must cover."""
    messages = _empty()
    if name == PACKAGE:
        for folder in (ROOT / "src", ROOT / "website"):
            for file, _line, message, _comments, context in extract_from_dir(folder):
                text = message if isinstance(message, str) else message[:2]
                messages.add(text, locations=[(file, None)], context=context)
    else:
        for text, context in _contents() if name == CONTENTS else passages(BOOK / name):
            messages.add(text, context=context)
    return messages


def _contents() -> Iterator[Passage]:
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    yield from (Passage(part["caption"]) for part in toc["parts"] if "caption" in part)
    yield Passage((BOOK / REFERENCE).read_text("utf-8").splitlines()[0])


def _empty(language: str | None = None) -> Catalog:
    return Catalog(
        language,
        header_comment="# Translated by a language model. No native speaker has reviewed it.",
        project="Five Dice",
        version="",
        msgid_bugs_address="none",
        last_translator="a language model",
        language_team="none",
        creation_date=_DATE,
        revision_date=_DATE,
        fuzzy=False,
    )


def read(language: str, name: str) -> Catalog:
    path = path_of(language, name)
    return read_po(io.BytesIO(path.read_bytes()), language) if path.exists() else _empty(language)


def write(messages: Catalog, language: str, name: str) -> None:
    for message in messages:
        # Babel takes any % or brace for a format. The tests compare the real placeholders.
        message.flags -= {"python-format", "python-brace-format"}
        # Babel reads a fuzzy entry's old English back as a comment, which must not outlive it.
        if not message.fuzzy:
            message.user_comments = [c for c in message.user_comments if not c.startswith("|")]
    path = path_of(language, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        is_page = name != PACKAGE  # only plural forms need a header
        write_po(
            file, messages, 0, omit_header=is_page, ignore_obsolete=True, include_previous=True
        )
    if name == PACKAGE:
        path.with_suffix(".mo").write_bytes(compiled(messages))


def compiled(messages: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, messages)
    return file.getvalue()


def update(names: Iterable[str] = NAMES) -> None:
    for name in names:
        english = template(name)
        for language in TRANSLATED:
            messages = read(language, name)
            messages.update(english, update_creation_date=False)
            write(messages, language, name)
            if due := sum(not is_done(message) for message in messages if message.id):
                print(f"{path_of(language, name).relative_to(ROOT)}: {due} to translate")


def is_done(message: Message) -> bool:
    forms = message.string if message.pluralizable else [message.string]
    return all(forms) and not message.fuzzy


if __name__ == "__main__":
    update()
