"""The facts that reference works state in set words: life dates, origins, makers and parents.

Each reader is given a passage about the subject. It returns words of that passage, or None.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.evidence.negation import is_negated
from core.evidence.text import sentences
from core.models.stepwise.candidates import DATE
from core.models.stepwise.countries import COUNTRIES
from core.models.stepwise.spotting import with_region
from core.models.stepwise.subjects import NAME_WORD, PROPER_NAME, definition, in_full, opening
from core.records.evidence import Passage


class Stated(NamedTuple):
    value: str
    sentence: str


FactReader = Callable[[Passage], Stated | None]

_PHRASE_ENDS = (
    r"and|for|from|in|on|at|by|with|as|to|under|that|who|which|about|based|starring|featuring"
    r"|released|recorded|published|during|after|until|since|between|when|while|was|is|his|her"
)
_DESCRIPTION_WORD = rf"(?!(?:{_PHRASE_ENDS})\b)[\w'’-]+ |[a-z]+(?:, | and (?=[a-z]))"
_NAME_ENDS = rf"\s*(?:[,;:(\"”]|\.(?:\s|$)|$)| (?:{_PHRASE_ENDS}|[a-z]+ed|son|daughter)\b"
# The name that ends a phrase such as "the Irish philosopher Ada Rook".
_DESCRIBED_NAME = (
    rf"(?P<described>(?:{_DESCRIPTION_WORD}){{0,7}}?)[\"“]?(?P<value>{PROPER_NAME})(?={_NAME_ENDS})"
)
_THE_SUBJECT = r"(?<!father )(?<!mother )(?<!son )(?<!daughter )(?<!wife )(?<!husband )(?<!who )"
_FEMALE = re.compile(r"\b(?:actress|Queen|Princess|Lady|Countess|Duchess|Empress)\b")
_LIFE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_COUNTRY = "|".join(map(re.escape, sorted(COUNTRIES, key=len, reverse=True)))
_MOST_WORDS_BEFORE_DATES = 16


def life_span(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    if len(dates) != 2:
        return None
    return Stated(opening(passage)[dates[0].start() : dates[1].end()], opening(passage))


def birth_date(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    if dates and not _is_marked_as_death(dates[0]):
        return Stated(dates[0][0], opening(passage))
    return _first(passage, rf"{_THE_SUBJECT}(?:was born|^Born)\b[^;]{{0,70}}?(?P<value>{DATE})")


def death_date(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    if len(dates) == 2 or (dates and _is_marked_as_death(dates[0])):
        return Stated(dates[-1][0], opening(passage))
    return _first(passage, rf"{_THE_SUBJECT}\bdied\b[^;]{{0,70}}?(?P<value>{DATE})")


def birth_place(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    beside = _place_beside(dates[0]) if dates and not _is_marked_as_death(dates[0]) else None
    return beside or _place_after(passage, r"(?<![-–] )(?<![-–])\b[Bb]orn(?: and raised)?")


def death_place(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    return (_place_beside(dates[1]) if len(dates) == 2 else None) or _place_after(passage, "died")


def nationality(passage: Passage) -> Stated | None:
    people = r"[A-Z]\w+(?:an|sh|se|ch|ic|ek|ss|ai|li|ni|qi|no|et|ine|land)\b"
    described = re.match(
        rf"an? (?:[\w-]+,? ){{0,2}}?(?:\w+[- ]+born,? )?"
        rf"((?:(?:South|North|New|Sri|Hong|Puerto) )?{people}(?:[-–/ ]+{people})?)(?![- ]+born)",
        definition(passage),
    )
    return Stated(described[1], opening(passage)) if described else None


def origin(passage: Passage) -> Stated | None:
    return nationality(passage) or country(passage)


def country(passage: Passage) -> Stated | None:
    return _first(passage, rf"(?:\bin|\bof|,) (?:[a-z-]+ ){{0,3}}(?P<value>{_COUNTRY})(?!\w)", 2)


def location(passage: Passage) -> Stated | None:
    phrase = r"(?P<value>(?:in|on|at|near) [^.;(]{3,90}?)(?=[.;]|\s*\(|, (?![A-Z])| and | that |$)"
    return _first(passage, rf"\b(?:located|situated|lies|headquartered|based) {phrase}", 2)


def state(passage: Passage) -> Stated | None:
    before_country = (
        rf"(?:\bin|,) (?P<value>{PROPER_NAME}), (?:in the )?(?:United States|USA|U\.S\.)"
    )
    return _first(passage, rf"\bstate of (?P<value>{PROPER_NAME})", 2) or _first(
        passage, before_country, 2
    )


def area(kind: str) -> FactReader:
    """The county or province, say, that the subject lies in."""
    named = rf"(?:\bin|\bof|,) (?:[a-z-]+ ){{0,2}}(?P<value>(?:{NAME_WORD} )+{kind.title()})\b"
    return lambda passage: (
        _first(passage, named, 2) or _first(passage, rf"\b{kind} of (?P<value>{PROPER_NAME})", 2)
    )


def height(passage: Passage) -> Stated | None:
    size = r"(?P<value>\d[\d,.]* ?(?:m|metres|meters|ft|feet)\b)"
    before = r"\b(?:height|elevation|altitude|highest|tallest|stands|rises|[Aa]t)\b[^;]{0,60}?"
    return _first(passage, rf"{size} (?:\([^()]*\) )?(?:high|tall|above)") or _first(
        passage, before + size
    )


def start_date(event: str) -> FactReader:
    """When a work came out or a body began, where `event` is the question's word for it."""

    def read(passage: Passage) -> Stated | None:
        first_year = re.match(r"an? ((?:1\d|20)\d\d) ", definition(passage))
        if first_year and event in ("released", "published", "created"):
            day = _first(passage, rf"(?:released|published)\b[^;]{{0,40}}?(?P<value>{DATE})")
            is_same = day and first_year[1] in day.value
            return day if is_same else Stated(first_year[1], opening(passage))
        alike = "founded|formed|established|incorporated|created|started|began|published|active"
        for verbs in (event, *([alike] if event in alike else [])):
            if dated := _first(passage, rf"(?i:{verbs})\b[^;]{{0,90}}?(?P<value>{DATE})"):
                return dated
        return None

    return read


def maker(made: str) -> FactReader:
    """Whoever follows "`made` by", as in "written and directed by X"."""
    pattern = rf"\b(?i:{made})(?:,? (?:and )?[a-z-]*(?:ed|written)\b| in \w+,?)* by "
    return lambda passage: _person(passage, pattern)


def father(passage: Passage) -> Stated | None:
    return _parent(passage, "father")


def mother(passage: Passage) -> Stated | None:
    return _parent(passage, "mother")


def spouse(passage: Passage) -> Stated | None:
    wed = r"(?:\b(?:s?he|[A-Z]\w*) (?:was |is )?|\) )married(?: to| firstly| first)?,? "
    partner_of = r"(?<!who )\b(?:was|is|and|as) the (?:\w+ )?(?:wife|husband|consort|empress) of "
    return _person(passage, f"{wed}|{partner_of}")


def _parent(passage: Passage, which: str) -> Stated | None:
    if named := _person(passage, rf"\b(?:[Hh]is|[Hh]er) {which}(?: was| is)?,? "):
        return named
    says_is = r"(?:(?<!who )\b(?:was|is|born) (?:as )?(?:the|an?)|\), the|^The|^An?)"
    child_of = rf"{says_is} (?:[\w-]+ ){{0,3}}(?:son|daughter|child) of "
    for sentence in sentences(passage.text):
        if not (first := re.search(child_of + _DESCRIBED_NAME, sentence)):
            continue
        both = [in_full(first["value"], sentence[first.start() :])]
        joins = r"\b(?:and|by|with|from) (?:(?:his|her) (?:\w+ )?(?:wife|husband|consort),? )?"
        if second := re.search(joins + _DESCRIBED_NAME, sentence[first.end() :]):
            both.append(in_full(second["value"], sentence[first.end() :]))
        mother_first = bool(_FEMALE.search(first["described"] + first["value"]))
        at = int((which == "mother") != mother_first)
        return Stated(both[at], sentence) if at < len(both) else None
    return None


def _person(passage: Passage, lead_in: str) -> Stated | None:
    found = _first(passage, f"(?:{lead_in}){_DESCRIBED_NAME}")
    if not found:
        return None
    name = in_full(found.value, found.sentence[found.sentence.rfind(found.value) :])
    partner = re.search(rf"{re.escape(name)} and {PROPER_NAME}(?=\.?$|,| and )", found.sentence)
    return Stated(partner[0] if partner else name, found.sentence)


def _first(passage: Passage, pattern: str, within: int | None = None) -> Stated | None:
    for sentence in sentences(passage.text)[:within]:
        found = re.search(pattern, sentence)
        if found and not is_negated(sentence[: found.end()]):
            return Stated(found["value"], sentence)
    return None


def _life_dates(passage: Passage) -> list[re.Match[str]]:
    """The one or two dates in brackets after the subject's name."""
    first = opening(passage)
    for brackets in _LIFE.finditer(first):
        before = _LIFE.sub("", first[: brackets.start()])
        if len(before.split()) > _MOST_WORDS_BEFORE_DATES or re.search(r"\b(?:is|was)\b", before):
            break
        early_year = r"\b\d{3}\b(?!,\d)"
        dates = list(re.compile(f"{DATE}|{early_year}").finditer(first, *brackets.span()))
        if len(dates) > 1:  # More than two where one of them is in doubt.
            return [dates[0], dates[-1]]
        if dates and re.search(r"born|died|[bd]\.|[–—]", brackets[0]):
            return dates
    return []


def _is_marked_as_death(date: re.Match[str]) -> bool:
    return bool(re.search(r"(?:died|\bd\.|[–—]|\?\s*-)[^;()]*$", date.string[: date.start()]))


def _place_beside(date: re.Match[str]) -> Stated | None:
    """As in "(3 May 1901, Graz" and "(Graz, 3 May 1901"."""
    sentence = date.string
    after = re.match(rf"\s*,?\s*(?:in |at )?({PROPER_NAME})(?! \d)\b", sentence[date.end() :])
    before = re.search(
        rf"(?:\(|[–—-]|\bin) ?({PROPER_NAME})(?:, {PROPER_NAME})?, $", sentence[: date.start()]
    )
    place = after or before
    return Stated(with_region(place[1], sentence), sentence) if place else None


def _place_after(passage: Passage, event: str) -> Stated | None:
    found = _first(
        passage,
        rf"{_THE_SUBJECT}(?:was )?{event}\b[^;]{{0,45}}?\b(?:in|at|near) (?:the )?(?:[a-z]+ of )?"
        rf"(?!{DATE})(?P<value>{PROPER_NAME})",
    )
    return found and Stated(with_region(found.value, found.sentence), found.sentence)
