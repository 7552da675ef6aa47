// Dicts are plain objects, so that scripts and JSON can read them.
import { fail, isDict, tuple } from "./values.js";

// An object orders keys such as "7" first, and coerces 7 to "7". A dict with such a key has an
// entry here: a Map from property name to original key, in insertion order.
const originalKeys = new WeakMap();

function isOrdinaryKey(key) {
  const first = typeof key === "string" ? key.charCodeAt(0) : 48;
  return !((first >= 48 && first <= 57) || first === 45);
}

export function hasKey(object, key) {
  if (!Object.hasOwn(object, key)) return false;
  return isOrdinaryKey(key) || (originalKeys.get(object)?.get(`${key}`) ?? `${key}`) === key;
}

export function keys(object) {
  const names = Object.keys(object);
  const keyMap = originalKeys.get(object);
  if (!keyMap) return names;
  const orderedKeys = [...keyMap.values()].filter((key) => Object.hasOwn(object, key));
  return orderedKeys.concat(names.filter((name) => !keyMap.has(name)));
}

export function setKey(object, key, value) {
  if (!hasKey(object, key)) {
    if (!isOrdinaryKey(key)) {
      if ((typeof key !== "string" && typeof key !== "number") || Object.hasOwn(object, key)) {
        fail("The browser needs a dict's keys to be all text or all ints");
      }
      if (!originalKeys.has(object))
        originalKeys.set(object, new Map(keys(object).map((name) => [name, name])));
    }
    originalKeys.get(object)?.set(`${key}`, key);
    if (key === "__proto__") {
      Object.defineProperty(object, key, { writable: true, enumerable: true, configurable: true });
    }
  }
  object[key] = value;
}

export function removeKey(object, key) {
  const value = object[key];
  delete object[key];
  originalKeys.get(object)?.delete(`${key}`);
  return value;
}

export const values = (object) => keys(object).map((key) => object[key]);

export const items = (object) => keys(object).map((key) => tuple([key, object[key]]));

export const get = (object, key, fallback = null) => (hasKey(object, key) ? object[key] : fallback);

export function setdefault(object, key, value = null) {
  if (!hasKey(object, key)) setKey(object, key, value);
  return object[key];
}

export function update(object, source) {
  if (isDict(source)) for (const key of keys(source)) setKey(object, key, source[key]);
  else for (const [key, value] of source) setKey(object, key, value);
  return null;
}

// Merge dicts and lists of pairs into a new dict.
export function dict(first = [], ...others) {
  const isPlainDict = isDict(first) && !originalKeys.has(first);
  const result = isPlainDict ? { ...first } : {};
  if (!isPlainDict) update(result, first);
  for (const source of others) update(result, source);
  return result;
}
