"""Writes files atomically, and guards against overwriting a file that is not an export."""

import os
import stat
import uuid
from collections.abc import Iterable
from pathlib import Path

from regression_lab.app.errors import UserError
from regression_lab.app.files.interrupts import defer_interrupts

# The first bytes of every export.
SIGNATURE = b"<!doctype html>\n<!-- Made by Regression Lab."


def resolve_output_path(target: str, force: bool) -> Path:
    """Validate `target`. A directory, or a new name with no extension, gets /index.html appended."""
    # Unlike Path.expanduser, this leaves a name such as ~draft.html as it is.
    path = Path(os.path.expanduser(target))  # noqa: PTH111
    if path.is_dir() or target.endswith(("/", os.sep)) or not (path.suffix or _get_file_mode(path)):
        path /= "index.html"
    mode = _get_file_mode(path)
    if mode is None:
        return path
    if not stat.S_ISREG(mode):
        raise UserError(f"{path} is not a file. Choose another name.")
    if not force:
        with path.open("rb") as file:
            if file.read(len(SIGNATURE)) != SIGNATURE:
                raise UserError(f"{path} exists and is not an export. Use --force to replace it.")
        # Check the mode too, because `os.access` always succeeds for root.
        if not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise UserError(f"{path} is read-only. Use --force to replace it.")
    return path


def is_input_file(path: Path, inputs: Iterable[Path]) -> bool:
    """Return whether `path` is the same file as one of `inputs`. Missing inputs are ignored."""
    return path.exists() and any(
        input_path.exists() and path.samefile(input_path) for input_path in inputs
    )


def _get_file_mode(path: Path) -> int | None:
    """Return None if `path` does not exist. Other errors, such as a symlink loop, propagate."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def write_atomically(path: Path, content: bytes) -> None:
    try:
        with defer_interrupts():
            _replace_file(Path(os.path.realpath(path)), content)  # preserve a symlink
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _replace_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    mode = _get_file_mode(path)
    temporary_path = path.with_name(f".{uuid.uuid4().hex}.partial")
    temporary_path.touch(0o666 if mode is None else 0o600, exist_ok=False)
    try:
        temporary_path.write_bytes(content)
        if mode is not None and os.name == "nt":  # Windows will not replace a read-only file
            path.chmod(mode | stat.S_IWUSR)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
        if mode is not None and _get_file_mode(path) != mode:
            path.chmod(mode)
