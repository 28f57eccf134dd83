"""A claim's shorthand for what its source says in full, which is no figure of its own."""

import re
from collections.abc import Callable
from functools import partial

from core.evidence.dates import CLOCK_TIME, YEAR_LAST
from core.evidence.names import MONTHS
from core.evidence.numerals import IN_WORDS, read_whole
from core.evidence.times_of_day import sure_times

_SHORT_RANGE = re.compile(r"\b(1\d|20)(\d\d)[-–/](\d\d)\b(?![-/])")
# Each with the ways in which a source may have it in full.
_SHORTHAND = [
    (re.compile(r"\bFY ?['’]?(?:20)?(\d\d)\b"), [r"20\1", r"19\1"]),
    (re.compile(r"\bv(\d+(?:\.\d+)+)"), [r"\1"]),
    (re.compile(r"\bminus (\d+ ?°)"), [r"-\1", r"−\1"]),
]
# In Spanish, Portuguese, Italian, French and German.
_OTHER_MONTHS = """enero|janeiro|gennaio|janvier|januar febrero|fevereiro|febbraio|février|februar
    marzo|março|mars|märz abril|aprile|avril mayo|maio|maggio|mai junio|junho|giugno|juin|juni
    julio|julho|luglio|juillet|juli agosto|août septiembre|setembro|settembre|septembre
    octubre|outubro|ottobre|octobre|oktober noviembre|novembro|novembre
    diciembre|dezembro|dicembre|décembre|dezember""".split()  # noqa: SIM905
_RATES = [
    (re.compile(said), re.compile(rf"(?:(?<=\bper )|(?<=\bfor )|(?<=/))(?:{written})\b"))
    for said, written in (
        (r"\bper million\b|\bMTok\b", "(?:1|one) ?(?:M|million)"),
        (r"\bper thousand\b", "1,?000|1K"),
        (r"(?: (?:per|a|for a) | ?/ ?)(?:m|metre|meter)\b", "(?:1|one) ?(?:m|metre|meter)"),
    )
]
_AFTERNOON = re.compile(r"\b(\d\d?)(:\d\d)? ?p\.?m\b", re.I)
_OF_TWELVE_HOURS = re.compile(r"\b(\d\d?)(?::(\d\d))? ?([ap])\.?m\b", re.I)
_RANK = re.compile(
    r"(?:\b[Nn]umber |\bNo\. ?|#)(\d{1,3})\b|\b(?:ranked|finished|placed) (\d{1,3})[a-z]"
)


def in_the_sources_notation(claim: str, source: str) -> str:
    """“FY27” as “2027” and “v2.1” as “2.1”, where the source has them only so."""

    def respelled(short: re.Match[str], spellings: list[str]) -> str:
        held = (
            one
            for one in map(short.expand, spellings)
            if re.search(rf"(?<![\w.]){re.escape(one)}(?!\.?\d)", source)
        )
        return short[0] if short[0] in source else next(held, short[0])

    for pattern, spellings in _SHORTHAND:
        claim = pattern.sub(partial(respelled, spellings=spellings), claim)
    return claim


def without_settled_notation(claim: str, source: str) -> str:
    """The claim, less the numbers that only write a time, month, period or rank of the source."""
    years = re.findall(r"\b(?:1\d|20)\d\d\b", source)

    def dropped_if(holds: Callable[[int], bool]) -> Callable[[re.Match[str]], str]:
        return lambda match: "" if holds(read_whole(match[1])) else match[0]

    def is_month(number: int) -> bool:
        name = MONTHS[number - 1].title() if 1 <= number <= 12 else ""
        foreign = rf"\d[.º]? (?:de )?(?i:{name and _OTHER_MONTHS[number - 1]})"
        spellings = rf"{name}|{name[:3]}t?|\d?{foreign}"
        return bool(name and re.search(rf"\b(?:{spellings})\b", source))

    def is_decade(first: int) -> bool:
        is_shortened = first // 100 == 19 and re.search(rf"['’]{first % 100:02}s\b", source)
        return bool(is_shortened) or any(0 <= int(year) - first < 10 for year in years)

    def is_century(number: int) -> bool:
        return any((int(year) - 1) // 100 + 1 == number for year in years)

    def holds_its_rank(size: int) -> bool:
        ranks = [int(before or after) for before, after in _RANK.findall(source)]
        return bool(ranks) and max(ranks) <= size

    claim = re.sub(
        rf"(?<=\btop[ -])(\d+|{IN_WORDS})\b(?![%.,]?\d| ?%)", dropped_if(holds_its_rank), claim
    )
    claim = _SHORT_RANGE.sub(
        lambda m: f"{m[1]}{m[2]} to {m[1]}{m[3]}" if m[1] + m[3] in years else m[0], claim
    )

    def in_words(date: re.Match[str]) -> str:
        day, month, year = date.groups()
        return f"{int(day)}, {year}" if is_month(int(month)) else date[0]

    for said, written in _RATES:
        claim = written.sub("", claim) if said.search(source) else claim
    claim = YEAR_LAST.sub(in_words, claim)
    claim = re.sub(r"(?<![\d.,])(\d+) and a half\b", r"\1.5", claim)
    claim = re.sub(r"\b(\d+)h ?(\d\d?)m(?:in)?\b", r"\1 hours \2 minutes", claim)
    claim = re.sub(r"\b(\d\d?) ?h ?(\d\d)\b", r"\1:\2", claim)
    claim = _less_respelled_times(claim, source)
    claim = _AFTERNOON.sub(
        lambda m: "" if f"{int(m[1]) + 12}{m[2] or ':00'}" in source else m[0], claim
    )
    times = {
        (int(hour) % 12 + 12 * (half in "pP"), minutes or "00")
        for hour, minutes, half in _OF_TWELVE_HOURS.findall(source)
    }
    claim = CLOCK_TIME.sub(lambda m: "" if (int(m[1]), m[2]) in times else m[0], claim)
    claim = re.sub(r"(?<!\d)(\d\d?) ?[月월]", dropped_if(is_month), claim)
    claim = re.sub(r"\b(\d{3}0)['’]?s\b", dropped_if(is_decade), claim)
    return re.sub(rf"\b(\d\d|{IN_WORDS})(?:st|th)?[ -]century", dropped_if(is_century), claim)


def _less_respelled_times(claim: str, source: str) -> str:
    """Such as "6:00 pm" for "6pm", and "5.30pm" for "17:30"."""
    quoted = [one for one in sure_times(source).values() if len(one.hours) == 1]
    for (start, end), time in reversed(sure_times(claim).items()):
        digits = claim[start:end]
        has_minutes_and_half = not digits.isdecimal() and time.text != digits
        if has_minutes_and_half and digits not in source and any(map(time.may_be, quoted)):
            claim = claim[:start] + claim[start + len(time.text) :]
    return claim
