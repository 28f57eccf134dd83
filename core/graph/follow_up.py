"""A follow-up question: making it stand alone, and finding what its thread already knows."""

import re
from collections.abc import Sequence
from datetime import date

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.figures import find_figures
from core.evidence.name_presence import unsupported_name
from core.evidence.names import find_names
from core.evidence.overlap import wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.ranking import relevance
from core.evidence.text import capitalised, keywords
from core.graph.context import Context
from core.graph.state import State
from core.records.evidence import Passage
from core.records.options import MAX_QUESTION_CHARACTERS
from core.records.roles import RestateRequest
from core.records.run import Turn

_SHARE_WORTH_REREADING = 0.6
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_RELATIVE_YEAR = re.compile(
    r"\b(?:(?!the )(?P<count>[\w-]+) years? (?P<since>ago|earlier|before)"
    r"|(?P<which>last|this|next) year|the (?P<before>year before|previous year))\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"^(?:(?:and|so|but|ok|okay|then)\b[, ]*)+", re.IGNORECASE)
_SAME_FOR = re.compile(
    r"(?:(?P<compares>(?:how \w+ (?:that|this|it|they|those|these) )?compared? (?:with|to|against))"
    r"|(?:what|how) about|(?=(?:in|for) |\d{4}$)) ?(?:in |for )?(?P<other>.+)",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:(?P<owns>its|their|his|her)|it|they|them|he|she|him|(?P<place>there)(?=\W*$))\b", re.I
)
_ONE_FACT = re.compile(
    r"(?:how (?:many|much|long|old|far)|when|(?:who|where) (?:is|was))\b(?!.*\b(?:each|all)\b)",
    re.IGNORECASE,
)


def restated(state: State, context: Context) -> State:
    """The state with its question made to stand alone: by the planner's model, else by code."""
    if not context.earlier_turns:
        return state
    request = RestateRequest(
        question=state.question, today=context.today, earlier_turns=list(context.earlier_turns)
    )
    question = ""
    try:
        question = " ".join(context.ask(state, "restater", request, str).split())
    except UnreadableReplyError as error:
        state = state.with_error(error)
    except BudgetExhaustedError:
        pass  # Planning meets the same limit, and code needs no budget.
    if not keywords(question) or len(question) > MAX_QUESTION_CHARACTERS:
        question = restate_by_code(state.question, context.earlier_turns[-1], context.today)
    return state.changed({"question": question})


def restate_by_code(question: str, last: Turn, today: date) -> str:
    """Knows the commonest English forms. Any other is given the last question's subject."""
    asked = _LEAD_IN.sub("", _with_years(question, last.question, today)).strip() or question
    earlier = _with_years(last.question, "", today)
    names = find_names(earlier, known=())
    same_for = _SAME_FOR.match(asked.rstrip("?.! "))
    if same_for and (swapped := _swapped(earlier, names, same_for["other"])):
        return f"{earlier} {swapped}" if same_for["compares"] else swapped
    bare = asked.rstrip("?.! ").removeprefix("the ")
    if names and _LEAD_IN.match(question) and find_names(f"about {bare}", known=()) == [bare]:
        return earlier.replace(names[0], bare)

    subject = names[0] if names else " ".join(keywords(earlier)[-4:])
    asked = capitalised(asked)
    if pronoun := _PRONOUN.search(asked):
        word = pronoun[0].lower()
        means_answer = word in ("he", "she", "him", "his", "her", "there")
        if means_answer and last.short_answer and re.match("who|where", earlier, re.IGNORECASE):
            subject = last.short_answer
        form = "{}'s" if pronoun["owns"] else "in {}" if pronoun["place"] else "{}"
        return f"{asked[: pronoun.start()]}{form.format(subject)}{asked[pronoun.end() :]}"
    if find_names(asked, known=()) and not re.search(r"\b(?:that|this|those|these)\b", asked):
        return asked
    return f"{asked} ({subject})"


def asks_for_one_fact(question: str) -> bool:
    """If not, old evidence may be only part of the answer. A doubt costs only a search."""
    return _ONE_FACT.match(question) is not None


def worth_rereading(question: str, passages: Sequence[Passage]) -> list[Passage]:
    """The thread's passages that may answer it, best first. They must hold its years and names."""
    texts = [f"{passage.title}\n\n{passage.text}" for passage in passages]
    ranked = sorted(zip(relevance(question, texts), texts, passages, strict=True), key=_best_first)
    return [
        passage
        for _, text, passage in ranked
        if wording_share(question, text) >= _SHARE_WORTH_REREADING
        and not unsupported_figure(question, text)
        and not unsupported_name(question, text)
    ]


def _best_first(scored: tuple[float, str, Passage]) -> float:
    return -scored[0]


def _with_years(text: str, earlier: str, today: date) -> str:
    """Years ago count from today, and years earlier from the year last asked about."""
    last_asked = int((_YEAR.findall(earlier) or [today.year])[-1])

    def year(match: re.Match[str]) -> str:
        if match["which"]:
            return f"in {today.year + ['last', 'this', 'next'].index(match['which'].lower()) - 1}"
        count = match["count"] or "a"
        figures = find_figures("one" if count.lower() == "a" else count)
        if not figures or (match["since"] != "ago" and text[match.end() :].strip("?.! ")):
            return match[0]
        counted_from = today.year if match["since"] == "ago" else last_asked
        return f"in {counted_from - int(figures[0].value)}"

    return _RELATIVE_YEAR.sub(year, text)


def _swapped(earlier: str, names: list[str], other: str) -> str | None:
    """The earlier question, asked of another year or another name."""
    if _YEAR.fullmatch(other):
        if not _YEAR.search(earlier):
            return f"{earlier.rstrip('?. ')} in {other}?"
        # A comparison asked the same thing twice; once is enough.
        return _YEAR.sub(other, re.split(r"(?<=\?) ", earlier)[0])
    others = find_names(f"about {other}", known=())
    is_bare_name = len(others) == 1 and keywords(other) == keywords(others[0])
    return earlier.replace(names[0], others[0]) if names and is_bare_name else None
