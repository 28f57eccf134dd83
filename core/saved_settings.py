"""The file of saved settings, which only this account can read."""

import tempfile
from pathlib import Path

from pydantic import ValidationError

from core.records.saved import Saved

FILE_NAME = "settings.json"


def read_saved(home: Path) -> Saved | None:
    """None if the file is damaged, which must not keep anyone from the page that mends it."""
    try:
        return Saved.model_validate_json((home / FILE_NAME).read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return Saved()
    except (OSError, ValidationError, UnicodeDecodeError):
        return None


def write_saved(home: Path, saved: Saved) -> None:
    """Raises OSError."""
    # A temporary file is private from its first moment, and moving it into place is all or nothing.
    handle, name = tempfile.mkstemp(dir=home, prefix=FILE_NAME)
    try:
        with open(handle, "w", encoding="utf-8") as file:  # noqa: PTH123
            file.write(saved.model_dump_json(indent=2))
        Path(name).replace(home / FILE_NAME)
    finally:
        Path(name).unlink(missing_ok=True)
