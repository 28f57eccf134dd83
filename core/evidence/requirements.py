"""Whether things that are said to meet a figure of the question do so by their own figures."""

import re
from collections.abc import Iterator, Sequence

from core.evidence.figures import TEMPERATURES, Figure, find_figures
from core.evidence.specs import Spec, Weighed, basis_of, specs_for, the_only
from core.evidence.things import OPENING, THING, is_a_kind, name_of, pages_meant
from core.records.evidence import Evidence

_LISTED = rf"{THING}(?: \([^()]*\))?"
_NAMED = rf"{_LISTED}(?:(?:, |,? and ){_LISTED})*"
_SUBJECTS = (
    rf"{OPENING}(?:(?:[Aa]ll (?:three|four|five)|[Bb]oth)(?: of the(?:se)?)?"
    rf"(?P<kind>(?: [a-z-]+){{0,3}}?)(?: \([^()]*\)|, {_NAMED},)?|(?:[Bb]oth )?(?P<named>{_NAMED}))"
    r"(?: (?:is|are|can|will|all|both|each|also|able to|capable of|designed to|rated to|well))*"
)
_WITHSTANDS = re.compile(
    rf"{_SUBJECTS} (?:suit(?:s|ed|able)?|work(?:s|ing)?|operat(?:es?|ing)|run(?:s|ning)?|functions?"
    r"|handl(?:es?|ing)|withstands?|copes?|rated)(?: [a-z]+){0,9} (?:[-−–]|minus )"
)
_KEEPS_TO = re.compile(
    rf"{_SUBJECTS}(?: (?:stays?|comes? in|fits?|falls?|costs?|weighs?|priced))?(?: well)?"
    r" (?:(?P<below>within|under|below|less than)|(?P<above>at least|more than|exceeds?)"
    r"|meets?|fits?|satisf(?:y|ies))(?: (?:your|the|a))?(?: (?:[a-z]+ )?(?:budget|limit) of)? "
)
_ENDS = re.compile(
    r"(?: (?:an?|per) [a-z]+)?(?: [a-z]+)??(?: (?:budget|limit|allowance|requirement|winters?))?"
    r"(?:\.?$|, (?:making|so|which|as|since) | (?:because|as|since) )"
)
_NAMES_THE_COLDEST = re.compile(
    r"down to|as low as|lowest|minimum|between|range|operating temp|rated", re.IGNORECASE
)


def weigh_requirements(
    claim: str, specs: Sequence[Spec], cited: Sequence[Evidence], question: str
) -> Iterator[Weighed]:
    for figure in find_figures(claim):
        asked = next((one for one in find_figures(question) if _is_same(one, figure)), None)
        is_cold = figure.measure in TEMPERATURES and figure.value < 0
        found = (_WITHSTANDS if is_cold else _KEEPS_TO).fullmatch(claim, 0, figure.start)
        if not asked or not found or not _ENDS.match(claim, figure.end):
            continue
        like = [one for one in specs if one.figure.measure == figure.measure]
        for own in _things(found, like, cited, question):
            weighed = _in_the_cold(own, asked) if is_cold else _at_a_limit(own, asked, found)
            if weighed:
                yield weighed


def _is_same(asked: Figure, stated: Figure) -> bool:
    return bool(asked.measure) and (asked.measure, asked.size) == (stated.measure, stated.size)


def _things(
    found: re.Match[str], specs: Sequence[Spec], cited: Sequence[Evidence], question: str
) -> list[list[Spec]]:
    """The figures of each."""
    if found["named"]:
        listed = re.split(r", (?:and )?| and ", re.sub(r" \([^()]*\)", "", found["named"]))
        return [specs_for(name_of(one, question), specs) for one in listed]
    if not all(is_a_kind(word, question) for word in found["kind"].split()):
        return []
    pages = pages_meant(found[0], specs, {item.source_id for item in cited})
    return [[one for one in specs if one.line.source_id == page] for page in sorted(pages)]


def _in_the_cold(own: Sequence[Spec], asked: Figure) -> Weighed | None:
    coldest = min(own, key=lambda one: one.size, default=None)
    if not coldest or not _NAMES_THE_COLDEST.search(coldest.line.quote):
        return None
    reason = f"The sources give {coldest} as the lowest temperature, not -{asked.text}."
    return Weighed([coldest], reason if coldest.size > asked.size else None)


def _at_a_limit(own: Sequence[Spec], asked: Figure, found: re.Match[str]) -> Weighed | None:
    spec = the_only(own)
    side = "below" if found["below"] else "above" if found["above"] else asked.hedge
    if not spec or spec.figure.hedge or side not in ("below", "above"):
        return None
    if spec.basis != basis_of(asked.found_in[asked.start :].partition(".")[0]):
        return None
    is_missed = spec.size > asked.size if side == "below" else spec.size < asked.size
    reason = f"The sources give {spec}, which is not {side} {asked.text}."
    return Weighed([spec], reason if is_missed else None)
