// ESLint rules against syntax and web APIs that a supported browser lacks.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";
import { browsers, lackingConstructors, lackingGlobals, lackingMembers } from "./browsers.mjs";

const message = `Not in all of: ${browsers.join(", ")}.`;

// The page offers full screen only where the browser has it.
const TESTED_FOR = [
  "fullscreenEnabled",
  "fullscreenElement",
  "requestFullscreen",
  "exitFullscreen",
];

export const olderBrowsers = {
  plugins: { compat, es },
  languageOptions: { ecmaVersion: 2022, globals: globals.browser },
  settings: {
    browsers,
    // Only Chromium's answer from `permissions` is needed.
    polyfills: [...TESTED_FOR.map((name) => `document.${name}`), "navigator.permissions"],
  },
  rules: {
    "compat/compat": "error",
    // The parts of ES2022 that Safari 15.4 cannot parse.
    "es/no-class-static-block": "error",
    "es/no-regexp-lookbehind-assertions": "error",
    "no-restricted-globals": ["error", ...lackingGlobals.map((name) => ({ name, message }))],
    "no-restricted-properties": [
      "error",
      ...lackingMembers
        .filter((property) => !TESTED_FOR.includes(property))
        .map((property) => ({ property, message })),
    ],
    "no-restricted-syntax": [
      "error",
      { selector: `NewExpression[callee.name=/^(${lackingConstructors.join("|")})$/]`, message },
      // Compiled Python keeps its patterns in strings.
      { selector: String.raw`Literal[value=/\(\?<[=!]/]`, message: `Lookbehind. ${message}` },
    ],
  },
};
