"""Reading a file into the library, unless it is there already. Each raises InvalidInputError."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from core.errors import InvalidInputError
from core.evidence.text import terms
from core.ports import Library, SharedFiles
from core.records.base import content_id
from core.records.history import Document, IndexedPassage, Omission, SharedFile
from core.sources.cleaning import storable
from core.sources.readers import read_passages
from core.sources.readers.limits import check_size
from core.sources.setup import OnReading

# Raise this when reading, cutting or stemming changes, so that stored files are read again.
_READING_VERSION = "11"


def add_file(
    library: Library, path: Path, name: str, on_reading: OnReading = lambda place: None
) -> Document:
    try:
        check_size(path.stat().st_size, storable(name))
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        if known := library.find(_described(sha256, str(path), name)):
            return known
        content = path.read_bytes()
    except OSError as error:
        raise InvalidInputError(
            f"{storable(name)} cannot be opened ({error.strerror})", "check that you may read it"
        ) from None
    return add_content(library, describe(content, path, name), content, on_reading)


def add_shared(
    library: Library, shared: SharedFiles, upload: SharedFile, on_reading: OnReading
) -> Document:
    document = _described(upload.sha256, upload.path, upload.name)
    return library.find(document) or add_content(
        library, document, shared.content(upload.name), on_reading
    )


def add_content(
    library: Library, document: Document, content: bytes, on_reading: OnReading
) -> Document:
    return library.store(document, _indexed(content, document.name, on_reading))


def describe(content: bytes, path: Path, name: str) -> Document:
    return _described(hashlib.sha256(content).hexdigest(), str(path), name)


def _described(sha256: str, path: str, name: str) -> Document:
    path, name = storable(path), storable(name)
    digest = content_id("", _READING_VERSION, sha256)
    return Document(id=content_id("d", path, name), name=name, path=path, digest=digest)


def _indexed(
    content: bytes, name: str, on_reading: OnReading
) -> Iterator[IndexedPassage | Omission]:
    for part in read_passages(content, name):
        if isinstance(part, Omission):
            yield part
        else:
            on_reading(part.location or name)
            title_terms, text_terms = (" ".join(terms(text)) for text in (part.title, part.text))
            yield IndexedPassage(hit=part, title_terms=title_terms, text_terms=text_terms)
