"""Column types, missing-value codes and base levels, on the command line and in the labs."""

import io
import json
import random
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_lab.app.editions.edition import edition_of
from regression_lab.app.errors import UserError
from regression_lab.app.labs.common.teaching_table import build_teaching_table
from regression_lab.app.labs.model.analysis import get_analysis
from regression_lab.app.tables.dates import parse_date
from regression_lab.app.tables.selection import to_variables
from support.column_cases import COLUMN_CASES, YS
from support.lab_driver import DATA, MODEL, LabDriver, extract_text
from support.stored_work import build_format_1
from support.tables import format_rows

MARKETS = "market,staff,y\n" + "".join(
    f"{market},{index * 7 % 11},{y}\n"
    for index, (market, y) in enumerate(zip(["EU", "NA", "APAC"] * 4, YS))
)


def list_cells(variable):
    return [
        variable["levels"][int(value)] if variable["levels"] else value
        for value in variable["values"]
    ]


def read_first_column(points):
    return list_cells(to_variables(points.columns, points.selection)[0])


def edit_column(driver, option, position, value):
    driver.dispatch("edit", option, index=position, value=value)


@pytest.mark.parametrize("name", COLUMN_CASES)
def test_a_command_asks_and_its_option_answers(read_file, name):
    case = COLUMN_CASES[name]
    with pytest.raises(
        UserError, match=f"“x”.*“{re.escape(case.quoted_cell)}”.*{case.option.split()[0]}"
    ):
        read_file(case.text, "x", "y")
    points = read_file(case.text, "x", "y", options=case.option)
    assert read_first_column(points) == [cell for cell in case.expected if cell is not None]
    assert points.selection["warnings"] == []


@pytest.mark.parametrize("name", COLUMN_CASES)
def test_the_model_lab_asks_and_its_button_answers(name):
    case = COLUMN_CASES[name]
    driver = LabDriver(text=case.text, use="x", y="y")
    assert f"“{case.quoted_cell}”" in driver.get_slot_text("status")
    labels = [extract_text(node[2]) for node in driver.build_scene()["slots"]["answers"]]
    driver.dispatch("edit", "answer", index=labels.index(case.button), value="")
    cells = list_cells(get_analysis(driver.state)["predictors"][0])
    assert cells == [cell for cell in case.expected if cell is not None]
    driver.dispatch("press", "undo")
    assert not driver.compute_facts()["has_fit"]


def generate_column(rng):
    """Return cells with one kind of disagreement, their meaning, and the options that state it."""
    count = rng.choice([12, 30, 300])
    numbers = [round(rng.uniform(20, 90), 1) for _ in range(count)]
    is_odd = [index % 5 == 2 for index in range(count)]
    match rng.choice(["code", "fraction", "unit", "words", "levels"]):
        case "code":
            code = rng.choice([999, -99, -200, -9.99, 9999, -1, 888])
            odd_cell, usual_format, options = code, "{}", f"--missing=x={code}"
        case "unit":
            odd_cell, usual_format, options = (
                rng.choice(["0.4", "2 lb", "1 m"]),
                "{} cm",
                "--units x=omit",
            )
        case "words":
            odd_cell, usual_format, options = (
                rng.choice(["k.A.", "<5", "n/d"]),
                "{}",
                "--type x=number",
            )
        case "fraction":
            cells = [
                f"{number / 100:.4f}" if odd else f"{number}%"
                for number, odd in zip(numbers, is_odd)
            ]
            return cells, numbers, "--units x=percent"
        case _:
            levels = rng.choice(
                [
                    ["1st", "2nd", "3rd"],
                    ["1Story", "2Story", "SLvl"],
                    ["1", "2", "3+"],
                    ["EU", "NA", "APAC"],
                ]
            )
            cells = rng.sample(levels * count, count)
            return cells, cells, "--category x"
    cells = [
        odd_cell if odd else usual_format.format(number) for number, odd in zip(numbers, is_odd)
    ]
    return cells, [number for number, odd in zip(numbers, is_odd) if not odd], options


@pytest.mark.parametrize("seed", range(150))
def test_a_column_is_read_correctly_or_asked_about(read_file, seed):
    rng = random.Random(seed)
    cells, expected, options = generate_column(rng)
    frame = pd.DataFrame({"x": cells, "y": [round(rng.gauss(60, 9), 2) for _ in cells]})
    text = frame[rng.sample(["x", "y"], 2)].to_csv(index=False, sep=rng.choice(",;\t"))
    assert read_first_column(read_file(text, "x", "y", options=options)) == pytest.approx(expected)
    try:
        points = read_file(text, "x", "y")
        is_correct, report = read_first_column(points) == expected, points.format_notes()
    except UserError as error:
        is_correct, report = False, str(error)
    assert is_correct or "“x”" in report


def test_ordinary_columns_seldom_raise_a_question(read_file):
    rng, asked_count = np.random.default_rng(0), 0
    generators = [
        lambda n: rng.normal(0, 4, n).round(),
        lambda n: rng.poisson(2, n),
        lambda n: rng.lognormal(2, 1, n).round(),
        lambda n: rng.integers(30, 101, n),
        lambda n: rng.choice([0.1, 1, 10, 100, 1000], n),
        lambda n: rng.choice([-1, 0, 1], n),
    ]
    for generate in generators * 10:
        for n in (10, 40, 400):
            text = pd.DataFrame({"x": generate(n), "y": rng.normal(size=n)}).to_csv(index=False)
            try:
                read_file(text)
            except UserError:
                asked_count += 1
    assert asked_count <= 2


def test_a_stray_word_is_named_without_stopping_the_fit(read_file):
    points = read_file("x,y\n" + format_rows("{x},{y}") + "twelve,40\n")
    assert len(points.xs) == 8
    assert "“x” has values such as “1”, but also “twelve” (line 10)" in points.format_notes()


def test_missing_codes_can_be_given_for_every_column(read_file):
    text = "x;y\n" + format_rows("{x},5;{y}").replace("3,5;", "-200,0;").replace("75", "-200")
    assert read_file(text, options="--missing -200").ys == [39, 59, 49, 63, 72, 89]
    assert len(read_file(text, options="--missing -200 --not-missing y=-200").ys) == 7


def test_a_type_can_be_declared(read_file):
    text = "day,year,y\n" + format_rows("1970010{x},{x}th,{y}").replace("1th", "1st")
    assert read_file(text, "day", "y", options="--type day=date").xs == list(range(8))
    assert read_file(text, "year", "y", options="--type year=number --units year=ignore").xs[
        :2
    ] == [1, 2]
    with pytest.raises(UserError, match="type of the column “day” is not numbers"):
        read_file(text, "day", "y", options="--type day=text")
    with pytest.raises(UserError, match="no column “month”"):
        read_file(text, options="--type month=date")


def test_a_level_spelt_na_and_a_base_reach_an_edition(read_file):
    frame = pd.read_csv(io.StringIO(MARKETS), keep_default_na=False)
    expected = smf.ols("y ~ C(market, Treatment('NA')) + staff", frame).fit().params.tolist()
    assert "“NA” was read as missing" in read_file(MARKETS, "market", "y").format_notes()
    points = read_file(
        MARKETS, "market", "y", options="--x staff --category market --base market=NA"
    )
    [lab] = edition_of(keys=["model"], table=build_teaching_table(points)).labs
    assert lab.facts["estimates"] == pytest.approx(expected)
    with pytest.raises(UserError, match=r"no level “US”. It has: APAC, EU"):
        read_file(MARKETS, "market", "y", options="--base market=US")


def test_the_controls_change_levels_and_are_stored_and_saved():
    driver = LabDriver(text=MARKETS, use="market")
    assert driver.compute_facts()["n"] == 8
    edit_column(driver, "missing", 0, "")
    edit_column(driver, "base", 0, "NA")
    restored = LabDriver()
    stored = json.loads(json.dumps({**driver.state["work"], "settings": driver.state["settings"]}))
    MODEL.program.restore(restored.state, restored.schemas, {"1": {}, "2": stored})
    assert get_analysis(restored.state)["predictors"][0]["levels"] == ["NA", "APAC", "EU"]
    saved = LabDriver(text=driver.dispatch("press", "save-fitted")["file"][1])
    assert saved.compute_facts()["n"] == 12


def test_the_category_setting_keeps_every_level_until_the_type_changes():
    assert LabDriver(text=MARKETS, use="market", category="market").compute_facts()["n"] == 12
    driver = LabDriver(text=COLUMN_CASES["placebo"].text, use="x", category="x")
    assert get_analysis(driver.state)["predictors"][0]["levels"] == ["10", "20", "placebo"]
    edit_column(driver, "type", 0, "number")
    assert get_analysis(driver.state)["predictors"][0]["values"] == [10, 20] * 4


@pytest.mark.parametrize("name", ["999", "mostly words", "fractions among percentages"])
def test_a_table_stored_before_columns_were_checked_opens_with_its_points(name):
    case = COLUMN_CASES[name]
    format_2 = {
        "table/own-1": {"reading": {"decimal": "auto"}},
        "text/own-1": case.text,
        "settings": {"source": "own"},
    }
    for formats in [{"1": build_format_1(case.text, []), "2": {}}, {"1": {}, "2": format_2}]:
        driver = LabDriver(DATA)
        DATA.program.restore(driver.state, driver.schemas, formats)
        assert driver.compute_facts()["n"] == len(
            [cell for cell in case.cells if cell != "fehlend"]
        )
        assert f"“{case.quoted_cell}”" in driver.get_slot_text("status")


@pytest.mark.parametrize(
    ("header", "pattern", "expected"),
    [
        ("X,area,y", "{x},{y},1{y}", ["area", "y"]),
        ("area,y,house", "{y},1{y},{x}", ["area", "y"]),
        ("case,kind,y", "10{x},flat,{y}", ["kind", "y"]),
        ("id,y", "{x},{y}", ["y"]),
        ("week,y", "{x},{y}", ["week", "y"]),
        ("No.,y", "{x},{y}", ["y"]),
        (",y", "{x},{y}", ["y"]),
        ("Student,y", "{x},{y}", ["y"]),
        ("y,case", "{y},{x}", ["y"]),
        ("hours,kind,y", "{x},flat,{y}", ["hours", "y"]),
        ("area,y,year", "{y},1{y},200{x}", ["area", "y"]),
        ("group,area,y", "Group {y},{y},1{y}", ["area", "y"]),
        ("area,y,prediction,residual,note", "{y},1{y},6{x}.5,-{y}.5,ok", ["area", "y"]),
        ("year,area,y", "200{x},{y},1{y}", ["year", "y"]),
        ("kind,y,prediction,residual", "flat,{y},6{x}.5,-{y}.5", ["kind", "y"]),
        ("a,b,y,log(y),prediction,residual", "{y},2{y},1{y},4.{y},4.{x},0.{y}", ["a", "y"]),
    ],
)
def test_the_model_lab_opens_on_measurements(header, pattern, expected):
    analysis = get_analysis(LabDriver(text=f"{header}\n{format_rows(pattern)}").state)
    assert [variable["name"] for variable in [*analysis["predictors"], analysis["y"]]] == expected


@pytest.mark.parametrize(
    ("text", "view", "expected_positions", "row_count"),
    [
        ("house,area,y\n" + format_rows("{x},{y},1{y}"), {}, [0, 2], 8),
        ("No.,y\n" + format_rows("{x},{y}"), {}, [0, 1], 8),
        ("name,x,y\n" + format_rows("P{x},{x},{y}") + "Pass mark,4,40\n", {}, [1, 2], 9),
        (
            "Land,Code,2019,2020,2021,2022\n" + format_rows("T{x},C,{x},{y},1{y},"),
            {"use": "column 4", "y": "column 3"},
            [3, 2],
            8,
        ),
        (
            "#             time   level\n" + format_rows(" 2020   2020.{x}25    {y}.125"),
            {"use": "#", "y": "time"},
            [0, 1],
            8,
        ),
    ],
)
def test_a_table_stored_by_an_earlier_release_keeps_its_columns(
    text, view, expected_positions, row_count
):
    driver = LabDriver()
    stored = {"table/own-1": {}, "text/own-1": text, "settings": {"source": "own", **view}}
    MODEL.program.restore(driver.state, driver.schemas, {"1": {}, "2": stored})
    spec = get_analysis(driver.state)["spec"]
    positions = [item["column"]["position"] for item in [*spec["predictors"], spec["y"]]]
    assert (positions, driver.compute_facts()["n"]) == (expected_positions, row_count)


def test_a_command_can_name_columns_by_the_last_comment_line(read_file):
    comments = "#          decimal    water\n#             time    level\n"
    points = read_file(comments + format_rows(" 2020   2020.{x}25    {y}.125"), "time", "level")
    assert [column["position"] for column in points.columns] == [1, 2]


def test_an_interaction_names_a_combination_with_no_rows():
    pairs = ["u,p", "u,q", "v,q"] * 4
    text = "a,b,y\n" + "".join(f"{pair},{y}\n" for pair, y in zip(pairs, YS))
    driver = LabDriver(text=text, use="a,b", interact="a,b")
    assert "No row has both “a: v” and “b: p”" in driver.get_slot_text("trouble")


@pytest.mark.parametrize(
    ("comment", "names"),
    [
        ("#             time   sea level", ["column 1", "time", "sea level"]),
        ("#             time   level", ["column 1", "time", "level"]),
        (
            "#          decimal    water\n#             time    level",
            ["column 1", "decimal time", "water level"],
        ),
        ("# Lake  readings\n#             time   level", ["column 1", "time", "level"]),
        ("# year time level", ["year", "time", "level"]),
        ("# lake readings", ["column 1", "column 2", "column 3"]),
    ],
)
def test_names_in_a_comment_go_to_the_columns_below_them(read_file, comment, names):
    points = read_file(
        f"{comment}\n" + format_rows(" 2020   2020.{x}25    {y}.125"), "1", "3", options="--x 2"
    )
    assert [column["name"] for column in points.columns] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026年3月2日(月)", "2026-03-02"),
        ("２０２６年３月２日", "2026-03-02"),
        ("2026년 3월 2일 월요일", "2026-03-02"),
        ("2026. 3. 2. 오후 3:05:09", "2026-03-02 15:05:09"),
        ("令和元年5月1日 午前9時5分", "2019-05-01 09:05"),
        ("民國115年3月", "2026-03-01"),
        ("2026/3/2 下午3:05", "2026-03-02 15:05"),
    ],
)
def test_east_asian_dates(text, expected):
    days = (pd.Timestamp(expected) - pd.Timestamp(0)) / pd.Timedelta(days=1)
    assert parse_date(text, "dmy") == pytest.approx(days, abs=1e-9)
