"""Planning again with no model: search for the names that turned up, and the words that did not."""

import re

from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import holds_phrase
from core.evidence.passages import passages_of
from core.evidence.quoting import final_steps
from core.evidence.text import keywords, sentences, stem
from core.models.stepwise.backtracking import ask_for_another
from core.models.stepwise.candidates import is_nationality
from core.models.stepwise.crossing import is_one_chain
from core.models.stepwise.focus import asking_clause
from core.models.stepwise.links import is_relation
from core.models.stepwise.lookups import has_reader
from core.models.stepwise.matching import held_terms, holds_term, share_held
from core.models.stepwise.subjects import subject_of, whole_page
from core.records.plan import SubQuestion
from core.records.roles import PlanRequest, ProposedStep

_LEADS_PER_STEP = 3
_WORDS_PER_LEAD = 4


def follow_leads(
    request: PlanRequest, most: int, doubts_links: bool, crosses: bool
) -> list[ProposedStep]:
    first_plan = [step for step in request.earlier_steps if step.round == 1]
    gaps = [step for step in first_plan if step.progress in ("not_found", "failed")]
    gaps = [step for step in gaps if step.action == "search"]
    if all(step.progress == "answered" for step in first_plan):
        # Answered, yet rejected: the quote fitted poorly, so a link is probably missing.
        gaps = [step for step in final_steps(first_plan) if step.action == "search"]
    sent = [set(keywords(query)) for query in request.sent_queries]
    turns: list[tuple[int, ProposedStep]] = []
    last = first_plan[-1]
    if gaps and _may_be_badly_split(first_plan) and _is_new(request.question, sent):
        waiting = [step for step in first_plan if step.progress == "waiting"]
        still_to_ask = [" ".join(keywords(re.sub(r"#\d+", "", one.question))) for one in waiting]
        whole = ProposedStep(
            question=request.question, queries=[request.question, *still_to_ask], fills=[last.id]
        )
        turns.append((0, whole))
    for gap in gaps:
        queries = [query for query in _lead_queries(gap.question, request) if _is_new(query, sent)]
        for turn in range(most):
            if share := queries[turn * _LEADS_PER_STEP : (turn + 1) * _LEADS_PER_STEP]:
                turns.append(
                    (turn, ProposedStep(question=gap.question, queries=share, fills=[gap.id]))
                )
    onward = [step for _, step in sorted(turns, key=lambda pair: pair[0])][:most]
    is_broken = bool(gaps) and gaps[0].progress != "answered"
    back = ask_for_another(gaps[0], request) if doubts_links and is_broken else []
    steps = [*back, *onward]
    if crosses and all(step.question != request.question for step in steps):
        steps += _ask_whole(request, [*sent, *(set(keywords(q)) for s in steps for q in s.queries)])
    return steps


def _ask_whole(request: PlanRequest, sent: list[set[str]]) -> list[ProposedStep]:
    """For a reader that looks across two linked pages."""
    question, ends = request.question, final_steps(request.earlier_steps)
    if not is_one_chain(question, ends):
        return []
    wanted = [question, *_lead_queries(question, request), asking_clause(question)]
    queries = [query for query in wanted if _is_new(query, sent)][:_LEADS_PER_STEP]
    return [ProposedStep(question=question, queries=queries, fills=[ends[0].id])] if queries else []


def is_well_split(plan: list[SubQuestion]) -> bool:
    """If so, a sentence that fits the whole question is about its first link, and no answer."""
    first_plan = [step for step in plan if step.round == 1]
    return len(first_plan) > 1 and not _may_be_badly_split(first_plan)


def _may_be_badly_split(plan: list[SubQuestion]) -> bool:
    first, last = plan[0], plan[-1]
    if last.action != "search" or not last.depends_on or last.progress == "answered":
        return False
    if not is_relation(first.question.split(" ", 2)[-1].rstrip("?")):
        return True  # Where a relative clause ends is a guess.
    # A source may tell what "the owner" did and never name them. But asked whole, "When was X's
    # father born?" would get X's own date.
    return first.progress != "answered" and not has_reader(last.question.replace("#", "Nº"))


def _is_new(query: str, sent: list[set[str]]) -> bool:
    return set(keywords(query)) not in sent


def _lead_queries(gap: str, request: PlanRequest) -> list[str]:
    """A query for each name that the evidence puts near the question's words, likeliest first."""

    def share(text: str) -> float:
        return max(share_held(gap, text), share_held(request.question, text))

    asked = set(keywords(f"{gap} {request.question}"))
    wanted = list(dict.fromkeys(keywords(request.question)))
    leads: dict[str, tuple[float, str]] = {}
    for passage in passages_of(request.evidence):
        named_in_question = holds_phrase(request.question, subject_of(passage))
        trust = (share(f"{passage.title} {passage.text}") + 0.5 * named_in_question) ** 2
        seen = held_terms(whole_page(passage))
        rest = [word for word in wanted if not holds_term(seen, stem(word))]
        found = [
            (share(sentence) + 0.5 * _is_beside_cue(name, sentence, asked), name)
            for sentence in sentences(passage.text)
            for name in find_names(sentence, known=())
            if set(keywords(name)) - asked - set(MONTHS) - set(keywords(passage.title))
            and not is_nationality(name, sentence)
        ]
        for rank, (weight, name) in enumerate(sorted(found, key=lambda pair: -pair[0])):
            # Fading with rank, so that one cast list cannot use up every search.
            lead = (trust * (0.5 + weight) * 0.85**rank, " ".join([name, *rest[:_WORDS_PER_LEAD]]))
            leads[name] = max(lead, leads.get(name, lead))
    return [query for _, query in sorted(leads.values(), reverse=True)]


def _is_beside_cue(name: str, sentence: str, asked: set[str]) -> bool:
    """Whether a word of the question stands by the name: "directed by X", or "X directed"."""
    before, _, after = sentence.partition(name)
    verb = re.findall(r"^ ([a-z]+ed)\b", after)
    beside = held_terms(" ".join([*before.split()[-3:], *verb]))
    return any(holds_term(beside, stem(word)) for word in asked)
