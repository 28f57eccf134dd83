"""A short answer cites nothing, so it stands only on the verified summary."""

import re
from collections.abc import Sequence

from core.evidence.language import guess_language
from core.evidence.name_presence import unsupported_name
from core.evidence.negation import is_negated
from core.evidence.overlap import missing_terms, wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.results import without_results
from core.evidence.text import STOP_WORDS, words
from core.graph.citations import Cited
from core.records.answer import Sentence

_LEAST_SHARE_OF_A_REWORDING = 0.5


def confirmed(short_answer: str | None, summary: Sequence[Sentence]) -> str | None:
    """It, if the summary says it in the same words."""
    if not short_answer or not summary:
        return None
    stated = " ".join(sentence.text for sentence in summary)
    if _is_yes_or_no(short_answer):
        opening = re.match(r"(yes|no)[,.:;]", stated.lower())
        return None if opening and opening[1] != short_answer.lower().rstrip(".") else short_answer
    says_it = short_answer in stated or wording_share(short_answer, stated) == 1
    return short_answer if says_it and not _differs(short_answer, stated) else None


def as_a_claim(short_answer: str | None, summary: Sequence[Cited], question: str) -> Cited | None:
    """For the checker, where it is in other words but has no figure, name or denial of its own."""
    sentences = [one.sentence for one in summary]
    if not short_answer or _is_yes_or_no(short_answer) or confirmed(short_answer, sentences):
        return None
    evidence = list({item.id: item for one in summary for item in one.evidence}.values())
    sums = list({item.id: item for one in summary for item in one.computations}.values())
    stated = " ".join(one.text for one in sentences)
    # The summary may round a result that this gives in full.
    rest = without_results(short_answer, sums)
    is_related = rest != short_answer or (
        wording_share(short_answer, stated) >= _LEAST_SHARE_OF_A_REWORDING
    )
    if not (evidence and is_related) or _differs(rest, stated):
        return None
    statement = f"In short, the answer to “{question}” is: {short_answer}"
    return Cited(Sentence(text=short_answer, kind="inference"), statement, evidence, sums)


def _is_yes_or_no(short_answer: str) -> bool:
    return short_answer.lower().rstrip(".") in ("yes", "no")


def _differs(short_answer: str, stated: str) -> bool:
    return bool(
        unsupported_figure(short_answer, stated)
        or _has_a_new_name(short_answer, stated)
        or (is_negated(short_answer) and not is_negated(stated))
    )


def _has_a_new_name(short_answer: str, stated: str) -> bool:
    # German gives every noun a capital, and an ending for its case.
    if guess_language(stated) == "de":
        return bool(missing_terms(" ".join(filter(str.istitle, short_answer.split())), stated))
    return bool(unsupported_name(short_answer, stated, set(words(short_answer)) - STOP_WORDS))
