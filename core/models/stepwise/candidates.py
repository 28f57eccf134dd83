"""The words in a sentence that are of the kind a question asks for: dates, numbers or names."""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.names import MONTH_NAME, MONTHS, name_words
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import keywords
from core.models.stepwise.geography import COUNTRIES
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.kinds import IRREGULAR_PAST, PEOPLE, WORKS, asked_noun
from core.models.stepwise.matching import Match
from core.models.stepwise.places import AREAS, is_place
from core.models.stepwise.prices import may_answer
from core.models.stepwise.subjects import (
    definition,
    in_full,
    is_on_a_person,
    opening,
    opening_name,
    subject_of,
    whole_names,
)

DATE = (
    rf"\b(?:\d{{1,2}} (?:{MONTH_NAME}),? \d{{3,4}}|(?:{MONTH_NAME})(?: \d{{1,2}} ?,?)? \d{{3,4}}"
    r"|(?:1\d|20)\d\d(?:-\d\d-\d\d)?s?|\d{1,2}(?:st|nd|rd|th)[ -]century)\b"
)
# "The first album" counts nothing, and dates nothing.
ORDINAL = re.compile(
    r"\b(?:the|its|his|her|their) (?:first|second|third)\b(?! (?:of|century|day))", re.I
)
ASKS_PLACE = re.compile(
    r"^Where\b|\bwhere\W*$|\bplace of (?:birth|death)\b|['’]s birthplace\W*$"
    r"|^What (?:is|was) the (?:birthplace of|(?:place|location) where) "
)
ASKS_NATIONALITY = re.compile(r"\b(?:nationality|language)\b")
ASKS_COUNTRY = re.compile(r"\b(?:what|which) (?:is the )?country\b", re.IGNORECASE)
_ASKS_FOR_A_DOER = re.compile(
    r"Wh(?:o|at) (?:is|was) the (?:\S+ ){1,5}(?:who|that|which) [a-z]"
    r"|(?:Who|Which|What)(?! is| was)(?!.* d(?:o|oes|id) )(?: \S+){0,4}"
    rf" (?:[a-z]+ed|{IRREGULAR_PAST}) "
)
_LEADS_IN = re.compile(r"\w{3,} (?:of|for|by|with)(?=(?: whom?| wh(?:at|ich)(?: \w+){1,3})?\W*$)")
_ASKS_FOR_A_MAKER = re.compile(rf"Who (?:is|was) the (?:{'|'.join(sorted(PEOPLE))}) of ")
_FIT_OF_A_DESCRIPTION = 0.7
_QUOTED = re.compile(r'(?:["“]|``) ?([A-Z][^"“”`]*?) ?(?:["”]|\'\')')
_TITLE = re.compile(r"[A-Z]\S*(?: (?:[a-z]{1,4} ){0,3}[A-Z0-9]\S*){1,8}")


def candidates(question: str, match: Match) -> list[str]:
    """Less those that only repeat the question. Empty if it asks for no such kind."""
    kind, sentence = answer_type(question), match.sentence
    found: list[str] = []
    if kind == "date":
        found = re.findall(DATE, sentence)
    elif kind == "number":
        undated = re.sub(DATE, lambda date: date[0] if date[0].isdigit() else "", sentence)
        # The 5 of "Ariane 5" counts nothing.
        unnamed = re.sub(r"(?<=\w) [A-Z]\w+ \d+\b(?![.,]\d|\s[a-z]+s\b)", "", undated)
        figures = (one for one in find_figures(ORDINAL.sub("", unnamed)) if not one.is_year)
        found = [one.text for one in figures if may_answer(question, one)]
    elif kind == "name":
        found = _names(question, match)
    asked = set(keywords(question))
    return [text for text in found if not set(keywords(text)) <= asked]


def titles_in(match: Match) -> list[str]:
    """Names with small words in them, known by their quotation marks or by having a page."""
    quoted = [text.strip(" ,.") for text in _QUOTED.findall(match.sentence)]
    pages = [subject_of(page) for page in (match.passage, match.link) if page]
    titles = [text for text in (*quoted, *pages) if text in match.sentence and "," not in text]
    return [text for text in titles if _TITLE.fullmatch(text)]


def called_so(question: str, names: Sequence[str], sentence: str) -> list[str]:
    """The names that the sentence gives as the very kind that is asked for: "the 1964 film X"."""
    noun = asked_noun(question)
    return _after(rf"\b{re.escape(noun)},?[ \"“`]+", names, sentence) if noun else []


def led_up_to(question: str, names: Sequence[str], sentence: str) -> list[str]:
    """The names that follow the question's last words: "the head of", "made by which firm"."""
    lead_in = _LEADS_IN.search(question)
    if not lead_in:
        return []
    word, preposition = lead_in[0].split()
    return _after(rf"\b{word} (?:\w+ly )?{preposition} (?:the )?", names, sentence)


def _after(lead: str, names: Sequence[str], text: str) -> list[str]:
    return [name for name in names if re.search(lead + re.escape(name), text)]


def meant_by_pronoun(question: str, match: Match) -> str | None:
    """For "Who is the man who lost it?", the page's subject, where a sentence says "He lost it"."""
    subject = subject_of(match.passage)
    if match.link or not definition(match.passage) or wording_share(subject, question) > 0.5:
        return None
    if not _ASKS_FOR_A_DOER.match(question) or match.sentence == opening(match.passage):
        return None
    asks_who, is_person = question.startswith("Who"), is_on_a_person(match.passage)
    if not (is_person if asks_who else wording_share(asked_noun(question), match.passage.text)):
        return None
    pronoun = r"(?:[Hh]e|[Ss]he)" if is_person else r"(?:[Ii]t|[Tt]he [a-z]+)"
    is_said_of_it = re.match(rf"(?:[^,]{{1,40}}, )?{pronoun} [a-z]", match.sentence)
    return subject if is_said_of_it and match.fit >= _FIT_OF_A_DESCRIPTION else None


def is_nationality(name: str, sentence: str) -> bool:
    """ "American" in "an American singer" is capitalised, but names nobody."""
    as_adjective = rf"(?<=\s){re.escape(name)}(?<=an|sh|se|ch|ic|ek)[\s-](?!and|is|was|in\b)[a-z]"
    after_article = rf"\b(?:an?|the) {re.escape(name)}(?<=[a-z]i|im) [a-z]"
    return " " not in name and re.search(f"{as_adjective}|{after_article}", sentence) is not None


def _names(question: str, match: Match) -> list[str]:
    sentence, title = match.sentence, match.passage.title
    noun = asked_noun(question)
    if ASKS_COUNTRY.search(question) and noun not in PEOPLE | WORKS:
        return [name for name in COUNTRIES if re.search(rf"\b{re.escape(name)}(?!\w)", sentence)]
    # The passage's own subject, under a fuller name, is not what was asked for.
    is_asked_about = bool(title) and wording_share(title.partition("(")[0], question) == 1
    own_name = opening_name(match.passage) if is_asked_about else ""
    asks_place = ASKS_PLACE.search(question) or noun in AREAS
    titles = [] if asks_place else titles_in(match)
    meant = [] if asks_place else [meant_by_pronoun(question, match)]
    return [name for name in meant if name] + [
        next((title for title in titles if name in title), _as_offered(name, question, sentence))
        for name in whole_names(sentence)
        if name.lower() not in MONTHS
        and not re.search(rf"(?:\d|century) (?=BC|CE|AD){re.escape(name)}\b", sentence)
        and not _is_only_first_word(name, match)
        and (not asks_place or is_place(name, sentence, noun))
        and is_nationality(name, sentence) == bool(ASKS_NATIONALITY.match(question, 5))
        and wording_share(name, own_name) < 1
        and not (_ASKS_FOR_A_MAKER.match(question) and _is_only_in_quotes(name, sentence))
        and not (noun in WORKS and _is_a_maker(name, sentence))
        and (asks_place or not re.search(rf"{re.escape(name)} ?[-–] ?based\b", sentence))
    ]


def _as_offered(name: str, question: str, sentence: str) -> str:
    """In full, but "Rook's Blue Elm" is Rook to a question on Blue Elm."""
    owner, *owned = re.split(r"['’]s ", name, maxsplit=1)
    if owned and holds_phrase(question, owned[0]):
        return owner
    return without_asked_post(in_full(name, sentence), question)


def without_asked_post(name: str, question: str) -> str:
    """To "What was she the CEO of?", the "CEO of Elm" is Elm."""
    post, _, body = name.partition(" of ")
    return body if body and f" {post} of?" in question else name


def _is_a_maker(name: str, sentence: str) -> bool:
    return re.search(rf"\bby {re.escape(name)}|{re.escape(name)}['’]s [\"“`]", sentence) is not None


def _is_only_in_quotes(name: str, sentence: str) -> bool:
    """As a work's title is, and as its maker's name is not."""
    return name not in re.sub(r'"[^"]*"|“[^“”]*”', "", sentence)


def _is_only_first_word(name: str, match: Match) -> bool:
    """Any word has a capital at the start of a sentence."""
    if " " in name or not re.match(rf"{re.escape(name)}(?!['’]s [A-Z])", match.sentence):
        return False
    return name.lower() not in {*keywords(match.passage.title), *name_words(match.passage.text)}
