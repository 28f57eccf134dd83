"""Yes or no. A small model says no to whatever a page leaves out, so a no needs its own quote."""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.name_presence import unsupported_name
from core.evidence.names import Mentions, find_names
from core.evidence.negation import says_the_opposite
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.text import keywords, words
from core.models.stepwise.asking import SmallModel, excerpts
from core.models.stepwise.grammar import has_denial
from core.models.stepwise.matching import Found, Match, share_held
from core.models.stepwise.pairs import best_on_each, with_opening
from core.models.stepwise.restating import as_statement, as_told_of_one, is_said_of, without_helper
from core.models.stepwise.spotting import SHARE_FOR_CODE_ANSWER
from core.models.stepwise.stated import Finding, settle, with_wider_place
from core.models.stepwise.subjects import KIN, definition, opening, own_passages, whole_page

_SAID_OF_KIN = re.compile(rf"\b(?:{KIN} of|married(?: to)?) an? [^,;.]*")
_NAMES_A_KIND = re.compile(r"is (?:an? |(?:[\w-]+ ){0,2}[a-z]+s (?:of|for|from|in) )")
_BOUND = re.compile(r"\b(?:\w+ than|over|under|at least|at most)\b")
_ADDS_NOTHING = re.compile(r"^(?:located|situated|(?:an? )?(?:type|kind)s? of) ")
# What was done to it, or its rank: no other word on the page can stand in for these.
_TURNS_ON = re.compile(r"\b[a-z]+ed(?= by )|(?<=\bthe )(?:first|last|only|[a-z]{3,}est) [a-z]+")
_SETS_A_LIMIT = re.compile(r"\b(?:maximum|minimum|limit\w*|before|after)\b")


def true_of_one(question: str, matches: list[Match], model: SmallModel | None) -> Found | None:
    statement = as_statement(question, matches)
    if statement is None:
        return _as_the_model_reads_it(question, matches, model)
    name, told = statement
    pages = [match.passage for match in matches]
    finding = settle(name, told, pages) or _judge(name, told, matches, model)
    return (_in_a_word(finding[0]), [finding[1]]) if finding else None


def true_of_both(
    question: str, said: str, names: Sequence[str], matches: list[Match], model: SmallModel | None
) -> Found | None:
    told = as_told_of_one(question, said)
    sides = best_on_each(said, names, matches)
    findings = [
        settle(name, told, [match.passage for match in matches])
        or ((True, side) if _affirms(side, said) else _judge(name, told, matches, model))
        for name, side in zip(names, sides, strict=True)
    ]
    for at, other in ((0, 1), (1, 0)):
        if not findings[at] and (known := findings[other]) and known[0]:
            findings[at] = _by_contrast(names[at], told, sides[at], known[1], matches, model)
    quotes = [one[1] if one else side for one, side in zip(findings, sides, strict=True)]
    # One false side settles "both", and one true side settles "either".
    decisive = re.search(r"\beither\b", question) is not None
    if any(one and one[0] == decisive for one in findings):
        return _in_a_word(decisive), quotes
    return (_in_a_word(not decisive), quotes) if all(findings) else None


def _in_a_word(is_true: bool) -> str:
    return "yes" if is_true else "no"


def _judge(name: str, told: str, matches: list[Match], model: SmallModel | None) -> Finding | None:
    said = without_helper(told)
    sides = best_on_each(said, [name], matches)
    if not sides or has_denial(said):
        return None
    [side] = sides
    is_ruled_out = _denies(said, side.sentence) or _has_another_figure(said, side, name)
    if is_ruled_out and is_said_of(name, side):
        return False, side
    if model is None or not _could_be_said(told, side):
        return None
    shown = excerpts(with_opening(side, matches))
    return (True, side) if model.confirms(f"{name} {told}.", shown) else None


def _by_contrast(
    name: str, told: str, side: Match, other: Match, matches: list[Match], model: SmallModel | None
) -> Finding | None:
    """If one page defines its subject as a poet, another that says "a singer" is not silent."""
    said = _ADDS_NOTHING.sub("", without_helper(told))
    wider = with_wider_place(told, other.sentence)
    stated = settle(name, wider, [match.passage for match in matches]) if wider else None
    if stated and not stated[0]:
        return stated
    is_a_kind = _NAMES_A_KIND.match(told) and share_held(said, definition(other.passage)) >= 0.5
    is_left_out = wording_share(said, whole_page(side.passage)) < 1
    if model is None or not (is_a_kind and definition(side.passage) and is_left_out):
        return None
    return False, with_opening(side, matches)[-1]


def _as_the_model_reads_it(
    question: str, matches: list[Match], model: SmallModel | None
) -> Found | None:
    """Whichever way it answers, one sentence has to speak to the whole question."""
    best = next(iter(matches), None)
    if model is None or best is None or min(best.share, best.asks_share) < SHARE_FOR_CODE_ANSWER:
        return None
    if not all(map(Mentions(whole_page(best.passage)).holds, find_names(question, known=()))):
        return None
    reply = words(model.extract(question, excerpts([best])) or "")[:1]
    return (reply[0], [best]) if reply in (["yes"], ["no"]) else None


def _could_be_said(told: str, side: Match) -> bool:
    """A small model also says yes to what a page never touches on."""
    statement, page = f"It {told}", whole_page(side.passage)
    is_vetoed = unsupported_name(statement, page) or unsupported_figure(statement, page)
    if is_vetoed or not _has_the_names(told, side):
        return False
    if any(share_held(word, page) < 1 for word in _TURNS_ON.findall(told) if keywords(word)):
        return False
    # That a guitarist is a musician, it can tell.
    return bool(share_held(told, page) or _NAMES_A_KIND.match(told))


def _has_the_names(said: str, side: Match) -> bool:
    """To open with "an Italian castle" puts it in Italy. A later "Italian occupation" does not."""
    page, opens = whole_page(side.passage), Mentions(opening(side.passage))
    return all(holds_phrase(page, name) or opens.holds(name) for name in find_names(f"is {said}"))


def _denies(said: str, sentence: str) -> bool:
    """Outright: "no refunds after 30 days" is not "no refunds"."""
    denied = re.split(r"\b(?:not|never|no)\b|n['’]t\b", sentence, maxsplit=1)[-1]
    return says_the_opposite(said, sentence) and wording_share(denied, said) == 1


def _has_another_figure(said: str, side: Match, name: str) -> bool:
    """Of years, only `settle` knows which events happen once."""
    asked = [one for one in find_figures(said) if not one.is_year and not one.spelled]
    on_it = side.passage.text if own_passages(name, [side.passage]) else side.sentence
    if len(asked) != 1 or not unsupported_figure(said, on_it):
        return False
    if _SETS_A_LIMIT.search(f"{said} {side.sentence}"):
        return False
    rest = _BOUND.sub("", said.replace(asked[0].text, ""))
    figures = find_figures(side.sentence)
    is_only_one = len(figures) == 1 and asked[0].same_kind(figures[0]) and not figures[0].hedge
    is_of_the_same = wording_share(rest, side.sentence) == 1 if keywords(rest) else asked[0].measure
    return is_only_one and bool(is_of_the_same)


def _affirms(side: Match, said: str) -> bool:
    """In the question's own words: to `share_held`, any daughter is a mother."""
    own_part = _SAID_OF_KIN.sub("", side.sentence)
    if has_denial(f"{said} {own_part}") or not _has_the_names(said, side):
        return False
    return wording_share(_ADDS_NOTHING.sub("", said), f"{side.passage.title} {own_part}") == 1
