"""The proper names in a text, and whether another text mentions them."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from core.evidence.caching import cached_for_short_texts
from core.evidence.text import STOP_WORDS, fold, sentence_spans, stem, words

MONTHS = """january february march april may june july august september october november
    december""".split()  # noqa: SIM905
MONTH_NAME = "|".join(map(str.title, MONTHS))
_TOKEN = re.compile(r"[^\W_]+(?:[&'’\u0300-\u036f-][^\W_]+)*\.?")
_DOTTED = re.compile(r"\b[A-Z](?:\.[A-Z])+\b\.?")
_ACRONYM = re.compile(r"\b[A-Z]{2,}(?=s?\b)")
_ITEM_NUMBER = re.compile(r"^\d{1,2}[.)]$")
_POSSESSIVE_OR_STOP = re.compile(r"['’][sS]$|(?<=\w\w)\.$")
_JOINERS = frozenset(["of", "the", "de", "del", "da", "di", "du", "la", "le", "van", "von", "der"])
_COUNTRY_SPELLINGS = [
    ({"united", "states"}, {"usa", "america", "american", "americans"}),
    ({"united", "kingdom"}, {"uk", "britain", "british"}),
]
# Often capitalised, yet they name nothing.
_NO_NAMES = frozenset(["internet", "yes", "no", "ja", "nein", "oui", "non", "si", "sim", "nao"])
_LONGEST_ACRONYM = 5
_PLACE_ENDING = re.compile(r"(?:ians?|eans?|ans?|ish|ese|ia|[aeiy])$")


def find_names(text: str, known: Collection[str] | None = None) -> list[str]:
    """Runs of capitalised words, as written.

    Any word is capitalised at the start of a sentence. There it counts when it is among the
    `known` (folded) words of names, or always if `known` is None.
    """
    found = []
    for name, opens in _possible_names(text):
        head, _, rest = name.partition(" ")
        ordinary = head[1:].islower() or len(head) == 1
        if opens and ordinary and known is not None and fold(head) not in known:
            name = rest if rest[:1].isupper() else ""
        if name:
            found.append(name)
    return list(dict.fromkeys(found))


@cached_for_short_texts
def _possible_names(text: str) -> tuple[tuple[str, bool], ...]:
    """Each with whether it stands where any word would be capitalised."""
    return tuple(
        (_POSSESSIVE_OR_STOP.sub("", text[first:last].rstrip(".")), opens)
        for start, end in sentence_spans(text)
        for first, last, opens in _capitalised_runs(text, start, end)
    )


def name_words(text: str) -> set[str]:
    """The folded words that this text surely uses as names."""
    return {word for name in find_names(text, known=()) for word in words(name)} - STOP_WORDS


class Mentions:
    """Answers whether a text holds a name, allowing for endings, initials and short forms."""

    def __init__(self, text: str) -> None:
        self._words = set(words(text))
        self._stems = {stem(word) for word in self._words}
        self._text = text
        self._acronyms = _acronyms(text)
        self._words |= self._acronyms
        if "us" in self._acronyms:
            self._words.add("usa")
        for month in re.findall(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d", text):
            self._words.add(MONTHS[int(month) - 1])
        self._words |= {month for month in MONTHS if month[:3] in self._words}
        for in_full, spellings in _COUNTRY_SPELLINGS:
            if self._words & spellings or in_full <= self._words:
                self._words |= spellings | in_full

    @cached_property
    def _capitalised(self) -> set[str]:
        return set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", self._text))

    @cached_property
    def _short_forms(self) -> list[str]:
        return [_initials(name) for name in find_names(self._text)]

    def holds(self, name: str) -> bool:
        # The initials of Alan Turing are in any text with an "at", but "Nato" is no chance.
        initials = _initials(name)
        # A long one may keep its small words, as "SCOP" does.
        spelled = words(name)
        with_joiners = "".join(word[0] for word in spelled) if len(spelled) > 3 else initials
        if {initials, with_joiners} & self._acronyms or (
            len(initials) > 2 and initials.title() in self._capitalised
        ):
            return True
        name = re.sub(r"\bUS\b", "USA", name)  # Or it would be the "us" that any text may hold.
        lacking = (one for one in words(name) if one not in _JOINERS and not self._holds_word(one))
        return all(
            (len(word) > 3 or word in _acronyms(name)) and self._spells_out(word)
            for word in lacking
        )

    def _spells_out(self, acronym: str) -> bool:
        return len(acronym) <= _LONGEST_ACRONYM and any(acronym in one for one in self._short_forms)

    def _holds_word(self, word: str) -> bool:
        if len(word) == 1 or word in self._words or stem(word) in self._stems:
            return True
        if (word in STOP_WORDS and word not in MONTHS) or word in _NO_NAMES:
            return True
        return any(_same_root(word, other) for other in self._words if other[:3] == word[:3])


def is_short_for(short: Sequence[str], full: Sequence[str]) -> bool:
    """By their folded words: "Joe Rook" for "Joseph Louis Rook"."""
    if len(short) < 2 or len(full) < 2:
        return False
    same_first_name = full[0].startswith(short[0].removesuffix("e") or "e")
    return short[-1] == full[-1] and same_first_name and set(short[1:]) <= set(full)


def _acronyms(text: str) -> set[str]:
    """Folded and without dots."""
    return {one.lower().replace(".", "") for one in _ACRONYM.findall(text) + _DOTTED.findall(text)}


def _same_root(one: str, other: str) -> bool:
    """Italy and Italian, or Philip and Phillip, but not Austria and Australia."""
    short, long = sorted([one, other], key=len)
    is_korean = long == f"{short}n" and short.endswith(("ea", "ia"))
    is_mexican = short.endswith("co") and long == f"{short[:-1]}an"
    if is_korean or is_mexican or long in (f"{short}ism", f"{short}ese", f"{short}ian"):
        return True
    if short.endswith(("sh", "ch")) and re.fullmatch(rf"{re.escape(short)}(?:wo)?m[ae]n", long):
        return True
    if not short.isascii() and len(short) > 4 and long.startswith(short[:-1]):  # A case ending.
        return len(long) - len(short) < 3
    roots = [_PLACE_ENDING.sub("", word) for word in (one, other)]
    return len(roots[0]) > 3 and len({re.sub(r"([a-z])\1", r"\1", root) for root in roots}) == 1


def _initials(name: str) -> str:
    return "".join(word[0] for word in words(name) if word not in _JOINERS)


def _is_stop_word(word: str) -> bool:
    return word in ("A", "Every") or (word.lower() in STOP_WORDS and word[1:].islower())


def _capitalised_runs(text: str, start: int, end: int) -> list[tuple[int, int, bool]]:
    """Start, end, and whether the run opens a sentence, a quotation or what follows a colon."""
    runs: list[tuple[int, int, bool]] = []
    reach = -1  # Where the current run, with any joining words after it, ends.
    for token in _TOKEN.finditer(text, start, end):
        word = token[0].rstrip(".")
        adjacent = reach >= 0 and text[reach : token.start()] == " "
        if not word[0].isupper():
            reach = token.end() if adjacent and word in _JOINERS else -1
            continue
        before = _ITEM_NUMBER.sub("", text[start : token.start()].rstrip())
        opens = not any(map(str.isalnum, before)) or before[-1] in ':"“|'
        if adjacent:
            runs[-1] = (runs[-1][0], token.end(), runs[-1][2])
        elif word == "I" or (opens and _is_stop_word(word)):
            continue
        else:
            runs.append((token.start(), token.end(), opens))
        reach = -1 if word.endswith(("'s", "’s")) else token.end()
    return runs
