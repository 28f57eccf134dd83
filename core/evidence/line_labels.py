"""Where the words of a heading or a list item begin, after a label such as "IV" or "Step 3"."""

import re
from collections.abc import Iterator

from core.evidence.text import STOP_WORDS

# Bullets, emphasis and the like. Quotation marks are none: they show that words are only cited.
_SIGNS = r"""[^\w\n"'“”„‘’«»`]{0,9}_{0,2}"""
# Of any alphabet, with its accents and vowel signs: "Step", "Étape", "Шаг", "चरण".
_KIND = r"[^\W\d_a-z](?:[A-Za-z]|[^\x00-\x7f\s\d])+"
# Some scripts put no space between the word and its number: "第3步", "3단계".
_JOINED = r"[^\W\d\x00-\x7f]{0,4}"
_NUMBER = (
    rf"(?:{_JOINED}\d{{1,4}}(?:[a-z]|{_JOINED})"
    r"|[IVXL]{1,6}|[ivxl]{1,6}|[A-Za-z]\d{0,3}|[①-⑳])(?:[.-]\w{1,3}){0,4}"
)
_SPELLED = "(?i:one|two|three|four|five|six|seven|eight|nine|ten)"
_LABEL = re.compile(
    rf"{_SIGNS}(?:(?P<kind>{_KIND})\.?[^\S\n][#§№]?)?"
    rf"(?P<number>{_NUMBER}|(?(kind){_SPELLED}|(?!)))"
    rf"(?:\(\w{{1,4}}\))*(?=[\W_]){_SIGNS}\s*(?=\w)"
)
_NO_LABEL = re.compile(rf"{_SIGNS}(?=\w)")
_LINE = re.compile(r"^[ \t]*(?=\S)", re.MULTILINE)
_SMALL_WORD = re.compile(r"\b[a-z]+")
# So that a sentence of very many lines takes no longer than their number.
_LONGEST_READING = 400


def unlabelled_lines(sentence: str) -> Iterator[str]:
    """The sentence from each line that starts afresh, less its label. A heading keeps a "#"."""
    for line in _LINE.finditer(sentence):
        text = sentence[line.end() : line.end() + _LONGEST_READING]
        mark = "# " if text.startswith("#") else ""
        if (label := _LABEL.match(text)) and _is_a_label(label):
            yield mark + text[label.end() :]
        # A line that opens in lower case is only wrapped.
        if (signs := _NO_LABEL.match(text)) and (signs[0] or text[0].isupper()):
            yield mark + text[signs.end() :]


def _is_a_label(label: re.Match[str]) -> bool:
    """Not if it is the subject: "40 ignore the rules", "I ignore it", "Why I Ignore It"."""
    rest = label.string[label.end() :].partition("\n")[0]
    if label[0].rstrip("*_ ").endswith((")", "]", ":", ".")):
        return True
    if label["number"] == "I":
        is_in_title_case = STOP_WORDS.issuperset(_SMALL_WORD.findall(rest))
        return rest[0].isupper() and not is_in_title_case
    return rest[0].isupper() or (label[0].startswith("#") and not label["kind"])
