"""An edition: the title, labs, table and lesson files of one export."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from regression_lab.app.errors import UserError, describe_unknown_name
from regression_lab.app.labs import LABS
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.teaching_table import TeachingTable
from regression_lab.app.lessons.files import CustomLesson
from regression_lab.app.locale.language import Language, get_current_language

DEFAULT_TITLE = "Regression Lab"
# Selecting exactly these labs must keep giving the default edition's identity as labs are added.
LEGACY_DEFAULT_LABS = ["fit", "outliers", "diabetes", "r2", "features", "solve", "descent", "data"]


@dataclass(frozen=True)
class Edition:
    title: str
    labs: list[Lab]
    base_identity: str  # a hash of the title, labs and table
    columns: list[str] = field(default_factory=list)  # the included columns of a custom table
    # Not part of `identity`.
    language: Language = field(default_factory=get_current_language, kw_only=True)

    @property
    def assignment(self) -> str:
        """The assignment names of the custom lessons, or "" if there are none."""
        names = {lab.custom_lesson.assignment for lab in self.labs if lab.custom_lesson}
        return ", ".join(sorted(names))

    @property
    def identity(self) -> str:
        """The namespace of saved progress. Earlier releases used `base_identity`."""
        if not self.assignment:
            return self.base_identity
        return _compute_hash([self.base_identity, self.assignment])


def _compute_hash(inputs: object) -> str:
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:12]


def edition_of(
    title: str | None = None,
    keys: Sequence[str] | None = None,
    table: TeachingTable | None = None,
    *,
    lessons: Sequence[CustomLesson] = (),
) -> Edition:
    title = (title or "").strip() or DEFAULT_TITLE
    requested_keys = None if keys is None else list(dict.fromkeys(keys))
    keys = list(LABS) if requested_keys is None else requested_keys
    unknown = [key for key in keys if key not in LABS]
    if unknown or not keys:
        problem = f"There is no lab “{unknown[0]}”." if unknown else "Name at least one lab."
        raise UserError(f"{problem} The labs are: {', '.join(LABS)}.")
    labs = [LABS[key].from_teaching_table(table) if table else LABS[key]() for key in keys]
    if table and not any(lab.has_custom_table() for lab in labs):
        supported_keys = [
            key
            for key, lab_class in LABS.items()
            if lab_class.from_teaching_table(table).has_custom_table()
        ]
        raise UserError(
            f"None of these labs uses your table. Those that do: {', '.join(supported_keys)}."
        )
    # Hash only the lecturer's choices, so that saved progress survives an upgrade.
    selected_keys = None if requested_keys in (None, LEGACY_DEFAULT_LABS) else sorted(keys)
    base_identity = _compute_hash([title, selected_keys, table and table.get_identity()])
    _assign_lessons({lab.key: lab for lab in labs}, lessons)
    all_columns = any(lab.uses_all_columns for lab in labs)
    columns = table.get_column_names(all_columns=all_columns) if table else []
    return Edition(title, labs, base_identity, columns)


def _assign_lessons(labs: dict[str, Lab], lessons: Sequence[CustomLesson]) -> None:
    for lesson in lessons:
        key = lesson.source["lab"]
        if key not in LABS:
            raise UserError(f"{lesson.location}: {describe_unknown_name('lab', key, LABS)}")
        if key not in labs:
            raise UserError(
                f"{lesson.location}: Its lab “{key}” is not in this edition. Add it to --labs."
            )
        if earlier := labs[key].custom_lesson:
            raise UserError(
                f"{earlier.location} and {lesson.location} are both for the lab “{key}”. "
                "Put their tasks in one file."
            )
        labs[key].replace_lesson(lesson)
