"""The bundled data and scikit-learn's results on it. `regression-lab precompute` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal, overload

from regression_lab.data.types import Diabetes, Examples, Penalties, Sample, SeedScores, Subsets

FORMAT = 1
DATA_DIRECTORY = Path(__file__).resolve().parent  # in an editable install, the checkout itself


@cache
def _read_document(name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(
        (DATA_DIRECTORY / f"{name}.json").read_text(encoding="utf-8")
    )
    if document["format"] != FORMAT:
        raise ValueError(f"{name}.json has format {document['format']}, not {FORMAT}")
    return document


@overload
def load_data(name: Literal["examples"]) -> Examples: ...
@overload
def load_data(name: Literal["diabetes"]) -> Diabetes: ...
@overload
def load_data(name: Literal["subsets"]) -> Subsets: ...
@overload
def load_data(name: Literal["luck"]) -> SeedScores: ...
@overload
def load_data(name: Literal["penalty"]) -> Penalties: ...
@overload
def load_data(name: Literal["samples"]) -> dict[str, Sample]: ...
@overload
def load_data(name: str) -> Any: ...
def load_data(name: str) -> Any:
    """Return the content of `name`.json. It is cached and shared: do not mutate it."""
    return _read_document(name)["content"]


def get_scikit_learn_version() -> str:
    """Return the scikit-learn version that generated the bundled data."""
    return str(_read_document("examples")["scikit_learn"])
