"""Whether a draft answers, going by its sentences: a model's own word on that is often wrong."""

import re
from collections.abc import Sequence

from core.evidence.language import guess_language
from core.evidence.lists import titled_quote
from core.evidence.main_points import A_SUMMARY_WAS_ASKED
from core.evidence.negation import may_deny
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.quoting import final_steps
from core.evidence.text import sentences, terms
from core.records.answer import Sentence
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import WriteRequest

# What the writer was shown, unlike "energy sources" and "the source code".
_THE_SOURCES = (
    r"\bevidence\b|(?:^|\b(?:the|these|my|our|any|no|provided|given|available|quoted|cited) )"
    r"(?:sources?|quotes?)\b(?! code| of)"
)
_LACKS = re.compile(
    r"(?:\bnot|n't) (?:be |[a-z]+ly )?(?:found|stated|specified|mentioned|provided|given|covered)\b"
    rf"|(?:{_THE_SOURCES}) (?:does|do)(?: not|n't)\b|\bno (?:information|evidence)\b",
    re.IGNORECASE,
)
_DOUBTS = re.compile(
    rf"{_THE_SOURCES}|\b(?:un(?:known|clear|available|certain)|probably|likely|perhaps|possibly)\b",
    re.IGNORECASE,
)
_GUESSES = re.compile(
    r"\b(?:assum\w+|estimat\w+|guess\w*|presum\w+|suppos\w+|might|if)\b", re.IGNORECASE
)
_RULES_OUT = re.compile(
    r"\bno evidence (?:that|of|for)\b(?! wh| how)|(?:\bnot|n't) (?:support|suggest|show that)\b",
    re.IGNORECASE,
)
_CONTRAST = re.compile(r",? (?:but|although|though|while|whereas) |; ")
# Its other words would not show whether "why" or "when" was answered.
_COMPARE = re.compile(r"(?is)(?:please )?compare (?!.*\b(?:why|when|where|who|how)\b)(.+)")
# As in "for storing a sofa", which an answer has no need to repeat.
_PURPOSE = re.compile(r"\bfor [a-z]+ing(?= (?:an?|the|my|our) )")
_MONEY = re.compile(r"[$€£]\d")


def admits_a_gap(sentence: Sentence, evidence: Sequence[Evidence]) -> bool:
    """Whether it says no more than that something was not found."""
    text = sentence.text
    denials = (titled_quote(item) for item in evidence if _LACKS.search(item.quote))
    if not _LACKS.search(text) or any(wording_share(text, one) == 1 for one in denials):
        return False
    if not (sentence.evidence_ids or sentence.computation_ids):
        return True
    # "There is no evidence that it works" may be just what was found.
    rests_on_an_answer = any(item.answers for item in evidence if item.id in sentence.evidence_ids)
    return (
        bool(_DOUBTS.search(text))
        and all(map(_LACKS.search, _CONTRAST.split(text)))
        and not (rests_on_an_answer and _RULES_OUT.search(text))
    )


def answers_after_all(
    summary: Sequence[Sentence], short_answer: str | None, request: WriteRequest
) -> bool:
    """A model may say that it has no answer, and then give the one that the research led to."""
    parts = [step for step in request.steps if step.round == 1]
    answered = {step for item in request.evidence for step in item.answers}
    answered |= {step for one in request.computations for step in one.answers}
    is_cited = bool(summary) and all(one.evidence_ids or one.computation_ids for one in summary)
    searches = [step for step in parts if step.action == "search"]
    if not is_cited or any(step.id not in answered for step in searches):
        return False
    is_sure = not any(may_deny(one.text) or _is_unsure(one) for one in summary)
    if is_sure and _goes_through_the_parts(summary, searches, request):
        return True
    if any(step.id not in answered for step in parts):
        return False
    if all(step.success_criterion == A_SUMMARY_WAS_ASKED for step in parts):
        # A file's own points may be denials or doubts.
        return not any(_is_unsure(one) for one in summary if one.kind != "fact")
    gives_it = _opens_with_the_result(summary[0], request) or (
        short_answer and _was_reached(short_answer, summary, request, len(parts))
    )
    return bool(gives_it) and is_sure


def _goes_through_the_parts(
    summary: Sequence[Sentence], searches: Sequence[SubQuestion], request: WriteRequest
) -> bool:
    """A comparison has no short answer. It states each part, in the asker's own words.

    One word left out, such as "student", may be just what the writer could not find.
    """
    question = _PURPOSE.sub("", request.question)
    comparison = next(filter(None, map(_COMPARE.fullmatch, sentences(question))), None)
    ends = final_steps(searches)
    if not comparison or len(ends) < 2 or guess_language(request.question) != "en":
        return False
    facts = [one for one in summary if one.kind == "fact"]

    def is_stated(step: SubQuestion) -> bool:
        quotes = {item.id for item in request.evidence if step.id in item.answers}
        said = _terms_said([one for one in facts if quotes & set(one.evidence_ids)])
        wanted = set(terms(question)) & set(terms(step.question))
        return bool(wanted) and wanted <= said

    return set(terms(comparison[1])) <= _terms_said(facts) and all(map(is_stated, ends))


def _terms_said(facts: Sequence[Sentence]) -> set[str]:
    text = " ".join(one.text for one in facts)
    return set(terms(f"{text} price cost" if _MONEY.search(text) else text))


def _is_unsure(sentence: Sentence) -> bool:
    is_a_guess = sentence.kind != "fact" and _GUESSES.search(sentence.text)
    return bool(is_a_guess or _DOUBTS.search(sentence.text))


def _opens_with_the_result(opening: Sentence, request: WriteRequest) -> bool:
    """And not with a figure on the way to it. Code would miss a doubt in another language."""
    if opening.kind == "inference" or guess_language(request.question) != "en":
        return False
    ends = (step.id for step in final_steps(request.steps))
    worked = ([one.id for one in request.computations if end in one.answers] for end in ends)
    return any(ids[-1] in opening.computation_ids for ids in worked if ids)


def _was_reached(
    short_answer: str, summary: Sequence[Sentence], request: WriteRequest, parts: int
) -> bool:
    found = [f"{item.title} {item.quote}" for item in request.evidence if item.answers]
    found += [str(one) for one in request.computations if one.answers]
    said = " ".join(one.text for one in summary)
    was_found = holds_phrase(said, short_answer) and any(
        holds_phrase(one, short_answer) for one in found
    )
    # Which of two is the cheaper is in no quote.
    concluded = " ".join(one.text for one in summary if one.kind == "inference")
    return was_found or (parts > 1 and wording_share(short_answer, concluded) == 1)
