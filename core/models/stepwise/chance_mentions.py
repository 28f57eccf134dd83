"""Where one page names the Bank of Elm, a river bank and an Elm Road on another are chance."""

from collections.abc import Sequence

from core.evidence.names import find_names
from core.evidence.text import stem, terms, words
from core.models.stepwise.matching import Match
from core.models.stepwise.subjects import own_passages, whole_page
from core.records.evidence import Passage

# Room for a middle name, or for the "of the" that another order of the words needs.
_MOST_WORDS_BETWEEN = 3


def less_chance_mentions(
    names: Sequence[str], matches: list[Match], earlier: Sequence[Passage]
) -> list[Match]:
    """Less those from pages that hold a name only in scattered words, if another has it whole."""
    pages = {one.id: one for match in matches for one in (match.passage, match.link) if one}
    pages |= {one.id: one for one in earlier}
    texts = {key: whole_page(page) for key, page in pages.items()}
    # A page on one of the names may well put another in its own way.
    asked_about = {key for key in pages if any(own_passages(name, [pages[key]]) for name in names)}
    for name in (name for name in names if " " in name):
        has_words = {key for key in pages if set(terms(name)) <= set(terms(texts[key]))}
        whole = {key for key in has_words if _stands_together(name, texts[key])}
        apart = has_words - whole - asked_about if whole else set()
        scattered = {key for key in apart if not _is_named_in_parts(name, texts[key])}
        matches = [
            one
            for one in matches
            if one.passage.id not in scattered or (one.link and one.link.id in whole)
        ]
    return matches


def _is_named_in_parts(name: str, text: str) -> bool:
    """ "The Rook family" and "their daughter Ada" are Ada Rook. An Ada Quill would not be."""
    return set(name.split()) <= {one.removeprefix("The ") for one in find_names(text, words(name))}


def _stands_together(name: str, text: str) -> bool:
    capitalised = " ".join(word for word in name.split() if not word.islower())
    wanted = {stem(word) for word in words(capitalised) if len(word) > 1} - {"the"}
    held = [stem(word) for word in words(text)]
    width = len(words(name)) + _MOST_WORDS_BETWEEN
    return any(wanted <= set(held[at : at + width]) for at, one in enumerate(held) if one in wanted)
