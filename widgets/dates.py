"""Converts epoch days (days since 1970-01-01) to calendar dates and to text."""

import math

SECONDS_PER_DAY = 86400


def compute_month_start(year: int, month: int) -> int:
    """Return the epoch day on which `month` starts. Months above 12 overflow into `year` + 1."""
    year += (month + 9) // 12 - 1  # counted from March, so that a leap day comes last
    leap_days = year // 4 - year // 100 + year // 400
    return 365 * year + leap_days + (153 * ((month + 9) % 12) + 2) // 5 - 719468


def is_date(days: float) -> bool:
    """Return whether the epoch day `days` is in the years 1 to 9999."""
    return -719162 <= days < 2932896


def to_calendar_date(days: int) -> tuple[int, int, int]:
    year = 1970 + math.floor(days / 365.2425) + 1
    while compute_month_start(year, 1) > days:
        year -= 1
    month = min(12, (days - compute_month_start(year, 1)) // 28 + 1)
    while compute_month_start(year, month) > days:
        month -= 1
    return year, month, days - compute_month_start(year, month) + 1


def pad_zeros(count: int, length: int) -> str:
    return ("000" + str(count))[-length:]


def format_date(days: float) -> str:
    """Format `days` as 2026-03-02, followed by any time of day, down to milliseconds."""
    total_ms = math.floor(days * SECONDS_PER_DAY * 1000 + 0.5)
    whole_days = total_ms // (SECONDS_PER_DAY * 1000)
    time_ms = total_ms - whole_days * SECONDS_PER_DAY * 1000
    year, month, day = to_calendar_date(whole_days)
    text = f"{pad_zeros(year, 4)}-{pad_zeros(month, 2)}-{pad_zeros(day, 2)}"
    if time_ms > 0:
        text += f" {pad_zeros(time_ms // 3600000, 2)}:{pad_zeros(time_ms // 60000 % 60, 2)}"
    if time_ms % 60000 > 0:
        text += ":" + pad_zeros(time_ms // 1000 % 60, 2)
    return text + "." + pad_zeros(time_ms % 1000, 3) if time_ms % 1000 > 0 else text
