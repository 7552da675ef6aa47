import json
from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_lab.app.cli import main
from regression_lab.app.editions.edition import edition_of
from regression_lab.app.labs.common.teaching_table import build_teaching_table
from regression_lab.app.stats.design import (
    build_design_row,
    create_categorical_variable,
    create_numeric_variable,
    fit_model,
)
from regression_lab.app.stats.diagnostics import compute_diagnostics
from regression_lab.app.stats.least_squares import predict
from regression_lab.app.stats.messages import format_fit_error
from regression_lab.app.tables.files import read_points
from support import longley
from support.tables import PLAIN

COEFFICIENT_KEYS = ["estimate", "se", "t", "p", "low", "high"]


@pytest.fixture
def run_fit(tmp_path, capsys):
    def run_command(text, xs, *options, status=0):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        x_options = [word for x in xs.split() for word in ("--x", x)]
        assert main(["fit", str(tmp_path / "t.csv"), *x_options, *options]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else out + err

    return run_command


def generate_frame(seed, n=60):
    rng = np.random.RandomState(seed)
    frame = pd.DataFrame({"a": rng.rand(n) * 50 + 1, "b": rng.randn(n)})
    frame["group"] = rng.choice(["west", "East", "north side", "পূর্ব"], n)
    frame["kept"] = rng.choice(["yes", "no"], n)
    frame["y"] = np.exp(frame.a / 50 + (frame.group == "west") + rng.randn(n) / 3)
    return frame, rng


@pytest.mark.parametrize("seed", range(15))
def test_tables_with_categories_and_gaps_agree_with_statsmodels(run_fit, seed):
    frame, rng = generate_frame(seed)
    frame = frame.mask(rng.rand(*frame.shape) < 0.04)
    xs = list(rng.choice(["a", "b", "group", "kept"], rng.randint(1, 5), replace=False))
    result = run_fit(frame.to_csv(index=False), " ".join(xs), "--y", "y", "--json")
    reference = smf.ols("y ~ " + " + ".join(xs), frame.dropna(subset=[*xs, "y"])).fit()
    expected = reference.summary2().tables[1]
    expected.index = [name.replace("[T.", ": ").strip("]") for name in expected.index]
    expected = expected.rename({"Intercept": "intercept"})
    assert len(result["coefficients"]) == len(expected)
    for row in result["coefficients"]:
        assert [row[key] for key in COEFFICIENT_KEYS] == pytest.approx(
            list(expected.loc[row["name"]]), rel=1e-7
        )
    assert [result[key] for key in ("n", "skipped", "r2", "adjusted_r2", "f")] == pytest.approx(
        [
            reference.nobs,
            60 - reference.nobs,
            reference.rsquared,
            reference.rsquared_adj,
            reference.fvalue,
        ]
    )


def test_longley_to_ten_digits(run_fit):
    result = run_fit(longley.CSV, "x1 x2 x3 x4 x5 x6", "--y", "y", "--json")
    rows = result["coefficients"]
    assert [row["estimate"] for row in rows] == pytest.approx(longley.ESTIMATES, rel=1e-11, abs=0)
    assert [row["se"] for row in rows] == pytest.approx(longley.STANDARD_ERRORS, rel=1e-11, abs=0)
    assert [result["r2"], result["f"]] == pytest.approx([longley.R2, longley.F], rel=1e-11)


def test_logs_squares_interactions_and_diagnostics_agree_with_statsmodels():
    frame, _ = generate_frame(1)
    codes, levels = pd.factorize(frame.group, sort=True)
    predictors = [
        create_numeric_variable("a", list(frame.a)) | {"log": True},
        create_numeric_variable("b", list(frame.b)) | {"square": True},
        create_categorical_variable("group", list(codes), list(levels)),
    ]
    model = fit_model(
        create_numeric_variable("y", list(frame.y)) | {"log": True}, predictors, [[0, 2]]
    )
    reference = smf.ols("np.log(y) ~ np.log(a) * group + b + I(b**2)", frame).fit()
    assert model["names"][:4] == ["log(a)", "b", "b²", "group: north side"]
    assert model["names"][-1] == "log(a) × group: পূর্ব"
    result, expected = (
        compute_diagnostics(model["fit"], model["fit"]["noise"]),
        reference.get_influence(),
    )
    assert result["leverages"] == pytest.approx(expected.hat_matrix_diag)
    assert result["standardised"] == pytest.approx(expected.resid_studentized_internal)
    assert result["cooks"] == pytest.approx(expected.cooks_distance[0])
    prediction = predict(
        model["fit"]["weights"], build_design_row(predictors, model["terms"], [7, 2, 2])
    )
    assert prediction == pytest.approx(
        reference.predict(pd.DataFrame([{"a": 7, "b": 2, "group": "west"}]))[0]
    )


def test_a_row_alone_in_its_group_has_no_distance():
    model = fit_model(
        create_numeric_variable("y", [1, 2, 4, 9]),
        [create_categorical_variable("g", [5, 5, 5, 10])],
        [],
    )
    assert model["names"] == ["g: 10"]
    assert compute_diagnostics(model["fit"], model["fit"]["noise"])["unit_leverage_rows"] == [3]


@pytest.mark.parametrize(
    ("change", "expected_text"),
    [
        ({"log": True}, "“x” has no log where it is 0 or below. Rows like that: 1."),
        ({"square": True, "values": [1e90, 2e90, 3e90, 5e90]}, "“x²” are too large"),
        ({"square": True, "values": [0, 1, 0, 1]}, "“x²” can be worked out exactly from “x”"),
    ],
)
def test_an_unfittable_term_has_an_error_message(change, expected_text):
    model = fit_model(
        create_numeric_variable("y", [1, 2, 4, 9]),
        [create_numeric_variable("x", [0, 1, 2, 5]) | change],
        [],
    )
    assert expected_text in format_fit_error(model["error"])


def build_csv(rows, **columns):
    cells = {name: [make_cell(row) for row in range(rows)] for name, make_cell in columns.items()}
    return pd.DataFrame(cells | {"y": np.random.RandomState(0).rand(rows)}).to_csv(index=False)


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (
            build_csv(9, a=float, b=lambda row: 2.54 * row + 1),
            "“b” can be worked out exactly from “a”",
        ),
        (build_csv(9, a=float, b=lambda row: 4), "“b” is the same in every row"),
        (build_csv(9, a=float, b=lambda row: "one"), "“b” is the same in every row"),
        (build_csv(2, a=float, b=lambda row: 7 - 3 * row), "needs at least 3"),
        (build_csv(600, a=float, b=lambda row: f"{row % 300:x}@x"), "“b” has 300 different values"),
        (
            build_csv(900, a=lambda row: f"a{row % 30}@", b=lambda row: f"b{row % 29}@"),
            "limit is 50",
        ),
        (build_csv(9, a=float, b=lambda row: f"2{row % 2}:30"), "holds times"),
    ],
    ids=range(7),
)
def test_an_unfittable_model_prints_an_error(run_fit, text, expected_text):
    assert expected_text in run_fit(text, "a b", "--y", "y", status=1)


def test_a_column_is_named_once(run_fit):
    assert "“x1” is named twice" in run_fit(longley.CSV, "x1 2", "--y", "y", status=1)
    assert "x and y are both “y”" in run_fit(longley.CSV, "x1 y", "--y", "y", status=1)


def test_none_is_a_level_and_two_spellings_are_pointed_out(run_fit):
    output = run_fit(build_csv(12, a=lambda row: ["None", "BSc", "bsc"][row % 3]), "a")
    assert "a: None" in output
    assert "“BSc” and “bsc” in the column “a” are counted as two groups" in output


def test_a_line_comes_with_its_interval_and_a_verdict(run_fit):
    output = run_fit(PLAIN, "hours")
    assert "hours 6 1.15813 5.1808 0.002053 3.16615 8.83385" in " ".join(output.split())
    assert "Chance rarely gives" in output
    assert "This slope could be chance" in run_fit(build_csv(30, a=float), "a")
    assert "could be chance, as their 95% intervals include 0: “x1”, “x2”, “x5”." in run_fit(
        longley.CSV, "x1 x2 x3 x4 x5 x6"
    )


def test_an_exact_fit_has_no_intervals(run_fit):
    assert "chance cannot be measured" in run_fit("x,y\n1,2\n2,4\n4,8\n", "x")
    slope = run_fit("x,y\n1,2\n2,4\n4,8\n", "x", "--json")["coefficients"][1]
    assert slope == {"name": "x", **dict.fromkeys(COEFFICIENT_KEYS), "estimate": pytest.approx(2)}


def test_an_edition_carries_the_columns_named_and_no_other(tmp_path, capsys):
    frame, _ = generate_frame(0)
    frame["b"], frame["name"] = 7654321 + np.arange(60), [f"Zq{index}x" for index in range(60)]
    frame.to_csv(tmp_path / "t.csv", index=False)
    page = tmp_path / "lab.html"
    command = ["export", str(page), "--data", str(tmp_path / "t.csv"), "--y", "y", "--x", "group"]
    assert main([*command, "--x", "a", "--labs", "r2,model"]) == 0
    assert "60 rows of 3 columns, “group”, “a” and “y”" in capsys.readouterr().out
    text = page.read_text()
    assert ("north side" in text, "7654321" in text, "Zq1x" in text) == (True, False, False)
    assert main([*command, "--x", "a", "--labs", "r2"]) == 0
    assert "60 rows of two columns, “a” and “y”" in capsys.readouterr().out
    assert "north side" not in page.read_text()
    assert main([*command, "--labs", "r2"]) == 1
    assert "Those that do: model." in capsys.readouterr().err
    assert main([*command, "--x", "name"]) == 1
    assert "“name” has 60 different values" in capsys.readouterr().err


def test_an_editions_model_opens_on_the_lecturers_fit(tmp_path):
    frame, _ = generate_frame(2)
    frame.to_csv(tmp_path / "t.csv", index=False)
    table = build_teaching_table(read_points(tmp_path / "t.csv", ["a", "kept", "group"], "y"))
    [lab] = edition_of(keys=["model"], table=table).labs
    reference = smf.ols("y ~ a + kept + group", frame).fit()
    assert lab.scene()["facts"]["r2"] == pytest.approx(reference.rsquared)


LEVEL_SETS = [
    ["2", "10", "other"],
    ["Group 1", "Group 2", "Group 3"],
    ["11:00", "14:00", "9:00"],
    ["2024-01-05", "2024-02-17", "2024-03-30"],
    ["+x", "1st", "=A1"],
    ["১", "২", "৩"],
]


def build_coded_frame(levels):
    frame, _ = generate_frame(3)
    frame["code"] = pd.Categorical(levels * 20, levels)
    return frame[["code", "a", "y"]]


@pytest.mark.parametrize("levels", LEVEL_SETS)
def test_any_column_can_be_a_category_in_fit_and_in_an_edition(run_fit, tmp_path, levels):
    frame = build_coded_frame(levels)
    reference = smf.ols("y ~ code + a", frame).fit().params.tolist()
    options = ["--y", "y", "--category", "code", "--json"]
    rows = run_fit(frame.to_csv(index=False), "code a", *options)["coefficients"]
    assert [row["name"] for row in rows[1:3]] == [f"code: {level}" for level in levels[1:]]
    assert [row["estimate"] for row in rows] == pytest.approx(reference)
    points = read_points(tmp_path / "t.csv", ["a"], "y", categories=["1"])
    scene = edition_of(keys=["model"], table=build_teaching_table(points)).labs[0].scene()
    assert scene["facts"]["estimates"] == pytest.approx(
        [reference[index] for index in (0, 3, 1, 2)]
    )
    assert f"code: {levels[2]}" in json.dumps(scene, ensure_ascii=False)


@pytest.mark.parametrize(("levels", "status"), [*zip(LEVEL_SETS, [1, 0, 1])])
def test_what_may_be_a_category_is_pointed_out(run_fit, levels, status):
    text = build_coded_frame(levels).to_csv(index=False)
    assert '--category "code"' in run_fit(text, "code a", "--y", "y", status=status)
    assert "--category" not in run_fit(text, "a", "--y", "y")


def test_two_encodings_of_a_word_are_one_level(run_fit):
    clean = build_coded_frame(["Dhaka", "Ré", "নোয়াখালী"])
    mixed = clean.assign(
        code=[normalize(["NFC", "NFD"][index % 2], w) for index, w in enumerate(clean.code)]
    )
    assert mixed.code.nunique() == 5
    reference = smf.ols("y ~ code + a", clean).fit().params.tolist()
    rows = run_fit(mixed.to_csv(index=False), "code a", "--y", "y", "--json")["coefficients"]
    assert [row["estimate"] for row in rows] == pytest.approx(reference)


def test_a_level_in_one_row_is_pointed_out(run_fit):
    text = build_coded_frame(["East", "North", "West"]).to_csv(index=False)
    assert "spelling" not in run_fit(text, "code a", "--y", "y")
    assert "only one row has “West.”" in run_fit(
        text.replace("West", "West.", 1), "code a", "--y", "y"
    )


def test_sorting_an_editions_rows_does_not_turn_a_category_into_numbers(tmp_path):
    frame, _ = generate_frame(4, n=900)
    frame["group"] = ["1", "none of them", "other"] * 300
    frame.to_csv(tmp_path / "t.csv", index=False)
    table = build_teaching_table(read_points(tmp_path / "t.csv", ["group", "a"], "y"))
    facts = edition_of(keys=["model"], table=table).labs[0].scene()["facts"]
    assert facts["r2"] == pytest.approx(smf.ols("y ~ group + a", frame).fit().rsquared)
