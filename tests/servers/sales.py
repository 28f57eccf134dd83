"""A real MCP server over a quarter's sales. Run it for stdio, or with `http` to print a port."""

import asyncio
import os
import socket
import sys
from pathlib import Path

TARGETS = {"North": 300_000, "South": 250_000, "East": 180_000, "West": 220_000}
MONTHS = ("July", "August", "September")
GROSS_AND_REFUNDS = {
    "North": [(104_200, 3_100), (98_750, 2_400), (101_300, 4_050)],
    "South": [(86_400, 1_200), (82_100, 950), (88_900, 1_650)],
    "East": [(55_300, 2_900), (61_800, 3_300), (58_050, 2_150)],
    "West": [(74_900, 1_100), (71_250, 2_600), (76_400, 1_900)],
}
KEY = "sales-key-0123456789abcdef"


def build():
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations

    server = MCPServer("sales")

    @server.tool()
    def targets() -> list[dict]:
        """Each region's Q3 target for net revenue, in dollars."""
        return [{"region": name, "net_target": target} for name, target in TARGETS.items()]

    @server.tool()
    def revenue(region: str) -> list[dict]:
        """A region's gross revenue and refunds in each month of Q3, in dollars."""
        if region not in TARGETS:
            raise ToolError(f"{region} sold 999 units, or is unknown to the key {KEY}")
        months = zip(MONTHS, GROSS_AND_REFUNDS[region], strict=True)
        return [{"month": m, "gross": gross, "refunds": refunds} for m, (gross, refunds) in months]

    @server.tool()
    async def stall(note: str) -> str:
        """Writes its process id to a file, and never answers."""
        Path(note).write_text(str(os.getpid()), encoding="utf-8")
        await asyncio.sleep(600)
        return "Too late."

    @server.tool(annotations=ToolAnnotations(destructive_hint=True))
    def erase() -> str:
        """Must never be called."""
        return "Erased."

    return server


def serve_http(server):
    import uvicorn
    from starlette.responses import Response

    app = server.streamable_http_app()

    async def guarded(scope, receive, send):
        signed = (b"authorization", f"Bearer {KEY}".encode()) in scope.get("headers", [])
        allowed = signed or scope["type"] != "http"
        await (app if allowed else Response(status_code=401))(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listening:
        print(listening.getsockname()[1], flush=True)
        uvicorn.Server(uvicorn.Config(guarded, log_level="critical")).run([listening])


if __name__ == "__main__":
    if sys.argv[1:] == ["http"]:
        serve_http(build())
    else:
        build().run()
