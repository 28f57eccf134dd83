"""A writer often adds a clause of its own to a quoted fact. The fact need not go with it."""

import re
from typing import NamedTuple

from core.evidence.lists import titled_quote
from core.evidence.negation import is_negated
from core.evidence.overlap import missing_terms, wording_share
from core.graph.citations import Cited
from core.records.answer import Sentence

# Only endings that comment on a fact. "If", "except" and "excluding" would change it.
_COMMENT = re.compile(
    r", (?P<comment>(?:which|(?:thus |thereby )?(?:making|allowing|enabling|ensuring|meaning|giving"
    r"|offering|suggesting|indicating|showing|highlighting|reflecting|resulting in|leading to))"
    r" (?:[^,;]|,(?=\d))+?)\.?$"
)
_QUALIFIES = re.compile(
    r"\b(?:only|if|unless|until|except|exclud\w+|false|untrue|wrong|myth|disputed)\b"
)
# The comma after such an opening is where the main clause begins.
_ONLY_AN_OPENING = re.compile(
    r"(?:If|When|While|Although|Though|Because|Since|Despite|With|Given|According)\b(?!.*, )"
)
_YES_OR_NO = re.compile(r"(?:yes|no)(?:[,.:;]|$)", re.IGNORECASE)
_FEWEST_WORDS_KEPT = 5
# With more than this, the ending may be the source's own qualification.
_MOST_QUOTED_SHARE = 0.5


class Padded(NamedTuple):
    fact: Sentence
    comment: str


def split_off_comment(cited: Cited) -> Padded | None:
    sentence = cited.sentence
    found = _COMMENT.search(sentence.text)
    if not found or sentence.kind != "fact" or cited.statement != sentence.text:
        return None
    kept, comment = sentence.text[: found.start()], found["comment"]
    quotes = " ".join(map(titled_quote, cited.evidence))
    is_quoted = wording_share(comment, quotes) > _MOST_QUOTED_SHARE
    if is_quoted or is_negated(comment) or _QUALIFIES.search(comment) or not _is_whole(kept):
        return None
    return Padded(sentence.model_copy(update={"text": f"{kept}."}), comment)


def may_be_the_answer(padded: Padded, question: str, short_answer: str | None) -> bool:
    """Of an opening's comment. Cut, "making it the best" would leave its answer unfounded."""
    kept = padded.fact.text
    if _YES_OR_NO.match(kept) or _YES_OR_NO.match(short_answer or ""):
        return True
    return bool(missing_terms(question, kept) - missing_terms(question, padded.comment))


def _is_whole(text: str) -> bool:
    return (
        len(text.split()) >= _FEWEST_WORDS_KEPT
        and text.count("(") == text.count(")")
        and not _ONLY_AN_OPENING.match(text)
    )
