"""The facts that reference works state in set words: life dates, origins, makers and parents.

Each reader is given a passage about the subject. It returns words of that passage, or None.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.evidence.negation import is_negated
from core.evidence.text import sentences
from core.models.stepwise.candidates import DATE
from core.models.stepwise.geography import COUNTRIES, STATES
from core.models.stepwise.spotting import with_its_span, with_region
from core.models.stepwise.subjects import (
    KIN,
    NAME_WORD,
    PROPER_NAME,
    definition,
    in_full,
    is_about_another,
    opening,
    short_name,
)
from core.records.evidence import Passage


class Stated(NamedTuple):
    value: str
    sentence: str


FactReader = Callable[[Passage], Stated | None]

_PHRASE_ENDS = (
    r"and|for|from|in|on|at|by|with|as|to|under|that|who|which|about|based|starring|featuring"
    r"|released|recorded|published|during|after|until|since|between|when|while|was|is|his|her"
)
_ADDRESS = r"(?:Hon|Rev|Dr)\. "
_DESCRIPTION_WORD = rf"(?!(?:{_PHRASE_ENDS})\b)[\w'’-]+ |[a-z]+(?:, | and (?=[a-z]))|{_ADDRESS}"
_NAME_ENDS = rf"\s*(?:[,;:(\"”]|\.(?:\s|$)|$)| (?:{_PHRASE_ENDS}|[a-z]+ed|son|daughter)\b"
# The name that ends a phrase such as "the Irish philosopher Ada Rook".
_DESCRIBED_NAME = (
    rf"(?P<described>(?:{_DESCRIPTION_WORD}){{0,7}}?)[\"“]?(?!{_ADDRESS})"
    rf"(?P<value>{PROPER_NAME})(?={_NAME_ENDS})"
)
_THE_SUBJECT = r"(?<!father )(?<!mother )(?<!son )(?<!daughter )(?<!wife )(?<!husband )(?<!who )"
_FEMALE = re.compile(r"\b(?:actress|Queen|Princess|Lady|Countess|Duchess|Empress)\b")
_LIFE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_COUNTRY = "|".join(map(re.escape, sorted(COUNTRIES, key=len, reverse=True)))
_MOST_WORDS_BEFORE_DATES = 16
_OTHER_EVENT = re.compile(r"\b(?:reign\w*|ruled|active|floruit|married|buried)\b")
# One character of a clause. In "born in Graz and moved in 1920", the year is not the birth's.
_IN_CLAUSE = r"(?:(?! and (?:[a-z]+ed|sold|grew|went)\b)[^;])"
_NO_NATIONALITY = (
    r"Research|Roman Catholic|Catholic|Christian|Anglican|Lutheran|Jewish|Islamic|Republican"
    r"|Democratic|Olympic|Paralympic"
)
# What follows "daughter of X" may be about her, and no longer about her parents.
_PAST_THE_PARENTS = re.compile(rf"\b(?:{KIN} (?:of|to)|and [a-z]+ed (?:with|by|from))\b")
# Only where the subject is defined: further on, it may be a recall that was issued.
_CAME_OUT = (
    r"\b(?:is|was) an? (?:(?!(?:on|of|from|by|who|whose) )[\w-]+,? ){1,6}"
    r"(?:published|issued|launched|premiered)"
)
_TELLS_OF_A_COUNT = re.compile(r"(?i)\b(?:population|inhabitants|residents)\b")
_MORE_COUNTS = re.compile(r"population.*population|\b(?:from|up|down|estimated|metro\w*|urban)\b")


def life_span(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    if len(dates) != 2:
        return None
    return Stated(opening(passage)[dates[0].start() : dates[1].end()], opening(passage))


def birth_date(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    if dates and not _is_marked_as_death(dates[0]):
        return Stated(_with_its_bound(dates[0]), opening(passage))
    return _date_after(passage, "(?:was born|^Born)")


def death_date(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    if len(dates) == 2 or (dates and _is_marked_as_death(dates[0])):
        return Stated(_with_its_bound(dates[-1]), opening(passage))
    return _date_after(passage, "died")


def end_date(passage: Passage) -> Stated | None:
    """Of a war, say, whose page opens with its dates as a person's does."""
    dates = _life_dates(passage)
    is_an_event = re.search(r"\b(?:war|conflict|battle|siege|revolt|period)\b", definition(passage))
    return Stated(dates[1][0], opening(passage)) if is_an_event and len(dates) == 2 else None


def birth_place(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    beside = _place_beside(dates[0]) if dates and not _is_marked_as_death(dates[0]) else None
    return beside or _place_after(passage, r"(?<![-–] )(?<![-–])\b[Bb]orn(?: and raised)?")


def death_place(passage: Passage) -> Stated | None:
    dates = _life_dates(passage)
    return (_place_beside(dates[1]) if len(dates) == 2 else None) or _place_after(passage, "died")


def nationality(passage: Passage) -> Stated | None:
    people = (
        rf"(?!{_NO_NATIONALITY})[A-Z]\w+(?:an|sh|se|ch|ic|ek|ss|ai|li|ni|qi|no|et|ine|land)\b"
        r"(?![- ]+language)"
    )
    described = re.match(
        rf"an? (?:(?!of )[\w-]+,? ){{0,2}}?(?:\w+[- ]+born,? )?"
        rf"((?:(?:South|North|New|Sri|Hong|Puerto|Cape|Costa|Sierra) )?{people}"
        rf"(?:[-–/ ]+{people})?)(?![- ]+born)",
        definition(passage),
    )
    plain_words = r"(?:(?!of |by |who |that )[\w-]+,? ){1,6}(?<!ing )(?<!ed )"
    described = described or re.match(
        rf"an? {plain_words}from (?:the )?({_COUNTRY})(?!\w)", definition(passage)
    )
    return Stated(described[1], opening(passage)) if described else None


def origin(passage: Passage) -> Stated | None:
    return nationality(passage) or country(passage)


def home(passage: Passage) -> Stated | None:
    """As in "is a rock band from Leeds"."""
    stated = re.match(
        rf"an? (?:(?!of |by )[\w-]+,? ){{1,6}}from ({PROPER_NAME})", definition(passage)
    )
    if stated and not re.search(r"\b(?:song|single|track|character|episode)\b", stated[0]):
        return Stated(with_region(stated[1], opening(passage)), opening(passage))
    return birth_place(passage)


def country(passage: Passage) -> Stated | None:
    lies_in = r"(?:\bin|(?<!Gulf )(?<!Sea )\bof|,) (?:[a-z-]+ ){0,3}"
    return _first(passage, rf"{lies_in}(?P<value>{_COUNTRY})(?!\w|[ -][A-Z])", 2)


def location(passage: Passage) -> Stated | None:
    phrase = (
        r"(?P<value>(?:in|on|at|near) (?:the [a-z]+ and )?[^.;(]{3,90}?)"
        r"(?=[.;]|\s*\(|, (?![A-Z])| and | that |$)"
    )
    return _first(passage, rf"\b(?:located|situated|lies|headquartered|based(?! on)) {phrase}", 2)


def town(passage: Passage) -> Stated | None:
    """Its location, unless that is only "on the coast road"."""
    stated = location(passage)
    return stated if stated and stated.value.split()[-1][0].isupper() else None


def state(passage: Passage) -> Stated | None:
    before_country = (
        rf"(?:\bin|,) (?P<value>{PROPER_NAME}), (?:in the )?(?:United States|USA|U\.S\.)"
    )
    after_town = rf"\b(?:in|of) {PROPER_NAME}, (?P<value>{'|'.join(STATES)})(?!\w|,? [A-Z]| and)"
    return (
        _first(passage, rf"\bstate of (?P<value>{PROPER_NAME})", 2)
        or _first(passage, before_country, 2)
        or _first(passage, after_town, 1)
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
    no_distance = r"(?!(?: \([^()]*\))? (?:from|away|long|wide|north|south|east|west))"
    return _first(passage, rf"{size} (?:\([^()]*\) )?(?:high|tall|above)") or _first(
        passage, before + size + no_distance
    )


def population(passage: Passage) -> Stated | None:
    """Only where the page has one count: a second is another year's, or a wider area's."""
    counts = [one for one in sentences(passage.text) if _TELLS_OF_A_COUNT.search(one)]
    if len(counts) != 1 or _MORE_COUNTS.search(counts[0]):
        return None
    own = rf"(?:[Ii]t|{re.escape(short_name(passage))})"
    said = rf"(?:[Tt]he|[Ii]ts) population (?:was|is)|{own} (?:ha[sd]|recorded) a population of"
    count = r"(?P<value>\d[\d,.]*(?<![,.])(?: million)?)"
    return _first(passage, rf"(?:^|, |census )(?:{said}) {count}(?=[.,]\s|\.?$| \(| (?:at|in|as) )")


def start_date(event: str) -> FactReader:
    """When a work came out or a body began, where `event` is the question's word for it."""

    def read(passage: Passage) -> Stated | None:
        first_year = re.match(r"an? ((?:1\d|20)\d\d) ", definition(passage))
        if first_year and event in ("released", "published", "created"):
            day = _first(passage, rf"(?:released|published)\b[^;]{{0,40}}?(?P<value>{DATE})")
            is_same = day and first_year[1] in day.value
            return day if is_same else Stated(first_year[1], opening(passage))
        alike = "founded|formed|established|incorporated|created|started|began|published|active"
        # Brackets are passed over, as they may hold a founder's life dates.
        between = rf"(?: and)?(?:\([^()]*\)|(?!\(){_IN_CLAUSE}){{0,90}}?"
        as_noun = r"(?:establishment|formation|inception)(?= [io]n \w+,? ?\d)"
        others = [alike, as_noun] if event in alike else [_CAME_OUT] if event == "released" else []
        for verbs in (event, *others):
            if dated := _first(passage, rf"\b(?i:{verbs})\b{between}(?P<value>{DATE})"):
                return dated._replace(value=with_its_span(*dated))
        return None

    return read


def maker(made: str) -> FactReader:
    """Whoever follows "`made` by", as in "written and directed by X"."""
    not_its_own = r"(?<!formerly )(?<!previously )(?<!based on the )(?<!based on a )"
    pattern = rf"{not_its_own}\b(?i:{made})(?:,? (?:and )?[a-z-]*(?:ed|written)\b|,? in \w+,?)* by "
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
    # The page's first pronoun is its subject's. After "She married Tom", "his father" is Tom's.
    pronoun = re.search(r"\b(?:([Hh]e|[Hh]is)|[Ss]he|[Hh]er)\b", passage.text)
    whose = "[Hh]is" if pronoun and pronoun[1] else "[Hh]er"
    no_name = r"(?!an? [A-Z]\w+[,.]|[A-Z]\w+(?:ish|ese)[,.])"
    if named := _person(passage, rf"\b{whose} {which}(?: was| is)?,? {no_name}"):
        return named
    says_is = (
        r"(?:(?<!who )\b(?:was|is|born) (?:as )?(?:the|an?)|\), the|^The|^An?"
        r"|\) (?:was|is) an? \w+(?: (?!of |to )[a-z-]+){0,6},(?: the)?)"
    )
    child_of = rf"{says_is} (?:[\w-]+ ){{0,3}}(?:son|daughter|child) of "
    for sentence in sentences(passage.text):
        first = re.search(child_of + _DESCRIBED_NAME, sentence)
        if not first or is_about_another(sentence[: first.start()], passage):
            continue
        both = [in_full(first["value"], sentence[first.start() :])]
        partner = r"(?:(?P<whose>his|her) (?:\w+ )?(?:wife|husband|consort),? )?"
        joins = rf"\b(?:and|by|with|from(?= his| her)) {partner}"
        rest = sentence[first.end() :]
        second = re.search(joins + _DESCRIBED_NAME, rest)
        mother_first = bool(_FEMALE.search(first["described"] + first["value"]))
        if second and not _PAST_THE_PARENTS.search(rest[: second.start("value")]):
            both.append(in_full(second["value"], rest))
            mother_first = second["whose"] == "her" if second["whose"] else mother_first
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
        for found in re.finditer(pattern, sentence):
            is_denied = is_negated(sentence[: found.end()])
            if not is_denied and not is_about_another(sentence[: found.start()], passage):
                return Stated(found["value"], sentence)
    return None


def _date_after(passage: Passage, event: str) -> Stated | None:
    return _first(
        passage, rf"{_THE_SUBJECT}\b{event}\b(?: and)?{_IN_CLAUSE}{{0,70}}?(?P<value>{DATE})"
    )


def _life_dates(passage: Passage) -> list[re.Match[str]]:
    """The one or two dates in brackets after the subject's name."""
    first = opening(passage)
    for brackets in _LIFE.finditer(first):
        before = _LIFE.sub("", first[: brackets.start()])
        is_past_name = re.search(rf"\b(?:is|was|{KIN} of)\b", before)
        if is_past_name or len(before.split()) > _MOST_WORDS_BEFORE_DATES:
            break
        if re.search(r"\bBCE?\b", brackets[0]):  # The bare years would be taken for AD.
            break
        other_event = _OTHER_EVENT.search(first, *brackets.span())
        end = other_event.start() if other_event else brackets.end()
        early_year = r"\b\d{3}\b(?!,\d)"
        dates = list(re.compile(f"{DATE}|{early_year}").finditer(first, brackets.start(), end))
        if len(dates) == 2 and first[dates[0].end() : dates[1].start()].strip() in ("or", "/"):
            dates.pop()
        if len(dates) > 1:  # More than two where one of them is in doubt.
            return [dates[0], dates[-1]]
        if dates and re.search(r"born|died|[bd]\.|[–—]", brackets[0]):
            return dates
    return []


def _with_its_bound(date: re.Match[str]) -> str:
    """Whoever "died after 1685" did not die in that year."""
    bound = re.search(r"\b(?:before|after) $", date.string[: date.start()])
    return f"{bound[0]}{date[0]}" if bound else date[0]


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
        rf"{_THE_SUBJECT}(?:was )?{event}\b{_IN_CLAUSE}{{0,45}}?\b(?:in|at|near) "
        rf"(?:the )?(?:[a-z]+ of )?(?!{DATE})(?P<value>{PROPER_NAME})",
    )
    return found and Stated(with_region(found.value, found.sentence), found.sentence)
