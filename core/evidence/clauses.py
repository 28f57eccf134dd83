"""Where a sentence is cut, for checks that must not carry a word from one clause to the next."""

import re

from core.evidence.text import sentence_spans

_TURN = "but|while|whereas"
CONTRAST = re.compile(rf";|,?\s+(?:{_TURN}|although)\s+")
OWNER_BREAK = re.compile(rf";|\n(?=\|)|,?\s+(?:{_TURN}|and)\s+|,\s+(?=(?:the )?[A-Z])")
"""Where another named thing may take over."""
PHRASE_BREAK = re.compile(rf"[;()]|,?\s(?:{_TURN}|and|or|which|who|that|because)\s|,\s")
"""At every chance, so that words which stay together surely belong together."""
CHANGE_BREAK = re.compile(
    rf"[;()]|,\s(?!(?:an? )?(?:up|down|to|from)\b)|\s(?:before(?= \w+ing)|only(?= to))\s"
    rf"|,?\s(?:{_TURN}|and|as|after|because|although|though|which|when|despite)\s"
)
"""Between two rises or falls, but not within "420, up from 365"."""
_SURE_BREAK = re.compile(rf"[.!?;] |\n|, (?:{_TURN}|and|which|so|as(?! of| well)|since|because) ")
_REACH = 200


def clause_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after that stretch, as far as a denial or a "must" may reach."""
    before = _SURE_BREAK.split(text[max(0, start - _REACH) : start])[-1]
    return before.lstrip("-*• "), _SURE_BREAK.split(text[end : end + _REACH])[0]


def sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after that stretch in its sentence."""
    first, last = next(span for span in sentence_spans(text) if span[1] > start)
    return text[first:start], text[end:last]
