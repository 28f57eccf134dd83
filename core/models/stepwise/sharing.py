"""What two named things have in common, and whether they have. Both pages must say it."""

import re
from collections.abc import Sequence

from core.evidence.names import Mentions
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import STOP_WORDS, keywords, terms, words
from core.models.stepwise.asking import SmallModel, excerpts
from core.models.stepwise.matching import Found, Match, on_own_pages
from core.models.stepwise.pairs import as_titled, best_on_each, find_pair, with_opening
from core.models.stepwise.subjects import PROPER_NAME, definition, opening, whole_page

_LONGEST_SHARED_RUN = 6
_IN_COMMON = re.compile(
    r"\b(?:in common|both|shares?|shared|(?:type|kind|sort) of)\b", re.IGNORECASE
)
# A definition says what a thing is, and not who made it or where.
_ASKS_FOR_A_NAME = re.compile(
    r"^(?:Who|Where|When)\b|\b(?i:in|on|at|by|for|from|with) (?:which|what)\b"
    r"|^Wh\w+ \w+ (?!is|was|does|has)\w+(?:s|ed) both"
)
_SAME = re.compile(r"\b(?:same|share an?) ((?:[a-z]+ ){0,2}?[a-z]+)(?= (?:as|in|at|for) |\W*$)")
_WHAT_ONE_IS = re.compile(r"(?:type|kind|line) of work|profession|occupation|job|career")


def shared_by_both(question: str, matches: list[Match], model: SmallModel | None) -> Found | None:
    names = _pair_as_titled(question, matches)
    if not names:
        return None
    asks_what_is_shared = _IN_COMMON.search(question)
    if asks_what_is_shared and not _ASKS_FOR_A_NAME.search(question):
        openings = [match for match in matches if match.sentence == opening(match.passage)]
        sides = best_on_each("", names, openings)
        if sides and (answer := _in_both_definitions(question, sides)):
            return answer, sides
    first, second = map(re.escape, names)
    are_its_subject = re.search(rf"{second},? (?:are|were) | (?:are|were|do) {first}", question)
    if model is None or not (asks_what_is_shared or are_its_subject):
        return None
    said = question.replace(names[0], "").replace(names[1], "").lower()
    pages = [_on_its_page(side, matches) for side in best_on_each(said, names, matches)]
    if not pages or pages[0][0].passage == pages[1][0].passage:
        return None
    reply = model.extract(question, excerpts([*pages[0], *pages[1]]))
    quotes = [one for page in pages for one in _saying(reply, page)[:1]]
    is_new = reply and wording_share(reply, question) < 1
    return (reply, quotes) if is_new and len(quotes) == 2 else None


def is_one_sided(question: str, found: Found, matches: Sequence[Match]) -> bool:
    """Whether what is asked of both was found for only one of them."""
    answer, support = found
    names = _pair_as_titled(question, matches)
    if not answer or not names or not re.search(r"(?i)\b(?:both|in common)\b", question):
        return False
    pages = {one.passage.id: whole_page(one.passage) for one in (*support, *matches)}
    with_it = [page for page in pages.values() if wording_share(answer, page) == 1]
    return not all(any(Mentions(page).holds(name) for page in with_it) for name in names)


def kind_to_share(question: str) -> str | None:
    """The "plant family" of "Are A and B in the same plant family?"."""
    same = _SAME.search(question)
    return same[1] if same else None


def whether_shared(
    model: SmallModel, kind: str, names: Sequence[str], matches: Sequence[Match]
) -> Found | None:
    """Asked outright, a small model says no whatever it is shown. So it only copies each value."""
    sides = best_on_each(kind, names, matches)
    openings = [with_opening(side, matches)[-1] for side in sides]
    calling = _WHAT_ONE_IS.fullmatch(kind) and _in_both_definitions("", openings)
    if calling and all(_ends_a_phrase(calling, definition(one.passage)) for one in openings):
        return "yes", openings
    is_one_page = sides[0].passage == sides[1].passage
    pages = [[side] if is_one_page else _on_its_page(side, matches) for side in sides]
    values = [
        _by_name(model.extract(f"What is the {kind} of {name}?", excerpts(page)) or "", kind, page)
        for name, page in zip(names, pages, strict=True)
    ]
    quotes = [
        one for value, page in zip(values, pages, strict=True) for one in _saying(value, page)[:1]
    ]
    asked = " ".join([kind, *names])
    if len(quotes) < 2 or any(wording_share(value, asked) == 1 for value in values):
        return None
    if any(Mentions(one).holds(other) for one, other in (values, values[::-1])):
        return "yes", quotes
    # Each may have several, and a namesake may be meant, so a value on the other's pages
    # leaves it open.
    titled = [one for one in matches if one.passage.title]
    wider = [[*page, *on_own_pages(name, titled)] for name, page in zip(names, pages, strict=True)]
    overlaps = any(_saying(value, page) for value, page in zip(values, wider[::-1], strict=True))
    return None if overlaps else ("no", quotes)


def _by_name(value: str, kind: str, page: Sequence[Match]) -> str:
    """Two songs that are each by "an Irish band" need not be by the same one."""
    described = rf"{re.escape(value)},? (?:the )?({PROPER_NAME})"
    named = re.search(described, page[0].passage.text) if value.endswith(f" {kind}") else None
    return named[1] if named else value


def _pair_as_titled(question: str, matches: Sequence[Match]) -> list[str]:
    return [as_titled(name, question, matches) for name in find_pair(question) or ()]


def _on_its_page(side: Match, matches: Sequence[Match]) -> list[Match]:
    """A value need not be worded like its kind. A page with no title may be on other things."""
    others = [one for one in matches if one.passage == side.passage and one != side]
    return [side, *others] if side.passage.title else [side]


def _saying(value: str | None, page: Sequence[Match]) -> list[Match]:
    return [match for match in page if wording_share(value or "", match.sentence) == 1]


def _in_both_definitions(question: str, sides: Sequence[Match]) -> str | None:
    """The longest run of words that the definitions of both named things share."""
    ours, theirs = (re.split(r"\b(?:by|who|that)\b", definition(s.passage))[0] for s in sides)
    asks_origin = re.search(r"\b(?:nationality|country)\b", question)
    says_nothing = set(terms(f"{question} former retired"))
    found = re.findall(r"[\w-]+", ours)
    runs = [
        " ".join(found[start:end])
        for start in range(len(found))
        for end in range(start + 1, min(start + _LONGEST_SHARED_RUN, len(found)) + 1)
        if not any(word in STOP_WORDS for word in found[start:end])
        and all(word[0].isupper() == bool(asks_origin) for word in found[start:end])
    ]
    shared = [run for run in runs if holds_phrase(theirs, run) and set(terms(run)) - says_nothing]
    return max(
        shared,
        key=lambda run: (len(words(run)), _ends_a_phrase(run, ours) + _ends_a_phrase(run, theirs)),
        default=None,
    )


def _ends_a_phrase(run: str, text: str) -> bool:
    """ "A rock singer" and "a singer in a rock band" are both singers."""
    after = re.search(rf"{re.escape(run)}(?: (\w+))?", text)
    return not (after and keywords(after[1] or ""))
