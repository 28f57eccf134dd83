"""Questions like "Which is older, A or B?". Each value is looked up, and code compares them."""

import re
from dataclasses import dataclass
from decimal import Decimal

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.text import words
from core.models.stepwise.grammar import NAME
from core.records.roles import Calculation

_LISTED_LAST = re.compile(r"[,:?]\s+(.+?),? or (.+?)\??$")
_LISTED_INSIDE = re.compile(rf"(?<=\s)({NAME}) or ({NAME})")
_PAIR = re.compile(rf"(?<=\s)({NAME}) and ({NAME})")
_SAME_COUNTRY = re.compile(r"^(?:Are|Were|Do|Did)\b.*\bsame (?:country|nationality)\b")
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
            # "Italian" and "Italian film director" agree, so only the names count.
            ours, theirs = ({*words(" ".join(find_names(text)))} for text in (first, second))
            return ("yes" if ours & theirs else "no", []) if ours and theirs else None
        read = _as_date if self.lookup.startswith("When") else _as_size
        left, right = read(first), read(second)
        if not left or not right or left.measure != right.measure or left.value == right.value:
            return None
        winner = 0 if (left.value > right.value) == self.greater_wins else 1
        ordered = (left, right) if winner == 0 else (right, left)
        word = ("later", "earlier") if read is _as_date else ("more", "less")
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
    return (listed[1], listed[2]) if listed else None


def find_comparison(question: str) -> Comparison | None:
    if _SAME_COUNTRY.search(question) and (pair := _PAIR.search(question)):
        role = _ROLE.search(question)
        return Comparison((pair[1], pair[2]), "What nationality is {}?", None, role and role[1])
    options = find_options(question)
    if not options:
        return None
    asked = question.replace(options[0], "").replace(options[1], "").lower()
    through = match[1] if (match := _THROUGH.search(asked)) else None
    for word, (lookup, greater_wins) in _SIZES.items():
        if re.search(rf"\bis (?:the )?{word}\b", asked):
            return Comparison(options, lookup, greater_wins, through)
    later = bool(_LATER.search(asked))
    if later == bool(_EARLIER.search(asked)):
        return None
    if re.search(r"\bdied?\b", asked):
        return Comparison(options, "When did {} die?", later, through)
    if event := _EVENT.search(asked):
        return Comparison(options, f"When was {{}} {event[1]}?", later, through)
    if re.search(r"\bcame out\b", asked):
        return Comparison(options, "When was {} released?", later, through)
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


def _as_date(text: str) -> _Quantity | None:
    figures = find_figures(text)
    year = next((figure.value for figure in figures if figure.value > 31), None)
    if year is None:
        return None
    month = next((MONTHS.index(word) + 1 for word in words(text) if word in MONTHS), 1)
    day = next((figure.value for figure in figures if figure.value <= 31), 1)
    return _Quantity(text, year * 10_000 + month * 100 + day, f"date({year}, {month}, {day})")


def _as_size(text: str) -> _Quantity | None:
    for figure in find_figures(text):
        # Only like units are compared, so the working needs no conversion factor.
        return _Quantity(
            text, figure.value, str(figure.value), f"{figure.measure}{figure.unit_size}"
        )
    return None
