"""Who plays each role in a run: a named model, a caller's chat model, or a caller's function."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.language_models import BaseChatModel

from core.budget import Meter, Stage
from core.models import capable, filling, small, writing
from core.models.backend import Backend
from core.models.catalog import BUILTIN, open_backend
from core.models.chat import Chat
from core.models.custom import CustomBackend
from core.models.extractive.in_run import ReadingModel
from core.models.stepwise import checking, judging, planner, reader, single_rows
from core.ports import Roles, Room
from core.records.options import OWN_PREFIX, ROLE_NAMES, RoleName, RunSettings
from core.records.roles import Reading, ReadRequest, RestateRequest
from core.settings import Settings

Play = Callable[[Any], Any]
RolePart = str | BaseChatModel | Play

# Code reads no prompt, so only the number of passages is worth limiting.
_CODE_ROOM = Room(tokens=50_000, passages=4, rereads=True, whole_tables=True)
# One search has to turn up every link of a question that no rule could split.
_BUILTIN_ROOM = replace(_CODE_ROOM, passages_alone=single_rows.MOST_FOUND)
_CODE_DATA_ROOM = Room(tokens=10**7, passages=10**4)
_BUILTIN: dict[RoleName, Play] = {
    "writer": partial(judging.write, states_answer=False),
    "checker": checking.check,
    "critic": judging.critique,
}
_CAPABLE: dict[RoleName, Callable[[Chat, Any], Any]] = {
    "planner": capable.plan,
    "writer": writing.write,
    "checker": capable.check,
    "critic": capable.critique,
}
_SMALL: dict[RoleName, Callable[[Chat, Any], Any]] = {
    "planner": lambda chat, request: planner.plan(
        request, most_new_steps=1, doubts_links=True, crosses=True
    ),
    "writer": lambda chat, request: judging.write(request, states_answer=True),
    "checker": small.check,
    "critic": lambda chat, request: judging.critique(request),
}
_STAGES: dict[RoleName, Stage] = {"planner": "planning", "reader": "researching"}


def part_name(part: RolePart) -> str:
    if isinstance(part, str):
        return part
    return f"{OWN_PREFIX}{getattr(part, '__name__', type(part).__name__)}"


class Cast:
    """One per run, so that what a back end learns about its server lasts for the run."""

    def __init__(
        self,
        settings: Settings,
        run: RunSettings,
        model: BaseChatModel | None = None,
        parts: Mapping[RoleName, RolePart] | None = None,
    ) -> None:
        self._settings = settings
        self._backends: dict[RoleName, Backend] = {}
        self._functions: dict[RoleName, Play] = {}
        self._quoting: set[RoleName] = set()
        opened: dict[str, Backend] = {}
        for role in ROLE_NAMES:
            part = (parts or {}).get(role) or run.role_models.get(role) or model or run.model
            if isinstance(part, BaseChatModel):
                self._backends[role] = CustomBackend(part_name(part), part, settings)
            elif part == BUILTIN:
                self._quoting.add(role)
            elif isinstance(part, str):
                opened[part] = opened.get(part) or open_backend(part, settings)
                self._backends[role] = opened[part]
            else:
                self._functions[role] = part

    def roles(self, meter: Meter) -> Roles:
        name = self._settings.research_agent_reading_model
        pointer = ReadingModel(name, meter.check) if name else None
        builtin: dict[RoleName, Play] = {
            **_BUILTIN,
            "planner": partial(planner.plan, most_new_steps=2, crosses=pointer is not None),
            "reader": partial(reader.read, model=None, pointer=pointer),
        }
        plays = {role: builtin[role] for role in self._quoting} | self._functions
        room = replace(_BUILTIN_ROOM, rereads=pointer is not None)
        rooms: dict[RoleName, Callable[[], Room]] = dict.fromkeys(self._quoting, lambda: room)
        chats = {role: Chat(one, meter, self._settings) for role, one in self._backends.items()}
        for role, chat in chats.items():
            is_reader = role == "reader"
            plays[role] = partial(_read, chat, pointer) if is_reader else partial(_play, chat, role)
            rooms[role] = partial(_room, chat, role)
        roles = Roles(
            plays["planner"],
            plays["reader"],
            plays["writer"],
            plays["checker"],
            plays["critic"],
            rooms,
        )
        if planning := chats.get("planner"):
            restater = partial(_restate, planning)
            roles = replace(roles, restater=restater, plans_calls=lambda: not planning.small)
        elif "planner" in self._quoting:
            roles = replace(roles, plans_calls=lambda: False)
        if checker := chats.get("checker"):
            roles = replace(roles, filler=partial(filling.fill, checker))
        if reading := chats.get("reader"):
            roles = replace(roles, data_room=partial(_data_room, reading))
        elif "reader" in self._quoting:
            roles = replace(roles, data_room=lambda: _CODE_DATA_ROOM)
        return roles


def _read(chat: Chat, pointer: ReadingModel | None, request: ReadRequest) -> Reading:
    if chat.small:
        return reader.read(request, small.SmallSteps(chat), pointer)
    return capable.read(chat, request)


def _restate(chat: Chat, request: RestateRequest) -> str:
    return "" if chat.small else capable.restate(chat, request)


def _data_room(chat: Chat) -> Room:
    # In small steps code does the comparing, so it needs every value's passage and no prompt.
    return _CODE_DATA_ROOM if chat.small else chat.room("researching", capable.DATA_ROOM)


def _play(chat: Chat, role: RoleName, request: Any) -> Any:
    return (_SMALL if chat.small else _CAPABLE)[role](chat, request)


def _room(chat: Chat, role: RoleName) -> Room:
    if chat.small:
        return _CODE_ROOM
    return chat.room(_STAGES.get(role, "answering"), capable.ROOMS[role])
