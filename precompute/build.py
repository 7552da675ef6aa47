"""Writes the bundled JSON files, and checks whether they are stale."""

import json
import math
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

import sklearn

from regression_lab.data import FORMAT
from regression_lab.precompute.diabetes import build_diabetes, build_seed_scores, build_subsets
from regression_lab.precompute.examples import build_examples
from regression_lab.precompute.penalty import build_penalties
from regression_lab.precompute.samples import build_samples

BUILDERS: dict[str, Callable[[], object]] = {
    "examples": build_examples,
    "diabetes": build_diabetes,
    "subsets": build_subsets,
    "luck": build_seed_scores,
    "samples": build_samples,
    "penalty": build_penalties,
}
# A value stored to six decimals can round the other way on another processor.
TOLERANCE = 2e-6


def write_data_files(directory: Path, names: Collection[str] = ()) -> list[Path]:
    """Write the files in `names`, or all files if it is empty, and return their paths."""
    documents = {
        directory / f"{name}.json": {
            "format": FORMAT,
            "scikit_learn": sklearn.__version__,
            "content": build(),
        }
        for name, build in BUILDERS.items()
        if name in names or not names
    }
    for path, document in documents.items():
        text = json.dumps(document, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        path.write_text(text + "\n", encoding="utf-8")
    return list(documents)


def find_stale_files(directory: Path) -> Iterator[str]:
    """Yield each file's first difference from freshly computed content."""
    for name, build in BUILDERS.items():
        path = directory / f"{name}.json"
        if not path.exists():
            yield f"{path.name} is missing"
            continue
        stored = json.loads(path.read_text(encoding="utf-8"))
        fresh = {**stored, "format": FORMAT, "content": build()}
        if difference := next(_find_differences(stored, fresh, path.name), None):
            yield difference


def _find_differences(stored: Any, fresh: Any, location: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(fresh, dict) and stored.keys() == fresh.keys():
        for key in fresh:
            yield from _find_differences(stored[key], fresh[key], f"{location}/{key}")
    elif isinstance(stored, list) and isinstance(fresh, list) and len(stored) == len(fresh):
        for index, (old, new) in enumerate(zip(stored, fresh)):
            yield from _find_differences(old, new, f"{location}/{index}")
    elif isinstance(stored, int | float) and isinstance(fresh, int | float):
        if not math.isclose(stored, fresh, rel_tol=1e-9, abs_tol=TOLERANCE):
            yield f"{location} is {stored}, but scikit-learn gives {fresh}"
    elif stored != fresh:
        yield f"{location} differs from what scikit-learn gives"
