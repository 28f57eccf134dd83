"""Other ways to write what a source says, so that a faithful rewording is not vetoed."""

import re
from collections.abc import Callable, Iterator

from core.evidence.names import MONTHS
from core.evidence.numerals import IN_WORDS, read_words

_SAME_NAME = [
    pair.split("=")
    for pair in """AI=artificial intelligence;ML=machine learning;LLM=language model
    ;API=programming interface;Postgres=PostgreSQL;Q1=first quarter;Q2=second quarter
    ;Q3=third quarter;Q4=fourth quarter;Sept=September;France=French;Germany=German;Spain=Spanish
    ;Netherlands=Dutch;Switzerland=Swiss;Denmark=Danish;Poland=Polish;Ireland=Irish;Greece=Greek
    ;Norway=Norwegian;Sweden=Swedish;Finland=Finnish;Portugal=Portuguese
    ;World War I=First World War;World War II=Second World War=WWII
    ;COVID-19=coronavirus=Coronavirus;Soviet Union=USSR;Oscar=Academy Award
    ;TV=television""".split(";")  # noqa: SIM905
]
_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "°C": "Celsius", "°F": "Fahrenheit"}
_SCALE = "thousand|million|billion|trillion"
_NUMBER = r"(?<![\d.,])\d[\d,]{0,20}(?:\.\d{1,9})?"
_ABOVE = "exceed(?:s|ed|ing)?|topped|surpassed|in excess of|más de|plus de|mehr als|più di|mais de"
_BELOW = "within|menos de|moins de|weniger als|meno di"
_LONG_NAME = re.compile(r"\b(?!The )[A-Z][a-z]+(?: (?:(?:and|&|for|of|on) )?[A-Z][a-z]+){2,6}")
_SHORT_RANGE = re.compile(r"\b(1\d|20)(\d\d)[-–/](\d\d)\b(?![-/])")
_NUMERIC_DATE = re.compile(r"\b(\d\d?)[/.](\d\d?)[/.]\d{4}\b|\b\d{4}[/.年년] ?(\d\d?)[/.月월]")
_AFTERNOON = re.compile(r"\b(\d\d?)(:\d\d)? ?p\.?m\b", re.I)
_RANK = re.compile(
    r"(?:\b[Nn]umber |\bNo\. ?|#)(\d{1,3})\b|\b(?:ranked|finished|placed) (\d{1,3})[a-z]"
)

_Respelling = str | Callable[[re.Match[str]], str]
_FIGURES: list[tuple[str, _Respelling]] = [
    (rf"({_NUMBER}) ?(?:/|out of) ?100\b", r"\1%"),
    (r"\b(\d+)[ -]years?[ -]old\b", r"\1"),
    (r"\btwice\b", "2 times"),
    (rf"({_NUMBER})m (?!across)([a-z]+s)\b", r"\1 million \2"),
    (r"\b\d\d?[ -](?-i:[A-Z][a-z]{2})[ -](\d\d)\b(?![:,.]\d)", r"19\1, 20\1"),
    (r"\bhalf of\b", "50%"),
    (r"(?<![\w.])(\.\d+ ?%?)", r"0\1"),
    (rf"[$€£]?{_NUMBER} ?(?-i:{_SCALE.title()})\b(?: \w+)?", lambda m: m[0].lower()),
    (r"(?<![\d.])(\d+\.\d+)\.\d", r"\1"),
    (rf"([$€£]{_NUMBER})b\b", r"\1 billion"),
    (rf"({_NUMBER}) ?(?:ms|milliseconds?)\b", lambda m: f"{_plain(m[1]) / 1000:f} seconds"),
    (rf"([$€£]?{_NUMBER}) ?(?:[-–]|to) ?[$€£]?\d[\d.,]* ({_SCALE})\b", r"\1 \2"),
    (r"\b(1\d|20)(\d\d)[-–](\d\d)\b(?!-)", lambda m: m[1] + max(m[2], m[3])),
    (rf"([$€£]?{_NUMBER}(?: ?(?:{_SCALE}|%))?)\+", r"more than \1"),
    (rf"(?:>|\b(?:{_ABOVE})) ?([$€£]?{_NUMBER} ?[\w%]*)", r"more than \1"),
    (rf"(?:<|\b(?:{_BELOW})) ?([$€£]?{_NUMBER} ?[\w%]*)", r"less than \1"),
    (r"(?<![\d.,])\d{1,3}(?: \d{3})+\b ?[a-z%]*", lambda m: re.sub(r" (?=\d)", ",", m[0])),
]


def other_figures(source: str) -> str:
    """The source's figures as a writer might put them: "1932-38" also says 1938."""
    return "\n\n".join(
        match.expand(respelling) if isinstance(respelling, str) else respelling(match)
        for pattern, respelling in _FIGURES
        for match in re.finditer(pattern, source, re.IGNORECASE)
    )


def other_names(source: str) -> str:
    """Names that the source gives in another form: "19/03/1932" also says March."""
    names = [name for sign, name in _SIGNS.items() if sign in source]
    for pair in _SAME_NAME:
        spellings = [one.strip() for one in pair]
        if any(one in source for one in spellings) and re.search(
            rf"\b(?:{'|'.join(spellings)})s?\b", source
        ):
            names += spellings
    names += ["".join(re.findall("[A-Z]", name)) for name in _LONG_NAME.findall(source)]
    return "\n\n".join([*names, *_numbered_months(source)])


def without_settled_notation(claim: str, source: str) -> str:
    """The claim, less the numbers that only write a time, month, period or rank of the source."""
    years = re.findall(r"\b(?:1\d|20)\d\d\b", source)

    def dropped_if(holds: Callable[[int], bool]) -> Callable[[re.Match[str]], str]:
        return lambda match: "" if holds(_whole(match[1])) else match[0]

    def is_month(number: int) -> bool:
        return 1 <= number <= 12 and MONTHS[number - 1][:3].title() in source

    def is_decade(first: int) -> bool:
        return any(0 <= int(year) - first < 10 for year in years)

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
    claim = _AFTERNOON.sub(
        lambda m: "" if f"{int(m[1]) + 12}{m[2] or ':00'}" in source else m[0], claim
    )
    claim = re.sub(r"(?<!\d)(\d\d?) ?[月월]", dropped_if(is_month), claim)
    claim = re.sub(r"\b(\d{3}0)['’]?s\b", dropped_if(is_decade), claim)
    return re.sub(rf"\b(\d\d|{IN_WORDS})(?:st|th)?[ -]century", dropped_if(is_century), claim)


def _numbered_months(source: str) -> Iterator[str]:
    # Countries differ on whether the day or the month comes first.
    for date in _NUMERIC_DATE.findall(source):
        yield from (MONTHS[int(part) - 1].title() for part in date if part and 0 < int(part) <= 12)


def _plain(number: str) -> float:
    return float(number.replace(",", ""))


def _whole(number: str) -> int:
    return int(number if number.isdecimal() else read_words(number)[0])
