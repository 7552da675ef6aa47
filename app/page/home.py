"""The home page: a card for each lab, and the credits."""

import json

from regression_lab.app.editions.edition import Edition
from regression_lab.app.page.contents import Chapter, group_into_chapters
from regression_lab.app.page.lab_assets import LabAssets
from regression_lab.app.page.practice import build_practice_card, build_practice_link
from regression_lab.data import get_scikit_learn_version
from regression_lab.widgets.html import build_command, build_scroller, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.types import Node


def build_home_page(
    edition: Edition, assets: dict[str, LabAssets], notices: str, *, served: bool = False
) -> Node:
    translators = edition.language.credit
    return build_tag(
        "div",
        build_tag("h1", edition.title, tabindex=-1),
        build_tag(
            "p",
            translate(
                "Learn linear regression by moving it. Each lab asks one question. "
                "The server follows your settings. Your own tables stay on your device."
            )
            if served
            else translate(
                "Learn linear regression by moving it. Each lab asks one question. "
                "Everything works with no internet, and nothing leaves your device."
            ),
            class_="lead",
        ),
        build_tag(
            "p", build_tag("a", class_="onward", hidden=True), build_practice_link(), class_="go-on"
        ),
        *(_build_chapter(chapter, assets) for chapter in group_into_chapters(edition.labs)),
        build_practice_card(edition.labs),
        build_tag("p", build_command("restore", translate("Restore from a hand-in"))),
        build_tag(
            "p",
            translate(
                "The numbers come from scikit-learn {version}. Those that change as "
                "you drag are worked out on this page, and agree with it.",
                {"version": get_scikit_learn_version()},
            ),
            class_="credit",
        ),
        build_tag("p", translators, class_="credit translators") if translators else None,
        build_tag(
            "details",
            build_tag("summary", translate("Licences")),
            build_scroller(translate("Licences"), build_tag("pre", notices)),
        ),
        class_="home",
    )


def _build_chapter(chapter: Chapter, assets: dict[str, LabAssets]) -> Node:
    heading = "h3" if chapter.title else "h2"
    cards = [
        build_tag(
            "a",
            assets[lab.key]["cover"],
            build_tag(
                heading,
                build_tag("span", str(number)),
                translate(lab.question),
                class_="lab-question",
            ),
            build_tag("p", translate(lab.summary)),
            build_tag("span", class_="progress"),
            data_tasks=json.dumps([task["key"] for task in assets[lab.key]["plan"]["tasks"]]),
            href=f"#{lab.key}",
            data_opens_lab=lab.key,
        )
        for number, lab in chapter.labs
    ]
    return build_tag(
        "section",
        build_tag("h2", chapter.title) if chapter.title else None,
        build_tag("ol", *(build_tag("li", card) for card in cards), start=chapter.labs[0][0]),
    )
