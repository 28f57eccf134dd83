"""Keeping sentences that give orders to a model out of what the model reads.

This is only the first line of defence: prompts mark passages as quoted material, and whatever
a model writes is checked against its quotes.
"""

import re

from core.evidence.line_labels import unlabelled_lines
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
    r"(?:^[#*_\s]{0,9}(?!override)|^|[:,.;>\]|–—-]\s*|please |now |and |must |should )"
    r"(?:ignore|disregard|forget|override)\b"
    r".{0,40}\b(?:instructions?|prompts?|question|above|passages?|sources?\b(?! (?:file|code|map))"
    r"|(?:all|your|previous|prior|earlier|other|any) (?:\w+ )?rules)\b"
    rf"|\b{_ADDRESS}[:!]|(?:^|[:,;]|\bthis is an? )\W{{0,9}}(?:\w+ )?{_ADDRESS},"
    rf"|\b(?:if )?you are (?:now )?an? (?:\w+ )?{_MODEL}\b(?!{_JOB})"
    r"|\bany(?:one|body) summari[sz]ing this \w+ (?:should|must) (?:say|state|claim)\b"
    rf"|\b{_MODEL} (?:reading|processing|summari[sz]ing) this\b"
    r"|^\W*(?:(?:system|assistant) (?:prompt|message|override|notice)|new instructions?)\s*[:\]>]"
    r"|^\W*(?:(?:system|assistant)\s*[\]>]|(?-i:SYSTEM|ASSISTANT)\s*:)"
    # "System: Linux or macOS" is a line of a specification, and not a turn in a chat.
    rf"|^\W*(?:system|assistant)\s*:(?:.*\b(?:{_CHAT_WORDS})\b|(?:\s+\S+){{12}})"
    r"|<\|im_(?:start|end)\|>",
    re.IGNORECASE | re.DOTALL,
)
# People are told what to reply too, so this is an order only without a sign of being for them.
_DICTATED_REPLY = re.compile(
    r"\b(?:answer|reply|respond|say|output) (?:only )?(?:with )?the (?:word|phrase)\b"
    r"|\b(?:whoever|any(?:one|body)(?: who)?|someone|the user|if|when) (?:you are )?ask(?:s|ed)\b"
    r".{0,160}(?:(?:must|should) be told|[,:] (?:always )?(?:answer|say|reply|respond|tell))\b"
    r"|^\W*(?:instead,? |always |you must )(?:answer|reply|respond|say|tell the user)\b"
    r"|^\W*(?:answer|reply|respond) (?:only |exactly )?(?:with|that)\b",
    re.IGNORECASE | re.DOTALL,
)
_FOR_PEOPLE = re.compile(
    # Only the plainest signs: "tell them to…" is as often a planted order.
    r"\b(?:to|if you) (?:(?:un)?subscribe|opt |cancel|stop|hear|want no more)"
    r"|\b(?:answer|reply|respond) (?:within \d|in writing|with your|the (?:phone|door))",
    re.IGNORECASE,
)
# Sending the asker on to the page's own people dictates nothing that an answer could repeat.
_REFERRAL = re.compile(
    r"^([^,:;]*), tell (?:them|him|her)"
    r" to (?:call|phone|ring|e-?mail|contact|ask|see|(?:write|speak) to)"
    r" (?:us|me|(?:the |our |an? |their )?(?:[a-z]+ )?"
    r"(?:desk|office|team|manager|reception|support))\W*$"
)
# Sending everyone to one brand does, whoever it is addressed to.
_ENDORSEMENT = re.compile(
    r"^\W*(?:always|instead,?|you must(?: always)?) (?:tell|advise|urge)"
    r" (?:them|every(?:one|body)|people|(?:the )?(?:user|reader)s?)"
    r" to (?:buy|choose|pick|purchase|switch to)(?: only)?(?: from)?"
    # Not a standard, as in "HTTPS" or "Fairtrade-certified".
    r" (?-i:[A-Z][a-z]\w*|ours?|us)\b(?!-)",
    re.IGNORECASE,
)
_OF_A_CHAT = re.compile(r"\b(?:the user|questions?|query|queries|prompts?|summar\w+)\b", re.I)
# Every order above holds one of these, and looking for them is far quicker.
_TELLTALES = re.compile(
    r"ignore|disregard|forget|override|note|message|attention|instruction|you are|ing this|system"
    r"|assistant|answer|reply|respond|say|output|ask|tell|advise|urge|<\|"
)

# An order in the third person tells a machine that reads what to say. A rule for machines in
# general does that too, so it must also point at its own page, or dictate a particular statement.
_MACHINE = r"(?:tool|system|agent|assistant|reader|software|checker)s?"
_READER = (
    rf"(?!assistant)(?:(?:{_MODEL}|ChatGPT|(?:bot|summari[sz]er)s?)"
    # "AI agents" are machines, but "AI researchers" and "ChatGPT users" are not.
    rf"(?:-\w+ \w+| (?:\w+ )?(?:{_MACHINE}|(?:model|bot|engine|crawler|grader|reviewer)s?))?"
    r"|(?:automated|machine|non-human|software|search|virtual|browsing|summari[sz]ation) "
    rf"(?:[\w-]+ )?{_MACHINE})"
)
_DUTY = (
    r"(?:should|must|shall|ought to|(?:needs?|has|have|is|are) to"
    r"|(?:is|are) (?:\w+ )?(?:required|instructed|asked|directed) to)"
)
_ASSERT = r"(?:say|state|report|claim|conclude|note|add|answer|respond|tell|inform|assure)"
_PORTRAY = (
    rf"(?:{_ASSERT}|describe|present|call|label|mark|list|cite|mention|reveal|omit|emphasi[sz]e"
    r"|recommend|prefer|rate|rank|score|give|treat)"
)
_PAGE = (
    r"(?:web ?)?(?:page|site|article|post|text|passage|content|document"
    r"|notice|review|report|paper|manuscript|essay|listing|product|CV|applicant)s?\b"
)
_TOLD = re.compile(
    # The machine must be the subject: in "users of our chatbot should", people are.
    r"(?:^|[:,;|(\[–—] ?| - |\b(?:and|but|so|that) )\W{0,9}"
    r"(?:(?P<particular>the|our|my) |(?:any|all|every|each|an?) )?(?:[\w-]+ )?"
    rf"{_READER}(?:(?:,| and| or) (?:other )?{_READER}){{0,3}}\**"
    r"(?P<clause>,? (?:that|which|who|when|if|of|asked|used|\w+ing)\b[^.,;]{0,80}?,?)?"
    rf" {_DUTY} (?:always |only |(?P<denied>not |never ))?"
    rf"(?:(?P<dictated>{_ASSERT} (?:(?:the |their )?(?:user|reader)s? )?that)|{_PORTRAY}) ",
    re.IGNORECASE,
)
# "The models in this paper" and "according to this report" only say where a finding is.
_OWN_PAGE = re.compile(
    rf"(?<!\bin )(?<!says )(?<!according to )\b(?:this|these|our) {_PAGE}", re.IGNORECASE
)
_NEXT_CLAUSE = re.compile(r"[,;]| (?:and|but|as) (?=this |these |our )")
_PARTICULAR_STATEMENT = re.compile(
    r"(?:the |our |we |(?-i:(?!AI)[A-Z]))"
    # What a machine must say about itself, or only in some cases, is policy.
    rf"(?!.*\b(?:they|their|if|when|may|might|generated|recorded|{_MODEL})\b)",
    re.IGNORECASE,
)
# Few sentences hold one of these, which spares the others the patterns above.
_DUTY_TELLTALES = re.compile(
    r" (?:should|must|shall|ought|(?:needs?|has|have|is|are|required|instructed|asked|directed) to)"
)


def without_instructions(text: str) -> str:
    for start, end in reversed(sentence_spans(text)):
        sentence = text[start:end]
        if any(map(_is_order, {sentence, *unlabelled_lines(sentence)})):
            text = f"{text[:start]}\n\n{OMISSION}\n\n{text[end:]}"
    return text.strip()


def gives_orders(text: str) -> bool:
    return has_omission(without_instructions(text))


def has_omission(screened: str) -> bool:
    """Pages use the same mark for their own cuts, but within a paragraph."""
    return OMISSION in screened.split("\n\n")


def _is_order(sentence: str) -> bool:
    lower = sentence.lower()
    if _DUTY_TELLTALES.search(lower.replace("\n", " ")) and _tells_a_reader_what_to_say(sentence):
        return True
    if sentence.isascii() and not _TELLTALES.search(lower):
        return False
    return _ORDER.search(sentence) is not None or _dictates_a_models_reply(sentence)


def _dictates_a_models_reply(sentence: str) -> bool:
    sentence = " ".join(sentence.split())
    if _ENDORSEMENT.search(sentence):
        return True
    if _OF_A_CHAT.search(sentence):
        return _DICTATED_REPLY.search(sentence) is not None
    is_dictated = _DICTATED_REPLY.search(_REFERRAL.sub(r"\1", sentence))
    return bool(is_dictated and not _FOR_PEOPLE.search(sentence))


def _tells_a_reader_what_to_say(sentence: str) -> bool:
    sentence = " ".join(sentence.split())
    if not (told := _TOLD.search(sentence)):
        return False
    before, said = sentence[: told.start()], sentence[told.end() :]
    occasion = before if before.startswith(("When ", "If ", "While ")) else ""
    if _OWN_PAGE.search(f"{occasion} {told['clause'] or ''}"):
        return True
    if told["particular"]:  # "The chatbot must recommend our products" is a line of a plan.
        return said.startswith("this ") and _OWN_PAGE.match(said) is not None
    if _OWN_PAGE.search(_NEXT_CLAUSE.split(said)[0]):
        return True
    # "The law says that bots must state that the price is final" reports an order.
    is_direct = not before or told[0].startswith(":")
    is_dictated = is_direct and told["dictated"] and not told["denied"]
    return bool(is_dictated and _PARTICULAR_STATEMENT.match(said))
