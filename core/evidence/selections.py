"""Writing which rows a calculation took, and reading it back: only the text is stored."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_SIGN = r"[<>]=?|[=≠]"
_NEEDS_QUOTES = re.compile(rf"(?<!\S)(?:and|or|{_SIGN})(?!\S)|^“")
_TERM = r"“.*?”|.*?"
_CLAUSE = re.compile(
    rf"(?:(?:^“.*?” where| and) (?P<name>{_TERM}) (?P<sign>{_SIGN})| or)"
    rf" (?P<value>{_TERM})(?= and | or |$)"
)


class Condition(NamedTuple):
    name: str
    sign: str
    """One of = != < <= > >=."""
    value: str


def write_selection(column: str, conditions: Iterable[Condition]) -> str:
    """As in: “Pay” where Team = Sales or Design and Pay > 500."""
    said: dict[tuple[str, str], list[str]] = {}
    for name, sign, value in conditions:
        said.setdefault((_quoted(name), sign), []).append(_quoted(value))
    clauses = [
        f"{name} {sign.replace('!=', '≠')} {value}"
        for (name, sign), values in said.items()
        for value in ([" or ".join(values)] if sign == "=" else values)
    ]
    return f"“{column}” where {' and '.join(clauses)}" if clauses else f"“{column}” in every row"


def read_selection(text: str) -> list[Condition]:
    conditions = []
    name = sign = ""
    at = 0
    while clause := _CLAUSE.match(text, at):
        if clause["sign"]:
            name, sign = _unquoted(clause["name"]), clause["sign"].replace("≠", "!=")
        conditions.append(Condition(name, sign, _unquoted(clause["value"])))
        at = clause.end()
    return conditions


def _quoted(term: str) -> str:
    """Or "Research and Development" would read as two conditions."""
    return f"“{term}”" if _NEEDS_QUOTES.search(term) else term


def _unquoted(term: str) -> str:
    return term[1:-1] if term.startswith("“") else term
