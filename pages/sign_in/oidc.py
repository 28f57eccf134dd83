"""Streamlit's OIDC support, for a request that has no session yet.

`st.login` and `st.user` only work inside a page, which would leave downloads and uploads open.
So this calls what lies under them, and imports it late: if a release of Streamlit moves it, only
OIDC stops, and it stops with everyone outside.
"""

import json
from collections.abc import Mapping

import streamlit as st
from streamlit.errors import StreamlitAPIException

from core.errors import InvalidInputError

OWN_PATHS = ("auth/login", "auth/logout", "oauth2callback")
_PROVIDER = "default"


def is_configured() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


def check_setup() -> None:
    from streamlit.auth_util import validate_auth_credentials

    try:
        validate_auth_credentials(_PROVIDER)
    except StreamlitAPIException:
        raise InvalidInputError(
            "Signing in by OIDC is not fully set up",
            "give redirect_uri, cookie_secret, client_id, client_secret and server_metadata_url "
            "under [auth] in .streamlit/secrets.toml",
        ) from None


def login_address() -> str:
    from streamlit.user_info import generate_login_redirect_url

    return generate_login_redirect_url(_PROVIDER)


def signed_in_email(cookies: Mapping[str, str]) -> str | None:
    """Empty if the provider signed someone in without an address that it vouches for."""
    from streamlit.auth_util import get_cookie_with_chunks
    from streamlit.web.server.server_util import get_cookie_secret
    from streamlit.web.server.starlette.starlette_app_utils import decode_signed_value
    from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

    def verified(name: str) -> bytes | None:
        return decode_signed_value(get_cookie_secret(), name, cookies.get(name, ""))

    claims = json.loads(get_cookie_with_chunks(verified, USER_COOKIE_NAME) or "{}")
    if not claims.get("is_logged_in"):
        return None
    unverified = str(claims.get("email_verified")).lower() == "false"
    return "" if unverified else str(claims.get("email") or "")
