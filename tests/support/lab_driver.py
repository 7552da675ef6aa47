"""Drives a lab with a workspace in CPython, as the page's binding does."""

import contextlib
import io

from regression_lab.app.labs import DataLab, ModelLab
from regression_lab.widgets.marks import resolve_lazy_slots
from regression_lab.widgets.setting_values import dispatch_event

MODEL, DATA = ModelLab(), DataLab()


class LabDriver:
    def __init__(self, lab=MODEL, work=None, text=None, **settings):
        self.lab, self.schemas = lab, lab.get_schemas()
        self.state = {**lab.get_state(), "memo": {}, "work": {} if work is None else work}
        if text is not None:
            self.dispatch("load", "t.csv", value=text)
        self.state["settings"].update(settings)

    def dispatch(self, kind, name, **fields):
        return self.send({"kind": kind, "name": name, **fields})

    def send(self, event):
        reply = dispatch_event(self.schemas, self.lab.program.handle_event, self.state, event)
        self.state["settings"] = self.state["settings"] | reply["settings"]
        return reply

    def build_scene(self):
        return resolve_lazy_slots(self.lab.program.build_scene(self.state))

    def compute_facts(self):
        return self.lab.program.compute_facts(self.state)

    def get_slot_text(self, slot):
        return extract_text(self.build_scene()["slots"][slot])

    def run_code(self):
        namespace = {}
        with contextlib.redirect_stdout(io.StringIO()):
            exec(
                self.lab.program.generate_code(self.state).replace("plt.show()", "plt.close()"),
                namespace,
            )
        return namespace


def extract_text(content):
    if isinstance(content, str):
        return content
    return "".join(node if isinstance(node, str) else extract_text(node[2]) for node in content)
