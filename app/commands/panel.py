"""`regression-lab panel`"""

import argparse
import gc

from regression_lab.app.commands import serve
from regression_lab.app.commands.editions import load_edition
from regression_lab.app.commands.output import print_message
lazy from regression_lab.app.panel_app import panel_app
lazy from regression_lab.app.server.panel import open_panel_server


def build_parser() -> argparse.ArgumentParser:
    return serve.build_parser()


def run(options: argparse.Namespace) -> None:
    edition, points = load_edition(options)

    if points:
        print_message(points.format_notes())
    server, url = open_panel_server(serve.get_host(options), options.port, panel_app(edition))
    gc.freeze()
    gc.set_threshold(10_000)  # a long-running process must collect each session's garbage
    server.start()
    serve.announce_server(options, url, server.port or 0)
    server.io_loop.start()
