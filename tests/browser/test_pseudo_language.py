"""An export in a pseudo-locale with no Latin letters. Any English left bypassed the catalogue."""

import json
import random
import re
import string
from pathlib import Path

import pytest

from regression_lab.app.editions.edition import edition_of
from regression_lab.app.labs import LABS
from regression_lab.app.locale.language import use_language
from regression_lab.app.locale.reading import build_language
from regression_lab.app.locale.template import build_template
from regression_lab.app.page.site import render_site
from regression_lab.app.practice.registry import SKILLS, generate_question
from regression_lab.data import load_data
from regression_lab.widgets.stylesheet import read_stylesheet
from support.fuzzing import generate_events
from support.reference import NAMES
from support.tables import AMBIGUOUS_TABLES, TABLE_FILES

CYRILLIC = str.maketrans(string.ascii_letters, "".join(chr(0x410 + n) for n in range(52)))
# Names that are data, and so the same in every language.
COLUMNS = [name for table in load_data("examples")["tables"].values() for name in table["names"]]
COLUMNS += {
    word
    for sample in load_data("samples").values()
    for word in re.findall(r"[A-Za-z]\w+", sample["text"])
}
COLUMNS.append("log")  # in a term's name, as in the generated code
DATA = re.compile("|".join(rf"\b{name}\b" for name in [*NAMES, *COLUMNS, "scikit-learn"]), re.ASCII)

# Code, licences and keyboard key names are not translated.
PAGE_TEXT = """() => {
    const texts = [document.title];
    for (const element of document.body.querySelectorAll(":not(script,style,pre,pre *,kbd,template)")) {
        for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "label"])
            texts.push(element.getAttribute(name) ?? "");
        for (const node of element.childNodes) if (node.nodeType === 3) texts.push(node.data);
    }
    for (const plot of Object.values(document.querySelector("[data-lab]")?.binding.scene.plots ?? {})) {
        for (const axis of [plot.x, plot.y]) texts.push(axis.title, ...axis.labels);
        for (const mark of Object.values(plot.marks)) texts.push(...(mark.text ?? []));
        texts.push(plot.description, ...plot.handles.map((handle) => handle.label));
    }
    return texts;
}"""
# A question's texts contain identifiers, so they are replaced: what remains is the page's own text.
PRACTICE_TEXT = f"""async ({{ practice }}, skill) => {{
    await practice.showQuestion(skill, 1, false);
    const {{ question }} = practice.attempt, texts = [];
    const removeLatin = (text) => text.replace(/[A-Za-z]/g, "");
    for (const response of [practice.view.response, question.answer]) {{
        practice.view.response = question.kind === "number" ? String(response) : response;
        practice.submit();
        practice.showSolution();
        await practice.view.figureManager.queue;
        texts.push(...({PAGE_TEXT})());
    }}
    const source = JSON.stringify(question);
    const isFromQuestion = (text) => source.includes(JSON.stringify(text).slice(1, -1));
    return texts.map((text) => (isFromQuestion(text) ? removeLatin(text) : text));
}}"""
PRESS = """(button) => {
    if (!button.closest("dialog")) document.querySelector("dialog[open]")?.close();
    button.click();
}"""


def translate_to_pseudo_locale(text):
    text = re.sub(r"\[([^|\]]+)\]", r"[\1|\1]", text)  # a term's name stays, after the bar
    pieces = re.split(r"(\{.*?\}|\|[^|\]]+\])", text)
    return "".join(
        piece if index % 2 else piece.translate(CYRILLIC) for index, piece in enumerate(pieces)
    )


@pytest.fixture(scope="module")
def pseudo_language():
    catalog = build_template()
    for message in list(catalog)[1:]:
        plural = message.pluralizable
        message.string = (
            [*map(translate_to_pseudo_locale, message.id)]
            if plural
            else translate_to_pseudo_locale(message.id)
        )
    return build_language(catalog, Path("ru.po"))


@pytest.fixture(scope="module")
def pseudo_export(tmp_path_factory, pseudo_language):
    path = tmp_path_factory.mktemp("pseudo") / "lab.html"
    with use_language(pseudo_language):
        path.write_text(render_site(edition_of("Жж")))
    return path


def find_english(texts):
    return {text for text in texts if re.search("[A-Za-z]{2}", DATA.sub("", text))}


def test_the_home_page_and_the_shell(open_lab, pseudo_export, exported):
    assert find_english(open_lab("home", pseudo_export).page.evaluate(PAGE_TEXT)) == set()
    assert "Copy link" in find_english(open_lab("home", exported).page.evaluate(PAGE_TEXT))


def test_every_practice_skill_with_its_feedback_and_solution(open_lab, pseudo_export):
    lab = open_lab("practice?lab=fit", pseudo_export)
    texts = lab.page.evaluate(PAGE_TEXT)
    for skill in SKILLS:
        texts += lab.locator(".practice").evaluate(PRACTICE_TEXT, skill)
    assert len(texts) > 20 * len(SKILLS) and find_english(texts) == set()


def test_no_question_has_an_english_phrase(pseudo_language):
    """Identifiers and symbols stay Latin, but they are never two words in a row."""
    with use_language(pseudo_language):
        questions = [generate_question(skill, seed) for skill in SKILLS for seed in range(20)]
    texts = {
        text
        for question in questions
        for text in [
            *(question[key] for key in ("context", "prompt", "answer_text")),
            *question["options"],
            *question["solution"],
            *(wrong_answer["feedback"] for wrong_answer in question["wrong_answers"]),
        ]
    }
    assert {text for text in texts if re.search("[A-Za-z]{2} [A-Za-z]{2}", text)} == set()


def test_stylesheets_hold_no_words():
    assert find_english(re.findall(r'content:\s*"(.*?)"', read_stylesheet())) == set()


@pytest.mark.parametrize("key", LABS)
def test_a_lab_in_random_use(open_lab, pseudo_export, key):
    lab, rng = open_lab(key, pseudo_export, reduced_motion="reduce"), random.Random(key)
    markup, plan = LABS[key]().build()
    untranslated = set()
    for _ in range(25):
        scene, settings = json.loads(
            lab.evaluate("JSON.stringify([lab.scene, lab.state.settings])")
        )
        event = rng.choice(generate_events(markup, plan, scene, settings, rng))
        if event.get("name") != "save":
            lab.evaluate(
                "{ lab.send(argument); return lab.refresh().then(() => lab.flushDeferredUpdates()); }",
                event,
            )
        untranslated |= find_english(lab.page.evaluate(PAGE_TEXT))
    for command in ("table", "python", "check", "copy-code"):
        for button in lab.locator(f"[data-command={command}]:not([hidden] *)").all():
            button.evaluate(PRESS)
            untranslated |= find_english(lab.page.evaluate(PAGE_TEXT))
    assert {text for text in untranslated if "oops" not in text} == set()


def test_the_table_view_and_the_readers_diagnostics(open_lab, pseudo_export):
    lab, untranslated = open_lab("data?source=example", pseudo_export), set()
    texts = [
        "a,b\n1,2:30",
        *AMBIGUOUS_TABLES,
        *(saved.text for saved in TABLE_FILES.values() if saved.skipped),
    ]
    for text in texts:
        lab.evaluate(
            "{ lab.send(argument); return lab.refresh().then(() => lab.flushDeferredUpdates()); }",
            {"kind": "load", "name": "", "value": text},
        )
        cells = re.compile("|".join(sorted(re.findall("[A-Za-z]+", text), key=len, reverse=True)))
        shown = [
            re.sub(r"column \d|\w*…", "", page_text) for page_text in lab.page.evaluate(PAGE_TEXT)
        ]
        untranslated |= find_english(cells.sub("", page_text) for page_text in find_english(shown))
    assert untranslated == set()
