"""The labs, in teaching order. Each is a Panel `Viewer` whose parameters are its settings."""

from regression_lab.app.labs.chance.lab import ChanceLab
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.curves.lab import CurvesLab
from regression_lab.app.labs.data.lab import DataLab
from regression_lab.app.labs.descent.lab import DescentLab
from regression_lab.app.labs.diabetes.lab import DiabetesLab
from regression_lab.app.labs.features.lab import FeaturesLab
from regression_lab.app.labs.fit.lab import FitLab
from regression_lab.app.labs.model.lab import ModelLab
from regression_lab.app.labs.outliers.lab import OutliersLab
from regression_lab.app.labs.penalty.lab import PenaltyLab
from regression_lab.app.labs.r2.lab import R2Lab
from regression_lab.app.labs.solve.lab import SolveLab
from regression_lab.widgets.i18n import mark_for_translation

CHAPTERS: dict[str, list[type[Lab]]] = {
    mark_for_translation("Fit a line"): [FitLab, OutliersLab, DiabetesLab, R2Lab],
    mark_for_translation("Find the weights"): [FeaturesLab, SolveLab, DescentLab],
    mark_for_translation("Data and chance"): [DataLab, ChanceLab],
    mark_for_translation("Richer models"): [CurvesLab, PenaltyLab, ModelLab],
}
LABS: dict[str, type[Lab]] = {lab.key: lab for labs in CHAPTERS.values() for lab in labs}

__all__ = [
    "CHAPTERS",
    "LABS",
    "ChanceLab",
    "CurvesLab",
    "DataLab",
    "DescentLab",
    "DiabetesLab",
    "FeaturesLab",
    "FitLab",
    "ModelLab",
    "OutliersLab",
    "PenaltyLab",
    "R2Lab",
    "SolveLab",
]
