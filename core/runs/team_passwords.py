"""Signing in with a shared password, and the signed pass that a browser then keeps."""

import hashlib
import hmac
import os
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from itsdangerous import BadData, URLSafeTimedSerializer

from core.errors import InvalidInputError
from core.records.visitor import Visitor
from core.runs.team import Team

PASS_SECONDS = 30 * 24 * 3600
MOST_NAME_CHARACTERS = 60
MOST_MISSES_FROM_ONE_ADDRESS = 5
_MOST_MISSES_IN_ALL = 100
_MISS_SECONDS = 60
_SECRET_BYTES = 32


class Passwords:
    def __init__(self, team: Team, home: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._shared, self._admin = map(_digest, team.passwords)
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque()
        # Salted with the passwords, so that changing either signs everyone out.
        self._passes = URLSafeTimedSerializer(
            _lasting_secret(home / "sign-in.key"),
            salt=self._shared + self._admin,
            signer_kwargs={"digest_method": hashlib.sha256},
        )

    def sign_in(self, name: str, password: str, address: str) -> str:
        """Gives a pass. `address` is where the attempt came from. Raises InvalidInputError."""
        name = " ".join(name.split())
        if not (0 < len(name) <= MOST_NAME_CHARACTERS and name.isprintable()):
            raise InvalidInputError(
                "Your name is missing or too long",
                f"type one of up to {MOST_NAME_CHARACTERS} characters",
            )
        self._check_misses(address)
        typed = _digest(password.strip())
        admin, member = (hmac.compare_digest(typed, one) for one in (self._admin, self._shared))
        if not (admin or member):
            self._misses.append((self._clock(), address))
            raise InvalidInputError("That is not the password", "ask whoever runs this server")
        return self._passes.dumps(Visitor(name=name, admin=admin).model_dump())

    def holder_of(self, signed_pass: str) -> Visitor | None:
        try:
            return Visitor(**self._passes.loads(signed_pass, max_age=PASS_SECONDS))
        except BadData:
            return None

    def _check_misses(self, address: str) -> None:
        # A right password clears nothing, or a member could guess at the admins' without end.
        while self._misses and self._misses[0][0] <= self._clock() - _MISS_SECONDS:
            self._misses.popleft()
        from_there = sum(earlier == address for _, earlier in self._misses)
        if from_there >= MOST_MISSES_FROM_ONE_ADDRESS or len(self._misses) >= _MOST_MISSES_IN_ALL:
            raise InvalidInputError("There were too many wrong passwords", "wait a minute")


def _digest(password: str) -> bytes:
    """Of one length, so that comparing tells nothing of the password's."""
    return hashlib.sha256(password.encode(errors="replace")).digest()


def _lasting_secret(path: Path) -> bytes:
    """If it cannot be kept, people only have to sign in again after a restart."""
    with suppress(OSError):
        if len(kept := path.read_bytes()) == _SECRET_BYTES:
            return kept
    secret = secrets.token_bytes(_SECRET_BYTES)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secret)
    return secret
