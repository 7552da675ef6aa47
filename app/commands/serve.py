"""`regression-lab`"""

import argparse
lazy import socket
lazy import webbrowser

from regression_lab.app.commands.editions import build_edition_parser, load_edition
from regression_lab.app.commands.output import print_message
lazy from regression_lab.app.page.site import render_site
lazy from regression_lab.app.server.static import open_server

LOCAL_HOST = "127.0.0.1"


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"“{text}” is not a port from 0 to 65535")
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        add_help=False, parents=[build_edition_parser(), build_server_parser()]
    )


def build_server_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument(
        "--port", type=_parse_port, default=8765, help="default: 8765, or any free one"
    )
    parser.add_argument("--host", default=LOCAL_HOST, help="0.0.0.0 shares it with your network")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def get_host(options: argparse.Namespace) -> str:
    return options.host or LOCAL_HOST  # an empty host would mean every interface


def announce_server(options: argparse.Namespace, url: str, port: int) -> None:
    """Print the running server's `url`, and open it in a browser unless --no-browser is set."""

    if options.port not in (0, port):
        print_message(f"Port {options.port} is busy, so this is on port {port}.")
    print_message(f"Regression Lab is at {url} (Ctrl+C stops it)")
    if get_host(options) not in (LOCAL_HOST, "localhost", "::1"):
        print_message(f"Others on your network can try http://{socket.gethostname()}:{port}/")
    if not options.no_browser:
        webbrowser.open(url)


def run(options: argparse.Namespace) -> None:
    edition, points = load_edition(options)

    if points:
        print_message(points.format_notes())
    with open_server(get_host(options), options.port, render_site(edition)) as server:
        announce_server(options, server.get_url(), server.server_port)
        server.serve_forever()
