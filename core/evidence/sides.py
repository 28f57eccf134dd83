"""In "Elm is older than Oak, at 67 against 41", each figure is far from its thing's name."""

import re

_AGAINST = r",? (?:against|versus|vs\.?|compared (?:to|with)) "
_FIGURES_LAST = re.compile(
    r"(?P<first>[^;]+?) than (?P<second>[^,;\d]+(?:\d+\b(?=[,'’])[^,;\d]*)?), "
    r"(?!wh(?:ich|o|ose|ere) )"  # After these, the first figure is the second thing's.
    rf"(?P<firsts>[a-z ]{{0,30}}\W?\d[^;]*?){_AGAINST}(?P<seconds>[a-z ]{{0,12}}\W?\d[^;A-Z]*)"
)


def with_figures_beside_their_things(claim: str) -> str:
    """For code's checks: "Elm is older at 67; Oak at 41"."""
    found = _FIGURES_LAST.fullmatch(claim)
    return "; ".join(_halves(found)) if found else claim


def own_half(claim: str, at: int) -> str:
    """The thing and the figures of the side whose figure starts there, in such a claim."""
    found = _FIGURES_LAST.fullmatch(claim)
    if not found or at < found.start("firsts"):
        return ""
    first, second = _halves(found)
    return first if at < found.end("firsts") else second


def _halves(found: re.Match[str]) -> tuple[str, str]:
    return f"{found['first']} {found['firsts']}", f"{found['second']} at {found['seconds']}"
