"""Whether a figure belongs to the thing that it is claimed for."""

import re
from collections.abc import Collection, Iterator, Sequence

from core.evidence.cell_owners import wrong_column
from core.evidence.clauses import OWNER_BREAK
from core.evidence.dates import CLOCK_TIME, is_in_a_date
from core.evidence.figures import Figure, find_figures
from core.evidence.grounds import shown_text
from core.evidence.headings import wrong_heading_figure
from core.evidence.names import MONTHS, Mentions, find_names, is_short_for
from core.evidence.owners import Clause, clauses_with_figures, owner_words
from core.evidence.periods import wrong_period
from core.evidence.presence import unsupported_figure
from core.evidence.quantities import given_for_another, wrong_end_of_life, wrong_rate, wrong_role
from core.evidence.sides import with_figures_beside_their_things
from core.evidence.subjects import opening_subject
from core.evidence.text import terms, words
from core.evidence.yardsticks import without_yardsticks
from core.records.evidence import Computation, Evidence

# Neither the 100 of "84 out of 100" nor the 15 of "7:15" is anybody's own figure.
_NOBODYS = re.compile(rf" out of (?:5|10|100)\b(?![,.]\d| [a-z]+s\b)|{CLOCK_TIME.pattern}")
# In "It costs $9, against $12 for Elm", only the second figure is claimed for Elm.
_UNNAMED_SIDE = re.compile(
    r"^(?:Its?|They|Their|Th(?:is|at)|S?[Hh]e|His|Her)\b.*?"
    r"\b(?:than|against|compared|versus|vs|unlike|ahead of|behind|beat(?:s|ing)?|trail(?:s|ing))\b"
)
_VERB = r"(?:also )?(?:is|has|costs|weighs|offers|includes|comes|runs|works|lasts|uses|provides)\b"
SAME_SUBJECT_GOES_ON = re.compile(rf" (?:and|but) (?={_VERB})")
# "€125 before AV" is not what AV costs.
_LEFT_OUT = re.compile(r",? (?:before|without|excluding|plus) [A-Z]\w*(?=[.,;]|$)")
_NTH = re.compile(r"(?:st|nd|rd|th)\b|\.? (?:de )?[^\W\d]")
_IN_AN_ASIDE = re.compile(r"\b(?:who|whose|which)\b(?:[^,]|(?<=\d),)*$")


def wrong_owner(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str], question: str = ""
) -> str | None:
    """Why a figure of the claim is something else's in the quotes, if it is."""
    if not find_figures(claim):
        return None
    quotes = "\n\n".join(item.quote for item in evidence)
    in_order = with_figures_beside_their_things(without_yardsticks(claim, evidence, question))
    of_named_things = _UNNAMED_SIDE.sub("", in_order)
    return (
        _from_elsewhere(of_named_things, evidence, known_names)
        or _misattributed(of_named_things, evidence, known_names)
        or wrong_column(claim, evidence, known_names)
        or wrong_period(claim, quotes)
        or wrong_role(claim, quotes)
        or wrong_rate(claim, quotes)
        or wrong_end_of_life(claim, quotes)
        or wrong_heading_figure(claim, evidence)
    )


def wrong_result(claim: str, computations: Sequence[Computation]) -> str | None:
    """Catches "North missed by 13,200", when that is East's result and North's own differs."""
    parts = _claim_parts(claim.replace(", with ", "; "))
    results = [(one, find_figures(one.result or "")) for one in computations]
    for part in parts:
        owners = [
            [one for one, found in results if any(map(figure.follows_from, found))]
            for figure in find_figures(part)
        ]
        given = [one for same_result in owners for one in same_result]
        # Named in a clause with no figure, the owner may be what this clause goes on about.
        nearby = set(words(" ".join([part, *(one for one in parts if not find_figures(one))])))
        rivals = [one for one in computations if one not in given]
        for same_result in filter(None, owners):
            if all(_names_a_rival(part, nearby, one, rivals, given) for one in same_result):
                owner = same_result[0]
                return f"{owner.result} was worked out for something else: {owner.label}."
    return None


def _names_a_rival(
    part: str,
    nearby: set[str],
    owner: Computation,
    rivals: Sequence[Computation],
    given: Sequence[Computation],
) -> bool:
    return any(
        ours
        and theirs
        and theirs <= set(words(part))
        and not ours & nearby
        and not any(theirs <= set(words(one.label)) for one in given)
        for ours, theirs in (_differing_names(owner.label, one.label) for one in rivals)
    )


def _differing_names(one: str, other: str) -> tuple[set[str], set[str]]:
    """What sets two labels apart, if it is only a name each."""
    ours, theirs = owner_words(one), owner_words(other)
    ours, theirs = ours - theirs, theirs - ours
    rest = [
        set(terms(" ".join(set(words(label)) - names)))
        for label, names in ((one, ours), (other, theirs))
    ]
    return (ours, theirs) if rest[0] == rest[1] else (set(), set())


def _claim_parts(claim: str) -> list[str]:
    """Its clauses. In "A and B opened in 1932 and 1950", the bare "A" stays with what follows."""
    parts: list[str] = []
    # In "Elm costs $9 and weighs 2 kg", the weight is claimed for Elm too.
    subject = "" if re.search(r"\b(?:who|which|that)\b", claim) else opening_subject(claim)
    for part in OWNER_BREAK.split(claim):
        if parts and all(word[0].isupper() or word == "the" for word in parts[-1].split()):
            parts[-1] += f", {part}"
        elif subject and len(parts) == 1 and re.match(_VERB, part) and not find_names(part, ()):
            parts.append(f"the {subject} {part}")
        else:
            parts.append(part)
    return parts


def _from_elsewhere(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches a name from one cited passage joined to a figure from an unrelated one."""
    is_about_its_page = claim.startswith("It ") and len({one.source_id for one in evidence}) == 1
    if is_about_its_page or len({item.passage for item in evidence}) < 2:
        return None
    everything = shown_text(claim, evidence)
    for whole in _claim_parts(claim):
        part = _UNNAMED_SIDE.sub("", whole)
        names = [name for name in find_names(part, known_names) if name.lower() not in MONTHS]
        naming = [item for name in names for item in _telling_of(name, evidence)]
        # "The maker of X was founded in 1950": the quote on X names the other passage's subject.
        linking = Mentions("\n\n".join(item.quote for item in naming))
        related = [
            item
            for item in evidence
            if item in naming
            or any(_are_table_and_note(item, one) for one in naming)
            or any(map(linking.holds, find_names(item.title) or find_names(item.quote)[:1]))
        ]
        unnamed = [
            item
            for item in evidence
            if not find_names(f"{item.title}\n\n{item.quote}", known_names)
        ]
        figure = unsupported_figure(part, shown_text(claim, related + unnamed)) if naming else None
        if figure and not unsupported_figure(part, everything):
            return f"The figure {figure} comes from a passage about something else."
    return None


def _are_table_and_note(one: Evidence, other: Evidence) -> bool:
    """The notes under a price list are cut off from its rows, and are about them all the same."""
    is_row = [item.quote.startswith("|") for item in (one, other)]
    return one.source_id == other.source_id and is_row[0] != is_row[1]


def _telling_of(name: str, evidence: Sequence[Evidence]) -> list[Evidence]:
    """ "Joe Rook" may be a title's "Joseph Rook", unless he has a page of his own."""
    may_be_short = all(item.title != name for item in evidence)
    return [
        item
        for item in evidence
        if (may_be_short and is_short_for(words(name), words(item.title)))
        or Mentions(f"{item.title}\n\n{item.passage}").holds(name)
    ]


def _misattributed(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches a figure that the quotes give for one named thing and the claim for another."""
    clauses = [clause for item in evidence for clause in clauses_with_figures(item, known_names)]
    quoted_names = {*known_names, *(word for clause in clauses for word in clause.names)}
    # Before a "respectively", figures do not stand beside their names.
    plain = ";".join(one for one in claim.split(";") if "respectively" not in one)
    quotes = "\n\n".join(item.quote for item in evidence)
    plain = _LEFT_OUT.sub(lambda found: found[0] if found[0].lstrip(",") in quotes else "", plain)
    for part in _claim_parts(_NOBODYS.sub("", plain)):
        named, claimed = owner_words(part, quoted_names), find_figures(part)
        for figure in claimed:
            for other in _rival_figures(figure, named, clauses):
                is_claimed = any(one.follows_from(other) for one in claimed)
                if not is_claimed and _could_replace(other, figure):
                    return given_for_another(figure.text, other.text)
    return None


def _could_replace(other: Figure, figure: Figure) -> bool:
    """A price in a row is no rival to the 21 of "21 October"."""
    is_a_day = not figure.is_year and is_in_a_date(figure.found_in, figure.start)
    may_be_one = is_in_a_date(other.found_in, other.start) or _NTH.match(other.after)
    return other.same_kind(figure) and bool(may_be_one or not is_a_day)


def _rival_figures(figure: Figure, named: set[str], clauses: Sequence[Clause]) -> Iterator[Figure]:
    """Those of the clauses that fit the claim's names better than any that has its figure."""
    owners = [one for one in clauses if any(map(figure.follows_from, one.figures))]
    for rival in clauses if owners else ():
        if all(_names_only_the_rival(named, rival, owner) for owner in owners):
            yield from _in_its_place(figure, named, rival, owners)


def _names_only_the_rival(named: set[str], rival: Clause, owner: Clause) -> bool:
    """The owner has to have a name of its own."""
    if rival.is_bare and owner.has_only_an_opener and not rival.wording & owner.wording:
        return False
    owners_own = owner.names - rival.names
    return bool(named & (rival.names - owner.names) and owners_own) and not named & owners_own


def _in_its_place(
    figure: Figure, named: set[str], rival: Clause, owners: Sequence[Clause]
) -> list[Figure]:
    """The rival's figures that the claim may have meant."""
    if all(map(rival.is_worded_like, owners)):
        return rival.figures
    # Worded differently, they may be two facts about one thing, or about its author or its wife.
    is_label = figure.may_count_a_list or (figure.is_year and figure.before.endswith("the "))
    if is_label or _IN_AN_ASIDE.search(figure.before):
        return []
    are_apart = all(
        named & (rival.subject - owner.subject)
        and not named & (owner.subject - rival.subject)
        and not owner.subject <= rival.names
        for owner in owners
    )
    return rival.amounts if are_apart else []
