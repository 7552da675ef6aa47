"""Declares the one plot that draws the figure of every question."""

from regression_lab.widgets.figure import (
    Plot,
    declare_curve,
    declare_dots,
    declare_labels,
    declare_segments,
)
from regression_lab.widgets.i18n import translate


def declare_question_plot() -> Plot:
    """`line` is a least-squares line, `given-line` any other, and `yours` the one that is dragged."""
    return Plot(
        "question",
        translate("Figure"),
        [
            declare_segments("reference", "baseline", width=2, dash="dashed"),
            declare_segments("residuals", "error", width=2),
            declare_segments("line", "best", title=translate("Line")),
            declare_segments("given-line", "yours", title=translate("Line")),
            declare_curve("train-curve", "train", width=2),
            declare_curve("test-curve", "test", width=2, dash="dashed"),
            declare_dots("train", "train", size=9, title=translate("Training MSE")),
            declare_dots("test", "test", size=9, shape="square", title=translate("Test MSE")),
            declare_dots("points", "ink", size=9, title=translate("Points")),
            declare_dots("focus", "focus", size=15, shape="diamond", title=translate("New point")),
            declare_labels("line-label", "best"),
            declare_labels("reference-label", "baseline"),
            declare_labels("train-label", "train"),
            declare_labels("test-label", "test"),
            declare_segments("yours", "yours", moving=True, title=translate("Your line")),
        ],
    )
