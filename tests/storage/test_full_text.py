"""A large index, whose common terms are scored ahead, ranks as a small one does."""

import random
import sqlite3
from contextlib import closing

import pytest

from core.records.evidence import Hit
from core.records.history import Document, IndexedPassage
from storage import full_text_ranking
from storage.full_text import FullTextIndex

WORDS = ["灯塔", "灯", *(f"word{rank}" for rank in range(300))]


def some_words(chance, count):
    return chance.choices(WORDS, [1 / rank for rank in range(1, len(WORDS) + 1)], k=count)


@pytest.fixture
def rows():
    chance = random.Random(0)
    texts = [(some_words(chance, 2), some_words(chance, chance.randint(5, 40))) for _ in range(300)]
    return [
        (" ".join(title), " ".join(text), Hit(source_id=str(at), text="").model_dump_json())
        for at, (title, text) in enumerate(texts + texts[:50])
    ]


def common_term_count(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM common_terms").fetchone()[0]


def test_scoring_common_terms_ahead_changes_no_ranking(rows, tmp_path, monkeypatch):
    monkeypatch.setattr(full_text_ranking, "COMMON_TERM_PASSAGES", 30)
    small, large = FullTextIndex(tmp_path / "small.db"), FullTextIndex(tmp_path / "large.db")
    small.build(rows)
    monkeypatch.setattr(full_text_ranking, "SMALL_INDEX_PASSAGES", 100)
    large.build(rows)
    chance = random.Random(1)
    queries = [some_words(chance, chance.randint(1, 8)) for _ in range(50)]

    assert common_term_count(tmp_path / "small.db") == 0 < common_term_count(tmp_path / "large.db")
    for terms in [*queries, ["word3", "absent"], ["灯", "word200"]]:
        assert large.best(terms, 8) == small.best(terms, 8)
    assert large.best(["word9", "word250"], 999) == small.best(["word9", "word250"], 999)


def test_an_index_without_the_common_terms_is_built_again(rows, tmp_path):
    index = FullTextIndex(tmp_path / "earlier.db")
    index.build(rows)
    with closing(sqlite3.connect(tmp_path / "earlier.db")) as connection:
        connection.execute("DROP TABLE common_terms")

    assert not index.usable()
    index.build(rows)
    assert index.best(["word0"], 1)


@pytest.mark.parametrize("passage_count", [6, 7])
def test_a_document_of_several_batches_is_indexed_whole_and_in_order(
    workspace, monkeypatch, passage_count
):
    monkeypatch.setattr("storage.library._BATCH_ROWS", 3)
    hits = [Hit(source_id=str(at), text="Pier") for at in range(passage_count)]
    document = Document(id="d", name="a.txt", path="a.txt", digest="1")

    workspace.library.store(
        document, (IndexedPassage(hit=hit, title_terms="", text_terms="pier") for hit in hits)
    )

    assert workspace.library.index([document]).best(["pier"], 99) == hits
