"""A document as one HTML file, which runs nothing and fetches nothing."""

from html import escape
from importlib.resources import files
from itertools import groupby

from core.runs.export.document import (
    Block,
    Chart,
    Document,
    Heading,
    Line,
    Paragraph,
    Span,
    is_right_to_left,
    reads_right_to_left,
)

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def to_html(document: Document) -> str:
    style = (files(__package__) / "page.css").read_text(encoding="utf-8")
    anchors = {b.source_number for b in document.blocks if isinstance(b, Paragraph)}
    body = []
    for in_list, blocks in groupby(document.blocks, _is_bullet):
        drawn = "\n".join(_block(block, anchors) for block in blocks)
        body.append(f"<ul>{drawn}</ul>" if in_list else drawn)
    title = escape(document.title, quote=False)
    return "\n".join(
        [
            '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            f"<h1{_direction(is_right_to_left(document.title))}>{title}</h1>",
            *body,
            "</body>\n</html>\n",
        ]
    )


def _is_bullet(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.style == "bullet"


def _direction(right_to_left: bool) -> str:
    return ' dir="rtl"' if right_to_left else ""


def _block(block: Block, anchors: set[int | None]) -> str:
    def draw(line: Line) -> str:
        return "".join(_span(span, anchors) for span in line)

    if isinstance(block, Chart):
        return f"<figure>{block.svg}</figure>"
    attributes = _direction(reads_right_to_left(block))
    if isinstance(block, Heading):
        return f"<h{block.level}{attributes}>{draw(block.line)}</h{block.level}>"
    if isinstance(block, Paragraph):
        tag = {"quote": "blockquote", "bullet": "li"}.get(block.style, "p")
        if block.source_number is not None:
            attributes += f' id="source-{block.source_number}"'
        return f'<{tag} class="{block.style}"{attributes}>{draw(block.line)}</{tag}>'
    header = "".join(f"<th>{draw(cell)}</th>" for cell in block.header)
    rows = ("".join(f'<td dir="auto">{draw(cell)}</td>' for cell in row) for row in block.rows)
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<div class="table"><table{attributes}><thead><tr>{header}</tr></thead>\n'
        f"<tbody>{body}</tbody></table></div>"
    )


def _span(span: Span, anchors: set[int | None]) -> str:
    text = escape(span.text, quote=False)
    if span.cites is not None and span.cites in anchors:
        text = f'<a class="citation" href="#source-{span.cites}">{text}</a>'
    if span.url:
        text = f'<a href="{escape(span.url)}" rel="noreferrer" dir="ltr">{text}</a>'
    tags = {
        "em": span.italic,
        "strong": span.bold,
        "ins": span.change == "added",
        "del": span.change == "removed",
    }
    for tag in (tag for tag, wanted in tags.items() if wanted):
        text = f"<{tag}>{text}</{tag}>"
    return text
