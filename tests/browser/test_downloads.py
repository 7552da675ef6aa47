"""Downloads and the clipboard: in a frame that blocks them, and over plain HTTP."""

import json

import pytest
from playwright.sync_api import expect

from support.hand_ins import get_name_box, open_hand_in_dialog
from support.page import LabPage
from support.profiles import parse_answers

RECORD_BLOB_TYPES = """window.blobTypes = [];
    { const create = URL.createObjectURL;
      URL.createObjectURL = (blob) => blobTypes.push(blob.type) && create(blob); }"""
FRAME = '<iframe sandbox="{}" src="/lab#data?tab=" width="1300" height="700"></iframe>'


@pytest.fixture
def insecure_page(chromium, exported):
    """Return a page whose requests to http://lab.test are answered here, with no network."""
    context = chromium.new_context(offline=True)
    context.set_default_timeout(15_000)
    context.route("http://lab.test/lab", lambda route: route.fulfill(path=exported))
    yield context.new_page()
    context.close()


def paste_text(page):
    page.set_content("<textarea></textarea>")
    page.locator("textarea").press("Control+v")
    return page.locator("textarea").input_value()


def test_every_download_has_its_mime_type(open_lab):
    lab = open_lab("data", before=RECORD_BLOB_TYPES)
    lab.download(lab.locator("[data-press=save]"))
    lab.download(lab.locator("[data-command=image]:visible").first)
    expect(lab.locator(".toast")).to_be_empty()
    lab.press("Show the Python")
    lab.download(lab.locator("[data-command=notebook]"))
    lab.press("Close")
    open_hand_in_dialog(lab)
    get_name_box(lab).fill("Asha")
    lab.download(lab.locator("[data-command=save-hand-in]"))
    expect(lab.locator("dialog[open] [role=status]")).to_contain_text("from your downloads")
    assert lab.page.evaluate("blobTypes") == [
        "text/csv;charset=utf-8",
        "image/png",
        "application/x-ipynb+json",
        "text/plain;charset=utf-8",
    ]


@pytest.mark.parametrize("sandbox", ["allow-scripts", "allow-scripts allow-same-origin"])
def test_a_frame_that_blocks_downloads_claims_no_success(insecure_page, sandbox):
    page, body = insecure_page, FRAME.format(sandbox)
    page.route("http://lab.test/", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto("http://lab.test/")
    frame = page.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-ready", "data")
    frame.locator("[data-press=save]").click()
    expect(frame.locator(".toast")).to_contain_text("may block downloads")
    frame.locator(".page-tools [data-command=hand-in]").click()
    frame.get_by_label("Your name").fill("Asha")
    frame.locator("[data-command=save-hand-in]").click()
    expect(frame.locator("dialog[open] [role=status]")).to_contain_text("use Copy as text")
    frame.locator("[data-command=copy-hand-in]").click()
    expect(frame.locator("dialog[open] [role=status]")).to_contain_text("Copied.")
    assert parse_answers(paste_text(page)) == {}


def test_the_code_and_the_notebook_over_plain_http(insecure_page):
    insecure_page.goto("http://lab.test/lab#fit?tab=")
    lab = LabPage(insecure_page, None).wait_until_ready("fit")
    assert insecure_page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    lab.press("Show the Python")
    status = lab.locator("dialog[open] [role=status]")
    notebook = json.loads(lab.download(lab.locator("[data-command=notebook]")))
    expect(status).to_contain_text("choose Keep")
    lab.locator("[data-command=copy-code]").click()
    expect(status).to_have_text("Copied.")
    expect(lab.locator("[data-command=copy-code]")).to_be_focused()
    assert paste_text(insecure_page) == notebook["cells"][1]["source"]
