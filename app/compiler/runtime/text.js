// Python's `str` methods. Lengths and indices count code points, not UTF-16 code units.
import { asArray, len, slice } from "./lists.js";
import { formatFloat, formatNumber } from "./numbers.js";
import { splitByPattern } from "./patterns.js";
import { build, fail, isNone, tuple } from "./values.js";

const SPACES =
  " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";
const SINGLE_FIELD = /^\{:[^{}]+\}$/;
const WORD = new RegExp(`[^${SPACES}]+`, "g");
const LINE_END = new RegExp(`\r\n|[${"\n-\r\x1c-\x1e\x85\u2028\u2029"}]`);
// Decimal digits, and superscript, subscript, circled and similar digits.
const DIGITS =
  /^[\p{Nd}\u{b2}-\u{b3}\u{b9}\u{1369}-\u{1371}\u{19da}\u{2070}\u{2074}-\u{2079}\u{2080}-\u{2089}\u{2460}-\u{2468}\u{2474}-\u{247c}\u{2488}-\u{2490}\u{24ea}\u{24f5}-\u{24fd}\u{24ff}\u{2776}-\u{277e}\u{2780}-\u{2788}\u{278a}-\u{2792}\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}]+$/u;

export function str(value) {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Number.isSafeInteger(value)) return `${value}`;
  if (build.checked && Number.isInteger(value))
    fail(`The browser cannot tell if ${value} is an int`);
  return typeof value === "number" || isNone(value)
    ? formatFloat(value)
    : fail("TypeError: str() cannot format a list or dict");
}

export function format(template, ...values) {
  if (values.length === 1 && SINGLE_FIELD.test(template))
    return formatNumber(values[0], template.slice(2, -1));
  let valueIndex = 0;
  return template.replace(/\{\{|\}\}|\{([^}]*)\}/g, (match, field) => {
    if (field === undefined) return match[0];
    if (valueIndex === values.length || !/^(:|$)/.test(field))
      fail(`Write an f-string for ${template}`);
    return field.length < 2
      ? str(values[valueIndex++])
      : formatNumber(values[valueIndex++], field.slice(1));
  });
}

export function join(separator, parts) {
  const texts = asArray(parts);
  if (build.checked && texts.some((text) => typeof text !== "string"))
    fail("TypeError: join needs text");
  return texts.join(separator);
}

export function lstrip(text, characters) {
  let start = 0;
  while (start < text.length) {
    const size = text.codePointAt(start) > 0xffff ? 2 : 1;
    if (!(characters ?? SPACES).includes(text.slice(start, start + size))) break;
    start += size;
  }
  return text.slice(start);
}

export function rstrip(text, characters) {
  let end = text.length;
  while (end > 0) {
    const size = end > 1 && text.codePointAt(end - 2) > 0xffff ? 2 : 1;
    if (!(characters ?? SPACES).includes(text.slice(end - size, end))) break;
    end -= size;
  }
  return text.slice(0, end);
}

export const strip = (text, characters) => rstrip(lstrip(text, characters), characters);

export function split(text, separator, maxCount = -1) {
  if (typeof text !== "string") return splitByPattern(text, separator, maxCount);
  if (isNone(separator)) {
    const words = Array.from(text.matchAll(WORD));
    const parts = (maxCount < 0 ? words : words.slice(0, maxCount)).map((word) => word[0]);
    return parts.length < words.length ? [...parts, text.slice(words[maxCount].index)] : parts;
  }
  const pieces = text.split(separator || fail("ValueError: empty separator"));
  if (maxCount >= 0 && pieces.length > maxCount)
    pieces.push(pieces.splice(maxCount).join(separator));
  return pieces;
}

export function splitlines(text) {
  const lines = text.split(LINE_END);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

export function replace(text, old, replacement, maxCount = -1) {
  if (old !== "") return split(text, old, maxCount).join(replacement);
  return [...text, ""]
    .map((next, index) => (maxCount < 0 || index < maxCount ? replacement : "") + next)
    .join("");
}

function partitionAt(text, separator, unitIndex, fallback) {
  if (separator === "") fail("ValueError: empty separator");
  return tuple(
    unitIndex < 0
      ? fallback
      : [text.slice(0, unitIndex), separator, text.slice(unitIndex + separator.length)],
  );
}

export const partition = (text, part) =>
  partitionAt(text, part, text.indexOf(part), [text, "", ""]);
export const rpartition = (text, part) =>
  partitionAt(text, part, text.lastIndexOf(part), ["", "", text]);
export const rfind = (text, part) =>
  text.includes(part) ? len(text.slice(0, text.lastIndexOf(part))) : -1;

export const startswith = (text, start) =>
  Array.isArray(start) ? start.some((prefix) => text.startsWith(prefix)) : text.startsWith(start);
export const endswith = (text, end) =>
  Array.isArray(end) ? end.some((suffix) => text.endsWith(suffix)) : text.endsWith(end);
export const removeprefix = (text, start) =>
  text.startsWith(start) ? text.slice(start.length) : text;
export const removesuffix = (text, end) =>
  text.endsWith(end) ? text.slice(0, text.length - end.length) : text;

export const lower = (text) => text.toLowerCase();
export const upper = (text) => text.toUpperCase();
export const normalize = (form, text) => text.normalize(form);

// Title case equals upper case, except for Georgian, ligatures and digraphs.
function toTitleCase(letter) {
  if (/[\u10d0-\u10ff]/.test(letter)) return letter;
  if (/[\u01c4-\u01cc\u01f1-\u01f3]/.test(letter))
    return String.fromCharCode(ord(upper(letter)) + 1);
  return upper(letter).replace(/^([^\u02bc])(.+)/u, (_, first, rest) => first + lower(rest));
}

export function capitalize(text) {
  const first = slice(text, 0, 1);
  return toTitleCase(first) + lower(text).slice(lower(first).length);
}

const buildPadding = (text, width, fill) => fill.repeat(Math.max(0, width - len(text)));

export const ljust = (text, width, fill = " ") => text + buildPadding(text, width, fill);
export const rjust = (text, width, fill = " ") => buildPadding(text, width, fill) + text;
export const zfill = (text, width) =>
  text.replace(/^[-+]?/, (sign) => sign + buildPadding(text, width, "0"));

export const isalpha = (text) => /^\p{L}+$/u.test(text);
export const isascii = (text) => /^\p{ASCII}*$/u.test(text);
export const isdecimal = (text) => /^\p{Nd}+$/u.test(text);
export const isdigit = (text) => DIGITS.test(text);
export const isspace = (text) => text !== "" && lstrip(text) === "";
export const ord = (text) =>
  len(text) === 1 ? text.codePointAt(0) : fail("TypeError: ord needs one character");
