"""Writes a document as a Word file, with the standard library alone: a browser has no lxml.

Word refuses a file whose elements are out of the schema's order, so keep the order of these.
"""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from pathlib import Path

from dicebook.classroom.documents.blocks import (
    Block,
    Calculated,
    Entries,
    Fields,
    Formula,
    Inline,
    Numbered,
    Page,
    Paragraph,
    Run,
    Table,
)
from dicebook.classroom.documents.formulas import with_formulas
from dicebook.support.markup import storable
from dicebook.wording.catalogue import language

# A4 in twentieths of a point. The tab stops in styles.xml are at this width too.
_WIDTH = 9866
_A4 = (
    '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="850" w:right="1020" w:bottom="850"'
    ' w:left="1020" w:header="425" w:footer="425" w:gutter="0"/></w:sectPr>'
)
_COLUMNS_OF_ENTRIES = 4
_LETTER_WIDTH = 115
_REGIONS = {"en": "en-GB", "de": "de-DE", "ja": "ja-JP"}

_SCHEMAS = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:m="{_SCHEMAS}/officeDocument/2006/math"'
)
_TAB, _KEEP = "<w:r><w:tab/></w:r>", "<w:keepNext/>"
_SETTINGS = (
    '<w:compat><w:compatSetting w:name="compatibilityMode"'
    ' w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
    '<m:mathPr><m:mathFont m:val="Cambria Math"/><m:dispDef/><m:defJc m:val="left"/></m:mathPr>'
)
_COUNTING = (
    '<w:abstractNum w:abstractNumId="0"><w:multiLevelType w:val="singleLevel"/><w:lvl w:ilvl="0">'
    '<w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/><w:lvlJc w:val="left"/>'
    '<w:pPr><w:ind w:left="454" w:hanging="454"/></w:pPr><w:rPr><w:b/></w:rPr></w:lvl>'
    "</w:abstractNum>"
)


def write_docx(pages: Iterable[Page], title: str) -> bytes:
    """In the language in force. The same pages give the same bytes."""
    body, lists = list[str](), 0
    for number, page in enumerate(pages):
        for place, block in enumerate(page):
            lists += isinstance(block, Numbered)
            body += _block(block, lists, starts_page=bool(number and not place))
    styles = Path(__file__).with_name("styles.xml").read_text("utf-8")
    parts = {
        "document": _part("document", f"<w:body>{''.join(body)}{_A4}</w:body>"),
        "styles": styles.replace("{language}", _REGIONS.get(language(), language())),
        "numbering": _part("numbering", _COUNTING + "".join(map(_list, range(1, lists + 1)))),
        "settings": _part("settings", _SETTINGS),
    }
    return _zipped(_frame(title, list(parts)) | {f"word/{n}.xml": xml for n, xml in parts.items()})


def _block(block: Block, list_number: int, starts_page: bool) -> Iterator[str]:
    match block:
        case Paragraph():
            yield _paragraph(block, "<w:pageBreakBefore/>" * starts_page)
        case Fields(labels):
            others = len(labels) - 1
            ends = (_WIDTH // 2 + _WIDTH // 2 * n // max(others, 1) for n in range(len(labels)))
            stops = "".join(
                f'<w:tab w:val="left" w:leader="underscore" w:pos="{e}"/>' for e in ends
            )
            blanks = _run(" ").join(_run(f"{label} ") + _TAB for label in labels)
            yield _p("fields", f"<w:tabs>{stops}</w:tabs>", blanks)
        case Table(rows, is_to_write_in):
            yield _table(rows, "grid", _widths(block), 440 if is_to_write_in else 0)
            yield _p("gap", "", "")  # or the next table would join this one
        case Entries(title, entries):
            cells = [[Run(label, "strong"), Run(f" {text}")] for label, text in entries]
            count = _COLUMNS_OF_ENTRIES
            cells += [[]] * (-len(cells) % count)
            yield _p("entries", "", _run(title))
            in_rows = [cells[start : start + count] for start in range(0, len(cells), count)]
            yield _table(in_rows, "columns", [_WIDTH // count] * count, 0)
        case Numbered(items):
            number = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_number}"/></w:numPr>'
            for item in items:
                opening = f'{number}<w:spacing w:before="200"/>'
                for passage in item:
                    for place, paragraph in enumerate(passage, 1):
                        yield _paragraph(paragraph, _KEEP * (place < len(passage)) + opening)
                        opening = ""


def _paragraph(paragraph: Paragraph, properties: str) -> str:
    style, inlines, label, aside = paragraph
    pieces = [
        piece
        for inline in inlines
        for piece in (with_formulas(inline.text) if isinstance(inline, Calculated) else [inline])
    ]
    content = "".join(map(_inline, pieces))
    if style == "worked" and len(pieces) == 1 and isinstance(pieces[0], Formula):
        # On a line of its own, a fraction keeps its full size.
        left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
        content = f"<m:oMathPara>{left}{content}</m:oMathPara>"
    if label:
        content = _run(label) + _TAB + content
    if aside or style == "line":
        content += _TAB + _run(aside.replace(" ", "\N{NO-BREAK SPACE}"), "aside")
    return _p(style, properties, content)


def _p(style: str, properties: str, content: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{content}</w:p>'


def _inline(piece: Run | Formula) -> str:
    return f"<m:oMath>{piece.omml}</m:oMath>" if isinstance(piece, Formula) else _run(*piece)


def _run(text: str, style: str = "") -> str:
    properties = style and f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>'
    return text and f'<w:r>{properties}<w:t xml:space="preserve">{_escaped(text)}</w:t></w:r>'


def _escaped(text: str) -> str:
    return escape(storable(text), quote=False)


def _widths(table: Table) -> list[int]:
    """Each column has what its longest text needs, and those to write in share the rest."""

    def needed(cell: Sequence[Inline]) -> int:
        letters = sum(1 + (sign >= "\u3000") for inline in cell for sign in inline.text)
        return _LETTER_WIDTH * (letters + 3)

    widths = [max(map(needed, column)) for column in zip(*table.rows, strict=True)]
    spare = _WIDTH - sum(widths)
    if spare < 0:
        return [width * _WIDTH // sum(widths) for width in widths]
    share = spare // max(len(widths) - 1, 1) if table.is_to_write_in else 0
    return [widths[0], *(width + share for width in widths[1:])]


def _table(
    rows: Sequence[Sequence[Sequence[Inline]]], style: str, widths: Sequence[int], height: int
) -> str:
    def row(place: int, cells: Sequence[Sequence[Inline]]) -> str:
        texts = (_paragraph(Paragraph("cell", cell), _KEEP * (place < len(rows))) for cell in cells)
        content = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{text}</w:tc>'
            for width, text in zip(widths, texts, strict=True)
        )
        return (
            f'<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{height}"/></w:trPr>{content}</w:tr>'
        )

    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        '<w:tblLayout w:type="fixed"/><w:tblLook w:val="0620"/></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{''.join(row(*one) for one in enumerate(rows, 1))}</w:tbl>"
    )


def _list(number: int) -> str:
    return (
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )


def _part(name: str, content: str) -> str:
    return f"<w:{name} {_NAMESPACES}>{content}</w:{name}>"


def _frame(title: str, parts: Sequence[str]) -> dict[str, str]:
    """The files that say what the `parts` are. The document itself is the first."""
    office, package = f"{_SCHEMAS}/officeDocument/2006", f"{_SCHEMAS}/package/2006"

    def relations(targets: dict[str, str]) -> str:
        entries = (
            f'<Relationship Id="rId{number}" Type="{kind}" Target="{target}"/>'
            for number, (target, kind) in enumerate(targets.items(), 1)
        )
        return f'<Relationships xmlns="{package}/relationships">{"".join(entries)}</Relationships>'

    kind = "application/vnd.openxmlformats"
    kinds = {"docProps/core": "package.core-properties"} | {
        f"word/{name}": f"officedocument.wordprocessingml.{name}{'' if place else '.main'}"
        for place, name in enumerate(parts)
    }
    overrides = (
        f'<Override PartName="/{name}.xml" ContentType="{kind}-{own}+xml"/>'
        for name, own in kinds.items()
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{package}/content-types">'
        f'<Default Extension="rels" ContentType="{kind}-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{"".join(overrides)}</Types>',
        "_rels/.rels": relations(
            {
                "word/document.xml": f"{office}/relationships/officeDocument",
                "docProps/core.xml": f"{package}/relationships/metadata/core-properties",
            }
        ),
        "docProps/core.xml": f'<cp:coreProperties xmlns:cp="{package}/metadata/core-properties"'
        f' xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{_escaped(title)}</dc:title>'
        "</cp:coreProperties>",
        "word/_rels/document.xml.rels": relations(
            {f"{name}.xml": f"{office}/relationships/{name}" for name in parts[1:]}
        ),
    }


def _zipped(files: dict[str, str]) -> bytes:
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system = 0
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(entry, declared, zipfile.ZIP_DEFLATED)
    return file.getvalue()
