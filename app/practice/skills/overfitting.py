"""Recognise overfitting and underfitting from the training and test errors."""

from regression_lab.app.practice.formatting import format_values
from regression_lab.app.practice.questions import (
    build_number_question,
    build_ordered_choice_question,
)
from regression_lab.app.practice.sampling import draw_boolean, draw_integer
from regression_lab.app.practice.scenarios import draw_scenario
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.axes import build_axis, build_axis_with_step
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_label, build_plot, build_points
from regression_lab.widgets.plot_types import PlotScene

DEGREE_COUNT = 8


def generate_question(rng: RandomState) -> Question | None:
    scenario, degree, answer = draw_scenario(rng), draw_integer(rng, 3, 5), draw_integer(rng, 0, 2)
    # The best degree is drawn around `degree`, so that `degree` alone does not give the answer.
    best_degree = degree + 2 - 2 * answer
    train, test = draw_error_curves(rng, best_degree)
    figure = build_error_plot(train, test)
    context = (
        scenario["introduction"]
        + "\n"
        + translate(
            "Polynomials of degree 1 to 8 were fitted to a training set, and scored on a test set."
        )
    )
    values = format_values(
        scenario,
        {
            "best": best_degree,
            "lowest": test[best_degree - 1],
            "degree": degree,
            "train": train[degree - 1],
            "test": test[degree - 1],
        },
    )
    best_step = translate("The test MSE is lowest at degree {best}, where it is {lowest}.", values)
    parameters = {"train_mse": train, "test_mse": test}
    if best_degree > 1 and draw_boolean(rng):
        train_step = translate(
            "The training MSE falls with every extra degree, so it cannot choose one."
        )
        return build_number_question(
            context,
            translate("Which degree predicts new data best?"),
            best_degree,
            [
                (DEGREE_COUNT, train_step),
                (1, translate("The simplest model underfits here. Look for the lowest test MSE.")),
            ],
            solution=[train_step, best_step],
            parameters=parameters,
            figure=figure,
        )
    options = [
        translate("It underfits."),
        translate("It is about right."),
        translate("It overfits."),
    ]
    definitions = [
        translate("A model underfits if a higher degree has a lower test MSE: it is too simple."),
        translate("A model is about right if no other degree has a lower test MSE."),
        translate("A model overfits if a lower degree has a lower test MSE: it follows the noise."),
    ]
    return build_ordered_choice_question(
        context,
        translate("How good is the model of degree {degree}?", values),
        list(zip(options, definitions)),
        answer,
        solution=[
            translate(
                "At degree {degree}, the training MSE is {train} and the test MSE is {test}.",
                values,
            ),
            best_step,
            definitions[answer],
        ],
        parameters={**parameters, "degree": degree},
        figure=figure,
    )


def draw_error_curves(rng: RandomState, best_degree: int) -> tuple[list[float], list[float]]:
    """Return falling training MSEs, and test MSEs with one clear minimum, by degree."""
    train: list[float] = [draw_integer(rng, 16, 24)]
    test = [train[0] + draw_integer(rng, 4, 8)]
    for _ in range(best_degree - 1):
        rise = draw_integer(rng, 9, 12) + len(train)
        train.insert(0, train[0] + rise)
        test.insert(0, test[0] + rise + draw_integer(rng, 0, 1))
    for index in range(DEGREE_COUNT - best_degree):
        train.append(train[-1] - draw_integer(rng, 1, 2))
        test.append(test[-1] + draw_integer(rng, 7, 10) + 2 * index)
    return train, test


def build_error_plot(train: list[float], test: list[float]) -> PlotScene:
    degrees: list[float] = [degree for degree in range(1, DEGREE_COUNT + 1)]
    top = 1.15 * max(test)
    plot = build_plot(
        build_axis_with_step(0.5, DEGREE_COUNT + 0.5, translate("Degree"), 1),
        build_axis(-0.12 * top, top, translate("MSE")),
        translate("The training MSE and the test MSE, by degree."),
    )
    for name, errors in [("train", train), ("test", test)]:
        plot["marks"][name] = plot["marks"][name + "-curve"] = build_points(degrees, errors)
    plot["marks"]["train-label"] = build_label(
        DEGREE_COUNT, train[-1] - 0.04 * top, translate("Training MSE"), "top_right"
    )
    plot["marks"]["test-label"] = build_label(
        DEGREE_COUNT, test[-1] + 0.04 * top, translate("Test MSE"), "bottom_right"
    )
    return plot
