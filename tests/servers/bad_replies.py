"""Replies that go wrong on the wire, whatever the protocol."""

import itertools
import time

from tests.servers.loopback import LONGEST_HOLD_SECONDS, Response

_DRIP_SECONDS = 0.05


def endless(status=200):
    """One line that goes on far past any limit."""
    return Response(status, itertools.chain([b'{"a":"'], itertools.repeat(b"a" * 2**20, 300)))


def trickle():
    """Never silent for long enough to trip a timeout on reading."""

    def drips():
        for _ in range(int(LONGEST_HOLD_SECONDS / _DRIP_SECONDS)):
            time.sleep(_DRIP_SECONDS)
            yield b" "

    return Response(body=drips())


def broken_off():
    return Response(body=iter([b'{"id":']), headers={"Content-Length": "999"})


def silence(request):
    request.hold()
    return Response(504)
