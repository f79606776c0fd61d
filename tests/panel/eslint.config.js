import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  // The logic touches neither the page nor the clock, so that it can be tested as a function.
  { files: ["sim/panel/logic/*.js"], languageOptions: { globals: { atob: "readonly", WebAssembly: "readonly" } } },
  { files: ["sim/panel/main.js", "sim/panel/{views,chips}/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/panel/*.js"], languageOptions: { globals: globals.node } },
];
