"""Types of the hand-in encoder and decoders."""

from typing import Literal, Required, TypedDict


class TaskRecord(TypedDict, total=False):
    """A student's progress in one task."""

    first: int  # the option that was predicted before any “Try again”
    typed: str
    done: bool
    misses: int  # wrong typed answers
    shown: bool  # the worked solution was shown before the task was done


class SkillRecord(TypedDict):
    attempts: int
    correct: int
    streak: int
    mastered: bool
    last: int  # the time of the last attempt, in seconds since 1970


class LabEntry(TypedDict):
    key: str
    title: str
    wording: str  # its questions and options, packed
    is_custom: bool  # the lesson is a lecturer's, not the bundled one


class HandInForm(TypedDict):
    """The part of a hand-in that is the same for every student."""

    outline: str  # packed
    labs: list[LabEntry]


class Work(TypedDict):
    """The decoded work section."""

    name: str
    seconds: int  # since 1970, by the student's clock
    task_fields: list[str]  # still encoded, in the outline's order
    profile: str  # the profile's id; empty in version 1
    skills: dict[str, SkillRecord]


class RestoredWork(TypedDict, total=False):
    """The other keys are present only if `status` is "ok" or "other-edition"."""

    status: Required[Literal["ok", "other-edition", "missing", "damaged", "newer"]]
    title: str  # of the hand-in's edition; its assignment if only that differs from the page's
    name: str
    seconds: int
    profile: str
    tasks: dict[str, dict[str, TaskRecord]]  # by lab, then by progress key; only those begun
    skills: dict[str, SkillRecord]
