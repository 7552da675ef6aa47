"""Tables whose column "x" has cells that disagree, with each question's answer."""

from dataclasses import dataclass

YS = [39, 59, 50, 49, 63, 75, 72, 89, 80, 66, 58, 71]
AGES = [28, 18, 20, 21, 27, 39, 38, 31, 24]


@dataclass(frozen=True)
class ColumnCase:
    cells: list
    quoted_cell: str  # that the question names
    option: str
    button: str  # the page's equivalent of `option`
    expected: list  # x after the answer; None where the row is left out

    @property
    def text(self):
        return "x,y\n" + "".join(f"{cell},{y}\n" for cell, y in zip(self.cells, YS))


def build_category_case(levels, quoted_cell):
    cells = levels * (12 // len(levels))
    return ColumnCase(cells, quoted_cell, "--category x", "The column holds categories", cells)


def build_code_case(*codes):
    cells, option = [*AGES[:4], *codes, *AGES[4:]], f"--missing x={codes[0]},{codes[-1]}"
    expected = [None if cell in codes else cell for cell in cells]
    return ColumnCase(cells, str(codes[0]), option, "It means missing", expected)


COLUMN_CASES = {
    "placebo": build_category_case(["placebo", "10", "20"], "placebo"),
    "none": build_category_case(["5", "10", "none"], "none"),
    "open-ended count": build_category_case(["0", "1", "2", "3+"], "3+"),
    "times": build_category_case(["9:00", "14:00"], "9:00"),
    "999": build_code_case(999, 999),
    "-200": build_code_case(-200, -200, -200),
    "-1": build_code_case(-1, -1),
    "a single -999": build_code_case(-999),
    "a single -200": build_code_case(-200),
    "two codes": build_code_case(998, 999, 999),
    "a real far value": ColumnCase(
        [*AGES, 500, 500, 30],
        "500",
        "--not-missing x=500",
        "It is a real value",
        [*AGES, 500, 500, 30],
    ),
    "a placeholder date": ColumnCase(
        [*(f"1970-02-0{day}" for day in range(1, 7)), "1900-01-01", "1900-01-01"],
        "1900-01-01",
        "--missing x=1900-01-01",
        "It means missing",
        [*range(31, 37), None, None],
    ),
    "mostly words": ColumnCase(
        ["fehlend", 14, "fehlend", "fehlend", 7, 2, "fehlend", 4, "fehlend", "fehlend"],
        "fehlend",
        "--type x=number",
        "The column holds numbers",
        [None, 14, None, None, 7, 2, None, 4, None, None],
    ),
    "fractions among percentages": ColumnCase(
        ["90%", "75%", 0.95, "60%", "85%", 0.8, "55%"],
        "0.95",
        "--units x=percent",
        "Read 0.5 as 50%",
        [90, 75, 95, 60, 85, 80, 55],
    ),
    "percentages among fractions": ColumnCase(
        [0.9, 0.75, "95%", 0.6, 0.85, 0.55],
        "95%",
        "--units x=percent",
        "Read 0.5 as 50%",
        [90, 75, 95, 60, 85, 55],
    ),
    "metres among centimetres": ColumnCase(
        ["170 cm", "182 cm", 1.65, "175 cm", "160 cm", "168 cm"],
        "1.65",
        "--units x=omit",
        "Leave those rows out",
        [170, 182, None, 175, 160, 168],
    ),
    "pounds among kilograms": ColumnCase(
        ["65 kg", "90 kg", 165, "72 kg", "59 kg", "55 kg"],
        "165",
        "--units x=omit",
        "Leave those rows out",
        [65, 90, None, 72, 59, 55],
    ),
    "a unit written once": ColumnCase(
        [65, 80, "72 kg", 59, 55],
        "72 kg",
        "--units x=ignore",
        "Use the numbers as written",
        [65, 80, 72, 59, 55],
    ),
    "two currencies": ColumnCase(
        ["$5", "$8", "€6", "$7", "$9"],
        "€6",
        "--units x=omit",
        "Leave those rows out",
        [5, 8, None, 7, 9],
    ),
}
