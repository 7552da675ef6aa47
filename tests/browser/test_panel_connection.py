"""The Panel server's Host and Origin checks, and reconnection after a dropped WebSocket."""

import http.client
import os
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from regression_lab.app.server.request_guard import ForeignRequestMatcher
from support.hosts import open_local_page, run_server, wait_for_lab, wait_for_sync

# Each restart has another secret key, so it refuses the old token, as it would an expired one.
APPS = """
import secrets, sys
import panel as pn
from panel.io.server import get_server
from regression_lab.app.edition import edition_of
from regression_lab.app.labs import DataLab
from regression_lab.app.panel_app import panel_app

visits = []

def on_visit(labs):
    visits.append(labs)
    fit, visit_count = labs["fit"], len(visits)
    fit.param.watch(lambda event: setattr(fit, "intercept", event.new + 10 * visit_count), "slope")

def table():
    lab = DataLab()
    text = pn.bind(lambda frame: list(frame), lab.param.frame)
    return pn.Column(lab, pn.pane.Str(text, css_classes=["bound"]), width=1200)

apps = {"site": panel_app(edition_of(keys=["fit", "r2"]), on_visit), "table": table}
server = get_server(
    apps, int(sys.argv[1]), "127.0.0.1", sign_sessions=True, secret_key=secrets.token_hex().encode()
)
server.start()
print(f"http://127.0.0.1:{server.port}/")
server.io_loop.start()
"""
RECORD_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...args) { super(...args); window.lastSocket = this; }
}"""


def expect_connection(page, status):
    expect(page.locator(f"[role=status] [data-connection={status}]")).to_be_visible(timeout=30_000)


@pytest.mark.slow
def test_the_link_survives_a_dropped_socket_and_a_restart(chromium):
    with open_local_page(chromium) as page, open_local_page(chromium) as table_page:
        page.add_init_script(RECORD_SOCKET)
        with run_server("-c", APPS, 0) as server:
            page.goto(server.url + "site#fit?tab=")
            lab = wait_for_lab(page, page)
            table_page.goto(server.url + "table")
            table_lab = wait_for_lab(table_page, table_page)
            table_lab.open_file("rain,crop\n1,2\n2,5\n3,5\n")
            wait_for_sync(table_lab)

            # After a cancelled `beforeunload`, Bokeh itself reports no lost connection.
            page.evaluate("dispatchEvent(new Event('beforeunload')); lastSocket.close()")
            lab.type("slope", 3)
            expect_connection(page, "restored")
            expect(lab.get_box("intercept")).to_have_value("13")  # the first session answered

        expect_connection(page, "lost")
        expect_connection(table_page, "lost")
        page.locator("[data-connection=lost] button").click()
        expect(page.locator("[data-connection]")).to_be_hidden()
        lab.type("slope", 7)
        with run_server("-c", APPS, urlsplit(server.url).port):
            expect_connection(page, "restored")
            expect(lab.get_box("intercept")).to_have_value("17")
            page.evaluate("location.hash = 'r2?tab='")
            page.locator("html[data-ready=r2]").wait_for()
            wait_for_lab(page, page)
            expect(table_page.locator(".bound pre")).to_have_text(
                "['rain', 'crop']", timeout=30_000
            )
            table_lab.expect_readouts(n="3")
            expect(table_page.locator("[data-lab]")).to_have_count(1)
            expect(page.locator("[data-connection]")).to_have_count(0, timeout=10_000)


def request_status(port, path, host, origin=None):
    """Send a request to the test's own server on 127.0.0.1. Only the headers vary."""
    headers = {"Host": host} | ({"Origin": origin} if origin else {})
    if path == "/ws":
        headers |= {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        }
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_the_command_checks_host_and_origin():
    command = [
        "-m",
        "regression_lab.app.cli",
        "panel",
        "--no-browser",
        "--port",
        "0",
        "--labs",
        "fit",
    ]
    environment = os.environ | {"BOKEH_ALLOW_WS_ORIGIN": "labs.example.org:443"}
    with run_server(*command, env=environment) as server:
        port = urlsplit(server.url).port
        local_host, foreign_host = f"127.0.0.1:{port}", f"other.example:{port}"
        expected = {
            ("/", local_host, None): 200,
            ("/", "labs.example.org", None): 200,
            ("/", foreign_host, None): 403,
            ("/ws", local_host, f"http://{local_host}"): 101,
            ("/ws", "labs.example.org", "https://labs.example.org"): 101,
            ("/ws", local_host, "https://labs.example.org"): 101,  # a proxy that rewrites Host
            ("/ws", local_host, "http://labs.example.org"): 403,
            ("/ws", local_host, f"http://{foreign_host}"): 403,
            ("/ws", foreign_host, f"http://{foreign_host}"): 403,
            ("/ws", foreign_host, None): 403,
        }
        assert {request: request_status(port, *request) for request in expected} == expected


@pytest.mark.parametrize(
    ("listen_address", "patterns", "host", "origin", "expected"),
    [
        ("127.0.0.1", [], "LOCALHOST:9000", "http://localhost:9000", True),  # a tunnel
        ("127.0.0.1", [], "localhost:81", "http://localhost:82", False),
        ("127.0.0.1", [], "localhost:81", "null", False),
        ("127.0.0.1", [], "localhost.other.example", None, False),
        ("127.0.0.1", [], "other.example@localhost", None, False),
        ("127.0.0.1", [], "", None, False),
        ("::1", [], "[::1]:81", "http://[::1]:81", True),
        ("0.0.0.0", [], "127.0.0.1:81", None, True),
        ("0.0.0.0", [], f"{socket.gethostname()}:81", None, True),
        ("0.0.0.0", [], "other.example:81", None, False),
        ("127.0.0.1", [" Labs.example"], "localhost", "https://labs.example:8443", True),
        ("127.0.0.1", ["*.example:80"], "a.example", "http://b.example", True),
        ("127.0.0.1", ["labs.example:443"], "localhost", "https://labs.example:8443", False),
        ("127.0.0.1", ["*"], "other.example", "https://a.example", True),
    ],
)
def test_allowed_headers(listen_address, patterns, host, origin, expected):
    matcher = ForeignRequestMatcher(listen_address, listen_address, patterns)
    assert matcher.is_allowed(host, origin) is expected
