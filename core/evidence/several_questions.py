"""A step that asks several questions, of which only some may have been answered."""

from collections.abc import Sequence

from core.evidence.names import name_words
from core.evidence.overlap import wording_share
from core.evidence.text import is_a_question, sentences, terms

# Over half, as a rival's name may end in the same word.
_SHARE_OF_A_NAME = 0.5


def questions_in(text: str) -> list[str]:
    return [one for one in sentences(text) if is_a_question(one)]


def passed_over(questions: Sequence[str], findings: Sequence[str]) -> list[str]:
    """Those for which no finding on their subject has a word that only they ask about."""

    def is_taken_up(question: str) -> bool:
        others = " ".join(one for one in questions if one != question)
        own, subject = set(terms(question)) - set(terms(others)), " ".join(name_words(question))
        return not own or any(
            own.intersection(terms(one))
            and (not subject or wording_share(subject, one) > _SHARE_OF_A_NAME)
            for one in findings
        )

    return [one for one in questions if not is_taken_up(one)]
