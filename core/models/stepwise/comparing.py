"""Questions like "Which is older, A or B?". Each value is looked up, and code compares them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from core.models.stepwise import values
from core.models.stepwise.candidates import DATE
from core.models.stepwise.grammar import NAME
from core.models.stepwise.pairs import find_options, find_pair
from core.records.roles import Calculation

_MORE = r"(?:the |an? )?(?P<more>more|most|fewer|fewest|(?:greater|larger|higher) number of)"
_HAS_MORE = re.compile(
    rf"\b(?:ha[sd]|have|contains?|includes?|(?:is|was) the \w+ with) {_MORE} "
    r"(?!than)(?P<things>\w+)"
)
_DID_MORE = re.compile(
    rf"(?<!was )(?<!is )\b(?P<deed>[a-z]+ed|won|written|made|sold) {_MORE} "
    r"(?!than|recent|often|frequent)(?P<things>[\w -]*s)\b"
)
_POPULOUS = re.compile(
    r"\b(?:(more|most|(?:larg|bigg|great|high)e\w+)|less|least|fewer|(?:small|low)e\w+) "
    r"(?:populous|populated|population|inhabitants|residents|(?<=less )people)(?: in \d{4})?"
    r"(?:\W|or)*$"
)
_SAME = re.compile(
    r"^(?:Are|Were|Is|Was|Do|Does|Did)\b.*\bsame "
    r"(country|nationality|year|city|town|state|county|province)\b"
)
_WHETHER = re.compile(
    rf"(Is|Was|Did) (?:the [a-z]+ )?({NAME}) ([a-z ]*?(?:[a-z]+er than|before|after)) "
    rf"(?:the [a-z]+ )?({NAME})\?"
)
_WHETHER_IT_HAS = re.compile(
    rf"Does (?:the )?({NAME}) (have (?:an? [a-z]+er population|(?:more|fewer) [a-z]+)) than "
    rf"(?:the )?({NAME})\?"
)
_ROLE = re.compile(r"\b(director|author|founder|composer|performer)s?\b")
_THROUGH = re.compile(rf"\b(?:has the|whose|has an?) (?:\w+ )??{_ROLE.pattern}")
_EVENT = re.compile(
    r"\b(born|released|founded|formed|established|built|opened|published|launched|created)\b"
)
_EARLIER = re.compile(r"\b(?:first|earl(?:ier|iest)|old(?:er|est)|before|sooner)\b")
_LATER = re.compile(r"\b(?:lat(?:er|est)|last|recent(?:ly)?|young(?:er|est)|new(?:er|est))\b")
_DEED = re.compile(
    r"(?:who|which (?!was )\w+) (?!is|was|has)([a-z ]+?) "
    r"(?:at an? |more )?(?:first|earlier|later|recently)"
)
_DONE_TO = re.compile(
    r"\b(?:was|were) +([a-z]+(?: (?:out|up|down))?) (?:more |most )?(?:first|last|earl|late|recent)"
)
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
    greater_wins: bool = True
    through: str | None = None
    """Set when it is each option's director, say, that is compared."""
    same: Callable[[str, str], str | None] | None = None
    """Set when the question is whether the two are the same."""
    answers: tuple[str, str] | None = None
    """What to say if each wins, where that is not its name."""

    def settle(self, first: str, second: str) -> tuple[str, list[Calculation]] | None:
        """The answer and any working, given what was found for each."""
        if self.same:
            answer = self.same(first, second)
            return (answer, []) if answer else None
        read = values.as_date if self.lookup.startswith("When") else values.as_size
        read = values.as_life if self.lookup == _LIFE_SPAN else read
        left, right = read(first), read(second)
        if not left or not right or left.measure != right.measure:
            return None
        if left.value <= right.value + right.leeway and right.value <= left.value + left.leeway:
            return None
        winner = 0 if (left.value > right.value) == self.greater_wins else 1
        ordered = (left, right) if winner == 0 else (right, left)
        word = {values.as_date: ("later", "earlier"), values.as_life: ("longer", "shorter")}.get(
            read, ("more", "less")
        )
        working = Calculation(
            name="comparison",
            label=f"{ordered[0].text} is {word[not self.greater_wins]} than {ordered[1].text}",
            expression=f" {'>' if self.greater_wins else '<'} ".join(
                one.written for one in ordered
            ),
        )
        return (self.answers or self.options)[winner], [working]


def find_comparison(question: str) -> Comparison | None:
    if (same := _SAME.search(question)) and (pair := find_pair(question)):
        return _sameness(question, same[1], pair)
    if whether := _WHETHER.fullmatch(question):
        verb, first, relation, second = whether.groups()
        if re.fullmatch(DATE, second):  # "After 1800" names nothing to look up.
            return None
        asked = f"who {verb.lower()} {relation}".replace(" after", " later").removesuffix(" than")
        ranking = _ranking(asked, (first, second))
        return ranking and replace(ranking, answers=("yes", "no"))
    if has := _WHETHER_IT_HAS.fullmatch(question):
        ranking = _ranking(f"which {has[2]}", (has[1], has[3]))
        return ranking and replace(ranking, answers=("yes", "no"))
    options = find_options(question)
    if not options:
        return None
    return _ranking(question.replace(options[0], "").replace(options[1], "").lower(), options)


def _sameness(question: str, kind: str, pair: tuple[str, str]) -> Comparison | None:
    role, event = _ROLE.search(question), _EVENT.search(question)
    through = role[1] if role else None
    if kind == "year":
        lookup = f"When was {{}} {event[1]}?" if event else ""
        return Comparison(pair, lookup, through=through, same=values.same_year) if event else None
    lies_in = re.search(r"(?:[A-Z]\S*|both|located|situated|found|based) in the same\b", question)
    lookup = f"Which {kind} is {{}} located in?"
    if kind not in ("country", "nationality"):
        return Comparison(pair, lookup, same=values.same_name) if lies_in and not role else None
    if event and event[1] == "born":
        lookup = "Which country was {} born in?"
    elif not lies_in:
        lookup = "What nationality is {}?"
    return Comparison(pair, lookup, through=through, same=values.same_origin)


def _ranking(asked: str, options: tuple[str, str]) -> Comparison | None:
    through = match[1] if (match := _THROUGH.search(asked)) else None
    for word, (lookup, greater_wins) in _SIZES.items():
        if re.search(rf"\b(?:is|was) +(?:the )?{word[:-1]}(?:r|st)\b", asked):
            return Comparison(options, lookup, greater_wins, through)
    if re.search(r"\b(?:higher|greater) (?:elevation|altitude|height)", asked):
        return Comparison(options, "How high is {}?")
    if re.search(r"\blived? (?:the )?longe|^who\b.* longer life\b", asked):
        return Comparison(options, _LIFE_SPAN, True, through)
    if re.search(r"\bhas +(?:been around|existed|been in existence) (?:for |the )?longe", asked):
        return Comparison(options, "When was {} founded?", False, through)
    if populous := _POPULOUS.search(asked):
        return Comparison(options, "What is the population of {}?", bool(populous[1]))
    if counted := _HAS_MORE.search(asked):
        lookup = f"How many {counted['things']} does {{}} have?"
    elif counted := _DID_MORE.search(asked):
        lookup = f"How many {counted['things']} has {{}} {counted['deed']}?"
    if counted:
        return Comparison(options, lookup, not counted["more"].startswith(("few", "less")))
    return _order_in_time(asked, options, through)


def _order_in_time(asked: str, options: tuple[str, str], through: str | None) -> Comparison | None:
    later = bool(_LATER.search(asked))
    if later == bool(_EARLIER.search(asked)):
        return None
    if re.search(r"\bdied?\b", asked):
        return Comparison(options, "When did {} die?", later, through)
    if re.search(r"\b(?:birth ?date|(?:date|year) of birth)\b", asked):
        return Comparison(options, "When was {} born?", later, through)
    if event := _EVENT.search(asked):
        return Comparison(options, f"When was {{}} {event[1]}?", later, through)
    if re.search(r"\b(?:c[ao]me (?:out|to market)|premiered?)\b", asked):
        return Comparison(options, "When was {} released?", later, through)
    if re.search(r"\b(?:start(?:ed)?|beg[ai]n|form)\b", asked):
        return Comparison(options, "When was {} founded?", later, through)
    if re.fullmatch(r"wh(?:ich|at) came \w+(?:\W|or)*", asked):
        return Comparison(options, "When was {} created?", later)
    if not through and (deed := _DEED.match(asked)):
        return Comparison(options, f"When was it that {{}} {deed[1]}?", later)
    if not through and (done := _DONE_TO.search(asked)):
        return Comparison(options, f"When was {{}} {done[1]}?", later)
    if re.search(r"\b(?:old|young|new)e", asked):
        event_name = "born" if through or re.search(r"\bwho\b", asked) else "created"
        return Comparison(options, f"When was {{}} {event_name}?", later, through)
    return None
