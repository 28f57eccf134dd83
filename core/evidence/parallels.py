"""Whether a claim crosses two statements that are built alike: one's words, the other's value.

In "the setup fee is $150 and the exit fee is $40", only "setup" and "exit" tell the two apart.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from core.evidence.changes import CHANGE_WORDS
from core.evidence.figures import Figure, find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.quantities import given_for_another
from core.evidence.statements import Span, meaning_words, statements_around, words_beside_amounts
from core.evidence.text import STOP_WORDS, sentences, stem, words
from core.evidence.vocabulary import FILLER, OPENING_ADVERBS, alike

# With more, it is a row or a run of data, and its words belong to no one of them.
_MOST_VALUES = 4
_COPULAS = frozenset(["is", "are", "was", "were"])
# Only a doer or a receiver: what is in Leeds is in England too.
_BEFORE_A_NAME = r"(?:(?<=\bby )|(?<=\bto )|(?<=\bfrom )|(?<=\bby the )|(?<=\bto the ))"
_NO_THING = STOP_WORDS | FILLER | CHANGE_WORDS | {*map(stem, OPENING_ADVERBS), "co", "re", "total"}
_POINTS_BACK = frozenset(meaning_words("it they this that these he she which both same figure"))


@dataclass(frozen=True)
class _Statement:
    value: Figure | str
    """A figure, or a name."""
    sentence: str
    start: int
    leading: list[str]
    following: list[str]
    """Every word before the value and after it."""
    before: list[str]
    after: list[str]
    """Those of them that carry meaning, as stems."""
    opening: list[str]
    """The words of any phrase that a comma sets off in front, such as "In trials,"."""

    @property
    def is_year(self) -> bool:
        return isinstance(self.value, Figure) and self.value.is_year

    @cached_property
    def wording(self) -> set[str]:
        return {*self.opening, *self.before, *self.after}

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else self.value.text


def crossed_statements(claim: str, quotes: str, titles: str) -> str | None:
    titled = set(meaning_words(titles))
    for find_values in (_figures, _names):
        # Whether a year is the right one is for the checks on periods and roles.
        claimed = [one for one in _statements(claim, find_values) if not one.is_year]
        quoted = list(_statements(quotes, find_values)) if claimed else []
        for ours in claimed:
            owners = [one for one in quoted if _has_value(ours, one)]
            if not owners or _is_named_elsewhere(ours, len(owners), quotes, titled):
                continue
            beside = [
                one for one in claimed if (one.sentence, one.start) == (ours.sentence, ours.start)
            ]
            for rival in quoted:
                is_stated = any(_has_value(one, rival) for one in beside)
                if not is_stated and all(_is_crossed(ours, one, rival, titled) for one in owners):
                    return given_for_another(ours.text, rival.text)
    return None


def _is_crossed(ours: _Statement, owner: _Statement, rival: _Statement, titled: set[str]) -> bool:
    """A claim with any word of its own may be a rewording of the owner's, so it must have none."""
    shared = _left_unsaid(owner, rival)
    owners_own = owner.wording - rival.wording - shared
    if ours.wording & owners_own or not ours.wording <= rival.wording | shared | titled:
        return False
    if not _is_same_kind(owner, rival) or _POINTS_BACK & owners_own:
        return False
    if any(map(str.isdecimal, owners_own)):  # It may be the same thing in another year.
        return False
    sides = [(owner.before, rival.before)] if _differ_in_subject(owner, rival, shared) else []
    sides += [(owner.after, rival.after)] if _differ_in_object(owner, rival) else []
    synonyms = {one for word in owners_own for one in alike(word)}
    for its, theirs in sides:
        telling = set(theirs) - owner.wording - CHANGE_WORDS
        names_a_thing = set(its) - rival.wording - _NO_THING and telling - _NO_THING - synonyms
        if names_a_thing and telling <= ours.wording:
            return True
    return False


def _left_unsaid(first: _Statement, second: _Statement) -> set[str]:
    """“Adults may take 4 at a time; children may take 2” says “at a time” of both."""
    if first.sentence != second.sentence or first.start > second.start:
        return set()
    if not second.before:
        return {*first.opening, *first.before}
    goes_on = not second.after and first.before[-1:] == second.before[-1:]
    return {*first.opening, *first.after} if goes_on else set()


def _differ_in_subject(owner: _Statement, rival: _Statement, shared: set[str]) -> bool:
    """As in "the frame weighs 14 kg" and "the battery weighs 3 kg"."""
    ours, theirs = owner.leading, rival.leading
    if not ours or not theirs:
        return False
    ties = {stem(ours[-1]), stem(theirs[-1])}
    if len(ties) > 1 and not ties <= CHANGE_WORDS:
        return False
    if (ours[0] == "the") != (theirs[0] == "the"):  # "The company" may be the other's "Elm".
        return False
    if set(owner.after) - shared and not rival.after:  # It may be the same thing "in all".
        return False
    # "… and sold 30" has the subject of the statement before.
    if ours[0].endswith("ed") and stem(ours[0]) not in CHANGE_WORDS:
        return False
    if _last_term(owner) == _last_term(rival):
        return True
    are_changes = all(CHANGE_WORDS & set(one.before) for one in (owner, rival))
    return owner.sentence == rival.sentence and (ours[-1] in _COPULAS or are_changes)


def _differ_in_object(owner: _Statement, rival: _Statement) -> bool:
    """As in "20 tonnes of grain and 9 tonnes of timber", but not "20 goals, and 9 in May"."""
    opens_alike = not owner.before or not rival.before or owner.before == rival.before
    if owner.sentence != rival.sentence or not opens_alike or isinstance(owner.value, str):
        return False
    ours, theirs = owner.following, rival.following
    # "20 copies" and "9 units in Japan" may count the same thing.
    return bool(ours and theirs) and (ours[0] == theirs[0] or ours[1:] == theirs[1:])


def _last_term(statement: _Statement) -> list[str]:
    return [word for word in statement.before if word not in STOP_WORDS][-1:]


def _has_value(claimed: _Statement, quoted: _Statement) -> bool:
    if isinstance(claimed.value, Figure) and isinstance(quoted.value, Figure):
        return claimed.value.follows_from(quoted.value)
    return not set(words(claimed.text)).isdisjoint(words(quoted.text))


def _is_same_kind(owner: _Statement, rival: _Statement) -> bool:
    if isinstance(owner.value, Figure) and isinstance(rival.value, Figure):
        return owner.value.same_kind(rival.value)
    # What is owned by B, which is owned by C, is in a way owned by C.
    return owner.wording.isdisjoint(meaning_words(rival.text))


def _is_named_elsewhere(ours: _Statement, times: int, quotes: str, titled: set[str]) -> bool:
    if isinstance(ours.value, Figure):
        return False
    quoted = meaning_words(quotes)
    return any(word in titled or quoted.count(word) > times for word in meaning_words(ours.text))


_Values = list[tuple[Span, Figure | str]]


def _figures(sentence: str) -> _Values:
    return [(Span(one.start, one.end), one) for one in find_figures(sentence)]


def _names(sentence: str) -> _Values:
    names = [name for name in find_names(sentence, known=()) if name.lower() not in MONTHS]
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = re.finditer(rf"{_BEFORE_A_NAME}(?:{longest_first})", sentence) if names else ()
    return [(Span(*one.span()), one[0]) for one in found]


def _statements(text: str, find_values: Callable[[str], _Values]) -> Iterator[_Statement]:
    for sentence in sentences(text):
        values = find_values(sentence)
        for start, end in statements_around(sentence, [span for span, _ in values]):
            within = [one for one in values if start <= one[0].start < end]
            for span, value in within if len(within) <= _MOST_VALUES else ():
                opening, _, before = sentence[start : span.start].rpartition(", ")
                yield _Statement(
                    value=value,
                    sentence=sentence,
                    start=start,
                    leading=words(before.removesuffix("the ")),
                    following=words(sentence[span.end : end]),
                    before=words_beside_amounts(before),
                    after=words_beside_amounts(sentence[span.end : end]),
                    opening=words_beside_amounts(opening),
                )
