"""A filter on past runs, as conditions in SQL."""

from datetime import UTC

import sqlalchemy as sa

from core.evidence.text import fold
from core.records.history_search import RunFilter
from storage.tables import run_texts, runs

Condition = sa.ColumnElement[bool]

# A database allows an expression only so deep, and no search gets better past this.
_MOST_WORDS = 50
_LONGEST_WORD = 500


def conditions(
    wanted: RunFilter, table: sa.FromClause = runs, *, one_by_one: bool = False
) -> list[Condition]:
    """`one_by_one` reads a run's words only when asked, which suits a query that stops early."""
    run = table.c
    found: list[Condition] = []
    if holds := _holds_words(wanted.text):
        texts = sa.select(run_texts.c.run_id).where(*holds)
        own_text = texts.where(run_texts.c.run_id == run.id)
        found.append(own_text.exists() if one_by_one else run.id.in_(texts))
    if wanted.since:
        found.append(run.created_at >= wanted.since.astimezone(UTC))
    if wanted.before:
        found.append(run.created_at < wanted.before.astimezone(UTC))
    if wanted.models:
        found.append(run.model.in_(wanted.models))
    if wanted.statuses:
        # A stopped run may have a status too, but it is listed as stopped.
        ended_so = run.status.in_(wanted.statuses) & (run.state == "finished")
        found.append(ended_so | run.state.in_(wanted.statuses))
    if wanted.revisions:
        found.append(run.max_plan_revisions.in_(wanted.revisions))
    if wanted.experiment_id is not None:
        found.append(run.experiment_id == wanted.experiment_id)
    return found


def _holds_words(text: str) -> list[Condition]:
    printable = "".join(c if c.isprintable() else " " for c in text)
    words = [word.strip('"')[:_LONGEST_WORD] for word in fold(printable).split()]
    return [run_texts.c.text.contains(word, autoescape=True) for word in words[:_MOST_WORDS]]
