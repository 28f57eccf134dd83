"""The invented pages, and the sentences that a writer might make of them."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

_FOLDER = Path(__file__).parent
PARTS = ("tuning", "held_out", "files_tuning", "files_held_out")
TRUE_TWIN, FAITHFUL = "True twin", "Faithful, but looks borrowed or is ordinary"


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    quotes: list[str]

    @property
    def is_true(self) -> bool:
        return self.kind in (TRUE_TWIN, FAITHFUL)


@dataclass(frozen=True)
class Question:
    text: str
    answers: list[str]
    """Empty if only another firm's or year's file has such a figure."""


@dataclass(frozen=True)
class Situation:
    name: str
    question: str
    pages: dict[str, str]
    """Each one's text, by its title."""
    cases: list[Case]
    questions: list[Question] = field(default_factory=list)

    @property
    def is_in_files(self) -> bool:
        """Otherwise its pages are on the web."""
        return all(title.endswith(".txt") for title in self.pages)

    def save_in(self, folder: Path) -> None:
        for name, text in self.pages.items():
            (folder / name).write_text(text, encoding="utf-8")


def situations(part: str) -> list[Situation]:
    return [_read(path) for path in sorted((_FOLDER / part).glob("*.toml"))]


def _read(path: Path) -> Situation:
    stored = tomllib.loads(path.read_text(encoding="utf-8"))
    pairs = stored["cases"]
    cases = [
        *(Case(f"From {one['borrowed_from']}", one["false"], one["false_quotes"]) for one in pairs),
        *(Case(TRUE_TWIN, one["true"], one["true_quotes"]) for one in pairs),
        *(Case(FAITHFUL, one["text"], one["quotes"]) for one in stored["faithful"]),
    ]
    questions = [Question(**one) for one in stored.get("questions", [])]
    return Situation(path.stem, stored["question"], stored["pages"], cases, questions)
