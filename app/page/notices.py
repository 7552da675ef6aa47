"""The licence notices of the code inside an export."""

from importlib.metadata import distribution
from pathlib import Path

import bokeh
import panel

from regression_lab.app.caching.disk import get_cached

# Third-party code that Bokeh's source credits.
BOKEH_THIRD_PARTY_NOTICE = (
    "BokehJS includes tslib (Microsoft, 0BSD licence), and code based on Underscore.js (Jeremy "
    "Ashkenas, DocumentCloud and Investigative Reporters & Editors), jQuery Mousewheel (jQuery "
    "Foundation and other contributors), loglevel (Tim Perry) and PhosphorJS. "
    "PhosphorJS is under the BSD 3-Clause licence and the other three are under the MIT licence. "
    "The terms of both stand above."
)


def collect_notices() -> str:
    # Cached, because these two distributions list thousands of files.
    library_licences = get_cached(
        Path(__file__),
        "licences",
        lambda: [_read_licence("panel"), _read_licence("bokeh")],
        f"{panel.__version__} {bokeh.__version__}",
    )
    return "\n\n".join(
        [_read_licence("regression-lab"), *library_licences, BOKEH_THIRD_PARTY_NOTICE]
    )


def _read_licence(name: str) -> str:
    package = distribution(name)
    licences = [file for file in package.files or [] if file.name.startswith("LICENSE")]
    # More deeply nested licence files belong to bundled libraries.
    text = min(licences, key=lambda file: len(file.parts)).read_text(encoding="utf-8")
    return f"===== {package.name} {package.version} =====\n\n{text.strip()}"
