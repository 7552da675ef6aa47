// Regular expressions, which the compiler has already rewritten for JavaScript.
import { fail, tuple } from "./values.js";

export const compilePattern = (source) => ({
  whole: new RegExp(`^(?:${source})$`, "u"),
  start: new RegExp(`^(?:${source})`, "u"),
  first: new RegExp(source, "u"),
  every: new RegExp(source, "gu"),
});

// Set each unmatched group to null (None).
function normalizeGroups(result) {
  if (result) for (let index = 1; index < result.length; index++) result[index] ??= null;
  return result;
}

function findMatches({ every }, text) {
  const results = Array.from(text.matchAll(every), normalizeGroups);
  return results.some((result) => result[0] === "") ? fail("Empty matches differ here") : results;
}

export const fullmatch = ({ whole }, text) => normalizeGroups(whole.exec(text));
export const prefixmatch = ({ start }, text) => normalizeGroups(start.exec(text));
export const search = ({ first }, text) => normalizeGroups(first.exec(text));
export const group = (result, index = 0) => (index in result ? result[index] : fail("IndexError"));
export const groups = (result) => tuple(result.slice(1));

export function findall(compiled, text) {
  return findMatches(compiled, text).map((result) =>
    result.length > 2 ? tuple(groups(result).map((part) => part ?? "")) : (result.at(-1) ?? ""),
  );
}

export function splitByPattern({ first }, text, maxSplits) {
  if (maxSplits > 0) fail("The browser cannot limit a pattern's split");
  return normalizeGroups(text.split(first));
}

export function sub(compiled, replacement, text) {
  if (typeof replacement === "string") {
    if (replacement.includes("\\")) fail("Pass a lambda for a replacement with a backslash");
    return text.replace(compiled.every, () => replacement);
  }
  const results = findMatches(compiled, text);
  let matchIndex = 0;
  return text.replace(compiled.every, () => replacement(results[matchIndex++]));
}
