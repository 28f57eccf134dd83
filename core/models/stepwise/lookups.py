"""Questions that ask for one common fact about one thing, which code can read off its page."""

import re
from collections.abc import Sequence

from core.evidence.overlap import wording_share
from core.evidence.text import STOP_WORDS, words
from core.models.stepwise import facts
from core.models.stepwise.casts import from_the_cast
from core.models.stepwise.facts import FactReader
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Found, sure_match
from core.models.stepwise.subjects import definition, opening, own_passages, short_name, subject_of
from core.records.evidence import Passage

_LINE_OR_PAGE = re.compile(r", (?:line|page|slide) (\d+)$")
# From the first capital after the opening word to the last, with any bracket that follows.
_SUBJECT = re.compile(r"(?<=\s)(?=[\"“]?[^\Wa-z_]).*(?<![^\s(])[\"“(]?[^\Wa-z_][^\s?]*(?: \(.*\))?")
_FILLER = (
    STOP_WORDS
    - {"when", "where", "how", "many", "why", "whose"}
    - {"from", "not", "no", "same", "by", "before", "after"}
) | frozenset(
    "film movie song album novel book band series magazine company name".split()  # noqa: SIM905
)
_LIES_IN = (
    r"(?: where| containing| contains| governing| administering)?(?: located| situated| found)*"
)
_AREAS = ("county", "province", "district")
_STARTS = "released|founded|formed|established|built|opened|published|launched|created"
# How a question asks for a maker, and the words that come before "by" in the answer.
_MAKERS = {
    "directors?|directed": "directed",
    "screenwriter": "written|screenplay",
    "author|writer|wrote": "written|novel|book|story|poem|play|work",
    "composer|composed": "composed|music|score",
    "performer|singer|artist( associated)?|performed|sang": (
        "song|single|album|recorded|performed|sung|released"
    ),
    "creator|created": "created|painting|sculpture",
    "founder|founded": "founded|established",
    "manufacturer|manufactured|maker": "manufactured|made|built|produced",
    "designer|designed|architect": "designed",
    "owner|owned|owns": "owned",
    "distributor|distributed": "distributed",
    **{f"{verb}(er|ed)": f"{verb}ed" for verb in ("produc", "publish", "develop", "discover")},
}
_DEED_AFTER_SUBJECT = re.compile(r"^(?:What|Which|Who)\b.* (?:[a-z]+ed|wrote|sang|owns)\W*$")
# What is left of the question without its subject and its filler words, and who reads that fact.
_READERS: dict[str, FactReader] = {
    "(when|date|year) (born|birth)|birth ?(date|day|year)": facts.birth_date,
    "(when|date|year) (died?|death)|death date": facts.death_date,
    "(when|date|year) end(ed)?|ended (when|year)": facts.end_date,
    "(where )?((where|place|city|town) (born|birth)|birthplace)": facts.birth_place,
    "(where )?(where|place|city|town) (died?|death)": facts.death_place,
    "how (high|tall)|height|elevation": facts.height,
    "population|how many (people|inhabitants|residents)( live)?": facts.population,
    "when live": facts.life_span,
    "nationality": facts.nationality,
    "country (from|(where )?citizen(ship)?)": facts.origin,
    "(where|city|town) from": facts.home,
    f"country{_LIES_IN}": facts.country,
    "(city|town) (located|headquartered|based)": facts.town,
    "where (located|situated|headquartered|based)": facts.location,
    f"state{_LIES_IN}": facts.state,
    **{kind + _LIES_IN: facts.area(kind) for kind in _AREAS},
    **{f"(when|year|date) {event}": facts.start_date(event) for event in _STARTS.split("|")},
    **{shape: facts.maker(words) for shape, words in _MAKERS.items()},
    "father": facts.father,
    "mother": facts.mother,
    "wife|husband|spouse": facts.spouse,
}


def looked_up(question: str) -> tuple[str, str] | None:
    """The name that the question asks about, and the few words that say what it asks."""
    named = _SUBJECT.search(question)
    if not named or answer_type(question) == "yes_no":
        return None
    rest = f"{question[: named.start()]} {question[named.end() :]}"
    asked = [word for word in words(rest) if word not in _FILLER]
    return re.sub(r"['’]s$|[\"“”]", "", named[0]), " ".join(asked)


def has_reader(question: str) -> bool:
    return _reader_for((looked_up(question) or ("", ""))[1]) is not None


def _reader_for(asked: str) -> FactReader | None:
    return next((read for shape, read in _READERS.items() if re.fullmatch(shape, asked)), None)


def look_up(question: str, passages: Sequence[Passage]) -> Found | None:
    if credited := from_the_cast(question, passages):
        return credited
    subject, asked = looked_up(question) or ("", "")
    read = _reader_for(asked)
    # "What has X directed?" asks for a work, not for its maker.
    if read is None or (" " not in asked and _DEED_AFTER_SUBJECT.match(question)):
        return None
    # "Who is X the father of?" asks for a child.
    if re.search(r"\bthe \w+ of\W*$", question) and "citizen" not in asked:
        return None
    own = own_passages(subject, passages)
    # Of partners, the first stands for both. One word before "and" is rather part of a title.
    if not own and " " in (partner := subject.split(" and ")[0]):
        own = own_passages(partner, passages)
    for passage in _starts_first(own):
        if stated := read(passage):
            return stated.value, [sure_match(passage, stated.sentence)]
    is_an_area = re.fullmatch(f"(?:{'|'.join(_AREAS)}|state){_LIES_IN}", asked)
    return _through_its_town(own[0], read, passages) if own and is_an_area else None


def _starts_first(pieces: list[Passage]) -> list[Passage]:
    """Further down a long page, it may be something else that was released or born."""

    def is_further_down(piece: Passage) -> tuple[bool, bool, bool]:
        top = min(_place(one) for one in pieces if one.source_id == piece.source_id)
        # A web page's pieces have no place, but its first sentence mostly names and defines it.
        is_named = wording_share(short_name(piece), opening(piece)) == 1
        return _place(piece) > top, not is_named, not definition(piece)

    return sorted(pieces, key=is_further_down)


def _place(piece: Passage) -> int:
    numbered = _LINE_OR_PAGE.search(piece.location or "")
    return int(numbered[1]) if numbered else 0


def _through_its_town(own: Passage, read: FactReader, passages: Sequence[Passage]) -> Found | None:
    """A mall's page names only its town, and the town's page names the county."""
    placed = opening(own)
    for town in passages:
        # With its region, since many towns share a name.
        lies_in_it = re.search(rf"(?:\bin|,) {re.escape(subject_of(town))}(?!\w| [A-Z])", placed)
        if town.title and town.title != own.title and lies_in_it and (stated := read(town)):
            return stated.value, [sure_match(town, stated.sentence), sure_match(own, placed)]
    return None
