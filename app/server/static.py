"""Serves the page from memory, so that no request can read a file on disk."""

import errno
import gzip
import socket
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from regression_lab.app.errors import UserError


class PageServer(ThreadingHTTPServer):
    request_queue_size = 128  # a whole class connects at once
    allow_reuse_address = sys.platform != "win32"  # Windows would bind to a port in use

    def __init__(self, host: str, port: int, page: str) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.page = page.encode()
        self.gzipped_page = gzip.compress(self.page, compresslevel=5)
        super().__init__((host, port), PageHandler)

    def get_url(self) -> str:
        host = str(self.server_address[0])
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no error
            super().handle_error(request, client_address)


class PageHandler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30  # seconds with no progress at all

    def do_GET(self) -> None:
        unsent = memoryview(self._send_head())
        while unsent:
            unsent = unsent[self._send_chunk(unsent) :]

    def do_HEAD(self) -> None:
        self._send_head()

    def _send_chunk(self, content: memoryview) -> int:
        """Send part of `content`. `sendall` would apply one timeout to the whole download."""
        connection: socket.socket = self.connection
        try:
            return connection.send(content)
        except TimeoutError:
            # The OS wakes a sender only when much of its buffer is free, so retry without blocking.
            connection.setblocking(False)
            try:
                return connection.send(content)
            except BlockingIOError:
                raise TimeoutError from None
            finally:
                connection.settimeout(self.timeout)

    def _send_head(self) -> bytes:
        if self.path.partition("?")[0] not in ("/", "/index.html"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        body = self.server.gzipped_page if accepts_gzip else self.server.page
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        if accepts_gzip:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return body

    def log_message(self, format: str, *args: Any) -> None:
        """Suppress the request log."""


def open_server(host: str, port: int, page: str) -> PageServer:
    """Return a server on `port`, or on a free port if that is in use."""
    try:
        return PageServer(host, port, page)
    except (TypeError, UnicodeError) as error:  # `host` cannot be encoded
        raise UserError(f"“{host}” is not a host name or an address.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE and port != 0:
            return open_server(host, 0, page)
        raise UserError(f"Cannot listen on {host}:{port}. {error.strerror}.") from error
