// Lints everything in an export, BokehJS and the compiled Python too, for the supported browsers.
// Usage: node .ci/check-export.mjs lab.html
import { readFileSync } from "node:fs";
import { Linter } from "eslint";
import stylelint from "stylelint";
import { olderBrowsers } from "./older-browsers.mjs";
import styleConfig from "./stylelint.config.mjs";

// What BokehJS seems to use but does not need. Each is matched against the code around the use.
const BOKEH_ALLOWLIST = [
  /\.(union|intersection|difference)\b/, // its own functions, not those of Set
  /Symbol\.(asyncDispose|dispose)|typeof SuppressedError/, // in helpers that it never calls
  /\.idle=function\(\)\{return new Promise/, // never called either
  /typeof OffscreenCanvas\?/,
  /void 0!==\w+(\.prototype)?\.(toBase64|fromBase64|fontBoundingBox)/,
];

function lintScript(code) {
  const lines = code.split("\n");
  const isBokeh = code.includes("const moduleStub");
  // Compiled Python never sees the page. Its properties are the keys of records, such as `role`.
  const first = lines.findIndex((line) => /PYTHON_MODULES( = |,)\{$/.test(line));
  const last = first < 0 ? -1 : lines.findIndex((line, index) => index > first && /^\}\)?;/.test(line));
  const isRecordKey = ({ ruleId, line }) =>
    ruleId === "no-restricted-properties" && line > first && line <= last;
  return new Linter()
    .verify(code, olderBrowsers, { allowInlineConfig: false })
    .filter(({ severity }) => severity === 2)
    .filter((violation) => !isRecordKey(violation))
    .map(({ line, column, message }) => ({
      message,
      context: lines[line - 1].slice(Math.max(0, column - 70), column + 70),
    }))
    .filter(({ context }) => !(isBokeh && BOKEH_ALLOWLIST.some((pattern) => pattern.test(context))));
}

async function lintStyle(code) {
  const options = { code, config: styleConfig, configBasedir: import.meta.dirname };
  const { results } = await stylelint.lint(options);
  const lines = code.split("\n");
  return results[0].warnings.map(({ line, text }) => ({ message: text, context: lines[line - 1] }));
}

const page = readFileSync(process.argv[2], "utf8");
const violations = [];
for (const [, tag, attributes, code] of page.matchAll(/<(script|style)([^>]*)>(.*?)<\/\1>/gs)) {
  if (tag === "style") violations.push(...(await lintStyle(code)));
  else if (!/application\/json|text\/html/.test(attributes)) violations.push(...lintScript(code));
}
for (const { message, context } of violations) console.error(`${message}\n    ${context}`);
process.exitCode = violations.length > 0 ? 1 : 0;
