"""SIGINT handling: exit immediately and silently, but never during a file write."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED_EXIT_CODE = 130  # what shells report for Ctrl+C

_cleanup_callbacks: list[Callable[[], object]] = []


def exit_on_interrupt() -> None:
    """Exit from the SIGINT handler, because libraries swallow or replace KeyboardInterrupt."""

    def handle_interrupt(*_: object) -> None:
        for callback in _cleanup_callbacks:
            callback()
        os._exit(INTERRUPTED_EXIT_CODE)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as in a background job
        signal.signal(signal.SIGINT, handle_interrupt)


def register_interrupt_cleanup(callback: Callable[[], object]) -> None:
    _cleanup_callbacks.append(callback)


@contextmanager
def defer_interrupts() -> Iterator[None]:
    """Defer SIGINT until the block exits."""
    pending_signals: list[int] = []
    previous_handler = signal.signal(
        signal.SIGINT, lambda number, _: pending_signals.append(number)
    )
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)
        if pending_signals:
            signal.raise_signal(signal.SIGINT)
