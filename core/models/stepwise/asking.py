"""Putting a question to a small model: a few sentences go in, and code decides what stands."""

import re
from collections.abc import Sequence
from typing import Protocol

from core.evidence.figures import find_figures
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import estimate_tokens, keywords
from core.models.stepwise.candidates import ORDINAL, candidates
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.links import outermost, split_link
from core.models.stepwise.matching import Found, Match, best_sentence, share_held
from core.models.stepwise.rewording import in_plain_form
from core.models.stepwise.spotting import fits_type, sentence_subject, with_qualifiers, with_region
from core.models.stepwise.subjects import in_full, subject_of
from core.records.evidence import Passage
from core.records.roles import ReadRequest

# The share of a question's words that must surround a model's answer: of all, and less its names.
_LEAST_SHARE, _LEAST_ASKED = 0.55, 0.3
_LEAST_SHARE_OF_A_CHAIN = 0.75
_CLOSE_TO_BEST = 0.2
# Each further sentence is more likely to mislead the model than to hold the answer.
_MOST_SENTENCES, _MOST_TOKENS = 3, 210
_MOST_WORDS_ADDED = 3
_PRONUNCIATION = re.compile(r"\s*\([^()]*[^\0-\u024f\u2010-\u201f][^()]*\)")


class SmallModel(Protocol):
    def extract(
        self, question: str, passages: Sequence[Passage], choices: Sequence[str] = ()
    ) -> str | None:
        """A few words that answer it, if any do. The best passage comes first."""

    def confirms(self, claim: str, passages: Sequence[Passage]) -> bool: ...


def ask(model: SmallModel, request: ReadRequest, matches: list[Match]) -> Found | None:
    question = request.sub_question
    good = [one for one in matches if one.share >= _LEAST_SHARE and one.asks_share >= _LEAST_ASKED]
    shown = _worth_showing(question, good)
    if not shown and _opens_a_chain(request):
        # A wrong name here is seldom a wrong answer, since the next link finds nothing for it.
        own = [one for one in matches if holds_phrase(question, subject_of(one.passage))]
        shown = _worth_showing(question, own)
    if not shown:  # No answer could stand, so asking would only cost time.
        return None
    named = shown if _wants_a_name(question) else []
    choices = [text for match in named for text in candidates(question, match)]
    choices = [text for text in choices if not holds_phrase(request.question, text)]
    answer = model.extract(question, excerpts(shown), list(dict.fromkeys(choices)))
    if not answer or (request.earlier_steps and holds_phrase(request.question, answer)):
        return None
    if found := if_it_stands(question, answer, shown):
        return found
    # It saw an answer here, but copied the title or the question in its place.
    subject = sentence_subject(question, shown[0])
    return (subject, shown[:1]) if subject else None


def _opens_a_chain(request: ReadRequest) -> bool:
    link = split_link(in_plain_form(request.question))
    return link is not None and link.inner.lower() == request.sub_question.lower()


def if_it_stands(question: str, answer: str, shown: list[Match]) -> Found | None:
    if not fits_type(question, answer):
        return None
    holders = [match for match in shown if holds_phrase(match.sentence, answer)] or [
        match for match in shown if wording_share(answer, match.sentence) == 1
    ]
    holder = next((match for match in holders if _speaks_to(question, match)), None)
    if holder is None:
        return None
    answer = _completed(question, answer, holder.sentence)
    return None if _only_repeats(question, answer, holder.passage) else (answer, [holder])


def excerpts(matches: Sequence[Match]) -> list[Passage]:
    """Each passage once, cut down to its sentences among these."""
    cut = []
    for passage in {match.passage.id: match.passage for match in matches}.values():
        own = {match.sentence for match in matches if match.passage.id == passage.id}
        text = " ".join(sorted(own, key=passage.text.find))
        cut.append(passage.model_copy(update={"text": _PRONUNCIATION.sub(_keep_dates, text)}))
    return cut


def _keep_dates(brackets: re.Match[str]) -> str:
    return brackets[0] if re.search(r"\d{3}", brackets[0]) else ""


def _worth_showing(question: str, good: list[Match]) -> list[Match]:
    if answer_type(question) in ("date", "number"):
        good = [match for match in good if find_figures(ORDINAL.sub("", match.sentence))]
    elif _wants_a_name(question):
        good = [match for match in good if candidates(question, match)]
    good = sorted(good, key=lambda match: -_promise(match))
    good = [match for match in good if _promise(match) >= _promise(good[0]) - _CLOSE_TO_BEST]
    if good and good[0].link and (linking := best_sentence(question, good[0])):
        good.insert(1, linking)
    shown: dict[str, Match] = {}
    for match in good:
        size = estimate_tokens(" ".join([*shown, match.sentence]))
        if len(shown) < _MOST_SENTENCES and (not shown or size <= _MOST_TOKENS):
            shown.setdefault(match.sentence, match)
    return list(shown.values())


def _wants_a_name(question: str) -> bool:
    """ "Who built it?" may be answered by "the miners", but "Who is the ...?" may not."""
    return answer_type(question) == "name" and not re.match(r"Whom? (?!is|was)", question)


def _promise(match: Match) -> float:
    return (2 * match.share + match.asks_share) / 3


def _speaks_to(question: str, match: Match) -> bool:
    """Asked for "the head of the bank that ...", a small model is apt to name the bank."""
    outer = outermost(question)
    said = f"{match.passage.title}\n\n{match.surroundings}"
    if outer == question or not keywords(outer):
        return True
    return share_held(outer, said) > 0.5 and match.share >= _LEAST_SHARE_OF_A_CHAIN


def _only_repeats(question: str, answer: str, passage: Passage) -> bool:
    if wording_share(answer, question) == 1:
        return True
    is_subject = any(wording_share(name, answer) == 1 for name in find_names(question, known=()))
    return is_subject and wording_share(answer, passage.title) == 1


def _runs_on(answer: str, whole: str) -> bool:
    """In a flattened table or before a work's title, capitals go on past the end of a name."""
    added = len(keywords(whole.partition(",")[0])) - len(keywords(answer))
    return added > _MOST_WORDS_ADDED or bool(
        re.search(rf"{re.escape(answer)}(?:['’]s| From) ", whole)
    )


def _completed(question: str, answer: str, sentence: str) -> str:
    """A small model often stops part-way through a name or a list."""
    if find_names(answer) == [answer]:
        # After an initial, the next capital may well start a sentence.
        whole = answer if re.search(r" [A-Z]$", answer) else in_full(answer, sentence)
        if _runs_on(answer, whole):
            return answer
        return with_region(whole, sentence) if re.search(r"(?i)^where|place", question) else whole
    counted = re.search(r"\b[Hh]ow many (\w+)", question)
    if counted and holds_phrase(sentence, f"{answer} {counted[1]}"):
        return f"{answer} {counted[1]}"
    return with_qualifiers(answer, sentence)
