"""Downloading what a stranger's link points to: bounded, and never from a private address."""

import asyncio
import ipaddress
import socket
from dataclasses import dataclass

import httpx

from core.calls import trust
from core.settings import Settings
from core.sources.service import user_agent

MOST_MEGABYTES = 20
MOST_REDIRECTS = 5
_CONNECT_SECONDS = 4.0
# These carry an IPv4 address in their last 32 bits, which a gateway then connects to.
_CARRIERS = [ipaddress.ip_network(n) for n in ("::ffff:0:0/96", "64:ff9b::/96", "::/96")]


class NotFetchedError(Exception):
    """The page is not to be had, so its snippet has to do."""


@dataclass(frozen=True)
class Download:
    url: str
    """After any redirects."""
    content: bytes
    charset: str | None
    media_type: str


async def download(url: str, settings: Settings) -> Download:
    """Raises NotFetchedError. The caller bounds the time."""
    try:
        target = httpx.URL(url)
        for _ in range(MOST_REDIRECTS + 1):
            result = await _get(target, settings)
            if isinstance(result, Download):
                return result
            target = result
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, OverflowError) as error:
        raise NotFetchedError(type(error).__name__) from None
    raise NotFetchedError("too many redirects")


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in carrier for carrier in _CARRIERS):
            ip = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)
        elif ip.is_site_local or ip.sixtofour:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


async def _get(url: httpx.URL, settings: Settings) -> Download | httpx.URL:
    """The page, or where it redirects to."""
    if url.scheme not in ("http", "https") or not url.host:
        raise NotFetchedError("not a web address")
    host = url.raw_host.decode()
    addresses = await resolve(host)
    if host not in settings.private_hosts and not all(map(is_public, addresses)):
        raise NotFetchedError("a private address")
    # One of each family, since a machine may have only IPv4 or only IPv6.
    for address in {":" in one: one for one in reversed(addresses)}.values():
        try:
            return await _get_from(address, url, settings)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    raise NotFetchedError("no connection")


async def _get_from(address: str, url: httpx.URL, settings: Settings) -> Download | httpx.URL:
    headers = {
        "Host": url.netloc.decode(),
        "User-Agent": user_agent(settings),
        "Accept-Encoding": "gzip",
    }
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    # Connecting by name, or through a proxy, would look the name up again and might get another
    # answer. The certificate is still checked against the name.
    async with (
        httpx.AsyncClient(verify=trust(), trust_env=False, timeout=timeout) as http,
        http.stream(
            "GET",
            url.copy_with(host=address, userinfo=b""),
            headers=headers,
            extensions={"sni_hostname": url.raw_host.decode()},
        ) as response,
    ):
        if response.has_redirect_location:
            return url.join(response.headers["Location"])
        if response.status_code != 200:
            raise NotFetchedError(f"HTTP {response.status_code}")
        media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        return Download(str(url), await _body(response), response.charset_encoding, media_type)


async def _body(response: httpx.Response) -> bytes:
    # Other packings, or several at once, can turn one small chunk into gigabytes.
    if response.headers.get("Content-Encoding", "").lower() not in ("", "identity", "gzip"):
        raise NotFetchedError("packed in a way that was not asked for")
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MOST_MEGABYTES * 1_000_000:
            raise NotFetchedError("too large")
    return bytes(body)
