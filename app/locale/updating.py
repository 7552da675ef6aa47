"""Creates a catalogue, or updates one from the template."""

from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog

from regression_lab.app.errors import UserError
from regression_lab.app.locale.po_files import TEMPLATE_PATH, find_bundled_catalogs, read_catalog


def update_catalog(path: Path) -> Catalog:
    """Return the updated catalogue. Outdated translations become fuzzy or obsolete entries."""
    catalog = read_catalog(path) if path.exists() else _create_catalog(path)
    catalog.update(read_catalog(TEMPLATE_PATH), update_creation_date=False)
    catalog.charset = "utf-8"
    return catalog


def _create_catalog(path: Path) -> Catalog:
    if path.stem in find_bundled_catalogs():
        return read_catalog(find_bundled_catalogs()[path.stem])
    try:
        locale = Locale.parse(path.stem.replace("-", "_"))
    except ValueError, UnknownLocaleError:
        raise UserError(
            f"There is no {path}. Name a new file by its language’s code, such as es.po or pt_BR.po."
        ) from None
    heading = f"# Regression Lab in {locale.english_name}."
    return Catalog(locale, project="Regression Lab", header_comment=heading, fuzzy=False)
