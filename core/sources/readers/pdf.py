"""PDF files, through PDFium."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import PurePosixPath

from core.errors import InvalidInputError
from core.records.evidence import Hit
from core.records.history import Omission
from core.sources.cleaning import listed, storable
from core.sources.readers.limits import check_pages, locked, refusing_damage
from core.sources.readers.stretches import TitledCutter

# PDFium crashes if two threads are inside it at once, even with different files.
_pdfium_lock = threading.RLock()
# These mark a hyphen that only broke a word at the end of a line.
_SOFT_HYPHEN = re.compile("[\x02\ufffe\xad]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]")
_LIST_ITEM = re.compile(r"[-•●▪*]\s|\d{1,2}[.)]\s")
_FIGURE = re.compile(r"(?<!\S)[-($€£]*\d[\d.,]*[%)]*(?!\S)")
_SHORTEST_FULL_LINE = 25
_MOST_PAGES_LISTED = 10


def is_pdf(content: bytes) -> bool:
    return content[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def read_pdf(content: bytes, name: str) -> Iterator[Hit | Omission]:
    cutter = TitledCutter(PurePosixPath(name).stem)
    scanned: list[int] = []
    for number, text in pdf_pages(content, name, scanned.append):
        for (_, passage), title in cutter.cut(text):
            yield Hit(source_id=name, title=title, location=f"{name}, page {number}", text=passage)
    if scanned:
        pages = f"{'pages' if scanned[1:] else 'page'} {listed(scanned, _MOST_PAGES_LISTED)}"
        yield Omission(
            warning=f"Left out of {name}, being scanned or only pictures: {pages}. "
            "To search all of it, run it through text recognition (OCR)."
        )


def pdf_pages(
    content: bytes, name: str, on_scanned: Callable[[int], None] = lambda number: None
) -> Iterator[tuple[int, str]]:
    """The number and text of each page that has text. Raises InvalidInputError."""
    import pypdfium2 as pdfium

    with refusing_damage(name, "a PDF"), _pdfium_lock:
        try:
            document = pdfium.PdfDocument(content)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise locked(name) from None
            raise
        pages = len(document)
    has_text = has_scans = False
    try:
        check_pages(pages, name)
        for at in range(pages):
            with refusing_damage(name, "a PDF"), _pdfium_lock, closing(document[at]) as page:
                text = page.get_textpage().get_text_bounded()
                is_blank = pdfium.raw.FPDFPage_CountObjects(page) == 0
            if text.strip():
                has_text = True
                yield at + 1, _unwrapped(storable(text))
            elif not is_blank:
                has_scans = True
                on_scanned(at + 1)
    finally:
        with _pdfium_lock:
            document.close()
    if has_scans and not has_text:
        raise InvalidInputError(
            f"{name} is a scan, with pictures of pages but no text",
            "run it through text recognition (OCR) first",
        )


def _unwrapped(text: str) -> str:
    """Joins lines that the margin broke, and parts headings, list items and rows of figures."""
    plain = _SOFT_HYPHEN.sub("", text).translate(_LIGATURES)
    lines = [" ".join(line.split()) for line in plain.splitlines() if line.strip()]
    if not lines:
        return ""
    full = max(_SHORTEST_FULL_LINE, 0.7 * sorted(map(len, lines))[len(lines) // 2])
    joined = [lines[0]]
    for line, following in pairwise(lines):
        if _LIST_ITEM.match(following):
            gap = "\n\n"
        elif _UNSPACED.match(line[-1]) and _UNSPACED.match(following):
            gap = "" if len(line) * 2 >= full else "\n\n"
        elif following[0].islower():
            gap = "" if re.search(r"\w-$", line) else " "
        else:
            gap = " " if len(line) >= full and not _is_table_row(line) else "\n\n"
        joined += [gap, following]
    return "".join(joined)


def _is_table_row(line: str) -> bool:
    figures = len(_FIGURE.findall(line))
    return figures >= 2 and figures * 3 >= len(line.split())
