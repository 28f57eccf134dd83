"""Word and PowerPoint files, through python-docx and python-pptx."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from core.evidence.cutting import pipe_table
from core.records.evidence import Hit
from core.sources.readers.limits import check_package, check_pages, refusing_damage
from core.sources.readers.outline import Outline
from core.sources.readers.stretches import TitledCutter

_HEADING_STYLE = re.compile(r"Heading ?([1-9])?")
_DEEPEST_HEADING = 6
# Unlike the library's own `text`, this finds tracked insertions and the text in form fields.
_SHOWN_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
# Word saves each text box twice, the second time for older versions.
_BLOCKS = (
    ".//*[self::w:p or self::w:tbl][not(ancestor::w:tbl or ancestor::*[local-name()='Fallback'])]"
)


class _Section(NamedTuple):
    headings: list[tuple[int, str]]
    """Those that it opens with, each after its depth."""
    blocks: list[str]


def read_word(content: bytes, name: str) -> Iterator[Hit]:
    """A Word file has no fixed pages, so a passage is located by the heading above it."""
    import docx

    with refusing_damage(name, "a Word file"):
        check_package(content, name)
        document = docx.Document(io.BytesIO(content))
        sections = _word_sections(document)
        cutter = TitledCutter(PurePosixPath(name).stem, _page_header(document))
    outline = Outline()
    for headings, blocks in sections:
        for depth, heading in headings:
            outline.enter(depth, " ".join(heading.split()))
        location = f"{name}, under “{headings[-1][1][:80]}”" if headings else name
        for hit in _hits(blocks, cutter, name, location):
            is_only_headings = set(hit.text.split("\n\n")) <= {text for _, text in headings}
            text = hit.text if is_only_headings else outline.put_above(hit.text)
            yield hit.model_copy(update={"text": text})


def read_powerpoint(content: bytes, name: str) -> Iterator[Hit]:
    import pptx

    with refusing_damage(name, "a PowerPoint file"):
        check_package(content, name)
        slides = pptx.Presentation(io.BytesIO(content)).slides
        check_pages(len(slides), name)
        cutter = TitledCutter(PurePosixPath(name).stem)
        for number, slide in enumerate(slides, start=1):
            blocks = list(_shape_texts(slide.shapes))
            if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
                blocks.append(notes.text)
            yield from _hits(blocks, cutter, name, f"{name}, slide {number}")


def _hits(blocks: Iterable[str], cutter: TitledCutter, name: str, location: str) -> Iterator[Hit]:
    text = "\n\n".join(block.replace("\v", "\n").strip() for block in blocks if block.strip())
    for (_, passage), title in cutter.cut(text):
        yield Hit(source_id=name, title=title, location=location, text=passage)


def _page_header(document: Any) -> str:
    """Where a letterhead usually is. Nothing if the sections differ, as they may be two firms'."""
    headers = (
        one.first_page_header if one.different_first_page_header_footer else one.header
        for one in document.sections
    )
    own = (one.part.element.xpath(".//w:p") for one in headers if not one.is_linked_to_previous)
    texts = {"\n".join(map(_word_text, paragraphs)) for paragraphs in own}
    return texts.pop() if len(texts) == 1 else ""


def _word_sections(document: Any) -> list[_Section]:
    from docx.table import Table

    styles = ((one.style_id, _HEADING_STYLE.match(one.name or "")) for one in document.styles)
    depths = {style: min(int(found[1] or 1), _DEEPEST_HEADING) for style, found in styles if found}
    sections = [_Section([], [])]
    for block in document.element.body.xpath(_BLOCKS):
        if block.tag.endswith("}tbl"):
            rows = (
                [""] * row.grid_cols_before + [_word_text(cell._tc) for cell in row.cells]
                for row in Table(block, document).rows
            )
            sections[-1].blocks.append(pipe_table(rows))
        elif (text := _word_text(block)) and block.style in depths:
            # A heading with nothing under it stays with the next one.
            last = sections[-1]
            is_bare = last.headings and last.blocks == [last.headings[-1][1]]
            above = sections.pop() if is_bare else _Section([], [])
            headings = [*above.headings, (depths[block.style], text)]
            sections.append(_Section(headings, [*above.blocks, text]))
        else:
            sections[-1].blocks.append(text)
    return sections


def _word_text(element: Any) -> str:
    if element.tag.endswith("}tc"):
        return "\n".join(map(_word_text, element.xpath(".//w:p")))
    in_box = element.getparent().tag.endswith("}txbxContent")
    return "".join(run.text for run in element.xpath(".//w:r" if in_box else _SHOWN_RUNS)).strip()


def _shape_texts(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if shape.has_text_frame:
            yield from (paragraph.text for paragraph in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            yield pipe_table([cell.text for cell in row.cells] for row in shape.table.rows)
        else:
            yield from _shape_texts(getattr(shape, "shapes", ()))
