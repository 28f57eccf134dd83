"""Telling a table cell that owns up to a gap, as "not stated" does, from one that says something.

Words are folded, so they are written here without accents.
"""

import re

from core.evidence.text import words

_DENIAL = (
    r"not?|none|nothing|\w+n t|cannot|insufficient|sin|nicht|kein\w*|ohne|non|pas|aucun\w*|sans"
    r"|nessun\w*|senza|nao|sem|niet|geen|nie|brak|bez|ej|inte|ingen|inga"
)
# "Not supported" and "no limit" are claims. These deny only that anything is known.
_OF_KNOWING = (
    r"stated?|sa(?:id|y)|specif\w*|mention\w*|given?|listed|disclosed?|reported|published|shown"
    r"|documented|described|addressed|determined|confirmed|known|clear|quoted|recorded|identified"
    r"|established|researched|data|info\w*|details?|evidence|sources?|figures?|documents|passages"
    r"|dat[oi]s?|dados|indi[cq]\w*|especific\w*|menci\w*|consta|encontr\w*|dispon[iv]\w*|aplica\w*"
    r"|anga\w+|angegeben|genannt|erwahnt|bekannt|gefunden|daten|verfugbar|belegt|zutreffend"
    r"|precis\w*|donnees?|communique\w*|renseigne\w*|trouve\w*|vermeld|gegevens|bekend|beschikbaar"
    r"|gevonden|danych|podano|udaju|uppgift\w*|angivet"
)
# With more after them, these make a claim: "not available in Europe".
_OF_HAVING = r"available|provided?|found|covered|appli\w+"
_UNKNOWN = (
    r"un(?:known|clear|specified|stated|disclosed|reported|confirmed|bekannt|klar)"
    r"|descon[oh]\w+|inconnu\w*|sconosciut\w|onbekend|nieznan\w+|neuveden\w*|okand"
)
_DENIED = rf"(?:{_DENIAL}) (?:\w+ ){{0,4}}"
_ADMISSION = re.compile(
    rf"\b(?:{_DENIED}(?:{_OF_KNOWING})|{_UNKNOWN})"
    # In "no data caps" it is only part of a name.
    r"(?:$| (?:in|on|for|by|about|from|\w*here|\w+ly$|en|im|dans|nas?|nos?|nel\w*)\b)"
    rf"|\b(?:{_DENIED}(?:{_OF_HAVING})|unavailable)$"
    r"|^(?:n ?[acd]|k a|s [di]|tb[acd]|null|missing)$"
)
_CLOSING_NOTE = re.compile(r"(?<=\w) \([^()]*\)\W*$")


def owns_up_to_a_gap(cell: str) -> bool:
    said = " ".join(words(_CLOSING_NOTE.sub("", cell)))
    return not said or _ADMISSION.search(said) is not None
