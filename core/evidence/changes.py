"""Whether a claim has a thing rise that its source has fall, or the reverse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.evidence.clauses import CHANGE_BREAK
from core.evidence.figures import Figure, find_figures
from core.evidence.negation import may_deny
from core.evidence.statements import may_be_negative, meaning_words, words_beside_amounts
from core.evidence.text import sentences

# Not "improve" or "worsen": whether that is up or down depends on the thing.
_UP = """rise rises rising rose risen increase increases increasing increased grow grows growing
    grew grown growth climb climbs climbed jump jumps jumped surge surged soared raise raises
    raised hike hiked widened gained up higher"""
_DOWN = """fall falls falling fell fallen decrease decreases decreasing decreased decline declines
    declining declined drop drops dropping dropped shrink shrinks shrank shrunk slipped slid dip
    dipped plunged slumped tumbled eased cut cuts reduce reduces reduced reduction lowers lowered
    narrowed down lower"""
_IS_UP = dict.fromkeys(_UP.split(), True) | dict.fromkeys(_DOWN.split(), False)
RISE = "|".join(_UP.split())
FALL = "|".join(_DOWN.split())
CHANGE_WORDS = frozenset(meaning_words(" ".join(_IS_UP)))
_CHANGE = re.compile(rf"(?<!-)\b(?:{'|'.join(_IS_UP)})\b(?!-)(?<!up(?= to ))", re.I)
# "The euro rose against the dollar" is not about the dollar.
_YARDSTICK = re.compile(r"\b(?:against|versus|compared|relative|than)\b.*")
_HEDGE = r"(?: (?:about|around|nearly|almost|just|an?))?"
_TIE = re.compile(rf"\b(to|from|by){_HEDGE} $")
_BEFORE_A_SIZE = re.compile(rf"(?: of| was)?{_HEDGE} ")
_SAYS_NOTHING = frozenset(
    meaning_words("by to from about around nearly almost go goes going went gone come came saw see")
)
_NO_SUBJECT = frozenset(meaning_words("it they this then later since again"))
# When the loss of a thing rises, or it rises less, the thing is lower.
_INVERTS = frozenset(
    meaning_words("loss deficit gap shortfall discount less low stopping removing ending quitting")
)


@dataclass(frozen=True)
class _Change:
    word: str
    subject: set[str]
    rest: set[str]
    between: set[str]
    """The words on the way to its first amount: in "the cut boosted pay by 3%", pay is not cut."""
    yardstick: set[str]
    amounts: list[tuple[str, Figure]]
    """Each with what it is to the change: its size ("by"), its start ("from") or its end ("to")."""

    @property
    def is_up(self) -> bool:
        return _IS_UP[self.word.lower()]

    @property
    def wording(self) -> set[str]:
        return self.subject | self.rest


def turned_change(claim: str, quotes: str, titles: str) -> str | None:
    titled = set(meaning_words(titles))
    claimed = list(_changes(claim))
    quoted = list(_changes(quotes)) if claimed else []
    for ours in claimed:
        alike = [one for one in quoted if _is_same_change(ours, one, titled)]
        if not alike or any(one.is_up == ours.is_up for one in alike):
            continue
        # "Up on the month but down on the year" says both of one thing.
        goes_both_ways = any(one.is_up == ours.is_up and not one.subject for one in quoted)
        if not goes_both_ways and not _may_be_told_otherwise(ours, quotes):
            return f"The quoted text says “{alike[0].word}” where this says “{ours.word}”."
    return None


def _may_be_told_otherwise(ours: _Change, quotes: str) -> bool:
    """Another clause on the same thing or figure may bear it out, in words not known here."""
    amounts = [figure for _, figure in ours.amounts]
    for clause in (one for sentence in sentences(quotes) for one in CHANGE_BREAK.split(sentence)):
        held, changes = set(meaning_words(clause)), list(_changes(clause))
        if amounts:
            is_about_it = any(one.follows_from(f) for one in amounts for f in find_figures(clause))
        else:
            is_about_it = ours.rest <= held
        # "Sales fell 5%, then rose 5%" leaves the second subject unsaid.
        is_settled = any(
            one.is_up != ours.is_up or _is_of_another_thing(ours, one) for one in changes
        )
        if is_about_it and not is_settled:
            return True
    return False


def _is_of_another_thing(ours: _Change, theirs: _Change) -> bool:
    """As "prices in Leeds" is, beside "prices in Hull"."""
    is_parallel = len(theirs.subject) >= len(ours.subject) > 0
    return is_parallel and bool(theirs.subject - ours.wording - _NO_SUBJECT)


def _is_same_change(ours: _Change, theirs: _Change, titled: set[str]) -> bool:
    sayable = theirs.wording | (titled - theirs.yardstick)
    if not (ours.wording <= sayable and ours.wording & theirs.wording):
        return False
    if (theirs.wording - ours.wording) & (_INVERTS | theirs.between):
        return False
    if not ours.yardstick <= theirs.yardstick:
        return False
    if not ours.amounts:
        # A bare "sales fell" may be about any time.
        return bool(ours.rest) and (ours.subject, ours.rest) == (theirs.subject, theirs.rest)
    matches = [
        (tie, their_tie)
        for tie, figure in ours.amounts
        for their_tie, other in theirs.amounts
        if tie and figure.same_kind(other) and figure.follows_from(other)
    ]
    # "Rose from 4 to 9" for "fell from 9 to 4".
    is_reversed = {("from", "to"), ("to", "from")} == set(matches)
    return is_reversed or (
        len(matches) >= len(ours.amounts) and all(one == other for one, other in matches)
    )


def _changes(text: str) -> Iterator[_Change]:
    """Of the clauses with one word of change: in "growth fell", it is unclear what went down."""
    for sentence in sentences(text):
        if not _CHANGE.search(sentence) or may_deny(sentence) or may_be_negative(sentence):
            continue
        for clause in CHANGE_BREAK.split(sentence):
            found = list(_CHANGE.finditer(clause))
            if len(found) != 1:
                continue
            [word] = found
            yardstick = _YARDSTICK.search(clause, word.end())
            end = yardstick.start() if yardstick else len(clause)
            amounts = [one for one in find_figures(clause[:end]) if not one.is_year]
            first = next((one.start for one in amounts if one.start > word.start()), 0)
            yield _Change(
                word=word[0],
                subject=set(words_beside_amounts(clause[: word.start()])) - _SAYS_NOTHING,
                rest=set(words_beside_amounts(clause[word.end() : end])) - _SAYS_NOTHING,
                between=set(meaning_words(clause[word.end() : first])) - _SAYS_NOTHING,
                yardstick=set(meaning_words(clause[end:])),
                amounts=[(_tie(one, word), one) for one in amounts],
            )


def _tie(figure: Figure, change: re.Match[str]) -> str:
    if figure.start < change.start():
        # "Sales were 420, up from 365" and "a 5% rise", but not "it improved 5% on lower costs".
        gap = figure.found_in[figure.end : change.start()]
        return "to" if ", " in gap else "by" if gap == " " else ""
    # Further on, it may be another change's: "fell 10% following a 25% rally".
    gap = figure.found_in[change.end() : figure.start]
    tie = _TIE.search(gap)
    return tie[1] if tie else "by" if _BEFORE_A_SIZE.fullmatch(gap) else ""
