"""Searching the user's files."""

import json
from pathlib import Path

import pytest

from core.errors import InvalidInputError
from core.sources.catalog import open_source
from core.sources.documents import example_questions
from core.sources.setup import SourceSetup


def write(name, content):
    path = Path(name).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


def corpus(name, *rows):
    return write(name, "\n".join(json.dumps(row, ensure_ascii=False) for row in rows))


@pytest.fixture
def find(workspace):
    def search(query, *docs, **setup):
        setup = SourceSetup(workspace.settings, workspace.library, docs, **setup)
        return open_source("documents", setup).search(query, limit=8)

    return search


def test_a_row_is_found_by_other_forms_of_its_words_and_keeps_its_id(find):
    rows = corpus(
        "rows.jsonl",
        {"id": "a", "title": "Mill", "text": "It grinds\u2028barley."},
        {"ID": 7, "Title": "Ferry", "Text": "It crosses the bay twice a day."},
    )

    [hit] = find("crossing bays", rows)

    assert (hit.source_id, hit.title, hit.location) == ("7", "Ferry", "rows.jsonl, line 2")


def test_a_word_in_the_title_outranks_the_same_word_in_the_text(find):
    rows = corpus(
        "rows.jsonl",
        {"id": "mention", "title": "Harbour", "text": "Lighthouse stands nearby."},
        {"id": "subject", "title": "Lighthouse", "text": "Harbour stands nearby."},
    )

    assert [hit.source_id for hit in find("lighthouse", rows)] == ["subject", "mention"]


def test_markdown_is_titled_by_its_heading_and_located_by_line(find):
    filler = "The quay is built of granite. " * 40
    notes = write("NOTES.MD", f"---\ntag: x\n---\n# The *Old* Quay\n\n{filler}\n\nA crane arrived.")

    [hit] = find("crane", notes)

    assert (hit.title, hit.location) == ("The Old Quay", "NOTES.MD, line 8")
    assert hit.text == "A crane arrived."


def test_the_first_of_several_sections_is_not_the_title(find):
    bikes = write("bikes.md", "## Tarn\n\nIt costs £900.\n\n## Orla\n\nIt has a basket.")

    hits = [*find("costs", bikes), *find("basket", bikes)]

    assert {hit.title for hit in hits} == {"bikes"}
    assert "Tarn" in hits[0].text and "Orla" in hits[-1].text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ("The café’s rôtisserie costs €5.", e)
            for e in ("utf-8-sig", "utf-16", "utf-32", "cp1252")
        ),
        ("The pier is long, and the ferry stops at its end.", "utf-16-le"),
        ("Маяк стоит на северном берегу залива и виден с моря в любую погоду.", "cp1251"),
        ("灯台は湾の北側に立っていて、どんな天気でも海から見えます。", "shift_jis"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(find, text, encoding):
    [hit] = find(text, write("saved.txt", f"{text}\r\n".encode(encoding)))

    assert hit.text == text


@pytest.mark.parametrize("query", ["灯塔有多高？", "塔"])
def test_scripts_without_spaces_can_be_searched(find, query):
    rows = corpus(
        "rows.jsonl",
        {"id": "a", "text": "渡轮每天开两班。"},
        {"id": "b", "text": "这座灯塔高四十米。"},
    )

    assert [hit.source_id for hit in find(query, rows)] == ["b"]


@pytest.mark.parametrize(
    "query", ['pier"', "pier AND (", "NEAR(pier", "title:pier*", "-pier^", "pier\0", "pier\ud800"]
)
def test_no_sign_in_a_query_is_read_as_syntax(find, query):
    assert len(find(query, write("a.txt", "The pier is long."))) == 1


@pytest.mark.parametrize("query", ["", '"*"', "the of"])
def test_a_query_with_nothing_to_look_for_finds_nothing(find, query):
    assert find(query, write("a.txt", "The pier is long.")) == []


def test_other_indexed_files_are_neither_found_nor_sway_the_ranking(find):
    texts = {"gull": "gull", "tern": "tern", "other": "seal", "more": "crab"}
    mine = corpus("mine.jsonl", *({"id": key, "text": text} for key, text in texts.items()))
    theirs = corpus("theirs.jsonl", *({"id": n, "text": "gull"} for n in range(30)))

    assert find("gull tern", mine, theirs)[0].source_id == "tern"
    assert [hit.source_id for hit in find("gull tern", mine)] == ["gull", "tern"]


def test_with_no_files_or_uploads_the_sample_is_searched_and_says_that_it_is_one(find):
    question = example_questions()[0]
    hits = find(question)

    assert hits and all(hit.location.startswith("Sample library/") for hit in hits)
    assert find(question, write("a.txt", "Zzz.")) == []


def test_a_file_is_read_again_only_when_it_changes(find, workspace, monkeypatch):
    stored, store = [], workspace.library.store
    monkeypatch.setattr(workspace.library, "store", lambda *a: stored.append(a) or store(*a))
    notes = write("a.txt", "The pier is 410 m long.")
    find("pier", notes)
    find("pier", notes)
    assert len(stored) == 1

    write("a.txt", "The pier is 950 m long.")

    assert [hit.text for hit in find("pier", notes)] == ["The pier is 950 m long."]


def test_a_damaged_index_is_built_again(find, home):
    notes = write("a.txt", "The pier is long.")
    find("pier", notes)
    [index] = (home / "indexes").iterdir()
    index.write_bytes(b"junk" * 999)

    assert len(find("pier", notes)) == 1


def test_one_bad_file_in_a_folder_is_named_and_the_others_go_on(find, tmp_path):
    write("docs/empty.txt", "")
    write("docs/photo.png", b"\x89PNG pier")
    write("docs/.hidden/a.txt", "The pier is secret.")
    write("docs/north/a.txt", "The pier is long.")
    warnings = []

    [hit] = find("pier", str(tmp_path / "docs"), warn=warnings.append)

    assert hit.location == "north/a.txt, line 1"
    assert warnings == [
        "Left out, being of a kind that cannot be read: photo.png.",
        "empty.txt has no text in it; choose another file.",
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", " \n", "a.txt has no text"),
        ("a.txt", bytes(range(256)) * 9, "a.txt is not a text file"),
        ("a.exe", "pier", "a.exe is a kind of file that cannot be read; use PDF"),
        ("a.jsonl", '{"text": "pier"}\n\n{"text": ', "Line 3 of a.jsonl is not valid JSON"),
        ("a.jsonl", '{"body": "pier"}', 'Line 1 of a.jsonl has no "text"'),
    ],
    ids=["empty", "binary", "unknown", "torn", "textless"],
)
def test_a_file_that_cannot_be_read_is_refused_by_name(find, name, content, message):
    with pytest.raises(InvalidInputError, match=message):
        find("pier", write(name, content))


def test_a_long_file_that_repeats_the_query_leaves_a_place_for_another(find):
    chapters = (f"Bridge length, part {n}. {'The bridge has a length. ' * 40}" for n in range(20))
    history = write("history.txt", "\n\n".join(chapters))
    survey = write("survey.txt", f"{'We walked far. ' * 30}The bridge spans 460 metres.")

    hits = find("bridge length", history, survey)

    assert [Path(hit.source_id).name for hit in hits] == [*["history.txt"] * 7, "survey.txt"]


def test_files_of_one_name_are_named_with_as_many_folders_as_tell_them_apart(find):
    paths = ["north/2025/fees.md", "south/2025/fees.md", "south/2026/fees.md", "south/rules.md"]
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)

    hits = find("mooring", *(write(path, f"Mooring is as {path} says.") for path in paths))

    assert {hit.source_id for hit in hits} == {
        "north/2025/fees.md",
        "south/2025/fees.md",
        "2026/fees.md",
        "rules.md",
    }


def test_a_file_that_is_named_by_two_paths_is_one_source(find):
    Path("north").mkdir()
    fees = write("fees.md", "Mooring is free.")

    hits = find("mooring", fees, Path("north/../fees.md").absolute())

    assert [hit.source_id for hit in hits] == ["fees.md"]
