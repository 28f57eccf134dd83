"""Where a sentence is cut, for checks that must not carry a word from one clause to the next."""

import re

PHRASE_BREAK = re.compile(r"[;()]|,?\s(?:and|or|but|while|whereas|which|who|that|because)\s|,\s")
"""At every chance, so that words which stay together surely belong together."""

_SURE_BREAK = re.compile(
    r"[.!?;] |\n|, (?:and|but|while|whereas|which|so|as(?! of| well)|since|because) "
)
_REACH = 200


def clause_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after that stretch, as far as a denial or a "must" may reach."""
    before = _SURE_BREAK.split(text[max(0, start - _REACH) : start])[-1]
    return before.lstrip("-*• "), _SURE_BREAK.split(text[end : end + _REACH])[0]
