import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  js.configs.recommended,
  { files: ["src/*.ts", "bench/*.ts"], extends: [ts.configs.strictTypeChecked], languageOptions: { parserOptions: { projectService: true } } },
  { files: ["tests/*.mjs"], languageOptions: { globals: { fetch: "readonly", process: "readonly", URL: "readonly" } } },
);
