"""Rejects requests whose Host or Origin header does not name this server.

Tornado skips its origin check when Origin equals Host, which is also true of a foreign site whose
name resolves to this machine (DNS rebinding). Bokeh's check assumes port 80 for https origins.
"""

import contextlib
import ipaddress
import re
import socket
from collections.abc import Iterable
from typing import Any, override

from bokeh.server.util import match_host
from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RequestHandler

AUTHORITY = re.compile(r"(\[[0-9a-f:.]+\]|[^:/@\[\]\s]+)(?::([0-9]{1,5}))?")
DEFAULT_PORTS = {"http": "80", "https": "443"}
FORBIDDEN_MESSAGE = (
    "This server does not accept this request's Host or Origin. If the address is its own, start "
    "it with that address in BOKEH_ALLOW_WS_ORIGIN, such as labs.example.org:443.\n"
)


class ForeignRequestMatcher(Matcher):
    """Matches the requests to reject."""

    def __init__(self, host: str, address: str, public_addresses: Iterable[str]) -> None:
        """The server was started with `host` and listens on `address`.

        `public_addresses` are patterns in the syntax of BOKEH_ALLOW_WS_ORIGIN.
        """
        self._is_on_all_interfaces = ipaddress.ip_address(address).is_unspecified
        self._names = list_host_names(host, address)
        self._patterns = [
            pattern if re.search(r":(\d+|\*)$", pattern) else f"{pattern}:*"
            for pattern in (entry.strip().lower() for entry in public_addresses)
        ]

    @override
    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        is_allowed = self.is_allowed(request.headers.get("Host", ""), request.headers.get("Origin"))
        return None if is_allowed else {}

    def is_allowed(self, host: str, origin: str | None) -> bool:
        host = host.lower()
        return self._is_own_host(host) and (
            origin is None or self._is_own_origin(origin.lower(), host)
        )

    def _is_own_host(self, host: str) -> bool:
        """Ignore the port, which a tunnel or a proxy may change."""
        if not (authority := AUTHORITY.fullmatch(host)):
            return False
        name = authority[1].strip("[]")
        return (
            name in self._names
            or any(
                match_host(f"{authority[1]}:0", f"{pattern.rpartition(':')[0]}:*")
                for pattern in self._patterns
            )
            # Local addresses cannot be listed portably, so each is tested.
            or (self._is_on_all_interfaces and is_local_address(name))
        )

    def _is_own_origin(self, origin: str, host: str) -> bool:
        scheme, _, origin_host = origin.partition("://")
        if scheme not in DEFAULT_PORTS or not (authority := AUTHORITY.fullmatch(origin_host)):
            return False
        address = f"{authority[1]}:{authority[2] or DEFAULT_PORTS[scheme]}"
        return host in (origin_host, address) or any(
            match_host(address, pattern) for pattern in self._patterns
        )


class ForbiddenHandler(RequestHandler):
    @override
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(FORBIDDEN_MESSAGE)


def list_host_names(host: str, address: str) -> set[str]:
    bound_address = ipaddress.ip_address(address)
    names = {host.lower(), address}
    if bound_address.is_loopback or bound_address.is_unspecified:
        names.add("localhost")
    if bound_address.is_unspecified:
        hostname = socket.gethostname().lower()
        names |= {hostname, hostname.removesuffix(".local") + ".local"}
    return names


def is_local_address(name: str) -> bool:
    """Return whether `name` is an IP address of this machine, by trying to bind to it."""
    with contextlib.suppress(ValueError, OSError):
        family = socket.AF_INET6 if ipaddress.ip_address(name).version == 6 else socket.AF_INET
        with socket.socket(family) as probe:
            probe.bind((name, 0))
        return True
    return False
