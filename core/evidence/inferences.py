"""What code can prove wrong about a conclusion: that it brings in a name or figure of its own."""

import re
from collections.abc import Collection, Sequence

from core.evidence.askers_figures import without_askers_figures
from core.evidence.attribution import SAME_SUBJECT_GOES_ON, wrong_owner
from core.evidence.caching import cached_for_short_texts
from core.evidence.figures import find_figures
from core.evidence.grounds import shown_text, worked_out_text
from core.evidence.language import shares_names_with
from core.evidence.model_numbers import amount_from_a_name
from core.evidence.name_presence import unsupported_name
from core.evidence.presence import unsupported_figure
from core.evidence.results import without_results
from core.records.evidence import Computation, Evidence

_COMPARISON = re.compile(
    r"(?i:\b(?:than|unlike|compared|versus|vs|against|over|after|before|behind|ahead|beats?)\b)"
    # These are everyday words too, and compare only before a name.
    r"|\b(?:twice|half|double|times|undercuts|exceed(?:s|ed)|surpass(?:es|ed)|top(?:s|ped)"
    r"|trail(?:s|ed)|out(?:last|weigh|perform|strip)(?:s|ed)|edges out)(?= (?:the )?[A-Z])"
)
# "Than", "as" and "against". Most have other senses, so a name or figure has to follow.
_FOREIGN_COMPARISON = re.compile(
    r"(?:\w{3}er(?<!daher)(?<!sicher)(?<!immer) als"
    r"|\b(?:frente al?|gegenüber|statt|(?<![Pp]ar )contre|par rapport [àa]u?|rispetto a\w*)"
    r"|\b(?:más|menos|mejor|peor|mayor|menor|tan|plus|moins|aussi|meilleure?|più|meno)\b"
    r"(?:[^,;:]|,(?=\d))*? (?:que|como|che|di|della))"
    r"(?= (?:[a-z]{1,5} ){0,2}[A-Z\d€$£])"
)
_OPENS_WITH_A_RIVAL = re.compile(r"(?:Compared (?:to|with)|Unlike) (?:[^,]|,(?=\d))+, ")


def find_addition(
    claim: str,
    with_subjects: str,
    evidence: Sequence[Evidence],
    computations: Sequence[Computation],
    known_names: Collection[str],
    question: str,
) -> str | None:
    """`with_subjects` is the claim, after the names of its row and column if it is a cell."""
    shown = shown_text(claim, evidence)
    quotes = f"{shown}\n\n{worked_out_text(claim, computations, shown, question)}"
    passages = "\n\n".join(f"{item.title}\n\n{item.passage}" for item in evidence)
    subjects = with_subjects.removesuffix(claim)
    stated = without_askers_figures(claim, question, evidence, is_worked_out=bool(computations))
    new = unsupported_figure(stated, quotes)
    if not new and shares_names_with(claim, (item.passage for item in evidence), question):
        new = unsupported_name(claim, f"{question}\n\n{quotes}\n\n{passages}", known_names)
    if new:
        return f"It brings in “{new}”, which the cited facts do not."
    if reason := amount_from_a_name(stated, evidence, quotes):
        return reason
    own_part = own_side(without_results(stated, computations))
    if find_figures(own_part) and (other := unsupported_name(subjects, passages, known_names)):
        return f"The cited facts are not about {other}."
    return wrong_owner(f"{subjects}{own_part}", evidence, known_names, question)


@cached_for_short_texts
def own_side(claim: str) -> str:
    """Without its comparison, which sets one thing's figure beside another's name."""
    foreign = _FOREIGN_COMPARISON.search(claim)
    # In "Mejor que nada es la Orla", the subject is still to come.
    if foreign and re.search(r"\s[A-Z]|^[A-Z]\w{3,} ", claim[: foreign.start()]):
        claim = claim[: foreign.end()]
    opening = _OPENS_WITH_A_RIVAL.match(claim)
    own, *rest = _COMPARISON.split(claim[opening.end() if opening else 0 :], maxsplit=1)
    resumed = SAME_SUBJECT_GOES_ON.search(rest[0]) if rest else None
    return f"{own}{own_side(rest[0][resumed.start() :])}" if resumed else own
