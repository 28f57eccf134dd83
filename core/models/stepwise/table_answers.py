"""Answering from a table with no model: a cell, the rows that match, or a sum over them."""

from collections.abc import Sequence
from decimal import Decimal

from core.calculator import CalculationError
from core.evidence.amounts import is_blank
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.sheets import MOST_ROWS_QUOTED, SheetRow, amounts_in, sheets_in
from core.evidence.tables import cells_of, states_a_scale, table_header
from core.evidence.text import fold
from core.models.stepwise.matching import Match
from core.models.stepwise.table_questions import TableQuestion, as_table_question
from core.models.stepwise.table_words import SUMS_ROWS_UP
from core.records.evidence import Passage
from core.records.roles import Calculation, Finding, Reading, ReadRequest

_MOST_FOUND = 8
_MOST_GROUPS_SHOWN = 12
_MOST_VALUES_NAMED = 8
_ROUNDED_FROM = 10
_WORDS = {"sum": "total", "mean": "average", "max": "highest", "min": "lowest"}
_RESULT = "result"


def is_table_question(question: str, passages: Sequence[Passage]) -> bool:
    return as_table_question(question, sheets_in(passages)) is not None


def less_further_rows(passages: Sequence[Passage]) -> list[Passage]:
    """Without the pieces that were only fetched to make a table whole. They come last."""
    return [p for at, p in enumerate(passages) if at < _MOST_FOUND or not table_header(p.text)]


def is_one_row_of_several(question: str, match: Match, passages: Sequence[Passage]) -> bool:
    """A row answers alone only if the question singles it out, and asks for no total."""
    header = table_header(match.passage.text)
    if not header or not match.sentence.startswith("|"):
        return False
    said = f"{header} {match.sentence}"
    if not all(holds_phrase(said, cue) for cue in SUMS_ROWS_UP.findall(question)):
        return True
    named = {cell for cell in cells_of(match.sentence) if wording_share(cell, question) == 1}
    pieces = {one.text for one in (match.passage, *passages) if header in one.text}
    rows = (line for text in pieces for line in text.split("\n") if line.startswith("|"))
    return not named or sum(named <= set(cells_of(row)) for row in rows) > 1


def read_table(request: ReadRequest) -> Reading | None:
    """None if the question is not one for a table."""
    asked = as_table_question(request.sub_question, sheets_in(request.passages))
    if asked is None:
        return None
    try:
        rows = asked.sheet.matching(asked.filters)
        if not rows:
            return Reading()
        # "How many" of a column is its one cell, if only one row matches.
        is_one_cell = asked.summing == "sum" and len(rows) == 1
        is_one_cell &= not SUMS_ROWS_UP.search(request.sub_question)
        if not asked.extreme and (is_one_cell or not asked.summing):
            return _look_up(asked, rows, request)
        # A page's table is often only the top ten, and nothing in it need say so.
        if not request.can_compute or rows[0].passage.url:
            return None
        return _extreme(asked, rows) if asked.extreme else _summed(asked, rows)
    except CalculationError:
        if not (asked.summing or asked.extreme):
            return None
        # The same error is then recorded, and so the reader is told why there is no figure.
        function = "count" if asked.figures is None else "sum"
        failing = _result(asked.sheet.title, f"{function}({_column(asked, asked.figures or 0)})")
        return Reading(findings=_quotes(asked.sheet.rows[:1]), calculations=[failing])


def _look_up(asked: TableQuestion, rows: list[SheetRow], request: ReadRequest) -> Reading | None:
    column = asked.labels if asked.figures is None else asked.figures
    if column is None or not asked.filters or None not in (asked.figures, asked.labels):
        return None
    values = [row.cells[column] for row in rows if not is_blank(row.cells[column])]
    values = list(dict.fromkeys(values)) if asked.figures is None else values
    if not values:
        return Reading(findings=_quotes(rows[:1]))
    if len(rows) == 1:
        return Reading(answered=True, answer=values[0], findings=_quotes(rows))
    # A later link or a comparison would take the first of several values for the only one.
    is_last = fold(request.sub_question) == fold(request.question)
    most = _MOST_VALUES_NAMED if is_last else 1
    is_short = request.can_compute and len(values) <= most
    rest = ", not all listed here" if len(rows) > MOST_ROWS_QUOTED else ""
    # Counting them also has any unread rows owned up to.
    counting = _result(f"Number of rows {_scope(asked)}{rest}", f"count({_column(asked, column)})")
    return Reading(
        answered=True,
        answer="; ".join(values) if is_short else None,
        findings=_quotes(rows[:MOST_ROWS_QUOTED]),
        calculations=[counting],
    )


def _summed(asked: TableQuestion, rows: list[SheetRow]) -> Reading | None:
    if asked.summing == "count":
        column = _counted_column(asked, rows)
        if column is None:
            return None
        label, expression = f"Number of rows {_scope(asked)}", f"count({_column(asked, column)})"
    elif asked.summing and asked.figures is not None and asked.labels is None:
        _, unit = amounts_in(rows, asked.figures)
        label = f"{_WORDS[asked.summing].title()} {_measure(asked, unit)} {_scope(asked)}"
        expression = f"{asked.summing}({_column(asked, asked.figures)})"
        if asked.summing == "mean" and abs(_size(asked, rows)) >= _ROUNDED_FROM:
            expression = f"round({expression}, 2)"
    else:
        return None
    shown = _quotes(rows) if len(rows) <= MOST_ROWS_QUOTED else []
    sums = [_result(label, expression)]
    return Reading(answered=True, answer=_RESULT, findings=shown, calculations=sums)


def _counted_column(asked: TableQuestion, rows: Sequence[SheetRow]) -> int | None:
    """ "How many regions" is no count of rows where a region has several."""
    if asked.labels is not None:
        values = [fold(row.cells[asked.labels]) for row in rows]
        return asked.labels if len(set(values)) == len(values) else None
    columns = range(len(asked.sheet.columns))
    return next((at for at in columns if all(row.cells[at] for row in rows)), None)


def _extreme(asked: TableQuestion, rows: list[SheetRow]) -> Reading | None:
    figures, labels, extreme = asked.figures, asked.labels, asked.extreme or "max"
    if figures is None and (asked.summing != "count" or labels is None):
        return None
    if asked.summing and labels is not None:
        return _best_group(asked, rows, labels)
    if figures is None or asked.summing:
        return None
    rows = [row for row in rows if not is_blank(row.cells[figures])]
    numbers, unit = amounts_in(rows, figures)
    top = max(numbers) if extreme == "max" else min(numbers)
    best = [row for row, number in zip(rows, numbers, strict=True) if number == top]
    names = [] if labels is None else list(dict.fromkeys(row.cells[labels] for row in best))
    has_groups = labels is not None and len({row.cells[labels] for row in rows}) < len(rows)
    measure = f"single {_measure(asked, unit)}" if has_groups else _measure(asked, unit)
    what = f"{_WORDS[extreme]} {measure} {_scope(asked)}"
    return _winners(names, what, f"{extreme}({_column(asked, figures)})", best)


def _best_group(asked: TableQuestion, rows: list[SheetRow], labels: int) -> Reading:
    groups: dict[str, list[SheetRow]] = {}
    for row in rows:
        groups.setdefault(fold(row.cells[labels]), []).append(row)
    groups.pop("", None)
    names = {key: group[0].cells[labels] for key, group in groups.items()}
    sizes = {key: _size(asked, group) for key, group in groups.items()}
    top = (max if asked.extreme == "max" else min)(sizes.values(), default=None)
    best = [key for key, size in sizes.items() if size == top]
    if asked.figures is None:
        what = "most rows" if asked.extreme == "max" else "fewest rows"
    else:
        measure = _measure(asked, amounts_in(rows, asked.figures)[1])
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
    numbers, _ = amounts_in(rows, asked.figures)
    return sum(numbers, Decimal(0)) / (len(numbers) if asked.summing == "mean" else 1)


def _winners(names: list[str], what: str, expression: str, rows: Sequence[SheetRow]) -> Reading:
    is_named = 0 < len(names) <= _MOST_VALUES_NAMED
    answer = " and ".join(names) if is_named else _RESULT
    label = (
        f"{answer} {'has' if len(names) == 1 else 'have'} the {what}" if is_named else f"The {what}"
    )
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
    where = f" where {' and '.join(conditions)}" if conditions else ""
    name = asked.sheet.name if states_a_scale(asked.sheet.caption) else asked.sheet.title
    return f"in “{name or 'the table'}”{where}"


def _column(asked: TableQuestion, column: int, more: dict[int, list[str]] | None = None) -> str:
    columns, filters = asked.sheet.columns, asked.filters | (more or {})
    conditions = [f"{columns[at]}={value}" for at, values in filters.items() for value in values]
    arguments = [columns[column], *conditions, f"table={asked.sheet.name}"]
    return f"column({', '.join(map(repr, arguments))})"


def _result(label: str, expression: str) -> Calculation:
    return Calculation(name=_RESULT, label=label, expression=expression)


def _quotes(rows: Sequence[SheetRow]) -> list[Finding]:
    return [Finding(passage_id=row.passage.id, quote=row.line) for row in rows]
