"""Where a claim repeats a sentence of its source, but for a name or a figure."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from core.evidence.figures import find_figures
from core.evidence.names import Mentions
from core.evidence.text import STOP_WORDS, sentences, words

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_FEWEST_WORDS_AROUND = 4
_LONGEST_SENTENCE_WORDS = 200


def replaced_name(claim: str, source: str) -> tuple[str, str] | None:
    """The claim's name, and the other that the source has between the same words."""
    for ours, theirs, sentence in _replacements(claim, source):
        are_names = _is_name(ours) and _is_name(theirs)
        if are_names and not (Mentions(sentence).holds(ours) or Mentions(claim).holds(theirs)):
            return ours, theirs
    return None


def replaced_figure(claim: str, source: str) -> tuple[str, str] | None:
    """The claim's figure, and the other that the source has between the same words."""
    for ours, theirs, sentence in _replacements(claim, source):
        if ours[0].isdigit() and theirs[0].isdigit():
            claimed = [one for one in find_figures(claim) if ours.split()[0] in one.text]
            quoted = find_figures(sentence)
            if claimed and not any(
                one.hedge or one.follows_from(other) for one in claimed for other in quoted
            ):
                return ours, theirs
    return None


def _replacements(claim: str, source: str) -> Iterator[tuple[str, str, str]]:
    """In the sentence that has the most of the claim's pairs of words."""
    pairs = set(pairwise(words(claim)))
    sentence = max(
        sentences(source), key=lambda one: len(pairs.intersection(pairwise(words(one)))), default=""
    )
    ours, theirs = (_TOKEN.findall(text)[:_LONGEST_SENTENCE_WORDS] for text in (claim, sentence))
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    for at, (kind, start, end, their_start, their_end) in enumerate(edits):
        beside = edits[max(0, at - 1) : at] + edits[at + 1 : at + 2]
        if kind == "replace" and sum(one[2] - one[1] for one in beside) >= _FEWEST_WORDS_AROUND:
            yield " ".join(ours[start:end]), " ".join(theirs[their_start:their_end]), sentence


def _is_name(text: str) -> bool:
    return all(word[0].isupper() for word in text.split()) and text.lower() not in STOP_WORDS
