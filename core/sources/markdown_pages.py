"""A web page that arrives as Markdown, into plain prose and pipe tables."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from core.evidence.cutting import pipe_table
from core.evidence.marks import MARKS

# The parser is slow on odd text. What lies past these limits is left as typed.
MOST_LINES = 10_000
MOST_STEPS = 80_000
_STEPS_FOR_A_BLOCK = 3
# From a depth of 20, the parser would drop the rest of the page.
_DEEPEST = 12
_LONGEST_LINK_TEXT = 2000

# Blanks to fill in, __init__, and ``quotation marks'' of this kind.
_LITERAL = re.compile(r"\*{7,}|_{7,}|__[a-z]+__|\[{4,}|``(?![^`]{0,300}`[^`])")
_EMPHASIS = re.compile(r"[*_]+")
_BROKEN_LINK = re.compile(r"\]\(\S*")
_NOT_A_QUOTE = re.compile(r">(?:>*[^\s>]|>>| ?[-−$€£]?\.?\d)")
_OPENS_A_FIGURE = re.compile(r"[$€£]?\.?\d")
_OPERAND = re.compile(r"[A-Za-z0-9()]{2}")
_FOOTNOTE_ADDRESS = re.compile(r"#.{0,20}(?:cite|note|fn|ref)", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_BREAK_BETWEEN_DIGITS = re.compile(r"(?<=\d) *\n\s*(?=\d)")
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d\b)[-−+]?[$€£]?\d[\d,.]*(?: ?(?:[%$€£]|[a-z]{1,8}))?")
_ENDS_A_WORD = re.compile(r"[\w.,%)\"”]")
_PICTURE_NUMBER = re.compile(r"^Image(?: \d+)?(?:: |$)", re.IGNORECASE)


def plain_page(markdown: str) -> str:
    """Text with no Markdown in it comes back exactly as it was."""
    lines = markdown.replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    reader = _Reader()
    blocks = [*reader.blocks("\n".join(lines[:MOST_LINES])), *lines[MOST_LINES:]]
    return "\n\n".join(filter(str.strip, blocks)) if reader.found_markup else markdown


class _Parser(MarkdownIt):
    """Addresses are thrown away, so none needs encoding, and no kind is unsafe."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


class _Reader:
    def __init__(self) -> None:
        self.found_markup = False
        self._steps_left = MOST_STEPS
        self._parser = parser = _Parser("commonmark", {"html": False})
        parser.disable(["reference", "newline"])
        parser.block.ruler.before("table", "limit", self._limit_block)
        parser.block.ruler.before("table", "rows", _read_rows, {"alt": ["paragraph"]})
        parser.block.ruler.at("blockquote", _read_quote, {"alt": ["paragraph", "list"]})
        parser.inline.ruler.before("text", "limit", self._limit_inline)

    def blocks(self, markdown: str) -> Iterator[str]:
        tokens: list[Token] = []
        self._parser.block.parse(markdown, self._parser, {}, tokens)
        bullet = ""
        for token in tokens:
            self.found_markup |= token.type in ("heading_open", "blockquote_open", "fence", "rows")
            if token.type == "list_item_open":
                bullet += f"{token.info}{token.markup} "
            elif token.type == "rows":
                yield self._table(token.content)
            elif token.content:
                text = self._inline(token.content) if token.type == "inline" else token.content
                # A sentence ends before "*" but not "+", which before a figure may be its sign.
                bullet = bullet if _OPENS_A_FIGURE.match(text) else bullet.replace("+", "*")
                yield bullet + text.rstrip() if text.strip() else ""
                bullet = ""
            elif token.type == "list_item_close":
                # What looks like an empty item may be the "1990." that ends a sentence.
                yield bullet.strip("-*+ ")
                bullet = ""

    def _table(self, lines: str) -> str:
        header, *body = [self._cells(line) for line in lines.split("\n")]
        rows = [row for row in (header, *body) if any(row)]
        title = ""
        if not any(header) and len(rows) > 2 and rows[0][0] and not any(rows[0][1:]):
            title = f"{rows.pop(0)[0]}\n\n"
        table = pipe_table(rows)
        if not any(header) and "\n|---" in table and any(map(_AMOUNT.fullmatch, rows[0])):
            # Figures taken for a header would be missing from a total.
            first, rule, rest = table.split("\n", 2)
            table = "\n".join([rule.replace("---", "  "), rule, first, rest])
        return title + table

    def _cells(self, line: str) -> list[str]:
        cells = (self._inline(_LINE_BREAK.sub("\n", one), in_cell=True) for one in _split(line))
        # With only a space between them, 100 and 200 would be read as 100,200.
        return [_BREAK_BETWEEN_DIGITS.sub("; ", cell).replace("\n", " ") for cell in cells]

    def _inline(self, markdown: str, *, in_cell: bool = False) -> str:
        markdown = markdown.strip()
        if self._steps_left < 0 or not markdown:
            return markdown
        self._steps_left -= 1
        text = _text(self._parser.inline.parse(markdown, self._parser, {}, []), in_cell)
        self.found_markup |= text != markdown
        return text.strip()

    def _limit_block(self, state: StateBlock, start: int, end: int, silent: bool) -> bool:
        self._steps_left -= _STEPS_FOR_A_BLOCK
        is_past = self._steps_left < MOST_STEPS // 2 or state.level > _DEEPEST
        return is_past and rules_block.paragraph(state, start, end, silent)

    def _limit_inline(self, state: StateInline, silent: bool) -> bool:
        self._steps_left -= 1
        text, at, end = state.src, state.pos, state.posMax
        if self._steps_left < 0:
            return _take_as_typed(state, end, silent)
        if literal := _LITERAL.match(text, at, end):
            return _take_as_typed(state, literal.end(), silent)
        if text[at] in "![" and text.find("](", at, at + _LONGEST_LINK_TEXT) < 0:
            return _take_as_typed(state, at + 1, silent)
        if marks := _EMPHASIS.match(text, at, end):
            self._steps_left -= len(marks[0])
        elif broken := _BROKEN_LINK.match(text, at, end):
            # The parser has just read all this in search of the address's end.
            self._steps_left -= len(broken[0]) // 10
        return False


def _take_as_typed(state: StateInline, end: int, silent: bool) -> bool:
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def _read_rows(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The parser's own rule drops extra cells, and takes the prose under a table for rows."""
    is_table = rules_block.table(state, start, end, True)
    if is_table and not silent:
        state.line = start + 2
        while state.line < end and "|" in getLine(state, state.line):
            if _starts_another_table(state, start, end):
                break
            state.line += 1
        rows = (getLine(state, at) for at in (start, *range(start + 2, state.line)))
        state.push("rows", "", 0).content = "\n".join(rows)
    return is_table


def _starts_another_table(state: StateBlock, start: int, end: int) -> bool:
    """A row of dashes may as well be a row with no values, or a line drawn above a total."""
    if not rules_block.table(state, state.line, end, True):
        return False
    is_a_rule = "--" in getLine(state, state.line + 1) or "--" not in getLine(state, start + 1)
    return is_a_rule and not any(map(_AMOUNT.fullmatch, _split(getLine(state, state.line))))


def _split(row: str) -> list[str]:
    return [cell.strip() for cell in escapedSplit(row.strip().removeprefix("|").removesuffix("|"))]


def _read_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Without its sign, "> 50% of voters" would say something else."""
    if _NOT_A_QUOTE.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    # Looking past the last marked line for more of each quote would take quadratic time.
    last = start + 1
    while not silent and last < end and getLine(state, last).startswith(">"):
        last += 1
    line_max, state.lineMax = state.lineMax, last
    is_quote = rules_block.blockquote(state, start, last, silent)
    state.lineMax = line_max
    return is_quote


def _text(tokens: Sequence[Token], in_cell: bool) -> str:
    parts = [""]
    opened: list[tuple[int, Token]] = []
    pictures = []
    for at, token in enumerate(tokens):
        after = tokens[at + 1].content[:1] if at + 1 < len(tokens) else ""
        if token.nesting > 0:
            opened.append((len(parts), token))
        elif token.nesting < 0:
            start, opening = opened.pop()
            before, inner = parts[start - 1][-1:], "".join(parts[start:])
            if opening.type == "link_open":
                inner = _link_text(opening, inner, before, in_cell)
            elif _is_arithmetic(before, token.markup, after):
                inner = f"{token.markup}{inner}{token.markup}"
            parts[start:] = [inner]
        elif token.type == "hardbreak":
            parts.append("\n")
        elif token.type == "image":
            pictures.append(_PICTURE_NUMBER.sub("", token.content))
            if parts[-1][-1:].isdecimal() and after.isdecimal():
                parts.append(f" {pictures[-1]} " if pictures[-1] else " ")
        elif token.content:
            parts.append(token.content)
    text = "".join(parts)
    # A tick or a flag may be all that a cell has to say.
    return " ".join(pictures) if in_cell and not text.strip() else text


def _is_arithmetic(before: str, marks: str, after: str) -> bool:
    """ "2*3*4" is a product, and must not become 234."""
    if before.isdecimal() or (marks == "*" and after.isdecimal()):
        return True
    return _OPERAND.fullmatch(before + after) is not None and (before, after) != ("(", ")")


def _link_text(link: Token, text: str, before: str, in_cell: bool) -> str:
    address = str(link.attrs["href"])
    if link.markup == "autolink":
        return text if address.startswith("http") else f"<{text}>"
    mark = text if text.startswith("[") else f"[{text}]"
    is_numbered = re.fullmatch(MARKS, mark) is not None
    is_to_note = _FOOTNOTE_ADDRESS.search(address) is not None
    if in_cell and not before and mark != text:
        return text
    if (is_numbered and (is_to_note or _ENDS_A_WORD.match(before))) or (
        mark == text and is_to_note
    ):
        # With a mark beside it, a cell would no longer be a number.
        return "" if in_cell else mark
    return text
