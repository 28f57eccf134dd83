"""The figures of a claim that its source does not hold, in any spelling."""

import re
from dataclasses import replace
from itertools import product

from core.evidence.age_limits import takes_in_the_limit
from core.evidence.clauses import sentence_around
from core.evidence.currencies import MONEY_MEASURES
from core.evidence.dates import date_around
from core.evidence.equivalents import other_figures
from core.evidence.figures import Figure, find_figures
from core.evidence.language import guess_language
from core.evidence.names import MONTH_NAME
from core.evidence.notation import without_settled_notation
from core.evidence.ordinals import without_ordinals_of
from core.evidence.restatements import figures_in_its_sense
from core.evidence.text import terms
from core.evidence.timings import only_says_when

_JOINED_DIGITS = re.compile(r"(?<=[A-Za-z])\d{3,}")
_DATING = re.compile(rf"\b(?:[Ii]n|[Ss]ince|[Uu]ntil|{MONTH_NAME}) $")
# No longer units: a child of "2 years 8 months" is two, and "6 weeks 2 hours a week" is two things.
_IN_TWO_UNITS = re.compile(r"\d+ ?(?:h[a-z]* (?:and )?\d+ ?m|m[a-z]* (?:and )?\d+ ?s)[a-z]*")
_TWO_TIMES = re.compile(r"\b(?:respectively|between|both|before|intervals?|options?|slots?)\b")
_ENDS_A_RANGE = re.compile(r"\d(?: to | through |[-–])$")
_SIGN_AND_THOUSANDS = re.compile(r"\D*[^\d\s][1-9]\d{0,2},\d{3}(?!\d)")
_DAY_OF_A_MONTH = re.compile(rf"[\w-]+(?:st|nd|rd|th) day of (?:{MONTH_NAME})\b")
_COUNTS = re.compile(r" ([a-z]+)\b")
_REACH = 200
_VERSION = re.compile(r"\b([A-Z][A-Za-z]+ |[Vv]ersion |v)(\d+(?:\.\d+)*)")


def unsupported_figure(claim: str, source: str) -> str | None:
    if version := _other_version(claim, source):
        return version
    # Run into a word, as in "Rs950", a number is not read as a figure, but a reader sees one.
    for digits in _JOINED_DIGITS.findall(claim):
        if digits not in source.replace(",", ""):
            return str(digits)
    claim = without_settled_notation(claim, source)
    if _missing_figure(claim, source) is None:
        return None
    claim = without_ordinals_of(source, claim)
    source = f"{source}\n\n{other_figures(source)}\n\n{figures_in_its_sense(claim, source)}"
    return _missing_figure(claim, source)


def _missing_figure(claim: str, source: str) -> str | None:
    claimed = _figures_in(claim)
    available = _figures_in(source) if claimed else []
    # Elsewhere "1,149 km" can be 1,149 m, since the comma may mark decimals.
    in_english = guess_language(claim) == "en"
    meant = [_whole_unless_all_given(one, claim) if in_english else one for one in available]
    for figure in claimed:
        is_an_amount = _is_an_amount(figure)
        others = (
            whole
            for one, whole in zip(available, meant, strict=True)
            if not (in_english and _unit_swapped(figure, one))
            and not (figure.measure not in (None, "time") and _is_date(one))
            and not (in_english and is_an_amount and _is_a_day(one))
            and not takes_in_the_limit(figure, one)
        )
        if any(map(figure.follows_from, others)):
            continue
        if any(_is_distant_bound(figure, one) for one in available):
            continue
        if figure.may_count_a_list and not any(_count_the_same(figure, one) for one in available):
            continue
        if only_says_when(figure, source) or _converts_another(figure, claimed, available):
            continue
        # The 19 of "COVID-19" is part of a name, and wrong only if the source has another.
        if (name := re.search(r"([A-Z]{2,})-$", figure.before)) and name[1] not in source:
            continue
        # The 2 of "CO 2" is in "CO2", where it is part of a word.
        in_a_word = rf"(?<=[A-Za-z])(?=\d){re.escape(figure.text)}(?!\w|[.,]\d)"
        if not re.search(in_a_word, source):
            return figure.signed_text
    return None


def _figures_in(text: str) -> list[Figure]:
    """In English, "£1,450" is not also £1.45."""
    figures = find_figures(text)
    if not any(map(_is_in_thousands, figures)) or guess_language(text) != "en":
        return figures
    return [
        replace(one, readings=one.readings[:1]) if _is_in_thousands(one) else one for one in figures
    ]


def _is_in_thousands(figure: Figure) -> bool:
    return figure.measure in MONEY_MEASURES and bool(_SIGN_AND_THOUSANDS.match(figure.text))


def _whole_unless_all_given(part: Figure, claim: str) -> Figure:
    """Alone, neither “2 hours” nor “45 minutes” is what “2 hours 45 minutes” says."""
    whole = next((one for one in part.others if _IN_TWO_UNITS.fullmatch(one.text)), None)
    if whole is None or whole.measure != "time":
        return part
    if " and " in whole.text and _may_be_two_times(part):
        return part
    large, small = map(int, re.findall(r"\d+", whole.text))
    both = rf"{large}(?::| [a-z]+,? (?:and |plus )?)0?{small}"
    rounded_up = rf"{large}(?: to | or |[–-]){large + 1}"
    in_digits = re.sub(r"(?i)\ban? (?=hour|minute)", "1 ", claim)
    return part if re.search(rf"\b(?:{both}|{rounded_up})(?!\d)", in_digits) else whole


def _may_be_two_times(part: Figure) -> bool:
    before, after = part.before[-_REACH:], part.after[:_REACH]
    around = sentence_around(f"{before}{part.text}{after}", len(before), len(before + part.text))
    return bool(_TWO_TIMES.search(" ".join(around)))


def _converts_another(figure: Figure, claimed: list[Figure], available: list[Figure]) -> bool:
    """In “108 days, or about 15 weeks”, a source or a result need give only the 108."""
    return any(
        one.measure == figure.measure
        and one.unit_size != figure.unit_size
        and not one.may_be_a_part
        and figure.follows_from(one)
        and any(map(one.follows_from, available))
        for one in claimed
    )


def _is_distant_bound(bound: Figure, other: Figure) -> bool:
    """“Over 5 arches” is true of “120 arches”, though of no other figure so far off."""
    return bound.is_true_bound_of(other) and _count_the_same(bound, other)


def _is_date(figure: Figure) -> bool:
    return figure.is_year and bool(_DATING.search(figure.before[-12:]))


def _is_a_day(figure: Figure) -> bool:
    """Not the 20 of "In March 20 staff left"."""
    date = date_around(figure.found_in, figure.start)
    if not date or figure.is_year:
        return False
    return figure.start == date.start() or not (date[1] or _is_counting(figure))


def _is_an_amount(figure: Figure) -> bool:
    if _DAY_OF_A_MONTH.match(figure.found_in, figure.start):
        return False
    is_dated = date_around(figure.found_in, figure.start) or _ENDS_A_RANGE.search(figure.before)
    return bool(figure.measure or (not is_dated and _is_counting(figure)))


def _is_counting(figure: Figure) -> bool:
    counted = _COUNTS.match(figure.after)
    return bool(figure.measure or (counted and len(counted[1]) > 2 and terms(counted[1])))


def _unit_swapped(one: Figure, other: Figure) -> bool:
    are_alike = [
        ours.unit_size == theirs.unit_size
        for ours, theirs in product((one, *one.others), (other, *other.others))
        if ours.value == theirs.value != 0 and ours.measure == theirs.measure is not None
    ]
    return len(one.readings) > 1 and bool(are_alike) and not any(are_alike)


def _other_version(claim: str, source: str) -> str | None:
    """A version is never rounded: Python 3.1 is not Python 3.12."""
    amounts = {
        at
        for figure in find_figures(claim)
        if figure.measure or figure.hedge or not figure.text[-1].isdigit()
        for at in range(figure.start, figure.end)
    }
    for match in _VERSION.finditer(claim):
        name, number = match.groups()
        if match.start(2) in amounts or ("." not in number and name != "v"):
            continue
        versioned = re.search(rf"\b{re.escape(name)}\d", source)
        if versioned and not re.search(rf"(?<![\d.]){re.escape(number)}(?!\d)", source):
            return match[0]
    return None


def _count_the_same(one: Figure, other: Figure) -> bool:
    ours, theirs = (re.match(r"[\s-]+(\w+)", figure.after) for figure in (one, other))
    return bool(ours and theirs and terms(ours[1]) == terms(theirs[1]) != [])
