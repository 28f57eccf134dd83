"""English phrases that set a limit: "over $500", "between 5 and 9", "before March 2024"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from core.evidence.dates import DAY
from core.evidence.names import MONTHS

YEAR = r"(?:19|20)\d\d"
_MONTH = "|".join(MONTHS)
_WHEN = (
    rf"(?:(?:the )?{DAY} (?:of )?(?:{_MONTH})|(?:{_MONTH})(?: {DAY}\b)?)(?:,? {YEAR})?"
    rf"|{YEAR}(?:-\d\d){{0,2}}"
)
# With three decimals, 1.000 may be a thousand.
_AMOUNT = r"[$€£]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d\d?)?%?"
_ENDS = rf"(?![\w%/]|[-.,:]\d| (?:{_MONTH})\b)"
_TIME_SIGNS = {
    "on or before": "<=",
    "on or after": ">=",
    "before": "<",
    "after": ">",
    "since": ">=",
}
_SIGNS_BEFORE = {
    ">=": "at least|no less than|no fewer than",
    "<=": "at most|no more than",
    ">": "over|above|exceeding|(?:more|greater|higher|bigger|larger|longer) than",
    "<": "under|below|(?:less|fewer|lower|smaller|shorter|cheaper) than",
}
_SIGNS_AFTER = {">=": "or (?:more|over|above|higher)", "<=": "or (?:less|fewer|under|below|lower)"}
_PERIODS = re.compile(
    rf"\b(?:(?:between|(?P<from>from)) (?P<first>{_WHEN})"
    rf" (?(from)(?:to|through)|and) (?P<last>{_WHEN})"
    rf"|(?P<cue>{'|'.join(_TIME_SIGNS)}) (?P<when>{_WHEN})){_ENDS}",
    re.IGNORECASE,
)
_THRESHOLDS = re.compile(
    rf"(?:\bbetween (?P<first>{_AMOUNT}) and (?P<last>{_AMOUNT})"
    rf"|\b(?P<before>{'|'.join(_SIGNS_BEFORE.values())}) (?P<bound>{_AMOUNT})"
    rf"|(?<!\S)(?P<own>{_AMOUNT}) (?P<after>{'|'.join(_SIGNS_AFTER.values())})(?! than)){_ENDS}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class LimitPhrase:
    text: str
    start: int
    bounds: tuple[tuple[str, str], ...]
    """Each a sign and its value: an amount as written, or a year-first date. A date that
    leaves out its year starts with the dash."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_periods(text: str) -> Iterator[LimitPhrase]:
    for match in _PERIODS.finditer(text):
        if match["cue"]:
            bounds = [(_TIME_SIGNS[match["cue"].lower()], _year_first(match["when"]))]
        else:
            last = _year_first(match["last"])
            bounds = [(">=", _year_first(match["first"], last.partition("-")[0])), ("<=", last)]
        yield LimitPhrase(match[0], match.start(), tuple(bounds))


def find_thresholds(text: str) -> Iterator[LimitPhrase]:
    for match in _THRESHOLDS.finditer(text):
        if match["first"]:
            bounds = [(">=", match["first"]), ("<=", match["last"])]
        else:
            cue = match["before"] or match["after"]
            signs = _SIGNS_BEFORE if match["before"] else _SIGNS_AFTER
            sign = next(s for s, cues in signs.items() if re.fullmatch(cues, cue, re.IGNORECASE))
            bounds = [(sign, match["bound"] or match["own"])]
        yield LimitPhrase(match[0], match.start(), tuple(bounds))


def size_of(amount: str) -> Decimal:
    return Decimal(amount.strip("$€£%").replace(",", ""))


def _year_first(said: str, implied_year: str = "") -> str:
    month = re.search(_MONTH, said, re.IGNORECASE)
    if not month:
        return said
    year, day = re.search(YEAR, said), re.search(r"\b\d\d?(?!\d)", said)
    number = next(n for n, name in enumerate(MONTHS, 1) if re.fullmatch(name, month[0], re.I))
    period = f"{year[0] if year else implied_year}-{number:02}"
    return f"{period}-{int(day[0]):02}" if day else period
