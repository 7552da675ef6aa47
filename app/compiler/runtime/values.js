// Python semantics for all values. Lists and tuples are arrays, dicts are objects, None is null.
// Throughout the runtime, an export that implements a Python built-in or method has its name.

// The test build throws wherever CPython would raise.
export const build = { checked: false };

export function fail(message) {
  throw new Error(message);
}

export const requireBound = (value) => (value === undefined ? fail("UnboundLocalError") : value);

export const requireValue = (value, fallback) =>
  value !== undefined ? value : fallback !== undefined ? fallback : fail("StopIteration");

export const isNumber = (value) => typeof value === "number" || typeof value === "boolean";

export const isDict = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

// The test build freezes tuples, to detect where one is treated as a list.
export const tuple = (items) => (build.checked ? Object.freeze(items) : items);

export const isTuple = (items) => build.checked && Object.isFrozen(items);

export const preserveTuple = (original, items) => (isTuple(original) ? tuple(items) : items);

export const isList = (value) =>
  Array.isArray(value) && (!isTuple(value) || fail("The browser takes this tuple for a list"));

export const isNone = (value) => value === null || value === undefined;

export function isTruthy(value) {
  if (typeof value !== "object") return Boolean(value) || Number.isNaN(value);
  if (Array.isArray(value)) return value.length > 0;
  return value !== null && Object.keys(value).length > 0;
}

export function isEqual(a, b) {
  if (a === b) return true;
  if (isNone(a) || isNone(b)) return isNone(a) && isNone(b);
  if (typeof a !== "object" || typeof b !== "object")
    return isNumber(a) && isNumber(b) && +a === +b;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  if (!Array.isArray(a)) {
    const names = Object.keys(a);
    const matches = (name) => Object.hasOwn(b, name) && isEqual(a[name], b[name]);
    return names.length === Object.keys(b).length && names.every(matches);
  }
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!isEqual(a[index], b[index])) return false;
  return isTuple(a) === isTuple(b) || fail("The browser takes this tuple for a list");
}

const SURROGATE = /[\ud800-\udfff]/;
let lastText = "";
let lastCharacters = "";

// Return `text` indexable by code point: unchanged, or as an array if it has surrogate pairs.
export function toCharacters(text) {
  if (text !== lastText) {
    lastText = text;
    lastCharacters = SURROGATE.test(text) ? Array.from(text) : text;
  }
  return lastCharacters;
}

// Return a negative number if a < b, zero if a == b, a positive one if a > b; NaN if either is NaN.
export function compare(a, b) {
  if (isNumber(a) && isNumber(b)) return a === b ? 0 : a - b;
  if (typeof a === "string" && typeof b === "string") {
    if (!SURROGATE.test(a) && !SURROGATE.test(b)) return a < b ? -1 : a > b ? 1 : 0;
    const toCodePoints = (text) => Array.from(text, (character) => character.codePointAt(0));
    return compare(toCodePoints(a), toCodePoints(b));
  }
  if (!Array.isArray(a) || !Array.isArray(b)) {
    return build.checked ? fail("TypeError: these values have no order") : NaN;
  }
  for (let index = 0; index < a.length && index < b.length; index++) {
    if (!isEqual(a[index], b[index])) return compare(a[index], b[index]);
  }
  return a.length - b.length;
}

export const getattr = (module, name, fallback) =>
  requireValue(Object.hasOwn(module, name) ? module[name] : undefined, fallback);
