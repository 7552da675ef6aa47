"""`--language`, `regression-lab catalogue`, and catalogues that are incomplete or wrong."""

import gettext
import json
import re
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from babel.messages.catalog import Catalog
from babel.messages.plurals import PLURALS

from regression_lab.app.cli import main
from regression_lab.app.editions.edition import edition_of
from regression_lab.app.errors import UserError
from regression_lab.app.labs import LABS, FitLab
from regression_lab.app.labs.common.teaching_dataset import shorten_names
from regression_lab.app.locale.language import use_language
from regression_lab.app.locale.plurals import build_plural_table
from regression_lab.app.locale.po_files import (
    TEMPLATE_PATH,
    index_messages,
    read_catalog,
    serialize_catalog,
)
from regression_lab.app.locale.reading import load_language
from regression_lab.app.locale.template import load_translator_notes
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import (
    classify_count,
    translate,
    translate_in_context,
    translate_plural,
)
from support.catalogues import ARABIC_RULE, PATIENTS, RESIDUAL_SIDE, format_po_entry, write_po_file
from support.hosts import run_server


def extract_messages(page):
    return json.loads(re.search('id="words">(.*?)</script>', page)[1])[0]


@pytest.fixture(scope="module")
def bengali():
    return load_language("bn")


def test_what_is_missing_or_fuzzy_stays_english_and_is_counted(tmp_path, capsys):
    entries = [
        format_po_entry("Hint", "Pista"),
        "#, fuzzy\n" + format_po_entry("Reset", "{oops}"),
        format_po_entry("Check", " "),
    ]
    file, page = write_po_file(tmp_path, *entries, language="es_MX"), tmp_path / "lab.html"
    assert main(["export", str(page), "--labs", "r2", "--language", str(file)]) == 0
    total = len(read_catalog(TEMPLATE_PATH)) - 1
    assert capsys.readouterr().err == (
        f"Language es-MX: 1 of {total:,} messages are translated. "
        f"Left in English: {total - 2:,} missing and 1 fuzzy.\n"
    )
    text = page.read_text()
    assert '<html lang="es-MX"' in text and "oops" not in text
    assert all(f">{word}<" in text for word in ("Pista", "Reset", "Check"))
    assert translate("Hint") == "Hint"


def test_the_answer_key_is_in_the_language(capsys):
    assert main(["answers", "--labs", "r2", "--language", "bn"]) == 0
    assert "R² কি ঋণাত্মক হতে পারে? → হ্যাঁ" in capsys.readouterr().out


@pytest.mark.parametrize("command", [[], ["panel"]])
def test_a_server_takes_the_language(command):
    options = [*command, "--no-browser", "--port", "0", "--labs", "r2", "--language", "bn"]
    local = r"http://(127\.0\.0\.1|localhost):\d+/"
    with (
        run_server("-m", "regression_lab.app.cli", *options, url_pattern=local) as server,
        build_opener(ProxyHandler({})).open(server.url) as reply,
    ):
        page = reply.read().decode()
    assert '<html lang="bn"' in page and extract_messages(page)["No gain."] == ["লাভ নেই।"]


def test_an_english_export_carries_no_other_language(exported, bengali):
    page = exported.read_text()
    assert '<html lang="en"' in page and extract_messages(page) == {}
    # The table reader embeds the word "total" in many scripts, so search for whole phrases.
    for phrase in (
        bengali.credit,
        *(bengali.entries[key][0] for key in ("Your line", "Try again")),
    ):
        assert json.dumps(phrase)[1:-1] not in page
        assert phrase.encode("ascii", "xmlcharrefreplace").decode() not in page


def test_a_page_embeds_only_the_messages_that_its_scripts_use(export):
    embedded = extract_messages(export("--labs", "r2", "--language", "bn").read_text())
    source_files = {
        key: [file for file, _ in message.locations]
        for key, message in index_messages(read_catalog(TEMPLATE_PATH)).items()
    }
    script_path = re.compile(
        r".*/(r2/scene\.py|r2/plots\.py|lesson/answers\.py|(?!notebook)\w+\.js)"
    )
    assert {
        key for key, files in source_files.items() if any(map(script_path.prefixmatch, files))
    } <= embedded.keys()
    assert "Can R² be negative?" not in embedded and "Crawling." not in embedded
    practice_keys = {
        key for key, files in source_files.items() if any("practice" in file for file in files)
    }
    assert len(embedded.keys() - practice_keys) < len(source_files) / 10


def extract_identifiers(value):
    """Return the names, indices and numbers that addresses and saved progress refer to."""
    markup, plan = value
    names = re.findall(r'(?:data-(?:tab|opens|task|setting|press|edit)|value)="[^"]*"', markup)
    schemas = {name: {**schema, "label": ""} for name, schema in plan["rules"].items()}
    task_keys = ("name", "start", "right", "replaces", "until", "solution", "presses")
    tasks = [[len(task["options"]), *map(task.get, task_keys)] for task in plan["tasks"]]
    answers = [
        answer | {"mistakes": [mistake["value"] for mistake in answer["mistakes"]]}
        for task in plan["tasks"]
        if (answer := task["answer"])
    ]
    return names, schemas, tasks, answers


def test_every_stored_name_and_position_is_the_same_in_bengali(bengali):
    english = edition_of("Course", list(LABS))
    with use_language(bengali):
        translated = edition_of("Course", list(LABS))
        built = [lab.build() for lab in translated.labs]
    assert translated.identity == english.identity
    for lab, other in zip(english.labs, built, strict=True):
        assert "ঘুরে দেখো" in other[0]
        assert extract_identifiers(other) == extract_identifiers(lab.build()), lab.key


def test_a_lab_keeps_the_language_that_it_was_made_in(bengali):
    with use_language(bengali):
        lab = FitLab()
    assert lab.get_lesson().tasks[1].title == "বর্গগুলো দেখো"
    assert "তোমার রেখা" in lab.scene()["announcement"]
    assert FitLab().get_lesson().tasks[1].title == "See the squares"


def test_a_context_keeps_two_meanings_apart(bengali):
    assert translate_in_context("of a file", "Line") == "Line"
    with use_language(bengali):
        assert (translate("Line"), translate_in_context("of a file", "Line")) == ("রেখা", "লাইন")


def test_each_note_for_translators_is_about_a_message():
    assert (
        load_translator_notes().keys() - index_messages(read_catalog(TEMPLATE_PATH)).keys() == set()
    )


def test_the_table_of_plurals_agrees_with_gettext_in_every_language():
    counts = [*range(1300), 100_000, 100_001, 10**6, 10**6 + 11, 7 * 10**6]
    for forms, rule in {plural for code, plural in PLURALS.items() if code != "kw"}:  # Cornish
        catalog = Catalog()
        catalog.mime_headers = [("Plural-Forms", f"nplurals={forms}; plural={rule};")]
        table = build_plural_table(catalog)
        assert [table[classify_count(n)] for n in counts] == [*map(gettext.c2py(rule), counts)], (
            rule
        )


@pytest.mark.parametrize(
    ("rule", "forms", "expected"),
    [
        ("nplurals=1; plural=0;", ["{count}人"], ["0人", "1人", "2人", "1,011人"]),
        (ARABIC_RULE, [*"abcd", "e{count}", "f"], ["a", "b", "c", "e1,011"]),
        (ARABIC_RULE, ["a", "b"], ["0 patients", "1 patient", "2 patients", "1,011 patients"]),
    ],
)
def test_a_count_takes_the_catalogues_form(tmp_path, rule, forms, expected):
    with use_language(
        load_language(write_po_file(tmp_path, format_po_entry(PATIENTS, forms), rule=rule))
    ):
        assert [translate_plural(*PATIENTS, count) for count in (0, 1, 2, 1011)] == expected
        assert translate_plural("a row", "rows", 2) == "rows"


def test_a_plural_message_with_a_singular_entry_stays_english(tmp_path):
    with use_language(
        load_language(write_po_file(tmp_path, format_po_entry(PATIENTS[0], "{count} paciente")))
    ):
        assert translate_plural(*PATIENTS, 2) == "2 patients"


@pytest.mark.parametrize(
    ("english", "text", "expected_error"),
    [
        ("Slope {slope}.", "Pendiente {pendiente}.", "no placeholder {pendiente}. It has {slope}"),
        ("Slope {slope}.", "Pendiente.", "{slope} is missing"),
        ("Slope {slope}.", "Pendiente {slope}}.", "A brace has no partner"),
        ("Hint", "{0.__class__}", "no placeholder {0.__class__}. It has none"),
        (PATIENTS, ["uno", "{n}"], "no placeholder {n}"),
        (RESIDUAL_SIDE, "El [residuo].", "no term […|residuo]. It has […|residual]"),
        (RESIDUAL_SIDE, "El [residuo|residual.", "A term is broken"),
        (RESIDUAL_SIDE, "El [a|b|residual].", "A term is broken"),
        (RESIDUAL_SIDE, "El [|residual].", "A term is broken"),
        (RESIDUAL_SIDE, "El residuo.", "[…|residual] is missing"),
    ],
)
def test_a_wrong_entry_is_named_and_nothing_is_written(
    tmp_path, capsys, english, text, expected_error
):
    file, page = write_po_file(tmp_path, format_po_entry(english, text)), tmp_path / "lab.html"
    assert main(["export", str(page), "--language", str(file)]) == 1
    message = capsys.readouterr().err
    assert f"{file}, line 7, “{english if isinstance(english, str) else english[0]}”: " in message
    assert expected_error in message and not page.exists()


def test_two_options_cannot_become_the_same(tmp_path, capsys):
    file = write_po_file(tmp_path, format_po_entry("Yes", "Sí"), format_po_entry("No", "Sí"))
    assert main(["answers", "--labs", "r2", "--language", str(file)]) == 1
    assert re.search("task “.+”: .*options “Yes” and “No” both read “Sí”", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("rule", "expected_error"),
    [
        ("nplurals=2; plural=__import__('os').getpid();", "is not a rule"),
        ("nplurals=2; plural=1/n;", "is not a rule"),
        ("nplurals=2; plural=n;", "singles out 200"),
        ("nplurals=2; plural=n%3==9 ? 0 : 2;", "picks form 2, but nplurals is 2"),
        ("nplurals=two; plural=0;", "header cannot be read"),
    ],
)
def test_an_invalid_plural_rule_is_rejected(tmp_path, rule, expected_error):
    with pytest.raises(UserError, match=expected_error):
        load_language(write_po_file(tmp_path, rule=rule))


@pytest.mark.parametrize(
    ("corrupt", "expected_error"),
    [
        (lambda text: text.replace('"Pisté"', '"Pisté').encode(), 'line 8: cannot read “msgstr "P'),
        (lambda text: text.replace("Pisté", 'a "b"').encode(), "line 8: cannot read"),
        (lambda text: (text + format_po_entry(PATIENTS, "abc")).encode(), "more translations than"),
        (lambda text: text.encode("utf-16"), "not a .po file in UTF-8"),
        (lambda text: text.encode("latin-1"), "Save it as UTF-8"),
        (lambda text: text.replace("utf-8", "klingon").encode(), "header cannot be read"),
        (lambda text: text.replace("Language: es", "Language: <b>").encode(), "header cannot be"),
        (lambda text: b"x,y\n1,2\n", "line 1: cannot read"),
        (lambda text: text.encode().ljust(5_000_001), "over the limit of 5 MB"),
        (lambda text: b"", "name its language"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, corrupt, expected_error):
    file = write_po_file(tmp_path, format_po_entry("Hint", "Pisté"))
    file.write_bytes(corrupt(file.read_text(encoding="utf-8")))
    with pytest.raises(UserError, match=re.escape(expected_error)):
        load_language(file)


def test_a_file_from_notepad_is_read(tmp_path):
    file = write_po_file(tmp_path, format_po_entry("Hint", "Pisté"))
    file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert load_language(file).entries == {"Hint": ["Pisté"]}


@pytest.mark.parametrize(
    ("name", "expected_error"), [("xx", "Give en, bn or"), ("no.po", "Cannot read")]
)
def test_a_language_that_is_not_there(name, expected_error):
    with pytest.raises(UserError, match=expected_error):
        load_language(name)


def test_a_catalogue_is_started_and_updated_with_nothing_lost(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["catalogue", "ru.po"]) == 0
    assert read_catalog(Path("ru.po")).num_plurals == 3
    catalog = Catalog("ru")
    for english, text in [("Hint", "Намёк"), ("Copy the codes", "Копия"), ("Zzz qqq", "Своё")]:
        catalog.add(english, text)
    Path("ru.po").write_bytes(serialize_catalog(catalog))
    assert main(["catalogue", "ru.po"]) == 0
    assert "1 of" in capsys.readouterr().out.splitlines()[-1]
    after = read_catalog(Path("ru.po"))
    assert index_messages(after).keys() == index_messages(read_catalog(TEMPLATE_PATH)).keys()
    assert (after["Hint"].string, after["Hint"].fuzzy) == ("Намёк", False)
    assert (after["Copy the code"].string, after["Copy the code"].fuzzy) == ("Копия", True)
    assert "Своё" in Path("ru.po").read_text(encoding="utf-8")


def test_a_new_bn_po_is_a_copy_to_correct(tmp_path, bengali):
    assert main(["catalogue", str(tmp_path / "bn.po")]) == 0
    assert load_language(tmp_path / "bn.po").entries == bengali.entries


@pytest.mark.parametrize("name", ["marks.csv", "mine.po", "fr.po"])
def test_the_catalogue_command_overwrites_no_other_file(tmp_path, name):
    if name != "mine.po":
        (tmp_path / name).write_text("x,y")
    before = {file: file.read_text() for file in tmp_path.iterdir()}
    assert main(["catalogue", str(tmp_path / name)]) == 1
    assert {file: file.read_text() for file in tmp_path.iterdir()} == before


def test_text_is_truncated_only_between_graphemes():
    letters = ["ল", "ক্ষ্মী", " ", "শি", "ক্ষা", "র্থী", "e\u0301", "x"]
    text, prefixes = "".join(letters), ["".join(letters[:end]) for end in range(9)]
    for max_length in range(len(text) + 2):
        assert truncate_graphemes(text, max_length) == max(
            (prefix for prefix in prefixes if len(prefix) <= max_length), key=len
        )
    names = shorten_names("ক্ষ্মী" * 20 + " ক", "ক্ষ্মী" * 20 + " খ")
    assert [name.replace("ক্ষ্মী", "") for name in names] == ["… ক", "… খ"]
