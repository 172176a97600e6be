// Paths are from the root of the repository, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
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
    files: ["tests/browser/*.js", "wasm/js/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
