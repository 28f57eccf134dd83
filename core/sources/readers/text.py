"""Plain text and Markdown."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from markdown_it import MarkdownIt

from core.evidence.cutting import Piece, text_pieces
from core.records.evidence import Hit
from core.sources.readers.decoding import decode
from core.sources.readers.outline import title_of, under_their_headings
from core.sources.readers.stretches import TitledCutter

_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---\n", re.DOTALL)
# reStructuredText draws a line above a title too.
_OVERLINE = re.compile(r"^={3,}\s*")
_TITLE_WITHIN_CHARACTERS = 5000


def read_text(content: bytes, name: str) -> Iterator[Hit]:
    return _hits(TitledCutter(PurePosixPath(name).stem).cut(decode(content, name)), name)


def read_markdown(content: bytes, name: str) -> Iterator[Hit]:
    text = decode(content, name)
    # Whatever is left out keeps its line breaks, so that line numbers stay true.
    if front_matter := _FRONT_MATTER.match(text):
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    tokens = MarkdownIt().parse(text[:_TITLE_WITHIN_CHARACTERS])
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            if _is_one_of_several_sections(token.markup, text):
                break
            title = "".join(part.content for part in tokens[at + 1].children or [])
            title = _OVERLINE.sub("", title)
            if at == 0 and len(tokens) > 3:
                text = "\n" * token.map[1] + text.split("\n", token.map[1])[-1]
            return _passages(text, name, title)
    return _passages(text, name, "")


def _is_one_of_several_sections(marks: str, text: str) -> bool:
    """As the title, "## Tarn" would put its name on what is said under "## Orla"."""
    return marks.startswith("##") and len(re.findall(rf"(?m)^{marks} ", text)) > 1


def _passages(markdown: str, name: str, own_title: str) -> Iterator[Hit]:
    title = title_of(name, own_title)
    cut = (
        [(piece, title) for piece in text_pieces(markdown)]
        if own_title
        else list(TitledCutter(title).cut(markdown))
    )
    pieces = under_their_headings((piece for piece, _ in cut), markdown, own_title)
    return _hits(zip(pieces, (title for _, title in cut), strict=True), name)


def _hits(titled: Iterable[tuple[Piece, str]], name: str) -> Iterator[Hit]:
    for (line, passage), title in titled:
        yield Hit(source_id=name, title=title, location=f"{name}, line {line}", text=passage)
