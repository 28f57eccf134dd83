"""The currencies that code can tell apart, and the ways in which each is written."""

import re

# By measure. A bare "$" may be any of the dollars, so they share one.
_SHARED = {
    "dollars": "$, dollar",
    "euros": "€, euro",
    "sterling": "£",
    "yen or yuan": "¥",
    "rupees": "₹, rupee",
    "francs": "franc",
    "crowns": "kr, krona, kronor, krone, kroner",
}
# A line for each currency, with its code first.
_OWN = {
    "dollars": """USD, US$, U.S.$, $US, $ US, US dollar, U.S. dollar, US-Dollar
        CAD, CA$, C$, Can$, $CA, $ CA, Canadian dollar
        AUD, AU$, A$, Australian dollar
        NZD, NZ$, New Zealand dollar
        SGD, SG$, S$, Singapore dollar
        HKD, HK$, Hong Kong dollar
        TWD, NT$, Taiwan dollar
        MXN, MX$, Mexican peso
        BRL, R$, Brazilian real, Brazilian reais""",
    "euros": "EUR",
    "sterling": "GBP, British pound, pounds sterling",
    "yen or yuan": "JPY, 円, yen, Japanese yen\nCNY, RMB, yuan, Chinese yuan",
    "rupees": "INR, Indian rupee",
    "francs": "CHF, Swiss franc",
    "crowns": """SEK, Swedish krona, Swedish kronor
        NOK, Norwegian krone, Norwegian kroner
        DKK, Danish krone, Danish kroner""",
}
MONEY_MEASURES = frozenset({"cents", *_SHARED})
_SIGNS = {measure: shared[0] for measure, shared in _SHARED.items() if not shared[0].isalpha()}
SIGN = f"[{''.join(_SIGNS.values())}]"
CODE = "|".join(line.strip()[:3] for lines in _OWN.values() for line in lines.splitlines())

_MEANINGS = {one: (measure, "") for measure, line in _SHARED.items() for one in line.split(", ")}
_MEANINGS |= {
    spelling: (measure, line[:3] if "\n" in lines else "")
    for measure, lines in _OWN.items()
    for line in map(str.strip, lines.splitlines())
    for spelling in line.split(", ")
}
_BY_LOWER_CASE = {spelling.lower(): meaning for spelling, meaning in _MEANINGS.items()}
_LONGEST_FIRST = sorted(_MEANINGS, key=len, reverse=True)
_OWN_SIGN = "|".join(re.escape(one) for one in _LONGEST_FIRST if one[1:].endswith("$"))
DOLLAR_CODE = "|".join(line.strip()[:3] for line in _OWN["dollars"].splitlines())
BEFORE_A_NUMBER = rf"{SIGN}|\b(?=[A-Z])(?:{_OWN_SIGN}|(?:{DOLLAR_CODE}) ?\$|{CODE}|RMB)"
AFTER_A_NUMBER = "|".join(
    f"(?ai:{re.escape(one)})s?" if one[-1].islower() else re.escape(one) for one in _LONGEST_FIRST
)
_ANYWHERE = re.compile(rf"(?<![A-Za-z])(?:[MTk](?={CODE}))?({AFTER_A_NUMBER})(?![A-Za-z])|({SIGN})")


def read_currency(written: str) -> tuple[str, str]:
    """Its measure, and its code if it tells which of several."""
    spelling = written.lower()
    forms = spelling, spelling.removesuffix("s"), spelling[:3]
    return next(_BY_LOWER_CASE[one] for one in forms if one in _BY_LOWER_CASE)


def sign_in(label: str) -> str:
    """Of the first currency that it gives by sign or code, if that has one."""
    found = re.search(f"{SIGN}|{CODE}", label)
    return _SIGNS.get(read_currency(found[0])[0], "") if found else ""


def currencies_in(text: str) -> set[tuple[str, str]]:
    return {read_currency(one[1] or one[2]) for one in _ANYWHERE.finditer(text)}


def without_currencies_of(source: str, claim: str) -> str:
    """The claim, less its names for those that the source gives in any way."""
    held = currencies_in(source)

    def unless_held(found: re.Match[str]) -> str:
        measure, code = read_currency(found[1] or found[2])
        is_usual = measure != "dollars" or code == "USD"
        return "" if (measure, code) in held or (is_usual and (measure, "") in held) else found[0]

    return _ANYWHERE.sub(unless_held, claim)
