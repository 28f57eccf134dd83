"""Mending a model's slips in its calculations. Their inputs are traced afterwards."""

import re

from core.evidence.dates import counts_onward, without_ends
from core.evidence.language import guess_language
from core.evidence.names import find_names
from core.evidence.numerals import read_digits
from core.evidence.text import capitalised
from core.records.roles import Calculation, Reading, ReadRequest

_SPACED_NAME = re.compile(r"[^\W\d][\w']*(?: [\w']+)+")
_MONEY = re.compile(r"(?:(?<!=)|(?<=[<>]=))[$€£](\d{1,3}(?:,\d{3})+(?!\d)|\d+)")
_BARE_NUMBER = re.compile(r"\s*\d+(?:\.\d+)?\s*")
_UNQUOTED_NAME = re.compile(r"'[^']*'|\"[^\"]*\"|\b[^\W\d]\w*\b(?!\s*\()")
_OPENS_WITH_AN_AMOUNT = re.compile(r"[$€£]\d|[\d.,]+ ?[%€]")
_ASKS_THE_LAST_DAY = re.compile(r"(?i)\b(?:last da(?:y|te)|deadline|(?:until|by) when)\b")
_GOES_BACK = re.compile(r"^(add_\w+\(date\([\d, ]+\), ?)-(?=\d+\)$)")
_TWO_CONDITIONS = re.compile(r" and (?=(?:(?! and )[\w ])+(?:[!<>]?=|[<>])[^']*')")
_BETWEEN_QUOTED = re.compile(r"('[^']*'|\"[^\"]*\")|[^'\"]+")
_GROUPED = re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?(?!,?\d)")
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?![\d,])|\b0,\d|\d,\d{3} ?€")
# Only as a factor: "200 + 20%" means 240, and "* 100%" turns a share into a percentage.
_PERCENTAGE = re.compile(
    r"(?P<factor>[*/] ?|\(1 ?[-+] ?)?(?<![\w.,])(?P<number>\d\d?(?:\.\d+)?) ?%"
    r"(?(factor)|(?= ?\*))(?! *[\w(]| ?/ ?100\b)"
)
_SIGNS = str.maketrans("×÷−", "*/-")


def with_mended_calculations(reading: Reading, request: ReadRequest) -> Reading:
    reading = _without_idle_calculations(_in_our_notation(reading, request))
    steps = _less_bare_numbers(_counted_onward(reading, request).calculations)
    return reading.model_copy(update={"calculations": list(map(_labelled, steps))})


def _without_idle_calculations(reading: Reading) -> Reading:
    """Where a quote has the figure, "26 = 26" is no working."""
    numbers = {one.name: one.expression for one in reading.calculations}
    if not (reading.findings and numbers and all(map(_BARE_NUMBER.fullmatch, numbers.values()))):
        return reading
    answer = numbers.get(reading.answer or "", reading.answer)
    return reading.model_copy(update={"calculations": [], "answer": answer})


def _counted_onward(reading: Reading, request: ReadRequest) -> Reading:
    """Asked for the last day "within 45 days of delivery", a model may take the 45 days off."""
    rule = " ".join(one.quote for one in reading.findings)
    asked = request.question
    gives_no_end = without_ends(asked) == asked
    if not (_ASKS_THE_LAST_DAY.search(asked) and gives_no_end and counts_onward(rule)):
        return reading
    calculations = [
        one.model_copy(update={"expression": _GOES_BACK.sub(r"\1", one.expression)})
        for one in reading.calculations
    ]
    return reading.model_copy(update={"calculations": calculations})


def _in_our_notation(reading: Reading, request: ReadRequest) -> Reading:
    spaced = {one.name for one in reading.calculations if _SPACED_NAME.fullmatch(one.name)}

    def joined(text: str) -> str:
        for name in sorted(spaced, key=len, reverse=True):
            # A quoted column may be called the same, and keeps its spaces.
            unquoted = rf"(?<!['\"=]){re.escape(name)}(?!['\"=])"
            text = re.sub(unquoted, re.sub(r"\W", "_", name), text)
        return text

    def plain(expression: str) -> str:
        expression = _TWO_CONDITIONS.sub("', '", joined(expression))
        expression = _MONEY.sub(lambda money: money[1].replace(",", ""), expression)
        return _BETWEEN_QUOTED.sub(lambda part: part[1] or _plain_sum(part[0], request), expression)

    calculations = [
        one.model_copy(update={"name": joined(one.name), "expression": plain(one.expression)})
        for one in reading.calculations
    ]
    return reading.model_copy(update={"calculations": calculations})


def _plain_sum(text: str, request: ReadRequest) -> str:
    if all(_is_one_number(one, request) for one in _GROUPED.findall(text)):
        text = _GROUPED.sub(lambda number: number[0].replace(",", ""), text)
    text = text.translate(_SIGNS)
    return _PERCENTAGE.sub(r"\g<factor>(\g<number> / 100)", text)


def _is_one_number(number: str, request: ReadRequest) -> bool:
    """Only one that was copied, as "max(120,450)" has two, and "1,789 €" may be under two euros."""
    shown = [
        request.question,
        *(one.text for one in request.passages),
        *(one.quote for one in request.known),
    ]
    holders = [text for text in shown if number in _GROUPED.findall(text)]
    if not holders:
        return any(number == (one.result or "").lstrip("-") for one in request.computations)
    return len(read_digits(number)[0]) == 1 or not any(map(_may_have_decimal_commas, holders))


def _may_have_decimal_commas(text: str) -> bool:
    return guess_language(text) != "en" or bool(_DECIMAL_COMMA.search(text))


def _less_bare_numbers(calculations: list[Calculation]) -> list[Calculation]:
    """A name given to a quoted number is no working, and as a result would escape its checks."""
    numbers: dict[str, str] = {}
    kept = []
    for one in calculations:
        expression = _UNQUOTED_NAME.sub(lambda name: numbers.get(name[0], name[0]), one.expression)
        numbers.pop(one.name, None)
        if _BARE_NUMBER.fullmatch(expression) and one is not calculations[-1]:
            numbers[one.name] = expression.strip()
        else:
            kept.append(one.model_copy(update={"expression": expression}))
    return kept


def _labelled(calculation: Calculation) -> Calculation:
    """A label such as "$630 per month" gives the model's own result, and not what it is of."""
    name = calculation.name.split("_")
    label = calculation.label
    # Verification tells one thing's result from another's by the names in their labels.
    if len(name) < 2 or not _OPENS_WITH_AN_AMOUNT.match(label) or find_names(label, known=()):
        return calculation
    return calculation.model_copy(update={"label": capitalised(" ".join(name))})
