"""Whether a sentence is about what the question takes for granted, not merely on its topic.

A small model answers any question that looks like its passage, so refusals come from here.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from core.evidence.figures import find_figures
from core.evidence.names import Mentions, find_names
from core.evidence.negation import is_negated
from core.evidence.overlap import wording_share
from core.evidence.text import keywords, words
from core.models.stepwise.chance_mentions import less_chance_mentions
from core.models.stepwise.grammar import looked_up_name
from core.models.stepwise.kinds import NAMED, asked_noun
from core.models.stepwise.matching import Match, on_own_pages
from core.models.stepwise.paragraphs import is_on_something_else
from core.models.stepwise.priced_things import prices_another_thing
from core.models.stepwise.subjects import KIN, is_about_another, is_titled, own_passages, whole_page
from core.models.stepwise.variants import is_on_another_variant
from core.records.evidence import Passage

_OPPOSITES = [
    (frozenset(one.split()), frozenset(other.split()))
    for one, other in (
        ("more most", "less least fewer fewest"),
        ("before", "after following"),
        ("first earliest", "last latest final"),
        ("largest biggest larger large", "smallest smaller small"),
        ("highest higher high", "lowest lower low"),
        ("longest longer", "shortest shorter"),
        ("oldest older eldest", "youngest younger newest"),
        ("best better", "worst worse"),
        ("increase increased increases rise rose", "decrease decreased decreases fall fell"),
        ("begin began start started opened", "end ended closed stopped"),
        ("win won", "lose lost"),
        ("north northern", "south southern"),
        ("east eastern", "west western"),
        ("maximum", "minimum"),
        ("major majority", "minor minority"),
        ("always often", "never rarely"),
    )
]
_DENYING_PREFIX = re.compile(r"\b(?:non-|anti-|un(?!der|i|til))(\w{4,})")
_BIRTH_AND_DEATH = (r"(?i)\b(?:born|birth|native)", r"(?i)\b(?:die[ds]?|death|killed)\b")
_TELLS_OF_DESCENT = re.compile(
    r"(?i)\b(?:father|mother|parent|son|daughter|child|born|heir|offspring|dad|mum|mom|sire|dam\b)"
)
_ASKS_FOR_A_SPOUSE = re.compile(
    r"Whom? (?:(?:is|was) )?(?:married\b|the (?:spouse|wife|husband) of |did .* marry\W*$)"
)
_OF_A_COUPLE = re.compile(
    r"(?i)\b(?:marr[iy]|wi[fv]e|husband|spouse|wed|widow|consort|partner|divorc|couple|bride"
    r"|empress|daughter|child|parent|(?:queen|lady|mrs|sons?)\b)"
)
_ASKS_PLACE_OF_LIFE_EVENT = re.compile(r"What is the [a-z]+ where .+ (?:died|was born)\?")
_PART = "(?:season|episode|volume|chapter|edition)"
_NUMBERED = re.compile(rf"(?i)\b(?:{_PART} \d\d?|[\w-]+(?:st|nd|rd|th) {_PART})\b")
_LIFE_EVENT = re.compile(r"\b(?:born|birth|die|died|death|released)\b")


def sharing_premises(
    question: str, matches: list[Match], earlier: Sequence[Passage] = ()
) -> list[Match]:
    """The matches that have the question's names, years and sense."""
    # What follows a name in brackets only tells namesakes apart.
    question = re.sub(r"\([^()]*\)", "", question)
    years = [figure.text for figure in find_figures(question) if figure.is_year]
    names = [name for name in find_names(question, known=()) if len(name) > 2]
    if asked_noun(question).lower() in NAMED:  # No page need say "which British University".
        names = [name for name in names if not name.endswith(asked_noun(question))]
    # What is asked for in quotation marks is no slip of the pen.
    titles = re.findall(r'["“]([A-Z][^"”]*)["”]', question)
    return [
        match
        for match in less_chance_mentions(names, matches, earlier)
        if _shares_premises(question, years, names, match)
        and _has_its_numbers(question, match)
        and not is_on_something_else(names, years, match)
        and not prices_another_thing(question, names, match)
        and all(
            any(_is_named_on(title, one) for one in (match.passage, match.link) if one)
            for title in titles
        )
    ]


def naming_links(found_before: Sequence[str], matches: list[Match]) -> list[Match]:
    """A chain's next link is about what the last one found, so its page has to name that."""
    names = [answer.partition(",")[0] for answer in found_before if find_names(answer)]
    return [match for match in matches if all(_is_named_on(name, match.passage) for name in names)]


def _is_named_on(name: str, passage: Passage) -> bool:
    page = whole_page(passage)
    if name.endswith(" County"):  # "Elm County, Ohio" has both words of "Ohio County".
        return name.lower() in page.lower()
    return (
        Mentions(page).holds(name) or _resembles(name, page) or bool(own_passages(name, [passage]))
    )


def about_subject(question: str, matches: list[Match]) -> list[Match]:
    """Where one fact about one thing is asked for: the matches that are about that thing."""
    subject = looked_up_name(question)
    if subject is None:
        # Life dates alone say nothing of where, whatever places stand beside them.
        asks_where = _ASKS_PLACE_OF_LIFE_EVENT.fullmatch(question)
        return [match for match in matches if not asks_where or tells_of(question, match)]
    # A relative's or a sequel's passage names the subject too, and has dates of its own.
    own = [match for match in on_own_pages(subject, matches) if match.passage.title] or [
        match for match in matches if is_titled(match.passage, subject)
    ]
    if re.match(r"Who (?:is|was) the (?:father|mother) of ", question):
        # Where the subject is the parent, the other name is a child's or a partner's.
        as_parent = rf"\b(?:son|daughter|child)\b[^.]{{0,40}} of {re.escape(subject)}(?!\w)"
        matches = [
            one
            for one in matches
            if _TELLS_OF_DESCENT.search(one.sentence) and not re.search(as_parent, one.sentence)
        ]
        own = [one for one in own if one in matches]
    if _LIFE_EVENT.search(question):
        own = own or [match for match in matches if _opens_with(match.sentence, subject)]
        return [match for match in own if tells_of(question, match)]
    others = [match for match in matches if not match.link]
    best = max((match.asks_share for match in own), default=0)
    if not best:
        return others
    # Another page may tell the whole of what its own page only touches on.
    return [one for one in matches if one in own or (one in others and one.asks_share == 1 > best)]


def tells_of(question: str, match: Match) -> bool:
    """A life has many dates and places. Only a sentence on its start or end will do."""
    asks_of_kin = re.search(rf"\b{KIN}\b", question)
    return all(
        any(
            asks_of_kin or not is_about_another(match.sentence[: told.start()], match.passage)
            for told in re.finditer(event, match.sentence)
        )
        for event in _BIRTH_AND_DEATH
        if re.search(event, question)
    )


def _opens_with(sentence: str, name: str) -> bool:
    first = next(iter(find_names(sentence)), "")
    return wording_share(name, first) == 1 and words(first)[:1] == words(name)[:1]


def _shares_premises(question: str, years: list[str], names: list[str], match: Match) -> bool:
    linking = whole_page(match.link) if match.link else ""
    context = f"{match.passage.title}\n\n{match.surroundings}\n\n{linking}"
    pages = f"{whole_page(match.passage)}\n\n{linking}"
    return (
        all(year in context for year in years)
        and not (is_negated(question) and not is_negated(match.sentence))
        and not _says_the_opposite(set(words(question)), set(words(match.sentence)))
        and not any(
            denied[1].lower() in words(context) and denied[0].lower() not in context.lower()
            for denied in _DENYING_PREFIX.finditer(question)
        )
        and (not _ASKS_FOR_A_SPOUSE.match(question) or bool(_OF_A_COUPLE.search(match.sentence)))
        and not is_on_another_variant(question, pages, match.sentence)
        and _has_its_names(names, context, match.passage)
    )


def _has_its_numbers(question: str, match: Match) -> bool:
    """A sentence on "the twelfth season" is not about "season 3"."""
    told = f"{match.passage.title}. {match.surroundings}"
    asked, given = (
        {figure.value for found in _NUMBERED.findall(text) for figure in find_figures(found)}
        for text in (question, told)
    )
    return not asked or not given or bool(asked & given)


def _has_its_names(names: list[str], context: str, passage: Passage) -> bool:
    nearby = Mentions(context)
    not_near = [name for name in names if not nearby.holds(name) and not _resembles(name, context)]
    if len(not_near) > max(len(names) // 2, len(names) - 2):
        return False
    # Among several names, one may be mistyped, or told another way.
    absent = (not Mentions(f"{context}\n\n{passage.text}").holds(name) for name in not_near)
    return sum(absent) <= len(names) // 3


def _resembles(name: str, context: str) -> bool:
    """Each word is there, or a longer or misspelt form of it: "Dan" for "Daniel"."""
    held = words(context)
    return all(
        any(other.startswith(word) for other in held) or get_close_matches(word, held, 1, 0.85)
        for word in keywords(name)
    )


def _says_the_opposite(asked: set[str], said: set[str]) -> bool:
    return any(
        asked & one and said & other and not said & one and not asked & other
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )
