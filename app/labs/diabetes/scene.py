"""Build the diabetes lab's scene from its facts."""

from regression_lab.app.labs.common.drawing import build_line_equation
from regression_lab.app.labs.common.patients import (
    TARGET,
    describe_split,
    format_feature_label,
    get_feature,
)
from regression_lab.app.labs.common.types import AxisNames, SplitPart
from regression_lab.app.labs.diabetes.facts import (
    compute_facts,
    format_facts,
    get_feature_comparison,
    get_split,
    sort_features_by_r2,
)
from regression_lab.app.labs.diabetes.plots import (
    build_patients_plot,
    build_ranking_plot,
    get_r2_title,
)
from regression_lab.app.labs.diabetes.types import Facts, Patient, State
from regression_lab.widgets.i18n import join_sentences, mark_for_translation, translate
from regression_lab.widgets.number_format import (
    format_fixed,
    format_grouped,
    format_significant,
    typeset_number,
)
from regression_lab.widgets.types import Scene

PATIENT_LABELS = {
    "train": mark_for_translation("Patient {number} (train)"),
    "test": mark_for_translation("Patient {number} (test)"),
}


def describe_units(state: State) -> str:
    if state["settings"]["units"] == "real":
        return translate(
            "Real units change the slope and the intercept. They do not change the scores."
        )
    if state["settings"]["feature"] == "sex":
        return translate(
            "Scaled: the negative value is the code 1, and the positive value is the code 2."
        )
    return translate("Scaled: 0 is the mean of all patients. A negative value is below the mean.")


def describe_patient(state: State, patient: Patient | None) -> str:
    if patient is None:
        return translate("Pick a patient on the plot, or by number.")
    settings, value = state["settings"], patient["value"]
    return translate(
        "{patient} has {feature} {value}. "
        "Actual {actual} − predicted {predicted} = residual {residual}.",
        {
            "patient": translate(
                PATIENT_LABELS[patient["part"]], {"number": str(settings["patient"])}
            ),
            "feature": settings["feature"],
            "value": typeset_number(format_fixed(value, 3))
            if settings["units"] == "scaled"
            else format_significant(value, 4),
            "actual": format_fixed(patient["actual"], 0),
            "predicted": format_fixed(patient["predicted"], 0),
            "residual": typeset_number(format_fixed(patient["residual"], 0)),
        },
    )


def build_scene(state: State) -> Scene[Facts]:
    facts = compute_facts(state)
    texts, line, has_test_set = format_facts(state, facts), facts["line"], facts["has_test_set"]
    summary = (
        translate("With {feature}: test MAE {mae}, test R² {r2}.", texts)
        if has_test_set
        else translate("With {feature} and no test set: train MAE {mae}, train R² {r2}.", texts)
    )
    placeholders = {**texts, "count": format_grouped(len(state["data"]["diabetes"]["target"]))}
    description = join_sentences(
        translate("Progression against {feature} for {count} patients.", placeholders),
        translate("The line rises.") if line["slope"] > 0 else translate("The line falls."),
    )
    names: AxisNames = {"x_name": state["settings"]["feature"], "y_name": translate(TARGET)}
    patient_description = describe_patient(state, facts["picked"])
    return {
        "facts": facts,
        "plots": {
            "patients": build_patients_plot(state, facts, description),
            "ranking": build_ranking_plot(state, facts),
        },
        "slots": {
            "equation": build_line_equation(names, line, "best", digits=6),
            "mae-title": translate("Test MAE") if has_test_set else translate("Train MAE"),
            "r2-title": get_r2_title(state),
            "mae": texts["mae"],
            "r2": texts["r2"],
            "baseline-mae": texts["baseline_mae"],
            "baseline-r2": texts["baseline_r2"],
            "all-mae": texts["all_mae"],
            "all-r2": texts["all_r2"],
            "about-units": describe_units(state),
            "about-split": describe_split(get_split(state)),
            "about-patient": patient_description,
        },
        "announcement": join_sentences(
            "" if facts["picked"] is None else patient_description, summary
        ),
    }


def describe_mark(state: State, layer: str, index: int) -> str:
    if layer == "bars":
        comparison = get_feature_comparison(state)
        name = sort_features_by_r2(comparison)[index]
        mae = translate("MAE {mae}", {"mae": format_fixed(comparison["singles"][name]["mae"], 2)})
        return format_feature_label(get_feature(state["data"]["diabetes"], name)) + "\n" + mae
    part: SplitPart = "train" if layer == "train" else "test"
    return translate(PATIENT_LABELS[part], {"number": str(get_split(state)[part][index] + 1)})
