"""Made-up text whose words follow Zipf's law.

The commonest word is in nearly every passage, as a firm's name is in its own documents.
"""

import random
from itertools import accumulate

from core.evidence.text import keywords

_VOCABULARY = 100_000
_SMALL_WORDS = ["the", "of", "and", "in", "to", "a", "was", "is", "for", "on", "as", "with", "by"]
_SHARE_OF_SMALL_WORDS = 0.4
_OPENINGS = ["What is the", "When did the", "Who was the", "How many", "Which of the"]


def _invent_words() -> list[str]:
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aiou"]
    words: dict[str, None] = {}
    while len(words) < _VOCABULARY:
        words["".join(chance.choices(syllables, k=chance.randint(2, 4)))] = None
    return list(words)


WORDS = _invent_words()
"""The commonest first."""
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1)))


class Prose:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def words(self, count: int) -> list[str]:
        return self.chance.choices(WORDS, cum_weights=_WEIGHTS, k=count)

    def title(self) -> str:
        return " ".join(self.words(self.chance.randint(2, 4))).title()

    def sentence(self) -> str:
        words = [
            self.chance.choice(_SMALL_WORDS)
            if self.chance.random() < _SHARE_OF_SMALL_WORDS
            else word
            for word in self.words(self.chance.randint(12, 28))
        ]
        return f"{' '.join(words).capitalize()}."

    def paragraph(self) -> str:
        return " ".join(self.sentence() for _ in range(5))

    def question_about(self, text: str) -> str:
        """4 to 9 words from one of its sentences, common ones as often as they occur."""
        words = keywords(self.chance.choice(text.split(". ")))
        chosen = self.chance.sample(words, min(len(words), self.chance.randint(4, 9)))
        return f"{self.chance.choice(_OPENINGS)} {' '.join(chosen[:2])} of {' '.join(chosen[2:])}?"
