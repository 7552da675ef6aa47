"""A page object for the practice page. It answers through the controls, as a student does."""

from regression_lab.app.practice.registry import SKILLS, generate_question
from regression_lab.app.practice.session.responses import get_input_mode
from support.page import get_centre

TO_PIXEL = """(root, [x, y]) => {
    const { area, frame } = root.practice.view.figure, box = area.getBoundingClientRect();
    return [box.left + frame.x_scale.compute(x), box.top + frame.y_scale.compute(y)];
}"""


def find_example(mode):
    """Return the first (skill, seed) whose question has the input `mode`."""
    return next(
        (skill, seed)
        for skill in SKILLS
        for seed in range(6)
        if get_input_mode(generate_question(skill, seed)) == mode
    )


class PracticePage:
    def __init__(self, lab_page):
        self.lab_page, self.page, self.locator = lab_page, lab_page.page, lab_page.locator
        self.feedback = self.locator("[data-feedback]")
        self.solution = self.locator("[data-solution]")
        self.solved = self.locator("[data-question].solved")
        self.mastery = self.locator(".skill-mastery")

    def open_question(self, skill, seed):
        self.lab_page.navigate(f"practice?skill={skill}&seed={seed}", as_typed=True)
        return self

    def reload(self):
        self.page.reload()
        self.lab_page.wait_until_ready("practice")

    def get_skill_and_seed(self):
        script = "({ practice: { attempt } }) => [attempt.skill, attempt.seed]"
        return tuple(self.locator(".practice").evaluate(script))

    def get_question(self):
        """Return the open question, as CPython generates it."""
        return generate_question(*self.get_skill_and_seed())

    def click_command(self, name):
        self.locator(f".practice [data-command={name}]").click()

    def submit(self, response):
        match get_input_mode(self.get_question()):
            case "number":
                return self.lab_page.type(self.locator("[data-question] input"), response)
            case "drag":
                self.drag_line(*response)
            case "order":
                while (ordered_lines := self.locator(".ordered button")).count():
                    ordered_lines.first.click()
                for index in response:
                    self.locator(f'.unused [data-index="{index}"]').click()
            case _:
                self.locator(f'[data-question] [data-index="{response}"]').check()
        self.click_command("check")

    def submit_correct(self):
        self.submit(self.get_question()["answer"])

    def submit_wrong(self):
        """Submit a listed wrong answer, and return its feedback."""
        question = self.get_question()
        wrong_answer = next(
            wrong for wrong in question["wrong_answers"] if wrong["answer"] != question.get("start")
        )
        self.submit(wrong_answer["answer"])
        return wrong_answer["feedback"]

    def drag_line(self, slope, intercept):
        self.locator(".plot-area").scroll_into_view_if_needed()
        for name in ("left", "right"):
            handle = self.lab_page.get_handle(name)
            top = self.compute_handle_top(name, slope, intercept)
            self.lab_page.drag(handle, 0, top - get_centre(handle)[1])

    def compute_handle_top(self, name, slope, intercept):
        """Return the window's y coordinate at which the handle `name` is on the given line."""
        x = self.lab_page.get_handle(name).evaluate("element => element.position.handle.x")
        return self.locator(".practice").evaluate(TO_PIXEL, [x, slope * x + intercept])[1]
