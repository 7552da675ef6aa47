"""Terminal output for the commands."""

import io
import os
import re
import sys

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def configure_output_encoding() -> None:
    """Use UTF-8 for redirected output, for which Windows defaults to a legacy code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def print_message(text: str, to_stderr: bool = False) -> None:
    """Print `text` with control characters replaced, to prevent terminal escape injection."""
    if not text:
        return
    stream = sys.stderr if to_stderr else sys.stdout
    try:
        print(CONTROL_CHARACTERS.sub("\ufffd", text), file=stream, flush=True)
    except OSError:
        # Otherwise Python retries the flush at exit and prints a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
