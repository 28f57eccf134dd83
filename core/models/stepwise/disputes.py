"""Finding a second source that speaks of the same subject and gives another answer."""

from difflib import SequenceMatcher
from itertools import combinations, pairwise

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import wording_share
from core.evidence.text import keywords, terms, words
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match
from core.models.stepwise.spotting import SHARE_FOR_CODE_ANSWER, spot_answer
from core.models.stepwise.subjects import opening, subject_of

_SHARE_FOR_TWINS = 0.45
_MOST_SENTENCES = 12
# Twins run alike for this many words around the place where they part.
_WORDS_ALIKE = 6
_MOST_WORDS_SWAPPED = 4
_LEAD_IN_WORDS = 2


def find_rival(question: str, answer: str, chosen: Match, matches: list[Match]) -> list[Match]:
    """The chosen sentence and an equally good one with another answer, or nothing."""
    chosen = next((match for match in matches if match.sentence == chosen.sentence), chosen)
    for match in matches:
        is_as_good = match.asks_share >= max(SHARE_FOR_CODE_ANSWER, chosen.asks_share - 0.1)
        if is_as_good and _same_subject(chosen, match):
            other = spot_answer(question, match)
            if other and _alike(answer, other) and _lacks(match, answer) and _lacks(chosen, other):
                return [chosen, match]
    return []


def find_twins(question: str, matches: list[Match]) -> list[Match]:
    """Two sentences that run word for word alike but for a possible answer, or nothing."""
    relevant = [match for match in matches if match.share >= _SHARE_FOR_TWINS][:_MOST_SENTENCES]
    # A short form of a name matches no word of the text, which may still open on the answer.
    relevant = relevant or [match for match in matches if match.sentence == opening(match.passage)]
    wants_figure = answer_type(question) in ("date", "number")
    for first, second in combinations(relevant, 2):
        if not _same_subject(first, second):
            continue
        for ours, theirs in [
            *_swaps(first, second),
            *_names_after_same_words(question, first, second),
        ]:
            fits = all(bool(find_figures(text)) == wants_figure for text in (ours, theirs))
            if fits and _has_more_of(first, ours, second) and _has_more_of(second, theirs, first):
                return [first, second]
    return []


def _same_subject(one: Match, other: Match) -> bool:
    """Namesakes and siblings have titles of their own, and their answers may rightly differ."""
    if one.passage.source_id == other.passage.source_id:
        return False
    titles = one.passage.title, other.passage.title
    if not all(titles) or titles[0] == titles[1]:
        return True
    if all("(" in title for title in titles) and subject_of(one.passage) == subject_of(
        other.passage
    ):
        return False
    return min(one.share, other.share) >= 0.99 and wording_share(one.sentence, other.sentence) > 0.6


def _alike(one: str, other: str) -> bool:
    """A length is no rival to a head count."""
    return {f.measure for f in find_figures(one)} == {f.measure for f in find_figures(other)}


def _lacks(match: Match, answer: str) -> bool:
    return bool(keywords(answer)) and wording_share(answer, match.sentence) < 1


def _has_more_of(one: Match, answer: str, other: Match) -> bool:
    """Otherwise the two only list the same things in another order."""
    ours, theirs = terms(one.sentence), terms(other.sentence)
    return any(ours.count(term) > theirs.count(term) for term in terms(answer))


def _swaps(first: Match, second: Match) -> list[tuple[str, str]]:
    ours, theirs = words(first.sentence), words(second.sentence)
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    swaps = []
    for before, after in pairwise(blocks):
        one, other = (
            ours[before.a + before.size : after.a],
            theirs[before.b + before.size : after.b],
        )
        short = all(0 < len(part) <= _MOST_WORDS_SWAPPED for part in (one, other))
        if short and before.size >= _LEAD_IN_WORDS and before.size + after.size >= _WORDS_ALIKE:
            swaps.append((" ".join(one), " ".join(other)))
    return swaps


def _names_after_same_words(question: str, first: Match, second: Match) -> list[tuple[str, str]]:
    """Names that follow the same few words, one of them the question's: "directed by X"."""

    asked = " ".join(word for word in question.split() if word.islower())

    def by_lead_in(sentence: str) -> dict[str, str]:
        found = {}
        for name in find_names(sentence, known=()):
            before = [word for word in words(sentence[: sentence.find(name)]) if word != "the"]
            lead_in = " ".join(before[-_LEAD_IN_WORDS:])
            if wording_share(lead_in, asked) == 1 and name.lower() not in MONTHS:
                found[lead_in] = name
        return found

    ours, theirs = by_lead_in(first.sentence), by_lead_in(second.sentence)
    return [(name, theirs[lead_in]) for lead_in, name in ours.items() if lead_in in theirs]
