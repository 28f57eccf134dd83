"""Which words of a long question say what is asked, and which only say whom it is asked of."""

import re

from core.evidence.text import keywords

_OPENS_BY_ASKING = re.compile(
    r"(?:(?:in|on|at|of|by|for|to|from|during|with) )?(?:wh(?:at|ich|om?|ose|ere|en|y)|how)\b", re.I
)
# "Which" and "who" more often open a clause, so they count only where nothing else asks.
_ASKS_LATER = [
    re.compile(pattern)
    for pattern in (
        r"(?<=[.?] )(?:\w+ )?(?:Wh(?:at|ich|om?|ere|en)|How)\b",
        r"\b(?:what|how)\b|\b(?:whom?|where|when)\W*$",
        r"\bwhich\b(?! (?:is|was|are|were|has|had|the|an?|[a-z]+ed)\b)",
        r"(?<=, )(?:who|where|when)\b",
        r"\b(?:who|where|when|which)\b",
    )
]
_CLAUSE_OPENS = re.compile(r"\b(?:that|who|whose|whom|which|where)\b|[,.] (?![A-Z\d])|\. |\ban? ")


def asking_word(question: str) -> re.Match[str] | None:
    if (later := _ASKS_LATER[0].search(question)) or (first := _OPENS_BY_ASKING.match(question)):
        return later or first
    for pattern in _ASKS_LATER[1:]:
        if found := list(pattern.finditer(question)):
            return found[-1]
    return None


def asking_clause(question: str) -> str:
    """ "Whose highest point is what", of "Elm lies in a land whose highest point is what?"."""
    asking = asking_word(question)
    if asking is None:
        return question
    before, after = question[: asking.start()], question[asking.end() :]
    before = _CLAUSE_OPENS.split(before)[-1]
    clause = re.search(r" (?:that|who|whose|which|where|(?:in|on|at|for) which) ", after)
    if clause and keywords(after[: clause.start()]):
        # In "Where did the plague that ... begin?" the question's own verb comes last.
        verb = re.search(r" [a-z]+(?: [a-z]{2,3})?\W*$", after)
        waits = verb and re.match(r"(?: \w+){0,2} (?:did|does|do|was|is|were) ", after)
        is_whole = asking[0].lower() in ("who", "what") and re.match(r" (?:is|was) ", after)
        after = after[: clause.start()] + (verb[0] if verb and waits and not is_whole else "")
    return f"{before}{asking[0]}{after}".strip()
