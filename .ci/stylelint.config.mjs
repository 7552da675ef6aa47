import { browsers } from "./browsers.mjs";

// A browser that lacks one of these skips it, and the page still works.
const HARMLESS = [
  "css-content-visibility",
  "css-paged-media",
  "css-touch-action", // lacking only on a Mac, which has no touch screen
  "css3-cursors-grab",
  "text-size-adjust",
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers, ignorePartialSupport: true, ignore: HARMLESS },
    ],
    // What the plugin does not recognise.
    "function-disallowed-list": [
      "color-mix",
      "light-dark",
      "oklch",
      "oklab",
      "round",
      "mod",
      "rem",
    ],
    "declaration-property-value-disallowed-list": { "/.*/": [/\bsubgrid\b/, /\(from /] },
    "at-rule-disallowed-list": ["container", "property", "scope", "starting-style"],
    "unit-disallowed-list": ["lh", "rlh", "cqw", "cqh", "cqi", "cqb"],
    "media-feature-range-notation": "prefix",
  },
};
