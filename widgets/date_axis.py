"""Labels an axis of epoch days with dates."""

import math

from regression_lab.widgets.axes import round_step
from regression_lab.widgets.dates import compute_month_start, format_date, is_date, to_calendar_date
from regression_lab.widgets.plot_types import Axis

MAX_TICKS = 5
MINUTES_PER_DAY = 1440
SHORT_STEP_MINUTES = [1, 2, 5, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 4320, 7200, 10080, 20160]


def list_multiples(low: float, high: float, step: int) -> list[int]:
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def compute_month_index(days: float) -> int:
    year, month, _ = to_calendar_date(math.floor(days))
    return 12 * year + month - 1


def with_date_ticks(axis: Axis) -> Axis:
    """Return `axis` with ticks at whole minutes, hours, days, months or years."""
    low, high = axis["low"], axis["high"]
    if not is_date(low) or not is_date(high):
        return axis
    min_step_days = (high - low) / MAX_TICKS
    # Full dates are wide labels, so use fewer ticks to fit a phone.
    steps = [step for step in SHORT_STEP_MINUTES if step >= 1.5 * min_step_days * MINUTES_PER_DAY]
    if len(steps) > 0:
        ticks = [
            minutes / MINUTES_PER_DAY
            for minutes in list_multiples(low * MINUTES_PER_DAY, high * MINUTES_PER_DAY, steps[0])
        ]
        # Only the first label includes the date along with a time of day.
        labels = [format_date(tick) for tick in ticks]
        labels = labels[:1] + [label[11:] or label for label in labels[1:]]
    else:
        months = [step for step in [1, 2, 3, 6, 12] if step * 30.4 >= min_step_days]
        step = months[0] if len(months) > 0 else 12 * int(round_step(2.5 * min_step_days / 365))
        counts = list_multiples(compute_month_index(low), compute_month_index(high), step)
        starts = [compute_month_start(count // 12, count % 12 + 1) for count in counts]
        ticks = [float(day) for day in starts if day >= low]
        labels = [format_date(tick)[: 4 if step >= 12 else 7] for tick in ticks]
    return {**axis, "ticks": ticks, "labels": labels, "kind": "dates"}
