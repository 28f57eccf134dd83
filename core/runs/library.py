"""The user's library: files that are uploaded once, kept and searched."""

import re
import unicodedata
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

from core.errors import InvalidInputError
from core.runs.start import absolute_path
from core.runs.workspace import Workspace
from core.sources.cleaning import storable
from core.sources.document_files import upload_folder, uploaded_files
from core.sources.document_reading import add_content, describe
from core.sources.documents import open_documents
from core.sources.readers import KINDS
from core.sources.readers.limits import MOST_FILE_MEGABYTES, MOST_PAGES, check_size
from core.sources.setup import OnReading, SourceSetup
from storage.failures import explained

WHAT_CAN_BE_READ = f"{KINDS}, up to {MOST_FILE_MEGABYTES} MB and {MOST_PAGES:,} pages each."

_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]')
_DEVICE_ON_WINDOWS = re.compile(r"^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))", re.IGNORECASE)
_LONGEST_NAME_BYTES = 240


@dataclass(frozen=True)
class LibraryFile:
    name: str
    path: str
    """For `RunOptions.docs`, to search only some files."""
    size_bytes: int
    added_at: datetime


@dataclass(frozen=True)
class Upload:
    name: str
    outcome: Literal["added", "replaced", "unchanged", "refused"]
    problem: str | None = None
    """Why it was refused."""
    warning: str = ""
    """What was left out of a file that was kept."""


def upload_files(
    workspace: Workspace,
    files: Sequence[tuple[str, bytes]],
    on_progress: Callable[[float, str], None] = lambda share, place: None,
) -> list[Upload]:
    """Keep and index each (name, content). One that is refused does not stop the others.

    `on_progress` is told the share of files done, and the place being read. Raises StorageError.
    """
    uploads = []
    for done, (name, content) in enumerate(files):
        on_reading = partial(on_progress, done / len(files))
        try:
            uploads.append(_upload(workspace, _safe_name(name), content, on_reading))
        except InvalidInputError as refusal:
            uploads.append(Upload(storable(name), "refused", str(refusal)))
    return uploads


def list_files(workspace: Workspace) -> list[LibraryFile]:
    if shared := workspace.library.shared:
        files = [LibraryFile(f.name, f.path, f.size_bytes, f.added_at) for f in shared.files()]
    else:
        files = list(_files_in_data_folder(workspace))
    return sorted(files, key=lambda file: file.name.casefold())


def remove_file(workspace: Workspace, name: str) -> None:
    """Past runs keep their quotes. Removing twice is harmless. Raises StorageError."""
    if file := _find(workspace, name):
        if shared := workspace.library.shared:
            shared.remove(name)
        else:
            with explained(Path(file.path)):
                Path(file.path).unlink(missing_ok=True)
        workspace.library.forget(file.path)


def read_documents(workspace: Workspace, paths: Sequence[str], on_reading: OnReading) -> None:
    """Index files and folders ahead of a run, to show progress. Raises InvalidInputError."""
    docs = list(map(absolute_path, paths))
    setup = SourceSetup(workspace.settings, workspace.library, docs, on_reading=on_reading)
    open_documents(setup)


def _upload(workspace: Workspace, name: str, content: bytes, on_reading: OnReading) -> Upload:
    on_reading(name)
    check_size(len(content), name)
    path = upload_folder(workspace.settings) / name
    shared = workspace.library.shared
    # Another machine, with another data folder, may have given it its path.
    if earlier := shared and _find(workspace, name):
        path = Path(earlier.path)
    document = describe(content, path, name)
    existed = bool(earlier) if shared else path.is_file()
    if existed and (known := workspace.library.find(document)):
        return Upload(name, "unchanged", warning=known.warning)
    # Read first, so that a refused file never takes the place of a good one.
    document = add_content(workspace.library, document, content, on_reading)
    if shared:
        shared.put(name, document.path, content)
    else:
        _write(path, content)
    return Upload(name, "replaced" if existed else "added", warning=document.warning)


def _find(workspace: Workspace, name: str) -> LibraryFile | None:
    return next((file for file in list_files(workspace) if file.name == name), None)


def _files_in_data_folder(workspace: Workspace) -> Iterator[LibraryFile]:
    for path, name in uploaded_files(workspace.settings).items():
        try:
            facts = path.stat()
        except FileNotFoundError:
            continue
        added_at = datetime.fromtimestamp(facts.st_mtime, UTC)
        yield LibraryFile(name, str(path), facts.st_size, added_at)


def _write(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{uuid.uuid4().hex}")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(content)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


def _safe_name(name: str) -> str:
    """A name from a browser, as a path that stays inside the library on any system."""
    plain = _FORBIDDEN_ON_WINDOWS.sub("_", unicodedata.normalize("NFC", storable(name)))
    plain = "".join(character if character.isprintable() else " " for character in plain)
    parts = [part.strip(". ").removeprefix("~$").strip(". ") for part in re.split(r"[/\\]", plain)]
    safe = "/".join(_DEVICE_ON_WINDOWS.sub("_", part) for part in parts if part)
    if not safe or len(safe.encode()) > _LONGEST_NAME_BYTES:
        raise InvalidInputError(f"“{plain[:60]}” cannot be a file's name", "give it a short one")
    return safe
