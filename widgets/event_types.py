"""The events that a lab receives, and its reply.

`NameT` is a lab's Literal of the settings, handles, layers and buttons that its events name.
"""

from typing import Any, Literal, NotRequired, TypedDict


class Change[NameT: str](TypedDict):
    """A setting was typed, ticked or chosen (`set`), or its slider moved (`slide`)."""

    kind: Literal["set", "slide"]
    name: NameT
    value: Any


class Drag[NameT: str](TypedDict):
    """A handle was moved, by a pointer or a key."""

    kind: Literal["drag"]
    name: NameT
    x: float
    y: float
    continued: bool  # a later move of the same drag


class Pick[NameT: str](TypedDict):
    """A mark in a layer was clicked. For a dot, `x` and `y` hold its coordinates."""

    kind: Literal["pick"]
    name: NameT
    index: int
    x: NotRequired[float]
    y: NotRequired[float]


class Tap[NameT: str](TypedDict):
    """An empty part of a plot was clicked."""

    kind: Literal["tap"]
    name: NameT
    x: float
    y: float


class Press[NameT: str](TypedDict):
    kind: Literal["press"]
    name: NameT
    value: NotRequired[Any]  # for Reset, the settings to restore


class CellEdit[NameT: str](TypedDict):
    """An input, select or button that the scene generated was used."""

    kind: Literal["edit"]
    name: NameT
    index: int
    value: str


class FileEvent(TypedDict):
    """`offer` carries a file's size. Unless that is rejected, `load` follows with its text."""

    kind: Literal["offer", "load"]
    name: str
    value: Any
    file: NotRequired[str]  # the ID by which `Reread` requests it again
    encoding: NotRequired[str]  # if a `Reread` named one
    reading: NotRequired[dict[str, Any]]  # parsing options, for machine-generated text


class Reread(TypedDict):
    file: str
    encoding: str


class Visit(TypedDict):
    kind: Literal["visit"]
    name: Literal["address", "history"]  # a link was followed, or Back or Forward was pressed
    value: dict[str, Any]  # the settings in the URL
    extras: dict[str, str]  # the URL's other parameters


type Event[NameT: str] = (
    Change[NameT] | Drag[NameT] | Pick[NameT] | Tap[NameT] | Press[NameT] | CellEdit[NameT]
)
# A lab that stores `work` also receives file and visit events.
type WorkEvent[NameT: str] = Event[NameT] | FileEvent | Visit


class Reply[SettingsT](TypedDict, total=False):
    """The effects of an event."""

    settings: SettingsT
    tween: SettingsT  # target values of the numeric settings to animate
    seconds: float
    message: str
    file: list[str]  # the name and text of a file to save
    reread: Reread  # a file to load again
    rejection: str  # why a file was not opened; stays in the state until the next event
