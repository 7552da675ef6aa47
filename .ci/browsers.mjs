// The browsers that the page supports, and the names of what any of them lacks.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const compatibility = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const browsers = browserslist(undefined, { path: import.meta.dirname });

const targets = browsers.map((entry) => entry.replace("ios_saf", "safari_ios").split(" "));

function versions(feature, browser) {
  return [feature.__compat.support[browser] ?? []]
    .flat()
    .filter((entry) => !(entry.flags || entry.prefix || entry.alternative_name))
    .map((entry) => [entry.version_added, entry.version_removed].map(toNumber));
}

const toNumber = (version) => parseFloat(String(version).replace("≤", "")) || Infinity;

const has = (feature, browser, version) =>
  versions(feature, browser).some(([added, removed]) => added <= version && version < removed);
const isSafe = (feature) => targets.every(([name, version]) => has(feature, name, Number(version)));
const isInAllToday = (feature) => targets.every(([name]) => has(feature, name, 9999));

// A linter cannot know an object's type, so a name counts only if it is safe on no type at all.
// What some browser lacks even today is left to eslint-plugin-compat.
function lacking(features) {
  const known = features.filter(([, feature]) => feature.__compat);
  const safe = new Set(known.filter(([, feature]) => isSafe(feature)).map(([name]) => name));
  const names = known.filter(([, feature]) => isInAllToday(feature)).map(([name]) => name);
  return [...new Set(names)].filter((name) => !safe.has(name));
}

const interfaces = Object.entries({ ...compatibility.api, ...compatibility.javascript.builtins });
const membersOf = (types) =>
  types
    .flatMap(([, type]) => Object.entries(type))
    .map(([name, feature]) => [name.replace(/_static$/, ""), feature]);
const namesIn = (pattern) =>
  new Set(membersOf(interfaces.filter(([name]) => pattern.test(name))).map(([name]) => name));

// A plain word such as `draw` is taken for the browser's only if an everyday type has it.
const everydayNames = namesIn(/^((HTML)?Element|Document|Array|String|Object|Promise|Set|Map)$/);
const styleNames = namesIn(/^CSS\w+Descriptors$/); // every element's `style` has these too

export const lackingGlobals = lacking([...interfaces, ...Object.entries(compatibility.api.Window)]);
export const lackingMembers = lacking([...interfaces, ...membersOf(interfaces)]).filter((name) =>
  /[A-Z]/.test(name) ? !styleNames.has(name) : everydayNames.has(name),
);
export const lackingConstructors = lacking(
  interfaces.filter(([name, type]) => type[name]).map(([name, type]) => [name, type[name]]),
);
