"""One step of the practical."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    title: str
    instruction: str
    hint: str
    code: str  # the solution; «guillemets» delimit each blank
    variables: tuple[str, ...]  # the names that `code` must define before the check can run
    checks: dict[str, str]  # a Python condition, and the message to show if it is false
    reference: str = ""  # statements that compute the expected values for `checks`
