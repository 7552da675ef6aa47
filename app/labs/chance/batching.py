"""Generates draws in batches, one per frame, to keep the page responsive."""

from regression_lab.app.labs.chance.population import generate_normals, generate_samples
from regression_lab.app.labs.chance.resampling import generate_draws, get_draw_stream
from regression_lab.app.labs.chance.types import ResamplingMethod, State

ROWS_PER_BATCH = 200000  # summed over the draws of one frame
METHODS_BY_VIEW: dict[str, list[ResamplingMethod]] = {
    "sample": [],
    "shuffle": ["shuffle"],
    "bootstrap": ["bootstrap"],
    "formula": ["shuffle", "bootstrap"],
}


def compute_batch_size(state: State) -> int:
    methods = METHODS_BY_VIEW[state["settings"]["view"]]
    row_count = len(state["data"]["course"]["xs"])
    return max(1, ROWS_PER_BATCH // (len(methods) * row_count or state["settings"]["size"]))


def count_cached_draws(state: State) -> int:
    """Return the reusable draw count. A stream longer than `draws` must restart, so counts as 0."""
    settings = state["settings"]
    if settings["view"] == "sample":
        return len(generate_normals(state, 0)) // settings["size"]
    cached_counts = [
        len(get_draw_stream(state, method)["lines"]) for method in METHODS_BY_VIEW[settings["view"]]
    ]
    return min([count if count <= settings["draws"] else 0 for count in cached_counts])


def compute_draw_count(state: State) -> int:
    """Return `draws`, or the cached count while more than one batch is still pending."""
    requested, cached = state["settings"]["draws"], count_cached_draws(state)
    return (
        cached
        if state.get("incremental", False) and requested - cached > compute_batch_size(state)
        else requested
    )


def generate_next_batch(state: State) -> None:
    count = min(state["settings"]["draws"], compute_draw_count(state) + compute_batch_size(state))
    if state["settings"]["view"] == "sample":
        generate_samples(state, count)
    for method in METHODS_BY_VIEW[state["settings"]["view"]]:
        generate_draws(state, method, count)
