"""The markup of the "Hand in" dialog. `hand_in.js` implements its behaviour."""

from regression_lab.app.hand_in.format import MAX_NAME_LENGTH
from regression_lab.widgets.html import build_command, build_dialog, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.types import Node


def build_name_input(**attributes: object) -> Node:
    # Without a form or a `name` attribute, the browser cannot save the value for autofill.
    return build_tag(
        "input",
        type="text",
        class_="box",
        maxlength=MAX_NAME_LENGTH,
        autocomplete="off",
        autocorrect="off",
        autocapitalize="words",
        spellcheck="false",
        dir="auto",
        **attributes,
    )


def build_hand_in_dialog() -> Node:
    name_input = build_name_input(aria_required="true", aria_describedby="hand-in-privacy")
    return build_dialog(
        "hand-in",
        translate("Hand in"),
        build_tag(
            "div",
            build_tag(
                "p",
                translate(
                    "A hand-in holds your name, the time, a random ID for your work, "
                    "and your answers, tries and practice."
                ),
            ),
            build_tag("ul", class_="labs-begun"),
        ),
        build_tag(
            "div",
            build_tag("label", build_tag("b", translate("Your name")), name_input),
            build_tag(
                "p",
                translate(
                    "This browser keeps your name with your work. The page does not send your hand-in."
                ),
                id="hand-in-privacy",
                class_="aside",
            ),
        ),
        build_tag(
            "div",
            build_command("save-hand-in", translate("Save a file"), class_="primary"),
            build_command("copy-hand-in", translate("Copy as text"), class_="primary"),
            class_="ways",
        ),
        build_tag("p", role="status"),
        build_tag(
            "textarea",
            readonly=True,
            hidden=True,
            autocomplete="off",
            aria_label=translate("Your hand-in"),
        ),
        build_tag(
            "p",
            translate(
                "The answers are inside this page, so a hand-in shows practice. It is not an exam."
            ),
            class_="aside",
        ),
    )
