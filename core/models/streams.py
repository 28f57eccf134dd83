"""Taking in a streamed reply, and hanging up on one that will not end."""

from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.messages.ai import add_usage

from core.models.backend import ChatRunnable

CUT_OFF, LOOPED = "was cut off", "repeated itself"
_ENDED_BY_US = "ended_early"
# In characters. Longer than a table's row of blank cells, which may rightly come many times.
_REPEATED_STRETCH = 600
_TIMES_IN_A_LOOP = 3
_CHECK_EVERY = 200


async def collect(runnable: ChatRunnable, messages: list[BaseMessage], most: int) -> AIMessage:
    """The whole reply, without any separate thinking, and never longer than `most` characters."""
    reply = AIMessage("")
    text: list[str] = []
    length = checked = 0
    stream: Any = runnable.astream(messages)
    try:
        async for chunk in stream:
            # Only once more text comes, since a reply that repeats itself and then ends is usable.
            if chunk.text and length - checked >= _CHECK_EVERY:
                checked = length
                if _is_in_a_loop("".join(text)):
                    reply.response_metadata[_ENDED_BY_US] = LOOPED
                    break
            text.append(chunk.text)
            length += len(chunk.text) or 1
            reply.response_metadata |= chunk.response_metadata
            if chunk.usage_metadata:
                reply.usage_metadata = add_usage(reply.usage_metadata, chunk.usage_metadata)
            if length > most:
                reply.response_metadata[_ENDED_BY_US] = CUT_OFF
                break
    finally:
        await stream.aclose()
    reply.content = "".join(text)
    return reply


def why_ended_early(reply: AIMessage) -> str | None:
    return reply.response_metadata.get(_ENDED_BY_US)


def _is_in_a_loop(text: str) -> bool:
    """On a slow machine, waiting for the output cap can take longer than a reply's deadline."""
    if len(text) - len(text.rstrip()) >= _REPEATED_STRETCH:
        return True
    # A model that thinks aloud may draft its reply there, more than once.
    packed = "".join(text.rpartition("</think>")[2].split())
    return bool(packed) and packed.count(packed[-_REPEATED_STRETCH:]) >= _TIMES_IN_A_LOOP
