"""Runs a Panel app on Panel's server, accepting requests only for its own hosts and origins."""

import ipaddress
import signal
from collections.abc import Callable

import panel as pn
from bokeh.settings import settings as bokeh_settings
from panel.io.server import Server, get_server
from tornado.routing import Rule

from regression_lab.app.server.request_guard import ForbiddenHandler, ForeignRequestMatcher
from regression_lab.app.server.static import open_server

# A page that reconnects within both limits keeps its Python labs.
TOKEN_LIFETIME_SECONDS = 24 * 3600
DISCONNECTED_SESSION_LIFETIME_MS = 120_000


def open_panel_server(host: str, port: int, app: Callable[[], pn.Template]) -> tuple[Server, str]:
    """Return the server and its URL. It listens on `port`, or on a free port if that is in use."""
    with open_server(host, port, "") as probe_server:
        address, port, url = (
            str(probe_server.server_address[0]),
            probe_server.server_port,
            probe_server.get_url(),
        )
    previous_handler = signal.getsignal(signal.SIGINT)
    server = get_server(
        app,
        port,
        address,
        compress_response=not ipaddress.ip_address(address).is_loopback,
        session_token_expiration=TOKEN_LIFETIME_SECONDS,
        unused_session_lifetime_milliseconds=DISCONNECTED_SESSION_LIFETIME_MS,
    )
    signal.signal(signal.SIGINT, previous_handler)  # Panel installed its own handler
    public_addresses = list(bokeh_settings.allowed_ws_origin())
    matcher = ForeignRequestMatcher(host, address, public_addresses)
    server._tornado.default_router.rules.insert(0, Rule(matcher, ForbiddenHandler))
    # Bokeh checks the origin again, and reads a portless https origin as port 80.
    bokeh_settings.allowed_ws_origin.set_value(
        [entry.strip().lower().removesuffix(":443") for entry in public_addresses]
    )
    return server, url
