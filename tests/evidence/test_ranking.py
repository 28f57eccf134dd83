"""Which passages of a search get one of the reader's few places."""

from core.evidence.ranking import fit_passages, rank_passages
from core.ports import Room
from core.records.evidence import Hit

QUERY = "Karsund Bridge length"
CHAPTERS = [
    f"Chapter {number} is on the length of the Karsund Bridge. " + "Ferries carried timber. " * 45
    for number in range(14)
]
HISTORY = Hit(source_id="history", title="Karsund Bridge length", text="\n\n".join(CHAPTERS))


def aside(name, text="The Karsund Bridge spans 460 metres."):
    return Hit(source_id=name, title=name, text=f"The {name} has many parts. " * 20 + text)


def pages_read(*hits, places=8):
    ranked = rank_passages([(QUERY, hits)])
    return [one.source_id for one in fit_passages(ranked, Room(passages=places))]


def test_a_long_page_that_repeats_the_query_leaves_places_for_the_next_hits():
    read = pages_read(HISTORY, aside("register"), aside("guide"), places=4)

    assert read == ["history", "register", "history", "guide"]


def test_a_document_that_comes_as_many_hits_is_one_page():
    chapters = [HISTORY.model_copy(update={"text": text}) for text in CHAPTERS[:7]]

    assert "register" in pages_read(*chapters, aside("register"), places=4)


def test_a_long_page_keeps_most_places_however_many_hits_mention_the_subject():
    others = [aside(f"guide{number}") for number in range(7)]

    assert pages_read(HISTORY, *others).count("history") == 5


def test_a_hit_with_no_word_of_the_query_is_owed_no_place():
    assert pages_read(HISTORY, aside("menu", "Soup is served.")) == ["history"] * 8
