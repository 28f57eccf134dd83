"""Words that tie a sentence to its neighbours, and what becomes of them when a neighbour goes."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from core.evidence.figures import find_figures
from core.evidence.text import capitalised
from core.graph.prose import Line, Paragraph

# Only those that a sentence is as true without, unlike "Usually," or "Otherwise,".
_LINK = (
    r"however|nevertheless|nonetheless|still|even so|that said|instead|conversely|meanwhile"
    r"|(?:by|in) (?:contrast|comparison)|on the other hand|in addition|additionally|also|besides"
    r"|moreover|furthermore|likewise|similarly|therefore|thus|consequently|as a result"
    r"|for (?:example|instance)|in particular|in other words"
    r"|sin embargo|no obstante|en cambio|además|por (?:lo )?tanto|cependant|toutefois|en revanche"
    r"|de plus|en outre|tuttavia|inoltre|no entanto|porém|além disso"
)
_OPENING_LINK = re.compile(rf"^(?:(?i:{_LINK}), |(?:But|Yet|And|Pero|Mais|Aber),? (?!another))")
_INNER_LINK = re.compile(
    r", (?:however|though|(?:by|in) (?:contrast|comparison)|on the other hand|meanwhile|too)"
    r"(?:,(?= )|(?=\.$))"
)
_ORDINAL = re.compile(
    r"^(?:(?:first|second|third|fourth|fifth|sixth|last|final)(?:ly)?|primero|segundo|tercero"
    r"|en (?:primer|segundo|tercer) lugar|por último|(?:premièr|deuxièm|troisièm)ement|enfin), "
    r"|^\(?\d[.)] ",
    re.IGNORECASE,
)
_SHORTEST_SENTENCE = 5
_BULLET = re.compile(r"[-*•–] |\(?\d[.)] ")
_FULL_STOP = re.compile(r"[.!?:。！？：]\W*$")


def remove_broken_lists(paragraphs: Sequence[Paragraph]) -> None:
    """Items that are no sentences go with their lead-in, and a lead-in with its last item."""
    for lead_in, items in _lists(paragraphs):
        if not lead_in.stays:
            for item in items:
                item.remove()
        elif not any(item.stays for item in items):
            lead_in.remove("It only leads up to what was removed.")


def without_opening_link(text: str) -> str:
    return _less(_OPENING_LINK, text)


def mend_links(paragraphs: Sequence[Paragraph]) -> None:
    """Of one section, or of the summary."""
    lines = [line for paragraph in paragraphs for line in paragraph]
    after_a_gap = [line for last, line in pairwise(lines) if not last.stays]
    numbered = [line for line in lines if _ORDINAL.match(line.text)]
    if is_miscounted := not all(line.stays for line in numbered):
        for line in numbered:
            _reword(line, _less(_ORDINAL, line.text))
    for line in after_a_gap:
        _reword(line, _INNER_LINK.sub("", without_opening_link(line.text), count=1))
    _remove_idle_links(paragraphs, is_miscounted)


def _remove_idle_links(paragraphs: Sequence[Paragraph], is_miscounted: bool) -> None:
    needed = [lead_in for lead_in, items in _lists(paragraphs) if any(one.stays for one in items)]
    for paragraph in paragraphs:
        stays = [line.stays or line.is_link for line in paragraph]
        says_something = any(line.stays and not line.is_link for line in paragraph)
        for at, line in enumerate(paragraph):
            # "There are three reasons" speaks for all that follows it.
            counts = bool(find_figures(line.text))
            is_idle = not all(stays[at + 1 : None if counts else at + 2]) or not says_something
            is_wrong = counts and is_miscounted
            if line.is_link and (is_idle or is_wrong) and line not in needed:
                line.remove()


def _lists(paragraphs: Sequence[Paragraph]) -> list[tuple[Line, list[Line]]]:
    lines = [line for paragraph in paragraphs for line in paragraph]
    runs = (
        (line, list(takewhile(_is_item, lines[at + 1 :])))
        for at, line in enumerate(lines)
        if line.text.endswith((":", "："))
    )
    return [(lead_in, items) for lead_in, items in runs if items]


def _is_item(line: Line) -> bool:
    """A quote is shown under its source's own lead-in, and needs no other."""
    text = line.text
    if not text or any(item.quote == text for item in line.cited.evidence):
        return False
    first_word = next((word for word in text.split() if any(map(str.isalpha, word))), "")
    # "9 wheels." goes on from its lead-in, and "10% of mills have a wheel." stands alone.
    goes_on = first_word.islower() and (text[0].isalpha() or len(text.split()) < _SHORTEST_SENTENCE)
    return bool(_BULLET.match(text) or not _FULL_STOP.search(text) or goes_on)


def _less(opener: re.Pattern[str], text: str) -> str:
    rest = opener.sub("", text, count=1).strip()
    if not rest or rest == text:
        return text
    return capitalised(rest) if rest.split()[0].islower() else rest  # Not "IPhone".


def _reword(line: Line, text: str) -> None:
    if line.stays and text != line.text:
        line.reword(text)
