"""Whether a name is a place's, going by the words around it."""

import re

from core.models.stepwise.geography import COUNTRIES, STATES
from core.models.stepwise.subjects import KIN

AREAS = ("city", "town", "state", "county")
_POINTS_AT_A_PLACE = r"\b(?:[Ii]n|at|near|from|to|on|is|attended)"
# A senator is "for" a state, and a county is bounded "by" another. A song is for a singer.
_POINTS_AT_AN_AREA = (
    r"\b(?i:senat\w+|represent\w+|member|MP|congress\w+|council\w+|seat|capital|named)\b.* for"
    r"|\b(?:bound|border|surround|flank|adjoin|annex|govern|administer)\w*\b.* by"
)
_REACH = 100
_IN_BETWEEN = r" (?:the )?(?:[a-z-]+ )?(?:(?:city|town|village) (?=of))?(?:of )?$"
# A rank alone proves nothing: Prince Edward Island and Duke University are places.
_PERSON = re.compile(
    r"(?:Grand )?(?:King|Queen|Prince(?:ss)?|Duke|Duchess|Count(?:ess)?|Emperor|Empress) .+ of .+"
    r"|.+ (?:President|Officer|Director|Chairman|Minister)"
)
_INSTITUTION = re.compile(r"\b(?:University|College|School|Hospital|Institute|Office|Hall)\b")
_CALLED_A_PERSON = re.compile(rf"\b(?:{KIN}|spouse|partner|friend|founder|owner), $")


def is_place(name: str, sentence: str, kind: str) -> bool:
    """`kind` is the question's word for it, if it has one."""
    is_area = kind in AREAS
    if has_a_title(name) or (is_area and is_another_kind(name, sentence, kind)):
        return False
    places = (found.start() for found in re.finditer(re.escape(name), sentence))
    return any(_leads_to_a_place(sentence[max(0, at - _REACH) : at], is_area) for at in places)


def has_a_title(name: str) -> bool:
    """ "Queen Ada of Elm" is a person, though her name ends in a place."""
    return bool(_PERSON.fullmatch(name)) and not _INSTITUTION.search(name)


def is_another_kind(name: str, sentence: str, kind: str) -> bool:
    """Of area than the one asked for."""
    if name in (*COUNTRIES, "America"):
        return kind != "city" or name not in ("Singapore", "Monaco", "Luxembourg")
    if re.search(r" (?:County|Parish)(?:$| of )", name):
        return kind != "county"
    if name in STATES:
        return kind == "county" or (kind != "state" and name not in ("New York", "Washington"))
    # "Elm, Ohio" is a town.
    is_in_a_state = any(f"{name}, {state}" in sentence for state in STATES)
    return is_in_a_state and kind in ("county", "state")


def _leads_to_a_place(before: str, is_area: bool) -> bool:
    if not before or before.endswith(", "):
        return not _CALLED_A_PERSON.search(before)
    pointers = f"{_POINTS_AT_A_PLACE}|{_POINTS_AT_AN_AREA}" if is_area else _POINTS_AT_A_PLACE
    return re.search(f"(?:{pointers}){_IN_BETWEEN}", before) is not None
