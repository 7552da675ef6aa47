"""The types of a program for a code question."""

from typing import Any, TypedDict

from regression_lab.app.practice.types import Scenario

type Fault = tuple[str, str]  # a wrong fragment, and the feedback that names its mistake


class Step(TypedDict):
    """One line. It assigns each name at most once in its program."""

    template: str  # the line, with `questions.GAP` in place of `fragment` if there are `faults`
    fragment: str
    faults: list[Fault]  # each makes the program raise, or print another value
    purpose: str  # a sentence about the correct line


class Dataset(TypedDict):
    """Describes the DataFrame `df` that a program reads, and the numbers that it uses."""

    scenario: Scenario
    row_count: int
    test_percent: int
    random_state: int
    new_x: int


class Program(TypedDict):
    goal: str  # says what it should print
    result: str  # identifies that value, in every language
    setup: list[str]
    steps: list[Step]  # in a correct order


class Statement(TypedDict):
    """A program with the `context` and `parameters` of a question about it."""

    program: Program
    context: str
    parameters: dict[str, Any]
