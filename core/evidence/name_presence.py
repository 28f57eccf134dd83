"""The names of a claim that its source does not hold, in any spelling."""

import re
from collections.abc import Collection
from itertools import pairwise

from core.evidence.currencies import without_currencies_of
from core.evidence.equivalents import other_names
from core.evidence.figures import find_figures
from core.evidence.names import Mentions, find_names
from core.evidence.text import STOP_WORDS, fold, keywords, words
from core.evidence.vocabulary import OPENING_ADVERBS

_DESCRIBING_SUFFIX = re.compile(
    r"-(?:[a-z]{2,}(?:ed|ic|ive|ble|ly)|like|wide|style|only|first|driven|ready|aware|built)\b"
)
_NOT_A_FIRST_NAME = frozenset(["new", "north", "south", "east", "west", "northern", "southern"])
_OFTEN_SHORTENED = frozenset(["Club", "Council", "Society", "Association", "School", "Union"])
_OPENERS = OPENING_ADVERBS | {"although", "though", "despite", "since", "unlike", "yesterday"}
_DOTTED_COUNTRY = re.compile(r"\bU\.([SK])\b(?:\.(?!A\b))?")
_NAMES_NOTHING = re.compile(r"\bUS ?(?=\$|[Dd]ollar)|\b(?:Mrs?|Ms)\.? |\bR[Msp]\.? ?(?=\d)")
_ACRONYM_GIVEN = re.compile(r"\b([a-z]+) \(([A-Z]{2,8})s?\)")
_TITLE_OR_COUNTRY = re.compile(r"^(?:Sir|Dame|Dr|Prof|Professor|US|UK)\.? (?=\S+ )")


def unsupported_name(claim: str, source: str, known_names: Collection[str] = ()) -> str | None:
    claim = _NAMES_NOTHING.sub("", _DOTTED_COUNTRY.sub(r"U\1", claim))
    claim = _ACRONYM_GIVEN.sub(_unless_it_shortens, claim)
    mentions = Mentions(source)
    missing = [name for name in find_names(claim, known_names) if not mentions.holds(name)]
    missing = [name for name in missing if not _is_converted_unit(name, claim, source)]
    if not missing:
        return None
    rest = without_currencies_of(source, claim)
    if rest != claim:
        return unsupported_name(rest, source, known_names)
    spelled = words(source)
    run_together = {*keywords(source), *map("".join, pairwise(spelled))}
    mentions = Mentions(f"{source}\n\n{other_names(source)}")
    for name in missing:
        # "Python-based" and "APIs" name only Python and API.
        bare = _DESCRIBING_SUFFIX.sub("", name)
        bare = re.sub(r"(?<=[A-Z]{2})(?:s|v\d)\b", "", bare)
        forms = (bare, re.sub(r"(?<=[A-Z]{2})$", "s", bare))
        if any(map(mentions.holds, forms)) or "".join(words(bare)) in run_together:
            continue
        if _is_shortened_in(source, bare):
            continue
        if not _is_fuller_name(bare, source) and not _is_made_of_initials(bare, claim, source):
            return name
    return None


def _is_converted_unit(name: str, claim: str, source: str) -> bool:
    """The "GW" of "0.45 GW", where the source has megawatts."""
    units = (f" {name}", f" {name}/s")
    measures = {one.measure for one in find_figures(claim) if one.text.endswith(units)}
    quoted = (sense for one in find_figures(source) for sense in (one, *one.others))
    return any(one.measure in measures for one in quoted if one.measure)


def _unless_it_shortens(given: re.Match[str]) -> str:
    """The "(ECG)" of "an electrocardiogram (ECG)" names nothing new."""
    letters = given[2].lower()
    before = " ".join(words(given.string[: given.end(1)])[-len(letters) - 2 :])
    return given[1] if re.search(rf"\b{'.*?'.join(letters)}", before) else given[0]


def _is_made_of_initials(name: str, claim: str, source: str) -> bool:
    """“BMI” for “body mass index”. Two letters fit by chance, so they count only as a unit."""
    if not name.isupper() or (len(name) < 3 and not re.search(rf"\d {re.escape(name)}\b", claim)):
        return False
    # A small word ends a run of initials, unless it is tied on, as in "single sign-on".
    spelled = words(re.sub(r"(?<=\w)-(\w)\w*", r" \1x", source))
    initials = "".join(" " if word in STOP_WORDS else word[0] for word in spelled)
    has_rival = any(one not in claim for one in re.findall(r"\b[A-Z]{2,5}\b", source))
    return name.lower() in initials and not has_rival


def _is_shortened_in(source: str, name: str) -> bool:
    """“Wendle Rowing Club” may be the source's “Wendle RC”."""
    parts = name.split()
    forms = (
        rf"\b{re.escape(' '.join(parts[:at]))} {'[.]?'.join(one[0] for one in parts[at:])}\b"
        for at in range(1, len(parts) - 1)
        if parts[-1] in _OFTEN_SHORTENED and all(one[0].isalpha() for one in parts[at:])
    )
    return any(re.search(form, source) for form in forms)


def _is_fuller_name(name: str, source: str) -> bool:
    """“Ada Lovelace” may be the source's “Lovelace”, unless that is “Ralph Lovelace”."""
    parts = fold(_TITLE_OR_COUNTRY.sub("", name)).split()
    if len(parts) != 2 or parts[0] in _NOT_A_FIRST_NAME:
        return False
    quoted = (fold(one).split() for one in find_names(source, known=parts[1:]))
    sharing = [one for one in quoted if set(one) & set(parts)]
    if not sharing or any(len(one) > 1 and one != parts for one in sharing):
        return False
    # Where it only ever follows a sentence's first word, as in "Tarn Cycles", that is its own.
    firsts = [fold(one).split()[0] for one in find_names(source) if parts[1] in words(one)]
    return not firsts or any(one in (*parts, *_OPENERS) for one in firsts)
