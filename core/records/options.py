"""What a run is asked to use and may spend."""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, ConfigDict, Field, ValidationError

from core.errors import InvalidInputError
from core.records.base import Record

Depth = Literal["minimal", "standard", "deep"]
Length = Literal["auto", "brief", "report"]
RoleName = Literal["planner", "reader", "writer", "checker", "critic"]
ROLE_NAMES: tuple[RoleName, ...] = get_args(RoleName)
OWN_PREFIX = "custom:"
"""Starts the name of a part that a caller passed in, which a stored run cannot open again."""
Recency = Literal["day", "week", "month", "year"]
RECENCY_DAYS: dict[Recency, int] = {"day": 1, "week": 7, "month": 31, "year": 366}

MAX_QUESTION_CHARACTERS = 4000

# name: (plain words, lowest, highest)
LIMIT_RANGES: dict[str, tuple[str, float, float]] = {
    "max_iterations": ("Search passes", 1, 10),
    "max_plan_revisions": ("Second tries", 0, 10),
    "max_branches": ("Plans to weigh", 1, 5),
    "max_model_calls": ("Model calls", 1, 1000),
    "max_searches": ("Searches", 1, 1000),
    "max_tool_calls": ("Tool calls", 1, 1000),
    "max_computations": ("Calculations", 0, 1000),
    "max_tokens": ("Tokens", 1, 50_000_000),
    "max_cost": ("Dollars", 0, 1000),
    "max_seconds": ("Seconds", 1, 86_400),
    "quality_threshold": ("Score to pass", 0, 1),
}

DEPTH_PRESETS: dict[Depth, dict[str, int]] = {
    "minimal": {
        "max_iterations": 1,
        "max_plan_revisions": 0,
        "max_branches": 1,
        "max_model_calls": 15,
        "max_searches": 8,
        "max_tool_calls": 16,
    },
    "standard": {
        "max_iterations": 3,
        "max_plan_revisions": 2,
        "max_branches": 1,
        "max_model_calls": 60,
        "max_searches": 40,
        "max_tool_calls": 40,
    },
    "deep": {
        "max_iterations": 4,
        "max_plan_revisions": 3,
        "max_branches": 3,
        "max_model_calls": 120,
        "max_searches": 80,
        "max_tool_calls": 80,
    },
}


def _in_range(name: str) -> Any:
    _, lowest, highest = LIMIT_RANGES[name]
    return Field(ge=lowest, le=highest, allow_inf_nan=False)


def _site(typed: str) -> str:
    """The bare host, since people paste whole addresses."""
    host = re.split(
        r"[/:?#]", re.sub(r"^(https?://|site:)?(www\.|\*?\.)?", "", typed.strip().lower())
    )[0]
    with suppress(UnicodeError):
        if re.fullmatch(r"[a-z0-9.-]+", host := host.encode("idna").decode()):
            return host.rstrip(".")
    raise InvalidInputError(f"{typed!r} is not a site", "write one name, such as example.org")


class RunSettings(Record):
    """The models, sources and limits of one run. A limit that is None does not apply."""

    model: str = "builtin"
    role_models: dict[RoleName, str] = {}
    sources: list[str] = []
    docs: list[str] = []
    sites: list[str] = []
    exclude_sites: list[str] = []
    recency: Recency | None = None
    depth: Depth = "standard"
    length: Length = "auto"
    computation: bool = True
    review_plan: bool = False
    max_iterations: int = 3
    max_plan_revisions: int = 2
    max_branches: int = 1
    max_model_calls: int = 60
    max_searches: int = 40
    max_tool_calls: int = 40
    max_computations: int = 60
    max_tokens: int | None = None
    max_cost: float | None = None
    max_seconds: float | None = None
    quality_threshold: float = 0.7
    version: str = ""
    prompts_hash: str = ""


class RunOptions(Record):
    """What someone asked for. Whatever is left out comes from `depth` or from the machine."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str | None = None
    role_models: dict[RoleName, str] = {}
    search: list[str] = []
    docs: list[str] = []
    sites: list[Annotated[str, AfterValidator(_site)]] = []
    exclude_sites: list[Annotated[str, AfterValidator(_site)]] = []
    recency: Recency | None = None
    depth: Depth = "standard"
    length: Length = "auto"
    computation: bool = True
    review_plan: bool = False
    max_iterations: Annotated[int, _in_range("max_iterations")] | None = None
    max_plan_revisions: Annotated[int, _in_range("max_plan_revisions")] | None = None
    max_branches: Annotated[int, _in_range("max_branches")] | None = None
    max_model_calls: Annotated[int, _in_range("max_model_calls")] | None = None
    max_searches: Annotated[int, _in_range("max_searches")] | None = None
    max_tool_calls: Annotated[int, _in_range("max_tool_calls")] | None = None
    max_computations: Annotated[int, _in_range("max_computations")] | None = None
    max_tokens: Annotated[int, _in_range("max_tokens")] | None = None
    max_cost: Annotated[float, _in_range("max_cost")] | None = None
    max_seconds: Annotated[float, _in_range("max_seconds")] | None = None
    quality_threshold: Annotated[float, _in_range("quality_threshold")] | None = None

    @classmethod
    def parse(cls, **values: object) -> "RunOptions":
        """Validate typed-in values. None means "not given". Raises InvalidInputError."""
        try:
            return cls.model_validate({k: v for k, v in values.items() if v is not None})
        except ValidationError as error:
            raise _explain(error) from None

    def limits(self) -> dict[str, float]:
        """The depth's preset, overridden by every limit given explicitly."""
        explicit = self.model_dump(include=set(LIMIT_RANGES), exclude_none=True)
        return {**DEPTH_PRESETS[self.depth], **explicit}


def _explain(error: ValidationError) -> InvalidInputError:
    first = error.errors()[0]
    name, value = str(first["loc"][0]), first["input"]
    if name in LIMIT_RANGES:
        words, lowest, highest = LIMIT_RANGES[name]
        whole = "whole " if name not in ("max_cost", "max_seconds", "quality_threshold") else ""
        return InvalidInputError(
            f"{words} ({name}) cannot be {value}",
            f"use a {whole}number from {lowest:,} to {highest:,}",
        )
    if first["type"] == "extra_forbidden":
        known = ", ".join(RunOptions.model_fields)
        return InvalidInputError(f"There is no option called {name}", f"use one of {known}")
    expected = first["msg"].replace("Input should be", "use")
    return InvalidInputError(f"The option {name} cannot be {value!r}", expected)


def clean_question(question: str) -> str:
    """The question without outer white space. Raises InvalidInputError."""
    # A terminal in the wrong encoding yields lone surrogates, which no database accepts.
    question = question.encode(errors="replace").decode().replace("\0", "").strip()
    if not any(character.isalnum() for character in question):
        raise InvalidInputError("The question is empty", "type what you would like to know")
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise InvalidInputError(
            f"The question has {len(question):,} characters",
            f"shorten it to {MAX_QUESTION_CHARACTERS:,} or fewer",
        )
    return question
