"""Sentences, words and sizes of plain text."""

import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse

import snowballstemmer

from core.evidence.markdown_headings import HEADING_MARKS
from core.evidence.marks import MARKS

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before
    being below between both but by can could did do does doing down during each few for from
    further had has have having he her here hers him his how i if in into is it its itself just
    me more most my no nor not of off on once only or other our out over own s same she should so
    some such t than that the their them then there these they this those through to too under
    until up us very was we were what when where which while who whom whose why will with would
    you your many much may might must""".split()  # noqa: SIM905
)

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"
_WORD = re.compile(rf"[{_UNSPACED}]+|(?:(?![{_UNSPACED}])[^\W_]|[\u0900-\u0963\u0970-\u0dff])+")
_PLAIN_WORD = re.compile(r"[^\W_]+")
_SIGNS_TO_SPACES = {code: chr(code) if chr(code).isalnum() else " " for code in range(128)}
_SPECIAL_SCRIPT = re.compile(f"[{_UNSPACED}\u0900-\u0dff]")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]")
_BOUNDARY = re.compile(
    rf"(?<=[.!?])[\"'”’)\]]*(?:{MARKS})?\s+(?=[\"'“‘(\[¿¡]*[^\Wa-z_])|(?<=[。！？])\s*"
    # A single line break is only wrapping, unless a list item, heading or table row is beside it.
    r"|(?<!\s)(?:\s*\n\s*\n\s*|\s*\n(?=\s*(?:[-*•●▪◦|#]|(?:\+|\d+[.)]) )))|(?<=\|)\s*\n"
)
_LINE_BREAK = re.compile(r"\s*\n\s*")
_HEADING = re.compile(rf" {{0,3}}{HEADING_MARKS}")
_HEADING_NUMBER = re.compile(rf"{_HEADING.pattern}[*_]*(?:[A-Z][a-z]+ |§ ?)?(?:\d[\d.]*|[IVX]+)\.")
# With its space, as "approx." may be wrapped before "-5 °C".
_NEW_BLOCK = re.compile(rf"\s*(?:[-*+•●▪◦]\s|{HEADING_MARKS}|\||(?P<number>\d{{1,3}})[.)] )")
_LONGEST_BLOCK = 1200
_MAY_END_SENTENCE = re.compile(r"[.!?。！？\n]")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Inc|Ltd|Co|Corp|Bros|Gen|Col|Lt|Capt|Sgt|Rev"
    r"|Hon|Gov|Sen|Rep|Fig|Vol|Op|vs|approx|ca|c|b|d|v|e\.g|i\.e|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)"
    r"|\d (?:Mio|Mrd|Tsd)|\b(?:bzw|ggf|vgl|zzgl|Nr|Dra|Sra|u\. a)"
    r"|\b(?:Approx|cf|esp)"
    r"|[(,;] ?lit|(?:^|\n)\s*\d{1,2})\.$"
)
# One capital is an initial, but not in "-28 °C." or in "…vitamin C. It helps".
_LETTER_AT_AN_END = re.compile(
    r"(?:(?<=[°º][CF]\.)|(?<=[°º] [CF]\.))(?!\s*\(\d)"
    r"|(?<=[^\s.,?:][ .][A-Z]\.)\s+(?:Th(?:e|is|ese|ose|ere|ey|eir)|Its?|However)[ ,]"
)
# These can end a sentence too, as in "takes 45 min.", so the words around them decide.
_INCLUDING = re.compile(r"\b(?:[Ii]n[ck]l?|[Ee]x(?:[ck]l?)?)\.$")
_A_TAX = re.compile(r"\s+(?:\d+ ?% )?(?:VAT|GST|Vat|MwSt|USt)\b")
_BEFORE_A_NUMBER = re.compile(
    r"(?:^|[(:;]|\b(?:and|or|of|an?|at|for|with|on|[Ss]ee)\b) ?"
    r"(?:[Ee]st|[Mm]in|[Mm]ax|[Tt]el|[Rr]ef|para|pp?)\.$"
)
_A_NUMBER = re.compile(r" +\d+(?!\d|[.)] )")
_SECOND_HALF = re.compile(r"(?<=\bz\.)\sB\.|(?<=\bEE\.)\sUU\.")
# German writes "24th" as "24.", and the noun after it with a capital.
_AFTER_ARTICLE = re.compile(
    r"\b(?:(?<!I )[Aa]m|[Ii]m|[Vv]om|[Zz]u[mr]|beim|[Dd]e[mnrs]|[Dd]as) \d\d?\.$"
)
_COUNTED = re.compile(
    r"(?<=\d\.)\s+(?:(?:Januar|Februar|März|Mai|Ju[nl]i|Oktober|Dezember|Jahrhunderts?)\b"
    r"|(?:April|August|September|November) \d{4})"
)

_stemmer = snowballstemmer.stemmer("english")
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    """Lower case without accents, for comparing spellings."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", decomposed))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other capitals alone."""
    return text[0].upper() + text[1:]


def words(text: str) -> list[str]:
    """Folded words. Scripts written without spaces give overlapping pairs of characters."""
    folded = fold(text)
    if folded.isascii():  # Several times as fast as a pattern.
        return folded.translate(_SIGNS_TO_SPACES).split()
    if not _SPECIAL_SCRIPT.search(folded):
        return _PLAIN_WORD.findall(folded)
    found: list[str] = []
    for word in _WORD.findall(folded):
        if len(word) > 2 and _UNSPACED_RUN.match(word):
            found.extend(word[at : at + 2] for at in range(len(word) - 1))
        else:
            found.append(word)
    return found


def keywords(text: str) -> list[str]:
    return list(filterfalse(STOP_WORDS.__contains__, words(text)))


def terms(text: str) -> list[str]:
    """Stemmed keywords, in order."""
    return [stem(word) for word in keywords(text)]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, so that a slice of the text is a verbatim quote."""
    spans = []
    start = 0
    for boundary in _boundaries(text):
        before = text[max(start, boundary.start() - 12) : boundary.start()]
        if _is_within_a_sentence(before, boundary) and not _ends_a_block(boundary):
            continue
        spans.append((start, boundary.start() + len(boundary[0].rstrip())))
        start = boundary.end()
    spans.append((start, len(text.rstrip())))
    trimmed = [(end - len(text[start:end].lstrip()), end) for start, end in spans]
    return [(start, end) for start, end in trimmed if start < end]


def _boundaries(text: str) -> Iterator[re.Match[str]]:
    """Trying the pattern only after a full stop or before a line break is twice as fast."""
    done = 0
    for sign in _MAY_END_SENTENCE.finditer(text):
        if sign.start() < done:
            continue
        at = sign.end() if sign[0] != "\n" else done + len(text[done : sign.start()].rstrip())
        ends_a_heading = sign[0] == "\n" and _HEADING.match(_line_before(text, at))
        boundary = (_LINE_BREAK if ends_a_heading else _BOUNDARY).match(text, at)
        done = boundary.end() if boundary else sign.end()
        if boundary:
            yield boundary


def _is_within_a_sentence(before: str, boundary: re.Match[str]) -> bool:
    text, at = boundary.string, boundary.start()
    return bool(
        (_ends_in_abbreviation(before) and not _LETTER_AT_AN_END.match(text, at))
        or _is_ordinal(before, boundary)
        or (_A_TAX.match(text, at) and _INCLUDING.search(before))
        or (_A_NUMBER.match(text, at) and _BEFORE_A_NUMBER.search(before))
        or _SECOND_HALF.match(text, at)
        or _HEADING_NUMBER.fullmatch(_line_before(text, at))
    )


def _ends_a_block(boundary: re.Match[str]) -> bool:
    """A paragraph, heading, list item or row ends its sentence, whatever its last word is."""
    text, at, breaks = boundary.string, boundary.start(), boundary[0].count("\n")
    if breaks != 1 or _HEADING.match(_line_before(text, at)):
        return breaks > 0
    block = _NEW_BLOCK.match(text, boundary.end())
    if not block or block["number"] in (None, "1"):
        return block is not None
    # Without an item 2 above it, "Fig.\n3. It shows" is only wrapped.
    item_above = rf"(?m)^[ \t]*{int(block['number']) - 1}[.)] "
    return re.search(item_above, text[max(0, at - _LONGEST_BLOCK) : at]) is not None


def _line_before(text: str, at: int) -> str:
    return text[max(0, at - _LONGEST_BLOCK) : at].rpartition("\n")[2]


def _ends_in_abbreviation(text: str) -> bool:
    is_plain_word = text[-5:-1].isalpha() and text[-5:-1].islower()
    is_plain_word = is_plain_word and not text.endswith(("prox.", "zzgl."))
    return not (is_plain_word and len(text) > 4) and _ABBREVIATION.search(text) is not None


def _is_ordinal(before: str, boundary: re.Match[str]) -> bool:
    if not before[-2:-1].isdigit() or before[-4:-1].isdigit():
        return False
    return bool(_AFTER_ARTICLE.search(before) or _COUNTED.match(boundary.string, boundary.start()))


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def is_a_question(sentence: str) -> bool:
    return sentence.rstrip().endswith(("?", "？", "؟"))


def estimate_tokens(text: str) -> int:
    """On the high side for any tokenizer: small ones spend a token on each digit or sign."""
    plain = sum(map(len, re.findall(r"[A-Za-z ]+", text)))
    return math.ceil(plain / 3.6) + len(text.encode(errors="replace")) - plain
