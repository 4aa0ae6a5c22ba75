import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/*.js"], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { files: ["checks/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // The author's text must stay text.
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
