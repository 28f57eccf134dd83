"""One row's fields, under whatever names people give them, as a question."""

import ast
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from core.errors import InvalidInputError
from core.evidence.text import fold
from core.records.experiment import Question
from core.records.options import clean_question
from core.sources.cleaning import storable

_NAMES = {
    "question": "question, q, query, queries, prompt, input, question text, research question, "
    "frage, fragen, pregunta, pergunta, domanda, vraag, вопрос, 问题, 質問, 질문",
    "answers": "answer, a, expected, expected answer, expected output, expected result, gold, "
    "gold answer, golden answer, correct answer, right answer, accepted answer, reference, "
    "reference answer, ground truth, target, solution, antwort, antworten, reponse, respuesta, "
    "resposta, risposta, antwoord, ответ, 答案, 回答, 답변",
    "id": "id, question id, qid",
    "answerable": "answerable, is answerable, has answer",
    "supporting": "supporting, supporting id, supporting passage",
    "kind": "kind",
}
_FIELDS = {
    fold(name).replace(" ", "") + plural: field
    for field, names in _NAMES.items()
    for name in names.split(", ")
    for plural in ("", "s")
}
_YES = frozenset({"true", "yes", "y", "1", "wahr", "vrai", "verdadero", "ja", "oui", "si", ""})
_NO = frozenset({"false", "no", "n", "0", "falsch", "faux", "falso", "nein", "non"})
_CONFLICT_KINDS = {"conflict": True, "no_conflict": False}


def field_called(heading: str) -> str | None:
    """The field that a column holds. Case, spacing and a bracketed note are ignored."""
    name = re.sub(r"\(.*\)|[\W_]", "", fold(heading))
    # Answers may be numbered, but "Q1" is a question's id and no heading.
    numbered = _FIELDS.get(name.rstrip("0123456789"))
    return numbered if numbered == "answers" else _FIELDS.get(name)


def make_question(cells: Iterable[tuple[str, object]], default_id: str, where: str) -> Question:
    """From (heading, value) pairs. `where` names the row in an InvalidInputError."""
    fields: dict[str | None, list[object]] = {}
    for heading, value in cells:
        if value not in (None, ""):
            fields.setdefault(field_called(heading), []).append(value)

    def first(field: str) -> str:
        return storable(str(fields.get(field, [""])[0])).strip()

    if not first("question") or not isinstance(fields["question"][0], str):
        raise InvalidInputError(f"{where} has no question", "fill it in, or delete it")
    try:
        question = clean_question(first("question"))
    except InvalidInputError as error:
        raise InvalidInputError(f"{where}: {error.cause.lower()}", error.fix) from None
    answerable = fold(first("answerable"))
    if answerable not in _YES | _NO:
        raise InvalidInputError(f'{where} has "{answerable}" for answerable', "write yes or no")
    answers = _items(fields.get("answers", []), r"\||\n", where)
    return Question(
        id=first("id") or default_id,
        question=question,
        answers=list(dict.fromkeys(form for answer in answers for form in _spellings(answer))),
        answerable=answerable in _YES,
        supporting=_items(fields.get("supporting", []), r"[|\n;,]", where),
        has_conflict=_CONFLICT_KINDS.get(first("kind").lower()),
    )


def _items(values: list[object], separator: str, where: str) -> list[str]:
    items: list[object] = []
    for value in values:
        if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
            # A list, as JSON or pandas writes it into a cell.
            for parse in (json.loads, ast.literal_eval):
                with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                    value = parse(value)
                    break
        if isinstance(value, str):
            value = re.split(separator, value)
        items += value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise InvalidInputError(f"{where} has a nested answer or passage", "use a list of texts")
    return [text for item in items if item is not None and (text := storable(str(item)).strip())]


def _spellings(answer: str) -> list[str]:
    """A spreadsheet keeps a date but not how it was typed, so each usual way is accepted."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", answer):
        with suppress(ValueError):
            day = date.fromisoformat(answer)
            return [answer, f"{day.day} {day:%B} {day.year}", f"{day:%B} {day.day}, {day.year}"]
    return [answer]
