"""The markup, plan, models, cover and hand-in form that one lab adds to a page."""

from typing import Any, TypedDict

from bokeh.core.serialization import Serializer
from panel.io.datamodel import create_linked_datamodel

from regression_lab.app.hand_in.exporting import LabForm, build_lab_form
from regression_lab.app.labs.common.cache import get_cached_for_lab
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.page.cover import build_cover
from regression_lab.widgets.types import Node


class LabAssets(TypedDict):
    markup: str
    plan: dict[str, Any]
    models: dict[str, Any]  # serialized by Bokeh; labs share models with the same name
    cover: Node
    form: LabForm


def build_lab_assets(lab: Lab) -> LabAssets:
    def build_assets() -> LabAssets:
        markup, plan = lab.build()
        settings = create_linked_datamodel(lab)  # type: ignore[no-untyped-call]
        plan["settings"] = [Serializer().encode(value) for value in (settings, type(settings))]
        return {
            "markup": markup,
            "models": plan.pop("models"),
            "plan": plan,
            "cover": build_cover(lab),
            "form": build_lab_form(lab),
        }

    assets = get_cached_for_lab(lab, "page", build_assets)
    lab.clear_cache()  # on a large table, each lab's results take tens of megabytes
    return assets
