"""Two answers, each with the words marked that the other lacks."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from markdown_it.token import Token

from core.evidence.markup import answer_parser
from core.evidence.text import sentence_spans
from core.records.base import Record

# A citation with the space before it, a character of an unspaced script, a word, or a sign.
_TOKEN = re.compile(
    r"\s*\[\d+\]|[\u3040-\u30ff\u3400-\u9fff]|[^\s\[\u3040-\u30ff\u3400-\u9fff.,;:!?。]+|\s+|."
)
_BETWEEN_CELLS = " | "
_CITATION = re.compile(r"\s*\[\d+\]")
# Below this, two sentences are different ones, and marking shared words would only confuse.
_LOWEST_LIKENESS_OF_AN_EDIT = 0.6


class Piece(Record):
    text: str
    """Plain text, with citations as [n]."""
    changed: bool = False


class MarkedLine(Record):
    """A heading, paragraph, list item or table row of an answer."""

    heading: bool = False
    pieces: list[Piece]


def mark_answers(answer_a: str, answer_b: str) -> tuple[list[MarkedLine], list[MarkedLine]]:
    lines_a, lines_b = _lines(answer_a), _lines(answer_b)
    return _mark_against(lines_a, lines_b), _mark_against(lines_b, lines_a)


def marked_tokens(answer: str, lines: Sequence[MarkedLine], tag: str) -> list[Token]:
    """The parsed answer, tables and lists intact, with `tag` around what `lines` has changed."""
    tokens = answer_parser().parse(answer)
    for (_, cells), line in zip(_cells_by_line(tokens), lines, strict=True):
        changes = (piece.changed for piece in line.pieces for _ in piece.text)
        for cell in cells:
            cell.children = list(_tagged(cell.children or [], changes, tag))
            for _ in _BETWEEN_CELLS:
                next(changes, None)
    return tokens


def _tagged(tokens: Sequence[Token], changes: Iterator[bool], tag: str) -> Iterator[Token]:
    """`changes` has one entry for each character."""
    for token in tokens:
        flagged = [(character, next(changes)) for character in _text(token)]
        if token.type == "text":
            parts = [
                (token.copy(content="".join(character for character, _ in group)), changed)
                for changed, group in groupby(flagged, lambda pair: pair[1])
            ]
        else:
            parts = [(token, any(changed for _, changed in flagged))]
        for part, changed in parts:
            if changed:
                yield from (Token(f"{tag}_open", tag, 1), part, Token(f"{tag}_close", tag, -1))
            else:
                yield part


def _cells_by_line(tokens: Sequence[Token]) -> list[tuple[bool, list[Token]]]:
    """Whether each line is a heading, and its text: one token, or one for each cell of a row."""
    lines: list[tuple[bool, list[Token]]] = []
    for at, token in enumerate(tokens):
        if token.type != "inline":
            continue
        if tokens[at - 2].type in ("td_close", "th_close"):
            lines[-1][1].append(token)
        else:
            lines.append((tokens[at - 1].type == "heading_open", [token]))
    return lines


def _text(token: Token) -> str:
    if token.type == "inline":
        return "".join(map(_text, token.children or []))
    return {"citation": f"[{token.content}]", "softbreak": " "}.get(token.type, token.content)


def _lines(answer: str) -> list[tuple[bool, list[str]]]:
    """Whether each line is a heading, and its sentences, each with its citations."""
    return [
        (heading, _sentences(_BETWEEN_CELLS.join(map(_text, cells))))
        for heading, cells in _cells_by_line(answer_parser().parse(answer))
    ]


def _sentences(text: str) -> list[str]:
    without_citations = _CITATION.sub(lambda match: " " * len(match[0]), text)
    cuts = [0, *(start for start, _ in sentence_spans(without_citations)[1:]), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _mark_against(
    lines: list[tuple[bool, list[str]]], other_lines: list[tuple[bool, list[str]]]
) -> list[MarkedLine]:
    own = {_words(sentence) for _, sentences in lines for sentence in sentences}
    others = {_words(sentence) for _, sentences in other_lines for sentence in sentences}
    rewritten = sorted(others - own)
    marked = []
    for heading, sentences in lines:
        flagged: list[tuple[str, bool]] = []
        for sentence in sentences:
            kept = _words(sentence) in others
            flagged += [(sentence, False)] if kept else _flag_new_words(sentence, rewritten)
        pieces = [
            Piece(text="".join(text for text, _ in group), changed=changed)
            for changed, group in groupby(flagged, lambda pair: pair[1])
        ]
        marked.append(MarkedLine(heading=heading, pieces=pieces))
    return marked


def _words(sentence: str) -> tuple[str, ...]:
    """Citations are left out: a new source renumbers them without changing what is said."""
    return tuple(filter(_is_word, _TOKEN.findall(sentence)))


def _is_word(token: str) -> bool:
    return not token.isspace() and not _CITATION.fullmatch(token)


def _flag_new_words(sentence: str, candidates: list[tuple[str, ...]]) -> list[tuple[str, bool]]:
    words = _words(sentence)
    matchers = (SequenceMatcher(None, other, words, autojunk=False) for other in candidates)
    likely = (m for m in matchers if m.quick_ratio() >= _LOWEST_LIKENESS_OF_AN_EDIT)
    closest = max(likely, key=SequenceMatcher.ratio, default=None)
    if closest is None or closest.ratio() < _LOWEST_LIKENESS_OF_AN_EDIT:
        return [(sentence, True)]
    shared = {m.b + step for m in closest.get_matching_blocks() for step in range(m.size)}
    is_new = [at not in shared for at in range(len(words))] + [False]
    flagged, seen = [], 0
    for token in _TOKEN.findall(sentence):
        if _is_word(token):
            flagged.append((token, is_new[seen]))
            seen += 1
        else:
            flagged.append((token, is_new[seen - 1] and is_new[seen]))
    return flagged
