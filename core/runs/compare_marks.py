"""Two answers, each with the words marked that the other lacks."""

import re
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from core.evidence.markup import answer_parser
from core.evidence.text import sentence_spans
from core.records.base import Record

# A citation with the space before it, a character of an unspaced script, a word, or a sign.
_TOKEN = re.compile(
    r"\s*\[\d+\]|[\u3040-\u30ff\u3400-\u9fff]|[^\s\[\u3040-\u30ff\u3400-\u9fff.,;:!?。]+|\s+|."
)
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


def _lines(answer: str) -> list[tuple[bool, list[str]]]:
    """Whether each line is a heading, and its sentences, each with its citations."""
    texts: list[tuple[bool, str]] = []
    tokens = answer_parser().parse(answer)
    for at, token in enumerate(tokens):
        if token.type != "inline":
            continue
        text = "".join(
            {"citation": f"[{child.content}]", "softbreak": " "}.get(child.type, child.content)
            for child in token.children or []
        )
        if tokens[at - 2].type in ("td_close", "th_close"):
            texts[-1] = (False, f"{texts[-1][1]} | {text}")
        else:
            texts.append((tokens[at - 1].type == "heading_open", text))
    return [(heading, _sentences(text)) for heading, text in texts]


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
