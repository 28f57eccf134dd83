"""A small OIDC provider, at which whoever is named in `claims` is always signed in."""

import secrets
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

from tests.servers.loopback import LoopbackServer, Response


class IdentityServer(LoopbackServer):
    def __init__(self):
        super().__init__()
        self.claims = {}
        self._key = RSAKey.generate_key(2048, {"kid": "only"})
        self._nonce = None

    def secrets_toml(self, dashboard_url):
        return (
            f'[auth]\nredirect_uri = "{dashboard_url}/oauth2callback"\n'
            f'cookie_secret = "{secrets.token_hex()}"\nclient_id = "dashboard"\n'
            f'client_secret = "dummy"\nserver_metadata_url = "{self.url}/metadata"\n'
        )

    def respond(self, request):
        if request.path == "/metadata":
            names = ("authorization_endpoint", "token_endpoint", "jwks_uri")
            return Response(body={"issuer": self.url} | {n: f"{self.url}/{n}" for n in names})
        if request.path == "/jwks_uri":
            return Response(body={"keys": [self._key.as_dict(private=False)]})
        if request.path == "/token_endpoint":
            return Response(body={"access_token": "-", "token_type": "Bearer", **self._identity()})
        asked = dict(parse_qsl(urlsplit(request.path).query))
        self._nonce = asked["nonce"]
        answer = urlencode({"code": "once", "state": asked["state"]})
        return Response(302, {}, headers={"Location": f"{asked['redirect_uri']}?{answer}"})

    def _identity(self):
        now = int(time.time())
        claims = {"iss": self.url, "aud": "dashboard", "sub": "1", "iat": now, "exp": now + 600}
        claims |= {"nonce": self._nonce, **self.claims}
        return {"id_token": jwt.encode({"alg": "RS256", "kid": "only"}, claims, self._key)}
