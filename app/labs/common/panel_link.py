"""Synchronizes a Python lab with its browser views, through `python_link.js`.

They exchange messages and share no property. In a notebook, the browser echoes every property that
Python sets, so two views of one lab would exchange stale values indefinitely.
"""

import json
import uuid
from typing import Any

import numpy as np
import param
from bokeh.model import Model
from panel.custom import JSComponent
from param.parameterized import Watcher

from regression_lab.app.labs.common.composable import Composable
from regression_lab.app.locale.language import use_language
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.setting_values import validate_settings


class LabLink(JSComponent):
    opening = param.String(doc="The settings and work that a new view starts with, as JSON.")
    link_id = param.String(doc="Differs after a reconnection if the server started a new session.")
    connection_messages = param.String(doc="The texts of `reconnection.js`, as JSON.")

    def __init__(self, lab: Composable, **params: Any) -> None:
        with use_language(lab.language):
            messages = {
                "lost": translate(
                    "The connection to Python is lost. You can go on while it reconnects."
                ),
                "restored": translate("The connection to Python is back."),
                "close": translate("Close"),
            }
        params |= {"link_id": uuid.uuid4().hex, "connection_messages": json.dumps(messages)}
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._lab = lab
        self._schemas = lab.get_schemas()
        self._watcher: Watcher | None = None
        self._synced_work: dict[str, Any] = {}  # the work last sent to the views
        self._chunks: dict[str, list[str]] = {}
        self._is_handling_message = False

    def _get_model(self, *args: Any, **kwargs: Any) -> Model:
        """Watch the lab only while it has a view, so a closed view can be garbage-collected."""
        if self._watcher is None:
            self._synced_work = self._lab.work
            self._watcher = self._lab.param.watch(self._on_lab_change, [*self._schemas, "work"])
        with param.parameterized.discard_events(self):
            self.opening = json.dumps(
                {"settings": self._get_valid_settings(), "work": self._lab.work}
            )
        return super()._get_model(*args, **kwargs)

    def _cleanup(self, root: Model | None = None) -> None:
        super()._cleanup(root)
        if self._watcher is not None and not self._models:
            self._lab.param.unwatch(self._watcher)
            self._watcher = None

    def _get_valid_settings(self) -> dict[str, Any]:
        """Return the lab's settings, excluding values that a page cannot show, such as NaN."""
        plain = {
            name: value.item() if isinstance(value, np.generic) else value
            for name, value in self._lab.settings().items()
        }
        return validate_settings(self._schemas, plain)

    def _on_lab_change(self, *_: object) -> None:
        if not self._is_handling_message:
            self._send_state()

    def _send_state(self, reply_to: str = "", *, include_all_work: bool = False) -> None:
        synced_work, work = self._synced_work, self._lab.work
        parts = {
            name: work.get(name)
            for name in synced_work | work
            if include_all_work or work.get(name) != synced_work.get(name)
        }
        self._synced_work = work
        self._send_msg(
            json.dumps({"answers": reply_to, "settings": self._get_valid_settings(), "work": parts})
        )

    def _handle_msg(self, data: Any) -> None:
        self._chunks.setdefault(data["id"], []).append(data["piece"])
        if not data["last"]:
            self._send_msg(json.dumps({"wants": data["id"]}))
            return
        message = json.loads("".join(self._chunks.pop(data["id"])))
        self._is_handling_message = True
        try:
            self._lab.apply_browser_changes(
                validate_settings(self._schemas, message["settings"]), message["work"]
            )
        finally:  # reply even if a callback raises, or the view would keep waiting
            self._is_handling_message = False
            self._send_state(data["id"], include_all_work=message["greeting"])
