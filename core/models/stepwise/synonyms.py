"""Words that a source may use in place of a question's."""

from core.evidence.text import terms
from core.evidence.vocabulary import IRREGULAR_VERBS

# Code answers by these alone, so "owner" is not with "subsidiary", nor "closed" with "ended".
_GROUPS = """born birth birthplace native, die died death dead killed
    , father mother parent son daughter child children, wife husband spouse married marriage wed
    , sibling brother sister, author writer wrote written book novel screenwriter screenplay
    , performer singer sung sang recorded song album band artist, film movie
    , founded founder formed established created creator begin began started built opened
    , released published premiered film album song novel, high height tall elevation, long length
    , bought buy acquired purchased, maker made manufacturer manufactured produced built developed
    , advantage benefit strength, educated studied attended graduated
    , headquarters headquartered based, buried burial interred, win won earned received awarded
    , play portray star role voice cast, built constructed erected, invented conceived devised
    , originated origin, beat defeated, stopped ceased, abolished dissolved disbanded defunct
    , border bounded adjacent adjoining, tributary mouth empties, invaded invasion, largest biggest
    , debut premiere, oscar academy, inhabitants population residents, nickname dubbed
    , show series programme, title titular"""

SAME_SENSE = [frozenset(group) for group in (*map(terms, _GROUPS.split(",")), *IRREGULAR_VERBS)]
