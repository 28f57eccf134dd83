"""Prompts are Markdown files. `<!-- user -->` and `<!-- assistant -->` lines start a new turn.

Providers charge less for an opening that they have seen before. So the text above the first turn
takes no values, and within a turn what changes least comes first.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Template

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from core.evidence.instructions import gives_orders, has_omission
from core.evidence.main_points import file_asked_for
from core.evidence.markdown_headings import GOES_ON, sections
from core.evidence.page_dates import dated_title
from core.evidence.tables import quote_under_header
from core.records.evidence import Evidence

_FOLDER = Path(__file__).parent / "prompts"
_TURN = re.compile(r"^<!-- (user|assistant) -->$", re.MULTILINE)
_SECTION_NUMBER = re.compile(r"^\d+\.? +(?=.)")
_LONGEST_HEADING = 80
_SPEAKERS = {"user": HumanMessage, "assistant": AIMessage}


Values = Mapping[str, str | None]
"""By placeholder. A paragraph is left out if one of its values is None, so "" only keeps it."""


def render_prompt(task: str, values: Values, instructions: str = "") -> list[BaseMessage]:
    """The task's messages. `instructions` are added to its system text."""
    system, *turns = _TURN.split(_read(task))
    messages: list[BaseMessage] = [SystemMessage(f"{system.strip()}\n\n{instructions}".strip())]
    for speaker, text in zip(turns[::2], turns[1::2], strict=True):
        messages.append(_SPEAKERS[speaker](_filled(text, values)))
    return messages


def quoted(label: str, title: str, text: str) -> str:
    """Retrieved text, marked so that nothing inside it can pose as the end of the quotation."""
    title, text = (re.sub(r"<(?=/?quoted|\|)", "‹", part, flags=re.I) for part in (title, text))
    title = " ".join(title.replace('"', "'").split())
    return f'<quoted id="{label}" title="{title}">\n{text}\n</quoted>'


def quoted_evidence(label: str, item: Evidence) -> str:
    """Its section's heading may be all that says whose price "It comes to £8,200" is."""
    title, text = dated_title(item), quote_under_header(item)
    shown = (item.title, text.partition("\n")[0])
    unseen = (one for one in _headings_over(item) if not any(one in line for line in shown))
    return quoted(label, ", under ".join([title, *(f"“{one}”" for one in unseen)]), text)


def _headings_over(item: Evidence) -> list[str]:
    """Nothing, if it may be under another: one that was withheld, or one with the same line."""
    first_line = item.quote.partition("\n")[0]
    found = set()
    for place in re.finditer(re.escape(item.quote), item.passage):
        *_, (above, below) = sections(item.passage[: place.start() + len(first_line)])
        # Each of two nurseries may have its "Fees".
        nearest = [] if has_omission(below) else [one.removesuffix(GOES_ON) for one in above[-2:]]
        found.add(tuple(_SECTION_NUMBER.sub("", one)[:_LONGEST_HEADING] for one in nearest))
    headings = found.pop() if len(found) == 1 else ()
    # Less its number, or cut short, it may read as an order that the whole line did not.
    return [] if any(map(gives_orders, headings)) else list(headings)


def with_name_quoted(sub_question: str) -> str:
    """A file's name is material too: whoever wrote the file chose it."""
    if not (name := file_asked_for(sub_question)):
        return sub_question
    marked = " ".join(quoted("name", "The file's name", name).split())
    return f"What are the main points of the file {marked}?"


def bullets(lines: Iterable[str]) -> str | None:
    return "\n".join(f"- {line}" for line in lines) or None


@cache
def prompts_hash() -> str:
    """Stored with each run, to tell whether two runs were prompted alike."""
    text = "".join(_read(path.stem) for path in sorted(_FOLDER.glob("*.md")))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _filled(turn: str, values: Values) -> str:
    return "\n\n".join(
        paragraph.substitute(values)
        for paragraph in map(Template, turn.strip().split("\n\n"))
        if all(values[name] is not None for name in paragraph.get_identifiers())
    )


@cache
def _read(task: str) -> str:
    return (_FOLDER / f"{task}.md").read_text(encoding="utf-8")
