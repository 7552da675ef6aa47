// Lists, and the operations that lists share with text and dicts.
import { dict, hasKey, keys, removeKey, setKey, update } from "./dicts.js";
import { requireInteger, requireNumber, bitOrNumbers } from "./numbers.js";
import {
  build,
  toCharacters,
  isEqual,
  fail,
  isDict,
  isNone,
  isNumber,
  compare,
  preserveTuple,
  isTruthy,
  tuple,
} from "./values.js";

// Return an array of the items that iterating over `value` yields.
export function asArray(value) {
  if (Array.isArray(value)) return value;
  if (typeof value === "string") return Array.from(value);
  return isDict(value) ? keys(value) : fail(`TypeError: cannot loop over ${value}`);
}

const toIndexable = (value) => (typeof value === "string" ? toCharacters(value) : value);

export const list = (value = []) => asArray(value).slice();
export const toTuple = (value) => tuple(list(value));
export const len = (value) =>
  (typeof value === "string" ? toCharacters(value) : asArray(value)).length;

export function getItem(container, key) {
  if (Array.isArray(container)) return container[key < 0 ? key + container.length : +key];
  if (isDict(container)) return container[key];
  return toCharacters(container).at(key);
}

function resolveIndex(items, index) {
  const resolved = requireInteger(index) < 0 ? index + items.length : +index;
  return resolved >= 0 && resolved < items.length ? resolved : fail(`IndexError: ${index}`);
}

export function getItemChecked(container, key) {
  if (isDict(container)) return hasKey(container, key) ? container[key] : fail(`KeyError: ${key}`);
  return getItem(container, resolveIndex(toIndexable(container), key));
}

export function setItem(container, key, value) {
  if (!Array.isArray(container)) setKey(container, key, value);
  else
    container[
      build.checked ? resolveIndex(container, key) : key < 0 ? key + container.length : +key
    ] = value;
}

export function range(start, stop, step = 1) {
  if (stop === undefined) [start, stop] = [0, start];
  if (step === 0) fail("ValueError: a step of zero");
  if (build.checked) [start, stop, step].forEach(requireInteger);
  const result = [];
  for (let value = +start; step > 0 ? value < stop : value > stop; value += step)
    result.push(value);
  return tuple(result);
}

export function slice(container, start, stop, step) {
  const items = toIndexable(container);
  let part;
  if (build.checked) [start, stop].forEach((end) => requireInteger(end ?? 0));
  if (isNone(step)) part = items.slice(start ?? 0, stop ?? items.length);
  else {
    const [low, high] = step > 0 ? [0, items.length] : [-1, items.length - 1];
    const clampBound = (end) => Math.min(Math.max(end < 0 ? end + items.length : end, low), high);
    const first = isNone(start) ? (step > 0 ? low : high) : clampBound(start);
    const last = isNone(stop) ? (step > 0 ? high : low) : clampBound(stop);
    part = range(first, last, step).map((index) => items[index]);
  }
  if (typeof container !== "string") return preserveTuple(container, part);
  return typeof part === "string" ? part : part.join("");
}

export function setSlice(container, iterable, start, stop) {
  const added = list(iterable);
  const first = container.slice(0, start ?? 0).length;
  const rest = container.slice(
    Math.max(first, container.slice(0, stop ?? container.length).length),
  );
  container.length = first;
  extend(container, added.concat(rest));
}

export function unpack(value, expectedCount, starIndex) {
  if (expectedCount === 2 && starIndex === undefined && !build.checked && Array.isArray(value)) {
    return [value[0], value[1]];
  }
  const items = list(value);
  if (starIndex !== undefined && items.length >= expectedCount - 1) {
    items.splice(starIndex, 0, items.splice(starIndex, items.length - expectedCount + 1));
  }
  if (build.checked && items.length !== expectedCount)
    fail(`ValueError: expected ${expectedCount} values`);
  return items;
}

export function contains(value, container) {
  if (Array.isArray(container)) {
    return typeof value === "string"
      ? container.includes(value)
      : container.some((item) => isEqual(item, value));
  }
  if (typeof container !== "string") return hasKey(container, value);
  return typeof value === "string" ? container.includes(value) : fail("TypeError: `in` needs text");
}

export function add(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) return preserveTuple(a, a.concat(b));
  return build.checked && (typeof a !== "string" || typeof b !== "string")
    ? requireNumber(a) + requireNumber(b)
    : a + b;
}

export function multiply(a, b) {
  if (isNumber(a)) return isNumber(b) ? a * b : multiply(b, a);
  if (build.checked) requireInteger(b);
  if (typeof a === "string") return a.repeat(Math.max(b, 0));
  if (!Array.isArray(a)) return build.checked ? requireNumber(a) : a * b;
  const result = [];
  for (let repetition = 0; repetition < b; repetition++) extend(result, a);
  return preserveTuple(a, result);
}

export const bitOr = (a, b) => (isDict(a) ? dict(a, b) : bitOrNumbers(a, b));

export const addInPlace = (a, b) => (Array.isArray(a) ? (extend(a, b) ?? a) : add(a, b));
export const bitOrInPlace = (a, b) => (isDict(a) ? (update(a, b) ?? a) : bitOrNumbers(a, b));
export const multiplyInPlace = (a, b) =>
  Array.isArray(a) ? (setSlice(a, multiply(a, b)) ?? a) : multiply(a, b);

export function append(container, value) {
  container.push(value);
  return null;
}

export function extend(container, iterable) {
  const added = asArray(iterable);
  for (let index = 0, size = added.length; index < size; index++) container.push(added[index]);
  return null;
}

export function insert(container, index, value) {
  container.splice(index, 0, value);
  return null;
}

export function pop(container, key, fallback) {
  if (Array.isArray(container)) return container.splice(resolveIndex(container, key ?? -1), 1)[0];
  if (hasKey(container, key)) return removeKey(container, key);
  return fallback === undefined ? fail(`KeyError: ${key}`) : fallback;
}

export function find(text, part) {
  const unitIndex = text.indexOf(part);
  return unitIndex < 0 ? -1 : len(text.slice(0, unitIndex));
}

export function index(container, value) {
  const position =
    typeof container === "string"
      ? find(container, value)
      : container.findIndex((item) => isEqual(item, value));
  return position < 0 ? fail(`ValueError: ${value} is not there`) : position;
}

export function count(container, value) {
  if (typeof container !== "string") return container.filter((item) => isEqual(item, value)).length;
  return value === "" ? len(container) + 1 : container.split(value).length - 1;
}

export function remove(container, value) {
  container.splice(index(container, value), 1);
  return null;
}

export function clear(container) {
  if (Array.isArray(container)) container.length = 0;
  else for (const key of keys(container)) removeKey(container, key);
  return null;
}

export function reverse(container) {
  container.reverse();
  return null;
}

export const copy = (container) => (Array.isArray(container) ? container.slice() : dict(container));
export const reversed = (value) => list(value).reverse();
export const all = (value) => asArray(value).every(isTruthy);
export const any = (value) => asArray(value).some(isTruthy);
export const enumerate = (value, start = 0) =>
  asArray(value).map((item, position) => tuple([start + position, item]));

export function zip(iterables, strict) {
  const lists = iterables.map(asArray);
  let size = lists[0]?.length ?? 0;
  for (const { length } of lists) {
    if (strict && length !== size) fail("ValueError: lengths differ");
    size = Math.min(size, length);
  }
  const rows = [];
  for (let position = 0; position < size; position++) {
    const pair = lists.length === 2 && [lists[0][position], lists[1][position]];
    rows.push(tuple(pair || lists.map((items) => items[position])));
  }
  return rows;
}

export function sum(value, start = 0) {
  let total = start;
  for (const item of asArray(value))
    total = typeof item === "number" ? total + item : add(total, item);
  return total;
}

export function sorted(value, key, descending) {
  const sign = isTruthy(descending) ? -1 : 1;
  if (!key) return list(value).sort((a, b) => sign * compare(a, b));
  const keyedItems = asArray(value).map((item) => [key(item), item]);
  return keyedItems.sort((a, b) => sign * compare(a[0], b[0])).map((pair) => pair[1]);
}

export function sort(container, key, descending) {
  setSlice(container, sorted(container, key, descending));
  return null;
}

function findExtremum(sign, value, key, fallback) {
  const items = asArray(value);
  if (items.length === 0) return fallback === undefined ? fail("ValueError: no values") : fallback;
  const sortKeys = key ? items.map((item) => key(item)) : items;
  let bestIndex = 0;
  for (let position = 1; position < sortKeys.length; position++) {
    if (sign * compare(sortKeys[position], sortKeys[bestIndex]) > 0) bestIndex = position;
  }
  return items[bestIndex];
}

export const min = (value, key, fallback) => findExtremum(-1, value, key, fallback);
export const max = (value, key, fallback) => findExtremum(1, value, key, fallback);
