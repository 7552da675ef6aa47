"""Finds, reads and writes gettext files."""

import codecs
import io
import re
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from regression_lab.app.errors import UserError
from regression_lab.widgets.i18n import CONTEXT_SEPARATOR

LOCALE_DIRECTORY = Path(__file__).parent
TEMPLATE_PATH = LOCALE_DIRECTORY / "messages.pot"
MAX_CATALOG_BYTES = 5_000_000  # about ten times the Bengali catalogue
CREDIT_KEY = "translator-credits"  # gettext's usual name for the translators' own note
# Babel accepts a line with no closing quotation mark, and drops its last character.
VALID_LINE = re.compile(rb'|#.*|(msg(ctxt|id|id_plural|str|str\[\d\])\s+)?"([^"\\]|\\.)*"')


def find_bundled_catalogs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LOCALE_DIRECTORY.glob("*.po"))}


def read_catalog(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_CATALOG_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_CATALOG_BYTES:
        raise UserError(
            f"{path} is over the limit of {MAX_CATALOG_BYTES // 10**6} MB for a .po file."
        )
    if b"\0" in content:
        raise UserError(f"{path} is not a .po file in UTF-8. Save it as one.")
    lines = [line.strip() for line in content.removeprefix(codecs.BOM_UTF8).splitlines()]
    for number, line in enumerate(lines, start=1):
        if not VALID_LINE.fullmatch(line):
            raise UserError(
                f"{path}, line {number}: cannot read “{line.decode(errors='replace')[:80]}”. "
                'Text stands between two " marks, and one inside it is written \\".'
            )
    try:
        return read_po(io.BytesIO(b"\n".join(lines)), abort_invalid=True)
    except UnicodeError as error:
        raise UserError(
            f"{path} is not in the encoding that it names. Save it as UTF-8."
        ) from error
    except PoFileError as error:
        problem = str(error).rpartition(" on ")[0]
        raise UserError(f"{path}, line {error.lineno + 1}: {problem}.") from error
    except (ValueError, LookupError) as error:
        raise UserError(f"{path}: its header cannot be read ({error}).") from error


def serialize_catalog(catalog: Catalog) -> bytes:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "60% of" for a % placeholder
    file = io.BytesIO()
    write_po(file, catalog, width=100, include_lineno=False, include_previous=True)
    return file.getvalue()


def get_source_forms(message: Message) -> list[str]:
    """Return the English text of `message`: one form, or the singular and the plural."""
    return [message.id] if isinstance(message.id, str) else list(message.id)


def get_translated_forms(message: Message) -> list[str]:
    return [message.string] if isinstance(message.string, str) else list(message.string or [""])


def index_messages(catalog: Catalog) -> dict[str, Message]:
    """Return the messages of `catalog`, by the key that `i18n.py` looks up."""
    return {
        (f"{message.context}{CONTEXT_SEPARATOR}" if message.context else "")
        + get_source_forms(message)[0]: message
        for message in catalog
        if message.id
    }
