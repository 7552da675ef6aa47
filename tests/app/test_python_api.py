"""The labs' Python API: parameters, results and pandas DataFrames."""

import itertools

import bokeh
import numpy as np
import pandas as pd
import panel as pn
import pytest
from sklearn.linear_model import LinearRegression

from regression_lab.app.errors import UserError
from regression_lab.app.labs import LABS, DataLab, FitLab, ModelLab, OutliersLab, SolveLab
from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.versions import check_versions
from regression_lab.widgets.setting_values import dispatch_event

PLANTS = pd.DataFrame({"water": [100, 250, 300, 420], "height": [3.5, 4.0, 8.25, 9.0]})


def send_event(lab, event):
    """Apply `event` to a copy of the state, as a view does, and sync the changes to `lab`."""
    state = lab.get_state()
    reply = dispatch_event(lab.get_schemas(), lab.program.handle_event, state, event)
    lab.apply_browser_changes(reply["settings"], state["work"])


def test_a_widget_has_the_range_of_the_labs_own_slider():
    lab = FitLab(PLANTS)
    widget, slider = pn.widgets.FloatSlider.from_param(lab.param.slope), lab.dataset["slopes"]
    assert (widget.start, widget.end, widget.step) == (
        slider["low"],
        slider["high"],
        slider["step"],
    )
    widget.value = 0.01
    assert lab.slope == 0.01


def test_a_widget_reference_stays_linked_after_a_drag():
    widget = pn.widgets.FloatSlider(start=0, end=9, value=5)
    lab = FitLab(slope=widget, intercept=30)
    assert lab.facts["mse"] == 137.75
    lab.apply_browser_changes({"slope": 1}, {})
    widget.value = 4
    assert lab.slope == 4


def test_watchers_are_notified_once_per_change():
    lab, notifications = OutliersLab(), []
    lab.param.watch(
        lambda *events: notifications.append({e.name: e.new for e in events}), ["facts", "frame"]
    )
    lab.param.update(hours=3, marks=10)
    lab.ask = 12
    after_move, after_ask = notifications
    best = LinearRegression().fit(after_move["frame"][["hours"]], after_move["frame"]["marks"])
    assert after_move["frame"].iloc[-1].tolist() == [3, 10]
    assert after_move["facts"]["slope"] == pytest.approx(best.coef_[0])
    assert list(after_ask) == ["facts"]
    with pytest.raises(TypeError, match="facts"):
        lab.facts = {}


@pytest.mark.parametrize("key", LABS)
def test_a_fresh_copy_shares_no_setting_and_no_watcher(key):
    lab, notifications = LABS[key](), []
    lab.param.watch(notifications.append, list(lab.settings()))
    clone, before = lab.clone(), lab.settings()
    assert (clone.get_schemas(), clone.facts) == (lab.get_schemas(), lab.facts)
    for name, schema in lab.get_schemas().items():
        if schema["kind"] in ("number", "integer"):
            setattr(clone, name, schema["highest"])
        elif schema["kind"] == "choice":
            setattr(clone, name, schema["options"][-1])
    assert clone.settings() != before
    assert (lab.settings(), notifications) == (before, [])


@pytest.mark.parametrize(
    "lab_class", [lab_class for lab_class in LABS.values() if issubclass(lab_class, CourseLab)]
)
def test_a_dataset_lab_takes_a_data_frame(lab_class):
    lab = lab_class(PLANTS.assign(pot=[4, 1, 2, 9]), x="water", y="height")
    assert lab.frame[["water", "height"]].head(4).to_numpy().tolist() == PLANTS.to_numpy().tolist()
    lab.__panel__()


def test_the_model_lab_fits_a_data_frame_with_categories_and_gaps():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.normal(size=(40, 2)), columns=["area, m²", "price"])
    frame["rooms"] = pd.Categorical(rng.choice([2, 3, 5], 40))
    frame["garden"] = rng.random(40) < 0.5
    frame.loc[3, "price"] = frame.loc[7, "rooms"] = np.nan
    lab = ModelLab(frame, y="price", use=frame.columns.drop("price"))
    complete_rows = frame.dropna()
    xs = pd.get_dummies(complete_rows.drop(columns="price"), drop_first=True)
    score = LinearRegression().fit(xs, complete_rows["price"]).score(xs, complete_rows["price"])
    assert (lab.facts["n"], lab.facts["r2"]) == (38, pytest.approx(score))
    pd.testing.assert_series_equal(lab.frame["price"], frame["price"], check_exact=True)
    with pytest.raises(UserError, match="no column 'town'"):
        lab.open(frame, use=["town"])
    with pytest.raises(UserError, match="“who” does not hold numbers"):
        ModelLab(PLANTS.assign(who=list("abcd")), use="who")
    penguins = ModelLab(use=["species", "bill_length_mm"])
    assert penguins.use == "species,bill_length_mm"
    assert penguins.frame["species"].nunique() == 3


@pytest.mark.parametrize("key", LABS)
def test_a_lab_takes_a_name_as_any_panel_component_does(key):
    assert LABS[key](name="Week 3").name == "Week 3"


def test_solve_gives_its_edited_table():
    assert SolveLab(data="five", ys=",40").frame.iloc[1, 1] == 40


def test_every_column_type_round_trips():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "name": ["# one", 'say "2, 3"', None, "Total", "য়", "=1+1"],
            "tiny": rng.normal(size=6) * 1e-12,
            "like thousands": [1.234, 2.345, 3.0, np.nan, 650.0, 1e17],
            "count": [1, 2, 3, 6, -999, 2**40],
            "when": pd.to_datetime(["2026-02-01 10:30:00.25"] * 5 + [None]),
            "group": pd.Categorical(["None", "b", "b", None, "None", "b"]),
        }
    )
    for shift in range(6):  # the result must not depend on row or column order
        rolled = frame.iloc[np.roll(np.arange(6), shift), np.roll(np.arange(6), shift)]
        rolled = rolled.reset_index(drop=True)
        pd.testing.assert_frame_equal(
            DataLab(rolled).frame, rolled, check_exact=True, check_dtype=False
        )


def test_labels_indexes_and_odd_types_are_read():
    days = pd.date_range("2026-03-01", periods=4, tz="Asia/Dhaka")
    frame = pd.DataFrame(
        [[1, 2, 3], [2, 4, 1], [3, 5, 9], [5, 9, 2]], days, [1, ("a", "b\nc"), "1"]
    )
    frame["cylinders"] = pd.Categorical([4, 6, 4, 4])
    frame["wait"] = pd.to_timedelta([12, 24, 36, 48], unit="h")
    frame["gaps"] = pd.array([1, None, 3, 4], dtype="Int64")
    lab = DataLab(frame, x=1, y=("a", "b\nc"))
    round_tripped = lab.frame
    assert list(round_tripped) == ["index", "1", "a b c", "1 (2)", "cylinders", "wait", "gaps"]
    assert lab.facts["best_slope"] == pytest.approx(np.polyfit([1, 2, 3, 5], [2, 4, 5, 9], 1)[0])
    assert round_tripped["index"].tolist() == days.tz_localize(None).tolist()
    assert round_tripped["cylinders"].cat.categories.tolist() == ["[4]", "[6]"]
    assert round_tripped["wait"].tolist() == [0.5, 1, 1.5, 2]
    assert round_tripped["gaps"].isna().tolist() == [False, True, False, False]
    assert FitLab(frame, x="index", y="1").frame.to_numpy().tolist() == [
        [0, 3],
        [1, 1],
        [2, 9],
        [3, 2],
    ]


def test_rows_with_missing_values_are_dropped_with_a_warning():
    frame = pd.concat([PLANTS, pd.DataFrame({"water": [np.nan, 7], "height": [np.nan, np.inf]})])
    with pytest.warns(UserWarning, match="2 rows"):
        assert len(FitLab(frame).frame) == 4
    assert DataLab(frame).facts["n"] == 4


@pytest.mark.parametrize(
    ("lab_class", "frame", "columns", "message"),
    [
        *(
            (lab_class, *case)
            for lab_class, case in itertools.product(
                [FitLab, DataLab],
                [
                    (PLANTS.head(0), {}, "empty"),
                    (PLANTS, {"x": "sun"}, "no column 'sun'. The columns are: water, height"),
                    (PLANTS.assign(pot=list("abcd")), {"y": "pot"}, "pot"),
                    (PLANTS[["water"]], {}, "two columns"),
                    (pd.DataFrame(np.ones((100_001, 2))), {}, "100,000"),
                ],
            )
        ),
        (FitLab, PLANTS.assign(pot=[4, 1, 2, 9]), {}, "x= and y=, from: water, height, pot"),
        (FitLab, PLANTS, {"x": "water", "y": "water"}, "both"),
        (FitLab, PLANTS.assign(water=["01/02/26", "02/02/26"] * 2), {}, "Convert that column"),
        (FitLab, PLANTS.assign(water=np.nan), {}, "two columns"),
    ],
)
def test_an_invalid_data_frame_is_rejected(lab_class, frame, columns, message):
    with pytest.raises(UserError, match=message):
        lab_class(frame, **columns)


def test_only_a_data_frame_is_a_table():
    with pytest.raises(TypeError, match="DataFrame, not dict"):
        FitLab(PLANTS.to_dict("list"))
    with pytest.raises(TypeError, match="does not open tables"):
        SolveLab(PLANTS)


def test_the_frame_has_the_screens_edits_and_choices():
    lab = DataLab()
    text = "Plants\n\nwho;x;y\na;1;2,5\nb;2;4\nc;3;5\nd;4;8\nTotal;10;19,5\n"
    send_event(lab, {"kind": "load", "name": "plants.csv", "value": text})
    send_event(lab, {"kind": "press", "name": "remove-point"})
    send_event(lab, {"kind": "edit", "name": "point", "index": 1, "value": "4.5"})
    send_event(lab, {"kind": "tap", "name": "line", "x": 2, "y": 6})
    send_event(lab, {"kind": "edit", "name": "use-row", "index": 7, "value": ""})
    assert lab.frame.fillna("").to_numpy().tolist() == [["b", 2, 4.5], ["c", 3, 5], ["", 2, 6]]
    assert lab.facts["best_slope"] == pytest.approx(
        np.polyfit(lab.frame["x"], lab.frame["y"], 1)[0]
    )
    assert DataLab().work == {}
    assert "Plants" not in repr(lab)


def test_an_old_bokeh_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr(bokeh, "__version__", "3.7.3")
    with pytest.raises(UserError, match=r"needs Bokeh 3\.10, but 3\.7\.3 is loaded.*restart"):
        check_versions()
