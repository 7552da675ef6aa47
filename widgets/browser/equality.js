// A scene reuses unchanged arrays, so most comparisons end at the identity check.

export function isSameList(a, b) {
  return a === b || (a.length === b?.length && a.every((value, i) => value === b[i]));
}

export function isSameMark(a, b) {
  if (a === b) return true;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((n) => isSameList(a[n], b[n]));
}
