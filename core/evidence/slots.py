"""Where a claim repeats a sentence of its source, but for one word, name or figure."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from itertools import pairwise

from core.evidence.names import Mentions
from core.evidence.overlap import missing_terms
from core.evidence.presence import unsupported_figure
from core.evidence.text import STOP_WORDS, sentences, stem, terms, words
from core.evidence.vocabulary import FILLER, OPENING_ADVERBS, alike

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_FEWEST_WORDS_AROUND = 4
_LONGEST_SENTENCE_WORDS = 200
# Before a pronoun, or as in "Remarkably," and "Measured by", the first word is no subject.
_OPENS_WITH_ASIDE = re.compile(
    r"\W*(?:\w{5,}ly,|\w+,? (?:it|s?he|they|this)\b|\w{3,}ed (?:by|in|with|at|on|as|to)\b)"
)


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


def replaces_first_or_last_word(claim: str, sentence: str, source: str) -> bool:
    """`sentence` is the one of the source's that is most like the claim."""
    return _has_other_subject(claim, sentence, source) or _has_other_ending(claim, sentence, source)


def name_in_first_slot(claim: str, quotes: str, known_names: Collection[str]) -> list[str]:
    """The claim's first word, if a quote has a name in its place: so it is a name too."""
    opening = words(claim)[:3]
    if len(opening) < 3 or opening[0] in OPENING_ADVERBS or _OPENS_WITH_ASIDE.match(claim):
        return []
    if opening[1].isdecimal():  # "Version 4.2", for "Elm 4.2".
        return []
    in_its_place = (
        word
        for quoted in map(words, sentences(quotes))
        for at, word in enumerate(quoted)
        if quoted[at + 1 : at + 3] == opening[1:]
    )
    return opening[:1] if any(word in known_names for word in in_its_place) else []


def _has_other_subject(claim: str, sentence: str, source: str) -> bool:
    """“Lisbon has a pier” for “Porto has a pier”, where nothing shows that either is a name."""
    ours, theirs = words(claim)[:3], words(sentence)[:3]
    return (
        len(ours) == 3
        and ours[1:] == theirs[1:]
        and _is_replaced(ours[0], theirs[0], claim, source)
    )


def _has_other_ending(claim: str, sentence: str, source: str) -> bool:
    """“Built of steel” for “built of stone”."""
    *lead_up, last = words(claim)[-4:] or [""]
    theirs = re.search(rf"\b{' '.join(lead_up)} (\w+)", " ".join(words(sentence)))
    return len(lead_up) == 3 and theirs is not None and _is_replaced(last, theirs[1], claim, source)


def _is_replaced(ours: str, theirs: str, claim: str, source: str) -> bool:
    return (
        ours.isalpha()
        and not theirs.isdigit()
        and not Mentions(theirs).holds(ours)
        and bool(missing_terms(ours, source) and missing_terms(theirs, claim))
        and not alike(stem(ours)) & {*FILLER, *terms(source)}
    )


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
