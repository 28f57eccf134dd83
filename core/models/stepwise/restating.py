"""A question that wants yes or no, as a statement about one named thing."""

import re
from collections.abc import Sequence

from core.evidence.names import find_names
from core.evidence.text import words
from core.models.stepwise.grammar import NAME
from core.models.stepwise.matching import Match
from core.models.stepwise.subjects import own_passages

_HELPER = re.compile(r"\b(?:is|are|was|were|do|does|did|can|has|have)\b", re.I)
_ON_ONE_THING = re.compile(
    rf"(?:Is it true that (?:the )?(?P<told>{NAME}) |(?i:{_HELPER.pattern}) (?:the )?(?={NAME}))"
)
_MAKES = rf"({NAME}) (write|direct|produce|compose|design|found)"
_DID_MAKE = re.compile(rf"Did {_MAKES} ({NAME})\W*")
_PLURAL = re.compile(r"((?:(?!(?:an?|in|on|at|of|by|for|from|to|as) )\S+ )*[a-z]+[^sui\W])s")


def as_statement(question: str, matches: Sequence[Match]) -> tuple[str, str] | None:
    """The thing that it is about, and what is told of it: "was born in 1950"."""
    pages = [match.passage for match in matches]
    if (made := _DID_MAKE.fullmatch(question)) and own_passages(made[3], pages):
        return made[3], _made_by(made[1], made[2])
    opener = _ON_ONE_THING.match(question)
    if opener is None:
        return None
    rest = question[opener.start("told") if opener["told"] else opener.end() :].rstrip("?. ")
    helper = "" if opener["told"] else f"{words(question)[0]} "
    # In "Is Ada Rook Welsh?", only the pages tell where the name ends.
    for cut in reversed(list(re.finditer(r"(?<!['’]s)(?<!\bthe)(?<!\band) ", rest))):
        name = rest[: cut.start()]
        if re.fullmatch(NAME, name) and own_passages(name, pages):
            return name, helper + rest[cut.end() :]
    # A price list has no page for each plan.
    name = next(iter(find_names(f"is {rest}")), "")
    if rest.startswith(f"{name} ") and any(is_said_of(name, one) for one in matches):
        return name, helper + rest.removeprefix(f"{name} ")
    return None


def as_told_of_one(question: str, said: str) -> str:
    """A small model denies that a mill "is mills"."""
    if question.startswith("Did ") and (made := re.fullmatch(_MAKES, said)):
        return _made_by(made[1], made[2])
    opener = _HELPER.match(question)
    if opener and opener[0].lower() not in ("is", "are", "was", "were"):
        return f"{opener[0].lower()} {said}"
    said = re.sub(r"^(?:it true that )?(?:are|were) ", "", said)
    said = re.sub(r"^(type|kind|breed|form)s of ", r"a \1 of ", said)
    if plural := _PLURAL.fullmatch(said):
        return f"is a {re.sub('ie$', 'y', plural[1])}"
    return said if _HELPER.match(said) else f"is {said}"


def _made_by(maker: str, verb: str) -> str:
    deed = "written" if verb == "write" else f"{verb.removesuffix('e')}ed"
    return f"was {deed} by {maker}"


def without_helper(told: str) -> str:
    return told.partition(" ")[2] if _HELPER.match(told) else told


def is_said_of(name: str, match: Match) -> bool:
    """As against "The cafe is not open", on a museum's page."""
    is_own_page = bool(own_passages(name, [match.passage]))
    subject = rf"(?:The )?{re.escape(name)}" + ("|It|He|She|They" if is_own_page else "")
    return re.match(rf"(?i:{subject}) [a-z(]", match.sentence) is not None
