"""How large a file may be, and the refusals that several readers share."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import InvalidInputError, ResearchError

MOST_FILE_MEGABYTES = 200
MOST_UNPACKED_MEGABYTES = 500
MOST_PAGES = 5000

_SPLIT = "split it into smaller files"
# A locked Office file is a container of another kind, with a stream of this name.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_LOCKED_STREAM = "EncryptedPackage".encode("utf-16-le")


def check_size(size_bytes: int, name: str) -> None:
    if size_bytes > MOST_FILE_MEGABYTES * 1_000_000:
        raise InvalidInputError(f"{name} is larger than {MOST_FILE_MEGABYTES} MB", _SPLIT)


def check_pages(pages: int, name: str) -> None:
    if pages > MOST_PAGES:
        raise InvalidInputError(f"{name} has more than {MOST_PAGES:,} pages", _SPLIT)


def check_package(content: bytes, name: str) -> None:
    """Refuses an Office file that is locked or unpacks to too much, without unpacking it."""
    if content.startswith(_OLD_CONTAINER) and _LOCKED_STREAM in content:
        raise locked(name)
    if _unpacked_bytes(content) > MOST_UNPACKED_MEGABYTES * 1_000_000:
        raise InvalidInputError(f"{name} unpacks to more than {MOST_UNPACKED_MEGABYTES} MB", _SPLIT)


def _unpacked_bytes(content: bytes) -> int:
    file = io.BytesIO(content)
    if not zipfile.is_zipfile(file):
        return len(content)
    return sum(entry.file_size for entry in zipfile.ZipFile(file).infolist())


def locked(name: str) -> InvalidInputError:
    return InvalidInputError(f"{name} is locked with a password", "save a copy without one")


@contextmanager
def refusing_damage(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except ResearchError:
        raise
    # The libraries fail in many ways on a damaged file, with no base class in common.
    except Exception:
        raise InvalidInputError(
            f"{name} is damaged or is not {kind}", "open it and save it again"
        ) from None
