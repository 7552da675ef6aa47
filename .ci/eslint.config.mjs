import js from "@eslint/js";
import globals from "globals";
import { olderBrowsers } from "./older-browsers.mjs";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    ...olderBrowsers,
    ignores: ["benchmarks/**"],
    rules: {
      ...olderBrowsers.rules,
      "no-restricted-syntax": [
        ...olderBrowsers.rules["no-restricted-syntax"],
        { selector: "TemplateLiteral TemplateLiteral", message: "rjsmin cannot nest these." },
      ],
    },
  },
  {
    files: ["app/page/guard.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
