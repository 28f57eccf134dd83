"""Figures that a source gives in one sense, and that pass only where a claim has that sense."""

import re
from collections.abc import Iterator
from decimal import Decimal

from core.evidence.changes import FALL, RISE
from core.evidence.currencies import SIGN
from core.evidence.figures import find_figures
from core.evidence.overlap import holds_phrase

_RATIO = re.compile(
    r"\b(?:a?[HOR]R|(?i:(?:hazard|odds|risk|rate) ratio|relative risk))(?: of| was|[ ,:=]+?) ?"
    r"(\d\.\d+)"
)
_MORE = rf"\b(?:{RISE}|more|greater)\b"
_LESS = rf"\b(?:{FALL}|less|fewer)\b"
_HALVED = re.compile(r"(?i)\bhalv(?:e[ds]?|ing)\b")
_DOUBLED = re.compile(r"(?i)\bdoubl(?:e[ds]|ing)\b")
# Interim reports give last year's figure as in "SEK 41m (52)".
_IN_BRACKETS = re.compile(
    rf"({SIGN}|\b[A-Z]{{3}} )[\d.,]+( ?(?:m|bn|[mb]illion)) \((?!(?:19|20)\d\d\))([\d.,]+)\)"
)
_LOOKS_BACK = re.compile(r"(?i)\b(?:from|earlier|last year|previous|prior|before|against|than)\b")
_NONE_OF_IT = re.compile(r"(?i)\bno ((?:[\w-]+ )?(?:fee|charge|cost|deposit|excess))s?\b")
_WORDS_BEFORE_A_ZERO = 4


def figures_in_its_sense(claim: str, source: str) -> str:
    """A hazard ratio of 1.31 is a risk that is 31% higher, and not one that is cut by 31%."""
    return "\n\n".join([*_changes(claim, source), *_last_years(claim, source)])


def with_zeros_in_words(claim: str, labels: str, source: str) -> str:
    """ "The fee is £0" as "the fee is none", where the source has "no fee"."""
    nouns = _NONE_OF_IT.findall(source)

    def is_stated(start: int) -> bool:
        before = " ".join(claim[:start].split()[-_WORDS_BEFORE_A_ZERO:])
        return any(holds_phrase(f"{labels} {before}", noun) for noun in nouns)

    for figure in reversed(find_figures(claim) if nouns else []):
        if figure.measure and not figure.value and is_stated(figure.start):
            claim = f"{claim[: figure.start]}none{claim[figure.end :]}"
    return claim


def _changes(claim: str, source: str) -> Iterator[str]:
    ratios = list(map(Decimal, _RATIO.findall(source)))
    if "%" not in source:  # Or it may be something else that halved.
        ratios += [Decimal("0.5")] if _HALVED.search(source) else []
        ratios += [Decimal(2)] if _DOUBLED.search(source) else []
    for ratio in ratios:
        own, opposite = (_MORE, _LESS) if ratio > 1 else (_LESS, _MORE)
        if not re.search(opposite, claim, re.IGNORECASE) or re.search(f"% {own}", claim):
            yield f"{abs(ratio - 1) * 100:f}%"


def _last_years(claim: str, source: str) -> Iterator[str]:
    if _LOOKS_BACK.search(claim):
        yield from (found.expand(r"\1\3\2") for found in _IN_BRACKETS.finditer(source))
