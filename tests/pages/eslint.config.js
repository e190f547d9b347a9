import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker knows the browser's names, and those that the pages' scripts share.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["io/pages/*.js"], languageOptions: { sourceType: "script" } },
];
