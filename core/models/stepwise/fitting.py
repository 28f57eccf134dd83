"""How squarely quotes answer a sub-question, and the question that it is a link of."""

from collections import defaultdict
from collections.abc import Sequence

from core.evidence.figures import years_in
from core.evidence.names import find_names
from core.evidence.passages import passages_of
from core.evidence.text import terms
from core.models.stepwise.describing import described
from core.models.stepwise.lookups import look_up
from core.models.stepwise.matching import FRAMING, match_sentences, share_held
from core.records.evidence import Evidence
from core.records.plan import SubQuestion

# What a rule reads off a page need not be worded like the question.
FIT_BY_RULE = 0.95


def fit(step: SubQuestion, answering: Sequence[Evidence], everything: Sequence[Evidence]) -> float:
    question, own, others = step.question, passages_of(answering), passages_of(everything)
    by_rule = look_up(question, own) or described(question, own, others)
    if by_rule and by_rule[0] == step.answer:
        return FIT_BY_RULE
    quotes = {item.quote for item in answering}
    matches = match_sentences(question, own, others)
    return max((match.fit for match in matches if match.sentence in quotes), default=0)


def titled_by_their_files(evidence: Sequence[Evidence]) -> list[Evidence]:
    """With the names and years of what else is quoted from each file, such as its signature."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for item in evidence:
        if not item.answers and (item.location or "").startswith(item.source_id):
            said[item.source_id] += [*find_names(item.quote), *sorted(years_in(item.quote))]
    return [
        item.model_copy(update={"title": " ".join([item.title, *said[item.source_id]])})
        for item in evidence
    ]


def reach(question: str, chain: Sequence[Evidence]) -> float:
    """How much of the whole question the quotes hold. Each link may fit, and the chain not."""
    asked = " ".join(word for word in question.split() if not FRAMING & set(terms(word)))
    return share_held(asked, " ".join(f"{item.title}. {item.quote}" for item in chain))
