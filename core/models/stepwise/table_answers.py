"""Answering from a table with no model: a cell, the rows that match, or a sum over them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.calculator import CalculationError
from core.evidence.amounts import is_blank
from core.evidence.column_dates import in_words
from core.evidence.figures import find_figures
from core.evidence.overlap import wording_share
from core.evidence.sheets import MOST_ROWS_QUOTED, NO_ROW, SheetRow, plain, sheets_in
from core.evidence.tables import states_a_scale, table_header
from core.evidence.text import fold, sentences, words
from core.models.stepwise.single_rows import dates_a_status
from core.models.stepwise.table_questions import TableQuestion, as_table_question
from core.models.stepwise.table_words import SCALED_UNIT, SUMS_ROWS_UP
from core.records.base import content_id
from core.records.evidence import Computation, Passage
from core.records.no_figure import NoFigure
from core.records.roles import Calculation, Finding, Reading, ReadRequest

_SPREADSHEET = re.compile(r"\.(?:[ct]sv|xls[xm]?|ods)\b", re.IGNORECASE)
_MOST_GROUPS_SHOWN = 12
_MOST_VALUES_NAMED = 8
_ROUNDED_FROM = 10
_WORDS = {"sum": "total", "mean": "average", "max": "highest", "min": "lowest"}
_RESULT = "result"


def is_table_question(question: str, passages: Sequence[Passage]) -> bool:
    return as_table_question(question, sheets_in(passages)) is not None


def read_table(request: ReadRequest) -> Reading | None:
    """None if the question is not one for a table."""
    question = request.sub_question
    asked = as_table_question(question, sheets_in(request.passages))
    if asked is None or _is_stated_in_prose(question, request.passages):
        return None
    # "How many" of a column is its one cell, if only one row matches.
    may_be_a_cell = asked.summing != "count" and not SUMS_ROWS_UP.search(question)
    is_a_total = asked.summing == "sum" and "total" in words(
        asked.sheet.columns[asked.figures or 0]
    )
    try:
        rows = asked.sheet.pick(asked.filters, asked.limits).rows
        if asked.limits and not (rows and _is_a_spreadsheet(asked)):
            return _no_figure(asked, NO_ROW) if _is_a_spreadsheet(asked) else None
        is_one_cell = (may_be_a_cell or is_a_total) and len(rows) == 1
        if not asked.extreme and (not asked.summing or is_one_cell):
            return _look_up(asked, rows, request) if rows else None
        if not (rows and request.can_compute and _is_a_spreadsheet(asked)):
            return None
        return _extreme(asked, rows) if asked.extreme else _summed(asked, rows)
    except CalculationError as error:
        is_a_cell = may_be_a_cell and not (asked.extreme or asked.limits)
        return _no_figure(asked, str(error)) if _is_a_spreadsheet(asked) and not is_a_cell else None


def _no_figure(asked: TableQuestion, cause: str) -> NoFigure:
    label, column = asked.sheet.title, _column(asked, asked.figures or 0)
    wanted = Computation(id=content_id("c", column), label=label, expression=column, error=cause)
    return NoFigure(findings=_quotes(asked.sheet.rows[:1]), wanted=wanted)


def _is_a_spreadsheet(asked: TableQuestion) -> bool:
    """A table in a page or a report is often only the top ten, and need not say so."""
    passage = asked.sheet.rows[0].passage
    return not passage.url and _SPREADSHEET.search(passage.source_id) is not None


def _is_stated_in_prose(question: str, passages: Sequence[Passage]) -> bool:
    prose = (sentences(one.text) for one in passages if not table_header(one.text))
    return any(
        wording_share(question, one) == 1 and find_figures(one) for text in prose for one in text
    )


def _look_up(asked: TableQuestion, rows: list[SheetRow], request: ReadRequest) -> Reading | None:
    column = asked.labels if asked.figures is None else asked.figures
    if column is None or not (asked.filters or asked.limits):
        return None
    if len(rows) == 1 and dates_a_status(request.sub_question, asked.sheet.columns, rows[0].cells):
        return None
    values = [row.cells[column] for row in rows if not is_blank(row.cells[column])]
    different = list(dict.fromkeys(values))
    values = different if asked.figures is None or len(different) == 1 else values
    if not values:
        return Reading(findings=_quotes(rows[:1]))
    if len(rows) == 1 and not asked.limits:  # With a limit, the count says how it was understood.
        scale = [Finding(passage_id=rows[0].passage.id, quote=asked.sheet.caption)]
        if asked.figures is not None and states_a_scale(asked.sheet.caption):
            return Reading(answered=True, findings=[*_quotes(rows), *scale])
        return Reading(answered=True, answer=values[0], findings=_quotes(rows))
    # A later link or a comparison would take the first of several values for the only one.
    is_last = fold(request.sub_question) == fold(request.question)
    most = _MOST_VALUES_NAMED if is_last else 1
    is_short = request.can_compute and len(values) <= most
    rest = ", not all listed here" if len(rows) > MOST_ROWS_QUOTED else ""
    counting = _result(f"Number of rows {_scope(asked)}{rest}", f"count({_column(asked, column)})")
    return Reading(
        answered=True,
        answer="; ".join(values) if is_short else None,
        findings=_quotes(rows[:MOST_ROWS_QUOTED]),
        calculations=[counting],
    )


def _summed(asked: TableQuestion, rows: list[SheetRow]) -> Reading | None:
    unit = ""
    if asked.summing == "count":
        column = _counted_column(asked, rows)
        if column is None:
            return None
        rows = asked.sheet.filled(rows, column)
        label, expression = f"Number of rows {_scope(asked)}", f"count({_column(asked, column)})"
    elif asked.summing and asked.figures is not None:
        _, unit = asked.sheet.amounts(rows, asked.figures)
        if asked.summing == "sum" and "%" in _measure(asked, unit):
            return None
        label = f"{_WORDS[asked.summing].title()} {_measure(asked, unit)} {_scope(asked)}"
        expression = f"{asked.summing}({_column(asked, asked.figures)})"
        if asked.summing == "mean" and abs(_size(asked, rows)) >= _ROUNDED_FROM:
            expression = f"round({expression}, 2)"
    else:
        return None
    shown = _quotes(rows) if len(rows) <= MOST_ROWS_QUOTED else []
    sums = [_result(label, expression)]
    return Reading(answered=True, answer=_bare(asked, unit), findings=shown, calculations=sums)


def _bare(asked: TableQuestion, unit: str) -> str | None:
    """The result as a short answer, unless it would read as 4.2 for 4.2 million."""
    is_scaled = states_a_scale(asked.sheet.caption) or SCALED_UNIT.search(unit)
    return None if is_scaled and asked.figures is not None else _RESULT


def _counted_column(asked: TableQuestion, rows: Sequence[SheetRow]) -> int | None:
    """ "How many regions" is no count of rows where a region has several."""
    if asked.labels is not None:
        if asked.sheet.dates[asked.labels].splits_a_day:
            return None
        values = [fold(row.cells[asked.labels]) for row in rows]
        return asked.labels if len(set(filter(None, values))) == len(values) else None
    columns = range(len(asked.sheet.columns))
    return next((at for at in columns if not any(is_blank(row.cells[at]) for row in rows)), None)


def _extreme(asked: TableQuestion, rows: list[SheetRow]) -> Reading | None:
    figures, labels, extreme = asked.figures, asked.labels, asked.extreme or "max"
    if figures is None and (asked.summing != "count" or labels is None):
        return None
    if asked.summing and labels is not None:
        return _best_group(asked, rows, labels)
    if figures is None or asked.summing:
        return None
    rows = [row for row in rows if not is_blank(row.cells[figures])]
    numbers, unit = asked.sheet.amounts(rows, figures)
    top = max(numbers) if extreme == "max" else min(numbers)
    best = [row for row, number in zip(rows, numbers, strict=True) if number == top]
    names = [] if labels is None else list(dict.fromkeys(row.cells[labels] for row in best))
    has_groups = labels is not None and len({row.cells[labels] for row in rows}) < len(rows)
    measure = f"single {_measure(asked, unit)}" if has_groups else _measure(asked, unit)
    what = f"{_WORDS[extreme]} {measure} {_scope(asked)}"
    expression = f"{extreme}({_column(asked, figures)})"
    if labels is not None:
        return _winners(names, what, expression, best)
    shown, sums = _quotes(best[:MOST_ROWS_QUOTED]), [_result(f"The {what}", expression)]
    return Reading(answered=True, answer=_bare(asked, unit), findings=shown, calculations=sums)


def _best_group(asked: TableQuestion, rows: list[SheetRow], labels: int) -> Reading | None:
    dates = asked.sheet.dates[labels]
    if dates.splits_a_day and (dates.flaw or len(dates.readings) > 1):
        return None
    days = dates.readings[0] if dates.splits_a_day else {}
    groups: dict[str, list[SheetRow]] = {}
    names: dict[str, str] = {}
    for row in rows:
        day = days.get(plain(row.cells[labels]))
        if name := in_words(day) if day else row.cells[labels]:
            names.setdefault(fold(name), name)
            groups.setdefault(fold(name), []).append(row)
    sizes = {key: _size(asked, group) for key, group in groups.items()}
    top = (max if asked.extreme == "max" else min)(sizes.values(), default=None)
    best = [key for key, size in sizes.items() if size == top]
    if asked.figures is None:
        what = "most rows" if asked.extreme == "max" else "fewest rows"
    else:
        measure = _measure(asked, asked.sheet.amounts(rows, asked.figures)[1])
        what = f"{_WORDS[asked.extreme or 'max']} {_WORDS[asked.summing or 'sum']} {measure}"
    column = labels if asked.figures is None else asked.figures
    compared = names if len(names) <= _MOST_GROUPS_SHOWN else best[:1]
    parts = (f"{asked.summing}({_column(asked, column, {labels: [names[k]]})})" for k in compared)
    shown = [row for key in best for row in groups[key]]
    expression = f"{asked.extreme}({', '.join(parts)})"
    return _winners([names[key] for key in best], f"{what} {_scope(asked)}", expression, shown)


def _size(asked: TableQuestion, rows: Sequence[SheetRow]) -> Decimal:
    if asked.figures is None:
        return Decimal(len(rows))
    numbers, _ = asked.sheet.amounts(rows, asked.figures)
    return sum(numbers, Decimal(0)) / (len(numbers) if asked.summing == "mean" else 1)


def _winners(names: list[str], what: str, expression: str, rows: Sequence[SheetRow]) -> Reading:
    is_named = 0 < len(names) <= _MOST_VALUES_NAMED and all(names)
    answer = " and ".join(names) if is_named else None
    verb = "has" if len(names) == 1 else "have"
    label = f"{answer} {verb} the {what}" if answer else f"The {what}"
    shown = _quotes(rows[:MOST_ROWS_QUOTED])
    sums = [_result(label, expression)]
    return Reading(answered=True, answer=answer, findings=shown, calculations=sums)


def _measure(asked: TableQuestion, unit: str) -> str:
    name = asked.sheet.columns[asked.figures or 0]
    return f"“{name}” ({unit})" if unit and unit not in name else f"“{name}”"


def _scope(asked: TableQuestion) -> str:
    """Which rows, in words: the reader can see how the question was understood."""
    columns = asked.sheet.columns
    conditions = [f"{columns[at]} is {' or '.join(one)}" for at, one in asked.filters.items()]
    conditions += dict.fromkeys(f"{columns[one.column]} is {one.said}" for one in asked.limits)
    where = f" where {' and '.join(conditions)}" if conditions else ""
    name = asked.sheet.name if states_a_scale(asked.sheet.caption) else asked.sheet.title
    return f"in “{name or 'the table'}”{where}"


def _column(asked: TableQuestion, column: int, more: dict[int, list[str]] | None = None) -> str:
    columns, filters = asked.sheet.columns, asked.filters | (more or {})
    conditions = [f"{columns[at]}={value}" for at, values in filters.items() for value in values]
    conditions += [f"{columns[one.column]}{one.sign}{one.value}" for one in asked.limits]
    arguments = [columns[column], *conditions, f"table={asked.sheet.name}"]
    return f"column({', '.join(map(repr, arguments))})"


def _result(label: str, expression: str) -> Calculation:
    return Calculation(name=_RESULT, label=label, expression=expression)


def _quotes(rows: Sequence[SheetRow]) -> list[Finding]:
    return [Finding(passage_id=row.passage.id, quote=row.line) for row in rows]
