"""Small files of each kind, made on the spot."""

import io

import docx
import openpyxl
import pptx
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject


def pdf(*pages, password=None):
    """Each page is text with line breaks, or None for a drawing with no text."""
    writer = PdfWriter()
    font = _dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    for text in pages:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F=font))
        lines = " ".join(f"<{line.encode().hex()}> '" for line in (text or "").split("\n"))
        drawn = f"BT /F 10 Tf 12 TL 50 760 Td {lines} ET" if text else "50 50 500 700 re f"
        content = ContentStream(None, None)
        content.set_data(drawn.encode())
        page.replace_contents(content)
    if password:
        writer.encrypt(password)
    return saved(writer.write)


def workbook(sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    return saved(book.save)


def word(heading, text, rows=()):
    document = docx.Document()
    document.add_heading(heading)
    document.add_paragraph(text)
    if rows:
        _fill(document.add_table(len(rows), len(rows[0])), rows)
    return saved(document.save)


def slides(*contents):
    """Each slide is its text, or the rows of a table."""
    deck = pptx.Presentation()
    for content in contents:
        shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
        if isinstance(content, str):
            shapes.add_textbox(0, 0, 9, 9).text = content
        else:
            _fill(shapes.add_table(len(content), len(content[0]), 0, 0, 9, 9).table, content)
    return saved(deck.save)


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def _fill(table, rows):
    for down, row in enumerate(rows):
        for across, text in enumerate(row):
            table.cell(down, across).text = text


def _dictionary(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{name}"): NameObject(value) if isinstance(value, str) else value
            for name, value in entries.items()
        }
    )
