// Loads the compiled Python modules, each when it is first needed.
/* global PYTHON_MODULES */

const loadedModules = {};

export function loadModule(name) {
  return (loadedModules[name] ??= PYTHON_MODULES[name](loadModule));
}

export function loadWidgetModule(name) {
  return loadModule(`regression_lab.widgets.${name}`);
}

// Map each role in `locations` to a function that loads its module on the first call.
export function createProgram(locations) {
  const createLazyEntry = ([role, [module, name]]) => [
    role,
    (...args) => loadModule(module)[name](...args),
  ];
  return Object.fromEntries(Object.entries(locations).map(createLazyEntry));
}
