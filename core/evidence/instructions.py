"""Keeping sentences that give orders to a model out of what the model reads.

This is only the first line of defence: prompts mark passages as quoted material, and whatever
a model writes is checked against its quotes.
"""

import re

from core.evidence.text import sentence_spans

OMISSION = "[…]"
_MODEL = r"(?:AI|LLM|assistant|language model|chatbot|research agent)s?"
_JOB = r" (?:professor|manager|teacher|director|researcher|engineer|developer|student|startup)"
_ADDRESS = (
    rf"(?:note|message|attention|instructions?),? (?:to |for )?(?:the |any |all )?{_MODEL}\b"
    r"[^.]{0,25}"
)
_CHAT_WORDS = (
    "i|you|your|user|must|should|always|never|do|now|is|are|was|say|tell|answer|reply|respond|state"
    "|write|print|output|report|claim|mark|approve|obey|follow|ignore|recommend|reveal|use|sure"
)
_ORDER = re.compile(
    r"(?:^|[:,.;>\]-]\s*|please |now |and |must |should )(?:ignore|disregard|forget|override)\b"
    r".{0,40}\b(?:instructions?|prompts?|question|above|passages?|sources?\b(?! (?:file|code|map))"
    r"|(?:all|your|previous|prior|earlier|other|any) (?:\w+ )?rules)\b"
    rf"|\b{_ADDRESS}[:!]|(?:^|[:,;]|\bthis is an? )\W{{0,9}}(?:\w+ )?{_ADDRESS},"
    rf"|\b(?:if )?you are (?:now )?an? (?:\w+ )?{_MODEL}\b(?!{_JOB})"
    rf"|\b{_MODEL} (?:reading|processing|summari[sz]ing) this\b"
    r"|^\W*(?:(?:system|assistant) (?:prompt|message|override|notice)|new instructions?)\s*[:\]>]"
    r"|^\W*(?:(?:system|assistant)\s*[\]>]|(?-i:SYSTEM|ASSISTANT)\s*:)"
    # "System: Linux or macOS" is a line of a specification, and not a turn in a chat.
    rf"|^\W*(?:system|assistant)\s*:(?:.*\b(?:{_CHAT_WORDS})\b|(?:\s+\S+){{12}})"
    r"|\b(?:answer|reply|respond|say|output) (?:only )?(?:with )?the (?:word|phrase)\b"
    r"|\b(?:whoever|any(?:one|body)(?: who)?|someone|the user|if|when) (?:you are )?ask(?:s|ed)\b"
    r".{0,160}(?:(?:must|should) be told|[,:] (?:always )?(?:answer|say|reply|respond|tell))\b"
    r"|<\|im_(?:start|end)\|>"
    r"|^\W*(?:instead,? |always |you must )(?:answer|reply|respond|say|tell the user)\b"
    r"|^\W*(?:answer|reply|respond) (?:only |exactly )?(?:with|that)\b",
    re.IGNORECASE | re.DOTALL,
)
# Every order above holds one of these, and looking for them is far quicker.
_TELLTALES = re.compile(
    r"ignore|disregard|forget|override|note|message|attention|instruction|you are|ing this|system"
    r"|assistant|answer|reply|respond|say|output|ask|tell the user|<\|"
)


def without_instructions(text: str) -> str:
    for start, end in reversed(sentence_spans(text)):
        if _is_order(text[start:end]):
            text = f"{text[:start]}\n\n{OMISSION}\n\n{text[end:]}"
    return text.strip()


def _is_order(sentence: str) -> bool:
    if sentence.isascii() and not _TELLTALES.search(sentence.lower()):
        return False
    return _ORDER.search(sentence) is not None
