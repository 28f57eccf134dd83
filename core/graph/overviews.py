"""Telling a question about whole files, such as "Summarise this", from one about a topic."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import PurePosixPath

from core.evidence.language import guess_language
from core.evidence.text import fold, words

# Folded words of English, German, French, Spanish, Portuguese, Italian and Dutch.
_SUMMARY = re.compile(
    r"\b(?:summar(?:y|ies|i[sz]e)|sum(?=.* up\b)|overview|gist|synopsis|recap|tl ?dr|takeaways"
    r"|(?:main|key|important) (?:point|idea|takeaway|finding|message|theme|topic)s?|about$"
    r"|zusammen(?:fassen|fassung)?|uberblick|worum|(?:kern|haupt|wichtigsten )(?:punkte|aussagen)"
    r"|resum(?:e[rz]?|en|ir?|[ao]|eme)|synthese|de quoi|(?:de|do|sobre o) que"
    r"|(?:points|puntos|pontos|punti|idees|idei?as) (?:princip\w+|cles|c[hl]i?ave|essentiels)"
    r"|princip\w+ (?:points|puntos|pontos|punti)|riassu(?:mi|mere|nto|mimi)|di (?:che )?cosa"
    r"|vat(?=.* samen)|samen(?:vatten|vatting)?|(?:hoofd|belangrijkste )punten|waarover|waar gaat"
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
_A_FILE = re.compile(
    r"(?:do[ck](?:ument[oi]?)?|file|pdf|texto?|tekst|testo|report|paper|arti[ck](?:le|el|.lo)"
    r"|contra(?:c?t|tt)o?|agreement|lease|li[cz]en[csz](?:ia|a|e)?|polic(?:y|ie)|letter|book"
    r"|manual|handbook|presentation|slide|spreadsheet|upload|attachment|datei|bericht|vertrag"
    r"|thes[ie]s|essay|stud(?:y|ie)|log|note|transcript"
    r"|fichier|rapporto?|ar(?:ch|qu)ivo|ficheiro|informe|relatorio|bestand)e?[sn]?"
)
_POINTER = "|".join(_THIS.split())
_THEIR_FILE = re.compile(
    rf"\b(?:{_POINTER}|my|uploaded|attached)(?: (?:\d|{'|'.join(_FEW.split())}))?"
    rf" {_A_FILE.pattern}\b"
)
_POINTING = re.compile(rf"\b(?:{_POINTER})(?: \d)?\b")
_THE_FILE = re.compile(rf"\b(?:the|my|uploaded|attached) (?:\w+ )*?{_A_FILE.pattern}\b")
# Any such file, how to write one, or one part of it.
_NOT_A_WHOLE_FILE = re.compile(
    rf"\ban? {_A_FILE.pattern}\b|\bhow (?:to|\w+ (?:i|you))\b|^what i?s an? |\bthe us\b"
    rf"|\b(?:page|paragraph|sentence|table) (?:one|{'|'.join(_FEW.split())})\b"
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
    tra tratta een gaat geef het kort over van wat zijn""".split()
)
_ALWAYS_CAPITALISED = {"i", "english", "sie"}
# How long it is to be, or a judgement that takes no more than the same reading.
_RIDER = re.compile(
    r" (?:in|the) \d{1,3}(?= (?:bullet|point|word|sentence|paragraph|main|key))| like i\b.*"
    r"| and (?:recommend|suggest|advise|(?:say|tell me) which)\b.*"
)
_OPEN_ENDED = re.compile(
    r"\b(?:else|(?:any|every)thing|the rest|other|red flags?|catch(?:es)?|risks?|worry|aware"
    r"|(?:watch|look) out|(?:should|to)(?: i| we)? know)\b"
)
_AUDIENCE = re.compile(r" for (?:an?|someone|beginners)\b.*")


def files_meant(
    question: str, titles: Mapping[str, str], *, has_web: bool = False, follows_up: bool = False
) -> list[str]:
    """The names of the files that it asks about as a whole. Empty if it may mean another topic."""
    text, meant = fold(question), []
    if not any(cue.search(_spaced(text)) for cue in (_SUMMARY, _COMPARISON, _EXPLANATION)):
        return []
    for name in sorted(titles, key=len, reverse=True):
        if fold(name) in text:
            text, times = re.subn(rf"(?<!\w){re.escape(fold(name))}(?!\w)", " it ", text)
            meant += [name] if times else []
    text = _RIDER.sub("", _spaced(text))
    if cue := _SUMMARY.search(text):
        text = text[: cue.end()] + _AUDIENCE.sub("", text[cue.end() :])
    if _NOT_A_WHOLE_FILE.search(text):
        return []
    said = set(words(text))
    text, sums_up = _SUMMARY.subn(" it ", text)
    text, compares = _COMPARISON.subn("it", text)
    text, explains = _EXPLANATION.subn("it", text)
    asked = set(words(_POINTING.sub("it", text)))
    named = _named(asked - _FILLER, titles)
    others = asked.difference(_FILLER, *named.values())
    if not all(map(_A_FILE.fullmatch, others)):
        return []
    labels = {word for name in [*meant, *named] for word in words(f"{name} {titles[name]}")}
    if (_in_names(question) & asked & said) - labels:
        return []
    is_sure = bool(meant or _THEIR_FILE.search(text) or (named and _THE_FILE.search(text)))
    # After an earlier answer, a bare "this" means that answer.
    is_sure = is_sure or (not follows_up and _POINTING.search(text) is not None)
    if not (is_sure or (not has_web and not follows_up and (sums_up or _THE_FILE.search(text)))):
        return []
    meant = [name for name in titles if name in meant or name in named] or list(titles)
    return [] if not (sums_up or compares or explains) or (compares and len(meant) < 2) else meant


def may_mean_a_file(question: str, name: str, title: str) -> bool:
    """Whether anything in it speaks of a file, or is open-ended. Only English is sure not to."""
    text = _spaced(fold(question))
    asked = set(words(text))
    return bool(
        guess_language(question) != "en"
        or _SUMMARY.search(text)
        or _POINTING.search(text)
        or _OPEN_ENDED.search(text)
        or any(map(_A_FILE.fullmatch, asked))
        or _named(asked - _FILLER, {name: title})
    )


def _in_names(question: str) -> set[str]:
    """Words that only look like filler or a kind of file: "US", "Up", "the Paris Agreement"."""
    found = set()
    for sentence in re.split(r"[.!?:] ", question):
        for before, word in pairwise(["", *_spaced(sentence).split()[1:]]):
            if word[0].isupper() and (fold(word) in _FILLER or before.istitle()):
                found.add(fold(word))
    return found - _ALWAYS_CAPITALISED


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text))


def _named(asked: set[str], titles: Mapping[str, str]) -> dict[str, set[str]]:
    """By file, the words that name it. "An overview of Python" does not name "Python tips"."""
    found = {}
    for name, title in titles.items():
        labels = [set(words(one)) - _FILLER for one in (PurePosixPath(name).stem, title)]
        telling = [{word for word in one if not word.isdecimal()} or one for one in labels]
        # "The lease" names "Flat lease", but "Paris" does not name "Paris trip".
        if any(
            one and (one <= asked or any(map(_A_FILE.fullmatch, one & asked))) for one in telling
        ):
            found[name] = asked & set().union(*labels)
    kinds = {frozenset(one) for one in found.values()}
    return {name: own for name, own in found.items() if not any(own < other for other in kinds)}
