"""The whole site as a Panel app: the export's page, with a Python lab behind each of its labs."""

from collections.abc import Callable

import jinja2
import panel as pn
import param

from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.editions.edition import Edition, edition_of
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.panel_link import LabLink
from regression_lab.app.page.site import render_site

# The page is a template variable, so that a lecturer's text is never evaluated as Jinja.
TEMPLATE = jinja2.Template(
    "{% from macros import embed %}{{ page }}"
    "<div hidden>{{ embed(roots.links) }}</div>{{ bokeh_js }}{{ plot_script }}{{ ending }}"
)


class SiteLink(LabLink):
    """A link with no view: the page's shell renders the lab."""

    lab_key = param.String()

    _esm = f"export default {join_scripts('regression_lab.app.page', 'panel_site.js')};"


def panel_app(
    edition: Edition | None = None, on_visit: Callable[[dict[str, Lab]], object] | None = None
) -> Callable[[], pn.Template]:
    """Build the page and return an app for `pn.serve`. Each session passes new labs to `on_visit`."""
    edition = edition or edition_of()
    page, tag, rest = render_site(edition, served=True).rpartition("</body>")

    def create_session() -> pn.Template:
        labs = {lab.key: lab.clone() for lab in edition.labs}
        if on_visit:
            on_visit(labs)
        links = pn.Column(*(SiteLink(lab, lab_key=key) for key, lab in labs.items()))
        # The shell manages the URL, so Panel's location sync is disabled.
        site = pn.Template(TEMPLATE, items={"links": links}, location=False)
        site.add_variable("page", page)
        site.add_variable("ending", tag + rest)
        return site

    return create_session
