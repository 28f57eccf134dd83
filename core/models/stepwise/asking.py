"""Putting a question to a small model: a few sentences go in, and code decides what stands."""

import re
from collections.abc import Sequence
from typing import Protocol

from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import keywords, terms
from core.models.stepwise.backtracking import is_second_try, pages_ahead, without_ruled_out
from core.models.stepwise.candidates import called_so, candidates, led_up_to, meant_by_pronoun
from core.models.stepwise.completing import as_written, completed
from core.models.stepwise.credits import has_another_credit
from core.models.stepwise.kinds import NO_PERSON, asked_noun, is_of_another_year
from core.models.stepwise.links import outermost, split_link
from core.models.stepwise.matching import Found, Match, share_held
from core.models.stepwise.rewording import in_plain_form
from core.models.stepwise.shortlist import shortlist, wants_a_name
from core.models.stepwise.spotting import fits_type, sentence_subject
from core.models.stepwise.subjects import is_surely_on_a_person, subject_of, without_brackets
from core.records.evidence import Passage
from core.records.roles import ReadRequest

# The share of a question's words that must surround a model's answer: of all, and less its names.
_LEAST_SHARE, _LEAST_ASKED = 0.55, 0.3
_LEAST_FIT_OF_ANOTHER = 0.75
_LEAST_SHARE_OF_A_CHAIN = 0.6
_ASKS_SHORT_FORM = re.compile(r"abbreviat|acronym|initials|short|known|called|referred")
_PRONUNCIATION = re.compile(r"\s*\([^()]*[^\0-\u024f\u2010-\u201f][^()]*\)")


class SmallModel(Protocol):
    def extract(
        self, question: str, passages: Sequence[Passage], choices: Sequence[str] = ()
    ) -> str | None:
        """A few words that answer it, if any do. The best passage comes first."""

    def cross(self, question: str, near: Passage, link: str, far: Passage) -> str | None:
        """The same, for a question that runs from one page to the other by that name."""

    def confirms(self, claim: str, passages: Sequence[Passage]) -> bool: ...


def ask(model: SmallModel, request: ReadRequest, matches: list[Match]) -> Found | None:
    question = request.sub_question
    if is_second_try(request):
        return _ask_for_another(model, request, matches)
    shown = shortlist(question, _good(matches), matches)
    if not shown and _opens_a_chain(request):
        # A wrong name here is seldom a wrong answer, since the next link finds nothing for it.
        own = [one for one in matches if holds_phrase(question, subject_of(one.passage))]
        shown = shortlist(question, own, matches)
    if not shown:  # No answer could stand, so asking would only cost time.
        return None
    answer = model.extract(question, excerpts(shown), _choices(request, shown))
    if not answer or (request.earlier_steps and holds_phrase(request.question, answer)):
        return None
    if any(answer == one.passage.title for one in shown):
        answer = without_brackets(answer)
    if found := if_it_stands(question, answer, shown):
        return found
    # It saw an answer here, but copied the title or the question in its place.
    subject = sentence_subject(question, shown[0])
    return (subject, shown[:1]) if subject else None


def _good(matches: list[Match]) -> list[Match]:
    return [one for one in matches if one.share >= _LEAST_SHARE and one.asks_share >= _LEAST_ASKED]


def _choices(request: ReadRequest, shown: list[Match]) -> list[str]:
    question = request.sub_question
    named = shown if wants_a_name(question) else []
    names = [text for match in named for text in candidates(question, match)]
    names = [text for text in dict.fromkeys(names) if not holds_phrase(request.question, text)]
    best = shown[0].sentence
    return led_up_to(question, names, best) or called_so(question, names, best) or names


def _ask_for_another(model: SmallModel, request: ReadRequest, matches: list[Match]) -> Found | None:
    question, ahead = request.sub_question, pages_ahead(request)

    def choices(shown: list[Match]) -> list[str]:
        names = _choices(request, shown)
        names = [name for name in names if wording_share(name, question) < 1]
        leading_on = [name for name in names if any(holds_phrase(p.text, name) for p in ahead)]
        return leading_on if ahead else names

    # With nothing ahead to tell by, a second answer has to be as plainly stated as a first.
    good = [one for one in _good(matches) if ahead or one.fit >= _LEAST_FIT_OF_ANOTHER]
    shown = shortlist(question, [one for one in good if choices([one])], matches)
    if not shown or not (names := choices(shown)):
        return None
    answer = model.extract(without_ruled_out(question), excerpts(shown), names)
    return if_it_stands(question, answer, shown) if answer in names and answer else None


def _opens_a_chain(request: ReadRequest) -> bool:
    link = split_link(in_plain_form(request.question))
    return link is not None and link.inner.lower() == request.sub_question.lower()


def if_it_stands(question: str, answer: str, shown: list[Match]) -> Found | None:
    if not fits_type(question, answer):
        return None
    answer = as_written(answer, [match.sentence for match in shown])
    holders = [match for match in shown if holds_phrase(match.sentence, answer)] or [
        match
        for match in shown
        if wording_share(answer, match.sentence) == 1 or answer == meant_by_pronoun(question, match)
    ]
    holder = next((match for match in holders if _speaks_to(question, match)), None)
    if holder is None:
        return None
    answer = completed(question, answer, holder)
    if only_repeats(question, answer, holder.passage) or _is_another_kind(question, answer, shown):
        return None
    return None if has_another_credit(question, answer, holder.sentence) else (answer, [holder])


def _is_another_kind(question: str, answer: str, shown: Sequence[Match]) -> bool:
    """By its own page: a person where a place is asked for, or a 2015 film for a 2001 one."""
    own = [one.passage for one in shown if subject_of(one.passage) == answer]
    if own and all(is_of_another_year(question, page) for page in own):
        return True
    return asked_noun(question) in NO_PERSON and any(map(is_surely_on_a_person, own))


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


def _speaks_to(question: str, match: Match) -> bool:
    """Asked for "the head of the bank that ...", a small model is apt to name the bank."""
    question = without_ruled_out(question)
    outer = outermost(question)
    said = f"{match.passage.title}\n\n{match.surroundings}"
    if outer == question or not keywords(outer):
        return True
    # Sources seldom call a thing by the kind that a question asks for.
    return (
        share_held(outer, f"{said} {asked_noun(question)}") > 0.5
        and match.share >= _LEAST_SHARE_OF_A_CHAIN
    )


def only_repeats(question: str, answer: str, passage: Passage) -> bool:
    if answer == "May":  # It has no key word, and so would be part of any question.
        return "May" in question
    if set(terms(answer)) <= set(terms(question)):
        return True
    # "AIU" only spells "the Association of Indian Universities" another way.
    if answer.isupper() and Mentions(question).holds(answer) and " " not in answer:
        return not _ASKS_SHORT_FORM.search(question)
    is_subject = any(wording_share(name, answer) == 1 for name in find_names(question, known=()))
    return is_subject and wording_share(answer, passage.title) == 1
