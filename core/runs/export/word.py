"""A document as a Word file. Word finds a font for each script on the reader's computer."""

import io
import re
from datetime import UTC, datetime

import docx
from docx.document import Document as WordFile
from docx.enum.table import WD_TABLE_DIRECTION
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from core.runs.export.document import (
    Chart,
    Document,
    Heading,
    Line,
    Paragraph,
    Span,
    Table,
    is_right_to_left,
    plain,
    reads_right_to_left,
    text_of,
)
from core.runs.export.pdf import chart_as_png

_STYLES = {"quote": "Quote", "bullet": "List Bullet", "note": "Caption"}
_BLUE, _GREY = RGBColor(0x1F, 0x5F, 0xBF), RGBColor(0x5F, 0x6B, 0x7A)
_LONGEST_PROPERTY = 255
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_STRETCH = re.compile(f"([{_RTL}](?:[^A-Za-z]*[{_RTL}])?)")


def to_word(document: Document) -> bytes:
    file = _empty_file(document.title)
    _write(file.add_paragraph(style="Title"), plain(document.title))
    for block in document.blocks:
        if isinstance(block, Chart):
            file.add_picture(io.BytesIO(chart_as_png(block)), width=Cm(15))
        elif isinstance(block, Heading):
            _write(file.add_heading(level=block.level - 1), block.line)
        elif isinstance(block, Paragraph):
            paragraph = file.add_paragraph(style=_STYLES.get(block.style))
            if block.source_number is not None:
                paragraph.paragraph_format.keep_with_next = True
                _bookmark(paragraph, block.source_number)
            _write(paragraph, block.line)
        else:
            _add_table(file, block)
    saved = io.BytesIO()
    file.save(saved)
    return saved.getvalue()


def _empty_file(title: str) -> WordFile:
    file = docx.Document()
    about = file.core_properties
    about.title, about.author, about.comments = title[:_LONGEST_PROPERTY], "Research Agent", ""
    about.created = about.modified = datetime.now(UTC)
    file.styles["Normal"].font.name = "Calibri"
    file.styles["Title"].font.size = Pt(18)
    quote, note = file.styles["Quote"], file.styles["Caption"]
    quote.font.italic = quote.font.cs_italic = False
    quote.paragraph_format.left_indent = Cm(0.8)
    note.font.bold, note.font.cs_bold, note.font.color.rgb = False, False, _GREY
    return file


def _add_table(file: WordFile, block: Table) -> None:
    table = file.add_table(rows=0, cols=len(block.header), style="Table Grid")
    if reads_right_to_left(block):
        table.table_direction = WD_TABLE_DIRECTION.RTL
    for number, lines in enumerate((block.header, *block.rows)):
        for cell, line in zip(table.add_row().cells, lines, strict=True):
            _write(cell.paragraphs[0], line, bold=number == 0)
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    file.add_paragraph().paragraph_format.space_after = Pt(0)


def _write(paragraph: WordParagraph, line: Line, *, bold: bool = False) -> None:
    if is_right_to_left(text_of(line)):
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    for span in line:
        # Word orders right-to-left words properly only in a run that is marked as such.
        for at, text in enumerate(_RIGHT_TO_LEFT_STRETCH.split(span.text)):
            if not text:
                continue
            run = paragraph.add_run(text)
            run.font.rtl = at % 2 == 1 or None
            run.font.bold = run.font.cs_bold = bold or span.bold or None
            run.font.italic = run.font.cs_italic = span.italic or None
            if target := _link_target(paragraph, span):
                run.font.color.rgb = _BLUE
                link = OxmlElement("w:hyperlink", target)
                link.append(run._r)
                paragraph._p.append(link)


def _link_target(paragraph: WordParagraph, span: Span) -> dict[str, str]:
    if span.url:
        relation = paragraph.part.relate_to(span.url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        return {qn("r:id"): relation}
    return {} if span.cites is None else {qn("w:anchor"): f"source_{span.cites}"}


def _bookmark(paragraph: WordParagraph, number: int) -> None:
    identity = {qn("w:id"): str(number)}
    name = {qn("w:name"): f"source_{number}"}
    paragraph._p.append(OxmlElement("w:bookmarkStart", identity | name))
    paragraph._p.append(OxmlElement("w:bookmarkEnd", identity))
