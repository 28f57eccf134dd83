"""The machine's settings, from the environment, then `.env`, then what the user saved."""

import re
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import InvalidInputError
from core.records.backends import Price
from core.records.saved import Saved
from core.saved_settings import read_saved

Service = Literal["openai", "tavily", "ollama", "searxng"]
# What can be saved. service: (the field of its address, the field of its key)
SERVICE_FIELDS: dict[Service, tuple[str, str | None]] = {
    "openai": ("openai_base_url", "openai_api_key"),
    "tavily": ("tavily_base_url", "tavily_api_key"),
    "ollama": ("ollama_host", None),
    "searxng": ("searxng_base_url", None),
}

_SHORTEST_SECRET = 8
_URL_PASSWORD = re.compile(r"[\w+]+://[^:]*:(.+)@")
# The client insists on a key, even for a compatible server that asks for none.
_STAND_IN_KEY = "no-key"
_PRICE = re.compile(r"([^\s=:]+:[^\s=]+)\s*=\s*\$?(\d*\.?\d+)\s*/\s*\$?(\d*\.?\d+)")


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
    wikipedia_base_url: str = "https://en.wikipedia.org"
    duckduckgo_base_url: str = "https://html.duckduckgo.com"
    searxng_base_url: str | None = None
    research_agent_contact: str | None = None
    research_agent_private_hosts: str = ""
    research_agent_home: Path = Field(
        default_factory=lambda: user_data_path("research-agent", appauthor=False)
    )
    research_agent_database_url: SecretStr | None = None
    research_agent_prompts: Literal["auto", "full", "small"] = "auto"
    research_agent_reading_model: str | None = None
    research_agent_context_tokens: int | None = Field(default=None, ge=2048)
    research_agent_reply_seconds: float = Field(default=600, gt=0)
    research_agent_prices: str = ""
    research_agent_max_run_cost: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    research_agent_max_daily_cost: float | None = Field(default=None, ge=0, allow_inf_nan=False)

    @field_validator("openai_api_key", "tavily_api_key", mode="before")
    @classmethod
    def _trim_key(cls, key: object) -> object:
        return (key.strip() or None) if isinstance(key, str) else key

    @field_validator("research_agent_prices")
    @classmethod
    def _check_prices(cls, prices: str) -> str:
        if _PRICE.sub("", prices.replace(",", " ")).strip():
            raise InvalidInputError(
                "The setting RESEARCH_AGENT_PRICES is not valid",
                "give dollars per million tokens in and out, as in openai:NAME=0.75/4.50",
            )
        return prices

    def own_price(self, model: str) -> Price | None:
        """The operator's price for a model, which wins over the published one."""
        for name, sent, received in _PRICE.findall(self.research_agent_prices.replace(",", " ")):
            if name == model:
                return Price(
                    usd_per_million_input_tokens=sent, usd_per_million_output_tokens=received
                )
        return None

    @property
    def home(self) -> Path:
        return self.research_agent_home.expanduser().absolute()

    @property
    def private_hosts(self) -> list[str]:
        """Hosts whose pages may be fetched although their addresses are not public."""
        return self.research_agent_private_hosts.lower().replace(",", " ").split()

    def gives(self, field: str | None) -> bool:
        """Whether the field was set, rather than left at its default."""
        return field in self.model_fields_set and bool(getattr(self, field or ""))

    def address_of(self, service: Service) -> str:
        return str(getattr(self, SERVICE_FIELDS[service][0]) or "").rstrip("/")

    def fixes_address(self, service: Service) -> bool:
        # Else anyone at the dashboard could have the operator's key sent to a server of theirs.
        return any(map(self.gives, SERVICE_FIELDS[service]))

    def with_saved(self, saved: Saved) -> "Settings":
        """These settings, with whatever they leave open filled in from the saved ones."""
        update: dict[str, object] = {}
        if saved.reading_model and not self.research_agent_reading_model:
            update["research_agent_reading_model"] = saved.reading_model
        for service, (address_field, key_field) in SERVICE_FIELDS.items():
            address = self.address_of(service)
            if saved.addresses.get(service) and not self.fixes_address(service):
                address = update[address_field] = saved.addresses[service]
            if key_field is None or self.gives(key_field):
                continue
            if (key := saved.keys.get(service)) and key.address == address:
                update[key_field] = SecretStr(key.key)
            elif service == "openai" and address_field in update:
                update[key_field] = SecretStr(_STAND_IN_KEY)
        return self.model_copy(update=update)

    def redact(self, text: str) -> str:
        """The text without any key, for whatever a service or a traceback says."""
        given = (self.openai_api_key, self.tavily_api_key, self.research_agent_database_url)
        secrets = [secret.get_secret_value() for secret in given if secret]
        passwords = [found[1] for one in secrets if (found := _URL_PASSWORD.match(one))]
        for secret in (*secrets, *passwords, *map(unquote, passwords)):
            # A local server's stand-in key, such as "ollama", is no secret and an ordinary word.
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[hidden]")
        return text


def load_settings() -> Settings:
    environment = load_environment()
    return environment.with_saved(read_saved(environment.home) or Saved())


def load_environment() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper()
        expected = first["msg"].replace("Input should be", "make it")
        raise InvalidInputError(f"The setting {name} is not valid", expected) from None
    except UnicodeDecodeError:
        raise InvalidInputError("The .env file is not UTF-8 text", "save it as UTF-8") from None
