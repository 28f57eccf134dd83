"""Whether a source has enough of a claim's wording to be saying the same thing."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from core.evidence.equivalents import other_names
from core.evidence.figures import find_figures, without_figures
from core.evidence.names import Mentions, find_names
from core.evidence.overlap import missing_terms
from core.evidence.text import sentences, terms
from core.evidence.vocabulary import FILLER, alike
from core.records.roles import Verdict

# Fitted on labelled claims, as docs/measurements.md tells.
_WEIGHT_OF_PAIRS = 1 / 3
_LOWEST_LIKENESS = 0.42
# A paraphrase changes a word here and there, and an addition brings many, or several in a row.
_MOST_LACKING, _MOST_LACKING_IN_A_ROW = 7, 4
_SHORTEST_ADDED_CLAUSE = 3
_SHORTEST_LONG_CLAIM = 6
# With this share of its word pairs, a claim may well be pieced together from many sentences.
_PAIRS_OF_A_COPY = 0.3
_CLAUSE_BREAK = re.compile(r"(?:[,;]|,? (?:and|but|while|which|because)) ")
_ORDINAL_ENDING = re.compile(r"(?<= )(?:st|nd|rd|th)\b")
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had)\b")


class _KeyWords(NamedTuple):
    in_order: list[str]
    lacking: set[str]
    held_besides: int
    """Figures, which code has already found in the source, and filler that the source has too."""

    @property
    def held(self) -> int:
        return len(self.in_order) - len(self.lacking) + self.held_besides

    @property
    def share(self) -> float:
        return self.held / (self.held + len(self.lacking)) if self.held else 0.0

    @property
    def weighted_share(self) -> float:
        """A sentence opens with its topic and ends with its news, so its end counts double."""
        last = max(1, len(self.in_order) - 1)
        weights = (1 + at / last for at, term in enumerate(self.in_order) if term in self.lacking)
        return 1 - sum(weights) / 1.5 / (self.held + len(self.lacking)) if self.held else 0.0

    @property
    def most_lacking_in_a_row(self) -> int:
        runs = groupby(self.in_order, self.lacking.__contains__)
        return max((len(list(run)) for is_lacking, run in runs if is_lacking), default=0)


def verdict_on_wording(claim: str, source: str, most_sentences: int) -> Verdict:
    """`most_sentences` is how many of the source's the claim may be drawn from."""
    key_words = _key_words(claim, source)
    reason = f"The quoted text holds {key_words.share:.0%} of its key words"
    pairs = _share_of_pairs(claim, source)
    likeness = (1 - _WEIGHT_OF_PAIRS) * key_words.weighted_share + _WEIGHT_OF_PAIRS * pairs
    if (
        len(key_words.lacking) > _MOST_LACKING
        or key_words.most_lacking_in_a_row > _MOST_LACKING_IN_A_ROW
    ):
        return Verdict(supported=False, reason=f"{reason}, and lacks {len(key_words.lacking)}.")
    if added := _added_clause(claim, key_words.lacking):
        return Verdict(supported=False, reason=f"The quoted text says nothing of “{added}”.")
    if _shares_only_its_subject(claim, source):
        return Verdict(supported=False, reason="The quoted text has its subject, and nothing more.")
    if likeness < _LOWEST_LIKENESS:
        return Verdict(supported=False, reason=f"{reason}, which is not enough.")
    if pairs < _PAIRS_OF_A_COPY and _is_scattered(
        claim, key_words.in_order, source, most_sentences
    ):
        return Verdict(supported=False, reason=f"{reason}, but few of them in one place.")
    return Verdict(supported=True, reason=f"{reason}.")


def lacking_key_words(text: str, source: str) -> set[str]:
    return _key_words(text, source).lacking


def is_wholly_unquoted(text: str, source: str) -> bool:
    key_words = _key_words(text, source)
    return len(key_words.lacking) > 1 and not key_words.held


def _key_words(claim: str, source: str) -> _KeyWords:
    figures = [figure for figure in find_figures(claim) if not figure.may_count_a_list]
    claim = _ORDINAL_ENDING.sub("", without_figures(claim, figures))
    every = list(dict.fromkeys(terms(claim)))
    wanted = [term for term in every if term not in FILLER] or every
    lacking = _lacking(set(wanted), claim, source)
    lacking -= _names_in_another_form(lacking, claim, source)
    # In "take notes", words that are often mere filler are the point, and the source has them too.
    filler = (set(every) - set(wanted)) & set(terms(source))
    return _KeyWords(wanted, lacking, len(figures) + len(filler))


def _lacking(wanted: set[str], claim: str, source: str) -> set[str]:
    held = set(terms(source))
    return {term for term in missing_terms(claim, source) & wanted if not alike(term) & held}


def _names_in_another_form(lacking: set[str], claim: str, source: str) -> set[str]:
    """The claim's “Ireland” or “ESA”, where the source says “Irish” or spells the name out."""
    others = other_names(source) if lacking else ""
    names = [name for name in find_names(claim, known=()) if lacking.intersection(terms(name))]
    mentions = Mentions(f"{source}\n\n{others}" if names else "")
    return set(terms(" ".join([others, *filter(mentions.holds, names)])))


def _added_clause(claim: str, lacking: set[str]) -> str | None:
    for clause in _CLAUSE_BREAK.split(claim)[1:]:
        wanted = set(terms(clause)) - FILLER
        if len(wanted) >= _SHORTEST_ADDED_CLAUSE and wanted <= lacking:
            return str(clause).rstrip(".")
    return None


def _share_of_pairs(claim: str, source: str) -> float:
    """Of the claim's neighbouring terms, those that are neighbours in the source too."""
    pairs = set(pairwise(terms(claim)))
    return len(pairs.intersection(pairwise(terms(source)))) / len(pairs) if pairs else 0.0


def _is_scattered(claim: str, wanted: list[str], source: str, most_sentences: int) -> bool:
    """A long source has many words by chance, but only one that says it has them together."""
    if len(wanted) < _SHORTEST_LONG_CLAIM:
        return False
    left = set(wanted)
    lacking = [_lacking(left, claim, sentence) for sentence in sentences(source)]
    for _ in range(most_sentences):
        left = min((left & one for one in lacking), key=len, default=left)
    return 2 * len(left) > len(wanted)


def _shares_only_its_subject(claim: str, source: str) -> bool:
    told = _key_words(_VERB.split(claim, maxsplit=1)[-1], source)
    return bool(told.lacking) and not told.held
