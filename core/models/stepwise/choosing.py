"""Questions about two named things: "A or B?", "Are both ...?" and "What do they share?"."""

import re

from core.evidence.names import Mentions, find_names
from core.evidence.overlap import wording_share
from core.evidence.text import keywords, words
from core.models.stepwise.asking import SmallModel, excerpts
from core.models.stepwise.comparing import find_options, find_pair
from core.models.stepwise.describing import in_common
from core.models.stepwise.grammar import answer_type, has_denial
from core.models.stepwise.matching import Found, Match, share_held
from core.models.stepwise.spotting import SHARE_FOR_CODE_ANSWER
from core.models.stepwise.subjects import KIN, opening, own_passages

_SHARE_TO_CHOOSE, _CLEAR_LEAD = 0.75, 0.3
_RELATES_THE_TWO = re.compile(
    r"\b(?:same|each other|than|differ\w*)\b"
    r"|(?<!both) (?:siblings|brothers|sisters|cousins|related|married)\W*$"
)
_SAID_OF_KIN = re.compile(rf"\b(?:{KIN} of|married(?: to)?) an? [^,;.]*")


def is_choice(question: str) -> bool:
    return answer_type(question) == "yes_no" or bool(find_options(question))


def choose(question: str, matches: list[Match], model: SmallModel | None) -> Found | None:
    """With no model, and no plain answer, the quotes are left to speak."""
    names = find_options(question) or find_pair(question)
    said = _said_of(question, names or ())
    sides = _sides(said, names or find_names(question, known=()), matches)
    if not sides:
        return None
    shares = [share_held(said, f"{one.passage.title} {one.sentence}") for one in sides]
    if options := find_options(question):
        named = [_holds_the_names(said, side) for side in sides]
        # "In Kent" tells two places apart, whichever of them is said to be "located".
        shares = [float(one) for one in named] if sum(named) == 1 else shares
        best = shares.index(max(shares))
        is_clear = shares[best] >= _SHARE_TO_CHOOSE and shares[best] - min(shares) >= _CLEAR_LEAD
        if is_clear and has_denial(said) == has_denial(sides[best].sentence):
            return options[best], sides
    elif names and not _RELATES_THE_TWO.search(question):
        doubtful = [one for one in zip(names, sides, strict=True) if not _affirms(one[1], said)]
        if not doubtful:
            return "yes", sides
        if model:
            verb = "is" if re.match(r"Are|Is|Were|Was", question) else words(question)[0]
            holds = (model.confirms(f"{n} {verb} {said}.", excerpts([s])) for n, s in doubtful)
            return ("yes" if all(holds) else "no"), sides
    if model is None:
        return (None, sides) if min(side.share for side in sides) >= SHARE_FOR_CODE_ANSWER else None
    reply = model.extract(question, excerpts(sides)) or ""
    if options:
        chosen = [option for option in options if _names(reply, option)]
    else:
        chosen = [word for word in ("yes", "no") if words(reply)[:1] == [word]]
    return (chosen[0], sides) if len(chosen) == 1 else None


def shared_by_both(question: str, matches: list[Match]) -> Found | None:
    if is_choice(question):
        return None
    openings = [match for match in matches if match.sentence == opening(match.passage)]
    sides = _sides("", find_pair(question) or (), openings)
    answer = in_common(question, sides)
    return (answer, sides) if answer else None


def _holds_the_names(said: str, side: Match) -> bool:
    names, page = find_names(f"is {said}"), Mentions(side.passage.text)
    return bool(names) and all(map(page.holds, names))


def _affirms(side: Match, said: str) -> bool:
    """In the question's own words: to `share_held`, any daughter is a mother."""
    own_part = _SAID_OF_KIN.sub("", side.sentence)
    if has_denial(f"{said} {own_part}"):
        return False
    return wording_share(said, f"{side.passage.title} {own_part}") == 1


def _names(reply: str, option: str) -> bool:
    return 1 in (wording_share(reply, option), wording_share(option, reply))


def _said_of(question: str, names: tuple[str, ...]) -> str:
    """The question without its opening word and the things that it is about."""
    for name in names:
        question = question.replace(name, "")
    return re.sub(r"^\w+|\b(?:both|either)\b|\s(?:and|or)\s(?=\s|\W*$)|[,?]", "", question).strip()


def _sides(said: str, names: tuple[str, ...] | list[str], matches: list[Match]) -> list[Match]:
    """The best sentence on each thing that the question names, or none if one is missing."""
    passages = list({match.passage.id: match.passage for match in matches}.values())
    sides = []
    for name in names:
        pages = own_passages(name, passages)
        about = [match for match in matches if match.passage in pages] or [
            one for one in matches if Mentions(f"{one.passage.title}\n\n{one.sentence}").holds(name)
        ]
        if not about:
            return []
        # Where nothing speaks to the question, the opening at least says what the thing is.
        sides.append(
            max(
                about,
                key=lambda one: (
                    sum(map(Mentions(one.sentence).holds, find_names(f"is {said}"))),
                    share_held(said, one.sentence) if keywords(said) else 0,
                    one.sentence == opening(one.passage),
                ),
            )
        )
    return sides or [match for match in matches[:1] if match.share >= SHARE_FOR_CODE_ANSWER]
