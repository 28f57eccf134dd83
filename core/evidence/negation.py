"""Whether a source denies what a claim affirms, or only reports it without vouching for it."""

import re
from itertools import takewhile

from core.evidence.clauses import CONTRAST
from core.evidence.figures import find_figures
from core.evidence.overlap import holds_phrase
from core.evidence.text import sentences, stem, terms, words
from core.evidence.vocabulary import NOT

_NEGATION = re.compile(rf"{NOT}\b|\b(?:no(?![.,-]| (?:more|less|fewer) than)|neither)\b", re.I)
# A sentence with one of these may well mean the same as one with "not".
_NEGATIVE_SENSE = re.compile(
    r"\b(?:without|lack\w*|fail\w*|refus\w*|den[iy]\w*|unable|instead|rather than|none|nor|non"
    r"|nothing|nobody|except|free|miss\w*|unlike|little|rare\w*|avoid\w*|ceased|stopped|yet"
    r"|unlikely|impossible|incapable|absent|seldom|hardly|myth|false|untrue|misconception"
    r"|other than|apart from|excluding|lost|bann\w+|prohibit\w*|prevent\w*|barred"
    r"|(?:kept|keeps?)(?= [^,.]* from \w+ing))\b",
    re.I,
)
_AROUND_NOT = re.compile(r"\b(\w+(?: \w+){1,4}) (not|never) (?!only|just)(?=(\w+(?: \w+){0,2}))")
_EXCEPTED = re.compile(
    r"[^,;]*?\b(until|till|before|other than|apart from|except|besides)\b([^,;]*)"
)
_LATER_CLAUSE = re.compile(rf"{CONTRAST.pattern}|\b(?:which|unlike)\b")
_FALSEHOOD = r"(?:myth|misconception|hoax|lie|fallacy|falsehood|false|untrue|not true|not the case)"
_STATEMENT = r"(?P<statement>[^,;:]{1,300})"
_DISOWNED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:{_FALSEHOOD}|no (?:evidence|proof)|(?:wrongly|falsely|mistakenly) \w+"
        rf"|(?:false|mistaken) (?:claim|belief|idea)|nobody \w+) that {_STATEMENT}",
        rf"^\W*(?:myth|false): {_STATEMENT}",
        rf"\bthat {_STATEMENT} (?:is|was) (?:an? )?(?:\w+ )?(?<!not )(?<!not a ){_FALSEHOOD}\b",
    )
]
_REPORTED = re.compile(
    r"\b(?:if|unless|whether|(?:claim|alleg|rumou?r|den[iy]|doubt|hop|fear|suppos|assum|imagin"
    rf"|pretend|speculat|unlikely)\w* that) {_STATEMENT}",
    re.I,
)
_SAME_STATEMENT_SHARE = 0.75


def is_negated(text: str) -> bool:
    return _NEGATION.search(text) is not None


def may_deny(text: str) -> bool:
    """Whether some part of it may be denied, doubted or only reported."""
    return any(pattern.search(text) for pattern in (_NEGATION, _NEGATIVE_SENSE, _REPORTED))


def says_the_opposite(claim: str, quotes: str) -> bool:
    wanted = set(terms(_NEGATION.sub(" ", claim.replace(" as well", ""))))
    close = [sentence for sentence in sentences(quotes) if _holds_most(sentence, wanted)]
    if close and all(_is_called_false(claim, sentence) for sentence in close):
        return True
    if any(_differs_by_a_not(claim, sentence, quotes) for sentence in close):
        return True
    # "The mill has a wheel, but the barn has no wheel" denies nothing about the mill.
    clauses = (clause for sentence in close for clause in CONTRAST.split(sentence))
    if any(wanted <= set(terms(one)) and is_negated(one) == is_negated(claim) for one in clauses):
        return False
    # A claim that joins two sentences may have its "not" from the other one.
    denials = [denial for denial, _ in _with_and_without_not(claim)]
    is_copied = bool(denials) and all(holds_phrase(quotes, denial) for denial in denials)
    return bool(close) and all(
        (_denies(claim, sentence) and not is_copied) or _denies(sentence, claim)
        for sentence in close
    )


def is_only_reported(claim: str, quotes: str) -> bool:
    """Whether the quotes have the claim only after "if", "they allege that" or the like."""
    wanted = set(terms(claim))
    close = [sentence for sentence in sentences(quotes) if _holds_most(sentence, wanted)]
    return (
        bool(close)
        and not _REPORTED.search(claim)
        and all(_is_framed_by(_REPORTED, wanted, sentence) for sentence in close)
    )


def _differs_by_a_not(claim: str, sentence: str, quotes: str) -> bool:
    """The same words with and without it, whatever else either sentence denies."""
    if _NEGATIVE_SENSE.findall(claim) != _NEGATIVE_SENSE.findall(sentence):
        return False
    if bool(_EXCEPTED.match(claim)) != bool(_EXCEPTED.match(sentence)):
        return False
    claim, sentence, quotes = (
        re.sub(r"n['’]t\b", " not", one) for one in (claim, sentence, quotes)
    )
    pairs = _with_and_without_not(claim) + [pair[::-1] for pair in _with_and_without_not(sentence)]
    return any(
        holds_phrase(claim, ours)
        and holds_phrase(sentence, theirs)
        and not (holds_phrase(quotes, ours) or holds_phrase(claim, theirs))
        for ours, theirs in pairs
    )


def _with_and_without_not(text: str) -> list[tuple[str, str]]:
    return [
        (f"{before} {negation} {after}", f"{before} {after}")
        for before, negation, after in _AROUND_NOT.findall(text)
    ]


def _holds_most(text: str, wanted: set[str]) -> bool:
    return len(wanted & set(terms(text))) >= _SAME_STATEMENT_SHARE * len(wanted) > 0


def _is_called_false(claim: str, sentence: str) -> bool:
    if is_negated(claim) != is_negated(sentence.partition(" that ")[2]):
        return False
    if _NEGATIVE_SENSE.search(claim) or any(frame.search(claim) for frame in _DISOWNED):
        return False
    return any(_is_framed_by(frame, set(terms(claim)), sentence) for frame in _DISOWNED)


def _is_framed_by(frame: re.Pattern[str], wanted: set[str], sentence: str) -> bool:
    """The claim is the framed statement: not a name picked from it, nor what is said beside it."""
    for match in frame.finditer(sentence):
        statement = set(terms(match["statement"]))
        beside = f"{sentence[: match.start()]} {sentence[match.end() :]}"
        if (
            _holds_most(match["statement"], wanted)
            and len(wanted & statement) >= max(2, len(statement) / 2)
            and not _holds_most(beside, wanted)
        ):
            return True
    return False


def _denies(negative: str, positive: str) -> bool:
    # A word like "banned" stands for a "not" only if the other sentence lacks it.
    said = {stem(word) for word in words(negative)}
    senses = (stem(words(sense)[0]) for sense in _NEGATIVE_SENSE.findall(positive))
    if is_negated(positive) or not said.issuperset(senses):
        return False
    if states_one_limit(negative, positive):
        return False
    affirmed = set(terms(positive))
    for match in _NEGATION.finditer(negative):
        if _is_of_another_clause(positive, negative, match):
            continue
        # "It did not open until 1932" agrees with "It opened in 1932".
        exception = _EXCEPTED.match(negative, match.end())
        if exception and exception[1] not in positive and affirmed & set(terms(exception[2])):
            continue
        denied = terms(negative[match.end() :])[:2]
        # What is "not the most violent" may be violent all the same.
        ranking = re.match(r" the ((?:most|least) \w+)", negative[match.end() :])
        if denied and set(denied) <= affirmed and (not ranking or ranking[1] in positive.lower()):
            return True
    return False


def states_one_limit(negative: str, positive: str) -> bool:
    """ "Do not take more than 6" and "Take up to 6" put one limit in two ways."""
    return any(
        other.bound.written_side != limit.bound.written_side
        if other.bound
        else limit.bound.side != limit.bound.written_side
        for limit in find_figures(negative)
        for other in find_figures(positive)
        if limit.bound and limit.hedge != "near" and limit.value == other.value
    )


def _is_of_another_clause(positive: str, negative: str, denial: re.Match[str]) -> bool:
    """ "Basic has no backups, which are kept for Premium" denies nothing of Premium."""
    denied = terms(negative[denial.end() :])[:1]
    subject = set(takewhile(lambda term: term not in denied, terms(positive)))
    denied_of = set(terms(negative[: denial.start()]))
    later = _LATER_CLAUSE.split(negative[denial.end() :], maxsplit=1)[1:]
    return bool(denied_of - subject and (subject - denied_of) & set(terms(" ".join(later))))
