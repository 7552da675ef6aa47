// Python's arithmetic, and numbers to and from text.
import { build, fail, isNone, isNumber, compare, tuple } from "./values.js";

const WORD = 2 ** 32;

export const requireNumber = (value) =>
  isNumber(value) ? value : fail(`TypeError: ${value} is no number`);

export const requireInteger = (value) =>
  Number.isInteger(+requireNumber(value)) ? +value : fail(`TypeError: ${value} is no int`);

function checkDivision(a, b) {
  requireNumber(a);
  if (+requireNumber(b) === 0) fail("ZeroDivisionError");
}

export function divide(a, b) {
  checkDivision(a, b);
  return a / b;
}

export function modulo(a, b) {
  if (build.checked) checkDivision(a, b);
  const remainder = a % b;
  if (remainder === 0) return 0;
  return remainder < 0 !== b < 0 ? remainder + b : remainder;
}

export function floorDivide(a, b) {
  if (build.checked) checkDivision(a, b);
  // Subtracting the remainder first makes 1 // 0.1 equal 9, as in CPython.
  const remainder = a % b;
  const quotient = (a - remainder) / b - (remainder !== 0 && remainder < 0 !== b < 0 ? 1 : 0);
  const floored = Math.floor(quotient);
  return floored + (quotient - floored > 0.5 ? 1 : 0);
}

export const divmod = (a, b) => tuple([floorDivide(a, b), modulo(a, b)]);

export function callInDomain(operation, ...operands) {
  const result = operation(...operands.map(requireNumber));
  const isOutOfDomain = Number.isNaN(result)
    ? !operands.some(Number.isNaN)
    : !Number.isFinite(result) && operands.every(Number.isFinite);
  return isOutOfDomain ? fail(`ValueError: no result for ${operands}`) : result;
}

const POWERS_OF_TEN = [];

function computePower(a, b) {
  if (a === 2 && (b & 15) === b) return 1 << b;
  // Engines round some powers of ten incorrectly, but parse all their literals correctly.
  if (a === 10 && Number.isInteger(b) && Math.abs(b) < 400)
    return (POWERS_OF_TEN[b + 400] ??= +`1e${b}`);
  return a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b;
}

export const pow = (a, b) =>
  build.checked ? callInDomain(computePower, a, b) : computePower(a, b);

export const shiftLeft = (a, bitCount) => a * (bitCount < 31 ? 1 << bitCount : 2 ** bitCount);

export const shiftRight = (a, bitCount) => Math.floor(a / shiftLeft(1, bitCount));

const BIGINT_OPERATORS = {
  Add: (a, b) => a + b,
  Sub: (a, b) => a - b,
  Mult: (a, b) => a * b,
  Pow: (a, b) => a ** b,
  LShift: (a, b) => a << b,
};

// Integer arithmetic for the test build: throws if a Number cannot represent the result exactly.
export function computeExactly(operator, a, b) {
  if (operator === "Pow" && b < 0) return pow(a, b);
  const result = BIGINT_OPERATORS[operator](BigInt(requireInteger(a)), BigInt(requireInteger(b)));
  return BigInt(Number(result)) === result ? Number(result) : fail(`The browser rounds ${result}`);
}

// JavaScript's bitwise operators are 32-bit, so the high word is computed separately.
const getHighWord = (value) => Math.floor(value / WORD);
const joinWords = (a, b, high, low) =>
  typeof a === "boolean" && typeof b === "boolean" ? low === 1 : high * WORD + (low >>> 0);

export const bitAnd = (a, b) => joinWords(a, b, getHighWord(a) & getHighWord(b), a & b);
export const bitXor = (a, b) => joinWords(a, b, getHighWord(a) ^ getHighWord(b), a ^ b);
export const bitOrNumbers = (a, b) => joinWords(a, b, getHighWord(a) | getHighWord(b), a | b);

// Adding zero turns -0 into 0.
const toIntResult = (value) => (build.checked ? requireInteger(value) : value) + 0;

export const floor = (value) => toIntResult(Math.floor(value));
export const ceil = (value) => toIntResult(Math.ceil(value));
export const isnan = (value) => Number.isNaN(value);
export const isinf = (value) => Math.abs(value) === Infinity;
export const isfinite = (value) => Math.abs(value) < Infinity;
export const log = (x, base) => (base === undefined ? Math.log(x) : Math.log(x) / Math.log(base));

const isLess = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a < b : compare(a, b) < 0;

export const minOfTwo = (a, b) => (isLess(b, a) ? b : a);
export const maxOfTwo = (a, b) => (isLess(a, b) ? b : a);

const isNegative = (value) => value < 0 || Object.is(value, -0);

export const copysign = (magnitude, sign) =>
  isNegative(sign) ? -Math.abs(magnitude) : Math.abs(magnitude);

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const DIGIT = /\p{Nd}/u;

// Unicode encodes each script's digits contiguously, from 0 to 9.
function getDigitValue(digit) {
  let first = digit.codePointAt(0);
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return (digit.codePointAt(0) - first) % 10;
}

const normalizeDigits = (text) =>
  text
    .replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "")
    .replace(/\p{Nd}/gu, getDigitValue)
    .replace(/(\d)_(?=\d)/g, "$1");

export function float(value) {
  if (typeof value !== "string") return build.checked ? +requireNumber(value) : +value;
  // Fast path. The checks exclude "", "0x10" and "\ufeff1", which only JavaScript accepts.
  const parsed = +value;
  const isNumericAt = (index) => value.charCodeAt(index) >= 45 && value.charCodeAt(index) <= 57;
  const hasBase = value[0] === "0" && value[1] > "9";
  if (isNumericAt(0) && isNumericAt(value.length - 1) && !hasBase && !isnan(parsed)) return parsed;
  const text = normalizeDigits(value);
  if (DECIMAL.test(text)) return +text;
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  return /^[-+]?nan$/i.test(text) ? NaN : fail(`ValueError: ${value} is no number`);
}

export function int(value) {
  if (typeof value !== "string") return toIntResult(Math.trunc(float(value)));
  const text = normalizeDigits(value);
  if (!/^[-+]?\d+$/.test(text)) fail(`ValueError: ${value} is no int`);
  return Number.isSafeInteger(+text) ? +text + 0 : fail(`The browser rounds ${text}`);
}

// JavaScript rounds an exact tie up; Python rounds it to the even digit.
function isTie(magnitude, decimals) {
  if (decimals >= 0) return shiftLeft(magnitude, decimals + 1) % 2 === 1;
  return magnitude % computePower(10, -decimals) === computePower(10, -decimals) / 2;
}

function formatFixed(magnitude, decimals) {
  if (magnitude >= 1e21)
    return BigInt(magnitude) + (decimals > 0 ? "." + "0".repeat(decimals) : "");
  const tie =
    isTie(magnitude, decimals) && /^(.*[02468])\.?5$/.exec(magnitude.toFixed(decimals + 1));
  return tie ? tie[1] : magnitude.toFixed(decimals);
}

const padExponent = (text) => (text.at(-3) === "e" ? `${text.slice(0, -1)}0${text.at(-1)}` : text);

function formatExponential(magnitude, decimals) {
  const text = magnitude.toExponential(decimals);
  const tie =
    isTie(magnitude, decimals - text.slice(text.indexOf("e") + 1)) &&
    /^(.*[02468])\.?5(e.*)$/.exec(magnitude.toExponential(decimals + 1));
  return padExponent(tie ? tie[1] + tie[2] : text);
}

export function round(value, decimals) {
  if (isNone(decimals)) {
    const rounded = Math.round(value);
    return toIntResult(rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded);
  }
  if (!isfinite(value)) return value;
  if (decimals >= 0) return copysign(+formatFixed(Math.abs(value), decimals), value);
  const step = computePower(10, -decimals);
  return round(value / step) * step;
}

export function formatFloat(value) {
  if (isNone(value)) return "None";
  if (!isfinite(value)) return isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
  const magnitude = Math.abs(value);
  if (magnitude >= 1e16 || (magnitude < 1e-4 && magnitude > 0))
    return padExponent(value.toExponential());
  return (isNegative(value) ? "-" : "") + magnitude + (Number.isInteger(magnitude) ? ".0" : "");
}

const FORMAT = /^(\+?)(,?)(?:\.(\d\d?)([ef%])|(0\d+)?d)?$/;
const formatCache = new Map();

export function formatNumber(value, spec) {
  if (!formatCache.has(spec))
    formatCache.set(spec, FORMAT.exec(spec) ?? fail(`No format :${spec} here`));
  const [, plus, comma, decimals, style, width] = formatCache.get(spec);
  if (build.checked) (style ? requireNumber : requireInteger)(value);
  const sign = (style ? isNegative(value) : value < 0) ? "-" : plus;
  const magnitude = Math.abs(value) * (style === "%" ? 100 : 1);
  const formatMagnitude = !isfinite(magnitude)
    ? formatFloat
    : style === "e"
      ? formatExponential
      : formatFixed;
  let text = formatMagnitude(magnitude, +(decimals ?? 0));
  if (comma) text = text.replace(/^\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
  if (width) text = text.padStart(width - sign.length, "0");
  return sign + text + (style === "%" ? "%" : "");
}
