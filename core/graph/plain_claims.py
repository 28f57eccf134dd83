"""Whether a text plainly gives its subject a figure.

Any word of its own may bring in another thing: "its rival costs £90", "she was widowed in 1906".
"""

import re

from core.evidence.figures import Figure, find_figures, without_figures
from core.graph.topics import Terms, term_set

_GIVES_A_FIGURE = term_set(
    """cost price charge fee sell list pay worth come run last take weigh weight hold offer give
    get include reach stay total value feature just now currently around recommend"""
)
MAY_BE_ANOTHER = re.compile(r"(?i)\b(?:(?:an)?others?|they|their|these|both|either)\b")
# As in "At £90, it beats the Tarn".
_OPENS_ON_A_PRONOUNS_FIGURE = re.compile(r"\w+ \S*\d\S*(?: \w+){0,3}, (?:it|s?he)\b")


def is_plain(text: str, figure: Figure, quoted: Terms) -> bool:
    """`quoted` has the terms of the lines that it is held to."""
    said = _around(figure, text)
    added = term_set(without_figures(said, find_figures(said))) - quoted - _GIVES_A_FIGURE
    return not (added or MAY_BE_ANOTHER.search(said) or _OPENS_ON_A_PRONOUNS_FIGURE.match(text))


def _around(figure: Figure, text: str) -> str:
    """A comment after it changes nothing, nor does what leads up to "the Tarn's £90"."""
    before, found, after = text.partition(figure.text)
    if found and before.endswith(("'s ", "’s ")):
        before = ""
    return f"{before} {after.partition(', ')[0]}"
