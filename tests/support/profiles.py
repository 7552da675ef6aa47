"""Drives the profile dialog, and simulates storage failures and elapsed time."""

from playwright.sync_api import expect

from regression_lab.app.grading.reading import find_hand_ins
from support.hand_ins import copy_hand_in, open_hand_in_dialog

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""
FILL_STORAGE = """() => { let text = "";
    for (let size = 1 << 23; size >= 1; size >>= 1) {
        try { localStorage.filler = text + "x".repeat(size); text += "x".repeat(size); } catch {}
    } }"""
FREE_STORAGE = "localStorage.removeItem('filler')"


def build_clock_script(hours):
    return f"{{ const now = Date.now; Date.now = () => now() + {hours} * 3600000; }}"


def get_profile_dialog(lab):
    return lab.locator("[data-dialog=profile][open]")


def choose_in_profile_dialog(lab, button_name):
    """Click a button in the profile dialog, opening it first if the page is not asking."""
    if not get_profile_dialog(lab.wait_for_frame()).count():
        lab.locator("[data-profile]").click()
    get_profile_dialog(lab).get_by_role("button", name=button_name).click()
    return wait_for_page(lab)


def wait_for_page(lab):
    expect(get_profile_dialog(lab)).to_have_count(0)
    expect(lab.locator("main h1")).to_be_visible()
    return lab.wait_until_ready(lab.locator("html").get_attribute("data-page"))


def submit_hand_in(lab, name):
    """Return the text of a hand-in. The page is then asking whose work it is."""
    open_hand_in_dialog(lab)
    text = copy_hand_in(lab, name)
    lab.press("Close")
    expect(get_profile_dialog(lab)).to_be_visible()
    return text


def restore_text(lab, text):
    lab.locator("[data-profile]").click()
    get_profile_dialog(lab).get_by_role("button", name="Restore from a hand-in").click()
    lab.page.get_by_label("Or paste its text").fill(text)
    lab.press("Restore from the text")


def parse_answers(text):
    """Return (first prediction, done, typed) by "<lab>/<task>", for the tasks begun."""
    [(_, work)] = find_hand_ins(text)
    return {question.title: answer[:3] for question, answer in work.answers.items()}


def dump_browser_state(lab):
    return lab.page.evaluate(
        """JSON.stringify([{ ...localStorage }, { ...sessionStorage }, location.href, history.state,
            document.body.innerText,
            [...document.querySelectorAll("input, textarea")].map((box) => box.value)])"""
    )
