"""A document as Markdown that reads the same in any renderer."""

import re
from itertools import groupby

from core.evidence.markup import escape
from core.runs.export.document import Chart, Document, Heading, Line, Paragraph, Span, Table

# Beyond CommonMark, renderers read $ as mathematics, ~ as strikethrough and :name: as an emoji.
_EXTRA_MARKUP = re.compile(r"\\.|([$~]|:(?=[\w+-]+:|\w+\\\[)|#(?=#*$))")
_PREFIXES = {"quote": "> ", "bullet": "- "}


def to_markdown(document: Document) -> str:
    parts = [f"# {_escape(document.title)}"]
    # A table of the same figures follows every chart.
    parts += [_block(block) for block in document.blocks if not isinstance(block, Chart)]
    text = "\n\n".join(parts) + "\n"
    return re.sub(r"(?m)^(- .*\n)\n(?=- )", r"\1", text)


def _block(block: Heading | Paragraph | Table) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_line(block.line)}"
    if isinstance(block, Paragraph):
        return _PREFIXES.get(block.style, "") + _line(block.line)
    header, *rows = ([_line(cell) for cell in row] for row in (block.header, *block.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _line(line: Line) -> str:
    text = ""
    for (bold, italic), spans in groupby(line, lambda span: (span.bold, span.italic)):
        mark = "**" * bold + "*" * italic
        inner = "".join(map(_span, spans))
        text += (
            inner.replace(inner.strip(), mark + inner.strip() + mark) if inner.strip() else inner
        )
    # "[1](x)" would be a link, and "[1]: x" would define one.
    return re.sub(r"(?<=\d\])(?=\()|(?<=^\[\d\])(?=:)|(?<=^\[\d\d\])(?=:)", r"\\", text)


def _span(span: Span) -> str:
    if span.cites is not None:
        return span.text
    if span.url:
        return f"<{span.url}>"
    if not span.text.strip():
        return span.text
    return " " * span.text.startswith(" ") + _escape(span.text) + " " * span.text.endswith(" ")


def _escape(text: str) -> str:
    return _EXTRA_MARKUP.sub(lambda match: f"\\{match[1]}" if match[1] else match[0], escape(text))
