"""Lesson errors, whose messages start with their location."""

from collections.abc import Iterator
from contextlib import contextmanager

from regression_lab.app.errors import UserError


class LessonError(UserError):
    pass


@contextmanager
def prefix_errors(location: str) -> Iterator[None]:
    """Prefix `location` to the message of any `LessonError` raised in the block."""
    try:
        yield
    except LessonError as error:
        raise LessonError(f"{location}: {error}") from None
