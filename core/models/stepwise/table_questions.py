"""Reading a question as a request of one table. Every word must be accounted for, or it is none."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from core.evidence.row_limits import Limit
from core.evidence.sheets import Sheet
from core.evidence.text import stem, words
from core.models.stepwise import table_words as english
from core.models.stepwise.table_amounts import (
    asks_for_one_amount,
    implies_a_sum,
    needs_multiplying,
    price_asked_for,
)
from core.models.stepwise.table_columns import (
    has_both_signs,
    has_repeats,
    is_measured,
    is_money,
    main_figure,
    people,
    senses,
)
from core.models.stepwise.table_ends import End, take_end
from core.models.stepwise.table_filters import take_filters
from core.models.stepwise.table_limits import has_unclear_scope, take_limits
from core.models.stepwise.table_meanings import (
    Meanings,
    account_for,
    take_column_names,
    take_cue,
    title_stems,
)
from core.models.stepwise.table_words import Extreme, Summing, stems


@dataclass(frozen=True)
class TableQuestion:
    sheet: Sheet
    filters: dict[int, list[str]]
    limits: list[Limit]
    figures: int | None
    """The column of numbers that it asks about."""
    labels: int | None
    """The other column that it asks for."""
    summing: Summing | None
    extreme: Extreme | None


def as_table_question(question: str, sheets: list[Sheet]) -> TableQuestion | None:
    """None also where another table may be meant, or may hold more of the rows."""

    def named(sheet: Sheet) -> int:
        return len(set(stems(question)) & title_stems(sheet))

    readings = [one for sheet in sheets if (one := _read(question, sheet))]
    best = max(readings, key=lambda one: named(one.sheet), default=None)
    if best is None:
        return None
    rivals = [one.sheet for one in readings] + [
        s for s in sheets if s.columns == best.sheet.columns
    ]
    is_clear = all(one is best.sheet or named(one) < named(best.sheet) for one in rivals)
    return best if is_clear else None


def _read(question: str, sheet: Sheet) -> TableQuestion | None:
    question, limits = take_limits(question, sheet)
    if english.BEYOND_RULES.search(question):
        return None
    tokens = words(re.sub(r"n['’]t\b", " not", question))
    capitals = {word.lower() for word in re.findall(r"(?<=\w )(?!I\b)[A-Z]+\b", question)}
    end = take_end(tokens, sheet)
    picked = take_filters(tokens, sheet, capitals)
    if picked is None:
        return None
    filters, exclusions = picked
    limits += exclusions
    if not {one.column for one in limits}.isdisjoint(filters) or (
        limits and has_unclear_scope(question, tokens)
    ):
        return None
    named = take_column_names(tokens, sheet)
    summings = [kind for kind, cues in english.SUMMING.items() if take_cue(tokens, cues)]
    extremes = [kind for kind, cues in english.EXTREMES.items() if take_cue(tokens, cues)]
    how_much = take_cue(tokens, "how much") or bool(english.ASKS_WHAT_WAS_SPENT.match(question))
    counts = not english.NAMES_A_NUMBER.search(question) and take_cue(tokens, english.COUNTING)
    left = [one for one in tokens if one and (one in capitals or one not in english.FILLER)]
    meanings = account_for(left, sheet, Meanings(named, any_figure=how_much))
    if meanings is None or len(summings) > 1 or len(extremes) > 1:
        return None
    columns = sorted(meanings.columns - set(filters) - _not_measured(limits, sheet))
    if "who" in _asking_words(question):  # In "Who started in 2020?", no date is asked for.
        columns = [at for at in columns if not sheet.dates[at]]
    figures = [at for at in columns if is_measured(sheet, at)]
    labels = [at for at in columns if at not in figures]
    # In "the total quantity", the word asks for a sum, and not for the Total column.
    if len(figures) > 1 and (total := sheet.column("total")) in figures and not summings:
        figures, summings = [at for at in figures if at != total], ["sum"]
    if len(figures) > 1 or len(labels) > 1 or (meanings.needs_a_column and not figures):
        return None
    asked = TableQuestion(
        sheet,
        filters,
        limits,
        figures=figures[0] if figures else price_asked_for(question, sheet),
        labels=labels[0] if labels else None,
        summing=summings[0] if summings else None,
        extreme=extremes[0] if extremes else None,
    )
    counted = _counted_words(question) if counts or extremes else []
    if end:
        settled = None if counts or how_much else _at_its_end(asked, end, meanings)
    elif counts or (counted and english.ANY_FIGURE.isdisjoint(counted)):
        settled = _as_a_count(asked, counted, meanings)
    else:
        adds_money = (how_much and not asks_for_one_amount(question)) or bool(counted)
        settled = _with_a_figure(asked, meanings, adds_money)
    if end and end.is_asked_for:
        return settled
    named_groups = settled and _may_limit_groups(settled)
    settled = settled and _with_whom_it_asks_for(settled, _asking_words(question), meanings)
    settled = settled and _with_its_implied_sum(settled, question)
    if not settled or named_groups or _may_limit_groups(settled):
        return None
    return None if english.SPENDS.search(question) and _may_mix_in_income(settled) else settled


def _at_its_end(asked: TableQuestion, end: End, meanings: Meanings) -> TableQuestion | None:
    """Asks for the earliest or the latest date itself, or for a cell or a sum on that date."""
    # "The total of the shop with the latest date" is not that of one day.
    leads_on = asked.figures is not None and asked.labels is not None
    if asked.extreme or meanings.any_figure or leads_on:
        return None
    asked = replace(
        asked, limits=[*asked.limits, end.limit(asked.sheet, asked.filters, asked.limits)]
    )
    if end.is_asked_for:
        is_all = asked.figures is None and asked.labels is None and not asked.summing
        return replace(asked, labels=end.column) if is_all else None
    return None if asked.summing and asked.figures is None else asked


def _not_measured(limits: list[Limit], sheet: Sheet) -> set[int]:
    """Named beside its limit, such a column is not also what the question asks for."""
    return {one.column for one in limits if not is_measured(sheet, one.column)}


def _may_limit_groups(asked: TableQuestion) -> bool:
    """ "Which shops took over $500" may mean in all, where a shop has several rows."""
    sheet = asked.sheet
    if asked.labels is None or not has_repeats(sheet, asked.labels):
        return False
    limits = [one for one in asked.limits if one.column != asked.labels]
    if asked.extreme and not asked.summing:
        return False
    # The lowest total may be that of a group with no row in the period.
    periods_are_safe = asked.extreme != "min"
    return any(
        one.sign == "!=" or is_measured(sheet, one.column) or not periods_are_safe for one in limits
    )


def _may_mix_in_income(asked: TableQuestion) -> bool:
    """On a bank statement, spending is only the rows of one sign."""
    columns = {asked.figures, *(one.column for one in asked.limits)}
    is_signed = any(has_both_signs(asked.sheet, at) for at in columns if at is not None)
    return is_signed and bool(asked.limits or not asked.filters)


def _asking_words(question: str) -> set[str]:
    """In "how many people who started in 2020", the "who" asks for nobody."""
    return set(words(english.RELATIVE.sub(r"\1", question)))


def _counted_words(question: str) -> list[str]:
    """Those after "how many" or "the most", as in "open tickets"."""
    after = re.search(
        rf"(?i)\b(?:{english.COUNTING}|most|fewest|least)(?: of| the)* (.*)", question
    )
    return list(takewhile(lambda w: w not in english.GRAMMAR, words(after[1]) if after else []))


def _as_a_count(
    asked: TableQuestion, counted: list[str], meanings: Meanings
) -> TableQuestion | None:
    """Units are added up, and orders are counted. Invoice numbers and hats are neither."""
    columns = asked.sheet.columns

    def is_counted(column: int) -> bool:
        return any(senses(word) & set(stems(columns[column], with_unit=True)) for word in counted)

    if asked.figures is not None:
        adds_up = is_counted(asked.figures) and english.NAMES_A_QUANTITY.search(
            columns[asked.figures]
        )
        return replace(asked, summing=asked.summing or "sum") if adds_up else None
    if asked.labels is not None and not asked.extreme:
        # "How many people attended" is no count of the cells under Attended.
        counts_rows = is_counted(asked.labels) and meanings.row_words.isdisjoint(counted)
    else:
        # "The most stock" is no count of the rows in a file of that name.
        plurals = filter(english.PLURAL.fullmatch, counted)
        counts_rows = not meanings.row_words.isdisjoint(plurals) or _counts_a_kind(asked, counted)
    is_one_person = not set(asked.filters).isdisjoint(people(asked.sheet))
    is_plain = counts_rows and asked.summing != "mean" and not is_one_person
    if asked.labels is None and not english.PEOPLE.isdisjoint(counted):
        # Someone with several rows is still one person.
        is_plain = is_plain and not any(has_repeats(asked.sheet, at) for at in people(asked.sheet))
    return replace(asked, summing="count") if is_plain else None


def _counts_a_kind(asked: TableQuestion, counted: list[str]) -> bool:
    """ "How many juniors", in a list of people that has no quantities to add up instead."""
    sheet = asked.sheet
    kinds = {stems(value) for values in asked.filters.values() for value in values}
    measured = (name for at, name in enumerate(sheet.columns) if is_measured(sheet, at))
    is_a_roll = any(not has_repeats(sheet, at) for at in people(sheet))
    has_quantities = any(map(english.NAMES_A_QUANTITY.search, measured))
    return is_a_roll and not has_quantities and tuple(map(stem, counted)) in kinds


def _with_a_figure(
    asked: TableQuestion, meanings: Meanings, adds_money: bool
) -> TableQuestion | None:
    """ "How much" adds up money, but no other column: three years' populations have no sum."""
    figures = asked.figures
    if figures is None and (asked.summing or meanings.any_figure):
        figures = main_figure(asked.sheet)
        if figures is None:
            return None
    is_one_amount = asked.extreme and asked.labels in (None, 0)
    if adds_money and figures is not None and is_money(asked.sheet, figures) and not is_one_amount:
        return replace(asked, figures=figures, summing=asked.summing or "sum")
    return replace(asked, figures=figures)


def _with_its_implied_sum(asked: TableQuestion, question: str) -> TableQuestion | None:
    in_all = asked.summing == "sum" or re.search(r"(?i)\bspen[dt]", question)
    if in_all and asked.figures is not None and needs_multiplying(asked.sheet, asked.figures):
        return None
    # "The highest total" is that of one row, unless the question names what to group them by.
    if asked.summing or asked.figures is None or (asked.extreme and asked.labels is None):
        return asked
    is_a_sum = implies_a_sum(question, asked.sheet, asked.figures, asked.labels)
    return replace(asked, summing="sum") if is_a_sum else asked


def _with_whom_it_asks_for(
    asked: TableQuestion, said: set[str], meanings: Meanings
) -> TableQuestion | None:
    labels = asked.labels
    if "who" in said:
        labels = labels if labels is not None else next(iter(people(asked.sheet)), None)
        if labels is None or labels in asked.filters:
            return None
    elif "which" in said:
        picks_rows = asked.extreme or (asked.limits and not asked.summing)
        names_rows = meanings.row_words or (asked.extreme and asked.filters)
        labels = 0 if labels is None and picks_rows and names_rows else labels
        if labels is not None and asked.figures in {one.column for one in asked.limits}:
            asked = asked if asked.extreme else replace(asked, figures=None)
    elif labels == 0 and asked.figures is not None and (not asked.extreme or meanings.any_figure):
        labels = None  # "The total fee of the venues" asks for no venue.
    if said & {"when", "where"} and (labels is None or asked.figures is not None):
        return None
    asks_something = asked.figures is not None or labels is not None or asked.summing == "count"
    asks_two = asked.figures is not None and labels is not None and not asked.extreme
    return replace(asked, labels=labels) if asks_something and not asks_two else None
