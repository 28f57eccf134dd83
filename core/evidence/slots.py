"""Where a claim repeats a sentence of its source, but for a name or a figure."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

from core.evidence.names import Mentions
from core.evidence.presence import unsupported_figure
from core.evidence.text import STOP_WORDS, sentences, words
from core.evidence.vocabulary import OPENING_ADVERBS

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_FEWEST_WORDS_AROUND = 4
_LONGEST_SENTENCE_WORDS = 200


def replaces_a_name(claim: str, source: str) -> bool:
    """Whether the source has another name between the same words."""
    return _are_other_names(claim, *_only_replacement(claim, source))


def replaced_name_or_figure(claim: str, source: str) -> tuple[str, str] | None:
    """The claim's, and the other that the source has between the same words."""
    ours, theirs, sentence = _only_replacement(claim, source)
    if ours[:1].isdigit() and theirs[:1].isdigit():
        differ = ours.split()[0] in (unsupported_figure(claim, sentence) or "")
    else:
        differ = _are_other_names(claim, ours, theirs, sentence)
    return (ours, theirs) if differ else None


def _are_other_names(claim: str, ours: str, theirs: str, sentence: str) -> bool:
    are_names = _is_name(ours) and _is_name(theirs)
    return are_names and not (Mentions(sentence).holds(ours) or Mentions(claim).holds(theirs))


def _only_replacement(claim: str, source: str) -> tuple[str, str, str]:
    """The two wordings and the source's sentence, or blanks.

    A sentence that differs in two places is as likely about another thing, with its own figure.
    """
    pairs = set(pairwise(words(claim)))
    sentence = max(
        sentences(source), key=lambda one: len(pairs.intersection(pairwise(words(one)))), default=""
    )
    ours, theirs = (_TOKEN.findall(text)[:_LONGEST_SENTENCE_WORDS] for text in (claim, sentence))
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    replacing = [at for at, edit in enumerate(edits) if edit[0] == "replace"]
    if len(replacing) != 1:
        return "", "", ""
    [at] = replacing
    beside = edits[max(0, at - 1) : at] + edits[at + 1 : at + 2]
    if sum(end - start for _, start, end, *_ in beside) < _FEWEST_WORDS_AROUND:
        return "", "", ""
    _, start, end, their_start, their_end = edits[at]
    return " ".join(ours[start:end]), " ".join(theirs[their_start:their_end]), sentence


def _is_name(text: str) -> bool:
    return (
        text[:1].isupper()
        and all(word[0].isupper() for word in text.split())
        and text.lower() not in STOP_WORDS | OPENING_ADVERBS
    )
