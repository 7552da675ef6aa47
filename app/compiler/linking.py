"""Links compiled modules. Entry modules keep their names; the others get numeric IDs."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

WHOLE_MODULE = "*"  # the imported name that denotes the module itself


@dataclass(frozen=True)
class CompiledModule:
    body: str
    # Source module -> variable in `body` -> name exported by the source module.
    imports: dict[str, dict[str, str]]
    exports: dict[str, str]  # exported name -> variable in `body`

    @property
    def code(self) -> str:
        """A JavaScript function from `load` to the module's exports. It requires the runtime."""
        return _generate_module_function(self, {}, {}, None)


def link_modules(modules: Mapping[str, CompiledModule], entries: Collection[str]) -> dict[str, str]:
    """Return a `key:function` property for each of `modules`, which must include all imports."""
    imported_names: dict[str, dict[str, int]] = {
        name: {} for name in modules if name not in entries
    }
    for module in modules.values():
        for source, names in module.imports.items():
            for name in names.values() if source in imported_names else ():
                imported_names[source].setdefault(name, len(imported_names[source]))
    export_indices = {
        source: names for source, names in imported_names.items() if WHOLE_MODULE not in names
    }
    module_ids = {source: module_id for module_id, source in enumerate(imported_names)}
    return {
        name: f"{json.dumps(module_ids.get(name, name))}:"
        + _generate_module_function(module, module_ids, export_indices, export_indices.get(name))
        for name, module in modules.items()
    }


def _generate_module_function(
    module: CompiledModule,
    module_ids: Mapping[str, int],
    export_indices: Mapping[str, Mapping[str, int]],
    exported_names: Mapping[str, int] | None,
) -> str:
    """Return the JavaScript function that evaluates `module`.

    Modules in `export_indices` export an array instead of an object. `exported_names` lists the
    items of this module's array, or is None if it exports an object.
    """
    declarations = []
    for source, names in module.imports.items():
        load = f"$load({json.dumps(module_ids.get(source, source))})"
        indices = export_indices.get(source, {})
        declarations += [
            f"{variable}={load}" for variable, name in names.items() if name == WHOLE_MODULE
        ]
        if fields := [
            f"{indices.get(name, name)}:{variable}"
            for variable, name in names.items()
            if name != WHOLE_MODULE
        ]:
            declarations.append(f"{{{','.join(fields)}}}={load}")
    if exported_names is None:
        result = (
            "{" + ",".join(f"{name}:{variable}" for name, variable in module.exports.items()) + "}"
        )
    else:
        result = "[" + ",".join(module.exports[name] for name in exported_names) + "]"
    imports = f"const {','.join(declarations)};" if declarations else ""
    return f"$load=>{{{imports}{module.body}\nreturn{result}}}"
