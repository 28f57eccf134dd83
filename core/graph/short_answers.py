"""A short answer cites nothing, so it stands only on the verified summary."""

import re
from collections.abc import Sequence

from core.evidence.attribution import wrong_owner
from core.evidence.dates import days_in, has_day
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.inferences import own_side
from core.evidence.language import guess_language
from core.evidence.mismatch import find_mismatch
from core.evidence.name_presence import unsupported_name
from core.evidence.negation import is_negated, may_deny
from core.evidence.overlap import missing_terms, wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.results import without_results
from core.evidence.text import STOP_WORDS, terms, words
from core.evidence.vocabulary import opposites
from core.graph.citations import Cited
from core.graph.findings import quote_as_evidence
from core.graph.rivals import of_a_rival
from core.graph.stock import Stock
from core.graph.suspects import Claimed, is_likely_anothers
from core.records.answer import Draft, Sentence
from core.records.evidence import Computation, Evidence, Source

_LEAST_SHARE_OF_A_REWORDING = 0.5
_YES_OR_NO = re.compile(r"(yes|no)(?:[,.:;]|$)")
_A_LIMIT = re.compile(r"\bnot? \w+ than\b")


def confirmed(short_answer: str | None, summary: Sequence[Sentence]) -> str | None:
    """It, if the summary says it in the same words."""
    if not short_answer or not summary:
        return None
    stated = " ".join(sentence.text for sentence in summary)
    if _is_yes_or_no(short_answer):
        return None if _opens_the_other_way(short_answer, stated) else short_answer
    says_it = short_answer in stated or (
        wording_share(short_answer, stated) == 1
        and not wrong_owner(short_answer, _as_a_quote(stated), ())
    )
    return short_answer if says_it and not _differs(short_answer, stated) else None


def as_a_claim(short_answer: str | None, summary: Sequence[Cited], question: str) -> Cited | None:
    """For the checker, where it is in other words but has no figure, name or denial of its own."""
    sentences = [one.sentence for one in summary]
    if not short_answer or _is_yes_or_no(short_answer) or confirmed(short_answer, sentences):
        return None
    evidence = list({item.id: item for one in summary for item in one.evidence}.values())
    sums = list({item.id: item for one in summary for item in one.computations}.values())
    stated = " ".join(one.text for one in sentences)
    rest = _without_results_in_full(short_answer, sums, stated)
    is_related = rest != short_answer or (
        wording_share(short_answer, stated) >= _LEAST_SHARE_OF_A_REWORDING
    )
    if not (evidence and is_related) or _differs(rest, stated):
        return None
    closest = max(sentences, key=lambda one: wording_share(short_answer, one.text)).text
    if _is_turned(short_answer, closest) or find_mismatch(rest, _as_a_quote(stated)):
        return None
    statement = f"In short, the answer to “{question}” is: {short_answer}"
    return Cited(Sentence(text=short_answer, kind="inference"), statement, evidence, sums)


def less_a_rivals_answer(draft: Draft, stock: Stock) -> Draft:
    """A summary on two things has both their figures, and the short answer may take either."""
    if not (draft.short_answer and draft.summary[1:]):
        return draft
    ids = (one for sentence in draft.summary for one in sentence.evidence_ids)
    evidence = [stock.evidence[one] for one in ids if one in stock.evidence]
    is_the_openings = not unsupported_figure(draft.short_answer, draft.summary[0].text)
    about = [] if is_the_openings else [stock.question]
    stated = [one for sentence in draft.summary for one in find_figures(sentence.text)]
    chosen = (
        one
        for one in find_figures(draft.short_answer)
        if stock.lines_giving(one, evidence)
        and any(one.same_kind(other) and not one.follows_from(other) for other in stated)
    )
    is_wrong = evidence and (
        of_a_rival(stock, draft.short_answer, about, evidence)
        or any(is_likely_anothers(stock, Claimed(one, about, evidence)) for one in chosen)
    )
    return draft.model_copy(update={"short_answer": None}) if is_wrong else draft


def _without_results_in_full(short_answer: str, sums: Sequence[Computation], stated: str) -> str:
    """The summary may round one, or put a share in words. But €700 is no $700, and no 700%."""
    shares = [one for one in sums if "/" in one.expression or "percent" in one.expression]

    def is_a_result(figure: Figure) -> bool:
        if figure.measure == "percent":
            return without_results(figure.text, shares) != figure.text
        is_stated = any(rounded.follows_from(figure) for rounded in find_figures(stated))
        return is_stated and without_results(figure.text, sums) != figure.text

    return without_figures(short_answer, filter(is_a_result, find_figures(short_answer)))


def _as_a_quote(stated: str) -> list[Evidence]:
    return [quote_as_evidence(Source(source_id="summary", title=""), stated, stated, 1)]


def _is_yes_or_no(short_answer: str) -> bool:
    return short_answer.lower().rstrip(".") in ("yes", "no")


def _opens_the_other_way(short_answer: str, stated: str) -> bool:
    ours, theirs = (_YES_OR_NO.match(one.lower()) for one in (short_answer, stated))
    return bool(ours and theirs and ours[1] != theirs[1])


def _is_turned(short_answer: str, sentence: str) -> bool:
    """By a denial, an opposite, or a name that only stands beyond the sentence's "than"."""
    ours, theirs = set(terms(short_answer)), set(terms(sentence))
    return (
        may_deny(_A_LIMIT.sub("", short_answer)) != may_deny(_A_LIMIT.sub("", sentence))
        or any(opposites(one) & (theirs - ours) for one in ours - theirs)
        or _has_a_new_name(own_side(short_answer), own_side(_A_LIMIT.sub("", sentence)))
    )


def _differs(short_answer: str, stated: str) -> bool:
    days = days_in(short_answer).values()
    return bool(
        _opens_the_other_way(short_answer, stated)
        or unsupported_figure(short_answer, stated)
        or (days_in(stated) and not all(has_day(stated, day) for day in days))
        or _has_a_new_name(short_answer, stated)
        or (is_negated(short_answer) and not is_negated(stated))
    )


def _has_a_new_name(short_answer: str, stated: str) -> bool:
    # German gives every noun a capital, and an ending for its case.
    if guess_language(stated) == "de":
        return bool(missing_terms(" ".join(filter(str.istitle, short_answer.split())), stated))
    return bool(unsupported_name(short_answer, stated, set(words(short_answer)) - STOP_WORDS))
