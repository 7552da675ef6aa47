"""The styles of a lab, in a page or under Panel. Later files override earlier ones."""

from importlib.resources import files

STYLESHEETS = (
    "theme.css",
    "controls.css",
    "figures.css",
    "lab.css",
    "lesson.css",
    "work.css",
    "reading.css",
    "methods.css",
    "model.css",
    "print.css",
)


def read_stylesheet() -> str:
    directory = files("regression_lab.widgets.styles")
    return "\n".join(directory.joinpath(name).read_text(encoding="utf-8") for name in STYLESHEETS)
