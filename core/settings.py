"""The machine's settings, from the environment and from `.env` in the current folder."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import InvalidInputError

_SHORTEST_SECRET = 8


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    openai_api_key: SecretStr | None = None
    openai_base_url: str | None = None
    ollama_host: str = "127.0.0.1:11434"
    tavily_api_key: SecretStr | None = None
    tavily_base_url: str | None = None
    research_agent_home: Path = Field(
        default_factory=lambda: user_data_path("research-agent", appauthor=False)
    )
    research_agent_database_url: SecretStr | None = None
    research_agent_prompts: Literal["auto", "full", "small"] = "auto"
    research_agent_context_tokens: int | None = Field(default=None, ge=2048)
    research_agent_reply_seconds: float = Field(default=600, gt=0)

    @field_validator("openai_api_key", "tavily_api_key", mode="before")
    @classmethod
    def _trim_key(cls, key: object) -> object:
        return (key.strip() or None) if isinstance(key, str) else key

    @property
    def home(self) -> Path:
        return self.research_agent_home.expanduser().absolute()

    def redact(self, text: str) -> str:
        """The text without any key, for whatever a service or a traceback says."""
        for secret in (self.openai_api_key, self.tavily_api_key, self.research_agent_database_url):
            # A local server's stand-in key, such as "ollama", is no secret and an ordinary word.
            if secret and len(secret.get_secret_value()) >= _SHORTEST_SECRET:
                text = text.replace(secret.get_secret_value(), "[hidden]")
        return text


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper()
        expected = first["msg"].replace("Input should be", "make it")
        raise InvalidInputError(f"The setting {name} is not valid", expected) from None
    except UnicodeDecodeError:
        raise InvalidInputError("The .env file is not UTF-8 text", "save it as UTF-8") from None
