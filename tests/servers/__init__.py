"""Loopback servers that follow the real services' documented replies."""

from tests.servers.loopback import LoopbackServer, Request, Response
from tests.servers.models import OllamaServer, OpenAIServer
from tests.servers.tavily import TavilyServer

__all__ = ["LoopbackServer", "OllamaServer", "OpenAIServer", "Request", "Response", "TavilyServer"]
