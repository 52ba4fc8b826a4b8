import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: [".venv", ".mypy_cache"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-shadow": "error",
      "no-eval": "error",
      // Titles, names and file names are always text.
      "no-restricted-properties": ["error", ...asMarkup.map((property) => ({ property }))],
    },
  },
];
