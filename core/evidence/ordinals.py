"""Ordinals in the Romance languages: "o décimo segundo mês" is the 12th month."""

import re

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.language import guess_language
from core.evidence.numerals import IN_WORDS
from core.evidence.text import fold

# From the first on, folded and less their endings.
_STEMS = """primer|primeir|prim|premier segund|second|deuxiem tercer|terceir|terz|troisiem
    cuart|quart|quatriem quint|cinquiem sext|sest|sixiem septim|setim|settim|septiem
    octav|oitav|ottav|huitiem noven|non|neuviem decim|dixiem undecim|undicesim|onziem
    duodecim|dodicesim|douziem tredicesim|treiziem quattordicesim|quatorziem quindicesim|quinziem
    sedicesim|seiziem""".split()  # noqa: SIM905
_VALUES = {stem: value for value, stems in enumerate(_STEMS, 1) for stem in stems.split("|")}
_VALUES |= dict.fromkeys(["vigesim", "ventesim", "vingtiem"], 20)
_VALUES |= dict.fromkeys(["trigesim", "trentesim", "trentiem"], 30)
_STEM = "|".join(_VALUES)
# With no article, "segundo" is "according to". A "quinta-feira" is a Thursday.
# "Le quart" is a quarter, "la prime" a bonus, and "la prima del seguro" a premium.
_ENDING = r"(?:[oa]|(?<=iem)e|(?:(?<=ier)|(?<=second))e?|(?<=er))\b(?!-)(?<!prima(?= del? ))"
_ORDINAL = re.compile(
    r"(\b(?:apos|depois|despues|tras|apres|dopo|ate|hasta|fino)(?: de)? )?"
    r"(?:\b(?:[ndal]?[oa]|ao|pel[oa]|[dn]?el|al|il|dal|[dn]ella|le|du|au|su|seu|sua|son|sa) "
    r"|\bl['’])"
    rf"(?:(decim|[a-z]+gesim)[oa] ?)?({_STEM}){_ENDING} ?(\w*)"
)
_PERIODS = {"day": "dia|jour|giorno", "week": "semana|semaine|settimana"}
_PERIODS |= {"month": "mes|mois|mese", "year": "ano|annee|anno"}
_CLAIMED = re.compile(
    rf"\d\d?(?:\.?[ºª°]|(?:st|nd|rd|th|e|er|re|ème)\b)|{IN_WORDS}(?<=st|nd|rd|th)"
)


def without_ordinals_of(source: str, claim: str) -> str:
    """The claim, less those that it has as ordinals too, or as the time until then."""
    if guess_language(source) not in ("es", "pt", "it", "fr"):
        return claim
    for until, tens, stem, noun in _ORDINAL.findall(fold(source)):
        period = next((one for one, nouns in _PERIODS.items() if noun in nouns.split("|")), "")
        [meant] = find_figures(f"{_VALUES.get(tens, 0) + _VALUES[stem]} {period}")
        for one in find_figures(claim):
            fits = _CLAIMED.match(claim, one.start) or (until and period and _lasts(one, noun))
            if fits and one.follows_from(meant):
                claim = without_figures(claim, [one])
    return claim


def _lasts(figure: Figure, noun: str) -> bool:
    """In English, or in the source's own word: "12 meses" for "mês"."""
    return figure.measure == "time" or fold(figure.after).startswith(f" {noun[:3]}")
