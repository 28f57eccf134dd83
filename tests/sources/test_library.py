"""Uploading, choosing and removing documents."""

from core.runs import library
from core.runs.choices import EXAMPLE_SOURCES, example_questions
from tests.sources.conftest import ask, quotes, source
from tests.sources.files import pdf

PIER = ("pier.pdf", pdf("Contents", "The Kestrel pier is 410 m long."))
MILL = ("north/mill.txt", b"The Alder mill is 30 m long.")


def outcomes(workspace, *files):
    return [upload.outcome for upload in library.upload_files(workspace, files)]


def test_an_upload_shows_progress_and_one_bad_file_does_not_stop_the_rest(workspace):
    places = []

    uploads = library.upload_files(
        workspace, [("scan.pdf", pdf(None)), PIER], lambda *progress: places.append(progress)
    )

    assert [upload.outcome for upload in uploads] == ["refused", "added"]
    assert uploads[0].problem.startswith("scan.pdf is a scan")
    assert places[-1] == (0.5, "pier.pdf, page 2")
    assert [file.name for file in library.list_files(workspace)] == ["pier.pdf"]


def test_an_uploaded_file_is_read_once_whether_it_is_chosen_or_uploaded_again(workspace):
    read = []
    assert outcomes(workspace, MILL, MILL) == ["added", "unchanged"]

    for docs in ([], [library.list_files(workspace)[0].path]):
        assert source("documents", docs=docs, on_reading=read.append).search("mill", limit=1)

    assert read == []


def test_a_new_version_replaces_the_old_unless_it_cannot_be_read(workspace):
    versions = [("a.txt", b"Pier one."), ("a.txt", b"Pier two."), ("a.txt", b" ")]

    assert outcomes(workspace, *versions) == ["added", "replaced", "refused"]
    assert [hit.text for hit in source("documents").search("pier", limit=8)] == ["Pier two."]


def test_no_name_puts_a_file_outside_the_library(workspace, home):
    names = ["../../up.txt", "C:\\Users\\con.txt", "/root.txt", ".hidden.txt", "..", "x" * 300]

    results = outcomes(workspace, *((name, b"Pier.") for name in names))

    assert results == [*["added"] * 4, "refused", "refused"]
    kept = [file.name for file in library.list_files(workspace)]
    assert kept == ["C_/Users/_con.txt", "hidden.txt", "root.txt", "up.txt"]
    assert all((home / "library" / name).is_file() for name in kept)


def test_a_question_uses_all_uploads_or_the_chosen_ones_and_examples_use_the_sample(workspace):
    outcomes(workspace, PIER, MILL)
    mill, _ = library.list_files(workspace)

    def found(**setup):
        return {hit.source_id for hit in source("documents", **setup).search("long", limit=8)}

    assert found() == {"pier.pdf", "north/mill.txt"}
    assert found(docs=[mill.path]) == {"north/mill.txt"}
    example = ask(example_questions()[0], search=EXAMPLE_SOURCES)
    assert example["supporting_evidence"][0]["location"].startswith("Sample library/")


def test_a_removed_file_is_gone_but_past_runs_keep_their_quotes(workspace, home):
    outcomes(workspace, PIER, MILL)
    run = ask(search="documents")
    searching = source("documents")

    library.remove_file(workspace, "pier.pdf")

    [evidence] = workspace.history.get(run["id"]).supporting_evidence
    assert (evidence.quote, evidence.location) == (quotes(run), "pier.pdf, page 2")
    assert not (home / "library" / "pier.pdf").exists()
    assert [hit.source_id for hit in searching.search("long", limit=8)] == ["north/mill.txt"]


def test_a_bad_file_named_beside_a_good_one_is_reported_with_the_answer(tmp_path):
    (tmp_path / "pier.pdf").write_bytes(PIER[1])
    (tmp_path / "locked.pdf").write_bytes(pdf("Secret", password="pier"))

    run = ask(docs=["locked.pdf", "pier.pdf"])

    assert "410 m" in quotes(run)
    assert run["errors"] == ["locked.pdf is locked with a password; save a copy without one."]


def test_scanned_pages_among_text_are_named_on_upload_and_with_every_answer(workspace):
    mixed = ("pier.pdf", pdf(None, "The Kestrel pier is 410 m long.", None))

    added, again, whole = library.upload_files(workspace, [mixed, mixed, MILL])
    run = ask(search="documents")

    assert (added.outcome, again.outcome, whole.warning) == ("added", "unchanged", "")
    assert added.warning.startswith("Left out of pier.pdf") and "pages 1, 3." in added.warning
    assert run["errors"] == [added.warning] == [again.warning]
    assert run["status"] == "ok"


def test_warnings_about_many_scanned_pages_and_files_stay_short(workspace):
    outcomes(workspace, *((f"{n}.pdf", pdf("Pier.", *[None] * 12)) for n in range(5)))
    warnings = []

    source("documents", warn=warnings.append)

    assert len(warnings) == 4 and "10, 11 and 2 more." in warnings[0]
    assert warnings[-1].endswith(": 2.")


def test_a_file_that_breaks_off_halfway_leaves_the_earlier_version_searchable(workspace):
    versions = [("a.jsonl", b'{"text": "Pier one."}'), ("a.jsonl", b'{"text": "Pier two."}\n{')]
    read = []

    assert outcomes(workspace, *versions) == ["added", "refused"]
    [hit] = source("documents", on_reading=read.append).search("pier", limit=8)
    assert (hit.text, read) == ("Pier one.", [])
