"""The skills, by chapter, and the question for a skill and a seed."""

from collections.abc import Callable

from regression_lab.app.practice.sampling import SEED_COUNT, create_skill_rng
from regression_lab.app.practice.skills import (
    categories,
    code_bug,
    code_gap,
    code_order,
    confidence_interval,
    correlation,
    cross_validation,
    descent_step,
    extrapolation,
    fit_by_eye,
    intercept_meaning,
    learning_rate,
    least_squares_intercept,
    least_squares_slope,
    mae,
    mse,
    normal_equation,
    outliers,
    overfitting,
    p_value,
    penalties,
    prediction,
    r2,
    r2_meaning,
    regression_output,
    residual,
    residual_plots,
    ridge_or_lasso,
    rmse,
    several_features,
    slope_meaning,
    train_test,
)
from regression_lab.app.practice.types import Question, Skill
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import mark_for_translation

MAX_SEED = SEED_COUNT - 1


def declare_skill(
    name: str, title: str, link: str, generate: Callable[[RandomState], Question | None]
) -> Skill:
    """`link` is "<lab>/<task>"."""
    lab, task = link.split("/")
    return {"name": name, "title": title, "lab": lab, "task": task, "generate": generate}


SKILLS_BY_CHAPTER: dict[str, list[Skill]] = {
    mark_for_translation("Fit a line"): [
        declare_skill(
            "prediction",
            mark_for_translation("Predict with a line"),
            "fit/read-slope",
            prediction.generate_question,
        ),
        declare_skill(
            "slope-meaning",
            mark_for_translation("Explain a slope"),
            "fit/read-slope",
            slope_meaning.generate_question,
        ),
        declare_skill(
            "intercept-meaning",
            mark_for_translation("Explain an intercept"),
            "outliers/extrapolate",
            intercept_meaning.generate_question,
        ),
        declare_skill(
            "residual",
            mark_for_translation("Calculate a residual"),
            "fit/close",
            residual.generate_question,
        ),
        declare_skill(
            "fit-by-eye",
            mark_for_translation("Fit a line by eye"),
            "fit/close",
            fit_by_eye.generate_question,
        ),
        declare_skill(
            "mae", mark_for_translation("Calculate the MAE"), "fit/beat-mae", mae.generate_question
        ),
        declare_skill(
            "mse", mark_for_translation("Calculate the MSE"), "fit/squares", mse.generate_question
        ),
        declare_skill(
            "rmse",
            mark_for_translation("Calculate the RMSE"),
            "fit/squares",
            rmse.generate_question,
        ),
        declare_skill(
            "outliers",
            mark_for_translation("Judge an outlier"),
            "outliers/harmless",
            outliers.generate_question,
        ),
        declare_skill(
            "extrapolation",
            mark_for_translation("Spot extrapolation"),
            "outliers/extrapolate",
            extrapolation.generate_question,
        ),
        declare_skill(
            "train-test",
            mark_for_translation("Score the right set"),
            "diabetes/other-split",
            train_test.generate_question,
        ),
        declare_skill("r2", mark_for_translation("Calculate R²"), "r2/share", r2.generate_question),
        declare_skill(
            "r2-meaning",
            mark_for_translation("Explain R²"),
            "r2/negative",
            r2_meaning.generate_question,
        ),
        declare_skill(
            "correlation",
            mark_for_translation("Find a correlation"),
            "r2/correlation",
            correlation.generate_question,
        ),
        declare_skill(
            "code-gap",
            mark_for_translation("Fill the gap in code"),
            "diabetes/best-feature",
            code_gap.generate_question,
        ),
        declare_skill(
            "code-order",
            mark_for_translation("Order the lines of code"),
            "diabetes/best-feature",
            code_order.generate_question,
        ),
        declare_skill(
            "code-bug",
            mark_for_translation("Find the bug in code"),
            "diabetes/other-split",
            code_bug.generate_question,
        ),
    ],
    mark_for_translation("Find the weights"): [
        declare_skill(
            "several-features",
            mark_for_translation("Predict with several features"),
            "features/all-ten",
            several_features.generate_question,
        ),
        declare_skill(
            "least-squares-slope",
            mark_for_translation("Calculate the slope"),
            "solve/products",
            least_squares_slope.generate_question,
        ),
        declare_skill(
            "least-squares-intercept",
            mark_for_translation("Calculate the intercept"),
            "solve/predict",
            least_squares_intercept.generate_question,
        ),
        declare_skill(
            "normal-equation",
            mark_for_translation("Use the normal equation"),
            "solve/matrices",
            normal_equation.generate_question,
        ),
        declare_skill(
            "descent-step",
            mark_for_translation("Take a descent step"),
            "descent/step",
            descent_step.generate_question,
        ),
        declare_skill(
            "learning-rate",
            mark_for_translation("Recognise a learning rate"),
            "descent/rates",
            learning_rate.generate_question,
        ),
    ],
    mark_for_translation("Data and chance"): [
        declare_skill(
            "residual-plots",
            mark_for_translation("Read a residual plot"),
            "data/curve",
            residual_plots.generate_question,
        ),
        declare_skill(
            "confidence-interval",
            mark_for_translation("Use a confidence interval"),
            "chance/misses",
            confidence_interval.generate_question,
        ),
        declare_skill(
            "p-value",
            mark_for_translation("Explain a p-value"),
            "chance/formula",
            p_value.generate_question,
        ),
        declare_skill(
            "regression-output",
            mark_for_translation("Read a statsmodels table"),
            "model/read",
            regression_output.generate_question,
        ),
    ],
    mark_for_translation("Richer models"): [
        declare_skill(
            "overfitting",
            mark_for_translation("Spot overfitting"),
            "curves/test",
            overfitting.generate_question,
        ),
        declare_skill(
            "cross-validation",
            mark_for_translation("Use cross-validation"),
            "curves/folds",
            cross_validation.generate_question,
        ),
        declare_skill(
            "penalties",
            mark_for_translation("Calculate with a penalty"),
            "penalty/shrink",
            penalties.generate_question,
        ),
        declare_skill(
            "ridge-or-lasso",
            mark_for_translation("Tell ridge from lasso"),
            "penalty/drop",
            ridge_or_lasso.generate_question,
        ),
        declare_skill(
            "categories",
            mark_for_translation("Predict with categories"),
            "model/species",
            categories.generate_question,
        ),
    ],
}
SKILLS: dict[str, Skill] = {
    skill["name"]: skill for skills in SKILLS_BY_CHAPTER.values() for skill in skills
}


def generate_question(skill_name: str, seed: int) -> Question:
    """Return the question for `seed`, from 0 to `MAX_SEED`, in the current language."""
    rng, generate = create_skill_rng(skill_name, seed), SKILLS[skill_name]["generate"]
    question = generate(rng)
    while question is None:
        question = generate(rng)
    return question
