"""The gate that every request passes. Before sign-in, any address gives only the sign-in form."""

from urllib.parse import parse_qsl

import streamlit as st
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config

from core.errors import InvalidInputError, ResearchError
from core.runs.team import is_loopback
from core.runs.team_passwords import MOST_NAME_CHARACTERS, PASS_SECONDS, Passwords
from pages.components.templating import render
from pages.sign_in import oidc
from pages.sign_in.door import PASS_COOKIE, the_door

_RETURN_COOKIE = "research_agent_return_to"
_RETURN_SECONDS = 600
_MOST_FORM_BYTES = 8192
_FORM_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await (await _interception(scope, receive) or self._app)(scope, receive, send)
            return
        try:
            _prepare_to_listen()
        except ResearchError as error:
            # Raising would stop the server too, but under a traceback.
            await receive()
            await send({"type": "lifespan.startup.failed", "message": str(error)})
            return
        await self._app(scope, receive, send)


def _prepare_to_listen() -> None:
    team, host = the_door().team, st.get_option("server.address") or ""
    team.check_listening_on(host)
    # Only our own names are taken so that another site cannot pose as this computer. It gains
    # nothing by that where a cookie is needed, and a team's server goes by names we cannot know.
    only_this_computer = all(
        is_loopback(name.strip("[]")) for name in st.get_option("server.allowedHosts")
    )
    if only_this_computer and (team.sign_in or team.research_agent_no_sign_in):
        config.set_option("server.allowedHosts", ["*"])


async def _interception(scope: Scope, receive: Receive) -> ASGIApp | None:
    """What to answer in the dashboard's place. None lets the request through."""
    door, connection = the_door(), HTTPConnection(scope)
    path = scope["path"].removeprefix(_root())
    if not door.team.sign_in:
        # Another program may be serving this app on an address that Streamlit knows nothing of.
        host, port = scope.get("server") or ("", None)
        allowed = port is None or door.team.may_listen_on(host)
        return None if allowed else _refusal(scope, "This server has no sign-in set up.")
    if path == "_stcore/health" or (path in oidc.OWN_PATHS and not door.passwords):
        return None
    if path == "auth/logout" and scope["type"] == "http":
        return _redirect(connection, _root(), PASS_COOKIE, "", 0)
    if door.visitor(connection.cookies):
        return_to = path == "" and connection.cookies.get(_RETURN_COOKIE)
        return (
            _redirect(connection, _local(return_to), _RETURN_COOKIE, "", 0) if return_to else None
        )
    if scope.get("method") not in ("GET", "POST"):
        return _refusal(scope, "Sign in first.")
    request = Request(scope, receive)
    if request.method == "GET":
        return _form(request)
    if door.passwords:
        return await _try_password(request, door.passwords)
    here = _address_of(request)
    return _redirect(request, oidc.login_address(), _RETURN_COOKIE, here, _RETURN_SECONDS)


async def _try_password(request: Request, passwords: Passwords) -> Response:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MOST_FORM_BYTES:
            return _form(request, "That is too long for a name and a password.")
    typed = dict(parse_qsl(body.decode(errors="replace")))
    name, client = typed.get("name", ""), request.client.host if request.client else ""
    try:
        signed_pass = passwords.sign_in(name, typed.get("password", ""), client)
    except InvalidInputError as error:
        return _form(request, str(error), name)
    return _redirect(request, _address_of(request), PASS_COOKIE, signed_pass, PASS_SECONDS)


def _form(request: Request, problem: str = "", name: str = "") -> Response:
    by_password = the_door().passwords is not None
    page = render(
        "sign_in",
        by_password=by_password,
        outsider=None if by_password else oidc.signed_in_email(request.cookies),
        problem=problem,
        name=name,
        longest_name=MOST_NAME_CHARACTERS,
        root=_root(),
    )
    return HTMLResponse(page, 401, _FORM_HEADERS)


def _refusal(scope: Scope, reason: str) -> ASGIApp:
    return WebSocketClose() if scope["type"] == "websocket" else PlainTextResponse(reason, 403)


def _redirect(
    connection: HTTPConnection, address: str, cookie: str, value: str, seconds: int
) -> Response:
    response = RedirectResponse(address, 303)
    secure = connection.url.scheme == "https"
    response.set_cookie(cookie, value, max_age=seconds, httponly=True, secure=secure)
    return response


def _address_of(request: Request) -> str:
    query = request.scope["query_string"].decode(errors="replace")
    return _local(request.scope["path"] + (f"?{query}" if query else ""))


def _local(address: str) -> str:
    """A second slash at the start would name another site."""
    return "/" + address.lstrip("/\\")


def _root() -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"
