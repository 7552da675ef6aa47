"""Caches results derived from a module's source in its `__pycache__` directory."""

import contextlib
import hashlib
import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

PACKAGES = ("app", "data", "widgets")
SOURCE_SUFFIXES = (".py", ".toml", ".json")


@cache
def _get_source_directories() -> list[Path]:
    return [Path(str(files(f"regression_lab.{name}"))) for name in PACKAGES]


@cache
def _hash_sources() -> bytes:
    """Hash all source files, because a result can depend on any module, lesson or dataset."""
    digest = hashlib.sha256()
    for path in sorted(
        path for directory in _get_source_directories() for path in directory.rglob("*")
    ):
        if path.suffix in SOURCE_SUFFIXES and path.parent.name != "__pycache__":
            digest.update(path.read_bytes())
    return digest.digest()


def is_tracked_source(source: Path) -> bool:
    """Return whether `source` is in a directory that `_hash_sources` covers."""
    return any(source.is_relative_to(directory) for directory in _get_source_directories())


def get_cached(source: Path, cache_name: str, compute: Callable[[], Any], inputs: str = "") -> Any:
    """Return the JSON-serializable result of `compute`. A missing or corrupt file is a cache miss."""
    cache_key = hashlib.sha256(_hash_sources() + source.read_bytes() + inputs.encode()).hexdigest()
    cache_path = Path(cache_from_source(str(source))).with_suffix(f".{cache_name}.json")
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(cache_path.read_bytes())[cache_key]
    result = compute()
    with contextlib.suppress(OSError):  # the install may be read-only
        cache_path.parent.mkdir(exist_ok=True)
        cache_path.write_text(json.dumps({cache_key: result}), encoding="ascii")
    return result
