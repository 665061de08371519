"""The sheets and the key as Word files."""

from dicebook.classroom.documents.docx import write_docx
from dicebook.classroom.homework.paper import Paper, key_pages, sheet_pages
from dicebook.wording.sentences import _


def sheets(paper: Paper) -> bytes:
    return write_docx(sheet_pages(paper), paper.title or _("Homework"))


def key(paper: Paper) -> bytes:
    return write_docx(key_pages(paper), _("Key"))
