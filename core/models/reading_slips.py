"""Mending a model's slips in a reading. Its quotes and figures are checked afterwards."""

import re
from itertools import islice

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.dates import counts_onward, without_ends
from core.evidence.figures import find_figures
from core.evidence.language import guess_language
from core.evidence.main_points import is_about_their_file
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, missing_terms
from core.evidence.passages import locate_quote
from core.evidence.text import capitalised, sentences, terms, words
from core.records.roles import Calculation, Finding, Reading, ReadRequest

# Among more, code cannot tell which one is meant.
_MOST_DECIDING_LINES = 2
# A line with one of these is as likely an advertisement.
_ON_ANY_PAGE = MONEY_MEASURES | {"time", "percent"}
_SPACED_NAME = re.compile(r"[^\W\d][\w']*(?: [\w']+)+")
_MONEY = re.compile(r"(?:(?<!=)|(?<=[<>]=))[$€£](\d{1,3}(?:,\d{3})+(?!\d)|\d+)")
_BARE_NUMBER = re.compile(r"\s*\d+(?:\.\d+)?\s*")
_UNQUOTED_NAME = re.compile(r"'[^']*'|\"[^\"]*\"|\b[^\W\d]\w*\b(?!\s*\()")
_OPENS_WITH_AN_AMOUNT = re.compile(r"[$€£]\d|[\d.,]+ ?[%€]")
_ASKS_THE_LAST_DAY = re.compile(r"(?i)\b(?:last da(?:y|te)|deadline|(?:until|by) when)\b")
_GOES_BACK = re.compile(r"^(add_\w+\(date\([\d, ]+\), ?)-(?=\d+\)$)")
_TWO_CONDITIONS = re.compile(r" and (?=(?:(?! and )[\w ])+(?:[!<>]?=|[<>])[^']*')")


def mended(reading: Reading, request: ReadRequest) -> Reading:
    reading = _with_quotes_for_notes(reading, request)
    reading = _without_idle_calculations(reading)
    if reading.findings and is_about_their_file(request.sub_question, request.passages):
        # Whatever it quotes is on the topic, and no search would settle more.
        reading = reading.model_copy(update={"answered": True, "answer": None})
    if reading.calculations:
        reading = _counted_onward(reading, request)
        calculations = [_labelled(one) for one in _less_bare_numbers(_in_our_notation(reading))]
        return reading.model_copy(update={"calculations": calculations})
    if reading.answered:
        findings = [*reading.findings, *_left_out(reading, request)]
        findings += _deciding_lines(reading, request)
    else:
        findings = _on_topic(reading.findings, request)
    return reading.model_copy(update={"findings": findings})


def _with_quotes_for_notes(reading: Reading, request: ReadRequest) -> Reading:
    """A model may quote its notes on what was found earlier, which no passage has."""
    quotes = {tuple(words(item.claim)): item.quote for item in request.known}
    findings = [
        one.model_copy(update={"quote": quotes.get(tuple(words(one.quote)), one.quote)})
        if not any(holds_phrase(passage.text, one.quote) for passage in request.passages)
        else one
        for one in reading.findings
    ]
    return reading.model_copy(update={"findings": findings})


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


def _in_our_notation(reading: Reading) -> list[Calculation]:
    spaced = {one.name for one in reading.calculations if _SPACED_NAME.fullmatch(one.name)}

    def joined(text: str) -> str:
        for name in sorted(spaced, key=len, reverse=True):
            # A quoted column may be called the same, and keeps its spaces.
            unquoted = rf"(?<!['\"=]){re.escape(name)}(?!['\"=])"
            text = re.sub(unquoted, re.sub(r"\W", "_", name), text)
        return text

    def plain(expression: str) -> str:
        expression = _TWO_CONDITIONS.sub("', '", joined(expression))
        return _MONEY.sub(lambda money: money[1].replace(",", ""), expression)

    return [
        one.model_copy(update={"name": joined(one.name), "expression": plain(one.expression)})
        for one in reading.calculations
    ]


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


def _left_out(reading: Reading, request: ReadRequest) -> list[Finding]:
    """The sentence that holds the answer, where the model quoted only the way to it."""
    answer = reading.answer
    if not answer or answer.lower() in ("yes", "no"):
        return []
    located = (locate_quote(f.quote, p.text) for f in reading.findings for p in request.passages)
    quoted = " ".join(filter(None, located))
    if holds_phrase(f"{request.sub_question} {quoted}", answer):
        return []
    unsettled = missing_terms(request.sub_question, quoted)
    links = [one for one in find_names(quoted, known=()) if one not in request.sub_question]
    holders = (
        Finding(passage_id=passage.id, quote=sentence)
        for passage in request.passages
        for sentence in sentences(passage.text)
        if holds_phrase(sentence, answer)
        and unsettled & set(terms(sentence)) - set(terms(passage.title))
        and any(holds_phrase(sentence, link) for link in links)
    )
    return list(islice(holders, 1))


def _deciding_lines(reading: Reading, request: ReadRequest) -> list[Finding]:
    """Asked what suits -20 °C, a model may quote a page's first lines, and not its "-15 °C"."""
    asked = _measures(request.question)
    # An added line could pass for one side of the disagreement.
    if not asked or reading.conflicting:
        return []
    added = []
    for passage in request.passages:
        cited = (one.quote for one in reading.findings if one.passage_id == passage.id)
        quoted = "\n\n".join(filter(None, (locate_quote(one, passage.text) for one in cited)))
        if not quoted:
            continue
        for measure in sorted(asked - _measures(quoted)):
            lines = [line for line in sentences(passage.text) if measure in _measures(line)]
            if len(lines) <= _MOST_DECIDING_LINES:
                added += [Finding(passage_id=passage.id, quote=line) for line in lines]
    return added


def _measures(text: str) -> set[str]:
    return {one.measure for one in find_figures(text) if one.measure} - _ON_ANY_PAGE


def _on_topic(findings: list[Finding], request: ReadRequest) -> list[Finding]:
    """Some models quote any passage, even one that shares no word with the question."""
    topic = [request.question, request.sub_question, *(item.quote for item in request.known)]
    wanted = set(terms(" ".join(topic)))
    unrelated = [
        one
        for one in request.passages
        if wanted.isdisjoint(terms(f"{one.title} {one.text}")) and _is_english(one.text)
    ]
    if not unrelated or not _is_english(request.sub_question):
        return findings

    def is_off_topic(finding: Finding) -> bool:
        holders = [one for one in request.passages if locate_quote(finding.quote, one.text)]
        return bool(holders) and all(one in unrelated for one in holders)

    return [one for one in findings if not is_off_topic(one)]


def _is_english(text: str) -> bool:
    """Only English words are stemmed, and a text with no telling word is guessed to be English."""
    return guess_language(text) == "en" and "the" in words(text)
