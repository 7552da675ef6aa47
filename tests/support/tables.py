"""Table files in real-world formats. Each holds the study data, perhaps shifted or scaled."""

from dataclasses import dataclass

ROWS = list(zip(range(1, 9), [39, 59, 50, 49, 63, 75, 72, 89]))


def format_rows(pattern, end="\n"):
    return "".join(pattern.format(x=x, y=y) + end for x, y in ROWS)


@dataclass(frozen=True)
class TableFile:
    text: str
    names: tuple = ("hours", "marks")
    slope: float = 6
    intercept: float = 35
    skipped: int = 0
    encoding: str = "utf-8"

    def to_bytes(self):
        return self.text.encode(self.encoding)


PLAIN = "hours,marks\n" + format_rows("{x},{y}")
NAMED_ROWS = format_rows("P{x},{x},{y}")
NAMED = "name,hours,marks\n" + NAMED_ROWS
UNNAMED = ("column 1", "column 2")
HALVES = {"intercept": 32.25}
THOUSANDS = {"slope": 6000, "intercept": 35000}

TABLE_FILES = {
    "plain": TableFile(PLAIN),
    "crlf": TableFile(PLAIN.replace("\n", "\r\n")),
    "old mac line ends": TableFile(PLAIN.replace("\n", "\r")),
    "tabs": TableFile(PLAIN.replace(",", "\t")),
    "pipes": TableFile(PLAIN.replace(",", " | ")),
    "comma and space": TableFile(PLAIN.replace(",", ", ")),
    "all quoted": TableFile('"hours","marks"\n' + format_rows('"{x}","{y}"')),
    "trailing separators": TableFile("hours,marks,,\n" + format_rows("{x},{y},,") + ",,,\n" * 5),
    "starts in column B": TableFile(",,\n,hours,marks\n" + format_rows(",{x},{y}")),
    "blank lines": TableFile("\n" + PLAIN.replace("\n", "\n\n")),
    "separator hint": TableFile("sep=;\n" + PLAIN.replace(",", ";")),
    "semicolons": TableFile(
        "hours;marks\r\n" + format_rows("{x},5;{y},25", "\r\n"), **HALVES, encoding="utf-8-sig"
    ),
    "semicolons, no header": TableFile(format_rows("{x},5;{y},25"), UNNAMED, **HALVES),
    "decimal commas and tabs": TableFile("hours\tmarks\n" + format_rows("{x},5\t{y},25"), **HALVES),
    "decimal commas and spaces": TableFile(format_rows("{x},5 {y},25"), UNNAMED, **HALVES),
    "quoted decimal commas": TableFile(
        "day,hours,marks\n" + format_rows('2026-03-0{x},"{x},5","{y},25"'), **HALVES
    ),
    "money and an index": TableFile(
        ",item,hours,marks\n" + format_rows('{x},"Post {x}, grade ""A""",{x},"${y},000"'),
        **THOUSANDS,
    ),
    "european thousands": TableFile("hours;marks\n" + format_rows("{x};{y}.000,00 €"), **THOUSANDS),
    "spaced thousands": TableFile("hours;marks\n" + format_rows("{x};{y}\u202f000"), **THOUSANDS),
    "thousands shown by another column": TableFile(
        "hours\tmarks\n" + format_rows("{x}.0\t{y},000"), **THOUSANDS
    ),
    "three decimals": TableFile("hours,marks\n" + format_rows("{x}.000,{y}.000")),
    "percent": TableFile("hours,marks\n" + format_rows("{x},{y}%")),
    "negatives": TableFile("hours,marks\n" + format_rows("\u2212{x},({y})"), intercept=-35),
    "exponents": TableFile("# hours marks\n" + format_rows("{x}.000e+00 {y}.0E0")),
    "gaps": TableFile(
        "# Résultats, 2026\n#\nhours\tmarks\n" + format_rows("{x}\t{y}") + "9\tNA\n\t40\n10\t?\n",
        skipped=3,
        encoding="cp1252",
    ),
    "gaps first": TableFile("hours,marks\nabsent,40\n,3\n" + format_rows("{x},{y}"), skipped=2),
    "spreadsheet errors": TableFile(PLAIN + "#N/A,4\n9,#DIV/0!\n", skipped=2),
    "missing code": TableFile("Missing: -999.0\n" + PLAIN + "9,-999\n", skipped=1),
    "utf-16": TableFile(
        "ঘণ্টা\tনম্বর\r\n" + format_rows("{x}\t{y}", "\r\n"), ("ঘণ্টা", "নম্বর"), encoding="utf-16"
    ),
    "bengali digits": TableFile(PLAIN.translate(str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯"))),
    "full-width digits and marks": TableFile(
        "hours,marks\n"
        + format_rows("{x}.5,{y}.25%").translate(
            {ord(character): ord(character) + 0xFEE0 for character in "0123456789.%"}
        ),
        **HALVES,
    ),
    "no header": TableFile(format_rows("  170000000{x}   {y}"), UNNAMED, intercept=-10199999965),
    "titles": TableFile("Marks, term 1\nUnits: points\nPeriod: 1901-2000\n\n" + PLAIN),
    "padded title": TableFile("Marks of class 4,\n,\n" + PLAIN),
    "title with numbers": TableFile(
        "Class,10,2026\nname,hours,marks\n" + format_rows("P{x},{x},{y}")
    ),
    "title, no header": TableFile("Marks of class 4,\n" + format_rows("{x},{y}"), UNNAMED),
    "units row": TableFile("hours,marks\n(h),(points)\n" + format_rows("{x},{y}")),
    "bare units row": TableFile("name,hours,marks\n-,h,%\n" + format_rows("P,{x},{y}")),
    "units as names": TableFile("kg,cm\n" + format_rows("{x},{y}"), ("kg", "cm")),
    "index last, with points": TableFile("hours,marks,\n" + format_rows("{x},{y},{x}.0")),
    "footer": TableFile(PLAIN + "\nSource: the school\n"),
    "aligned, spaced names": TableFile(
        "study hours   exam marks\n" + format_rows("{x:11}   {y:10}"), ("study hours", "exam marks")
    ),
    "tabs and spaces mixed": TableFile(
        "hours marks\tname\n" + format_rows('{x}.   {y}\t"Ann Lee {x}"')
    ),
    "printed data frame": TableFile("   hours  marks\n" + format_rows("{x}  {x:5}  {y:5}")),
    "r row names": TableFile('"hours","marks"\n' + format_rows('"{x}",{x},{y}')),
    "numbered rows": TableFile("#,hours,marks\n" + format_rows("{x},{x},{y}")),
    "years as names": TableFile("town,2019,2020\n" + format_rows("T{x},{x},{y}"), ("2019", "2020")),
    "line break in a cell": TableFile("note,hours,marks\n" + format_rows('"one\n2,3,4",{x},{y}')),
    "stray quotes": TableFile("note,hours,marks\n" + format_rows('"tall,{x},{y}')),
    "total": TableFile(
        "name,hours,marks\n" + format_rows("P{x},{x},{y}") + "Total,36,496\n", skipped=1
    ),
    "unlabelled total": TableFile(PLAIN + "36,496\n", skipped=1),
    "total in another language": TableFile(
        "name,hours,marks\n" + format_rows("P{x},{x},{y}") + "Yhteensä,36,496\n", skipped=1
    ),
    "average and max": TableFile(
        "name,hours,marks\n" + format_rows("P{x},{x},{y}") + "Average,4.5,62\nMax,8,89\n", skipped=2
    ),
    "class average": TableFile(
        "hours,marks,name\n" + format_rows("{x},{y},P{x}") + "4.5,62,Class average\n", skipped=1
    ),
    "a student called Max": TableFile(
        "name,hours,marks\n" + format_rows("P{x},{x},{y}").replace("P8", "Max")
    ),
    "students called Min and Max": TableFile(
        "name,hours,marks\n" + format_rows("P{x},{x},{y}").replace("P1", "Min").replace("P8", "Max")
    ),
    "years that have no values yet": TableFile(
        '"Source","Indicators",\n\nLand,Code,2019,2020,2021,2022,\n'
        + format_rows("T{x},C,{x},{y},,,"),
        ("2019", "2020"),
    ),
    "every fifth year, the last ones empty": TableFile(
        "Land,2010,2015,2020,2025\n" + format_rows("T{x},{x},{y},,"), ("2010", "2015")
    ),
    "average as a grade": TableFile("grade,hours,marks\n" + format_rows("average,{x},{y}")),
    "full marks": TableFile(
        "Pupil,ID,Group,hours,marks\n  Points Possible,,,10,100\n"
        + format_rows("P{x},70{x},A,{x},{y}"),
        skipped=1,
    ),
    "full marks in another language": TableFile(
        "Nimi,ID,Ryhmä,hours,marks\nPisteet,,,10,100\n" + format_rows("P{x},70{x},A,{x},{y}"),
        skipped=1,
    ),
    "full marks with no label": TableFile("name,hours,marks\n,10,100\n" + NAMED_ROWS, skipped=1),
    "dates under the names": TableFile(
        "Name,Email,hours,marks\nDate,,14-Mar-26,20-Mar-26\n"
        + format_rows("P{x},p@school,{x},{y}"),
        skipped=1,
    ),
    "a mean in Arabic digits": TableFile(
        ("name,hours,marks\n" + format_rows("علي,{x},{y}") + "معدل,4٫50,62٫00\n").translate(
            str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
        ),
        skipped=1,
    ),
    "out of": TableFile(NAMED + "Out of,10,100\n", skipped=1),
    "a row that starts with a hash": TableFile(NAMED.replace("P3", "#food")),
    "a comment among the rows": TableFile(PLAIN.replace("4,49", "# after the break\n4,49")),
    "a name that starts with a hash": TableFile(
        PLAIN.replace("hours", "# of hours"), ("# of hours", "marks")
    ),
    "years over four digits": TableFile(
        "Land,2019,2020\n" + format_rows("T{x},{x}000,{y}00"), ("2019", "2020"), 0.6, 3500
    ),
    "years and no labels": TableFile("2019,2020\n" + format_rows("{x},{y}"), ("2019", "2020")),
    "numbered names": TableFile(
        "name,Quiz 1,Quiz 2\n" + format_rows("Pupil {x},{x},{y}"), ("Quiz 1", "Quiz 2")
    ),
    "statistics labelled on the right": TableFile(
        "hours,marks,name\n"
        + format_rows("{x},{y},P{x}")
        + "4.5,62,Keskiarvo\n2.45,16.26,Hajonta\n",
        skipped=2,
    ),
    "statistics with no labels": TableFile(PLAIN + "\n4.5,62\n2.45,16.26\n1,39\n8,89\n", skipped=4),
    "a total on top": TableFile("name,hours,marks\nKaikki,36,496\n" + NAMED_ROWS, skipped=1),
    "an average in the middle": TableFile(NAMED.replace("P4", "Class mean,4.5,62\nP4"), skipped=1),
    "subtotals": TableFile(
        NAMED.replace("P5", "Ryhmä A,10,197\nP5") + "Ryhmä B,26,299\nKaikki,36,496\n", skipped=3
    ),
    "group averages": TableFile(
        NAMED.replace("P5", "Mean,2.5,49.25\nP5") + "Mean,6.5,74.75\n", skipped=2
    ),
    "a film called Total Recall": TableFile(NAMED.replace("P8", "Total Recall")),
    "total as a kind of eclipse": TableFile("hours,marks,kind\n" + format_rows("{x},{y},total")),
    "units under the names": TableFile("hours,marks\nV,mA\n" + format_rows("{x},{y}")),
    "absent first": TableFile("name,hours,marks\nP0,poissa,vapaa\n" + NAMED_ROWS, skipped=1),
    "bars in text": TableFile("hours,marks,tries\n" + format_rows("{x},{y},{x}|4|9")),
    "semicolons in text": TableFile("hours,marks,tries\n" + format_rows("{x},{y},{x};4;9")),
    "ditto marks": TableFile(
        "a\tb\thours\tmarks\n" + format_rows('"\t"\t{x}\t{y}').replace('"\t"', "N\tS", 1)
    ),
    "side notes": TableFile(PLAIN.replace("2,59", "2,59,,mean,62").replace("4,49", "4,49,check")),
    "a last column with no name": TableFile(
        "hours\tmarks\n" + format_rows("{y}\t{x}\tok"),
        slope=252 / 1850,
        intercept=4.5 - 62 * 252 / 1850,
    ),
    "the header again": TableFile(PLAIN.replace("5,63", "hours,marks\n5,63")),
    "sideways": TableFile(
        "hours" + format_rows("\t{x}", "") + "\nmarks" + format_rows("\t{y}", "")
    ),
    "sideways with labels": TableFile(
        "Table 2\npupil"
        + format_rows(",P{x}", "")
        + "\nhours"
        + format_rows(",{x}", "")
        + "\nmarks"
        + format_rows(",{y}", "")
    ),
    "units in cells": TableFile(
        "hours,marks\n" + format_rows("{x} hours,Tk {y}").replace("1 hours", "1 hour")
    ),
    "units in another script": TableFile(
        "hours;marks\n" + format_rows("{x},5 ч;{y},25 руб."), **HALVES
    ),
    "scores": TableFile(
        "time,hours,marks\n" + format_rows("2026/03/02 9:1{x}:05 AM,{x} / 10,{y}/100")
    ),
    "accounting": TableFile(
        "hours,marks\n" + format_rows('{x}," $({y},000.00)"'), slope=-6000, intercept=-35000
    ),
    "an identifier": TableFile(
        "Student ID,hours,marks,passed\n" + format_rows("9{y},{x},{y},TRUE")
    ),
    "dates": TableFile("hours,marks\n" + format_rows("1970-01-0{x},{y}"), intercept=41),
    "dates with the day first": TableFile(
        "hours;marks\n" + format_rows("0{x}.01.1970;{y}"), intercept=41
    ),
    "dates with a month's name": TableFile(
        "hours,marks\n" + format_rows('"Jan {x}, 1970",{y}'), intercept=41
    ),
}

# Text to (part of the expected question, the options that give the study data).
AMBIGUOUS_TABLES = {
    "hours\tmarks\n" + format_rows("{x}\t{y}0").replace("890", "1.890"): (
        "could be 1.89 or 1890",
        "--decimal comma",
    ),
    "hours,marks\n" + format_rows("{x},{x},{y}"): ("2 names, but the rows have 3", "--row-names"),
    "hours,marks\n" + format_rows("0{x}/01/1970,{y}"): ("order of day, month", "--dates dmy"),
    NAMED.replace("P4", "Total"): ("data, or a summary", "--use-rows 5"),
    "name,hours,marks\nSuurin mahdollinen,10,100\n" + NAMED_ROWS: (
        "highest possible",
        "--omit-rows 2",
    ),
    NAMED + "Pienin,1,39\nSuurin,8,89\n": ("data, or a summary", "--omit-rows 10-11"),
    NAMED + "Pass mark,4,40\n": ("unlike the other rows", "--omit-rows 10"),
    PLAIN + "\nage,height\n7,120\n9,131\n12,150\n": ("Another table", "--omit-rows 12-14"),
    "hours\n" + format_rows("{x},{y}"): ("one column", "--header none"),
    NAMED + "\nSnitt,4.14,58.14\n": ("unlike the other rows", "--omit-rows 11"),
    "name,hours,marks\n(1),(2),(3)\n" + NAMED_ROWS: ("unlike the other rows", "--omit-rows 2"),
}

# Name to (text, part of the expected warning, the options that give the study data).
TABLES_WITH_WARNINGS = {
    "a rounded mean among names": (
        "name,hours,marks\nSnitt,5,62\n" + format_rows("Anna,{x},{y}"),
        "summary of other rows: line 2",
        "--omit-rows 2",
    ),
    "a caption among names": (
        NAMED + "Last year,4,70\n",
        "unlike the other rows: line 10",
        "--omit-rows 10",
    ),
    "an old mean": (PLAIN + "4.14,58.14\n", "unlike the other rows: line 10", "--omit-rows 10"),
    "an old total": (PLAIN + "28,407\n", "unlike the other rows: line 10", "--omit-rows 10"),
    "under an empty line": (PLAIN + "\n7,66\n", "unlike the other rows: line 11", "--omit-rows 11"),
    "weights": (
        "hours,marks\n3%,70%\n" + format_rows("{x},{y}"),
        "unlike the other rows: line 2",
        "--omit-rows 2",
    ),
    "a word among numbered rows": (
        "roll,hours,marks\nPisteet,12,90\n" + format_rows("{x},{x},{y}"),
        "unlike the other rows: line 2",
        "--omit-rows 2",
    ),
    "full marks": (
        "hours,marks\n10,100\n" + format_rows("{x},{y}"),
        "highest possible marks: line 2",
        "--omit-rows 2",
    ),
    "units in another language": (
        "hours,marks\ntuntia,pistettä\n" + format_rows("{x},{y}"),
        "the words in line 1",
        "--header 1",
    ),
}
