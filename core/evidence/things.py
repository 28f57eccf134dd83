"""The things that an English conclusion speaks of, where it speaks of them plainly."""

import re
from collections.abc import Sequence

from core.evidence.negation import may_deny
from core.evidence.specs import Spec
from core.evidence.text import terms
from core.evidence.vocabulary import OPENING_ADVERBS

FIGURE = r"[$€£-]*\d(?:[\d,.]*\d)?(?: ?[^\s\d,.()]+)?(?: (?:an?|per) [a-z]+)?"
_NAME = r"[A-Z][\w-]*(?: (?:[A-Z][\w-]*|\d+(?![\d,.]?\d)))*"
THING = rf"(?:[Tt]he )?(?:{FIGURE} )?{_NAME}(?: [a-z]+){{0,2}}?"
"""A name, perhaps with its figure and its kind: "the €7,900 Calora A8 heat pump"."""
OF_ALL = r"(?:of|among) (?:all|the (?:three|four|five|group|lot|bunch)(?: [a-z]+){0,2}?)"
OPENING = (
    rf"(?:(?i:{'|'.join(sorted(OPENING_ADVERBS))}|so|(?:in|by) (?:contrast|comparison|summary)"
    rf"|in conclusion|on the other hand|(?:in terms of|on) (?:price|weight|noise)|{OF_ALL}"
    rf"|(?:priced at|at|with|weighing|costing) (?:just |only )?{FIGURE}(?: of [a-z]+)?),? )*"
)
_SUBJECT = re.compile(
    rf"(?P<opening>{OPENING})"
    r"(?:(?:(?:I|[Ww]e)(?:['’]d| would)? (?:recommend|choose|pick)|Choose|Pick|Buy) )?"
    rf"(?P<thing>{THING})(?: \([^()]*\)|, (?:at|with|priced at) {FIGURE},)?"
    r"(?:(?: (?:is|was|has|offers|costs|weighs) (?:(?!than\b|[A-Z][a-z])\S+ )*?[^\sA-Z]+)?"
    r"(?:,? (?:and|but|yet)(?: it)?|,? (?:because|as|since) it|: it)|, which)? (?:also )?"
)
_QUALIFIES = re.compile(
    r"\b(?:if|when|once|after|before|provided|assuming|except|apart|aside|only (?![$€£\d])|thanks"
    r"|using|may|might|could|would(?! (?:recommend|choose|pick))|includ(?:ed|ing)|long[ -]\w+"
    r"|over time|effectively|otherwise|remaining|rest)\b",
    re.IGNORECASE,
)
_KINDS = frozenset(terms("option choice model product one unit plan"))
_HOW_MANY = re.compile(r"\b(?:all|of the|among the) (three|four|five)\b|\b(both)\b", re.IGNORECASE)
_COUNTS = {"both": 2, "three": 3, "four": 4, "five": 5}


def is_qualified(claim: str) -> bool:
    return may_deny(claim) or _QUALIFIES.search(claim) is not None


def subject_before(claim: str, verb_at: int) -> tuple[str, str]:
    """What opens the sentence, and the thing that the verb is said of; or nothing."""
    found = _SUBJECT.fullmatch(claim, 0, verb_at)
    return (found["opening"], found["thing"]) if found else ("", "")


def is_a_kind(word: str, question: str) -> bool:
    """As "model" is, and the "heat pump" that was asked about."""
    return bool(terms(word)) and set(terms(word)) <= _KINDS | set(terms(question))


def name_of(thing: str, question: str) -> str:
    """Empty for "the Calora filter", which is not the Calora."""
    name = re.search(rf"(?<![\w°])(?!The )(?<!\d ){_NAME}", thing)
    if not name or not all(is_a_kind(one, question) for one in thing[name.end() :].split()):
        return ""
    return name[0]


def pages_meant(claim: str, specs: Sequence[Spec], cited_pages: set[str]) -> set[str]:
    """Those that "all three" or "both" stands for, if there are just so many."""
    said = _HOW_MANY.search(claim)
    count = _COUNTS[(said[1] or said[2]).lower()] if said else None
    # An earlier sentence may have picked out any two.
    choices = [cited_pages] + ([{one.line.source_id for one in specs}] if count != 2 else [])
    return next((pages for pages in choices if len(pages) == count), set())
