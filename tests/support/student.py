"""Solves a lesson's tasks through the UI."""

from playwright.sync_api import expect

from regression_lab.app.labs import LABS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Lists the elements that overflow the viewport or their own box.
FIND_OVERFLOW_SCRIPT = """(root) => [
    ...root.querySelectorAll(".guide, .above, .display, .side, .sheet, .sheet .scroller")]
    .filter((part) => part.offsetParent && (part.getBoundingClientRect().bottom > innerHeight + 1
        || part.scrollWidth > part.clientWidth + 1
        || (!part.matches(".scroller") && part.scrollHeight > part.clientHeight + 2)))
    .map((part) => part.className)"""


def assert_on_one_screen(lab, context):
    assert lab.wait_for_frame().page.evaluate("scrollY") == 0, context
    assert lab.locator("[data-lab]").evaluate(FIND_OVERFLOW_SCRIPT) == [], context
    assert lab.measure_overflow()[0] == 0, context
    expect(lab.locator("[data-task]:visible")).to_have_count(1)
    for area in lab.locator(".plot-area:visible").all():
        box = area.bounding_box()
        assert (box["width"] >= 250, box["height"] >= 140) == (True, True), (context, box)


def get_lesson_tasks(key):
    return LABS[key]().get_lesson().tasks


def get_task_card(lab, task):
    return lab.locator(f'[data-task="{task.name}"]')


def submit_prediction(lab, task, option=None):
    if not task.predict:
        return
    name = option or task.predict.right
    get_task_card(lab, task).get_by_role("button", name=name, exact=True).click()
    next_phase = "try" if task.goal or task.writing else "why"
    expect(get_task_card(lab, task).locator(f"[data-phase={next_phase}]")).to_be_visible()


def apply_solution(lab, task):
    """Enter the solution of `task`. Fail if the task hides a control that it needs."""
    for name, value in task.solution.items():
        if not is_solved(lab, task) and lab.evaluate("lab.state.settings[argument]", name) != value:
            lab.set(name, value)
    for name in task.presses if task.goal else []:
        lab.locator(f'[data-press="{name}"]').click()


def is_solved(lab, task):
    return get_task_card(lab, task).locator("[data-phase=why]").is_visible()


def submit_answer(lab, task, text):
    lab.type(get_task_card(lab, task).locator("[data-answer]"), text)


def submit_writing(lab, task, text):
    get_task_card(lab, task).locator("textarea").fill(text)
    get_task_card(lab, task).locator("[data-command=check]").click()


def solve_task(lab, task, option=None, text="The squares grow."):
    submit_prediction(lab, task, option)
    apply_solution(lab, task)
    if task.answer:
        submit_answer(lab, task, task.answer.format_value())
    if task.writing:
        submit_writing(lab, task, text)
    expect(get_task_card(lab, task).locator("[data-phase=why]")).to_be_visible()
