"""The slope estimate that the skills on intervals and tests share."""

from regression_lab.app.practice.formatting import describe_variables, format_values
from regression_lab.app.practice.sampling import draw_integer, round_to
from regression_lab.app.practice.scenarios import draw_line
from regression_lab.app.practice.types import SlopeEstimate
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def draw_slope_estimate(rng: RandomState) -> SlopeEstimate:
    """Return a slope whose t is from 0.7 to 4, so that it is significant about half of the time."""
    sample = draw_line(rng)
    slope = round_to(sample["slope"] + draw_integer(rng, -4, 4) / 10, 1)
    se = round_to(abs(slope) * 10 / draw_integer(rng, 7, 40), 2)
    n = draw_integer(rng, 8, 30)
    values = format_values(sample["scenario"], {"n": n, "slope": slope, "se": se})
    sentence = translate(
        "A line fitted to {n} points has the slope {slope}, with a standard error of {se}.", values
    )
    context = describe_variables(sample["scenario"]) + "\n" + sentence
    return {"scenario": sample["scenario"], "context": context, "n": n, "slope": slope, "se": se}
