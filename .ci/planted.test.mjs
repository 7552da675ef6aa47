// The checks for older browsers must fail on what those browsers lack.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Linter } from "eslint";
import stylelint from "stylelint";
import eslintConfig from "./eslint.config.mjs";
import config from "./stylelint.config.mjs";

const lintScript = (code, file = "app/a.js") => new Linter().verify(code, eslintConfig, file);
const lintStyle = async (code) =>
  (await stylelint.lint({ code, config, configBasedir: import.meta.dirname })).results[0].warnings;

for (const code of [
  "export class A { static { A.b = 1; } }",
  "export const a = /(?<=b)c/;",
  "export const a = new RegExp('(?<!b)c');",
  "export const a = /b/v;",
  "export const a = (root) => root.adoptedStyleSheets;",
  "export const a = new CSSStyleSheet();",
  "export const a = new OffscreenCanvas(1, 1);",
  "export const a = (element) => element.inert;",
  "export const a = (element) => element.ariaLabel;",
  "export const a = (element) => element.checkVisibility();",
  "export const a = (context) => context.roundRect();",
  "export const a = (list) => list.toSorted();",
  "export const a = Object.groupBy([], String);",
  "requestIdleCallback(String);",
]) {
  test(code, () => assert.notDeepEqual(lintScript(code), []));
}

for (const code of [
  "a:has(b) { top: 0 }",
  "a { color: color-mix(in srgb, red, blue) }",
  "a { grid-template-columns: subgrid }",
  "a { & b { top: 0 } }",
  "@container (min-width: 1px) { a { top: 0 } }",
  "@media (width > 1px) { a { top: 0 } }",
]) {
  test(code, async () => assert.notDeepEqual(await lintStyle(code), []));
}

test("what every supported browser has passes", async () => {
  assert.deepEqual(lintScript("export const a = structuredClone([]).findLast(String);"), []);
  assert.deepEqual(await lintStyle(":is(a, b) { inset: 0 }"), []);
});

test("the guard is held to the oldest syntax", () => {
  assert.ok(lintScript("(() => {})();", "app/page/guard.js")[0].fatal);
});

test("an export's scripts and styles are both checked", () => {
  const directory = mkdtempSync(join(tmpdir(), "planted-"));
  const page = join(directory, "lab.html");
  writeFileSync(page, '<style>a:has(b){}</style><script type="text/plain">a.roundRect()</script>');
  const check = join(import.meta.dirname, "check-export.mjs");
  const { status, stderr } = spawnSync(process.execPath, [check, page], { encoding: "utf8" });
  rmSync(directory, { recursive: true });
  assert.equal(status, 1);
  assert.match(stderr, /css-has.*roundRect/s);
});
