import js from "@eslint/js";
import globals from "globals";

// The paths are from the top of the project, where `npm run lint` runs ESLint.
export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 120 }],
      "max-lines": ["error", { max: 250 }],
    },
  },
  { files: ["src/*/page/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/**/*.js", "src/browser/*.js", "benches/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
