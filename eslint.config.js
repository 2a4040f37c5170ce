import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "output"] },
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
  { files: ["src/web/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
