"""A figure of the question may be advised on or compared with, but not given as a finding."""

import re
from collections.abc import Sequence

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import name_words
from core.evidence.text import terms, words
from core.records.evidence import Evidence

_SET_BESIDE = re.compile(
    r"(?:\b(?:than|not|never|within|under|below|above|over|before|after|short of|exceeds?|fits?"
    r"|meets?|your?|if)|n['’]t)\b(?: [\w-]+){0,4} [-−–]?$|^(?:For|With|Given|On|At)\b[^,]*$",
    re.I,
)
_ADVICE = re.compile(
    r"\b(?:recommend\w*|choose|choice|pick|best|better|suit\w*|should|enough|budget|limit)\b", re.I
)
# Beside a capitalised word, a figure is part of a name.
_NAMING = re.compile(r"\w [A-Z][\w.]*[ -]$|^(?!The |In |On |At |By )[A-Z][\w.]*[ -]$")
_FOR_THE_ASKER = re.compile(r"\bfor an? (?!price|cost|total|fee)(?:[a-z]+ ){1,4}-?$")
_IS_A_REQUIREMENT = re.compile(
    r"(?: [a-z]+)? (?:mark|requirement|target|threshold|(?:that )?you (?:need|want|asked))\b"
)
_COPES_WITH = re.compile(
    r"\b(?:can|able|capable|work|operat|function|run|handl|cop[ei]|withstand|rated|cover|clear"
    r"|allow|support|accommodat|manag)\w*(?: (?!down to|up to|as low)[a-z]+){0,5} [-−–]?$"
)


def without_askers_figures(
    claim: str, question: str, evidence: Sequence[Evidence], is_worked_out: bool
) -> str:
    asked = find_figures(question)

    def is_askers(figure: Figure) -> bool:
        same = [one for one in asked if one.value == figure.value]
        before = claim[: figure.start]
        return bool(same) and bool(
            _SET_BESIDE.search(before)
            or _NAMING.search(before)
            or re.match(r":? [A-Z]", claim[figure.end :])
            or (figure.is_year and is_worked_out)
            or (_ADVICE.search(claim) and not re.search(r"\b(?:is|was|are|were|has) $", before))
            or _FOR_THE_ASKER.search(before)
            or _IS_A_REQUIREMENT.match(claim, figure.end)
            or (_COPES_WITH.search(before) and _is_within_reach(figure, evidence))
        )

    return without_figures(claim, filter(is_askers, find_figures(claim)))


def _is_within_reach(asked: Figure, evidence: Sequence[Evidence]) -> bool:
    """What goes 110 km can go 80. Each page that the sentence is about has to show as much."""
    said = set(words(asked.found_in[: asked.start]))
    titled = {item.source_id: name_words(f"the {item.title}") for item in evidence}
    shared = set.intersection(*titled.values()) if len(titled) > 1 else set()
    named = {page for page, names in titled.items() if said & (names - shared)}
    return bool(titled) and all(
        any(
            _reaches(figure, asked)
            for item in evidence
            if item.source_id == page
            for figure in find_figures(item.quote)
        )
        for page in named or titled
    )


def _reaches(quoted: Figure, asked: Figure) -> bool:
    counts_the_same = asked.measure or _counted(quoted) == _counted(asked) != []
    goes_as_far = quoted.size <= asked.size if asked.size < 0 else quoted.size >= asked.size
    return quoted.same_kind(asked) and bool(counts_the_same) and goes_as_far


def _counted(figure: Figure) -> list[str]:
    return terms(figure.found_in[figure.end :])[:1]
