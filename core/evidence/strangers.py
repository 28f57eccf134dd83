"""Asked about one firm, a reader may quote another's accounts as if they were its own."""

from collections.abc import Sequence

from core.evidence.letterhead import owner_in_title
from core.evidence.lists import titled_quote
from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase
from core.evidence.text import words
from core.records.evidence import Evidence


def from_strangers(
    found: Sequence[Evidence], asked: str, known: Sequence[Evidence]
) -> list[Evidence]:
    """The quotes from another owner's file, where the one that was asked about has its own.

    A quote that names that owner may link the two, as "We belong to the Averly Group" does.
    """
    names = find_names(asked, known=())
    at_home = [item for item in found if any(holds_phrase(item.title, one) for one in names)]
    links = set(words(" ".join([asked, *map(titled_quote, at_home), *(e.quote for e in known)])))

    def is_a_strangers(item: Evidence) -> bool:
        owner = owner_in_title(item)
        if not owner or words(owner)[0] in links:
            return False
        page = Mentions(f"{item.title}\n\n{item.passage}")
        return not any(page.holds(one.split()[0]) for one in names)

    return list(filter(is_a_strangers, found)) if at_home else []
