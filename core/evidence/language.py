"""A rough guess at a text's language: enough to tell a translation from a misquote.

Statistical detectors take a short English question that is mostly names for another language.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from core.evidence.text import STOP_WORDS, words

# A word that several languages have is listed for each, so that it decides nothing between them.
_COMMON_WORDS = {
    "en": " ".join([*STOP_WORDS, "die per son met hat van"]),
    "es": """el los las del es fue son y en por con que una un para se su cual tiene mide de la al
        a no me o lo mas como cuanto cuanta cuantos cuantas cuando donde quien cuales hay esta
        este estos puedo debo tengo mi mis si antes documento""",
    "fr": """le les des est sont et dans pour avec qui une un du au sur quel quelle ete de la en
        a on ne pas que ce ou par plus il combien comment quand pourquoi quels quelles l d qu
        cette ces je puis peux dois mon mes nous si""",
    "de": """der die das und ist wurde sind von mit fur ein eine den dem im zu nicht wie hat des
        was in an am so will auf bei aus oder wer wann wo warum welche welcher welches viel viele
        gibt kostet wird werden kann kein keine einen einem einer zum zur als pro ich wir mein
        meine wenn gegen diese dieser dieses darf muss zusammen""",
    "it": """il gli della di che sono per con una un nel dei quale stato stata del la ha a in i
        e non le da chi cosa cos quanto quanti quante quando dove perche qual quali delle
        questo questa posso devo mio mia se documento""",
    "pt": """os do da dos das foi sao em por com que uma um para nao qual tem de na a o e as no
        se mais como quem quanto quantos quantas quando onde quais esta
        este esse isso posso devo eu meu minha antes documento""",
    "nl": """het een van en werd zijn met voor dat op niet welke heeft de is in of was over die per
        wat wie waar wanneer waarom hoe hoeveel te er geen naar wordt""",
    "pl": """jest nie sie oraz ktory ktora jak czy przez dla zostal w z do to i a na co ile kto
        kiedy gdzie jaki jaka jakie dlaczego""",
    "cs": """jsou byl byla ktery ktera jak nebo jako ze se do to a s na co je kolik kdo kdy kde
        jaky jaka jake proc""",
    "sv": "och att som ett inte vad hur har pa ar i for en den det av med vem vilken vilka varfor",
}
_NAMES = {"es": "Spanish", "fr": "French", "de": "German", "it": "Italian", "pt": "Portuguese"}
_NAMES |= {"nl": "Dutch", "pl": "Polish", "cs": "Czech", "sv": "Swedish"}
_FEWEST_WORDS_TO_NAME = 3
_HEAD_START = 1.5
_VOCABULARIES = {code: frozenset(common.split()) for code, common in _COMMON_WORDS.items()}
# Names, numbers and addresses say nothing about the sentence around them.
_UNTELLING = re.compile(r"(?<=[\s(\"“-])[A-ZÀ-Þ]\w*|\w*\d\w*|\w+(?:\.\w+)+|\b\w-\w+|\bet al\b")
_WITHIN_A_NAME = re.compile(r"(\b[A-Z]\w+) (?:d[aeiu]|del|v[ao]n)(?= [A-Z])")


def guess_language(text: str, question: str = "") -> str:
    """A two-letter code, or "other".

    A table's cell has few telling words or none, so the language of the question that it answers
    has a head start. With neither, it counts as English.
    """
    return _likeliest(text, _likeliest(question, None) if question else None)


def shares_names_with(text: str, sources: Iterable[str], question: str = "") -> bool:
    """Whether its capitalised words are names, spelled as these sources spell them.

    A translation spells names its own way, and German capitalises every noun.
    """
    language = guess_language(text, question)
    return language != "de" and language in map(guess_language, sources)


def foreign_language(text: str) -> str | None:
    """None for English. Named only on good evidence: kindred ones look alike."""
    code = guess_language(text)
    if code == "en":
        return None
    telling = _VOCABULARIES.get(code, frozenset()).intersection(words(text))
    return (
        _NAMES[code] if len(telling) >= _FEWEST_WORDS_TO_NAME else "a language other than English"
    )


@lru_cache(maxsize=1024)
def _likeliest(text: str, expected: str | None) -> str:
    letters = [character for character in text if character.isalpha()]
    if sum(ord(letter) > 0x24F for letter in letters) * 3 > len(letters):
        return "other"
    plain = _UNTELLING.sub("", _WITHIN_A_NAME.sub(r"\1", text))
    found = words(plain)
    counts = {code: sum(word in known for word in found) for code, known in _VOCABULARIES.items()}
    if any(counts.values()):
        return max(counts, key=lambda code: counts[code] + _HEAD_START * (code == expected))
    small = [word for word in plain.split() if word.islower()]
    is_accented = any(letter.isalpha() and not letter.isascii() for letter in "".join(small))
    return "other" if is_accented and len(small) > 2 else expected or "en"
