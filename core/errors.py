"""Failures a person can act on. Each reads as one sentence: the cause, then the remedy."""


class ResearchError(Exception):
    """Base of every expected failure. Its text is safe to show and to store."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.cause}; {self.fix}." if self.fix else f"{self.cause}."


class InvalidInputError(ResearchError):
    """Refused before any call was made."""


class StorageError(ResearchError):
    """The data folder or a database in it cannot be used."""


class ServiceError(ResearchError):
    """A model or a source failed.

    `retry_after_seconds` is set only when waiting can cure the failure.
    """

    def __init__(
        self, cause: str, fix: str = "", *, retry_after_seconds: float | None = None
    ) -> None:
        super().__init__(cause, fix)
        self.retry_after_seconds = retry_after_seconds


class ModelError(ServiceError):
    """The model could not be reached, or refused the request."""


class SearchError(ServiceError):
    """The source could not be searched, which is not the same as finding nothing."""


class ToolError(ServiceError):
    """A tool could not be called, or reported a failure. Its words are never evidence."""


class UnreadableReplyError(ResearchError):
    """The model replied, but with nothing usable. The run goes on without that reply."""


class ReplyTooLargeError(ResearchError):
    """A service sent more than any real reply holds, so the connection was closed."""


class BudgetExhaustedError(ResearchError):
    """The next call would pass a limit. `name` is the limit, as in `budget:NAME`."""

    def __init__(self, name: str) -> None:
        super().__init__(f"The limit on {name.replace('_', ' ')} was reached")
        self.name = name


class RunCancelledError(ResearchError):
    """Someone pressed Stop."""

    def __init__(self, cause: str = "The run was stopped", fix: str = "") -> None:
        super().__init__(cause, fix)
