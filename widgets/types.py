"""The types that pass between a lab's scene and the binding."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, ReadOnly, TypedDict

from regression_lab.widgets.plot_types import PlotScene

# The settings of any lab. A lab's code uses the TypedDict in its `types.py`.
type AnySettings = dict[str, Any]
# Text, or [tag, attributes, children]. Text is never read as HTML.
type Node = str | list[Any]
type Slots = dict[str, str | list[Node]]
type SettingKind = Literal["number", "integer", "boolean", "choice", "subset", "text"]


class LabState[SettingsT, DataT, WorkT = object](TypedDict):
    """Each lab's `types.py` specialises this generic type as `State`."""

    lab: str  # its key
    settings: ReadOnly[SettingsT]
    data: ReadOnly[DataT]  # the lab's bundled data
    work: ReadOnly[WorkT]  # the student's tables and edits; never in the URL
    memo: dict[str, Any]  # the cache of `memoize`; may be cleared at any time
    rejection: NotRequired[str]  # why the last event was rejected
    unpersisted: NotRequired[list[str]]  # the parts of `work` that a reload would lose
    incremental: NotRequired[bool]  # a scene may be left `unfinished`
    memoize_all: NotRequired[bool]  # `memoize` retains every result, not only the latest


type AnyState = LabState[Any, Any, Any]


class Span(TypedDict):
    """The range and step of a slider."""

    low: float
    high: float
    step: float


class Scene[FactsT](TypedDict):
    facts: FactsT  # the raw results, from which the other fields derive
    plots: dict[str, PlotScene]
    slots: Slots
    # Slots in cards, which are often off screen. They are evaluated on demand.
    lazy_slots: NotRequired[dict[str, Callable[[], list[Node]]]]
    announcement: str  # read aloud once the student pauses
    # By slot, the sentence of a description or the announcement that states its value.
    # A task that hides the slot omits that sentence.
    slot_sentences: NotRequired[dict[str, str]]
    hidden: NotRequired[list[str]]  # parts of the view to hide
    disabled: NotRequired[list[str]]  # settings and buttons that do nothing in this state
    display_values: NotRequired[AnySettings]  # what a control shows for an automatic setting
    ranges: NotRequired[dict[str, Span]]  # for sliders whose ends vary
    unfinished: NotRequired[bool]  # one slice of work is done; the binding must call again


class Link(TypedDict, total=False):
    """How to build a link to a lab that stores `work`."""

    settings: AnySettings  # replace the current settings
    extras: dict[str, str]  # come back in the `visit` event
    message: str  # shown once it is copied
    rejection: str  # why the link cannot be built


class SettingSchema(TypedDict):
    """The allowed values of a setting, derived from its param declaration."""

    kind: SettingKind
    label: str
    initial: Any
    lowest: float
    highest: float
    slider: Span
    logarithmic: bool
    stops: list[float]  # if any, the only values that a number may take, in rising order
    options: list[str]
    in_address: bool


class ParsedNumber(TypedDict):
    """A text's value with a decimal point and with a decimal comma. None if it does not parse."""

    point: float | None
    comma: float | None
