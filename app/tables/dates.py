"""Parses dates as epoch days (days since 1970-01-01)."""

import re
from unicodedata import normalize

from regression_lab.widgets.dates import SECONDS_PER_DAY, compute_month_start

DATE_ORDERS = ["dmy", "mdy", "ymd"]
# How each month's name starts in English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTH = re.compile(
    r"(?:(jan|jän|ene|gen)|(feb|fév|fev)|(mar|mär|mrz|maa|mrt)|(apr|avr|abr)|(may|mai|mag|mei)"
    + r"|(jun|juin|giu)|(jul|juil|lug)|(aug|aoû|ago)|(sep|set)|(oct|okt|ott|out)|(nov)"
    + r"|(dec|dez|déc|dic))[a-zçéû]{0,7}"
)
TIME = re.compile(
    r"(?:t|,? +)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:\.[0-9]+)?))? ?([ap]\.?m\.?)?"
    + r" ?(?:[a-z]{1,4})? ?(?:([-+])([0-9]{1,2}):?([0-9]{2})?)?$"
)
ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
YEAR_FIRST = re.compile(
    r"([0-9]{4})[-/.年년] ?([0-9]{1,2})[-/.月월] ?([0-9]{1,2})[日일.]? ?(?:\(.\)|星期.|.曜日|.요일)?"
)
YEAR_MONTH = re.compile(r"([12][0-9]{3})(?:[-/]([01][0-9])|[年년] ?([0-9]{1,2})[月월])")
ERA_YEAR = re.compile(r"(令和|平成|昭和|民國|民国) ?([0-9]{1,3}|元)(年.*)")
ERA_OFFSETS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
EAST_ASIAN_TIME = re.compile(
    r"(.*?[日일.)]|[^ ]+ ) ?(午前|上午|오전|午後|下午|오후)? ?([0-9]{1,2})[:時时시] ?([0-9]{1,2})"
    + r"(?:[:分분] ?(?:([0-9]{1,2})[秒초]?)?)?"
)
MONTH_YEAR = re.compile(r"([0-9]{1,2})[-/]((?:19|20)[0-9]{2})")
ANY_ORDER = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})[-/.] ?([0-9]{4}|[0-9]{2})")
WEEKDAY = r"(?:[a-zà-ü]+\.?,? )?"
DAY = r"([0-9]{1,2})(?:st|nd|rd|th|er|\.)?"
NAME = r"([a-zà-ü]{3,10})\.?"
DAY_NAME = re.compile(
    WEEKDAY + DAY + r"(?:[-/ ]| de )?" + NAME + r",?(?:[-/ ]| de )?([0-9]{4}|[0-9]{2})"
)
NAME_DAY = re.compile(WEEKDAY + NAME + r"[- ](?:" + DAY + r",?[- ])?([0-9]{4})")


def compute_epoch_day(year_text: str, month_text: str, day_text: str) -> int | None:
    year, month, day = parse_digits(year_text), parse_digits(month_text), parse_digits(day_text)
    if len(year_text) <= 2:
        year += 2000 if year < 69 else 1900
    if year < 1 or not 1 <= month <= 12 or day < 1:
        return None
    days = compute_month_start(year, month) + day - 1
    return days if day <= 28 or days < compute_month_start(year, month + 1) else None


def parse_digits(digits: str | None) -> int:
    return int(float(digits or "0"))


def parse_month(name: str) -> str:
    match = MONTH.fullmatch(name)
    return "0" if match is None else next(str(month) for month in range(1, 13) if match[month])


def parse_day(text: str, order: str) -> int | None:
    match = YEAR_FIRST.fullmatch(text)
    if match is not None:
        return compute_epoch_day(match[1], match[2], match[3])
    match = ANY_ORDER.fullmatch(text)
    if match is not None:
        if order == "dmy" or match[2] == ".":  # with dots, the day is first everywhere
            return compute_epoch_day(match[4], match[3], match[1])
        if order == "mdy":
            return compute_epoch_day(match[4], match[1], match[3])
        day = compute_epoch_day(match[1], match[3], match[4])
        return day if len(match[1]) == 2 else None
    match = YEAR_MONTH.fullmatch(text)
    if match is not None:
        return compute_epoch_day(match[1], match[2] or match[3], "1")
    match = MONTH_YEAR.fullmatch(text)
    if match is not None:
        return compute_epoch_day(match[2], match[1], "1")
    match = NAME_DAY.fullmatch(text)
    if match is not None:
        return compute_epoch_day(match[3], parse_month(match[1]), match[2] or "1")
    match = DAY_NAME.fullmatch(text)
    return None if match is None else compute_epoch_day(match[3], parse_month(match[2]), match[1])


def normalize_east_asian_date(text: str) -> str:
    """Rewrite an era's year and a time such as "午後3時5分" in the forms that `parse_date` reads."""
    text = normalize("NFKC", text).lower()
    era = ERA_YEAR.fullmatch(text)
    if era is not None:
        text = str(ERA_OFFSETS[era[1]] + parse_digits(era[2].replace("元", "1"))) + era[3]
    time = EAST_ASIAN_TIME.fullmatch(text)
    if time is None:
        return text
    meridiem = "" if time[2] is None else ("am" if time[2] in "午前上午오전" else "pm")
    return f"{time[1].strip()} {time[3]}:{time[4].zfill(2)}:{(time[5] or '').zfill(2)}{meridiem}"


def parse_date(text: str, order: str) -> float | None:
    """Return `text` as epoch days, or None. `order` (see `DATE_ORDERS`) resolves ambiguity."""
    match = ISO.fullmatch(text)
    if match is not None:
        return compute_epoch_day(match[1], match[2], match[3])
    if not 6 <= len(text) <= 50:
        return None
    text = text.lower() if text.isascii() else normalize_east_asian_date(text)
    time = TIME.search(text)
    if time is None:
        return parse_day(text, order)
    day = parse_day(text[: len(text) - len(time[0])], order)
    hours, minutes, meridiem = parse_digits(time[1]), parse_digits(time[2]), time[4] or ""
    if day is None or hours > 24 or minutes > 59:
        return None
    if meridiem != "":
        hours = hours % 12 + (12 if meridiem.startswith("p") else 0)
    offset_sign = -1 if time[5] == "-" else 1
    offset_minutes = offset_sign * (60 * parse_digits(time[6]) + parse_digits(time[7]))
    seconds = 3600 * hours + 60 * (minutes - offset_minutes) + float(time[3] or "0")
    return day + seconds / SECONDS_PER_DAY


def parse_unambiguous_date(text: str) -> float | None:
    """Return the epoch days if all orders that can parse `text` agree, otherwise None."""
    candidates = [parse_date(text, order) for order in DATE_ORDERS]
    days = [day for day in candidates if day is not None]
    return days[0] if len(days) > 0 and all([day == days[0] for day in days]) else None
