"""Whether a claim turns round a relation of its source: which is first, higher or the buyer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from core.evidence.clauses import PHRASE_BREAK
from core.evidence.negation import may_deny
from core.evidence.statements import meaning_words
from core.evidence.text import sentences

# Each has the words for "A stands so to B", and then those for "B stands so to A".
_COMPARISONS = [
    ("before|beforehand|prior to|earlier than", "after|afterwards?|later than"),
    ("above|higher than", "below|lower than"),
    ("ahead of", "behind"),
    ("(?:more|longer|greater) than", "(?:less|fewer|shorter) than"),
    ("(?:larger|bigger) than", "smaller than"),
    ("(?:more expensive|dearer) than", "(?:less expensive|cheaper) than"),
    ("(?:faster|quicker) than", "slower than"),
    ("heavier than", "lighter than"),
    ("older than", "(?:younger|newer) than"),
    ("(?:warmer|hotter) than", "(?:cooler|colder) than"),
    ("stronger than", "weaker than"),
    ("(?:wider|thicker) than", "(?:narrower|thinner) than"),
    ("better than", "worse than"),
    ("north of", "south of"),
    ("east of", "west of"),
]
# Only deeds that go one way: "A married B" says that B married A.
_DEEDS = [
    ("beat|beats|defeated|defeats", "(?:beaten|defeated) by|lost to"),
    ("acquired|acquires|bought|buys", "(?:acquired|bought) by|sold to"),
    ("replaced|replaces|succeeded|succeeds", "(?:replaced|succeeded) by"),
    ("owns|owned", "owned by"),
    ("sued|sues", "sued by"),
    ("hired|hires", "hired by"),
]
# "Owned by" is tried before "owned".
_RELATION = re.compile(
    "|".join(
        rf"\b(?:(?P<back{at}>{back})|(?P<forth{at}>{forth}))\b"
        for at, (forth, back) in enumerate([*_COMPARISONS, *_DEEDS])
    )
)
_GOES_ON = re.compile(
    r";|, \w+ing\b|\b(?:and|but|while|whereas|then|until|though|although|after|before|despite)\b"
)
# In "Elm was replaced with Oak", Elm replaced nothing.
_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being) (?:\w+ )?$")
_END_OF_A_SIDE = re.compile(r"\s(?:in|on|at|for|by|as|with|over|to)\s|\s\d")
_AMOUNT = re.compile(r"\s*[$€£]?\d[\d.,]*%?(?: [a-z]+){0,2}\s*$")


@dataclass(frozen=True)
class _Relation:
    kind: int
    is_forth: bool
    word: str
    left: set[str]
    right: set[str]
    other: set[str]
    """The start of what is on its right: the "Elm" of "bought Elm in 1998"."""
    wording: set[str]
    """Its sentence, to the end of its clause. What follows may tell of another time or case."""


def turned_relation(claim: str, quotes: str, titles: str) -> str | None:
    """Only where the claim has no word of its own, since any might turn it back again."""
    claimed = [] if may_deny(claim.replace("lost to", "")) else list(_relations(claim))
    if not claimed:
        return None
    # A title may name what a quote leaves unsaid, but not what another quote is about.
    titled = set(meaning_words(titles)) - set(meaning_words(quotes))
    said = set(meaning_words(_RELATION.sub(" ", claim)))
    quoted = [(one, sentence) for sentence in sentences(quotes) for one in _relations(sentence)]
    turned = [
        (ours, theirs)
        for ours in claimed
        for theirs, sentence in quoted
        if _contradicts(ours, theirs, titled)
        and said <= theirs.wording | titled
        and (theirs.right <= said or _is_all_that_is_told(theirs, sentence, quotes))
        and not may_deny(sentence.replace("lost to", ""))
        and not any(_may_agree(ours, one, titled) for one, _ in quoted)
    ]
    # Two turns may cancel out: "bought before May it costs less than", and "after … more than".
    if len(turned) != 1:
        return None
    return f"The quoted text has “{turned[0][0].word}” the other way round."


def _is_all_that_is_told(theirs: _Relation, sentence: str, quotes: str) -> bool:
    """Of "Elm beat Oak in May, but lost in June", it is also true that Oak beat Elm."""
    told = [one for one in sentences(quotes) if theirs.other <= set(meaning_words(one))]
    return told == [sentence] and not _GOES_ON.search(sentence.replace(theirs.word, "", 1))


def _contradicts(ours: _Relation, theirs: _Relation, titled: set[str]) -> bool:
    if ours.kind != theirs.kind or not (ours.left and ours.other):
        return False
    is_in_order = ours.left <= theirs.left | titled and ours.right <= theirs.right
    is_in_order = is_in_order and theirs.other <= ours.right
    is_swapped = bool(theirs.other) and ours.left == theirs.other and ours.other <= theirs.left
    return is_in_order != is_swapped and is_swapped == (ours.is_forth == theirs.is_forth)


def _may_agree(ours: _Relation, theirs: _Relation, titled: set[str]) -> bool:
    """As the other half of "before or after meals" does, or a return match."""
    if ours.kind != theirs.kind or _contradicts(ours, theirs, titled):
        return False
    sides = theirs.left | theirs.right
    return not (theirs.left and theirs.right) or bool(
        ours.other & sides or ours.left <= theirs.right
    )


def _relations(sentence: str) -> Iterator[_Relation]:
    so_far: set[str] = set()
    for clause in PHRASE_BREAK.split(sentence):
        so_far = so_far.union(meaning_words(clause))
        for found in _RELATION.finditer(clause):
            group, right = found.lastgroup or "", clause[found.end() :].lstrip()
            kind, is_forth = int(group.lstrip(ascii_lowercase)), group.startswith("forth")
            if kind >= len(_COMPARISONS) and is_forth and _PASSIVE.search(clause[: found.start()]):
                continue
            yield _Relation(
                kind=kind,
                is_forth=is_forth,
                word=found[0],
                left=set(meaning_words(_AMOUNT.sub("", clause[: found.start()]))),
                right=set(meaning_words(right)),
                other=set(meaning_words(_END_OF_A_SIDE.split(right)[0])),
                wording=so_far,
            )
