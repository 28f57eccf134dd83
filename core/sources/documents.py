"""The user's files, and the sample library."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path

from core.errors import InvalidInputError, SearchError
from core.evidence.letterhead import letterhead_in
from core.evidence.main_points import spread
from core.evidence.tables import table_header, table_key
from core.evidence.text import terms
from core.ports import Library
from core.records.backends import Diagnosis
from core.records.evidence import Hit
from core.records.history import Document
from core.settings import Settings
from core.sources.document_files import named_files, told_apart, uploaded_files
from core.sources.document_reading import add_file, add_shared
from core.sources.readers import KINDS
from core.sources.setup import SourceSetup

SAMPLE_FOLDER = Path(__file__).parent / "sample"
SAMPLE_LABEL = "Sample library"
_WIDER = 10
# These come with every answer, and must not bury it.
_MOST_WARNINGS = 3
# Each title takes a query.
_MOST_TITLED = 50


class DocumentSearch:
    def __init__(
        self, library: Library, documents: list[Document], *, is_stand_in: bool = False
    ) -> None:
        self._library = library
        self._is_stand_in = is_stand_in
        self._documents = documents
        self._index = library.index(documents)

    def search(self, query: str, *, limit: int) -> list[Hit]:
        hits = self._best(query, limit)
        if (
            len(hits) < limit
            or len(self._documents) < 2
            or len({one.source_id for one in hits}) > 1
        ):
            return hits
        # A long file that repeats the query's words would hide any file that disagrees with it.
        wider = self._best(query, _WIDER * limit)
        best_of_each = {one.source_id: one for one in reversed(wider)}
        others = [one for one in wider[limit:] if best_of_each[one.source_id] is one][: limit // 4]
        return [*hits[: limit - len(others)], *others]

    def _best(self, query: str, limit: int) -> list[Hit]:
        try:
            return self._index.best(terms(query), limit)
        except SearchError:
            # Removing any document discards the indexes.
            return self._library.index(self._documents).best(terms(query), limit)

    def table_of(self, hit: Hit, *, limit: int) -> list[Hit]:
        # Each piece repeats the header. Other tables may share its words, so many are asked for.
        alike = self._best(f"{hit.title} {table_header(hit.text)}", limit=20 * limit)
        return [one for one in alike if table_key(one) == table_key(hit)][:limit]

    def titles(self) -> Mapping[str, str]:
        return self._titles

    @cached_property
    def _titles(self) -> dict[str, str]:
        # Nobody means the sample by "this file", and a name that two files share picks neither.
        if self._is_stand_in or len({one.name for one in self._documents}) < len(self._documents):
            return {}
        are_few = len(self._documents) <= _MOST_TITLED
        return {one.name: self._title(one) if are_few else "" for one in self._documents}

    def _title(self, document: Document) -> str:
        # A row of JSON Lines has a title of its own, which is not the file's.
        own = (
            one for one in self._library.passages(document, [0]) if one.source_id == document.name
        )
        title = next((one.title for one in own if one.title not in document.name), "")
        return letterhead_in(title, document.name) or title

    def spread_through(self, name: str, *, limit: int) -> tuple[list[Hit], int]:
        document = next(one for one in self._documents if one.name == name)
        length = self._library.length(document)
        return self._library.passages(document, spread(range(length), limit)), length


def open_documents(setup: SourceSetup) -> DocumentSearch:
    """The chosen files, else the uploaded ones, else the sample. New or changed files are read."""
    adders = _adders(setup)
    if not adders:
        return DocumentSearch(setup.library, _sample(setup), is_stand_in=True)
    documents, refusals = [], []
    for add in adders:
        try:
            documents.append(add())
        except InvalidInputError as refusal:
            refusals.append(refusal)
            setup.warn(str(refusal))
    if not documents:
        raise refusals[0]
    _warn_of_omissions(documents, setup)
    return DocumentSearch(setup.library, documents)


def open_sample(setup: SourceSetup) -> DocumentSearch:
    return DocumentSearch(setup.library, _sample(setup))


def example_questions() -> list[str]:
    questions: list[str] = json.loads((SAMPLE_FOLDER / "examples.json").read_bytes())
    return questions


def diagnose(settings: Settings) -> Diagnosis:
    return Diagnosis(name="Documents", ok=True, detail=f"Reads {KINDS}.")


def diagnose_sample(settings: Settings) -> Diagnosis:
    if _sample_files():
        return Diagnosis(name=SAMPLE_LABEL, ok=True, detail="Installed. It works offline.")
    return Diagnosis(name=SAMPLE_LABEL, ok=False, detail="Missing; install Research Agent again.")


def _adders(setup: SourceSetup) -> list[Callable[[], Document]]:
    """For each file to be searched, a function that reads it into the library if need be."""
    library, shared = setup.library, setup.library.shared
    adders: list[Callable[[], Document]] = []
    on_disk = dict.fromkeys(setup.docs)
    if shared:
        for upload in shared.files():
            if not setup.docs or upload.path in setup.docs:
                adders.append(partial(add_shared, library, shared, upload, setup.on_reading))
                on_disk.pop(upload.path, None)
    files = told_apart(dict(pair for path in on_disk for pair in named_files(Path(path), setup)))
    if not setup.docs and not shared:
        files = uploaded_files(setup.settings)
    return adders + [partial(add_file, library, *file, setup.on_reading) for file in files.items()]


def _warn_of_omissions(documents: list[Document], setup: SourceSetup) -> None:
    warnings = [document.warning for document in documents if document.warning]
    for warning in warnings[:_MOST_WARNINGS]:
        setup.warn(warning)
    if more := len(warnings[_MOST_WARNINGS:]):
        setup.warn(f"Other files with pages left out in the same way: {more:,}.")


def _sample(setup: SourceSetup) -> list[Document]:
    return [add_file(setup.library, f, f"{SAMPLE_LABEL}/{f.name}") for f in _sample_files()]


def _sample_files() -> list[Path]:
    return sorted(SAMPLE_FOLDER.glob("*.md"))
