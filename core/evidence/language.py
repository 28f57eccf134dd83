"""A rough guess at a text's language: enough to tell a translation from a misquote."""

import re
from functools import lru_cache

from core.evidence.text import words

_COMMON_WORDS = {
    "en": "the of and is was are were to in for with that which what by from it its has an on as",
    "es": "el los las del es fue son y en por con que una un para se su cual tiene mide de la al",
    "fr": "le les des est sont et dans pour avec qui une un du au sur quel quelle ete de la en",
    "de": "der die das und ist wurde sind von mit fur ein eine den dem im zu nicht wie hat",
    "it": "il gli della di che sono per con una un nel dei quale stato stata del la ha",
    "pt": "os do da dos das foi sao em por com que uma um para nao qual tem de na",
    "nl": "het een van en werd zijn met voor dat op niet welke heeft de",
    "pl": "jest nie sie oraz ktory ktora jak czy przez dla zostal w z",
    "cs": "jsou byl byla ktery ktera jak nebo jako ze se",
    "sv": "och att som ett inte vad hur har pa",
}
_NAMES = {"es": "Spanish", "fr": "French", "de": "German", "it": "Italian", "pt": "Portuguese"}
_NAMES |= {"nl": "Dutch", "pl": "Polish", "cs": "Czech", "sv": "Swedish"}
_FEWEST_WORDS_TO_NAME = 3
_VOCABULARIES = {code: frozenset(common.split()) for code, common in _COMMON_WORDS.items()}


@lru_cache(maxsize=1024)
def guess_language(text: str) -> str:
    """A two-letter code, or "other". A fragment with no telling word counts as English."""
    letters = [character for character in text if character.isalpha()]
    if sum(ord(letter) > 0x24F for letter in letters) * 3 > len(letters):
        return "other"
    # Capitalised words are mostly names, which say nothing about the sentence around them.
    found = words(re.sub(r"(?<=\s)[A-Z]\w*", "", text))
    counts = {code: sum(word in known for word in found) for code, known in _VOCABULARIES.items()}
    best = max(counts, key=lambda code: counts[code])
    if not counts[best] and sum(word.islower() for word in text.split()) > 3:
        return "en" if text.isascii() else "other"
    return best


def foreign_language(text: str) -> str | None:
    """None for English. Named only on good evidence: kindred ones look alike."""
    code = guess_language(text)
    if code == "en":
        return None
    telling = _VOCABULARIES.get(code, frozenset()).intersection(words(text))
    return (
        _NAMES[code] if len(telling) >= _FEWEST_WORDS_TO_NAME else "a language other than English"
    )
