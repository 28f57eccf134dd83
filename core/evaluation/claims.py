"""Files of claims to check, and how well the verifier did on those that carry a label."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import ConfigDict, Field, ValidationError

from core.errors import InvalidInputError
from core.records.base import Record
from core.records.roles import Verdict
from core.sources.readers.decoding import decode

_EXAMPLE = 'write each line like {"id": "1", "claim": "...", "source": "..."}'


class ClaimRow(Record):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    id: str | int
    claim: str = Field(min_length=1)
    source: str
    supported: bool | None = None
    """The right verdict, if it is known. The verifier never sees it."""


def load_claims(path: Path) -> list[ClaimRow]:
    """From JSON Lines. Raises InvalidInputError, naming the line and the cause."""
    try:
        text = decode(path.read_bytes(), path.name)
    except OSError as error:
        cause = f"{path} cannot be read ({error.strerror})"
        raise InvalidInputError(cause, "check the path") from None
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    rows = [_row(line, number, path.name) for number, line in lines if line.strip()]
    if not rows:
        raise InvalidInputError(f"There are no claims in {path.name}", _EXAMPLE)
    return rows


def balanced_accuracy(rows: Sequence[ClaimRow], verdicts: Sequence[Verdict]) -> float | None:
    """The mean of the shares right among supported and unsupported claims, if both are there."""
    shares = []
    for label in (True, False):
        given = [
            v.supported for row, v in zip(rows, verdicts, strict=True) if row.supported is label
        ]
        if not given:
            return None
        shares.append(given.count(label) / len(given))
    return sum(shares) / 2


def _row(line: str, number: int, name: str) -> ClaimRow:
    try:
        return ClaimRow.model_validate({"id": str(number), **json.loads(line, strict=False)})
    except ValidationError as error:
        problem = f"has no usable {error.errors()[0]['loc'][0]}"
    except (ValueError, TypeError, RecursionError):
        problem = "is not a JSON object"
    raise InvalidInputError(f"Line {number} of {name} {problem}", _EXAMPLE)
