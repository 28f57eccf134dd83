"""Results as Markdown, ready for the docs."""

from collections.abc import Iterable


def markdown(rows: Iterable[dict[str, str]]) -> str:
    listed = list(rows)
    if not listed:
        return "There are no results yet."
    lines = [list(listed[0]), ["---"] * len(listed[0]), *(row.values() for row in listed)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
