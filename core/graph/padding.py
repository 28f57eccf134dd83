"""A writer often adds a clause of its own to a quoted fact. The fact need not go with it."""

import re
from typing import NamedTuple

from core.evidence.lists import titled_quote
from core.evidence.overlap import wording_share
from core.graph.citations import Cited
from core.records.answer import Sentence

# Only endings that comment on a fact. "If", "except" and "excluding" would change it.
_COMMENT = re.compile(
    r", (?P<comment>(?:which|(?:thus |thereby )?(?:making|allowing|enabling|ensuring|meaning|giving"
    r"|offering|suggesting|indicating|showing|highlighting|reflecting|resulting|leading))"
    r" (?:[^,;]|,(?=\d))+?)\.?$"
)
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
    kept, quotes = sentence.text[: found.start()], " ".join(map(titled_quote, cited.evidence))
    is_whole = len(kept.split()) >= _FEWEST_WORDS_KEPT and kept.count("(") == kept.count(")")
    if not is_whole or wording_share(found["comment"], quotes) > _MOST_QUOTED_SHARE:
        return None
    return Padded(sentence.model_copy(update={"text": f"{kept}."}), found["comment"])
