import os

import pytest
from playwright.sync_api import sync_playwright

from regression_lab.app.cli import main
from support.page import LabPage
from support.programs import find_chromium

os.environ["MPLBACKEND"] = "Agg"  # the generated code draws, and must open no window
LAPTOP = {"width": 1366, "height": 768}
FILL_STORAGE = """async (stored) => {
    await navigator.permissions.query({ name: "clipboard-write" }); // as first_paint.js does
    for (const name in stored) Object.assign(window[name], stored[name]);
}"""


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    def export_with(*options):
        path = tmp_path_factory.mktemp("export") / "lab.html"
        assert main(["export", str(path), *map(str, options)]) == 0
        return path

    return export_with


@pytest.fixture(scope="session")
def exported(export):
    return export()


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), ignore_default_args=["--hide-scrollbars"]
        )


@pytest.fixture(scope="session")
def blank_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "blank.html"
    path.touch()
    return path


@pytest.fixture
def open_lab(chromium, exported, blank_page):
    """Return a function that opens a URL offline. Any request, console error or warning fails.

    `before` is an init script. It must not access storage: that early, Chromium may return a
    storage that does not persist. `stored` maps a storage's name to its initial items.
    """
    contexts, errors = [], []

    def watch_page(page):
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        page.on(
            "console",
            lambda message: message.type in ("error", "warning") and errors.append(message.text),
        )

    def open_address(
        address, file=exported, before=None, stored=None, context=None, as_typed=False, **options
    ):
        if context is None:
            clipboard = ["clipboard-read", "clipboard-write"]
            options = {"viewport": LAPTOP, "offline": True, "permissions": clipboard, **options}
            context = chromium.new_context(**options)
            context.set_default_timeout(15_000)
            context.on("page", watch_page)
            context.on(
                "request",
                lambda request: request.is_navigation_request() or errors.append(request.url),
            )
            contexts.append(context)
        page = context.new_page()
        if stored:
            page.goto(blank_page.as_uri())
            page.evaluate(FILL_STORAGE, stored)
        if before:
            page.add_init_script(before)
        return LabPage(page, file).navigate(address, as_typed)

    yield open_address
    for context in contexts:
        context.close()
    assert errors == []
