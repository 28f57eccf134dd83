"""Questions like "Which is older, A or B?". Each value is looked up, and code compares them."""

import re
from dataclasses import dataclass
from decimal import Decimal

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import holds_phrase
from core.evidence.text import words
from core.models.stepwise.candidates import DATE
from core.models.stepwise.countries import COUNTRIES
from core.models.stepwise.grammar import NAME
from core.records.roles import Calculation

_LISTED_LAST = re.compile(r"[,:?]\s+(.+?),? or (.+?)\??$")
_LISTED_INSIDE = re.compile(rf"(?<=\s)({NAME}) or ({NAME})")
_AMONG = re.compile(rf"\b(?:[Bb]etween|[Oo]ut of) ({NAME}) and ({NAME})")
_PAIR = re.compile(rf"(?<=\s)({NAME}) (?:and|(?:[a-z]+ )+?same \w+ as) (?:[a-z]+ ){{0,4}}({NAME})")
_HAS_MORE = re.compile(r"\b(?:ha[sd]|have|contains?) (?:the )?(more|most|fewer|fewest) (\w+)")
_SPELLINGS = {
    "Britain": r"\b(?:British|English|Scottish|Welsh|England|Scotland|Wales|UK|United Kingdom)\b",
    "American": r"\b(?:United States(?: of America)?\b|USA?\b|U\.S\.)",
}
_IN_MANY_NAMES = frozenset(["united", "south", "north", "new", "republic"])
_SAME_COUNTRY = re.compile(r"^(?:Are|Were|Is|Was|Do|Does|Did)\b.*\bsame (?:country|nationality)\b")
_ROLE = re.compile(r"\b(director|author|founder|composer|performer)s?\b")
_THROUGH = re.compile(rf"\b(?:has the|whose|has an?) (?:\w+ )??{_ROLE.pattern}")
_EVENT = re.compile(
    r"\b(born|released|founded|formed|established|built|opened|published|launched|created)\b"
)
_EARLIER = re.compile(r"\b(?:first|earl(?:ier|iest)|old(?:er|est)|before|sooner)\b")
_LATER = re.compile(r"\b(?:lat(?:er|est)|last|recent(?:ly)?|young(?:er|est)|new(?:er|est))\b")
_DEED = re.compile(
    r"(?:who|which \w+) (?!is|was|has)([a-z ]+?) (?:at an? |more )?(?:first|earlier|later|recently)"
)
# Dates are only put in order, so every month may count as a long one.
_MONTH_DAYS = 31
_LIFE_SPAN = "When did {} live?"
# comparative: (what to ask of each, whether the greater value wins)
_SIZES = {
    "higher": ("How high is {}?", True),
    "taller": ("How tall is {}?", True),
    "lower": ("How high is {}?", False),
    "longer": ("How long is {}?", True),
    "shorter": ("How long is {}?", False),
    "deeper": ("How deep is {}?", True),
    "heavier": ("How heavy is {}?", True),
    "larger": ("How large is {}?", True),
    "bigger": ("How large is {}?", True),
    "smaller": ("How large is {}?", False),
}


@dataclass(frozen=True)
class Comparison:
    options: tuple[str, str]
    lookup: str
    """The question to ask of each, with `{}` for it."""
    greater_wins: bool | None
    """None when the question is whether the two are the same."""
    through: str | None = None
    """Set when it is each option's director, say, that is compared."""

    def settle(self, first: str, second: str) -> tuple[str, list[Calculation]] | None:
        """The answer and any working, given what was found for each."""
        if self.greater_wins is None:
            answer = _same_origin(first, second)
            return (answer, []) if answer else None
        read = _as_date if self.lookup.startswith("When") else _as_size
        read = _as_life if self.lookup == _LIFE_SPAN else read
        left, right = read(first), read(second)
        if not left or not right or left.measure != right.measure:
            return None
        if left.value <= right.value + right.leeway and right.value <= left.value + left.leeway:
            return None
        winner = 0 if (left.value > right.value) == self.greater_wins else 1
        ordered = (left, right) if winner == 0 else (right, left)
        word = {_as_date: ("later", "earlier"), _as_life: ("longer", "shorter")}.get(
            read, ("more", "less")
        )
        working = Calculation(
            name="comparison",
            label=f"{ordered[0].text} is {word[not self.greater_wins]} than {ordered[1].text}",
            expression=f" {'>' if self.greater_wins else '<'} ".join(
                one.written for one in ordered
            ),
        )
        return self.options[winner], [working]


def find_options(question: str) -> tuple[str, str] | None:
    listed = _LISTED_LAST.search(question) or _LISTED_INSIDE.search(question)
    if not listed and re.search(r"\b(?:[Ww]hich|[Ww]ho)\b", question):
        listed = _AMONG.search(question)
    return (listed[1], listed[2].rstrip(",")) if listed else None


def find_pair(question: str) -> tuple[str, str] | None:
    pair = _PAIR.search(question)
    return (pair[1], pair[2].rstrip(",")) if pair else None


def find_comparison(question: str) -> Comparison | None:
    if _SAME_COUNTRY.search(question) and (pair := find_pair(question)):
        role = _ROLE.search(question)
        of_places = re.search(r"\bin the same\b", question)
        lookup = "Which country is {} located in?" if of_places else "What nationality is {}?"
        return Comparison(pair, lookup, None, role and role[1])
    options = find_options(question)
    if not options:
        return None
    asked = question.replace(options[0], "").replace(options[1], "").lower()
    through = match[1] if (match := _THROUGH.search(asked)) else None
    for word, (lookup, greater_wins) in _SIZES.items():
        if re.search(rf"\bis (?:the )?{word}\b", asked):
            return Comparison(options, lookup, greater_wins, through)
    if re.search(r"\blived? longer\b", asked):
        return Comparison(options, _LIFE_SPAN, True, through)
    if counted := _HAS_MORE.search(asked):
        lookup = f"How many {counted[2]} does {{}} have?"
        return Comparison(options, lookup, counted[1] in ("more", "most"))
    later = bool(_LATER.search(asked))
    if later == bool(_EARLIER.search(asked)):
        return None
    if re.search(r"\bdied?\b", asked):
        return Comparison(options, "When did {} die?", later, through)
    if event := _EVENT.search(asked):
        return Comparison(options, f"When was {{}} {event[1]}?", later, through)
    if re.search(r"\b(?:c[ao]me out|premiered?)\b", asked):
        return Comparison(options, "When was {} released?", later, through)
    if re.search(r"\b(?:start(?:ed)?|beg[ai]n|form)\b", asked):
        return Comparison(options, "When was {} founded?", later, through)
    if not through and (deed := _DEED.match(asked)):
        return Comparison(options, f"When was it that {{}} {deed[1]}?", later)
    if re.search(r"\b(?:old|young|new)e", asked):
        event_name = "born" if through or asked.startswith("who") else "created"
        return Comparison(options, f"When was {{}} {event_name}?", later, through)
    return None


@dataclass(frozen=True)
class _Quantity:
    text: str
    value: Decimal
    written: str
    """As the calculator reads it."""
    measure: str | None = None
    leeway: int = 0
    """How much greater the value may be: "1901" can be any day of that year."""


def _as_date(text: str) -> _Quantity | None:
    figures = find_figures(text)
    year = next((figure.value for figure in figures if figure.value > 31), None)
    if year is None or re.search(r"\bB\.?C", text):
        return None
    month = next((MONTHS.index(word) + 1 for word in words(text) if word in MONTHS), 0)
    day = next((int(figure.value) for figure in figures if month and figure.value <= 31), 0)
    if in_digits := re.search(r"\d{4}-(\d\d)-(\d\d)", text):
        month, day = int(in_digits[1]), int(in_digits[2])
    years = 10 if re.search(r"\d0s\b", text) else 1
    days = 1 if day else _MONTH_DAYS if month else years * 12 * _MONTH_DAYS
    month, day = month or 1, day or 1
    value = (year * 12 + month) * _MONTH_DAYS + day
    return _Quantity(text, value, f"date({year}, {month}, {day})", leeway=days - 1)


def _as_life(text: str) -> _Quantity | None:
    ends = [_as_date(date) for date in re.findall(DATE, text)]
    if len(ends) != 2 or not ends[0] or not ends[1]:
        return None
    born, died = ends[0], ends[1]
    shortest, written = died.value - born.value - born.leeway, f"{died.written} - {born.written}"
    return _Quantity(text, shortest, written, leeway=born.leeway + died.leeway)


def _same_origin(first: str, second: str) -> str | None:
    ours, theirs = _origins(first), _origins(second)
    if not ours or not theirs:
        return None
    if ours & theirs:
        return "no" if {"north", "south"} <= set(words(f"{first} {second}")) else "yes"
    # "French" and "France" differ only as words.
    names_country = {any(holds_phrase(one, name) for name in COUNTRIES) for one in (first, second)}
    is_spelt_one_way = {name.lower() for name in _SPELLINGS} & (ours | theirs)
    return "no" if len(names_country) == 1 or is_spelt_one_way else None


def _origins(text: str) -> set[str]:
    """ "Italian" and "Italian film director" agree, so only the names count."""
    for name, spellings in _SPELLINGS.items():
        text = re.sub(spellings, name, text)
    return set(words(" ".join(find_names(text)))) - _IN_MANY_NAMES


def _as_size(text: str) -> _Quantity | None:
    for figure in find_figures(text):
        # Only like units are compared, so the working needs no conversion factor.
        area = re.match(r" (?:square|sq\.?) (k|mi|m|f)", text[figure.end :])
        unit = f"square {area[1]}" if area else f"{figure.measure}{figure.unit_size}"
        return _Quantity(text, figure.value, str(figure.value), unit)
    return None
