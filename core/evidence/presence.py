"""The figures and names of a claim that its source does not hold, in any spelling."""

import re
from collections.abc import Collection
from itertools import pairwise

from core.evidence.equivalents import other_figures, other_names, without_settled_notation
from core.evidence.figures import Figure, find_figures
from core.evidence.language import guess_language
from core.evidence.names import Mentions, find_names
from core.evidence.text import terms, words

_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+\b")
_DESCRIBING_SUFFIX = re.compile(
    r"-(?:[a-z]{2,}(?:ed|ic|ive|ble|ly)|like|style|only|first|driven|ready|aware|built)\b"
)
_VERSION = re.compile(r"\b([A-Z][A-Za-z]+ |[Vv]ersion |v)(\d+(?:\.\d+)*)")


def unsupported_figure(claim: str, source: str) -> str | None:
    if version := _other_version(claim, source):
        return version
    claim = without_settled_notation(claim, source)
    missing = _missing_figure(claim, source)
    if missing is None:
        return None
    source = f"{source}\n\n{other_figures(source)}"
    # "1 149" is one number in many languages, and two in a list.
    joined = _SPACED_THOUSANDS.sub(lambda match: match[0].replace(" ", ","), claim)
    return _missing_figure(joined, source) and _missing_figure(claim, source)


def unsupported_name(claim: str, source: str, known_names: Collection[str] = ()) -> str | None:
    mentions = Mentions(source)
    missing = [name for name in find_names(claim, known_names) if not mentions.holds(name)]
    if not missing:
        return None
    spelled = words(source)
    run_together = {*spelled, *map("".join, pairwise(spelled))}
    mentions = Mentions(f"{source}\n\n{other_names(source)}")
    for name in missing:
        # "Python-based" and "APIs" name only Python and API.
        bare = _DESCRIBING_SUFFIX.sub("", name)
        bare = re.sub(r"(?<=[A-Z]{2})s\b", "", bare)
        forms = (bare, re.sub(r"(?<=[A-Z]{2})$", "s", bare))
        if not any(map(mentions.holds, forms)) and "".join(words(bare)) not in run_together:
            return name
    return None


def _missing_figure(claim: str, source: str) -> str | None:
    available = find_figures(source)
    # Elsewhere "1,149 km" can be 1,149 m, since the comma may mark decimals.
    in_english = guess_language(claim) == "en"
    for figure in find_figures(claim):
        others = (one for one in available if not (in_english and _unit_swapped(figure, one)))
        if any(map(figure.follows_from, others)):
            continue
        # "Two reasons" may be a count of what the source lists, unless it gives its own number.
        if figure.spelled and not figure.measure and not _counted(figure, claim, source):
            continue
        # The 2 of "CO 2" is in "CO2", where it is part of a word.
        if not re.search(rf"(?<=[A-Za-z]){re.escape(figure.text)}(?!\w|[.,]\d)", source):
            return figure.text
    return None


def _unit_swapped(one: Figure, other: Figure) -> bool:
    same_number = one.value == other.value != 0 and len(one.readings) > 1
    return same_number and one.measure == other.measure and one.unit_size != other.unit_size


def _other_version(claim: str, source: str) -> str | None:
    """A version is never rounded: Python 3.1 is not Python 3.12."""
    amounts = {
        figure.start
        for figure in find_figures(claim)
        if figure.measure or figure.hedge or not figure.text[-1].isdigit()
    }
    for match in _VERSION.finditer(claim):
        name, number = match.groups()
        if match.start(2) in amounts or ("." not in number and name != "v"):
            continue
        versioned = re.search(rf"\b{re.escape(name)}\d", source)
        if versioned and not re.search(rf"(?<![\d.]){re.escape(number)}(?!\d)", source):
            return match[0]
    return None


def _counted(figure: Figure, claim: str, source: str) -> bool:
    """Whether the source puts a number before the noun that this figure counts."""
    noun = _word_after(figure, claim)
    return bool(noun) and any(_word_after(other, source) == noun for other in find_figures(source))


def _word_after(figure: Figure, text: str) -> list[str]:
    following = re.match(r"[\s-]+(\w+)", text[figure.start + len(figure.text) :])
    return terms(following[1]) if following else []
