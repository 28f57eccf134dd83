"""The user's files, or the sample library when none are given."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from core.errors import InvalidInputError
from core.evidence.text import terms
from core.ports import Library
from core.records.backends import Diagnosis
from core.records.base import content_id
from core.records.evidence import Hit
from core.records.history import Document, IndexedPassage
from core.settings import Settings
from core.sources.cleaning import storable
from core.sources.readers import READERS, read_passages
from core.sources.setup import SourceSetup

SAMPLE_FOLDER = Path(__file__).parent / "sample"
SAMPLE_LABEL = "Sample library"
MOST_FILE_MEGABYTES = 500
# Raise this when reading, cutting or stemming changes, so that stored files are read again.
_READING_VERSION = "1"


class DocumentSearch:
    """Opening it reads the files that are new or changed."""

    def __init__(self, setup: SourceSetup) -> None:
        documents: dict[str, Document] = {}
        for path in setup.docs:
            documents |= {document.path: document for document in _add_path(Path(path), setup)}
        self._index = setup.library.index(list(documents.values()) or _add_sample(setup.library))

    def search(self, query: str, *, limit: int) -> list[Hit]:
        return self._index.best(terms(query), limit)


def add_document(library: Library, path: Path, name: str) -> Document:
    """Store a file's passages, unless they are there already. Raises InvalidInputError."""
    name, where = storable(name), storable(str(path))
    try:
        if path.stat().st_size > MOST_FILE_MEGABYTES * 1_000_000:
            raise InvalidInputError(
                f"{name} is larger than {MOST_FILE_MEGABYTES} MB", "split it into smaller files"
            )
        content = path.read_bytes()
    except OSError as error:
        raise InvalidInputError(
            f"{name} cannot be opened ({error.strerror})", "check that you may read it"
        ) from None
    digest = content_id("", _READING_VERSION, hashlib.sha256(content).hexdigest())
    document = Document(id=content_id("d", where, name), name=name, path=where, digest=digest)
    if not library.holds(document):
        library.store(document, [_with_terms(hit) for hit in read_passages(content, name)])
    return document


def example_questions() -> list[str]:
    questions: list[str] = json.loads((SAMPLE_FOLDER / "examples.json").read_bytes())
    return questions


def diagnose(settings: Settings) -> Diagnosis:
    if not _sample_files():
        detail = "The sample library is missing; install Research Agent again."
        return Diagnosis(name="Documents", ok=False, detail=detail)
    detail = f"Reads {', '.join(READERS)} files, and has a sample library."
    return Diagnosis(name="Documents", ok=True, detail=detail)


def _add_path(path: Path, setup: SourceSetup) -> list[Document]:
    # Unlike Path's own tests, these answer False for a name that is too long or forbidden.
    if os.path.isfile(path):  # noqa: PTH113
        return [add_document(setup.library, path, path.name)]
    if not os.path.isdir(path):  # noqa: PTH112
        raise InvalidInputError(f"There is no file or folder at {path}", "check the path")
    documents, refusals = [], []
    for file in _readable_files(path):
        try:
            documents.append(add_document(setup.library, file, file.relative_to(path).as_posix()))
        except InvalidInputError as refusal:
            refusals.append(refusal)
            setup.warn(str(refusal))
    if documents:
        return documents
    if refusals:
        raise refusals[0]
    raise InvalidInputError(
        f"The folder {path} has no file that can be read", f"add {', '.join(READERS)} files to it"
    )


def _readable_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            file = Path(parent, name)
            if not name.startswith(".") and file.suffix.lower() in READERS and file.is_file():
                yield file


def _add_sample(library: Library) -> list[Document]:
    return [add_document(library, file, f"{SAMPLE_LABEL}/{file.name}") for file in _sample_files()]


def _sample_files() -> list[Path]:
    return sorted(SAMPLE_FOLDER.glob("*.md"))


def _with_terms(hit: Hit) -> IndexedPassage:
    return IndexedPassage(
        hit=hit, title_terms=" ".join(terms(hit.title)), text_terms=" ".join(terms(hit.text))
    )
