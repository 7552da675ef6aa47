"""Decides which edition to mark."""

from dataclasses import replace

from regression_lab.app.grading.reading import HandIn
from regression_lab.app.hand_in.outline import Outline


def infer_assignments(outlines: list[Outline]) -> dict[Outline, Outline]:
    """Give each version 1 outline the assignment of the most similar version 2 outline.

    Otherwise it would be compatible with every assignment that shares a task with it.
    """
    inferred = {outline: outline for outline in outlines}
    named = [outline for outline in inferred if outline.assignment is not None]
    for outline in inferred:
        if outline.assignment is None:
            differences = {
                other: len(other.question_set ^ outline.question_set)
                for other in filter(outline.is_compatible_with, named)
            }
            if differences:
                closest = min(differences, key=differences.__getitem__)
                inferred[outline] = replace(outline, assignment=closest.assignment)
    return inferred


def find_most_common_edition(hand_ins: list[HandIn]) -> Outline | None:
    """Return the edition with the most students. The latest hand-in breaks a tie."""
    names: dict[Outline, set[str]] = {}
    for hand_in in sorted(hand_ins, key=lambda hand_in: -hand_in.seconds):
        names.setdefault(hand_in.outline, set()).add(hand_in.name.casefold())

    def count_students(edition: Outline) -> int:
        return len(
            {name for other in filter(edition.is_compatible_with, names) for name in names[other]}
        )

    return max(names, key=count_students, default=None)


def describe_edition(other: Outline, edition: Outline | None) -> str:
    """Describe how `other` differs from `edition`."""
    labs = list(other.fingerprints)
    if not edition or (other.title, labs) != (edition.title, list(edition.fingerprints)):
        difference = f"the labs {', '.join(labs)}"
    elif other.assignment and other.assignment != edition.assignment:
        difference = f"the assignment “{other.assignment}”"
    else:
        difference = "another table or lesson"
    return f"“{other.title}”, with {difference}"
