import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "runs/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ace: "readonly", echarts: "readonly", fmcCharts: "writable" } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 450],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements instead.",
        })),
      ],
    },
  },
];
