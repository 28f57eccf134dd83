"""Mending a model's slips in a reading. Its quotes and figures are checked afterwards."""

from itertools import islice

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import find_figures
from core.evidence.language import guess_language
from core.evidence.main_points import is_about_their_file
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, missing_terms
from core.evidence.passages import locate_quote
from core.evidence.tables import row_by_row
from core.evidence.text import sentences, terms, words
from core.models.calculation_slips import with_mended_calculations
from core.records.roles import Finding, Reading, ReadRequest

# Among more, code cannot tell which one is meant.
_MOST_DECIDING_LINES = 2
# A line with one of these is as likely an advertisement.
_ON_ANY_PAGE = MONEY_MEASURES | {"time", "percent"}


def mended(reading: Reading, request: ReadRequest) -> Reading:
    reading = _with_quotes_for_notes(reading, request)
    reading = _with_rows_apart(reading)
    reading = with_mended_calculations(reading, request)
    if reading.findings and is_about_their_file(request.sub_question, request.passages):
        # Whatever it quotes is on the topic, and no search would settle more.
        reading = reading.model_copy(update={"answered": True, "answer": None})
    if reading.calculations:
        return reading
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


def _with_rows_apart(reading: Reading) -> Reading:
    """Beside a disagreement, a table's other rows would pass for more sides of it."""
    if reading.conflicting:
        return reading
    findings = [
        one.model_copy(update={"quote": part})
        for one in reading.findings
        for part in row_by_row(one.quote)
    ]
    return reading.model_copy(update={"findings": findings})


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
