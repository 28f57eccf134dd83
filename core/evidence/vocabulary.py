"""The little English that the checker without a model knows."""

from core.evidence.text import terms


def _groups(table: str) -> list[list[str]]:
    return [terms(group) for group in table.split(",")]


FILLER = frozenset(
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
)
"""Terms that tie a sentence together, so that a faithful one may add them."""

OPENING_ADVERBS = frozenset(
    """additionally afterwards consequently currently earlier eventually finally furthermore hence
    however initially instead later likewise meanwhile moreover nevertheless notably now originally
    overall previously recently similarly soon still subsequently therefore thus today ultimately
    yes yet""".split()  # noqa: SIM905
)
"""Capitalised at the start of a sentence, and no first name: "Later Holm moved"."""

_ALIKE = _groups(
    """begin began begun start commence launch, end finish conclude complete, win won winner victory
    , lose lost loss, die died death dead kill, born birth, write wrote written writer author
    , build built construct, found establish create form, buy bought purchase acquire
    , sell sold sale, make made produce manufacture, lead led leader head, hold held, go went gone
    , come came, take took taken, give gave given, say said tell told, see saw seen, find found
    , know knew known, become became, leave left, meet met, pay paid, run ran, speak spoke spoken
    , sing sang sung singer, teach taught, think thought believe, choose chose chosen select
    , fight fought, bring brought, keep kept, send sent, spend spent, fly flew flown
    , rise rose risen increase grow grew grown growth climb
    , fall fell fallen decrease decline drop reduce, film movie, song track single, show series
    , big large huge, small tiny, high tall, fast quick rapid, cheap inexpensive, firm company
    , child children kid, man men, woman women, job work employ, live reside, marry wife husband
    , get receive obtain earn gross, need require, release publish, rate score, play portray star
    , doctor physician, car vehicle, illness disease, goal aim purpose, staff employee worker
    , sink sank sunk, draw drew drawn, shoot shot, steal stole stolen, break broke broken
    , drive drove driven, catch caught, seek sought, stand stood, feel felt, throw threw thrown"""
)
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
