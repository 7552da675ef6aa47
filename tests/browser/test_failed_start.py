"""A page that fails to start shows the cause."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def open_corrupted(chromium, exported, tmp_path):
    """Yield a function that opens a corrupted export. Unlike `open_lab`, it allows page errors."""
    contexts = []

    def open_page(corrupt=str, before="", **options):
        (tmp_path / "lab.html").write_text(corrupt(exported.read_text()))
        contexts.append(chromium.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        if before:
            page.add_init_script(before)
        page.goto(f"{(tmp_path / 'lab.html').as_uri()}#fit")
        return page

    yield open_page
    for context in contexts:
        context.close()


def assert_only_error_shown(page, expected_text):
    expect(page.locator("#trouble")).to_contain_text(expected_text)
    expect(page.locator("body > :visible:not(header)")).to_have_id("trouble")


@pytest.mark.parametrize("fraction", [0.005, 0.03, 0.1, 0.5, 0.9999])
def test_a_truncated_file(open_corrupted, fraction):
    assert_only_error_shown(
        open_corrupted(lambda text: text[: int(len(text) * fraction)]), "Part of this file"
    )


def test_an_older_browser(open_corrupted):
    assert_only_error_shown(open_corrupted(before="delete window.MathMLElement"), "too old")


@pytest.mark.parametrize("bad_code", ["?!", "missing();"])
@pytest.mark.parametrize(
    "anchor", ["window.paintIfNamed =", "const moduleStub", "const PYTHON_MODULES"]
)
def test_a_script_that_fails(open_corrupted, anchor, bad_code):
    assert_only_error_shown(
        open_corrupted(lambda text: text.replace(anchor, bad_code + anchor)), "could not start"
    )


def test_one_broken_lab_leaves_the_others(open_corrupted):
    page = open_corrupted(lambda text: text.replace('id="plan-fit">', 'id="plan-fit">?'))
    expect(page.locator("#trouble")).to_contain_text("could not start")
    page.goto(page.url.replace("#fit", "#r2"))
    expect(page.locator("[data-lab=r2]")).to_be_visible()
    expect(page.locator("#trouble")).to_have_count(0)


def test_a_third_party_error_does_not_stop_the_lab(open_corrupted):
    page = open_corrupted(before="Promise.reject(new Error('from an extension'))")
    page.wait_for_selector("html[data-ready=fit]")
    expect(page.locator("[data-lab=fit]")).to_be_visible()
    expect(page.locator("#trouble")).to_have_count(0)
    expect(page.locator(".no-script")).to_be_hidden()


@pytest.mark.parametrize("by_policy", [False, True])
def test_without_scripts_the_page_says_what_to_do(open_corrupted, by_policy):
    policy = "script-src 'none'; x" if by_policy else "script-src"
    page = open_corrupted(
        lambda text: text.replace("script-src", policy, 1), java_script_enabled=by_policy
    )
    expect(page.get_by_text("download the file. Then open it in a browser")).to_be_visible()
