"""“CEO” and “EPS” are often a writer's shorthand for plain words of the source, and no name."""

import re
from collections.abc import Collection

from core.evidence.names import Mentions, find_names
from core.evidence.text import sentences, words

ACRONYM = re.compile(r"(?<![\w.(-])(?![IVX]+\b)[A-Z]{2,5}s?(?![\w-]|\.\w)")


def without_shorthand(claim: str, quotes: str, known: Collection[str]) -> str:
    """Each acronym in small letters, unless it does something or stands where a name is quoted."""

    def unless_a_name(acronym: re.Match[str]) -> str:
        before = _word_before(claim[: acronym.start()])
        rivals = (
            name
            for sentence in sentences(quotes)
            for name in find_names(sentence, known)
            if _word_before(sentence.partition(name)[0]) == before
        )
        is_a_name = before == ["by"] or not all(map(Mentions(claim).holds, rivals))
        return acronym[0] if is_a_name else acronym[0].lower()

    return ACRONYM.sub(unless_a_name, claim)


def _word_before(text: str) -> list[str]:
    return [word for word in words(text) if word != "the"][-1:]
