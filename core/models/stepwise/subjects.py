"""Which passages are about a name, as against merely mentioning it."""

import re
from collections.abc import Sequence

from core.evidence.names import is_short_for
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import STOP_WORDS, sentences, words
from core.records.evidence import Passage

# A hyphen must match in only one way, or each one doubles the time that a failing search takes.
_HYPHEN = r"- (?=[A-Z])|-(?!based|born|led|owned)(?=\w)"
NAME_WORD = rf"(?:(?:[A-Z]\.)+|St\.|[A-ZÀ-ÞĀ-žΑ-ΩА-Я](?:[\w'’&]|{_HYPHEN})*)"
_JOINER = r"(?:of|the|de|del|della|da|di|do|dos|du|la|le|van|von|der|den|bin|bint|ibn|al|y)"
PROPER_NAME = rf"{NAME_WORD}(?: (?:{_JOINER} ){{0,2}}{NAME_WORD})*"
_NO_PART_OF_A_NAME = re.compile(r"['’]s?$|^(?:Hon|Rev|Prof|Mrs)$")
_DEFINES = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one of)\b")
_RULERS = ("king", "queen", "emperor", "empress", "prince", "princess")
_BEFORE_DEFINITION = 300
# A rank or a region is part of a name: "Ada Rook, 2nd Countess of Elm", "Elm, Ontario".
_RANK = r", (?:the )?(?:\d+\w\w [A-Z]\w+(?: of)?|[A-Z]\w+ of)(?: [A-Z][\w-]+)+"
KIN = (
    r"(?:(?:grand|step)?(?:father|mother|parent|son|daughter|child)|children|brother|sister"
    r"|wife|husband|widow|uncle|aunt|nephew|niece)s?"
)
_UP_TO_VERB = r"(?: \([^()]*\))?,? (?:(?:was|were|is|had|later) )*$"
_RELATIVE_AS_SUBJECT = re.compile(
    rf"(?:\b(?:[Hh]is|[Hh]er|[Tt]heir|[Ii]ts|whose)|['’]s) (?:[a-z-]+ ){{0,2}}"
    rf"(?:{KIN}|sequel|remake)(?:,? {PROPER_NAME})?{_UP_TO_VERB}"
)
_NAME_AS_SUBJECT = re.compile(
    rf"(?:^|\b(?:[Ww]hen|[Aa]fter|until) )(?!The |In |Born )"
    rf"({NAME_WORD} {PROPER_NAME}){_UP_TO_VERB}"
)


def subject_of(passage: Passage) -> str:
    return without_brackets(passage.title)


def short_name(passage: Passage) -> str:
    """Less any region or rank: "Elm" for "Elm, Ontario"."""
    return subject_of(passage).partition(",")[0]


def whole_page(passage: Passage) -> str:
    return f"{passage.title}\n\n{passage.text}"


def without_brackets(name: str) -> str:
    """What follows a name in brackets only tells namesakes apart."""
    return re.sub(r"\s*\(.*", "", name)


def is_titled(passage: Passage, name: str) -> bool:
    title = subject_of(passage)
    return wording_share(title, name) == 1 and wording_share(without_brackets(name), title) > 0.5


def own_passages(name: str, passages: Sequence[Passage]) -> list[Passage]:
    """Those that are most surely about it. A namesake's are left out if it has its own."""
    closeness = [_closeness(name, passage) for passage in passages]
    best = max(closeness, default=0)
    return [one for one, close in zip(passages, closeness, strict=True) if close == best > 0]


def opening(passage: Passage) -> str:
    return next((one for one in sentences(passage.text) if not one.startswith("#")), "")


def definition(passage: Passage) -> str:
    """What the opening sentence says that its subject is: "a mill in Kent"."""
    first = opening(passage)
    verb = _DEFINES.search(first[:_BEFORE_DEFINITION])
    return first[verb.start() :].partition(" ")[2] if verb else ""


def opening_name(passage: Passage) -> str:
    """The words before the opening sentence's verb or dates."""
    named = re.match(r"(.{2,120}?)\s*(?:\(|\b(?:is|was|are|were)\b)", opening(passage))
    return named[1] if named else ""


def is_on_a_person(passage: Passage) -> bool:
    """It opens with life dates, or goes straight on to "he" or "she"."""
    first = next(iter(sentences(passage.text)), "")
    return bool(re.search(r"\([^()]*\d{4} ?[–—-]", first)) or is_surely_on_a_person(passage)


def is_surely_on_a_person(passage: Passage) -> bool:
    """A span of years will not do, as a firm or a series has one too."""
    first, second, *_ = [*sentences(passage.text), "", ""]
    return bool(re.search(r"\([^()]*born", first) or re.match(r"(?:He|She|His|Her) ", second))


def is_about_another(lead_up: str, passage: Passage) -> bool:
    """Whether a verb after these words is said of someone else: "Her brother Tom was"."""
    if _RELATIVE_AS_SUBJECT.search(lead_up):
        return True
    named = _NAME_AS_SUBJECT.search(lead_up)
    if not named or not passage.title:
        return False
    return wording_share(named[1], f"{passage.title} {opening_name(passage)}") == 0


def whole_names(sentence: str) -> list[str]:
    """With their initials and particles, and less any "The" or "In" that opens the sentence."""
    names = []
    for found in re.findall(PROPER_NAME, sentence):
        first, _, rest = found.partition(" ")
        is_opener = first.lower() in STOP_WORDS and sentence.startswith(found)
        name = re.search(PROPER_NAME, rest) if is_opener else None
        names.append(name[0] if name else "" if is_opener else found)
    names = [_NO_PART_OF_A_NAME.sub("", name) if len(name) > 2 else "" for name in names]
    return list(filter(None, names))


def in_full(part: str, sentence: str) -> str:
    """The whole name that this is a part of in the sentence, with any rank."""
    whole = next((name for name in whole_names(sentence) if holds_phrase(name, part)), part)
    ranked = re.search(rf"{re.escape(whole)}{_RANK}", sentence)
    return ranked[0] if ranked else whole


def _closeness(name: str, passage: Passage) -> int:
    wanted, bare = _plain(name), _plain(without_brackets(name))
    title, subject = _plain(passage.title), _plain(subject_of(passage))
    if not bare:
        return 0
    if wanted == title:
        return 5
    years = [set(re.findall(r"\b\d{4}\b", text)) for text in (name, passage.title)]
    if all(years) and not years[0] & years[1]:  # A remake is not the film that was asked about.
        return 0
    if bare == subject:
        return 4 if set(wanted) <= set(title) else 3
    opens = _plain(opening_name(passage))
    # "Elm, Ontario" is the title of Elm, but "Ada Rook, 2nd Countess" may be her daughter's.
    if bare == _plain(re.sub(r", \D+$", "", subject_of(passage))) or bare == opens:
        return 2
    names = (subject, opens)
    if any(is_short_for(bare, one) or _has_a_rank_added(bare, one) for one in names):
        return 1
    return int(_is_a_ruler_without_realm(bare, subject, opens))


def _is_a_ruler_without_realm(name: list[str], subject: list[str], opens: list[str]) -> bool:
    """ "King Elric" for "Elric of Mercia", if that is all the name that his page opens with."""
    return name[0] in _RULERS and name[1:] == opens and subject[: len(name)] == [*opens, "of"]


def _has_a_rank_added(name: list[str], bare: list[str]) -> bool:
    """ "Queen Ada Rook" for "Ada Rook"."""
    return len(bare) > 1 and name[-len(bare) :] == bare and not STOP_WORDS & set(name[: -len(bare)])


def _plain(name: str) -> list[str]:
    return [word for word in words(name) if word not in ("the", "and", "amp")]
