"""`serve`: the same app.py that `streamlit run app.py` serves."""

import argparse
import os
import socket

from core.errors import InvalidInputError
from research_agent import _APP_FOLDER
from research_agent.commands import Commands, add_command

_EVERY_ADDRESS = ("0.0.0.0", "::")


def add_commands(commands: Commands) -> None:
    serve = add_command(commands, "serve", "open the dashboard", _serve, reports=False)
    serve.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this computer only"
    )
    serve.add_argument("--port", type=int, metavar="P", help="default: the first free from 8501")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument(
        "--no-sign-in", action="store_true", help="let in anyone who can reach the host"
    )


def _serve(arguments: argparse.Namespace) -> int:
    _check_address(arguments.host, arguments.port)

    from streamlit.web.cli import main as streamlit

    from core.runs.team import load_team
    from core.runs.workspace import open_workspace

    if arguments.no_sign_in:
        os.environ["RESEARCH_AGENT_NO_SIGN_IN"] = "1"
    load_team().check_listening_on(arguments.host)
    open_workspace()
    words = ["run", str(_APP_FOLDER / "app.py"), *_flags(arguments)]
    # Not by calling it, which would turn Ctrl-C into an error.
    with streamlit.make_context("streamlit", words) as context:
        streamlit.invoke(context)
    return 0


def _flags(arguments: argparse.Namespace) -> list[str]:
    host = arguments.host
    flags = [f"--server.address={host}"]
    if arguments.port is not None:
        flags.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        flags.append("--server.headless=true")
    if host in _EVERY_ADDRESS:
        # With a name to print, Streamlit does not ask an outside service for our public address.
        flags.append("--browser.serverAddress=localhost")
    return flags


def _check_address(host: str, port: int | None) -> None:
    if port is not None and not 1 <= port <= 65535:
        raise InvalidInputError(f"The port cannot be {port}", "use a number from 1 to 65535")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host or not _can_listen(host, 0, family):
        raise InvalidInputError(f"{host!r} is not an address of this computer", "leave out --host")
    if port is not None and not _can_listen(host, port, family):
        raise InvalidInputError(
            f"Port {port} is taken or not allowed", "choose another with --port"
        )


def _can_listen(host: str, port: int, family: socket.AddressFamily) -> bool:
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError):
        return False
    return True
