"""Bytes into text, however the file was saved."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from core.errors import InvalidInputError

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{3,}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")


def decode(content: bytes, name: str) -> str:
    """The text, with every kind of line end as a line feed."""
    text = _decode(content)
    if text is None or len(_CONTROL.findall(text)) > len(text) / 100:
        raise InvalidInputError(f"{name} is not a text file", "save it as UTF-8 text")
    return _CONTROL.sub("", text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if content.count(0) <= len(content) / 100:
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8")
        # A few broken bytes, as in a file that was cut short, do not make it another encoding.
        repaired = content.decode("utf-8", errors="replace")
        if repaired.count("\ufffd") * 4 <= sum(not c.isascii() for c in repaired):
            return repaired
        # Detection mistakes short Western text for its neighbours. Its accents stand alone,
        # where other scripts come in runs.
        if sum(map(len, _HIGH_RUN.findall(content))) * 2 < len(_HIGH_BYTE.findall(content)):
            with suppress(UnicodeDecodeError):
                return content.decode("cp1252")
    guess = from_bytes(content).best()
    return None if guess is None else str(guess)
