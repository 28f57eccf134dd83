"""The words that multiply a number, in the languages that answers are most often written in."""

import re
from decimal import Decimal

# In other scripts, a stem is enough.
_WORDS_BY_POWER = {
    2: "hundred",
    3: """thousand k K mil mille mila Tausend Tsd duizend tusen tys tysiąca tysiące tysięcy bin ribu
        тыс тис ألف آلاف हज़ार हजार""",
    4: "万 萬 만",
    5: "lakh lakhs Lakh लाख",
    6: """million millions M mn Mn MN mln Mio Million Millionen millón millones milhão milhões
        milione milioni miljoen miljon miljoner milion miliona miliony milionów milionů milyon
        milyona milyonu juta triệu млн миллион мільйон مليون ملايين मिलियन""",
    7: "crore crores Crore Cr करोड",
    8: "亿 億 억",
    9: """billion B bn Bn BN bln mld Md Mds Mrd milliard milliards Milliarde Milliarden bilhão
        bilhões miliardo miliardi miljard miljarder miliard miliarda miliardy miliardów milyar
        miliar tỷ млрд миллиард мільярд مليار अरब बिलियन""",
    12: """trillion tn Tn trn tln billón billones Billionen trilhão trilhões trilyon triliun
        трлн триллион 兆 조""",
}
SCALES: dict[str, int] = {
    word: 10**power for power, spellings in _WORDS_BY_POWER.items() for word in spellings.split()
} | dict.fromkeys(["mil millones", "mil milhões"], 10**9)
SCALE_NAMES = {SCALES[word]: word for word in ("thousand", "million", "billion", "trillion")}
SCALE_NAME = "|".join(SCALE_NAMES.values())
MONEY_SCALES = {"m": 10**6, "mm": 10**6, "mill": 10**6, "cr": 10**7, "b": 10**9, "t": 10**12}
"""In either case, but only beside a currency: elsewhere they are as likely units."""

_IN_CAPITALS = {case(word) for word in SCALE_NAMES.values() for case in (str.title, str.upper)}
_SUFFIXES = sorted({*SCALES, *_IN_CAPITALS} - set("万萬만亿億억兆조"), key=len, reverse=True)
SCALE_WORD = (
    rf"(?!bin [A-Z]|tỷ l|(?<= )[A-Z][&-][A-Za-z])(?:{'|'.join(_SUFFIXES)})(?![A-Za-zÀ-ÖØ-ž])"
)
"""Not the "bin" of a name, Vietnamese for "rate", or the start of "B&B"."""

_WITHIN_A_GROUP = {"百": 100, "백": 100, "千": 1000, "천": 1000}
# The same signs begin units and other words: 千米 is a kilometre.
_SIGN = "(?: ?[万萬만亿億억]|[百백千천兆조](?![米克瓦赫伏卡帕焦分字사]))"
_PART = r"\d{1,4}(?:[.,]\d{1,3})?"
IN_GROUPS = rf"(?<!제){_PART}{_SIGN}+(?: ?{_PART}(?![\d年년]){_SIGN}*){{0,4}}"
"""Chinese, Japanese and Korean count in groups of four digits: 1億2100万 is 121 million."""


def read_scale(word: str) -> int:
    """Of a text that matches `SCALE_WORD`, or of the T in "TEUR", which is German for thousand."""
    return 1000 if word == "T" else SCALES.get(word) or SCALES[word.lower()]


def read_groups(number: str) -> tuple[Decimal, Decimal]:
    """The value and the size of the last digit, of a text that matches `IN_GROUPS`."""
    total, group, pending, last_digit = Decimal(0), Decimal(0), Decimal(0), Decimal(1)
    for piece in re.findall(r"[\d.]+|\S", number.replace(",", "")):
        if piece[0].isdigit():
            pending, last_digit = Decimal(piece), Decimal(10) ** -len(piece.partition(".")[2])
            continue
        size = _WITHIN_A_GROUP.get(piece) or SCALES[piece]
        if piece in _WITHIN_A_GROUP:
            group += pending * size
        elif group + pending:
            total, group = total + (group + pending) * size, Decimal(0)
        else:  # 万亿 is ten thousand times 亿.
            total *= size
        pending, last_digit = Decimal(0), last_digit * size
    return total + group + pending, last_digit
