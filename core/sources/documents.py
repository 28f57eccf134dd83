"""The user's files, and the sample library."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from core.errors import InvalidInputError, SearchError
from core.evidence.tables import table_header, table_key
from core.evidence.text import terms
from core.ports import Library, SharedFiles
from core.records.backends import Diagnosis
from core.records.base import content_id
from core.records.evidence import Hit
from core.records.history import Document, IndexedPassage, SharedFile
from core.settings import Settings
from core.sources.cleaning import storable
from core.sources.readers import KINDS, READERS, read_passages
from core.sources.readers.limits import check_size
from core.sources.setup import SourceSetup

SAMPLE_FOLDER = Path(__file__).parent / "sample"
SAMPLE_LABEL = "Sample library"
# Raise this when reading, cutting or stemming changes, so that stored files are read again.
_READING_VERSION = "2"
_MOST_NAMES_LISTED = 5

OnReading = Callable[[str], None]
"""Told where the reading has got to, such as "report.pdf, page 12"."""


class DocumentSearch:
    def __init__(self, library: Library, documents: list[Document]) -> None:
        self._library = library
        self._documents = documents
        self._index = library.index(documents)

    def search(self, query: str, *, limit: int) -> list[Hit]:
        try:
            return self._index.best(terms(query), limit)
        except SearchError:
            # Removing any document discards the indexes.
            return self._library.index(self._documents).best(terms(query), limit)

    def table_of(self, hit: Hit, *, limit: int) -> list[Hit]:
        # Each piece repeats the header. Other tables may share its words, so many are asked for.
        alike = self.search(f"{hit.title} {table_header(hit.text)}", limit=20 * limit)
        return [one for one in alike if table_key(one) == table_key(hit)][:limit]


def open_documents(setup: SourceSetup) -> DocumentSearch:
    """The chosen files, else the uploaded ones, else the sample. New or changed files are read."""
    adders = _adders(setup)
    if not adders:
        return open_sample(setup)
    documents, refusals = [], []
    for add in adders:
        try:
            documents.append(add())
        except InvalidInputError as refusal:
            refusals.append(refusal)
            setup.warn(str(refusal))
    if not documents:
        raise refusals[0]
    return DocumentSearch(setup.library, documents)


def open_sample(setup: SourceSetup) -> DocumentSearch:
    sample = [_add_file(setup.library, f, f"{SAMPLE_LABEL}/{f.name}") for f in _sample_files()]
    return DocumentSearch(setup.library, sample)


def upload_folder(settings: Settings) -> Path:
    return settings.home / "library"


def uploaded_files(settings: Settings) -> dict[Path, str]:
    """Each one's path, and its name in the library."""
    folder = upload_folder(settings)
    return {file: file.relative_to(folder).as_posix() for file in _files_in(folder)}


def describe(content: bytes, path: Path, name: str) -> Document:
    return _described(hashlib.sha256(content).hexdigest(), storable(str(path)), storable(name))


def _described(sha256: str, where: str, name: str) -> Document:
    digest = content_id("", _READING_VERSION, sha256)
    return Document(id=content_id("d", where, name), name=name, path=where, digest=digest)


def indexed_passages(content: bytes, name: str, on_reading: OnReading) -> list[IndexedPassage]:
    """Raises InvalidInputError."""
    passages = []
    for hit in read_passages(content, name):
        on_reading(hit.location or name)
        title_terms, text_terms = (" ".join(terms(text)) for text in (hit.title, hit.text))
        passages.append(IndexedPassage(hit=hit, title_terms=title_terms, text_terms=text_terms))
    return passages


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
    shared = setup.library.shared
    uploads = [one for one in (shared.files() if shared else []) if _is_wanted(one, setup)]
    on_disk = [path for path in setup.docs if all(path != one.path for one in uploads)]
    files = dict(pair for path in on_disk for pair in _named_files(Path(path), setup))
    if not setup.docs and shared is None:
        files = uploaded_files(setup.settings)
    return [
        *(partial(_add_shared, setup, shared, one) for one in uploads if shared),
        *(partial(_add_file, setup.library, *file, setup.on_reading) for file in files.items()),
    ]


def _is_wanted(upload: SharedFile, setup: SourceSetup) -> bool:
    return not setup.docs or upload.path in setup.docs


def _add_shared(setup: SourceSetup, shared: SharedFiles, upload: SharedFile) -> Document:
    document = _described(upload.sha256, upload.path, upload.name)
    if not setup.library.holds(document):
        passages = indexed_passages(shared.content(upload.name), upload.name, setup.on_reading)
        setup.library.store(document, passages)
    return document


def _add_file(
    library: Library, path: Path, name: str, on_reading: OnReading = lambda place: None
) -> Document:
    try:
        check_size(path.stat().st_size, storable(name))
        content = path.read_bytes()
    except OSError as error:
        raise InvalidInputError(
            f"{storable(name)} cannot be opened ({error.strerror})", "check that you may read it"
        ) from None
    document = describe(content, path, name)
    if not library.holds(document):
        library.store(document, indexed_passages(content, document.name, on_reading))
    return document


def _named_files(path: Path, setup: SourceSetup) -> list[tuple[Path, str]]:
    # Unlike Path's own tests, these answer False for a name that is too long or forbidden.
    if os.path.isfile(path):  # noqa: PTH113
        uploads = upload_folder(setup.settings)
        base = uploads if path.is_relative_to(uploads) else path.parent
        return [(path, path.relative_to(base).as_posix())]
    if not os.path.isdir(path):  # noqa: PTH112
        raise InvalidInputError(f"There is no file or folder at {path}", "check the path")
    files = [(file, file.relative_to(path).as_posix()) for file in _files_in(path)]
    others = [storable(name) for file, name in files if file.suffix.lower() not in READERS]
    if len(others) == len(files):
        raise InvalidInputError(
            f"The folder {path} has no file that can be read", f"add {KINDS} files to it"
        )
    if others:
        more = len(others) - _MOST_NAMES_LISTED
        names = ", ".join(others[:_MOST_NAMES_LISTED]) + (f" and {more:,} more" * (more > 0))
        setup.warn(f"Left out, being of a kind that cannot be read: {names}.")
    return [(file, name) for file, name in files if file.suffix.lower() in READERS]


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            # Office keeps a file named "~$..." beside each one that is open.
            if not name.startswith((".", "~$")) and Path(parent, name).is_file():
                yield Path(parent, name)


def _sample_files() -> list[Path]:
    return sorted(SAMPLE_FOLDER.glob("*.md"))
