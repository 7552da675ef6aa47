"""Generates random tables with random formatting quirks of real spreadsheets."""

import csv
import io
import statistics

NAMES = ["Ann", "Bo", "Chen Wei", "Dara", "Émile", "Fatima", "Gus", "Hiro", "Ines", "Jo Ann", "Max"]
SUMMARIES = [
    (sum, ["Total", "Yhteensä", "Class total", "合計", ""]),
    (statistics.mean, ["Average", "Keskiarvo", "Class mean", "Moyenne"]),
    (statistics.stdev, ["Standard deviation", "Hajonta", "SD"]),
    (statistics.median, ["Median", "Médiane"]),
    (min, ["Min", "Lowest"]),
    (max, ["Maximum", "Highest"]),
]


def generate_points(rng):
    """Return random (x, y) points and their number of decimals."""
    count, decimals = rng.choice([5, 6, 8, 12, 30, 200]), rng.choice([0, 0, 1, 2])
    max_x, slope = rng.choice([10, 20, 100, 900]), rng.uniform(0.5, 8)
    xs = [round(rng.uniform(1, max_x), decimals) for _ in range(count)]
    if rng.random() < 0.3:
        xs.sort()
    ys = [round(20 + slope * x + rng.uniform(0, max_x), decimals) for x in xs]
    return list(zip(xs, ys)), decimals


def format_messy_table(points, decimals, rng, probability=0.25):
    """Return CSV text with `points` as "hours" and "marks". Each quirk has `probability`."""

    def should_add_quirk():
        return rng.random() < probability

    separator = rng.choice(",;\t")
    decimal_mark = "," if separator != "," and should_add_quirk() else "."
    cell_formats = [
        rng.choice(["{} cm", "Tk {}", "${}", "{}%", "{} / 10000"]) if should_add_quirk() else "{}"
        for _ in "xy"
    ]
    layout = rng.choice(
        [["name", "x", "y"], ["x", "y", "name"], ["name", "id", "group", "x", "y"], ["x", "y"]]
    )
    has_names = "name" in layout

    def build_row(name, pair, digits=decimals, **others):
        cells = {
            key: cell_format.format(f"{value:.{digits}f}".replace(".", decimal_mark))
            for key, cell_format, value in zip("xy", cell_formats, pair)
        }
        return [{"name": name, **cells, **others}.get(key, "") for key in layout]

    def build_summary_row(statistic, labels, group):
        pair = [statistic(values) for values in zip(*group)]
        digits = decimals if statistic in (sum, min, max) else decimals + 2
        return build_row(rng.choice(labels), pair, digits)

    hash_row_index = rng.randrange(len(points)) if should_add_quirk() else None
    body = [
        build_row(
            "#tag" if index == hash_row_index else f"{NAMES[index % 11]}{index // 11 or ''}",
            pair,
            id=str(700 + index),
            group="AB"[index % 2],
        )
        for index, pair in enumerate(points)
    ]
    if should_add_quirk():
        body[rng.randrange(len(body))] += ["", "check this"]
    if has_names and len(points) >= 8 and should_add_quirk():
        half = len(points) // 2
        label = [rng.choice(["Subtotal", "Välisumma"])]
        body = [
            *body[:half],
            build_summary_row(sum, label, points[:half]),
            *body[half:],
            build_summary_row(sum, label, points[half:]),
        ]
    if should_add_quirk():
        block = rng.sample(SUMMARIES if has_names else SUMMARIES[:3], rng.randint(1, 3))
        block = [build_summary_row(statistic, labels, points) for statistic, labels in block]
        body = (
            block + body
            if has_names and should_add_quirk()
            else body + [[]] * should_add_quirk() + block
        )
    if has_names and should_add_quirk():
        body.insert(
            0,
            [
                {"name": "Zed", "id": "699", "group": "A", "x": "absent", "y": "exempt"}[key]
                for key in layout
            ],
        )
    if has_names and should_add_quirk():
        body.insert(
            0, build_row(rng.choice(["Points Possible", "Out of", "Barème"]), [1000, 10000])
        )
    rows = [[{"x": "hours", "y": "marks", "id": "Student ID"}.get(key, key) for key in layout]]
    if should_add_quirk():
        rows.append([{"x": "(h)", "y": "pts"}.get(key, "") for key in layout])
    rows += body
    if len(points) <= 30 and rng.random() < probability / 3:
        rows = [[cells[index] if cells else "" for cells in rows] for index in range(len(layout))]
    if should_add_quirk():
        rows = [
            [rng.choice(["Results", "# term 2", "Class 4 (2026)"])],
            *[[]] * should_add_quirk(),
            *rows,
        ]
    if should_add_quirk():
        rows += [[], ["Source: the school"]]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"])).writerows(rows)
    return text.getvalue()
