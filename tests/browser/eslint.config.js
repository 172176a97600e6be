// Paths are from the root of the repository, where `npm run lint` runs ESLint.

import css from "@eslint/css";
import js from "@eslint/js";
import baseline from "eslint-plugin-baseline-js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

// The manual promises Chrome 111, Firefox 115 and Safari 16.4. So a feature must have been in all browsers by
// the end of this year, or be listed below: those three have it, or the page does without it.
const YEAR = 2022;
const LATER_SCRIPT = ["abortsignal-timeout", "compression-streams", "js-modules-workers"];
const LATER_STYLE = {
  allowFunctions: ["color-mix"],
  allowProperties: ["accent-color", "outline", "resize", "scrollbar-width", "user-select"],
  allowSelectors: ["has"],
};

export default [
  {
    files: ["**/*.js"],
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: ["web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Names and comments must stay text." })),
      ],
    },
  },
  {
    files: ["web/**/*.js", "wasm/js/*.js"],
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        {
          available: YEAR,
          ignoreFeatures: LATER_SCRIPT,
          includeWebApis: { preset: "auto" },
          includeJsBuiltins: { preset: "auto" },
        },
      ],
    },
  },
  {
    files: ["web/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^aria[A-Z]/]",
          message: "Firefox 115 has no such property. Use the attribute.",
        },
      ],
    },
  },
  {
    files: ["web/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", { available: YEAR, ...LATER_STYLE }],
      // The rule above does not look into the values of variables.
      "no-restricted-syntax": [
        "error",
        { selector: "Raw[value=/light-dark/]", message: "light-dark() is from 2024." },
      ],
    },
  },
  {
    files: ["tests/browser/*.js", "wasm/js/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
