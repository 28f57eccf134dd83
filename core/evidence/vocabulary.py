"""The little English that code's checks know."""

from core.evidence.text import terms

NOT = r"(?:\b(?:[Nn]ot(?! only| just)|[Nn]ever|cannot)|n['’]t)"
"""A pattern for the words that deny a verb."""


def _groups(table: str) -> list[list[str]]:
    return [terms(group) for group in table.split(",")]


IRREGULAR_VERBS = _groups(
    """become became, begin began begun, break broke broken, bring brought, build built, buy bought
    , catch caught, choose chose chosen, come came, draw drew drawn, drive drove driven
    , fall fell fallen, feel felt, fight fought, find found, fly flew flown, give gave given
    , go went gone, grow grew grown, hold held, keep kept, know knew known, lead led, leave left
    , lose lost, make made, meet met, pay paid, rise rose risen, run ran, say said, see saw seen
    , seek sought, sell sold, send sent, shoot shot, show shown, sing sang sung, sink sank sunk
    , speak spoke spoken, spend spent, stand stood, steal stole stolen, take took taken
    , teach taught, tell told, think thought, throw threw thrown, win won, write wrote written"""
)
"""Each with the past forms that stemming does not join to it."""


def _with_past_forms(group: list[str]) -> frozenset[str]:
    return frozenset(group).union(*(forms for forms in IRREGULAR_VERBS if forms[0] in group))


FILLER = _with_past_forms(
    terms(
        """however additionally furthermore moreover consequently therefore thus hence finally
        overall specifically particularly generally typically usually often sometimes according
        reportedly example instance include involve various several certain specific main key
        important essential significant due despite although though since whether well like likely
        yes one another others based provide use make take get give help allow ensure lead result
        cause consider refer call know say state report find show suggest indicate note mention way
        thing type kind number part factor aspect reason people person individual time year old
        currently already even still really highly upon within throughout towards among regarding
        following related source information context less fewer least approximately roughly nearly
        almost around"""
    )
) - {"found"}  # It is as often what a founder does.
"""Terms that tie a sentence together, so that a faithful one may add them."""

OPENING_ADVERBS = frozenset(
    """additionally afterwards consequently currently earlier eventually finally furthermore hence
    however initially instead later likewise meanwhile moreover nevertheless notably now originally
    overall previously recently similarly soon specifically still subsequently therefore thus
    today ultimately yes yet""".split()  # noqa: SIM905
)
"""Capitalised at the start of a sentence, and no first name: "Later Holm moved"."""

_SYNONYMS = _groups(
    """begin start commence launch, end finish conclude complete, win winner victory, lose loss
    , die died death dead kill, born birth, write writer author, build construct
    , found establish create form, buy purchase acquire, sell sale, make produce manufacture
    , lead leader head, say tell, sing singer, think believe, choose select
    , rise increase grow growth climb, fall decrease decline drop reduce, film movie
    , song track single, show series, big large huge, small tiny, high tall, fast quick rapid
    , cheap inexpensive, firm company, child children kid, man men, woman women, job work employ
    , live reside, marry wife husband, get receive obtain earn gross, need require, release publish
    , rate score, play portray star, doctor physician, car vehicle, illness disease
    , goal aim purpose, staff employee worker"""
)
_ALIKE = [*IRREGULAR_VERBS, *map(_with_past_forms, _SYNONYMS)]
_OPPOSED = _groups(
    """rise rose increase grow grew gain, fall fell decrease decline drop shrank reduce
    , win won beat, lose lost nominated, first, last, open, close shut, begin began start
    , end finish stop cease quit retire, renew, cancel
    , north northern, south southern, east eastern, west western, male, female, buy bought
    , sell sold, high higher highest, low lower lowest, large larger largest big bigger biggest
    , small smaller smallest, long longer longest, short shorter shortest, fast faster fastest
    , slow slower slowest, older oldest, younger youngest, earlier earliest, later latest
    , good better best, bad worse worst, success successful succeed, failure fail unsuccessful
    , positive praise, negative criticise criticize, accept approve, reject refuse
    , allow permit legal, ban forbid prohibit illegal, safe, unsafe dangerous, include, exclude
    , majority, minority, maximum, minimum, import, export, profit, loss, public, private
    , cheap cheaper, expensive, strong stronger, weak weaker, hot warm, cold cool, support, oppose
    , beat exceed, miss, common, rare, possible, impossible, improve, worsen"""
)


def alike(term: str) -> set[str]:
    """The term, and those that often stand for it."""
    return {term}.union(*(group for group in _ALIKE if term in group))


def opposites(term: str) -> set[str]:
    # The table lists each group just before or after its opposite.
    return set().union(*(_OPPOSED[at ^ 1] for at, group in enumerate(_OPPOSED) if term in group))
