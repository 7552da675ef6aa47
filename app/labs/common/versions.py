"""Checks that the loaded Bokeh and Panel meet the minimum versions."""

import re

import bokeh
import panel

from regression_lab.app.errors import UserError

MIN_VERSIONS = {"Bokeh": (3, 10), "Panel": (1, 12)}


def check_versions() -> None:
    """Check the imported modules: in a notebook, an old version stays loaded after an upgrade."""
    for name, library in {"Bokeh": bokeh, "Panel": panel}.items():
        version = library.__version__
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < MIN_VERSIONS[name]:
            raise UserError(
                f"Regression Lab needs {name} {'.'.join(map(str, MIN_VERSIONS[name]))}, but {version} is "
                'loaded. Run: pip install "bokeh~=3.10.2" "panel~=1.12.0". In a notebook, then '
                "restart the kernel and reload the page."
            )
