"""An edition's labs, numbered and in chapters, for the home page and the header's menu."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from regression_lab.app.labs import CHAPTERS
from regression_lab.app.labs.common.lab import Lab
from regression_lab.widgets.i18n import translate

MIN_LABS_FOR_CHAPTERS = 5  # a shorter list needs no headings


@dataclass(frozen=True)
class Chapter:
    title: str  # empty where an edition is one plain list
    labs: list[tuple[int, Lab]]  # each with its number in the edition


def group_into_chapters(labs: Sequence[Lab]) -> list[Chapter]:
    """Group `labs` by chapter, in order.

    Return one untitled chapter if that order splits a chapter, or if there are too few labs.
    """
    title_by_key = {
        lab_class.key: translate(title)
        for title, lab_classes in CHAPTERS.items()
        for lab_class in lab_classes
    }
    numbered = list(enumerate(labs, start=1))
    runs = groupby(numbered, lambda entry: title_by_key.get(entry[1].key, ""))
    chapters = [Chapter(title, list(run)) for title, run in runs]
    titles = {chapter.title for chapter in chapters if chapter.title}
    if len(titles) == len(chapters) and len(labs) >= max(MIN_LABS_FOR_CHAPTERS, 2 * len(chapters)):
        return chapters
    return [Chapter("", numbered)]
