"""An answer's Markdown as document blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode

from core.evidence.markup import answer_parser
from core.runs.compare_marks import MarkedLine, marked_tokens
from core.runs.export.document import Block, Heading, Line, Paragraph, Span, Table, plain, printable


def answer_blocks(answer: str) -> list[Block]:
    return list(_blocks(SyntaxTreeNode(answer_parser().parse(answer))))


def marked_blocks(answer: str, lines: Sequence[MarkedLine], *, is_later: bool) -> list[Block]:
    """One of two answers in a document, with what the other lacks marked."""
    tokens = marked_tokens(answer, lines, "ins" if is_later else "del")
    blocks = _blocks(SyntaxTreeNode(tokens))
    return [replace(b, level=b.level + 1) if isinstance(b, Heading) else b for b in blocks]


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    if node.type == "heading":
        # The question is the only first-level heading.
        yield Heading(_line(node), level=min(max(int(node.tag[1]), 2), 4))
    elif node.type == "table":
        header, *rows = (
            [_line(c) for c in row.children] for p in node.children for row in p.children
        )
        yield Table(header, rows)
    elif node.type == "paragraph":
        inside = node.parent.type if node.parent else ""
        if inside == "list_item":
            yield Paragraph(_line(node), "bullet")
        else:
            yield Paragraph(_line(node), "quote" if inside == "blockquote" else "body")
    elif node.type in ("fence", "code_block"):
        yield Paragraph(plain(node.content))
    else:
        for child in node.children:
            yield from _blocks(child)


def _line(node: SyntaxTreeNode) -> Line:
    if node.type == "citation":
        return [Span(f"[{node.content}]", cites=int(node.content))]
    if node.type in ("softbreak", "hardbreak"):
        return [Span(" ")]
    if not node.children:
        return [Span(printable(node.content))] if node.content else []
    spans = [span for child in node.children for span in _line(child)]
    if node.type == "strong":
        return [replace(span, bold=True) for span in spans]
    if node.type == "em":
        return [replace(span, italic=True) for span in spans]
    if node.type in ("ins", "del"):
        return [replace(s, change="added" if node.type == "ins" else "removed") for s in spans]
    return spans
