"""Putting the answers that a sub-question waited for into its words. An answer may be a list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from core.evidence.language import guess_language
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase
from core.evidence.text import sentences
from core.graph.state import State
from core.graph.steps import placeholder_for, rewritten
from core.records.evidence import Evidence
from core.records.plan import SubQuestion

_LONGEST_ITEM = 120
# Two parts are as likely "Leeds, England", and one search can find both anyway.
_SHORTEST_LIST = 3
_LONGEST_ADDRESS = 4
_AND = {"en": " and ", "de": " und ", "fr": " et ", "es": " y ", "pt": " e ", "it": " e "}
_AND |= {"nl": " en ", "pl": " i ", "cs": " a ", "sv": " och "}
_YES_OR_NO = re.compile(r"(?:yes|no)(?:\W*$|[,;:])", re.IGNORECASE)


@dataclass(frozen=True)
class _StandIn:
    needed: SubQuestion
    items: list[str]
    whole: str
    is_appended: bool
    """To a text that has no placeholder for it."""

    def fill(self, text: str, answer: str, appended: str) -> str:
        if placeholder_for(self.needed).search(text):
            return placeholder_for(self.needed).sub(lambda _: answer, text)
        if self.is_appended and answer not in text:
            return appended.format(text=text, answer=answer)
        return text

    def queries(self, written: Sequence[str]) -> list[str]:
        """For a list, the first query that takes the answer is sent once for each item."""
        fill = partial(self.fill, appended="{text} {answer}")
        filled = [fill(query, self.whole) for query in written]
        takers = [query for query in written if query not in filled]
        if len(self.items) == 1 or not takers:
            return filled
        each = [fill(takers[0], item) for item in self.items]
        if len(self.items) > _SHORTEST_LIST:
            return [*each, *(query for query in written if query in filled)]
        # It may yet be one name with commas in it.
        return [filled[0], *each, *filled[1:]]


class FilledStep(NamedTuple):
    step: SubQuestion
    items: list[str]
    """Of the lists that its queries were filled with."""


def with_answers(step: SubQuestion, state: State) -> FilledStep:
    """The sub-question and its queries, rewritten with the answers that it waited for."""
    question, queries, calls = step.question, step.queries, step.calls
    items: list[str] = []
    for one in _stand_ins(step, state):
        if len(one.items) > 1 and one.queries(step.queries) != step.queries:
            items += one.items
        question = one.fill(question, _in_prose(one.whole, step.question), "{text} ({answer})")
        queries = one.queries(queries)
        fill = partial(one.fill, answer=one.whole, appended="{text}")
        calls = [rewritten(call, fill) for call in calls]
    filled = step.model_copy(update={"question": question, "queries": queries, "calls": calls})
    return FilledStep(filled, items)


def _in_prose(answer: str, sentence: str) -> str:
    """A reader gives a list as "A; B; C", which would cut the sentence in pieces."""
    *others, last = (item.strip() for item in answer.split(";"))
    if not (others and last):
        return answer
    comma = "; " if "," in answer else ", "
    joint = _AND.get(guess_language(sentence), comma)
    return f"{comma.join(others)}{joint}{last.removeprefix(joint.lstrip())}"


def _stand_ins(step: SubQuestion, state: State) -> list[_StandIn]:
    return [
        _stand_in(needed, step, state)
        for needed in state.plan.steps
        if needed.id in step.depends_on
        and (step.progress, needed.progress) == ("waiting", "answered")
    ]


def _stand_in(needed: SubQuestion, step: SubQuestion, state: State) -> _StandIn:
    if needed.answer and not (_YES_OR_NO.match(needed.answer) or _is_a_paragraph(needed.answer)):
        items = [*map(_shortened, listed(needed.answer) or [needed.answer])]
        whole = needed.answer if len(items) > 1 else items[0]
        return _StandIn(needed, items, whole, is_appended=step.action == "search")
    found = [item for item in state.research_data if needed.id in item.answers]
    worked = [one.label for one in state.computations if needed.id in one.answers]
    # The rows that went into a sum are no list of answers.
    items = [] if needed.answer or worked else _gathered(found, needed.question)
    items = [*map(_shortened, items or [found[0].claim if found else "".join(worked[-1:])])]
    return _StandIn(needed, items, ", ".join(items), is_appended=False)


def _is_a_paragraph(answer: str) -> bool:
    """Its clauses are no list to search for, and its slips would be put to the next reader."""
    return len(answer) > _LONGEST_ITEM and ";" not in answer and len(sentences(answer)) > 1


def _gathered(found: Sequence[Evidence], asked: str) -> list[str]:
    """The list that these quotes give between them, if they give one."""
    items: list[str] = []
    for one in found:
        names = _new_names(one.claim, asked) or _new_names(one.quote, asked)
        in_a_row = len(names) >= _SHORTEST_LIST and ", ".join(names[:2]) in one.quote
        after_colon = listed(one.quote.partition(": ")[2])
        items += after_colon or (names if in_a_row or len(found) > 1 else []) or [one.claim]
    return list(dict.fromkeys(items))


def _new_names(text: str, asked: str) -> list[str]:
    names = [name for name in find_names(text) if not holds_phrase(asked, name)]
    # Any word has a capital at the start of a sentence.
    return [name for name in names if " " in name or not text.startswith(name)] or names


def listed(text: str) -> list[str]:
    """Its items, if the text is a list."""
    *parts, last = re.split(r"[;；]" if re.search("[;；]", text) else r", |[、，]", text)
    parts += re.split(r"(?:^| )and ", last.rstrip("."), maxsplit=1)
    items = [part.strip() for part in parts if part.strip()]
    # The parts of an address or a date are no items.
    shortest = _SHORTEST_LIST if re.search("[;；、，]| and ", text) else _LONGEST_ADDRESS + 1
    is_list = len(items) >= shortest and any(map(str.isalpha, items[1]))
    return items if is_list else []


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_ITEM:
        return text
    return text[: _LONGEST_ITEM + 1].rpartition(" ")[0] or text[:_LONGEST_ITEM]
