"""Dates as wholes: "before May 1932" is true of 3 March 1932, and 3 March 1950 is not."""

import re

from core.evidence.names import MONTH_NAME, MONTHS

Day = tuple[int, int, int]
"""Year, month and day."""

DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"\b(?:(\d\d?)(?:st|nd|rd|th)? )?({MONTH_NAME})\b"
    r"(?: (\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?P<year>\d{4})\b)?"
)
YEAR_FIRST = re.compile(r"\b(\d{4})-(\d\d)-(\d\d)\b")
YEAR_LAST = re.compile(r"\b(\d\d?)[./](\d\d?)[./](\d{4})\b")
CLOCK_TIME = re.compile(r"\b(\d\d?):(\d\d)\b")
# "Within 14 days of departure" counts back, so only these are sure to start a period.
_STARTS = "deliver|recei|purchas|buying|order|invoic|issue|dispatch|shipment|accident|incident"
_WITHIN = re.compile(r"\bwithin [^.]{0,30}?(?:day|week|month|year)s? (?=(?:of|after|from)\b)")
_ONWARD = re.compile(rf"after|\w+ (?:(?:the|your|its|date|day|of|placing) )*(?:{_STARTS})")
_LIES_AHEAD = re.compile(
    r"of (?:[\w'’-]+ ){0,3}?(?:depart|arrival(?! of)|check-in|start|event|travel|trip|tour|flight"
    r"|course|appointment|wedding|expir|renewal|end\b|due\b)"
)
_BACK = re.compile(r"\b(?:before|prior|notice|advance|ago)\b")
_GIVES_AN_END = re.compile(
    r"(?i:\b(?:by|before|due|expires?|(?:need|want)s? \w+(?: \w+)?) (?:on |for )?(?:the )?)"
    rf"(?:{DATE.pattern}|{YEAR_FIRST.pattern}|{YEAR_LAST.pattern})"
)
_LOOKS_BACK = re.compile(
    r"(?i)\b(?:the (?:earliest|oldest)|in time for|when (?:was|were|did))\b"
    r"(?!.*\b(?:last day|deadline|expire|end|close)s?\b)"
)
_BOUND = re.compile(
    rf"\b(?i:(?P<before>before|prior to|earlier than)|after|later than) (?={DATE.pattern})"
)
_REACH = 2 * len("30th September, 2000")


def without_true_date_bounds(claim: str, source: str) -> str:
    """The claim, less each "before" or "after" a date that some date of the source meets."""
    for bound in reversed(list(_BOUND.finditer(claim))):
        limit = DATE.match(claim, bound.end())
        if limit and any(
            _is_earlier(date, limit) if bound["before"] else _is_earlier(limit, date)
            for date in DATE.finditer(source)
            if date["year"] or not limit["year"]
        ):
            claim = claim[: bound.start()] + claim[limit.end() :]
    return claim


def mixed_date(claim: str, source: str) -> str | None:
    """A date of the claim's that joins the day of one of the source's to the year of another."""
    quoted = [date_parts(date) for date in DATE.finditer(source)]
    for date in DATE.finditer(claim):
        year, month, day = date_parts(date)
        years = {one for one, *rest in quoted if rest == [month, day]}
        # A 0 is a day with no year beside it, which may be this year's.
        if not (year and day and years) or years & {0, year}:
            continue
        # Elsewhere the year may share the day, as in "December 31, 2023 and 2022".
        apart = re.findall(rf"\b(?:[Ii]n|[Ff]rom|[Ss]ince|[Uu]ntil) {year}\b(?![-/])", source)
        in_other_months = sum(one[0] == year and one[1] != month for one in quoted)
        if source.count(str(year)) == len(apart) + in_other_months:
            return date[0]
    return None


def counts_onward(rule: str) -> bool:
    """As "within 30 days of delivery" does, and a period of notice does not."""
    periods = [_ONWARD.match(rule, one.end()) for one in _WITHIN.finditer(rule)]
    return bool(periods) and all(periods) and not _BACK.search(rule)


def may_count_back(rule: str) -> bool:
    """As "within 14 days of departure" does, and any rule that is not worded with "within"."""
    periods = [_LIES_AHEAD.match(rule, one.end()) for one in _WITHIN.finditer(rule)]
    is_on_cancelling = "cancel" in rule.lower() and not counts_onward(rule)
    return not periods or any(periods) or is_on_cancelling or bool(_BACK.search(rule))


def without_ends(question: str) -> str:
    """Less the days that are counted back from, as in "I need it by 24 December"."""
    return "" if _LOOKS_BACK.search(question) else _GIVES_AN_END.sub("", question)


def with_whole_months(text: str) -> str:
    """Beside a number, "Jan." is January and nobody's name."""
    for month in map(str.title, MONTHS):
        if month[:3] in text:
            text = re.sub(rf"\b{month[:3]}\.?(?= \d)|(?<=\d ){month[:3]}\b", month, text)
    return text


def date_around(text: str, at: int) -> re.Match[str] | None:
    """The date in words that this place of the text is in."""
    near = DATE.finditer(text, max(0, at - _REACH), at + _REACH)
    return next((one for one in near if one.start() <= at < one.end()), None)


def is_in_a_date(text: str, at: int) -> bool:
    """In words or in digits."""
    near = max(0, at - _REACH), at + _REACH
    dates = (one for form in (DATE, YEAR_FIRST, YEAR_LAST) for one in form.finditer(text, *near))
    return any(one.start() <= at < one.end() for one in dates)


def days_in(text: str) -> dict[str, set[Day]]:
    """Each as it is written, with the two days that "03/12/2030" may be. An unknown year is 0."""
    found = {one[0]: {date_parts(one)} for one in DATE.finditer(text) if date_parts(one)[2]}
    for one in YEAR_FIRST.finditer(text):
        found[one[0]] = {(int(one[1]), int(one[2]), int(one[3]))}
    for one in YEAR_LAST.finditer(text):
        first, second, year = map(int, one.groups())
        found[one[0]] = {(year, first, second), (year, second, first)}
    return found


def has_day(text: str, readings: set[Day]) -> bool:
    known = (day for days in days_in(text).values() for day in days)
    return any(
        ours[1:] == theirs[1:] and (ours[0] == theirs[0] or not (ours[0] and theirs[0]))
        for theirs in known
        for ours in readings
    )


def _is_earlier(one: re.Match[str], other: re.Match[str]) -> bool:
    """As far as both are given."""
    parts = [(a, b) for a, b in zip(date_parts(one), date_parts(other), strict=True) if a and b]
    return [a for a, _ in parts] < [b for _, b in parts]


def date_parts(date: re.Match[str]) -> Day:
    """With 0 for what is left out."""
    day_first, month, day, year = date.groups()
    return int(year or 0), MONTHS.index(month.lower()) + 1, int(day_first or day or 0)
