"""Finding the files that a path or the library's folder stands for."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from core.errors import InvalidInputError
from core.settings import Settings
from core.sources.cleaning import listed
from core.sources.readers import KINDS, READERS
from core.sources.setup import SourceSetup

_MOST_NAMES_LISTED = 5


def upload_folder(settings: Settings) -> Path:
    return settings.home / "library"


def uploaded_files(settings: Settings) -> dict[Path, str]:
    """Each one's path, and its name in the library."""
    folder = upload_folder(settings)
    return {file: file.relative_to(folder).as_posix() for file in _files_in(folder)}


def named_files(path: Path, setup: SourceSetup) -> list[tuple[Path, str]]:
    """The file, or those in the folder, each with its name. Raises InvalidInputError."""
    # Unlike Path's own tests, these answer False for a name that is too long or forbidden.
    if os.path.isfile(path):  # noqa: PTH113
        uploads = upload_folder(setup.settings)
        base = uploads if path.is_relative_to(uploads) else path.parent
        return [(path, path.relative_to(base).as_posix())]
    if not os.path.isdir(path):  # noqa: PTH112
        raise InvalidInputError(f"There is no file or folder at {path}", "check the path")
    files = [(file, file.relative_to(path).as_posix()) for file in _files_in(path)]
    others = [name for file, name in files if file.suffix.lower() not in READERS]
    if len(others) == len(files):
        raise InvalidInputError(
            f"The folder {path} has no file that can be read", f"add {KINDS} files to it"
        )
    if others:
        names = listed(others, _MOST_NAMES_LISTED)
        setup.warn(f"Left out, being of a kind that cannot be read: {names}.")
    return [(file, name) for file, name in files if file.suffix.lower() in READERS]


def told_apart(files: Mapping[Path, str]) -> dict[Path, str]:
    """Files of one name get their folders' too, or they would be cited as one source."""
    if len(set(files.values())) == len(files):
        return dict(files)
    # One file may be reached by two paths, and is still one source.
    names = dict({(os.path.realpath(one[0]), one[1]): one for one in files.items()}.values())
    for depth in range(2, max((len(path.parts) for path in files), default=0)):
        uses = Counter(names.values())
        for path, name in names.items():
            if uses[name] > 1 and name.count("/") + 1 < depth < len(path.parts):
                names[path] = "/".join(path.parts[-depth:])
    return names


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            # Office keeps a file named "~$..." beside each one that is open.
            if not name.startswith((".", "~$")) and Path(parent, name).is_file():
                yield Path(parent, name)
