"""The one place where a language model is called: metered, bounded, retried and validated."""

import json
import re
from functools import partial
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from pydantic import BaseModel

from core.budget import FEWEST_USEFUL_OUTPUT_TOKENS, Meter, Stage
from core.calls import too_large, wait_for, with_retries
from core.errors import (
    BudgetExhaustedError,
    ModelError,
    ReplyTooLargeError,
    RunCancelledError,
    StorageError,
    UnreadableReplyError,
)
from core.evidence.text import estimate_tokens
from core.models.backend import MOST_INPUT_TOKENS, MOST_OUTPUT_TOKENS, Backend, Profile
from core.models.parsing import parse_reply, strict_schema
from core.models.prompting import Values, render_prompt
from core.models.streams import CUT_OFF, LOOPED, collect, why_ended_early
from core.ports import Room
from core.records.base import content_id
from core.replay import once
from core.settings import Settings

R = TypeVar("R", bound=BaseModel)

FIX_FOR_A_BAD_REPLY = "try a more capable model if this keeps happening"
_TOKENS_PER_MESSAGE = 8
# Instructions and schema of the longest prompt.
_PROMPT_TOKENS = 1300
_ONE_PASSAGE_TOKENS = 480
# No token is this long on average, so a stream past it has ignored its cap.
_MOST_CHARACTERS_PER_TOKEN = 12
# Not words, such as a gene sequence or encoded data: these take a token for every two letters.
_LETTER_RUNS = re.compile(r"[A-Za-z]{20,}")
# Indenting a reply only adds tokens to pay and wait for.
_FOLLOW_THE_SCHEMA = (
    "Reply with JSON that follows this schema:\n{}\n\nWrite it on one line, with no indentation."
)
_TRY_AGAIN = {
    CUT_OFF: "That was too long. Reply again, more briefly, with the JSON object alone.",
    LOOPED: "Reply briefly, saying each thing only once, with the JSON object alone.",
    "was empty": "Reply now, without thinking aloud, with the JSON object alone.",
    "could not be read": "Reply with one JSON object of the required shape, and nothing else.",
}


class Chat:
    def __init__(self, backend: Backend, meter: Meter, settings: Settings) -> None:
        self._backend = backend
        self._settings = settings
        self.meter = meter

    @property
    def small(self) -> bool:
        """Whether the model needs small steps in place of the full prompts."""
        choice = self._settings.research_agent_prompts
        return self._profile.small if choice == "auto" else choice == "small"

    def room(self, stage: Stage, wanted: Room) -> Room:
        """What is wanted, less what the model's context or the token budget cannot hold."""
        tokens_left = self.meter.tokens_left(stage)
        if tokens_left is not None:
            tokens_left = once(f"tokens left for {wanted}", lambda: tokens_left, int)
        limits = [self._profile.context_tokens, tokens_left]
        # Half of what is left: the reply needs the rest.
        fits = min((limit - _PROMPT_TOKENS) // 2 for limit in limits if limit is not None)
        return Room(min(wanted.tokens, max(fits, _ONE_PASSAGE_TOKENS)), wanted.passages)

    def ask(
        self, task: str, reply: type[R], stage: Stage, output_tokens: int, **values: str | None
    ) -> R:
        """Raises UnreadableReplyError once a second try is unusable too."""

        def reply_or_problem(problem: str) -> R | str:
            most = output_tokens * 2 if problem == CUT_OFF else output_tokens
            message = self._send(task, reply, stage, most, values, _TRY_AGAIN.get(problem))
            if reason := why_ended_early(message):
                return reason
            if self._backend.was_cut_off(message):
                return CUT_OFF
            if not message.text.strip():
                return "was empty"
            return parse_reply(self._settings.redact(message.text), reply) or "could not be read"

        problem = ""
        for _ in range(2):
            # Each call is journalled, because a role may make many before it has a result.
            key = content_id(task, problem, *(value or "" for value in values.values()))
            result = once(key, partial(reply_or_problem, problem), reply | str)
            if not isinstance(result, str):
                return result
            problem = result
        cause = f"The reply from {self._backend.name} {problem} twice, at the “{task}” step"
        raise UnreadableReplyError(cause, FIX_FOR_A_BAD_REPLY)

    @property
    def _profile(self) -> Profile:
        return self._backend.profile(partial(self.meter.check, "answering"))

    def _send(
        self,
        task: str,
        reply: type[BaseModel],
        stage: Stage,
        output_tokens: int,
        values: Values,
        reminder: str | None,
    ) -> AIMessage:
        schema = strict_schema(reply)
        shape = json.dumps(schema, separators=(",", ":"), ensure_ascii=False)

        def attempt() -> AIMessage:
            # A small model copies a schema in place of answering; its examples show the shape.
            spell_out = not self.small and not self._backend.shows_schema()
            instructions = _FOLLOW_THE_SCHEMA.format(shape) if spell_out else ""
            messages = render_prompt(task, values, instructions)
            messages += [HumanMessage(reminder)] if reminder else []
            size = sum(_most_tokens(one.text) + _TOKENS_PER_MESSAGE for one in messages)
            size += len(shape) // 3 if self._backend.shows_schema() else 0
            return self._metered(task, schema, messages, stage, size, output_tokens)

        return with_retries(attempt, lambda: self.meter.check(stage))

    def _metered(
        self,
        task: str,
        schema: dict[str, Any],
        messages: list[BaseMessage],
        stage: Stage,
        input_tokens: int,
        output_tokens: int,
    ) -> AIMessage:
        backend, profile = self._backend, self._profile
        space = profile.context_tokens - input_tokens
        if input_tokens > MOST_INPUT_TOKENS or space < min(
            output_tokens, FEWEST_USEFUL_OUTPUT_TOKENS
        ):
            # Servers cut a long prompt silently, and the instructions go first.
            cause = f"The “{task}” step does not fit the context of {backend.name}"
            raise UnreadableReplyError(cause, "shorten the question, or choose a larger model")
        wanted = min(output_tokens + profile.thinking_tokens, space, MOST_OUTPUT_TOKENS)
        reserved = self.meter.reserve(stage, input_tokens, wanted, backend.price)
        # Until the server says otherwise: an abandoned call may be billed in full.
        used, estimated = (input_tokens, reserved.output_tokens), True
        try:
            runnable = backend.bind(task, schema, reserved.output_tokens)
            message = wait_for(
                collect(runnable, messages, reserved.output_tokens * _MOST_CHARACTERS_PER_TOKEN),
                lambda: self.meter.check(stage),
                self._settings.research_agent_reply_seconds,
            )
            if (usage := message.usage_metadata) and usage["input_tokens"]:
                used, estimated = (usage["input_tokens"], usage["output_tokens"]), False
            else:
                written = _most_tokens(message.text) + profile.thinking_tokens
                used = (input_tokens, min(written, reserved.output_tokens))
            return message
        except (BudgetExhaustedError, RunCancelledError, StorageError):
            raise
        except TimeoutError:
            cause = f"{backend.name} did not finish its reply in time"
            fix = "choose a faster model, or raise RESEARCH_AGENT_REPLY_SECONDS"
            raise ModelError(cause, fix) from None
        except Exception as error:  # Client libraries share no base class; the adapter sorts them.
            if _was_turned_away(error):
                used, estimated = (0, 0), False
            if isinstance(error.__cause__ or error, ReplyTooLargeError):
                raise ModelError(*too_large(f"The server of {backend.name}")) from None
            raise backend.explain(error) from None
        finally:
            self.meter.settle(reserved, *used, estimated=estimated)


def _most_tokens(text: str) -> int:
    return estimate_tokens(text) + sum(map(len, _LETTER_RUNS.findall(text))) // 3


def _was_turned_away(error: Exception) -> bool:
    """Only then is a failure free: a reply that broke off or made no sense may be billed."""
    status = getattr(error, "status_code", None)
    # By name, because each client has its own HTTP library.
    never_connected = type(error.__cause__ or error).__name__ in ("ConnectError", "ConnectTimeout")
    return never_connected or (isinstance(status, int) and status >= 400)
