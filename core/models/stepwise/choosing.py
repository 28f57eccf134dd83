"""Questions that offer their own answers: "A or B?" and "Are both ...?"."""

import re
from collections.abc import Sequence

from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase
from core.models.stepwise.asking import SmallModel, excerpts
from core.models.stepwise.grammar import answer_type, has_denial
from core.models.stepwise.matching import Found, Match, share_held
from core.models.stepwise.pairs import (
    as_titled,
    best_on_each,
    find_options,
    find_pair,
    with_opening,
)
from core.models.stepwise.sharing import kind_to_share, whether_shared
from core.models.stepwise.spotting import SHARE_FOR_CODE_ANSWER
from core.models.stepwise.whether import true_of_both, true_of_one

_SHARE_TO_CHOOSE, _CLEAR_LEAD = 0.75, 0.3
_RELATES_THE_TWO = re.compile(
    r"\b(?:same|share an?|each other|than(?! \d)|differ\w*)\b"
    r"|(?<!both) (?:siblings|brothers|sisters|cousins|related|married)\W*$"
)


def is_choice(question: str) -> bool:
    return answer_type(question) == "yes_no" or bool(find_options(question))


def choose(question: str, matches: list[Match], model: SmallModel | None) -> Found | None:
    """With no model, and no plain answer, the quotes are left to speak."""
    options = find_options(question)
    names = [as_titled(name, question, matches) for name in options or find_pair(question) or ()]
    said = _said_of(question, names)
    if things := names or find_names(question, known=()):
        sides = best_on_each(said, things, matches)
    else:
        sides = [match for match in matches[:1] if match.share >= SHARE_FOR_CODE_ANSWER]
    if not sides:
        # A name in what is asked, as in "Is Elm in Kent?", need be on no page.
        return None if names else true_of_one(question, matches, model)
    found: Found | None
    if options:
        answer = _plainly_fits(said, names, sides)
        if model and not answer:
            answer = _picked(model, question, names, [with_opening(one, matches) for one in sides])
        found = (answer, sides) if answer else None
    elif names and (not _RELATES_THE_TWO.search(question) or _is_said_outright(question, sides)):
        found = true_of_both(question, said, names, matches, model)
    elif model and names and (kind := kind_to_share(question)):
        found = whether_shared(model, kind, names, matches)
    else:
        found = true_of_one(question, matches, model)
    if found:
        return found
    speak_to_it = min(side.share for side in sides) >= SHARE_FOR_CODE_ANSWER
    return (None, sides) if model is None and speak_to_it else None


def _is_said_outright(question: str, sides: Sequence[Match]) -> bool:
    """As in "Elm and Oak share an office"."""
    return holds_phrase(sides[0].sentence, question.partition(" ")[2])


def _plainly_fits(said: str, names: Sequence[str], sides: Sequence[Match]) -> str | None:
    shares = [share_held(said, f"{one.passage.title} {one.sentence}") for one in sides]
    named = [_holds_the_names(said, side) for side in sides]
    # "In Kent" tells two places apart, whichever of them is said to be "located".
    shares = [float(one) for one in named] if sum(named) == 1 else shares
    best = shares.index(max(shares))
    is_clear = shares[best] >= _SHARE_TO_CHOOSE and shares[best] - min(shares) >= _CLEAR_LEAD
    return (
        names[best] if is_clear and has_denial(said) == has_denial(sides[best].sentence) else None
    )


def _picked(
    model: SmallModel, question: str, names: Sequence[str], pages: Sequence[list[Match]]
) -> str | None:
    """Where it cannot tell, a small model picks by position. So it is asked both ways round."""
    shown, asked = [excerpts(page)[0] for page in pages], _without_options(question, names)
    first = model.extract(asked, shown, names)
    return first if first in names and first == model.extract(asked, shown[::-1], names) else None


def _without_options(question: str, names: Sequence[str]) -> str:
    """ "Is Elm or Oak a mill?" is "Which one is a mill?"."""
    before, after = question.partition(names[0])[0], question.rpartition(names[1])[2]
    before = re.sub(r"(?:\b(?:out of|of|between|either|the) )+$", "", before)
    if re.search(r"(?i)\bwh(?:ich|o|at)\b", before):
        return f"{before.rstrip(' ,:;-?')}{after.lstrip(',').rstrip('?')}?"
    if asking := re.search(r"(?i)\bwh(?:ich|o)\b.*", after):
        return asking[0]
    return f"Which one {before.lower()}{after.lstrip()}"


def _holds_the_names(said: str, side: Match) -> bool:
    names, page = find_names(f"is {said}"), Mentions(side.passage.text)
    return bool(names) and all(map(page.holds, names))


def _said_of(question: str, names: Sequence[str]) -> str:
    """The question without its opening word and the things that it is about."""
    for name in names:
        question = re.sub(rf"(?:\b[Tt]he )?{re.escape(name)}", "", question)
    rest = re.sub(r"^\w+|\b(?:both|either)\b|\s(?:and|or)\s(?=\s|\W*$)|[,?]", "", question)
    return " ".join(rest.split())
