"""Notes, successes and problems, alike on every page."""

from core.records.backends import Diagnosis
from pages.components.templating import show


def show_note(text: str) -> None:
    show("notice", tone="quiet", title="", lines=[text])


def show_success(text: str) -> None:
    show("notice", tone="good", title="", lines=[text])


def show_diagnosis(found: Diagnosis) -> None:
    title = found.name if found.ok else f"{found.name} does not work yet"
    show("notice", tone="good" if found.ok else "bad", title=title, lines=[found.detail])


def show_problem(*lines: str, title: str = "") -> None:
    show("notice", tone="bad", title=title, lines=lines)
