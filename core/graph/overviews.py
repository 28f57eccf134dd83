"""Telling a question about whole files, such as "Summarise this", from one about a topic."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from core.evidence.text import fold, words

# Folded words of English, German, French, Spanish, Portuguese, Italian and Dutch.
_SUMMARY = re.compile(
    r"\b(?:summar(?:y|ies|i[sz]e)|sum(?=.* up\b)|overview|gist|synopsis|recap|tl ?dr|takeaways"
    r"|(?:main|key|important) (?:point|idea|takeaway|finding|message|theme|topic)s?|about$"
    r"|zusammen(?:fassen|fassung)?|uberblick|worum|(?:kern|haupt|wichtigsten )(?:punkte|aussagen)"
    r"|resum(?:e[rz]?|en|ir?|[ao]|eme)|synthese|de quoi|(?:de|do|sobre o) que"
    r"|(?:points|puntos|pontos|punti|idees|idei?as) (?:princip\w+|cles|c[hl]i?ave|essentiels)"
    r"|princip\w+ (?:points|puntos|pontos|punti)|riassu(?:mi|mere|nto|mimi)|di (?:che )?cosa"
    r"|samen(?:vatten|vatting)?|(?:hoofd|belangrijkste )punten|waarover|waar gaat"
    r"|(?:この\w{1,6}を)?要約\w*)\b"
)
_COMPARISON = re.compile(
    r"\b(?:compar(?:e[rz]?|ar?|ison)|differ(?:ences?)?|vergleich(?:en?)?|unterschiede?"
    r"|diferenci?as?|confronta(?:re)?|differenz[ae]|vergelijk(?:en)?|verschil(?:len)?)\b"
)
_EXPLANATION = re.compile(r"\b(?:explain|describe|outline|says?|contains?|i?s in|me about)\b")
_THIS = """this these those both dies diese dieser dieses diesem diesen beide beiden ce cet cette
    ces este esta estos estas estes deste desta destes destas esse essa esses desse ambos questo
    questa questi queste dit deze"""
_FEW = """two three four five zwei drei vier funf deux trois quatre cinq dos tres cuatro cinco dois
    duas quatro due tre quattro cinque twee drie vijf"""
# Whatever follows "this" is what the asker calls the file.
_POINTING = re.compile(
    rf"\b(?:{'|'.join(_THIS.split())})(?: (?:\d|{'|'.join(_FEW.split())}))?(?: [^\W\d]+)?\b"
)
_A_FILE = re.compile(
    r"(?:do[ck](?:ument[oi]?)?|file|pdf|texto?|tekst|testo|report|paper|arti[ck](?:le|el|.lo)"
    r"|contra(?:c?t|tt)o?|agreement|lease|li[cz]en[csz](?:ia|a|e)?|polic(?:y|ie)|letter|book"
    r"|manual|handbook|presentation|slide|spreadsheet|upload|attachment|datei|bericht|vertrag"
    r"|fichier|rapporto?|ar(?:ch|qu)ivo|ficheiro|informe|relatorio|bestand)e?[sn]?"
)
_FILLER = frozenset(
    f"""{_THIS} {_FEW} a all an and are as attached between brief briefly bullet bullets can could
    do does each english entire few for from give how i in is it its just language list me most
    my need of one page paragraph plain please points provide quick quickly s sentence sentences
    short show simple simply table tell terms the them they to up uploaded us want what whole with
    words would write you bitte das dem den der des die du eine einen es fass fasse fassen geht gib
    im kannst kurz kurze meine mir sich sie sind und von was zwischen d de du en entre est et fais
    faites il l la le les moi mon parle peux plait pouvez quelles quels sont te tu un vous agit
    breve cuales del el esto favor haz hazme las los mi por puedes se son trata un y as da do e
    faca fala isto o os pode quais sao um dei della di fai gli i parla per favore puoi quali sono
    tra tratta een gaat geef het kort over van vat wat zijn""".split()
)
# How long it is to be, who it is for, or a judgement that takes no more than the same reading.
_RIDER = re.compile(
    r" (?:in|the) \d{1,3}\b| (?:for (?:an?|someone|beginners)|like i)\b.*"
    r"| and (?:recommend|suggest|advise|(?:say|tell me) which)\b.*"
)


def files_meant(question: str, titles: Mapping[str, str]) -> list[str]:
    """The names of the files that it asks about as a whole. Empty if it names another topic."""
    text, meant = fold(question), []
    if not any(cue.search(_spaced(text)) for cue in (_SUMMARY, _COMPARISON, _EXPLANATION)):
        return []
    for name in sorted(titles, key=len, reverse=True):
        if fold(name) in text:
            text, times = re.subn(rf"(?<!\w){re.escape(fold(name))}(?!\w)", " it ", text)
            meant += [name] if times else []
    text, sums_up = _SUMMARY.subn(" it ", _RIDER.sub("", _spaced(text)))
    text, compares = _COMPARISON.subn("it", text)
    text, explains = _EXPLANATION.subn("it", text)
    points_at_files = bool(
        meant or _POINTING.search(text) or any(map(_A_FILE.fullmatch, words(text)))
    )
    if not (sums_up or (points_at_files and (compares or explains))):
        return []
    named = _named(set(words(text)) - _FILLER, titles, in_part=points_at_files)
    others = set(words(_POINTING.sub("it", text))).difference(_FILLER, *named.values())
    if not all(map(_A_FILE.fullmatch, others)):
        return []
    meant = [name for name in titles if name in meant or name in named] or list(titles)
    return [] if compares and len(meant) < 2 else meant


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text))


def _named(asked: set[str], titles: Mapping[str, str], in_part: bool) -> dict[str, set[str]]:
    """By file, the words that name it. "An overview of Python" does not name "Python tips"."""
    found = {}
    for name, title in titles.items():
        labels = [set(words(one)) - _FILLER for one in (PurePosixPath(name).stem, title)]
        telling = [{word for word in one if not word.isdecimal()} or one for one in labels]
        if any(one & asked and (in_part or one <= asked) for one in telling):
            found[name] = asked & set().union(*labels)
    kinds = {frozenset(one) for one in found.values()}
    return {name: own for name, own in found.items() if not any(own < other for other in kinds)}
