"""Other ways to write what a source says, so that a faithful rewording is not vetoed."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from unicodedata import numeric

from core.evidence.currencies import SIGN
from core.evidence.language import guess_language
from core.evidence.names import MONTH_NAME, MONTHS
from core.evidence.numerals import read_whole
from core.evidence.scales import SCALE_NAME
from core.evidence.text import fold

_SAME_NAME = [
    pair.split("=")
    for pair in """AI=artificial intelligence;ML=machine learning;LLM=language model
    ;API=programming interface;Postgres=PostgreSQL;Q1=first quarter;Q2=second quarter
    ;Q3=third quarter;Q4=fourth quarter;Sept=September;France=French;Germany=German;Wales=Welsh
    ;Netherlands=Dutch;Switzerland=Swiss;Denmark=Danish=Dane;Poland=Polish;Ireland=Irish
    ;Norway=Norwegian;Sweden=Swedish=Swede;Finland=Finnish;Portugal=Portuguese;Belgium=Belgian
    ;Greece=Greek;Spain=Spanish=Spaniard;Scotland=Scottish=Scotsman;Britain=British=Briton
    ;World War I=First World War=Great War;World War II=Second World War=WWII
    ;COVID-19=coronavirus=Coronavirus;Soviet Union=USSR;Oscar=Academy Award
    ;TV=television;RAM=memory;H1=first half;H2=second half;VRAM=video memory;OT=overtime
    ;YoY=year over year=year on year=a year earlier=the year before=previous year=prior year
    ;QoQ=quarter over quarter;CEO=chief executive;CFO=chief financial officer=finance director
    ;EPS=per share=per diluted share;SSO=single sign on;EV=electric vehicle=electric car
    ;GP=general practitioner;HR=human resources;HQ=headquarters=headquartered;PM=prime minister
    ;MP=member of parliament;ID=identification=identity card;IT=information technology
    ;OS=operating system;UI=user interface;2FA=two factor;PC=personal computer
    ;ATM=cash machine;SD=standard deviation;CI=confidence interval
    ;EU=European Union;EBITDA=earnings before interest""".split(";")  # noqa: SIM905
]
_TWO_TO_TWELVE = {
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
    "de": "zwei drei vier funf sechs sieben acht neun zehn elf zwolf",
    "it": "due tre quattro cinque sei sette otto nove dieci undici dodici",
    "pt": "dois tres quatro cinco seis sete oito nove dez onze doze",
    "nl": "twee drie vier vijf zes zeven acht negen tien elf twaalf",
}
_TWENTY_TO_NINETY = {
    "es": "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
    "fr": "vingt trente quarante cinquante soixante",
    "de": "zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig",
    "it": "venti trenta quaranta cinquanta sessanta settanta ottanta novanta",
    "pt": "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa",
    "nl": "twintig dertig veertig vijftig zestig zeventig tachtig negentig",
}
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_SHORT_DAYS = re.compile(
    r"\b(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun(?! (?!from|and|to)[A-Za-z]{3}))\b"
)
_SPANS_OF_DAYS = {"weekend": "Saturday to Sunday", "weekday": "Monday to Friday"}
_MOVES_A_DATE = re.compile(r"\b(?:mov|postpon|delay|chang|shift|reschedul|push|brought|put)\w* ")
_SIGNS = {"°C": "Celsius", "°F": "Fahrenheit"}
_FEW = "(?a:one|two|three|four|five|six|seven|eight|nine|ten)"
_HOUR = rf"{_FEW}|eleven|twelve|\d\d?"
_FRACTION = (
    rf"(?<!first )(?<!last )\b(a|{_FEW})[ -](?a:(third|quarter|fifth|tenth))s? "
    r"(?:of (?!an? |\d)|(?:said|say|were|are|have|had|did|do)\b)"
)
_NUMBER = r"(?<![\d.,])\d[\d,]{0,20}(?:\.\d{1,9})?"
_ABOVE = "exceed(?:s|ed|ing)?|topped|surpassed|in excess of|más de|plus de|mehr als|più di|mais de"
_BELOW = "within|menos de|moins de|weniger als|meno di"
_LONG_NAME = re.compile(r"\b(?!The )[A-Z][a-z]+(?: (?:(?:and|&|for|of|on) )?[A-Z][a-z]+){2,6}")
_NUMERIC_DATE = re.compile(r"\b(\d\d?)[/.](\d\d?)[/.]\d{4}\b|\b\d{4}[/.年년] ?(\d\d?)[/.月월]")

_Respelling = str | Callable[[re.Match[str]], str]
_FIGURES: list[tuple[str, _Respelling]] = [
    (rf"({_NUMBER}) ?(?:/|out of) ?100\b", r"\1%"),
    (r"\b(\d+)[ -]years?[ -]old\b", r"\1"),
    (
        rf"\b(over |more than )?({_FEW}) decades\b",
        lambda m: f"{m[1] or ''}{read_whole(m[2])}0 years",
    ),
    (r"\b(\d+)€(\d\d)\b", r"€\1.\2"),
    (r"(\d(?:\.\d+)?) ?[x×] ?10\^(\d\d?)\b", lambda m: f"{Decimal(m[1]).scaleb(int(m[2])):f}"),
    (r"\btwice\b", "2 times"),
    (r"\b(for|over|more than) a decade\b(?! and)", r"\1 10 years"),
    (rf"({SIGN})\(({_NUMBER})\)( (?:{SCALE_NAME}))?", r"\1\2\3"),
    (r"\b(?:FY ?['’]?(?:20)?|[1-4]Q|Q[1-4] ?['’])(\d\d)\b", r"20\1"),
    (rf"\b({_FEW}) (?:in|out of) ({_FEW})\b", lambda m: _share(m[1], m[2])),
    (_FRACTION, lambda m: _share(m[1], m[2])),
    (r"\bv(\d+(?:\.\d+)+)", r"\1"),
    (r"\b\d\d?[ -](?-i:[A-Z][a-z]{2})[ -](\d\d)\b(?![:,.]\d)", r"19\1, 20\1"),
    (rf"\bhalf past ({_HOUR})\b", lambda m: f"{read_whole(m[1])}:30"),
    (rf"\bquarter past ({_HOUR})\b", lambda m: f"{read_whole(m[1])}:15"),
    (r"(?<=[令平])([和成])(\d\d?)年", lambda m: str(int(m[2]) + (2018 if m[1] == "和" else 1988))),
    (r"(?<![十百千万])([一二三四五六七八九])[回度日年人名件つ]", lambda m: f"{numeric(m[1]):.0f}"),
    (r"(?<!first )(?<!second )\bhalf (?:of|is|are)\b|\b(?:by|in) half\b", "50%"),
    (r"\bhalf an? year\b", "6 months"),
    (r"\bfortnight(?:ly)?\b", "2 weeks"),
    (rf"(?:{_FEW})[ -](third|\w+th)s\b", r"\1"),
    (r"\bby (a) (third|quarter|fifth|tenth)\b(?! of| point)", lambda m: _share(m[1], m[2])),
    (r"\bquarter[ -](?:of a )?(?:percentage[ -])?point\b", "0.25%"),
    (r"\bhalf[ -](?:a )?(?:percentage[ -])?point\b", "0.5%"),
    (r"\ba?round[ -]the[ -]clock\b", "24/7"),
    (r"(?<![\d.])(\d+\.\d+)\.\d", r"\1"),
    (r"\b(1\d|20)(\d\d)[-–](\d\d)\b(?!-)", lambda m: m[1] + max(m[2], m[3])),
    (rf"({SIGN}?{_NUMBER}(?: ?(?:{SCALE_NAME}|[kmb%]))?)\+", r"more than \1"),
    (rf"(?:>|\b(?:{_ABOVE})) ?({SIGN}?{_NUMBER} ?[\w%]*)", r"more than \1"),
    (rf"(?:<|\b(?:{_BELOW})) ?({SIGN}?{_NUMBER} ?[\w%]*)", r"less than \1"),
]


def other_figures(source: str) -> str:
    """The source's figures as a writer might put them: "1932-38" also says 1938."""
    respelled = (
        match.expand(respelling) if isinstance(respelling, str) else respelling(match)
        for pattern, respelling in _FIGURES
        for match in re.finditer(pattern, source, re.IGNORECASE)
    )
    return "\n\n".join([*respelled, *_small_numbers_in_words(source)])


def _small_numbers_in_words(source: str) -> Iterator[str]:
    """In a source that is not English: “dos mil” is “2 mil”."""
    folded, language = fold(source), guess_language(source)
    tens = zip(range(20, 100, 10), _TWENTY_TO_NINETY.get(language, "").split(), strict=False)
    for number, word in [*enumerate(_TWO_TO_TWELVE.get(language, "").split(), 2), *tens]:
        for scale in re.findall(rf"(?<![\w-]){word}\b(?!-| (?:cent|cien))( mil\w*)?", folded):
            yield f"{number}{scale}"


def other_names(source: str) -> str:
    """Names that the source gives in another form: "19/03/1932" also says March."""
    names = [name for sign, name in _SIGNS.items() if sign in source]
    lowered = source.lower().replace("-", " ")
    for pair in _SAME_NAME:
        spellings = [one.strip() for one in pair]
        # A title may capitalise "third quarter", but "ai" is not AI.
        patterns = (
            f"(?i:{one.replace(' ', '[ -]')})" if one.islower() else one for one in spellings
        )
        if any(one in source or one in lowered for one in spellings) and re.search(
            rf"\b(?:{'|'.join(patterns)})s?\b", source
        ):
            names += spellings
    names += ["".join(re.findall("[A-Z]", name)) for name in _LONG_NAME.findall(source)]
    return "\n\n".join([*names, *_numbered_months(source), *_days_and_months_between(source)])


def _days_and_months_between(source: str) -> Iterator[str]:
    """ "June through August" also says July, and "at weekends" Saturday."""
    if _MOVES_A_DATE.search(source):  # "Moved from March to May" has no April.
        return
    source = _SHORT_DAYS.sub(lambda short: next(d for d in DAYS if d[:3] == short[0][:3]), source)
    yield from (day for day in DAYS if day in source)
    for word, span in _SPANS_OF_DAYS.items():
        source += f" {span}" if re.search(word, source, re.IGNORECASE) else ""
    for cycle in (DAYS, MONTH_NAME.split("|")):
        name = "|".join(cycle)
        between = r"s? ?(?:[-–]|to|through|until) ?"
        for first, last in re.findall(rf"({name}){between}({name})", source):
            start = cycle.index(first)
            onward = cycle[start:] + cycle[:start]
            yield from onward[: onward.index(last) + 1]


def _numbered_months(source: str) -> Iterator[str]:
    # Countries differ on whether the day or the month comes first.
    for date in _NUMERIC_DATE.findall(source):
        yield from (MONTHS[int(part) - 1].title() for part in date if part and 0 < int(part) <= 12)


def _share(part: str, whole: str) -> str:
    count = 1 if part.lower() == "a" else read_whole(part)
    return f"{100 * count / (4 if whole.lower() == 'quarter' else read_whole(whole)):.2f}%"
