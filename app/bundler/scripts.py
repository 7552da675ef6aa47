"""Joins hand-written JavaScript modules into one script, each in a scope of its own."""

import json
import posixpath
import re
from importlib.resources import files

from rjsmin import jsmin

IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def join_scripts(package: str, *entries: str) -> str:
    """Return an expression that runs `entries` after their imports and evaluates to their exports."""
    definitions: dict[str, str] = {}

    def include_script(path: str) -> str:
        if path not in definitions:
            directory, name = posixpath.split(path)
            source = files(directory.replace("/", ".")).joinpath(name).read_text(encoding="utf-8")

            def link_import(match: re.Match[str]) -> str:
                imported = include_script(posixpath.normpath(posixpath.join(directory, match[2])))
                return f"const {match[1].replace(' as ', ': ')} = {imported};"

            body = EXPORT.sub("", IMPORT.sub(link_import, source))
            definitions[path] = (
                f"(() => {{\n{body}return {{{', '.join(EXPORT.findall(source))}}};\n}})()"
            )
        return f"scripts[{json.dumps(path)}]"

    paths = [f"{package.replace('.', '/')}/{entry}" for entry in entries]
    exports = f"{{{', '.join(f'...{include_script(path)}' for path in paths)}}}"
    statements = "".join(
        f"scripts[{json.dumps(path)}] = {code};\n" for path, code in definitions.items()
    )
    return str(jsmin(f"((scripts) => {{\n{statements}return {exports};\n}})({{}})"))
