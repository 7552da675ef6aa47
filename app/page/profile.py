"""The markup of the profile and restore dialogs. `profile_dialog.js` and `restore.js` drive them."""

from regression_lab.app.page.hand_in import build_name_input
from regression_lab.widgets.html import build_command, build_dialog, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.types import Node


def build_profile_dialog() -> Node:
    return build_dialog(
        "profile",
        translate("Whose work is this?"),
        build_tag("p", class_="owner"),
        build_tag("label", build_tag("b", translate("Your name")), build_name_input()),
        build_tag(
            "div",
            build_command("continue", translate("Continue"), class_="primary", autofocus=True),
            build_command("new-student", translate("New student"), class_="primary"),
            class_="ways",
        ),
        build_tag(
            "div",
            build_tag("b", translate("Other students on this device")),
            class_="other-profiles",
        ),
        build_tag(
            "p",
            translate(
                "There are no passwords. Anyone who uses this browser can open "
                "your answers and tables, until you remove your work."
            ),
            class_="aside",
        ),
        build_tag(
            "div",
            build_command("restore", translate("Restore from a hand-in")),
            build_command("remove-work", translate("Remove my work")),
            class_="ways",
        ),
    )


def build_restore_dialog() -> Node:
    return build_dialog(
        "restore",
        translate("Restore from a hand-in"),
        build_tag(
            "p",
            translate(
                "Your answers come back from a hand-in made on any device. "
                "A hand-in has none of your tables."
            ),
        ),
        build_tag("input", type="file", hidden=True),
        build_command("open-hand-in", translate("Open the hand-in file"), class_="primary"),
        build_tag(
            "label",
            build_tag("b", translate("Or paste its text")),
            build_tag("textarea", autocomplete="off", spellcheck="false"),
        ),
        build_command("restore-text", translate("Restore from the text")),
        build_tag("p", role="status"),
    )
